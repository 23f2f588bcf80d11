#include "core/filters/built_in.hpp"
#include "core/filters/plans.hpp"
#include "core/filters/references.hpp"

namespace seamscope {
namespace box {

Plan plain(const FilterCall& call, BlockSize block) {
  return plainWindow(instance("boxPlain", call.image.type()), call, block, {call.integer("radius")});
}

Plan tiled(const FilterCall& call, BlockSize block) {
  return tiledWindow(plain(call, block), block, call.integer("radius"));
}

Plan tuned(const FilterCall& call, BlockSize block) {
  const Layout& layout = call.image.layout();
  const int radius = call.integer("radius");
  if (radius > 2 && radius <= 7 && suitsTensorCores(layout, block))
    return tunedWindow("boxBanded", call, block, bandedRule(layout, radius), {radius});
  if (radius > 2)
    return tunedWindow(instance("boxSliding", layout.type), call, block, separableRule(layout, radius),
                       {radius});
  return tunedWindow(layoutInstance("boxTuned", call, std::to_string(radius)), call, block,
                     stripRule(layout, radius));
}

Reference reference(const FilterCall& call, Progress& progress) {
  const int radius = call.integer("radius");
  const int side = 2 * radius + 1;
  const double area = side * side;
  // Not cv::blur, whose running sums carry a NaN down the image.
  const cv::Mat weights(side, 1, CV_64F, 1.0 / side);
  return windowReference(call, progress, radius, {area / 2, true, area},
                         [&](const cv::Mat& band) { return separablyFiltered(band, weights); });
}

}  // namespace box

Filter boxFilter() {
  using namespace box;
  return {.name = "box",
          .summary = "The mean of a square.",
          .parameters = {radiusParameter(2), borderParameter()},
          .variants = windowVariants(plain, tiled, tuned, "Sums each row once, and then the rows' sums."),
          .reference = reference};
}

}  // namespace seamscope
