#include <fmt/format.h>

#include "core/diagnosis/detectors.hpp"
#include "core/support/text.hpp"

namespace seamscope {

std::optional<Finding> detectStrayWrites(const Evidence& evidence) {
  if (evidence.strayWrites.empty()) return std::nullopt;
  std::vector<std::string> places;
  for (const StrayWrites& writes : evidence.strayWrites) {
    const auto add = [&](std::uint64_t bytes, std::string_view where) {
      if (bytes > 0)
        places.push_back(fmt::format("{} {} '{}'", counted(bytes, "byte"), where, writes.buffer));
    };
    add(writes.before, "before the first row of");
    add(writes.inPadding, "in the row padding of");
    add(writes.after, "after the last row of");
  }
  return Finding{"out-of-bounds", true, fmt::format("The kernel changed {}.", fmt::join(places, ", ")),
                 "Test x < width and y < height before every store."};
}

}  // namespace seamscope
