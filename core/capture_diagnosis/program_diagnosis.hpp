#pragma once

#include "core/capture/capture.hpp"
#include "core/diagnosis/facts/finding.hpp"

namespace seamscope {

/// A finding that the user accepts: any of that cause, or only one with a place on that line.
struct IgnoreRule {
  Cause cause = Cause::Unexplained;
  std::optional<SourcePlace> place;

  /// A file may be named by the end of its path.
  bool names(const SourcePlace& other) const;
  bool covers(const Finding& finding) const;
};

/// "CAUSE" or "CAUSE@FILE:LINE". Throws an Error that shows the right form, and names `option`.
IgnoreRule parseIgnoreRule(std::string_view text, std::string_view option = "--ignore");
/// As that takes it.
std::string describe(const IgnoreRule& rule);

struct ProgramDiagnosis {
  /// The first cause in time comes first. Each has its event.
  std::vector<Finding> findings;
  /// What was seen and is no defect, and what was not checked.
  std::vector<std::string> notes;
};

/// It needs no buffer's contents.
ProgramDiagnosis diagnoseProgram(const Capture& capture, const std::vector<IgnoreRule>& ignored = {});

}  // namespace seamscope
