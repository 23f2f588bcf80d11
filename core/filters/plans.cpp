#include "core/filters/plans.hpp"

#include <algorithm>

#include "core/plan/device.hpp"

namespace seamscope {
namespace {

std::string tileCaveat(const Plan& plan) {
  if (plan.launches.back().sharedBytes > 0) return "";
  return "This block's tile and halo do not fit in shared memory, so the plain kernel ran. A smaller or "
         "squarer block's would.";
}

}  // namespace

Plan startPlan(const FilterCall& call, PixelType outputType) {
  const Layout& layout = call.image.layout();
  return {.buffers = {{"input", layout, Contents::Input}, {"output", layout.as(outputType)}},
          .outputs = {{outputBuffer}}};
}

Plan onePass(std::string_view kernel, const FilterCall& call, BlockSize block, PixelType outputType,
             const std::vector<Argument>& extras) {
  std::vector<Argument> arguments{inputBuffer, outputBuffer};
  for (const Argument& extra : extras) arguments.push_back(extra);
  Plan plan = startPlan(call, outputType);
  plan.launches = {overPixels(instance(kernel, call.image.type()), call.image.layout(), block, arguments)};
  return plan;
}

Plan withTile(Plan plan, BlockSize block, int halo) {
  plan.launches.back().sharedBytes = tileBytes(block, halo, plan.buffers[inputBuffer.index].layout.type);
  return plan;
}

void addFloatCopy(Plan& plan, BlockSize block, BufferId target, float divisor) {
  const Layout& input = plan.buffers[inputBuffer.index].layout;
  plan.launches.push_back(
      overPixels(instance("toFloat", input.type), input, block, {inputBuffer, target, divisor}));
}

Parameter borderParameter() {
  return Parameter::choice("border", "What lies outside the image, as OpenCV names it; the constant is 0.",
                           {"replicate", "reflect", "reflect101", "wrap", "constant"});
}

Parameter radiusParameter(int initial, int highest) {
  return {"radius",
          "The window is 2·radius + 1 pixels a side.",
          Parameter::Kind::Integer,
          initial,
          1,
          static_cast<double>(highest)};
}

Plan plainWindow(std::string kernel, const FilterCall& call, BlockSize block, std::vector<Argument> extras) {
  extras.insert(extras.begin(), {inputBuffer, outputBuffer, call.integer("border")});
  Plan plan = startPlan(call, call.image.type());
  plan.launches = {overPixels(std::move(kernel), call.image.layout(), block, std::move(extras))};
  return plan;
}

Plan tiledWindow(Plan plain, BlockSize block, int radius, int planes) {
  const std::size_t bytes = planes * tileBytes(block, radius, plain.buffers[inputBuffer.index].layout.type);
  if (bytes > LaunchLimits().sharedBytes) return plain;
  Launch& launch = plain.launches.back();
  constexpr std::string_view suffix = "Plain";
  launch.kernel.replace(launch.kernel.find(suffix), suffix.size(), "Tiled");
  launch.sharedBytes = bytes;
  return plain;
}

Plan tunedWindow(std::string kernel, const FilterCall& call, BlockSize block, const PatchRule& rule,
                 std::vector<Argument> extras) {
  extras.emplace(extras.begin(), call.integer("border"));
  return patchPass(std::move(kernel), call, block, rule, extras);
}

Argument weightsArgument() {
  return Packed<BufferId>{std::vector<std::byte>(sizeof(void*)),
                          {{.buffer = {outputBuffer.index + 1}, .name = "weights"}}};
}

Plan withWeights(Plan plan, cv::InputArray weights) {
  const Image row = fromMat(weights.getMat().reshape(1, 1));
  plan.add({"weights", row.layout(), Contents::Input, row});
  return plan;
}

std::vector<Variant> windowVariants(Planner plain, Planner tiled, Planner tuned, std::string howTuned,
                                    const std::string& source) {
  std::vector variants{plainVariant(plain), tiledVariant(tiled), tunedVariant(tuned, std::move(howTuned))};
  variants[1].caveat = tileCaveat;
  for (Variant& variant : variants) variant.source = source;
  return variants;
}

}  // namespace seamscope
