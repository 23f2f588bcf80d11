#include "core/plan/validate.hpp"

#include <fmt/format.h>

#include <map>

#include "core/plan/launches.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

void requireWithin(const Extent& extent, const Extent& limit, std::string_view what, std::string_view unit) {
  if (extent.x == 0 || extent.y == 0 || extent.z == 0) {
    throw LaunchError(fmt::format("A {} of {} has no {}.", what, describe(extent), unit));
  }
  if (extent.x > limit.x || extent.y > limit.y || extent.z > limit.z) {
    throw LaunchError(fmt::format("A {} of {} {} is too large; this device allows {}.", what,
                                  describe(extent), unit, describe(limit)));
  }
}

void requireThreads(const Extent& block, std::uint64_t limit, std::string_view limiter) {
  // In floating point, since the product of an absurd block can pass 2^64.
  const double threads =
      static_cast<double>(block.x) * static_cast<double>(block.y) * static_cast<double>(block.z);
  if (threads <= static_cast<double>(limit)) return;
  const std::string count = threads < 1e19 ? grouped(block.count()) : brief(threads);
  throw LaunchError(
      fmt::format("{} is {} threads; {} allows {}.", describe(block), count, limiter, grouped(limit)));
}

std::string signatureOf(const Launch& launch, const Plan& plan) {
  std::vector<std::string> types;
  for (const Argument& argument : launch.arguments) {
    if (const auto* buffer = std::get_if<BufferId>(&argument)) {
      types.push_back(instance("image", plan.buffers.at(buffer->index).layout.type));
    } else if (std::holds_alternative<Packed<BufferId>>(argument)) {
      types.emplace_back("bytes");
    } else {
      types.emplace_back(std::holds_alternative<int>(argument) ? "int" : "float");
    }
  }
  return fmt::to_string(fmt::join(types, ", "));
}

void validate(const Launch& launch, const Plan& plan, const KernelInfo& kernel, const LaunchLimits& limits) {
  requireWithinLimits(launch, limits, kernel.staticSharedBytes);
  requireThreads(launch.block, kernel.mostThreads,
                 kernel.bounded ? "this kernel's __launch_bounds__" : "this kernel's use of registers");
  if (const std::string given = signatureOf(launch, plan); given != kernel.signature) {
    throw LaunchError(
        fmt::format("{} takes ({}), but is given ({}).", launch.kernel, kernel.signature, given));
  }
}

}  // namespace

void requireWithinLimits(const Launch& launch, const LaunchLimits& limits, std::size_t staticSharedBytes) {
  requireThreads(launch.block, limits.threads, "this device");
  requireWithin(launch.block, limits.block, "block", "threads");
  requireWithin(launch.grid, limits.grid, "grid", "blocks");
  if (const std::size_t bytes = launch.sharedBytes + staticSharedBytes; bytes > limits.sharedBytes) {
    throw LaunchError(fmt::format("A block needs {} bytes of shared memory; this device allows {}.",
                                  grouped(bytes), grouped(limits.sharedBytes)));
  }
}

void validate(const Plan& plan, const Device& device) {
  std::map<std::string_view, KernelInfo> kernels;
  for (const Launch& launch : plan.launches) {
    const auto [kernel, isNew] = kernels.try_emplace(launch.kernel);
    if (isNew) kernel->second = device.kernelInfo(launch.kernel);
    validate(launch, plan, kernel->second, device.info().limits);
  }
}

}  // namespace seamscope
