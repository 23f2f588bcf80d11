#include "core/workload/compared_files.hpp"

#include <algorithm>

#include "core/compare/alignment.hpp"
#include "core/compare/tolerance.hpp"
#include "core/compare/zero_fill.hpp"
#include "core/support/text.hpp"
#include "core/workload/preparation.hpp"

namespace seamscope {
namespace {

/// A plan with no launches, whose result holds the output already.
Plan planHolding(const Image& output, const Reference& reference, const PrepareRequest& request) {
  Plan plan;
  const auto add = [&](const std::string& name, const Image& image) {
    return plan.add({name, image.layout(), Contents::Input, image});
  };
  plan.outputs = {{add("output", output)}};
  const Image unwritten =
      zeroFilledPart({output, {}, reference, request.judgedIn(output.layout())}, request.block);
  if (!unwritten.empty()) plan.outputs[0].knownUnwritten = add("unwritten", unwritten);
  return plan;
}

}  // namespace

void ComparedFiles::prepare(const PrepareRequest& request, Preparation& work) const {
  const auto converted = [&](const Image& image, std::string_view role) {
    if (image.empty()) return image;
    const PreparedInput input =
        prepareInput(image, {request.conversion.gray, request.conversion.type}, true, role);
    for (const std::string& note : input.notes) {
      if (std::ranges::count(work.notes, note) == 0) work.notes.push_back(note);
    }
    return input.image.fromHalves(image.isFromHalves() && isFloat(input.image.type()));
  };
  const Image output = converted(request.image, "output");
  const Image wanted = converted(reference.image, "reference");
  const Alignment images = align(output, wanted, converted(again.image, "second output"));
  append(work.notes, images.notes);
  const Reference expected =
      request.tolerance ? withGivenTolerance(images.reference, *request.tolerance) : images.reference;

  work.plan = planHolding(images.output, expected, request);
  if (!images.again.empty()) work.recordedRuns = {planHolding(images.again, expected, request)};
  work.input = expected.image;
  if (images.output.height() == output.height()) work.slices = std::max(output.slices(), wanted.slices());
  work.block = request.block;
  work.reference = [expected](const Image&) -> const Reference& { return expected; };
  work.toleranceIsEstimate = true;
}

}  // namespace seamscope
