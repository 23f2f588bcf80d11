#include <fmt/core.h>

#include <algorithm>

#include "tests/generator/source.hpp"

namespace seamscope::generator {
namespace {

using enum Injection;

std::string indexOf(const Specimen& specimen, const std::string& x, const std::string& y, bool reading) {
  if (specimen.has(SwappedSize) && specimen.form % 2 == 0)
    return fmt::format("({} * height + {}) * C + c", x, y);
  if (specimen.has(SwappedSize)) return fmt::format("({} * height + {}) * C + c", y, x);
  if (specimen.has(PlanarOutput) && !reading) return fmt::format("(c * height + {}) * width + {}", y, x);
  const bool byPitch = specimen.pitched && !specimen.has(reading ? ReadsWithoutPitch : WritesWithoutPitch);
  return fmt::format("{} * {} + {} * C + {}", y, byPitch ? "stride" : "width * C", x,
                     specimen.has(SwappedChannels) && !reading ? "(c < 3 ? 2 - c : c)" : "c");
}

std::string withinImage(const Specimen& specimen, std::string place, const std::string& size) {
  const bool down = size == "height";
  if (specimen.has(Shift))
    place = fmt::format(
        "{} + {}", place,
        std::array{1, 0, -2, specimen.radius, 0, -1, 1, 0}.at((specimen.form % 7 + (down ? 1 : 0))));
  if (specimen.has(NoClamp)) return "(" + place + ")";
  if (specimen.has(OtherBorder) && specimen.form % 3 == 0)
    return fmt::format("(({0} + 4 * {1}) % {1})", place, size);
  if (specimen.has(OtherBorder) && specimen.form % 3 == 1)
    return fmt::format("abs({1} - 1 - abs({1} - 1 - abs({0})))", place, size);
  const bool tooFar =
      specimen.has(ClampsOneTooFar) && (specimen.form % 3 == 0 || down == (specimen.form % 3 == 1));
  return fmt::format("min(max({}, 0), {}{})", place, size, tooFar ? "" : " - 1");
}

std::string sampleOf(const Specimen& specimen) {
  const std::string sample = fmt::format("src[{}]", indexOf(specimen, withinImage(specimen, "u", "width"),
                                                            withinImage(specimen, "v", "height"), true));
  const bool zeroOutside = specimen.has(OtherBorder) && specimen.form % 3 == 2;
  return zeroOutside ? fmt::format("(u >= 0 && u < width && v >= 0 && v < height ? {} : 0)", sample) : sample;
}

constexpr std::initializer_list<Injection> faultsOfReading{InPlace, BarrierForGrid,    ClampsOneTooFar,
                                                           NoClamp, ReadsWithoutPitch, SwappedSize};

std::string resultOf(const Specimen& specimen) {
  const bool rounds = !isFloat(specimen.image.type()) && !specimen.truncates;
  std::string mean = rounds ? "(sum + weights / 2) / weights" : "sum / weights";
  const auto saturated = [&](const std::string& value) {
    return specimen.has(NoSaturation) ? value : fmt::format("min(max({}, (Sum)0), (Sum)TOP)", value);
  };
  if (specimen.operation == Operation::Edges) return saturated("abs(sum) + abs(down)");
  if (specimen.operation == Operation::Sharpen) return saturated("2 * centre - " + mean);
  return specimen.operation == Operation::Dilate ? "sum" : mean;
}

}  // namespace

std::string line(const Specimen& specimen, const std::string& text, std::initializer_list<Injection> faults) {
  return fmt::format("{}{}\n", text, std::ranges::count(faults, specimen.injection) > 0 ? faultMark : "");
}

std::string accessorSource(const Specimen& specimen) {
  if (!specimen.hasAccessor) return "";
  return "__device__ T fetch(const T* src, int u, int v, int c, int width, int height, int stride) {\n" +
         line(specimen, fmt::format("return {};", sampleOf(specimen)), faultsOfReading) + "}\n";
}

std::string loadLine(const Specimen& specimen, const std::string& statement,
                     std::initializer_list<Injection> faults) {
  const bool reads = !specimen.hasAccessor && std::ranges::count(faultsOfReading, specimen.injection) > 0;
  const std::string sample = specimen.hasAccessor ? fmt::format("fetch(src, u, v, c, width, height, {})",
                                                                specimen.pitched ? "stride" : "0")
                                                  : sampleOf(specimen);
  return line(specimen, fmt::format(fmt::runtime(statement), sample), reads ? faultsOfReading : faults);
}

std::string arithmeticSource(const Specimen& specimen, const std::string& tapLine) {
  std::string text = fmt::format("{} sum = 0;\nSum down = 0, centre = 0, weights = 0;\n",
                                 specimen.has(NarrowSum) ? "T" : "Sum");
  text += "for (int dy = -R; dy <= R; ++dy) {\nfor (int dx = -R; dx <= R; ++dx) {\n";
  text += specimen.has(HaloFromOwnBlock) ? "const int u = min(max(x + dx, left), left + COVER_X - 1), v = "
                                           "min(max(y + dy, top), top + COVER_Y - 1);\n"
                                         : "const int u = x + dx, v = y + dy;\n";
  text += tapLine;
  text += std::array{"sum += tap; weights += 1;\n",
                     "const int weight = (R + 1 - abs(dx)) * (R + 1 - abs(dy)); sum += weight * tap; weights "
                     "+= weight;\n",
                     "sum = max(sum, tap);\n", "sum += dx * tap; down += dy * tap;\n",
                     "sum += tap; weights += 1; if (dx == 0 && dy == 0) centre = tap;\n"}
              .at(static_cast<std::size_t>(specimen.operation));
  text += fmt::format("}}\n}}\nSum value = {};\n", resultOf(specimen));
  if (specimen.has(Gain))
    text += std::array{"value = value * 8 / 9;\n", "value = min(value * 2, (Sum)TOP);\n",
                       "value = min(value + (Sum)TOP / 8, (Sum)TOP);\n", "value = TOP - value;\n"}
                .at(specimen.form % 4);
  if (specimen.has(ZeroOverZero))
    text += "const float trust = value > 0.4f ? 1 : 0;\nvalue = value * trust / trust;\n";
  if (specimen.has(NegativePower)) text += "value = sqrtf(powf(-value, 2.0f));\n";
  if (specimen.has(EndlessLoop))
    text += line(specimen, "for (volatile int step = 0; step != 7;) step = step + 2;", {EndlessLoop});
  return text;
}

std::string storeSource(const Specimen& specimen, const std::string& guard) {
  const std::string condition =
      specimen.has(SkipsBorder) ? guard + " && x >= R && y >= R && x < width - R && y < height - R" : guard;
  return line(specimen,
              fmt::format("if ({}) dst[{}] {} (T)value;", condition, indexOf(specimen, "x", "y", false),
                          specimen.has(AddsToOutput) ? "+=" : "="),
              {InPlace, AddsToOutput, NoGuard, WritesWithoutPitch, SwappedSize, PlanarOutput});
}

}  // namespace seamscope::generator
