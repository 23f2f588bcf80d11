#include "core/filters/built_in.hpp"
#include "core/filters/plans.hpp"
#include "core/filters/references.hpp"

namespace seamscope {
namespace morphology {

template <cv::MorphTypes operation>
struct Morphology {
  static constexpr const char* keep = operation == cv::MORPH_ERODE ? "Least" : "Most";

  static Plan plain(const FilterCall& call, BlockSize block) {
    return plainWindow(instance("morphologyPlain", call.image.type(), keep), call, block,
                       {call.integer("radius")});
  }

  static Plan tiled(const FilterCall& call, BlockSize block) {
    return tiledWindow(plain(call, block), block, call.integer("radius"));
  }

  static Plan tuned(const FilterCall& call, BlockSize block) {
    const Layout& layout = call.image.layout();
    const int radius = call.integer("radius");
    if (radius == 1)
      return tunedWindow(layoutInstance("morphologyTuned", call, keep), call, block, stripRule(layout, 1));
    if (layout.type == PixelType::U8) {
      return tunedWindow(std::string("morphologyTransposing<") + keep + ">", call, block,
                         transposingRule(layout, radius), {radius});
    }
    return tunedWindow(instance("morphologySliding", layout.type, keep), call, block,
                       separableRule(layout, radius), {radius});
  }

  static Reference reference(const FilterCall& call, Progress& progress) {
    const int radius = call.integer("radius");
    return windowReference(call, progress, radius, {}, [&](const cv::Mat& band) {
      cv::Mat result;
      cv::morphologyEx(band, result, operation, cv::Mat::ones(2 * radius + 1, 2 * radius + 1, CV_8U));
      return result;
    });
  }

  static Filter filter(std::string name, std::string summary) {
    return {.name = std::move(name),
            .summary = std::move(summary),
            .parameters = {radiusParameter(1), borderParameter()},
            .variants = windowVariants(plain, tiled, tuned, "Along each row once, and then down the columns.",
                                       "morphology"),
            .reference = reference};
  }
};

}  // namespace morphology

Filter erodeFilter() {
  using namespace morphology;
  return Morphology<cv::MORPH_ERODE>::filter("erode", "The least value of a square.");
}

Filter dilateFilter() {
  using namespace morphology;
  return Morphology<cv::MORPH_DILATE>::filter("dilate", "The greatest value of a square.");
}

}  // namespace seamscope
