#include "core/workload/kernel_reference.hpp"

#include <fmt/core.h>

#include "core/array/display_range.hpp"
#include "core/array/opencv.hpp"
#include "core/binding/bind.hpp"
#include "core/binding/guess.hpp"
#include "core/binding/volume.hpp"
#include "core/plan/launches.hpp"
#include "core/plan/plan_runner.hpp"
#include "core/support/text.hpp"
#include "core/workload/kernel_file.hpp"
#include "core/workload/preparation.hpp"

namespace seamscope {
namespace {

std::string keyOf(const Unit& unit, const BoundStep& call) {
  std::string key;
  for (const Token& token : tokenize(unit.program.source)) {
    if (token.kind != Token::Kind::Directive) key += token.text + ' ';
  }
  for (const BoundValue& argument : call.arguments) key += argument.value + ',';
  return key;
}

/// A reference function lays its buffers out as the kernel does.
void takeShapesOfKernel(Function& function, const Recipe& recipe, const std::vector<BoundValue>& ofKernel) {
  const std::vector<BoundValue> own = bindArguments(function, recipe.steps[0].arguments, recipe);
  const auto isOutput = [](const std::string& value) {
    return isOneOf(bufferNameIn(value), {"out", "zeroed"});
  };
  const auto isInput = [](const std::string& value) { return isOneOf(bufferNameIn(value), {"in", "inout"}); };
  for (std::size_t index = 0; index < own.size(); ++index) {
    const std::string& value = own[index].value;
    for (const BoundValue& other : ofKernel) {
      if (!own[index].guessed ||
          !((isOutput(value) && isOutput(other.value)) || (isInput(value) && isInput(other.value))))
        continue;
      BufferText use = BufferText::parse(other.value);
      if (use.size.empty() && !use.has("planar")) continue;
      use.name = bufferNameIn(value);
      function.parameters[index].revised = use.text();
    }
  }
}

Image withAlphaOf(const Image& colours, const Image& other) {
  cv::Mat both = asMat(colours).clone();
  cv::mixChannels(asMat(other), both, {3, 3});
  return fromMat(both);
}

}  // namespace

Reference KernelReferences::get(const Request& request) {
  const Expectation& expectation = request.recipe.expectation;
  Reference reference{expectation.file.image};
  request.summary.against = expectation.file.path.filename();
  if (!expectation.filter.empty()) reference = ofFilter(request);
  if (!expectation.function.empty()) reference = ofFunction(request);
  reference.image = fitted(reference.image, request).fromHalves(reference.image.isFromHalves());
  if (request.counts) return reference;
  return withDefaultTolerance(reference, request.work.plan.resultBuffer().encoding, request.work.input);
}

Reference KernelReferences::ofFilter(const Request& request) {
  const Filter& filter = findFilter(request.recipe.expectation.filter);
  request.summary.against = "the CPU's " + filter.name;
  const PixelType type = request.work.input.type();
  const bool wide = type == PixelType::I32 || type == PixelType::F64;
  const Image input =
      conversions_.get(request.work.input, request.work.input.channels(), wide ? PixelType::F32 : type)
          .values;
  const FilterCall call{
      input, fullScale(input),
      filter.complete(filter.defaultVariant(), request.recipe.expectation.filterParameters)};
  request.job.caches.filterReferences.focusOn(filter, call);
  return request.job.caches.filterReferences.get(filter, call, request.job.progress);
}

Reference KernelReferences::ofFunction(const Request& request) {
  const Expectation& expectation = request.recipe.expectation;
  request.summary.against = expectation.function + "() on the CPU";
  Unit unit = request.job.caches.file->source().unitOf({expectation.function}, true,
                                                       request.work.input.type(), request.job.progress);
  if (request.work.input.slices() > 1) giveDepth(unit);
  const Recipe recipe{.steps = {{.arguments = expectation.functionArguments}},
                      .buffers = request.recipe.buffers};
  std::vector<BoundValue> known = request.summary.constants;
  for (const BoundStep& step : request.summary.steps)
    known.insert(known.end(), step.arguments.begin(), step.arguments.end());
  if (const auto& call = request.summary.call)
    known.insert(known.end(), call->arguments.begin(), call->arguments.end());
  takeShapesOfKernel(unit.functions[0], recipe, request.summary.arguments());
  KernelSummary summary;
  try {
    bindValues(unit, recipe, summary, known);
  } catch (const Error&) {
    request.summary.referenceArguments = summary.steps.at(0).arguments;
    throw;
  }
  request.summary.referenceArguments = summary.steps[0].arguments;

  const std::string key = keyOf(unit, summary.steps[0]);
  if (!function_ || function_->key != key || !function_->input.isSameAs(request.work.input) ||
      function_->output != request.output.layout() || function_->buffers != recipe.buffers) {
    const Image input = request.work.input.layout().mask() == request.image.layout().mask()
                            ? request.work.input
                            : request.image.inSlices(1);
    const bool hasOwnSize = request.output.layout().mask() != input.layout().mask();
    const BufferContext context{recipe,
                                input,
                                request.work.input.channels(),
                                request.output.channels(),
                                conversions_,
                                hasOwnSize ? sizeText(request.output.inSlices(request.work.slices)) : ""};
    Plan plan = bindPlan(unit, context, {}, summary).plan;
    plan.timeoutSeconds =
        request.recipe.timeoutSeconds.value_or(6 * defaultTimeoutSeconds(request.work.input.layout(), true));
    Device& host = request.job.device.sandbox().host();
    PlanRunner runner(host);
    const DeviceResult result = runner.run(plan, request.work.input, {}, request.job.progress);
    if (result.launchFailure || !result.strayWrites.empty()) {
      throw Error(fmt::format("The reference function {} failed. {}", expectation.function,
                              result.launchFailure.value_or("It wrote outside its buffers.")));
    }
    const auto& [values, unwritten] = result.judged();
    function_ = {key,
                 request.work.input,
                 request.output.layout(),
                 recipe.buffers,
                 {download(host, values), 0, unwritten ? download(host, *unwritten) : Image()}};
  }
  if (const Image& skipped = function_->reference.undecided; !skipped.empty()) {
    const auto count = static_cast<std::size_t>(cv::countNonZero(asMat(skipped)));
    if (count == skipped.layout().pixels())
      throw Error(
          fmt::format("The reference function {} wrote no pixel of its output.", expectation.function));
    request.work.notes.push_back(
        fmt::format("{} left {} unwritten; whatever the kernel writes there counts as right.",
                    expectation.function, counted(count, "pixel")));
  }
  return function_->reference;
}

Image KernelReferences::fitted(const Image& reference, const Request& request) {
  const Layout& output = request.output.layout();
  if (reference.layout().mask() != output.mask() || (reference.channels() > 1 && output.channels == 1)) {
    throw Error(fmt::format("The reference is {} and the kernel's result is {}, so they cannot be compared.",
                            describe(reference.layout()), describe(output)));
  }
  const Converted converted = conversions_.get(reference, output.channels, output.type);
  if (!converted.exact) {
    request.work.notes.push_back(fmt::format("The {} reference was rounded or clamped to the result's {}.",
                                             nameOf(reference.type()), nameOf(output.type)));
  }
  if (output.channels < 4 || reference.channels() == 4) return converted.values;
  request.work.notes.emplace_back("The reference has no alpha, so the result's is not judged.");
  return withAlphaOf(converted.values, request.output);
}

}  // namespace seamscope
