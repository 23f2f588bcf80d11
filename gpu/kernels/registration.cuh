#pragma once

// Each kernel file is compiled four times, and nvcc parses it three times. So this includes no heavy header.
#include <initializer_list>

#include "gpu/kernels/pitched.cuh"

#ifdef __CUDACC__
#include "gpu/cuda/kernel_entry.cuh"
#else
#include "gpu/emulator/kernel_entry.hpp"
#endif

namespace seamscope {
class KernelTable;
}

namespace seamscope::KERNEL_BUILD {

/// KernelTable::add(), with the two members of a KernelEntry.
void addKernel(KernelTable& table, const char* name, std::initializer_list<const char*> parameterTypes,
               const void* handle, void (*runThread)(const void* const*));

template <typename Parameter, typename Sample>
constexpr bool isImageOf =
    std::is_same_v<Parameter, Pitched<Sample>> || std::is_same_v<Parameter, Pitched<const Sample>>;

/// A parameter's type as KernelInfo::signature spells it.
template <typename Parameter>
constexpr const char* typeName() {
  if (isImageOf<Parameter, u8>) return "image<u8>";
  if (isImageOf<Parameter, u16>) return "image<u16>";
  if (isImageOf<Parameter, f32>) return "image<f32>";
  if (isImageOf<Parameter, int>) return "image<i32>";
  if (isImageOf<Parameter, double>) return "image<f64>";
  if (std::is_pointer_v<Parameter>) return "bytes";
  if (std::is_same_v<Parameter, float>) return "float";
  return std::is_same_v<Parameter, int> || std::is_enum_v<Parameter> ? "int" : "unknown";
}

template <auto kernel, typename Type = decltype(kernel)>
struct Registration;

template <auto kernel, typename... Parameters>
struct Registration<kernel, void (*)(Parameters...)> {
  static void add(KernelTable& table, const char* name) {
#ifdef __CUDACC__
    addKernel(table, name, {typeName<Parameters>()...},
              reinterpret_cast<const void*>(&shakable<kernel, Parameters...>), nullptr);
#else
    addKernel(table, name, {typeName<Parameters>()...}, nullptr, runThread<kernel, Parameters...>);
#endif
  }
};

}  // namespace seamscope::KERNEL_BUILD

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot stand in parentheses
#define ADD_KERNEL(table, ...) Registration<&__VA_ARGS__>::add(table, #__VA_ARGS__)
// Further arguments of the template follow its name.
#define ADD_FOR_EACH_TYPE(table, kernel, ...)                \
  ADD_KERNEL(table, kernel<u8 __VA_OPT__(, ) __VA_ARGS__>);  \
  ADD_KERNEL(table, kernel<u16 __VA_OPT__(, ) __VA_ARGS__>); \
  ADD_KERNEL(table, kernel<f32 __VA_OPT__(, ) __VA_ARGS__>)
#define ADD_FOR_EACH_CHANNEL_COUNT(table, kernel, type, ...)     \
  ADD_KERNEL(table, kernel<type, 1 __VA_OPT__(, ) __VA_ARGS__>); \
  ADD_KERNEL(table, kernel<type, 3 __VA_OPT__(, ) __VA_ARGS__>); \
  ADD_KERNEL(table, kernel<type, 4 __VA_OPT__(, ) __VA_ARGS__>)
#define ADD_FOR_EACH_LAYOUT(table, kernel, ...)                \
  ADD_FOR_EACH_CHANNEL_COUNT(table, kernel, u8, __VA_ARGS__);  \
  ADD_FOR_EACH_CHANNEL_COUNT(table, kernel, u16, __VA_ARGS__); \
  ADD_FOR_EACH_CHANNEL_COUNT(table, kernel, f32, __VA_ARGS__)
// Only faulty variants run in the watched build. Leaving the tuned kernels out of it saves most of its time.
#ifdef SEAMSCOPE_WATCHED
#define NEVER_FAULTY(...)
#else
#define NEVER_FAULTY(...) __VA_ARGS__
#endif
// NOLINTEND(bugprone-macro-parentheses)
