#pragma once

#include "core/recipe/recipe.hpp"
#include "tests/generator/specimen.hpp"

namespace seamscope::generator {

/// A line that ends in this is where the fault shows; a finding that has lines is to name one of them.
inline constexpr std::string_view faultMark = "  // here";

std::string sourceOf(const Specimen& specimen);
std::vector<Step> stepsOf(const Specimen& specimen);

// The parts of the source that all styles share.

/// `text`, marked if the specimen has one of these faults.
std::string line(const Specimen& specimen, const std::string& text,
                 std::initializer_list<Injection> faults = {});
/// The line of `statement`, which reads the image, with its `{}` replaced by the sample at (u, v).
std::string loadLine(const Specimen& specimen, const std::string& statement,
                     std::initializer_list<Injection> faults = {});
std::string accessorSource(const Specimen& specimen);
/// Lines that leave channel c of pixel (x, y) in `value`. `tapLine` sets `tap` from u and v.
std::string arithmeticSource(const Specimen& specimen, const std::string& tapLine);
/// A line that stores `value` under `guard`.
std::string storeSource(const Specimen& specimen, const std::string& guard);

}  // namespace seamscope::generator
