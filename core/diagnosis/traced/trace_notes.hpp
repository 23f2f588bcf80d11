#pragma once

#include "core/diagnosis/diagnosis.hpp"

namespace seamscope {

/// Sentences on what was not checked, and on what the tracer saw that is no defect.
std::vector<std::string> traceNotes(const Evidence& evidence, const Diagnosis& diagnosis);

}  // namespace seamscope
