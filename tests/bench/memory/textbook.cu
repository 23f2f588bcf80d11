// Kernels as a course teaches them, for against_ncu.py.  usage: textbook BLOCK_WIDTH BLOCK_HEIGHT
#include <cstdlib>
#include <vector>

constexpr int width = 500;
constexpr int height = 300;
constexpr int pixels = width * height;
constexpr int side = 32;

__constant__ float weights[5] = {0.0625F, 0.25F, 0.375F, 0.25F, 0.0625F};

__global__ void copyByRows(const float* in, float* out, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) out[y * w + x] = in[y * w + x];
}

__global__ void copyByColumns(const float* in, float* out, int w, int h) {
  const int x = blockIdx.x * blockDim.y + threadIdx.y;
  const int y = blockIdx.y * blockDim.x + threadIdx.x;
  if (x < w && y < h) out[y * w + x] = in[y * w + x];
}

__global__ void transposeNaively(const float* in, float* out, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) out[x * h + y] = in[y * w + x];
}

template <int padding>
__global__ void transposeInTiles(const float* in, float* out, int w, int h) {
  __shared__ float tile[side][side + padding];
  const int left = blockIdx.x * side;
  const int top = blockIdx.y * side;
  for (int y = threadIdx.y; y < side; y += blockDim.y) {
    for (int x = threadIdx.x; x < side; x += blockDim.x) {
      if (left + x < w && top + y < h) tile[y][x] = in[(top + y) * w + left + x];
    }
  }
  __syncthreads();
  for (int x = threadIdx.y; x < side; x += blockDim.y) {
    for (int y = threadIdx.x; y < side; y += blockDim.x) {
      if (left + x < w && top + y < h) out[(left + x) * h + top + y] = tile[y][x];
    }
  }
}

__global__ void greyFromBytes(const unsigned char* rgb, unsigned char* out, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  const int i = y * w + x;
  out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) / 256;
}

__global__ void invertUchar4(const uchar4* in, uchar4* out, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  const uchar4 pixel = in[y * w + x];
  out[y * w + x] = make_uchar4(255 - pixel.x, 255 - pixel.y, 255 - pixel.z, pixel.w);
}

__global__ void scaleFloat3(const float3* in, float3* out, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  const float3 pixel = in[y * w + x];
  out[y * w + x] = make_float3(2 * pixel.x, 2 * pixel.y, 2 * pixel.z);
}

__global__ void boxWithTests(const unsigned char* in, unsigned char* out, int w, int h, int radius) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  int sum = 0;
  int count = 0;
  for (int row = y - radius; row <= y + radius; ++row) {
    for (int column = x - radius; column <= x + radius; ++column) {
      if (row < 0 || row >= h || column < 0 || column >= w) continue;
      sum += in[row * w + column];
      ++count;
    }
  }
  out[y * w + x] = sum / count;
}

__global__ void blurRowsInTile(const float* in, float* out, int w, int h) {
  extern __shared__ float rows[];
  const int length = blockDim.x + 4;
  const int left = blockIdx.x * blockDim.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  float* row = rows + threadIdx.y * length;
  for (int i = threadIdx.x; i < length; i += blockDim.x)
    row[i] = in[min(y, h - 1) * w + min(max(left + i - 2, 0), w - 1)];
  __syncthreads();
  const int x = left + threadIdx.x;
  if (x >= w || y >= h) return;
  float sum = 0;
  for (int i = 0; i < 5; ++i) sum += weights[i] * row[threadIdx.x + i];
  out[y * w + x] = sum;
}

__global__ void lookUp(const unsigned char* in, const float* table, float* out, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    out[i] = table[in[i]];
}

__global__ void sumWithStrides(const float* in, float* out, int count) {
  __shared__ float sums[1024];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[threadIdx.x] = i < count ? in[i] : 0;
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    const unsigned place = 2 * step * threadIdx.x;
    if (place + step < blockDim.x) sums[place] += sums[place + step];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void reverseDoubles(const double* in, double* out, int count) {
  __shared__ double values[2048];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[2 * threadIdx.x] = i < count ? in[i] : 0;
  __syncthreads();
  if (i < count) out[i] = values[2 * (blockDim.x - 1 - threadIdx.x)];
}

__global__ void multiplyInTiles(const float* a, const float* b, float* out, int n) {
  __shared__ float left[16][16];
  __shared__ float right[16][16];
  const int x = blockIdx.x * 16 + threadIdx.x;
  const int y = blockIdx.y * 16 + threadIdx.y;
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    left[threadIdx.y][threadIdx.x] = a[y * n + start + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + x];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  out[y * n + x] = sum;
}

template <typename Sample>
Sample* noise(int count) {
  std::vector<unsigned char> bytes(count * sizeof(Sample));
  for (unsigned char& byte : bytes) byte = std::rand() % (sizeof(Sample) == 1 ? 256 : 64);
  Sample* buffer = nullptr;
  cudaMalloc(&buffer, bytes.size());
  cudaMemcpy(buffer, bytes.data(), bytes.size(), cudaMemcpyHostToDevice);
  return buffer;
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const dim3 block(std::atoi(argv[1]), std::atoi(argv[2]));
  const auto over = [](int size, unsigned step) { return (size + step - 1) / step; };
  const dim3 grid(over(width, block.x), over(height, block.y));
  const dim3 tiles(over(width, side), over(height, side));
  const unsigned threads = block.x * block.y;
  float* in = noise<float>(pixels);
  float* out = noise<float>(pixels);
  unsigned char* bytes = noise<unsigned char>(3 * pixels);
  unsigned char* grey = noise<unsigned char>(pixels);

  copyByRows<<<grid, block>>>(in, out, width, height);
  copyByColumns<<<dim3(over(width, block.y), over(height, block.x)), block>>>(in, out, width, height);
  transposeNaively<<<grid, block>>>(in, out, width, height);
  transposeInTiles<0><<<tiles, block>>>(in, out, width, height);
  transposeInTiles<1><<<tiles, block>>>(in, out, width, height);
  greyFromBytes<<<grid, block>>>(bytes, grey, width, height);
  invertUchar4<<<grid, block>>>(noise<uchar4>(pixels), noise<uchar4>(pixels), width, height);
  scaleFloat3<<<grid, block>>>(noise<float3>(pixels), noise<float3>(pixels), width, height);
  boxWithTests<<<grid, block>>>(bytes, grey, width, height, 2);
  blurRowsInTile<<<grid, block, (block.x + 4) * block.y * sizeof(float)>>>(in, out, width, height);
  lookUp<<<64, threads>>>(bytes, noise<float>(256), out, pixels);
  sumWithStrides<<<over(pixels, threads), threads>>>(in, out, pixels);
  reverseDoubles<<<over(pixels, threads), threads>>>(noise<double>(pixels), noise<double>(pixels), pixels);
  multiplyInTiles<<<dim3(8, 8), dim3(16, 16)>>>(in, in, out, 128);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
