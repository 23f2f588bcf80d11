#include "core/diagnosis/patterns/patterns.hpp"

namespace seamscope {

std::vector<Finding> inferPatterns(const Evidence& /*evidence*/) {
  return {};
}

Period periodOfErrors(const Evidence& /*evidence*/) {
  return {};
}

std::optional<std::string> describeStripes(const Evidence& /*evidence*/) {
  return std::nullopt;
}

bool wantsOtherBlock(const Evidence& /*evidence*/) {
  return false;
}

}  // namespace seamscope
