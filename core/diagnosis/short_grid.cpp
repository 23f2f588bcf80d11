#include "core/diagnosis/short_grid.hpp"

#include <fmt/core.h>

#include "core/support/text.hpp"

namespace seamscope {
namespace {

/// How many pixels a block may cover along one axis, the likeliest first.
std::vector<int> likelySpans(std::optional<int> threads, std::vector<int> usual) {
  if (!threads) {
    for (int span = 2; span <= 1024; ++span) usual.push_back(span);
    return usual;
  }
  std::vector<int> spans{*threads, 2 * *threads, 4 * *threads, 8 * *threads, 3 * *threads};
  for (int halo = 2; halo <= 16 && halo < *threads; halo += 2) spans.push_back(*threads - halo);
  return spans;
}

std::optional<int> spanThatCovers(std::int64_t size, std::int64_t written, const std::vector<int>& spans) {
  const auto found = std::ranges::find_if(spans, [&](int span) { return size / span * span == written; });
  return found == spans.end() ? std::nullopt : std::optional(*found);
}

std::string arithmetic(std::int64_t size, int span, std::string_view noun) {
  return fmt::format("{} / {} = {} cover{} {}", size, span, counted(size / span, "block"),
                     size / span == 1 ? "s" : "", counted(size / span * span, noun));
}

std::optional<std::string> otherGrid(const Layout& image, const Region& written,
                                     std::optional<BlockSize> block) {
  const auto coversOther = [](int extent, int other, int span) {
    return extent >= other && extent < other + span;
  };
  const BlockSize span = block.value_or(BlockSize{32, 32});
  if ((written.height == image.height && coversOther(written.width, image.height, span.width)) ||
      (written.width == image.width && coversOther(written.height, image.width, span.height))) {
    return fmt::format(
        "That is what a grid or a bounds test for {}×{} covers, so width and height may be exchanged.",
        image.height, image.width);
  }
  const auto isWhole = [](int extent, int size, int unit) { return extent == size || extent % unit == 0; };
  if (!block || !isWhole(written.width, image.width, span.width) ||
      !isWhole(written.height, image.height, span.height))
    return std::nullopt;
  const auto blocks = [](int extent, int unit) { return (extent + unit - 1) / unit; };
  return fmt::format("That is what {}×{} blocks cover, and the image needs {}×{}.",
                     blocks(written.width, span.width), blocks(written.height, span.height),
                     blocks(image.width, span.width), blocks(image.height, span.height));
}

}  // namespace

std::optional<std::string> shortGridOf(const Layout& image, const Region& written,
                                       std::optional<BlockSize> block) {
  if (!block && image.pixels() < 64) return std::nullopt;
  const std::vector<int> usual{16, 32, 8, 64, 128, 256, 4};
  const auto across = spanThatCovers(image.width, written.width,
                                     likelySpans(block ? std::optional(block->width) : std::nullopt, usual));
  std::vector<int> heights = likelySpans(block ? std::optional(block->height) : std::nullopt, usual);
  if (!block && across) heights.insert(heights.begin(), *across);
  const auto down = spanThatCovers(image.height, written.height, heights);

  std::vector<std::string> sums;
  if (written.width < image.width && across) sums.push_back(arithmetic(image.width, *across, "column"));
  if (written.height < image.height && down) sums.push_back(arithmetic(image.height, *down, "row"));
  const int shortAxes = (written.width < image.width) + (written.height < image.height);
  const bool isOdd =
      !block && std::max(across.value_or(0), down.value_or(0)) > 64 && written.width * 2 <= image.width;
  if (std::ssize(sums) < shortAxes || isOdd) return otherGrid(image, written, block);
  return fmt::format("The grid is rounded down: {}.",
                     fmt::format("{}{}", sums[0], sums.size() > 1 ? ", and " + sums[1] : ""));
}

std::optional<std::string> shortFlatGridOf(const Layout& image, std::int64_t written,
                                           std::optional<BlockSize> block) {
  const auto pixels = static_cast<std::int64_t>(image.pixels());
  const std::vector<int> spans =
      block ? likelySpans(block->width * block->height, {}) : std::vector{256, 128, 512, 1024, 64, 32};
  if (const auto span = spanThatCovers(pixels, written, spans))
    return fmt::format("The grid is rounded down: {}.", arithmetic(pixels, *span, "pixel"));
  for (const int span : spans) {
    const auto samples = static_cast<std::int64_t>(image.samples());
    if (samples / span * span / image.channels == written)
      return fmt::format("The grid is rounded down: {}.", arithmetic(samples, span, "sample"));
  }
  return std::nullopt;
}

}  // namespace seamscope
