#pragma once

#include "gpu/kernels/hardware.cuh"
#include "gpu/kernels/pair.cuh"

// Batcher's odd-even networks. They have no branches, so they run in registers, and the compiler drops every
// comparison that leads only to ranks which nobody reads.
namespace seamscope::KERNEL_BUILD {

template <typename Value, int count>
struct Sorted {
  Value at[count + (count == 0 ? 1 : 0)];  // an array cannot be empty
};

/// `count` of them, from `first` on in steps of `step`.
template <int first, int step, int count, typename Value, int all>
__device__ Sorted<Value, count> partOf(const Sorted<Value, all>& whole) {
  Sorted<Value, count> part = {};
#pragma unroll
  for (int i = 0; i < count; ++i) part.at[i] = whole.at[first + i * step];
  return part;
}

/// `T` is the samples' type, here and below. For bytes this runs on other pipes than least() and most(), so a
/// network that mixes the two keeps all of them busy.
template <typename T, typename Value>
__device__ Sorted<Value, 2> ordered(Value a, Value b) {
  if constexpr (sizeof(T) == 1) {
    orderBytes(a.word, b.word);
    return {{a, b}};
  } else {
    return {{least(a, b), most(a, b)}};
  }
}

template <typename T, typename Value, int m, int n>
__device__ Sorted<Value, m + n> merged(const Sorted<Value, m>& a, const Sorted<Value, n>& b) {
  if constexpr (m == 0) {
    return b;
  } else if constexpr (n == 0) {
    return a;
  } else if constexpr (m + n == 2) {
    return ordered<T>(a.at[0], b.at[0]);
  } else {
    constexpr int oddCount = m / 2 + n / 2, evenCount = m + n - oddCount;
    const auto evens = merged<T>(partOf<0, 2, m - m / 2>(a), partOf<0, 2, n - n / 2>(b));
    const auto odds = merged<T>(partOf<1, 2, m / 2>(a), partOf<1, 2, n / 2>(b));
    Sorted<Value, m + n> all;
    all.at[0] = evens.at[0];
    all.at[m + n - 1] = evenCount == oddCount ? odds.at[oddCount - 1] : evens.at[evenCount - 1];
#pragma unroll
    for (int i = 0; i < (m + n - 1) / 2; ++i) {
      all.at[2 * i + 1] = least(odds.at[i], evens.at[i + 1]);
      all.at[2 * i + 2] = most(odds.at[i], evens.at[i + 1]);
    }
    return all;
  }
}

/// Of valueAt(first) and the `count` − 1 that follow.
template <typename T, int count, typename ValueAt>
__device__ auto sorted(ValueAt valueAt, int first = 0) {
  if constexpr (count == 1) {
    return Sorted<decltype(valueAt(0)), 1>{{valueAt(first)}};
  } else {
    return merged<T>(sorted<T, count / 2>(valueAt, first),
                     sorted<T, count - count / 2>(valueAt, first + count / 2));
  }
}

/// The median of both lists together, where `many` has one more than `few`.
template <typename Value, int count>
__device__ Value medianOf(const Sorted<Value, count + 1>& many, const Sorted<Value, count>& few) {
  Value median = many.at[count];
#pragma unroll
  for (int i = 0; i < count; ++i) median = least(median, most(many.at[i], few.at[count - 1 - i]));
  return median;
}

template <typename T, typename Value>
__device__ Value middleOf(Value a, Value b, Value c) {
  const auto two = ordered<T>(a, b);
  return most(two.at[0], least(two.at[1], c));
}

}  // namespace seamscope::KERNEL_BUILD
