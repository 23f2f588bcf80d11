#pragma once

#include "tests/core/patterns/trial.hpp"

namespace seamscope::test {

struct InjectedFault {
  std::string name;
  std::string cause;
  /// It may first change the trial to one in which the fault can happen.
  std::function<cv::Mat(Trial&)> inject;
  bool needsColour = false;
  /// Each call gives other errors.
  bool isRace = false;
};

const std::vector<InjectedFault>& injectedFaults();

/// The output with that fault.
cv::Mat withFault(Trial& trial, const std::string& name);

}  // namespace seamscope::test
