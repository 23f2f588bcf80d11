#pragma once

#include "core/excerpt/excerpt.hpp"
#include "core/html/markup.hpp"
#include "core/trace/memory_cost.hpp"

namespace seamscope {

/// Empty for null.
Markup memorySection(const std::shared_ptr<const MemoryCost>& cost, const ReadSource& sources);

}  // namespace seamscope
