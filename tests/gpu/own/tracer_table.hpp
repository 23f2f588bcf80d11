#pragma once

#include <set>
#include <string>
#include <vector>

namespace seamscope::test {

/// A body for kernelOf(), and what a tracer must prove about it.
struct TracerRow {
  const char* name;
  const char* cause;
  std::set<int> lines;
  std::string body;
};

/// Every kernel has these too.
inline const std::string tracerTableHead =
    "__device__ int flag, most, total, count, parts[64], bins[4096]; __constant__ int weights[4] = {1, 2, 3, "
    "4}, "
    "others[4] = {5};"
    "__device__ __noinline__ int fetch(const int* place, int step) { return place[step]; }";

inline std::vector<TracerRow> tracerTable() {
  const std::string value = "int value = inside ? src[i] : 0; ";
  const std::string tile = value + "__shared__ int tile[256];";
  const std::string stores = "\nif (inside) dst[i] = value;";
  const std::string lastBlock =
      "last = atomicAdd(&count, 1) == gridDim.x * gridDim.y - 1; } __syncthreads();"
      "\nif (last && t < 20) atomicAdd(&total, parts[t]);";
  const std::string part =
      value + "__shared__ bool last; if (t == 0) {\nparts[blockIdx.y * gridDim.x + blockIdx.x] = x;";
  const std::string reduction =
      tile +
      "tile[t] = value; __syncthreads(); for (int step = 128; step > 0; step /= 2) {"
      "\nif (t < step) tile[t] += tile[t + step];";
  return {
      {"Copy", "none", {}, value + stores},
      {"InPlace",
       "global-race",
       {2, 3},
       "\nconst int value = dst[max(min(y, height - 1) - 1, 0) * width + min(x, width - 1)] + 1;" + stores},
      {"LostUpdate", "global-race", {2}, value + "\nif (inside) ++bins[value];" + stores},
      {"LostUpdateInOneWarp", "global-race", {2}, value + "\nif (y == 0 && x < 8) ++total;" + stores},
      {"SameBitSetByAll", "none", {}, value + "flag |= 4;" + stores},
      {"Atomic", "none", {}, value + "if (inside) atomicAdd(bins + value, 1);" + stores},
      {"BlockAtomic", "global-race", {2}, value + "\natomicAdd_block(bins, 1);" + stores},
      {"EqualWrites", "none", {}, value + "flag = 1;" + stores},
      {"UnequalWrites", "global-race", {2}, value + "\nflag = x;" + stores},
      {"LookBeforeStore", "none", {}, value + "if (flag == 0) flag = 1;" + stores},
      {"LookBeforeAtomic", "none", {}, value + "if (value > most) atomicMax(&most, value);" + stores},
      {"SwapLoop",
       "none",
       {},
       value +
           "int old = most, seen; do { seen = old; old = atomicCAS(&most, seen, max(t, seen)); } while (old "
           "!= seen);" +
           stores},
      {"Lock",
       "none",
       {},
       value +
           "if (t == 0) { while (atomicCAS(&flag, 0, 1) != 0) {} total += x; __threadfence(); "
           "atomicExch(&flag, 0); }" +
           stores},
      {"LastBlockSums", "none", {}, part + "__threadfence();" + lastBlock + stores},
      {"LastBlockSumsWithoutFence", "global-race", {2, 3}, part + lastBlock + stores},
      {"AllLoadAndOnlyTheLastBlockSums",
       "global-race",
       {2, 3},
       part + "last = atomicAdd(&count, 1) == gridDim.x * gridDim.y - 1; } __syncthreads();" +
           "\nconst int seen = ((volatile int*)parts)[t % 20]; if (last) atomicAdd(&total, seen);" + stores},
      {"BarrierForGrid",
       "global-race",
       {2, 3},
       value +
           "\nif (inside) bins[i] = value + 1; __syncthreads();\nif (inside) value = bins[max(i - 1, 0)];" +
           stores},
      {"IdleReader",
       "none",
       {},
       "const int old = ((volatile int*)bins)[min(y, height - 1) * width + min(x, width - 1)]; if (inside) "
       "dst[i] = bins[i] = old + 1;"},

      {"Tile", "none", {}, tile + "tile[t] = value; __syncthreads(); value = tile[255 - t];" + stores},
      {"NoBarrier", "shared-race", {2, 3}, tile + "\ntile[t] = value;\nvalue = tile[255 - t];" + stores},
      {"NoBarrierBeforeReuse",
       "shared-race",
       {2, 3},
       tile +
           "for (int step = 0; step < width; step += 40) {\ntile[t] = value; __syncthreads();\nvalue += "
           "tile[255 - t]; }" +
           stores},
      {"Reduction", "none", {}, reduction + "__syncthreads(); } value = tile[0];" + stores},
      {"ReductionInStep",
       "shared-race",
       {2},
       reduction + "if (step > 32) __syncthreads(); } __syncthreads(); value = tile[0];" + stores},
      {"WarpSync", "none", {}, tile + "tile[t ^ 16] = value; __syncwarp(); value = tile[t];" + stores},
      {"HalfWarpSync",
       "shared-race",
       {2, 3},
       tile + "\ntile[t ^ 16] = value; __syncwarp(0xFFFFu << (t & 16));\nvalue = tile[t];" + stores},
      {"TwoPartialSyncs",
       "none",
       {},
       tile +
           "tile[t ^ 17] = value; __syncwarp(0xFFFFu << (t & 16)); __syncwarp(0x55555555u << (t & 1)); value "
           "= tile[t];" +
           stores},
      {"SharedAtomics",
       "none",
       {},
       tile + "tile[t] = 0; __syncthreads(); atomicAdd(tile + value, 1); __syncthreads(); value = tile[t];" +
           stores},
      {"SharedAtomicsUnwaited",
       "shared-race",
       {2, 3},
       tile + "tile[t] = 0; __syncthreads();\natomicAdd(tile + value, 1);\nvalue = tile[t];" + stores},
      {"BytesOfOneWord",
       "none",
       {},
       value + "__shared__ volatile unsigned char cells[256]; cells[t] = value; value = cells[t];" + stores},
      {"VectorOverOthersCells",
       "shared-race",
       {2, 3},
       value +
           "__shared__ int4 cells[64];\n((int*)cells)[t] = value;\nconst int4 four = cells[t / 4]; value = "
           "four.x + four.y + four.z + four.w;" +
           stores},
      {"ThroughAFunction",
       "shared-race",
       {1},
       tile + "tile[t] = value; value = fetch(t % 2 ? tile : bins, 255 - t);" + stores},

      {"BarrierPassedBy", "divergent-barrier", {2, 3}, value + "\nif (t < 100) __syncthreads();" + stores},
      {"TwoBarriers",
       "divergent-barrier",
       {2, 3},
       value + "\nif (inside) __syncthreads();\n__syncthreads();" + stores},
      {"UnevenLoop",
       "divergent-barrier",
       {2, 3},
       value + "\nfor (int k = t; k < 300; k += 256) __syncthreads();" + stores},
      {"ReturnBeforeBarrier",
       "none",
       {},
       tile + "if (!inside) return; tile[t] = value; __syncthreads(); value = tile[t];" + stores},
      {"StoreAndReturn",
       "none",
       {},
       tile +
           "if (!inside) return;\nif (x == 0) { dst[i] = 0; return; }\ntile[t] = value; __syncthreads(); "
           "value = tile[t];" +
           stores},

      {"MissingHalo",
       "uninitialized-read",
       {2, 3},
       tile + "if (!inside) return; tile[t] = value;\n__syncthreads();\nvalue = tile[t + (x == width - 1)];" +
           stores},
      {"GarbageThrownAway",
       "none",
       {},
       tile + "if (inside) tile[t] = value; __syncthreads(); value = ((volatile int*)tile)[t];" + stores},
      {"AddsToOutput", "uninitialized-read", {2}, value + "\nif (inside) dst[i] += value;"},
      {"AbsentLane",
       "uninitialized-read",
       {2},
       value + "if (!inside) return;\nvalue = __shfl_down_sync(~0u, value, 1);" + stores},
      {"WholeWarpShuffles",
       "none",
       {},
       value + "value += __shfl_xor_sync(~0u, value, 1) + __shfl_up_sync(~0u, value, 3, 8);" + stores},

      {"BeforeTheStart", "out-of-bounds", {2}, "\nconst int value = inside ? src[i - 1] : 0;" + stores},
      {"RowPastTheEnd", "out-of-bounds", {2}, value + "\nif (x < width) dst[i] = value;"},
      {"PastAConstant", "out-of-bounds", {2}, value + "\nvalue += weights[t % 5] + others[t % 4];" + stores},
      {"IntoTheNextArray",
       "out-of-bounds",
       {2},
       tile +
           "__shared__ int next[256]; tile[t] = next[t] = value; __syncthreads();\nvalue = tile[t + 1] + "
           "next[255 - t];" +
           stores},
      {"WildAddress",
       "out-of-bounds",
       {2},
       value + "\nif (inside) dst[i + (1LL << 36) * (x == 20)] = value;"},
  };
}

}  // namespace seamscope::test
