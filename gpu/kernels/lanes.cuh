#pragma once

#include "gpu/kernels/hardware.cuh"
#include "gpu/kernels/pair.cuh"

// How a thread's run of `samples` becomes `values` to compute with, and back. `unpack` takes the place of a
// sample among some words; every place is known at compile time, so the words stay in registers.
namespace seamscope::KERNEL_BUILD {

/// Bytes as Pairs. The lanes lie half a run apart, so the next value holds the next sample of both.
template <int count>
struct Paired {
  using Value = Pair;
  static constexpr int samples = count;
  static constexpr int values = count / 2;

  __device__ static Pair unpack(const unsigned* words, int place) {
    // Two bytes of each lane at once: the neighbouring value shares this step.
    const unsigned both =
        __byte_perm(words[place / 4], words[(place + values) / 4], place % 4 < 2 ? 0x5410 : 0x7632);
    return {__byte_perm(both, 0, place % 2 == 0 ? 0x4240 : 0x4341)};
  }

  template <typename Out>
  __device__ static Words<count / 4> pack(const Pair* results) {
    Words<count / 4> words;
#pragma unroll
    for (int i = 0; i < values; i += 4) {
      const unsigned first = __byte_perm(results[i].word, results[i + 1].word, 0x6240);
      const unsigned second = __byte_perm(results[i + 2].word, results[i + 3].word, 0x6240);
      words.at[i / 4] = __byte_perm(first, second, 0x5410);
      words.at[(i + values) / 4] = __byte_perm(first, second, 0x7632);
    }
    return words;
  }
};

/// Each sample as an int or a float. A result must be within the output's range; a float is rounded.
template <typename T, typename Number, int count>
struct Single {
  using Value = Number;
  static constexpr int samples = count;
  static constexpr int values = count;

  __device__ static Number unpack(const unsigned* words, int place) {
    if constexpr (sizeof(T) == 4) {
      return __uint_as_float(words[place]);
    } else {
      const unsigned word = words[place * sizeof(T) / 4];
      const unsigned selector = sizeof(T) == 1 ? 0x7440 + place % 4 : 0x7410 + place % 2 * 0x22;
      if constexpr (std::is_integral_v<Number>) {
        return static_cast<int>(__byte_perm(word, 0, selector));
      } else {
        return __uint_as_float(__byte_perm(word, __float_as_uint(wholeNumberBias), selector)) -
               wholeNumberBias;
      }
    }
  }

  template <typename Out>
  __device__ static Words<count * sizeof(Out) / 4> pack(const Number* results) {
    const auto bits = [=](int i) {
      if constexpr (std::is_integral_v<Number>) {
        return static_cast<unsigned>(results[i]);
      } else {
        return __float_as_uint(std::is_integral_v<Out> ? results[i] + wholeNumberBias : results[i]);
      }
    };
    const auto twoBytes = [=](int i) { return __byte_perm(bits(i), bits(i + 1), 0x40); };
    Words<count * sizeof(Out) / 4> words;
#pragma unroll
    for (int i = 0; i < static_cast<int>(count * sizeof(Out) / 4); ++i) {
      if constexpr (sizeof(Out) == 1) words.at[i] = __byte_perm(twoBytes(4 * i), twoBytes(4 * i + 2), 0x5410);
      if constexpr (sizeof(Out) == 2) words.at[i] = __byte_perm(bits(2 * i), bits(2 * i + 1), 0x5410);
      if constexpr (sizeof(Out) == 4) words.at[i] = bits(i);
    }
    return words;
  }
};

/// Each 16-bit sample in one word with that of the next pixel, as addTwoProducts() takes them. A result is
/// the low half of its word.
template <int channels, int count>
struct WithNextPixel : Single<u16, int, count> {
  __device__ static unsigned unpack(const unsigned* words, int place) {
    const int next = place + channels;
    return __byte_perm(words[place / 2], words[next / 2], 0x5410 + place % 2 * 0x22 + next % 2 * 0x2200);
  }
};

/// For sums and comparisons, which are exact for integers: `bytes` a thread.
template <typename T, int bytes = 16>
using ExactLanes = std::conditional_t<sizeof(T) == 1, Paired<bytes>, Single<T, Sum<T>, bytes / sizeof(T)>>;

}  // namespace seamscope::KERNEL_BUILD
