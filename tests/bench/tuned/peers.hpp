#pragma once

#include <functional>
#include <string>

#include "core/filters/filter.hpp"
#include "core/plan/device_image.hpp"

// NPP's counterparts of the built-in filters.
namespace seamscope::test {

struct Peer {
  /// Queues the work on the default stream. Empty where NPP has no such filter.
  std::function<void(const DeviceImage& in, const DeviceImage& out)> run;
  /// What it should give, where that is not the filter's own reference: one axis, or another border.
  std::function<Image(const Image&)> expected;
};

/// The library's version, or why there is none.
std::string peerVersion();

Peer peerOf(const std::string& filter, const FilterCall& call);

}  // namespace seamscope::test
