#include "core/filters/patches.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/filters/plans.hpp"
#include "core/plan/device.hpp"

namespace seamscope {
namespace {

/// Stages are filled by copies of this many bytes.
constexpr int chunkBytes = 16;
constexpr int slideLength = 16;

int roundedUp(std::int64_t count, int unit) {
  return static_cast<int>((count + unit - 1) / unit * unit);
}

int samplesIn(int bytes, const Layout& layout) {
  return bytes / static_cast<int>(sampleBytes(layout.type));
}

int marginOf(const Layout& layout, int reach) {
  return roundedUp(reach * layout.channels, samplesIn(chunkBytes, layout));
}

std::size_t sharedBytesOf(const Layout& layout, const PatchRule& rule, Patch patch) {
  const std::size_t rows = patch.rows + 2 * rule.reach;
  const int pitch = (patch.samples + 2 * marginOf(layout, rule.reach)) | samplesIn(chunkBytes, layout);
  const std::size_t rowBytes = sampleBytes(layout.type) * pitch;
  return rows * rule.planes * rowBytes + (rule.scratch ? rule.scratch(patch, rowBytes) : 0);
}

Patch patchFor(const Layout& layout, BlockSize block, PatchRule rule) {
  rule.unit.samples = std::lcm(rule.unit.samples, layout.channels);
  // Where the halo is computed too, it is part of the threads' shares.
  const Patch halo = rule.planes > 1 ? Patch{2 * marginOf(layout, rule.reach), 2 * rule.reach} : Patch{};
  const auto side = [](std::int64_t threads, int share, int beside, std::int64_t whole, int unit) {
    constexpr std::int64_t longest = 1 << 14;
    return roundedUp(std::min({std::max<std::int64_t>(threads * share - beside, beside), whole, longest}),
                     unit);
  };
  Patch patch{side(block.width, rule.share.samples, halo.samples,
                   static_cast<std::int64_t>(layout.rowSamples()), rule.unit.samples),
              side(block.height, rule.share.rows, halo.rows, layout.height, rule.unit.rows)};
  // Rows go first, while they are many against the halo: a patch that stays as wide keeps the threads'
  // places.
  constexpr std::size_t fewestThreads = 256;
  const std::size_t threads = std::clamp<std::size_t>(std::int64_t{block.width} * block.height, fewestThreads,
                                                      LaunchLimits().threads);
  while (sharedBytesOf(layout, rule, patch) >
         std::min<std::size_t>(LaunchLimits().sharedBytes, threads * rule.bytesPerThread)) {
    const bool narrowest = patch.samples == rule.unit.samples;
    if (narrowest || patch.rows > std::max(rule.unit.rows, std::max(4 * rule.reach, 8))) {
      patch.rows -= rule.unit.rows;
    } else {
      patch.samples -= rule.unit.samples;
    }
  }
  return patch;
}

}  // namespace

// The shares were measured on an H100 and an H200. Smaller ones repeat more of the halo and of a thread's
// setting up; larger ones leave multiprocessors idle at the start and the end.
PatchRule stripRule(const Layout& layout, int radius) {
  // Wide samples wait on the L2 cache, which prefers long rows. Narrow ones wait on arithmetic.
  const int rows = layout.type == PixelType::U8    ? 4 + 2 * radius
                   : layout.type == PixelType::U16 ? 3 + radius
                                                   : 2;
  return {{16, rows}, {samplesIn(chunkBytes, layout), 1}, radius};
}

PatchRule edgeRule(const Layout& layout) {
  PatchRule rule = stripRule(layout, 1);
  // These wait only on an H100's DRAM, which is busiest when blocks are short.
  if (layout.type == PixelType::F32 && layout.channels == 4) rule.bytesPerThread = 60;
  return rule;
}

PatchRule columnRule(const Layout& layout, int radius, int rows) {
  return {{4 * std::max(layout.channels, 2), rows}, {slideLength * layout.channels, slideLength}, radius};
}

PatchRule separableRule(const Layout& layout, int radius) {
  const auto folds = [radius, channels = layout.channels](Patch patch, std::size_t /*rowBytes*/) {
    return sizeof(float) * (patch.rows + 2 * radius) * (patch.samples + channels);
  };
  return {{4, 8}, {slideLength * layout.channels, slideLength}, radius, 1, folds};
}

PatchRule transposingRule(const Layout& layout, int radius) {
  constexpr int run = 5;
  return {{30, 2},
          {std::lcm(2 * chunkBytes, run * layout.channels), 4},
          radius,
          1,
          [](Patch patch, std::size_t rowBytes) { return patch.rows * rowBytes; }};
}

PatchRule bandedRule(const Layout& layout, int radius, int bands) {
  // A band has a word for each place of the products that cover a row, and 20 more. A blur reads on to a
  // multiple of 16 rows, and past that row's end.
  const int places = roundedUp(2 * roundedUp(radius * layout.channels, 4) + 16, 32) + 16 + 20;
  const auto scratch = [=](Patch /*patch*/, std::size_t rowBytes) {
    const int rowsBelow = roundedUp(2 * radius, 16) - 2 * radius;
    return std::max(sizeof(unsigned) * bands * places, rowsBelow * rowBytes + places);
  };
  return {
      {layout.channels == 3 ? 24 : 16, radius * layout.channels > 16 ? 6 : 4}, {32, 16}, radius, 1, scratch};
}

bool suitsTensorCores(const Layout& layout, BlockSize block) {
  return layout.type == PixelType::U8 && std::int64_t{block.width} * block.height >= 32;
}

PatchRule steppingRule(const Layout& layout, int reach) {
  return {{8, 3}, {samplesIn(chunkBytes, layout), 1}, reach, 2};
}

Launch overPatches(std::string kernel, const Layout& layout, BlockSize block, const PatchRule& rule,
                   BufferId from, BufferId to, const std::vector<Argument>& extras) {
  const Patch patch = patchFor(layout, block, rule);
  Launch launch =
      overPixels(std::move(kernel), layout, {block.width, patch.rows}, {from, to, patch.samples, patch.rows});
  for (const Argument& extra : extras) launch.arguments.push_back(extra);
  launch.grid.x = (layout.rowSamples() + patch.samples - 1) / patch.samples;
  launch.block.y = block.height;
  launch.sharedBytes = sharedBytesOf(layout, rule, patch);
  return launch;
}

Plan patchPass(std::string kernel, const FilterCall& call, BlockSize block, const PatchRule& rule,
               const std::vector<Argument>& extras) {
  Plan plan = startPlan(call, call.image.type());
  plan.launches = {
      overPatches(std::move(kernel), call.image.layout(), block, rule, inputBuffer, outputBuffer, extras)};
  return plan;
}

Patch patchOf(const Launch& launch) {
  return {std::get<int>(launch.arguments[2]), std::get<int>(launch.arguments[3])};
}

std::optional<BlockSize> patchPixels(const Variant& variant, const Plan& plan) {
  // Its other launches convert a type, and need no shared memory.
  const auto launch = std::ranges::find_if(plan.launches, &Launch::sharedBytes);
  if (variant.name != "tuned" || launch == plan.launches.end()) return std::nullopt;
  const Patch patch = patchOf(*launch);
  return BlockSize{patch.samples / plan.buffers[inputBuffer.index].layout.channels, patch.rows};
}

std::string instance(std::string_view kernel, PixelType type, std::string_view more) {
  return fmt::format("{}<{}, {}>", kernel, nameOf(type), more);
}

std::string layoutInstance(std::string_view kernel, const FilterCall& call, std::string_view more) {
  return instance(kernel, call.image.type(),
                  fmt::format("{}{}{}", call.image.channels(), more.empty() ? "" : ", ", more));
}

}  // namespace seamscope
