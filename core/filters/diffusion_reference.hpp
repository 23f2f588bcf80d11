#pragma once

#include "core/filters/filter.hpp"

namespace seamscope {

Reference diffusionReference(const FilterCall& call, Progress& progress);

}  // namespace seamscope
