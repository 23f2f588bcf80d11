#pragma once

#include <array>

#include "core/diagnosis/diagnosis.hpp"

namespace seamscope {

std::optional<Finding> detectFailedLaunch(const Evidence& evidence);
std::optional<Finding> detectStoppedKernel(const Evidence& evidence);
std::optional<Finding> detectStrayWrites(const Evidence& evidence);
std::optional<Finding> detectUnwritten(const Evidence& evidence);
std::optional<Finding> detectDisagreement(const Evidence& evidence);
std::optional<Finding> detectUnexplained(const Evidence& evidence);

// From the trace.
std::optional<Finding> detectDivergentBarrier(const Evidence& evidence);
std::optional<Finding> detectGlobalRace(const Evidence& evidence);
std::optional<Finding> detectSharedRace(const Evidence& evidence);
std::optional<Finding> detectWrongStride(const Evidence& evidence);
std::optional<Finding> detectOutOfBounds(const Evidence& evidence);
std::optional<Finding> detectUninitializedRead(const Evidence& evidence);

/// Whether all that is read uninitialised lies where the result is unwritten too.
bool readsOnlyUnwrittenPart(const Evidence& evidence);

/// Of two that find the same cause, the earlier says more. The pictures' own are in patterns/.
inline constexpr std::array detectors{detectFailedLaunch,  detectDivergentBarrier, detectGlobalRace,
                                      detectSharedRace,    detectWrongStride,      detectOutOfBounds,
                                      detectStoppedKernel, detectStrayWrites,      detectUninitializedRead,
                                      detectUnwritten,     detectDisagreement};

}  // namespace seamscope
