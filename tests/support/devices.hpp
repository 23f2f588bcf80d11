#pragma once

#include <gtest/gtest.h>

#include "core/check/sweep.hpp"
#include "core/options/job_text.hpp"
#include "core/workload/kernel_workload.hpp"
#include "gpu/cuda/cuda_device.hpp"
#include "gpu/devices.hpp"

#define SKIP_WITHOUT_GPU()                                              \
  if (const auto status = seamscope::cudaStatus(); status.gpus.empty()) \
  GTEST_SKIP() << "No GPU: " << status.problem

namespace seamscope::test {

/// `kernel` is "filter/variant".
inline Job jobOf(const std::string& kernel, Image image, BlockSize block = {},
                 const std::vector<std::string>& settings = {}) {
  FilterWorkload builtIn(kernel);
  builtIn.parameters = parseSettings(builtIn.filter->name, settings);
  return {.image = std::move(image), .workload = builtIn, .block = block, .seed = 1};
}

inline Parameters& parametersOf(Job& job) {
  return job.workload.get<FilterWorkload>().parameters;
}

inline void setVariant(Job& job, std::string_view name) {
  auto& builtIn = job.workload.get<FilterWorkload>();
  builtIn.variant = &builtIn.filter->variant(name);
}

inline Recipe& recipeOf(Job& job) {
  return job.workload.get<KernelWorkload>().recipe;
}

inline Recipe recipeOf(const Job& job) {
  return job.workload.get<KernelWorkload>().recipe;
}

/// A test that runs on the emulator, and on CUDA where there is a GPU.
class OnEachDevice : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "cuda") {
      SKIP_WITHOUT_GPU();
    }
  }

  Device& device() { return devices_.open(GetParam()); }
  Outcome check(const Job& job) { return checker_.check(job, device()); }
  Sweep sweepOver(const Job& job, const std::vector<BlockSize>& blocks) {
    Progress progress;
    Sweep sweep;
    Sweeper(job).run(blocks, sweepTools(), progress,
                     [&](SweptBlock swept) { sweep.push_back(std::move(swept)); });
    return sweep;
  }
  Sweeper::Tools sweepTools() { return {checker_, device(), devices_.open("emulator")}; }

 private:
  Devices devices_;
  Checker checker_;
};

}  // namespace seamscope::test

#define RUN_ON_EACH_DEVICE(Suite)                                        \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("emulator", "cuda"), \
                           [](const auto& each) { return each.param; })
