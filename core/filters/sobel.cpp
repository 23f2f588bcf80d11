#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/filters/built_in.hpp"
#include "core/filters/patches.hpp"
#include "core/filters/references.hpp"

namespace seamscope {
namespace sobel {

Plan plain(const FilterCall& call, BlockSize block) {
  return onePass("sobelPlain", call, block, call.image.type(), {call.integer("norm")});
}

Plan tiled(const FilterCall& call, BlockSize block) {
  return withTile(onePass("sobelTiled", call, block, call.image.type(), {call.integer("norm")}), block, 1);
}

Plan tuned(const FilterCall& call, BlockSize block) {
  return patchPass(layoutInstance("sobelTuned", call), call, block, edgeRule(call.image.layout()),
                   {call.integer("norm")});
}

Plan shortGrid(const FilterCall& call, BlockSize block) {
  Plan plan = plain(call, block);
  plan.launches.back().grid = {static_cast<std::uint64_t>(call.image.width() / block.width),
                               static_cast<std::uint64_t>(call.image.height() / block.height)};
  return plan;
}

Plan notLaunched(const FilterCall& call, BlockSize /*block*/) {
  return startPlan(call, call.image.type());
}

Reference reference(const FilterCall& call, Progress& progress) {
  enum Norm { Half, L1, L2 };
  const int norm = call.integer("norm");
  Image output(call.image.layout());
  forEachBand(call.image, progress, [&](const cv::Mat& band, int top) {
    cv::Mat across;
    cv::Mat down;
    cv::Sobel(band, across, CV_32F, 1, 0, 3, 1, 0, cv::BORDER_REPLICATE);
    cv::Sobel(band, down, CV_32F, 0, 1, 3, 1, 0, cv::BORDER_REPLICATE);
    storeBand(output, top, across, down, [norm](double gx, double gy) {
      return norm == L2 ? std::sqrt(gx * gx + gy * gy)
                        : (std::abs(gx) + std::abs(gy)) / (norm == Half ? 2 : 1);
    });
  });
  return stencilReference(output, call, 1, 48);
}

}  // namespace sobel

Filter sobelFilter() {
  using namespace sobel;
  return {
      .name = "sobel",
      .summary = "Edge strength from the 3×3 Sobel gradients.",
      .parameters = {Parameter::choice("norm", "(|gx| + |gy|) / 2, |gx| + |gy|, or √(gx² + gy²).",
                                       {"half", "l1", "l2"})},
      .variants = {plainVariant(plain),
                   tiledVariant(tiled),
                   tunedVariant(tuned, stripSummary),
                   {"short-grid",
                    "The grid is size / block, rounded down, so no block covers the last columns and rows.",
                    shortGrid, "plain"},
                   {"not-launched",
                    "The buffers are set up and the output is read back, but the kernel is never launched.",
                    notLaunched, "plain"}},
      .reference = reference};
}

}  // namespace seamscope
