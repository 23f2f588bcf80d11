// What only a GPU runs: "on_gpu NAME". Each prints a sum, which recording must not change.
#include <cuda.h>
#include <cuda_runtime.h>
#include <thrust/device_vector.h>
#include <thrust/scan.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

constexpr int count = 4096;
__device__ int calls;

__global__ void addOne(int* values) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  values[index] += 1;
  if (index == 0) atomicAdd(&calls, 1), printf("launched\n");
}

__global__ void addToEach(int* const* rows, int past) {
  rows[blockIdx.x][threadIdx.x + past] += 1;  // pointer-table
}

__global__ void addOneUpTo(int* values, size_t last) {
  const size_t index = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index <= last) values[index] += 1;  // oversized-grid
}

__global__ void lastOf(const int* end, int* out) {
  out[threadIdx.x] = end[-1 - static_cast<int>(threadIdx.x)];
}

struct Padded {
  int key;
  double value;
  char flag;
};

__global__ void fillPadded(Padded* all) {
  Padded& own = all[threadIdx.x];
  own.key = threadIdx.x, own.value = 1, own.flag = 2;
}

__global__ void reversePadded(const uint2* from, uint2* to) {
  for (int word = 0; word < 3; ++word) to[3 * threadIdx.x + word] = from[3 * (blockDim.x - 1 - threadIdx.x) + word];
}

// Two pieces that meet, of which the second has been mapped twice.
int* mappedPieces(size_t& piece) {
  CUmemAllocationProp kind{};
  kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  kind.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  const CUmemAccessDesc access{kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUdeviceptr start;
  cuMemGetAllocationGranularity(&piece, &kind, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  cuMemAddressReserve(&start, 2 * piece, 0, 0, 0);
  for (int round = 0; round < 3; ++round) {
    const CUdeviceptr place = start + (round > 0 ? piece : 0);
    CUmemGenericAllocationHandle memory;
    cuMemCreate(&memory, piece, &kind, 0);
    if (round == 2) cuMemUnmap(place, piece);
    cuMemMap(place, piece, 0, memory, 0);
    cuMemSetAccess(place, piece, &access, 1);
    cuMemsetD8(place, 0, piece);
    cuCtxSynchronize();
  }
  return reinterpret_cast<int*>(start);
}

int* zeros(int size = count) {
  int* values;
  cudaMalloc(&values, size * sizeof(int));
  cudaMemset(values, 0, size * sizeof(int));
  return values;
}

// As much is left as on a small GPU, and other tests can still run.
void leaveFourGiB() {
  constexpr size_t left = size_t{4} << 30;
  size_t unused, all;
  void* ballast;
  cudaMemGetInfo(&unused, &all);
  if (unused > left) cudaMalloc(&ballast, unused - left);
}

void printSum(const int* values, int size = count) {
  std::vector<int> host(size);
  cudaMemcpy(host.data(), values, size * sizeof(int), cudaMemcpyDeviceToHost);
  printf("sum %d\n", std::accumulate(host.begin(), host.end(), 0));
}

int main(int, char** argv) {
  const std::string name = argv[1];
  if (name == "children") {
    const std::string child = std::string(argv[0]) + " once";
    return std::system((child + " & " + child + "; wait").c_str());
  }
  int* values = zeros();
  if (name == "once") addOne<<<count / 256, 256>>>(values);
  if (name == "threads") {
    std::vector<std::thread> threads;
    cudaDeviceSynchronize();
    for (int part = 0; part < 4; ++part) {
      threads.emplace_back([=] {
        for (int round = 0; round < 3; ++round) addOne<<<count / 1024, 256, 0, cudaStreamPerThread>>>(values + part * count / 4);
        cudaStreamSynchronize(cudaStreamPerThread);
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
  if (name == "graph") {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    cudaMalloc(&values, count * sizeof(int));
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMemsetAsync(values, 0, count * sizeof(int), stream);
    addOne<<<count / 256, 256, 0, stream>>>(values);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&instance, graph);
    cudaGraphLaunch(instance, stream);
    cudaStreamSynchronize(stream);
  }
  if (name == "thrust") {
    thrust::device_vector<int> numbers(100000, 1);
    thrust::inclusive_scan(numbers.begin(), numbers.end(), numbers.begin());
    printf("%d\n", thrust::reduce(numbers.begin(), numbers.begin() + 1000));
  }
  if (name.find("pointer-table") == 0) {
    int *rows[] = {values, zeros(32), zeros(32)}, **table;
    cudaMalloc(&table, sizeof rows);
    cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
    addToEach<<<3, 32>>>(table, name == "pointer-table" ? 0 : 1);
  }
  if (name == "many-blocks") addOneUpTo<<<(1 << 22) + 1, 32>>>(values, count);
  if (name == "many-threads") {
    leaveFourGiB();
    addOneUpTo<<<1 << 21, 1024>>>(values, count);
  }
  if (name == "many-elements") {
    // The stray element lies in the allocation's last page, so the GPU does not fault.
    constexpr int elements = (1 << 28) - 64;
    values = zeros(elements);
    leaveFourGiB();
    addOneUpTo<<<1 << 18, 1024>>>(values, elements);
  }
  if (name == "end-pointer") {
    int* next = zeros();  // it starts where `values` ends
    lastOf<<<1, 32>>>(values + count, next);
  }
  if (name == "static-vector") {
    static thrust::device_vector<int> freedAtExit(count);
  }
  if (name == "padding") {
    Padded *first, *second, host[32];
    cudaMalloc(&first, sizeof host);
    cudaMalloc(&second, sizeof host);
    fillPadded<<<1, 32>>>(first);
    reversePadded<<<1, 32>>>(reinterpret_cast<uint2*>(first), reinterpret_cast<uint2*>(second));
    cudaMemcpy(host, second, sizeof host, cudaMemcpyDeviceToHost);
    printf("key %d\n", host[0].key);
  }
  if (size_t piece; name == "mapped") {
    values = mappedPieces(piece);
    values += piece / sizeof(int) - count / 2;
    addOne<<<count / 256, 256>>>(values);
  }
  if (name == "waits-for-host") {
    static std::atomic<bool> mayGo;
    const auto wait = [](void*) {
      for (int tick = 0; tick < 1500 && !mayGo; ++tick) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      printf("%s\n", mayGo ? "let go" : "gave up");
    };
    int* other = zeros();
    lastOf<<<1, 32>>>(values + count, other);
    cudaLaunchHostFunc(0, wait, nullptr);
    lastOf<<<1, 32>>>(values + count, other);
    mayGo = true;
  }
  printSum(values);
  int launches = 0;
  cudaMemcpyFromSymbol(&launches, calls, sizeof launches);
  printf("calls %d\n", launches);
}
