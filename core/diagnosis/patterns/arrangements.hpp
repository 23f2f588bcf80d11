#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/diagnosis/diagnosis.hpp"

namespace seamscope::patterns {

/// One way to misplace the samples of a colour image.
struct Arrangement {
  std::string seen;
  std::string fix;
  /// The index in the picture of what the output has at that index; negative for none.
  std::function<std::int64_t(std::int64_t)> sourceOf;

  Finding finding() const { return {"channel-layout", false, seen, fix}; }
};

/// Planar for interleaved and the reverse, and pixels of another size.
std::vector<Arrangement> arrangementsOf(const Layout& layout);

}  // namespace seamscope::patterns
