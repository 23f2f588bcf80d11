#pragma once

// What kernels take from the standard headers, which NVRTC cannot read. Both devices use it, and so accept
// the same files.

using int8_t = signed char;
using uint8_t = unsigned char;
using int16_t = short;
using uint16_t = unsigned short;
using int32_t = int;
using uint32_t = unsigned;
#ifdef __CUDACC_RTC__  // as the toolkit's headers have them there
using int64_t = long long;
using uint64_t = unsigned long long;
#else
using int64_t = long;
using uint64_t = unsigned long;
#endif
using intptr_t = int64_t;
using uintptr_t = uint64_t;

#ifndef NULL
#define NULL 0
#endif
#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define FLT_MIN 0x1p-126F
#define FLT_MAX 0x1.fffffep127F
#define FLT_EPSILON 0x1p-23F
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_EPSILON 0x1p-52
#define INFINITY __int_as_float(0x7F800000)
#define NAN __int_as_float(0x7FFFFFFF)
#define HUGE_VALF INFINITY
#define M_E 2.718281828459045
#define M_LN2 0.6931471805599453
#define M_PI 3.141592653589793
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI (1 / M_PI)
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 (M_SQRT2 / 2)

namespace std {

using ::abs, ::acos, ::asin, ::atan, ::atan2, ::cbrt, ::ceil, ::copysign, ::cos, ::exp, ::exp2, ::expf,
    ::fabs, ::fabsf, ::floor, ::fma, ::fmax, ::fmaxf, ::fmin, ::fminf, ::fmod, ::hypot, ::isfinite, ::isinf,
    ::isnan, ::log, ::log10, ::log2, ::lrint, ::lround, ::memcpy, ::memset, ::nearbyint, ::pow, ::powf,
    ::rint, ::round, ::sin, ::sqrt, ::sqrtf, ::tan, ::tanh, ::trunc;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::intptr_t, ::ptrdiff_t, ::size_t, ::uint16_t, ::uint32_t,
    ::uint64_t, ::uint8_t, ::uintptr_t;

template <typename T>
constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}
template <typename T>
constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}
template <typename T>
constexpr const T& clamp(const T& value, const T& low, const T& high) {
  return value < low ? low : high < value ? high : value;
}
template <typename T>
constexpr void swap(T& a, T& b) {
  const T first = a;
  a = b;
  b = first;
}

template <typename First, typename Second>
inline constexpr bool is_same_v = false;
template <typename T>
inline constexpr bool is_same_v<T, T> = true;
template <typename First, typename Second>
struct is_same {
  static constexpr bool value = is_same_v<First, Second>;
};

template <bool condition, typename Then, typename Else>
struct conditional {
  using type = Then;
};
template <typename Then, typename Else>
struct conditional<false, Then, Else> {
  using type = Else;
};
template <bool condition, typename Then, typename Else>
using conditional_t = typename conditional<condition, Then, Else>::type;

template <bool condition, typename T = void>
struct enable_if {};
template <typename T>
struct enable_if<true, T> {
  using type = T;
};
template <bool condition, typename T = void>
using enable_if_t = typename enable_if<condition, T>::type;

template <typename T, typename... Choices>
inline constexpr bool isAnyOf = (is_same_v<const T, const Choices> || ...);

#define TRAIT(name, ...)                          \
  template <typename T>                           \
  inline constexpr bool name##_v = (__VA_ARGS__); \
  template <typename T>                           \
  struct name {                                   \
    static constexpr bool value = name##_v<T>;    \
  };
TRAIT(is_const, is_same_v<T, const T>)
TRAIT(is_floating_point, isAnyOf<T, float, double>)
TRAIT(is_unsigned, isAnyOf<T, bool, uint8_t, uint16_t, uint32_t, unsigned long, unsigned long long>)
TRAIT(is_integral, is_unsigned_v<T> || isAnyOf<T, char, int8_t, int16_t, int32_t, long, long long>)
TRAIT(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>)
TRAIT(is_signed, is_arithmetic_v<T> && !is_unsigned_v<T>)
#undef TRAIT

template <typename T>
struct numeric_limits {
  static constexpr bool is_integer = is_integral_v<T>;
  static constexpr bool is_signed = is_signed_v<T>;

  static constexpr T max() {
    if constexpr (is_integer)
      return T(~0ULL >> (64 - 8 * sizeof(T) + is_signed));
    else
      return T(sizeof(T) == 4 ? FLT_MAX : DBL_MAX);
  }
  static constexpr T lowest() { return is_signed ? T(-max() - is_integer) : T(0); }
  static constexpr T min() { return is_integer ? lowest() : T(sizeof(T) == 4 ? FLT_MIN : DBL_MIN); }
  static constexpr T epsilon() { return T(sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON); }
  static __device__ T infinity() { return INFINITY; }
  static __device__ T quiet_NaN() { return NAN; }
};

}  // namespace std
