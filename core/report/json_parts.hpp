#pragma once

#include <nlohmann/json.hpp>

#include "core/compare/difference.hpp"
#include "core/diagnosis/facts/finding.hpp"

// What the JSON reports have in common.
namespace seamscope {

struct Explanation;
struct MemoryCost;

using Json = nlohmann::ordered_json;

template <typename Number>
Json orNull(const std::optional<Number>& value) {
  return value ? Json(*value) : Json();
}

Json toJson(const Layout& layout);
Json toJson(const Difference& difference, double tolerance);
Json toJson(const Finding& finding);
Json toJson(const Explanation& explanation);
/// Adds the fields "memory" and "memory_kernels".
void addMemoryCost(Json& document, const MemoryCost& cost);

std::string jsonText(const Json& document);

}  // namespace seamscope
