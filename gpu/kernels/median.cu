#include "gpu/kernels/registration.cuh"
#include "gpu/kernels/sorting.cuh"
#include "gpu/kernels/strips.cuh"

namespace seamscope::KERNEL_BUILD {

/// By insertion into a sorted list.
template <typename T, typename Source>
__device__ T medianAt(Source at, int x, int y, int radius) {
  T list[7 * 7];
  int count = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const T value = at(x + dx, y + dy);
      int place = count++;
      for (; place > 0 && list[place - 1] > value; --place) list[place] = list[place - 1];
      list[place] = value;
    }
  }
  return list[count / 2];
}

template <typename T>
__global__ void medianPlain(Pitched<const T> in, Pitched<T> out, Border border, int radius) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c) out(x, y, c) = medianAt<T>(bordered(in, c, border), x, y, radius);
}

template <typename T>
__global__ void medianTiled(Pitched<const T> in, Pitched<T> out, Border border, int radius) {
  const int x = pixelX(), y = pixelY();
  const Tile<T> tile(radius);
  for (int c = 0; c < in.channels; ++c) {
    if (c > 0) __syncthreads();  // the last channel is still being read
    tile.load(bordered(in, c, border));
    __syncthreads();
    if (in.contains(x, y)) out(x, y, c) = medianAt<T>(tile, x, y, radius);
  }
}

// For 3×3. With each row sorted, the median is the middle of the greatest low, the middle middle and the
// least high.
template <typename T, int channels>
__global__ void medianTuned(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border) {
  const SharedTile<T> tile(in, samples, rows, 1);
  if (!tile.load(border)) return;
  walkStrips<ExactLanes<T, sizeof(T) == 4 ? 16 : 8>, channels, 1, 6>(tile, out, [](auto at, auto* kept) {
    const auto row = sorted<T, 3>(at, -1);
    const auto low = foldDown<1>(kept, row.at[0], [=](auto others, int) { return most(others, row.at[0]); });
    const auto high =
        foldDown<1>(kept + 2, row.at[2], [=](auto others, int) { return least(others, row.at[2]); });
    const auto above = kept[5];
    return middleOf<T>(low, middleOf<T>(twoRowsAbove(kept + 4, row.at[1]), above, row.at[1]), high);
  });
}

/// The merge of the first `count` lists.
template <typename T, int count, typename List>
__device__ auto mergedLists(const List* lists) {
  if constexpr (count == 1) {
    return lists[0];
  } else {
    return merged<T>(mergedLists<T, count - 1>(lists), lists[count - 1]);
  }
}

// For larger windows. Two results, one above the other, share all rows but one each. Those rows are sorted
// once, merged in twos once, and only the ranks that can still be the median go on. Integers go two at a
// time.
template <typename T, int radius>
__global__ void medianMerging(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  constexpr int side = 2 * radius + 1, lanes = std::is_integral_v<T> ? 2 : 1;
  using Value = std::conditional_t<std::is_integral_v<T>, Pair, float>;

  Runs(divideUp(tile.samples(), lanes), divideUp(tile.rows(), 2))
      .forEach([&](int column, int first, int end) {
        const int sample = column * lanes;
        const auto sortedRow = [&](int y) {
          return sorted<T, side>([&](int i) -> Value {
            const T* from = &tile(sample + (i - radius) * in.channels, y);
            if constexpr (lanes == 2)
              return {from[0] + from[1] * 0x10000U};
            else
              return from[0];
          });
        };
        auto to = tile.patchOf(out).downFrom(sample, 2 * first);
        const auto store = [&](Value median) {
          T* result = to.next();
          if constexpr (lanes == 2) {
            result[0] = static_cast<T>(median.word);
            if (sample + 1 < tile.samples()) result[1] = static_cast<T>(median.word >> 16);
          } else {
            result[0] = median;
          }
        };
        Sorted<Value, 2 * side> twos[radius] = {};
        // At 5×5 there are registers to keep a sorted row until it is the window's top.
        Sorted<Value, side> tops[2] = {};
        if constexpr (radius == 2) tops[1] = sortedRow(2 * first - radius);
        Sorted<Value, side> below = sortedRow(2 * first - radius + 1);
#pragma unroll 1
        for (int y = 2 * (first - radius + 1); y < 2 * end; y += 2) {
#pragma unroll
          for (int i = 1; i < radius; ++i) twos[i - 1] = twos[i];
          const auto bottom = sortedRow(y + radius), top = twoRowsAbove(tops, bottom);
          twos[radius - 1] = merged<T>(below, bottom);
          below = sortedRow(y + radius + 1);
          if (y < 2 * first) continue;
          const auto shared = partOf<side * side / 2 - side, 1, side + 1>(mergedLists<T, radius>(twos));
          store(medianOf(shared, radius == 2 ? top : sortedRow(y - radius)));
          if (y + 1 < tile.rows()) store(medianOf(shared, below));
        }
      });
}

void addMedian(KernelTable& table) {
  ADD_FOR_EACH_TYPE(table, medianPlain);
  ADD_FOR_EACH_TYPE(table, medianTiled);
  NEVER_FAULTY(ADD_FOR_EACH_LAYOUT(table, medianTuned));
  NEVER_FAULTY(ADD_FOR_EACH_TYPE(table, medianMerging, 2));
  NEVER_FAULTY(ADD_FOR_EACH_TYPE(table, medianMerging, 3));
}

}  // namespace seamscope::KERNEL_BUILD
