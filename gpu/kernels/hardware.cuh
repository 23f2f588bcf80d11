#pragma once

#include "gpu/kernels/pitched.cuh"

// A user's copy of a kernel goes without PTX, so that the tracer can run it.
#if defined(__CUDA_ARCH__) && defined(KERNEL_BUILD)
#define PTX_LEVEL __CUDA_ARCH__
#else
#define PTX_LEVEL 0
#endif

// Instructions that CUDA C++ has no name for, and what stands in for them on older GPUs and the emulator.
namespace seamscope::KERNEL_BUILD {

/// `count` words that are loaded or stored by one instruction.
template <int count>
struct alignas(4 * count) Words {
  unsigned at[count];
};

/// Starts to fill 16 bytes of shared memory with `bytes` from global memory, and zeros after them. The copy
/// passes through no register, so a thread can have any number in flight.
__device__ inline void startCopy(void* to, const void* from, int bytes) {
#if PTX_LEVEL >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
               :
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(to))), "l"(from), "r"(bytes)
               : "memory");
#else
  if (bytes == 16) {
    *static_cast<Words<4>*>(to) = *static_cast<const Words<4>*>(from);
    return;
  }
#pragma unroll 1
  for (int i = 0; i < 16; ++i) static_cast<u8*>(to)[i] = i < bytes ? static_cast<const u8*>(from)[i] : 0;
#endif
}

/// For this thread's copies only. A barrier must follow before others read them.
__device__ inline void waitForCopies() {
#if PTX_LEVEL >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

/// Asks for whole chunks of 16 bytes to be brought into the L2 cache, and does not wait. Before Hopper that
/// cache may be too small to keep them.
__device__ inline void prefetch([[maybe_unused]] const void* from, [[maybe_unused]] int bytes) {
#if PTX_LEVEL >= 900
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" : : "l"(from), "r"(bytes));
#endif
}

/// One instruction, where exp2f() takes four to keep denormal results.
__device__ inline float quickExp2(float x) {
#if PTX_LEVEL > 0
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return exp2f(x);
#endif
}

/// The same for __fdividef(), which guards against denormal divisors.
__device__ inline float quickQuotient(float dividend, float divisor) {
#if PTX_LEVEL > 0
  float reciprocal;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(divisor));
  return dividend * reciprocal;
#else
  return dividend / divisor;
#endif
}

/// Divides as `/` does, to the last bit, unless a value is near the ends of a float's range. It leaves out
/// the test for that, and finds the reciprocal once for any number of quotients.
class Divisor {
 public:
#if PTX_LEVEL > 0
  __device__ explicit Divisor(float value) : value_(value) {
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal_) : "f"(value));
    reciprocal_ = fmaf(reciprocal_, fmaf(-value, reciprocal_, 1), reciprocal_);
  }

  __device__ friend float operator/(float dividend, Divisor divisor) {
    const float rough = dividend * divisor.reciprocal_;
    return fmaf(fmaf(-divisor.value_, rough, dividend), divisor.reciprocal_, rough);
  }

 private:
  float reciprocal_;
#else
  __device__ explicit Divisor(float value) : value_(value) {}
  __device__ friend float operator/(float dividend, Divisor divisor) {
    return dividend / divisor.value_;
  }

 private:
#endif
  float value_;
};

/// Puts the lesser of each lane in `low`, for lanes that hold bytes. As halves those are tiny but exact, so
/// the floating-point pipes can take this from the integer pipe, which runs at half their rate.
__device__ inline void orderBytes(unsigned& low, unsigned& high) {
#if PTX_LEVEL >= 800
  asm("{ .reg .b32 excess;\n"
      "fma.rn.relu.f16x2 excess, %1, %2, %0;\n"
      "sub.f16x2 %0, %0, excess;\n"
      "add.f16x2 %1, %1, excess; }"
      : "+r"(low), "+r"(high)
      : "r"(0xBC00BC00U));  // −1 in both lanes
#else
  const unsigned lesser = __vminu2(low, high);
  high ^= low ^ lesser;
  low = lesser;
#endif
}

/// Adds the products of two 16-bit samples with two signed bytes of `weights`: the lower two, or the upper.
template <bool upper>
__device__ int addTwoProducts(int sum, unsigned samples, unsigned weights) {
#if PTX_LEVEL > 0
  if constexpr (upper) {
    asm("dp2a.hi.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(samples), "r"(weights));
  } else {
    asm("dp2a.lo.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(samples), "r"(weights));
  }
  return sum;
#else
  if constexpr (upper) weights >>= 16;
  return sum + static_cast<u16>(samples) * static_cast<signed char>(weights) +
         static_cast<u16>(samples >> 16) * static_cast<signed char>(weights >> 8);
#endif
}

/// Added to a float from 0 to 2^23, it rounds it to a whole number and leaves that in the low bits. So two
/// quick instructions convert either way, where a conversion proper runs at an eighth of their rate.
constexpr float wholeNumberBias = 8388608;

template <typename T>
__device__ float quickFloat(T sample) {
  if constexpr (std::is_integral_v<T>) {
    return __uint_as_float(__float_as_uint(wholeNumberBias) | sample) - wholeNumberBias;
  } else {
    return sample;
  }
}

/// As rounded(). The conversion clamps too, if it is asked for the narrow type.
template <typename T, typename Real>
__device__ T quickClamped(Real value) {
#if PTX_LEVEL > 0
  if constexpr (sizeof(T) == 2 && sizeof(Real) == 4) {
    u16 result;
    asm("cvt.rni.sat.u16.f32 %0, %1;" : "=h"(result) : "f"(value));
    return result;
  }
#endif
  return rounded<T>(value);
}

/// For a value within the range of T.
template <typename T>
__device__ T quickRounded(float value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(__float_as_uint(value + wholeNumberBias));
  } else {
    return value;
  }
}

}  // namespace seamscope::KERNEL_BUILD
