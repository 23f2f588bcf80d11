#include "core/diagnosis/detectors.hpp"

namespace seamscope {

std::optional<Finding> detectFailedLaunch(const Evidence& evidence) {
  if (!evidence.launchFailure || evidence.fault) return std::nullopt;
  return Finding{
      "launch-failed", true, *evidence.launchFailure,
      "Launch within the device's limits, and call cudaGetLastError() after every launch: one that "
      "is refused fails silently."};
}

}  // namespace seamscope
