#pragma once

// NOLINTBEGIN(readability-identifier-naming): these names are CUDA's

/// Blocks, and tiles of up to a warp. A GPU uses this too where it will do, since the toolkit's header takes
/// seconds to compile.
namespace cooperative_groups {

struct thread_block {
  static void sync() { __syncthreads(); }
  static unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned size() { return num_threads(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }
};

template <unsigned threads, typename Parent = void>
struct thread_block_tile {
  static_assert(threads <= 32, "a tile has up to 32 threads");

  static unsigned thread_rank() { return thread_block::thread_rank() % threads; }
  static constexpr unsigned num_threads() { return threads; }
  static constexpr unsigned size() { return threads; }
  static unsigned meta_group_rank() { return thread_block::thread_rank() / threads; }
  static unsigned meta_group_size() { return (thread_block::size() + threads - 1) / threads; }

  static void sync() { __syncwarp(mask()); }
  static auto shfl(auto value, int lane) { return __shfl_sync(mask(), value, lane, threads); }
  static auto shfl_up(auto value, unsigned distance) {
    return __shfl_up_sync(mask(), value, distance, threads);
  }
  static auto shfl_down(auto value, unsigned distance) {
    return __shfl_down_sync(mask(), value, distance, threads);
  }
  static auto shfl_xor(auto value, int flip) { return __shfl_xor_sync(mask(), value, flip, threads); }
  static int any(int vote) { return __any_sync(mask(), vote); }
  static int all(int vote) { return __all_sync(mask(), vote); }
  static unsigned ballot(int vote) { return __ballot_sync(mask(), vote) >> firstLane(); }

 private:
  static unsigned firstLane() { return thread_block::thread_rank() % 32 / threads * threads; }
  static unsigned mask() { return ~0U >> (32 - threads) << firstLane(); }
};

static inline thread_block this_thread_block() {
  return {};
}

template <unsigned threads, typename Parent>
static inline thread_block_tile<threads> tiled_partition(const Parent& /*parent*/) {
  return {};
}

template <typename Group>
static inline void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups

// NOLINTEND(readability-identifier-naming)
