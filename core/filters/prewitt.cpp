#include <cfloat>
#include <cmath>

#include "core/filters/built_in.hpp"
#include "core/filters/patches.hpp"
#include "core/filters/references.hpp"

namespace seamscope {
namespace prewitt {

constexpr double roundings = 24;

/// The threshold in the image's own units. It is a whole number for u8 and u16.
float level(const FilterCall& call) {
  return static_cast<float>(std::min<double>(call.integer("threshold") * call.fullScale / 255, FLT_MAX));
}

Plan planFor(std::string_view kernel, const FilterCall& call, BlockSize block) {
  return onePass(kernel, call, block, call.image.type(), {level(call), static_cast<float>(call.fullScale)});
}

Plan plain(const FilterCall& call, BlockSize block) {
  return planFor("prewittPlain", call, block);
}

Plan tiled(const FilterCall& call, BlockSize block) {
  return withTile(planFor("prewittTiled", call, block), block, 1);
}

Plan tuned(const FilterCall& call, BlockSize block) {
  return patchPass(layoutInstance("prewittTuned", call), call, block, edgeRule(call.image.layout()),
                   {level(call), static_cast<float>(call.fullScale)});
}

Plan rowPastEnd(const FilterCall& call, BlockSize block) {
  return planFor("prewittRowPastEnd", call, block);
}

Plan byteOverflow(const FilterCall& call, BlockSize block) {
  return planFor("prewittByteOverflow", call, block);
}

double edgeOf(double gx, double gy) {
  return std::fmax(std::abs(gx), std::abs(gy));
}

void markNearTies(Image& ties, int top, const cv::Mat& across, const cv::Mat& down, const FilterCall& call) {
  const double threshold = level(call);
  const double margin = roundingError(call.fullScale, roundings);
  const int channels = call.image.channels();
  for (int y = 0; y < across.rows; ++y) {
    for (std::size_t sample = 0; sample < call.image.layout().rowSamples(); ++sample) {
      const double edge = edgeOf(across.ptr<float>(y)[sample], down.ptr<float>(y)[sample]);
      if (std::abs(edge - threshold) <= margin) ties.row<std::uint8_t>(top + y)[sample / channels] = 255;
    }
  }
}

Reference reference(const FilterCall& call, Progress& progress) {
  const cv::Mat weights(cv::Matx33f(-1, 0, 1, -1, 0, 1, -1, 0, 1), true);
  const double threshold = level(call);
  Image output(call.image.layout());
  Image ties;
  if (threshold > 0 && isFloat(output.type())) ties = fromMat(cv::Mat::zeros(asMat(output).size(), CV_8U));

  forEachBand(call.image, progress, [&](const cv::Mat& band, int top) {
    const cv::Mat across = correlate(band, weights);
    const cv::Mat down = correlate(band, weights.t());
    storeBand(output, top, across, down, [&](double gx, double gy) {
      if (threshold == 0) return edgeOf(gx, gy);
      return edgeOf(gx, gy) > threshold ? call.fullScale : 0;
    });
    if (!ties.empty()) markNearTies(ties, top, across, down, call);
  });

  Reference result = stencilReference(output, call, 1, roundings);
  if (!ties.empty()) {
    result.undecided = result.undecided.empty() ? ties : fromMat(asMat(ties) | asMat(result.undecided));
  }
  return result;
}

}  // namespace prewitt

Filter prewittFilter() {
  using namespace prewitt;
  return {.name = "prewitt",
          .summary = "The stronger of the 3×3 Prewitt gradients, thresholded.",
          .parameters = {{"threshold", "In 255ths of full scale; 0 turns it off.", Parameter::Kind::Integer,
                          80, 0, 1530, 5}},
          .variants = {plainVariant(plain),
                       tiledVariant(tiled),
                       tunedVariant(tuned, stripSummary),
                       {"row-past-end",
                        "Clamps y to height instead of height − 1, so the last row reads past the end of the "
                        "buffer.",
                        rowPastEnd, "plain"},
                       {"byte-overflow",
                        "Keeps each gradient in an unsigned char, so strong edges wrap round to dark.",
                        byteOverflow,
                        "plain",
                        {{"threshold", 0}}}},
          .reference = reference};
}

}  // namespace seamscope
