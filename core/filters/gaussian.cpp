// The Gaussian blur, and the unsharp mask that is made of it.
#include "core/filters/built_in.hpp"
#include "core/filters/plans.hpp"
#include "core/filters/references.hpp"

namespace seamscope {
namespace gaussian {

int radiusOf(const FilterCall& call) {
  if (call.integer("radius") > 0) return call.integer("radius");
  return std::min(static_cast<int>(std::ceil(3 * call.real("sigma"))), largestRadius);
}

std::vector<float> weightsOf(const FilterCall& call) {
  const int radius = radiusOf(call);
  const auto bell = [&](int offset) {
    return std::exp(-0.5 * std::pow(offset / call.parameters.at("sigma"), 2));
  };
  double total = 0;
  for (int offset = -radius; offset <= radius; ++offset) total += bell(offset);
  std::vector<float> weights;
  for (int offset = -radius; offset <= radius; ++offset)
    weights.push_back(static_cast<float>(bell(offset) / total));
  return weights;
}

bool sharpens(const FilterCall& call) {
  return call.parameters.contains("amount");
}

std::string kernelFor(const FilterCall& call, const char* kind) {
  return instance(std::string(sharpens(call) ? "unsharp" : "gaussian") + kind, call.image.type());
}

std::vector<Argument> extrasOf(const FilterCall& call) {
  std::vector<Argument> extras{radiusOf(call), weightsArgument()};
  if (sharpens(call)) extras.emplace_back(call.real("amount"));
  return extras;
}

Plan plain(const FilterCall& call, BlockSize block) {
  return withWeights(plainWindow(kernelFor(call, "Plain"), call, block, extrasOf(call)), weightsOf(call));
}

Plan tiled(const FilterCall& call, BlockSize block) {
  return tiledWindow(plain(call, block), block, radiusOf(call));
}

Plan tuned(const FilterCall& call, BlockSize block) {
  const Layout& layout = call.image.layout();
  const int radius = radiusOf(call);
  const std::vector<float> weights = weightsOf(call);
  // A larger amount could make a whole level of the tensor cores' 11-bit roundings.
  const float amount = sharpens(call) ? call.real("amount") : 0;
  if (suitsTensorCores(layout, block) && amount <= 2.5) {
    return withWeights(tunedWindow(sharpens(call) ? "gaussianBanded<true>" : "gaussianBanded<false>", call,
                                   block, bandedRule(layout, radius), {radius, weightsArgument(), amount}),
                       weights);
  }
  if (radius > 2 || sharpens(call) || layout.type == PixelType::U8) {
    return withWeights(
        tunedWindow(kernelFor(call, "Sliding"), call, block, separableRule(layout, radius), extrasOf(call)),
        weights);
  }
  return tunedWindow(layoutInstance("gaussianTuned", call, std::to_string(radius)), call, block,
                     stripRule(layout, radius),
                     {weights[radius], weights[radius - 1], radius == 2 ? weights[0] : 0});
}

Reference reference(const FilterCall& call, Progress& progress) {
  const int radius = radiusOf(call);
  const cv::Mat weights = cv::getGaussianKernel(2 * radius + 1, call.parameters.at("sigma"));
  const double amount = sharpens(call) ? call.real("amount") : 0;
  const Accuracy accuracy{(4.0 * radius + 6) * (1 + amount), false, 1 + 2 * amount};
  return windowReference(call, progress, radius, accuracy, [&](const cv::Mat& band) {
    cv::Mat result = separablyFiltered(band, weights);
    if (sharpens(call)) cv::addWeighted(band, 1 + amount, result, -amount, 0, result, CV_64F);
    return result;
  });
}

std::vector<Parameter> blurParameters() {
  return {{"sigma", "The bell's standard deviation, in pixels.", Parameter::Kind::Real, 1.5, 0.1, 100, 0.25},
          {.name = "radius",
           .summary = "The window is 2·radius + 1 pixels a side; 0 takes three sigmas, up to the limit.",
           .kind = Parameter::Kind::Integer,
           .highest = largestRadius,
           .lowestIsAutomatic = true}};
}

}  // namespace gaussian

Filter gaussianFilter() {
  using namespace gaussian;
  std::vector<Parameter> parameters = blurParameters();
  parameters.push_back(borderParameter());
  return {.name = "gaussian",
          .summary = "A blur with a bell's weights.",
          .parameters = parameters,
          .variants = windowVariants(plain, tiled, tuned, "One axis after the other, in one launch."),
          .reference = reference};
}

Filter unsharpFilter() {
  using namespace gaussian;
  std::vector<Parameter> parameters = blurParameters();
  parameters.push_back(
      {"amount", "How much of the difference to add.", Parameter::Kind::Real, 1, 0, 10, 0.25});
  parameters.push_back(borderParameter());
  return {
      .name = "unsharp",
      .summary = "Sharpens by adding the image's difference from its Gaussian blur.",
      .parameters = parameters,
      .variants = windowVariants(plain, tiled, tuned, "One axis after the other, in one launch.", "gaussian"),
      .reference = reference};
}

}  // namespace seamscope
