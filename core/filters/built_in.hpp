#pragma once

#include "core/filters/filter.hpp"

namespace seamscope {

// Each has a file with its description, a plan for each variant, and its CPU reference.
Filter gradientFilter();
Filter sobelFilter();
Filter prewittFilter();
Filter triangularFilter();
Filter gaussianFilter();
Filter boxFilter();
Filter medianFilter();
Filter bilateralFilter();
Filter erodeFilter();
Filter dilateFilter();
Filter laplacianFilter();
Filter unsharpFilter();
Filter convolutionFilter();
Filter heatFilter();
Filter diffusionFilter();

}  // namespace seamscope
