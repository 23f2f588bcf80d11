#include "core/diagnosis/patterns/arrangements.hpp"

#include <fmt/core.h>

#include "core/support/text.hpp"

namespace seamscope::patterns {

std::vector<Arrangement> arrangementsOf(const Layout& layout) {
  const std::int64_t channels = layout.channels;
  const auto pixels = static_cast<std::int64_t>(layout.pixels());
  const std::string interleave = fmt::format("Index as (y * width + x) * {} + channel.", channels);
  std::vector<Arrangement> all{
      {"The output is planar, one whole channel after another, where a pixel's channels should lie side by "
       "side.",
       interleave, [=](std::int64_t index) { return index % pixels * channels + index / pixels; }},
      {"The input was read as planar, one whole channel after another, but a pixel's channels lie side by "
       "side.",
       interleave, [=](std::int64_t index) { return index % channels * pixels + index / channels; }}};
  for (const std::int64_t taken : {3, 4, 1}) {
    if (taken == channels) continue;
    const std::string fix = interleave + " A uchar3 has 3 bytes, and a uchar4 has 4.";
    const auto seen = [&](const char* verb) {
      return fmt::format("Pixels were {} as if they had {}, but they have {}.", verb,
                         counted(taken, "channel"), channels);
    };
    // The slip runs through the whole image, or starts anew in each row.
    for (const std::int64_t span : {pixels * channels, layout.width * channels}) {
      all.push_back({seen("written"), fix, [=](std::int64_t index) {
                       const std::int64_t within = index % span;
                       const std::int64_t source = within / taken * channels + within % taken;
                       return within % taken < channels && source < span ? index - within + source : -1;
                     }});
      all.push_back({seen("read"), fix, [=](std::int64_t index) {
                       const std::int64_t within = index % span;
                       return within % channels < taken
                                  ? index - within + within / channels * taken + within % channels
                                  : -1;
                     }});
    }
  }
  return all;
}

}  // namespace seamscope::patterns
