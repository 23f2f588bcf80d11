#pragma once

#include "core/array/convert.hpp"

namespace seamscope {

/// The right answer, and how far from it a correct kernel may land.
struct Reference {
  Image image;
  /// The largest difference that counts as rounding.
  double tolerance = 0;
  /// Optional. One byte a pixel, not 0 where rounding alone can change the answer by any amount: a near tie
  /// at a threshold, or a sum that may overflow a float.
  Image undecided;
  /// Optional. One float a pixel, which replaces `tolerance` where it is larger. It is 0 except near extreme
  /// values, where a correct kernel's rounding errors are in proportion to those values.
  Image localTolerance;
};

/// Raises the reference's tolerances to the defaults for a kernel that we know nothing about: 1 for integers,
/// 1e-5 of a float reference's range, and 1e-3 where either side holds halves. Extreme values are left out of
/// that range, and get a local tolerance instead.
/// `input` is what the kernel read, if that is known, and may have any size. It shows how large the terms
/// were that cancelled in the result.
Reference withDefaultTolerance(Reference reference, Encoding encoding = Encoding::Plain,
                               const Image& input = {});

/// A tolerance that the user gives holds for every pixel, near extreme values too.
Reference withGivenTolerance(Reference reference, double tolerance);

/// Whether a few large values, too small to count as extreme, have raised a default tolerance past errors
/// that the eye would see. `largestError` is that of the comparison.
bool hidesVisibleErrors(const Reference& reference, double largestError);

/// The most that `roundings` float operations on values up to `magnitude` can be off by.
double roundingError(double magnitude, double roundings);

}  // namespace seamscope
