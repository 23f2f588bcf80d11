#include "core/filters/built_in.hpp"
#include "core/filters/patches.hpp"
#include "core/filters/references.hpp"

namespace seamscope {
namespace gradient {

Plan plain(const FilterCall& call, BlockSize block) {
  return onePass("gradientPlain", call, block, PixelType::F32, {call.integer("axis")});
}

Plan tiled(const FilterCall& call, BlockSize block) {
  return withTile(onePass("gradientTiled", call, block, PixelType::F32, {call.integer("axis")}), block, 1);
}

Plan tuned(const FilterCall& call, BlockSize block) {
  const Layout& layout = call.image.layout();
  PatchRule rule = stripRule(layout, 1);
  rule.share = stripRule(layout.as(PixelType::F32), 1).share;  // most of its bytes are the output's
  Plan plan = patchPass(layoutInstance("gradientTuned", call), call, block, rule, {call.integer("axis")});
  plan.buffers[outputBuffer.index].layout.type = PixelType::F32;
  return plan;
}

Plan inPlace(const FilterCall& call, BlockSize block) {
  Plan plan = startPlan(call, PixelType::F32);
  addFloatCopy(plan, block, outputBuffer);
  plan.launches.push_back(
      overPixels("gradientInPlace", call.image.layout(), block, {outputBuffer, call.integer("axis")}));
  return plan;
}

Reference reference(const FilterCall& call, Progress& progress) {
  const cv::Mat column(cv::Vec3f(0.5F, 0, -0.5F), true);
  const cv::Mat weights = call.integer("axis") == 0 ? cv::Mat(column.t()) : column;
  Image output(call.image.layout().as(PixelType::F32));
  forEachBand(call.image, progress, [&](const cv::Mat& band, int top) {
    correlate(band, weights).copyTo(asMat(output).rowRange(top, top + band.rows));
  });
  // Half a difference of integers is exact in a float.
  return isFloat(call.image.type()) ? stencilReference(output, call, 1, 2) : Reference{output};
}

}  // namespace gradient

Filter gradientFilter() {
  using namespace gradient;
  Parameter axis = Parameter::choice("axis", "The direction of the difference.", {"x", "y"});
  axis.initial = 1;
  return {
      .name = "gradient",
      .summary = "Half of the previous pixel minus the next, along one axis.",
      .parameters = {axis},
      .variants = {plainVariant(plain),
                   tiledVariant(tiled),
                   tunedVariant(
                       tuned, "A thread takes four samples of a row, and rolls the rows through registers."),
                   {"in-place",
                    "Writes into the image that it reads, so a block's edge may read pixels that its "
                    "neighbour has already replaced.",
                    inPlace, "plain"}},
      .reference = reference};
}

}  // namespace seamscope
