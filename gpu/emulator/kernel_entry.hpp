#pragma once

#include <cstring>
#include <utility>

namespace seamscope::KERNEL_BUILD {

// The watched build needs no hook for fetching the arguments.
#ifdef SEAMSCOPE_WATCHED
#define UNWATCHED [[gnu::no_sanitize_thread]]
#else
#define UNWATCHED
#endif

template <typename Parameter>
UNWATCHED Parameter argumentAt(const void* bytes) {
  Parameter value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <auto kernel, typename... Parameters, std::size_t... indices>
UNWATCHED void callKernel(const void* const* arguments, std::index_sequence<indices...> /*order*/) {
  kernel(argumentAt<Parameters>(arguments[indices])...);
}

// Flattened, as nvcc flattens a kernel: an accessor that stays a call costs more than the filter.
template <auto kernel, typename... Parameters>
UNWATCHED [[gnu::flatten]] void runThread(const void* const* arguments) {
  callKernel<kernel, Parameters...>(arguments, std::index_sequence_for<Parameters...>());
}

#undef UNWATCHED

}  // namespace seamscope::KERNEL_BUILD
