#include "gpu/cuda/plain_copy.hpp"

namespace seamscope::cuda {
namespace {

__global__ void copyWords(uint4* to, const uint4* from, std::size_t words) {
  const std::size_t word = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (word < words) to[word] = from[word];
}

}  // namespace

void plainCopy(std::byte* to, const std::byte* from, std::size_t bytes, cudaStream_t stream) {
  constexpr unsigned threads = 256;
  const std::size_t words = bytes / sizeof(uint4);
  const auto blocks = static_cast<unsigned>((words + threads - 1) / threads);
  copyWords<<<blocks, threads, 0, stream>>>(reinterpret_cast<uint4*>(to),
                                            reinterpret_cast<const uint4*>(from), words);
  check(cudaGetLastError(), "time a copy");
}

}  // namespace seamscope::cuda
