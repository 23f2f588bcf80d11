#include <gtest/gtest.h>

#include "gpu/devices.hpp"
#include "tests/generator/trial.hpp"
#include "tests/support/files.hpp"

namespace seamscope::generator {
namespace {

class Generated : public testing::TestWithParam<int> {
 protected:
  /// The first from `seed` on whose fault, if it needs the picture, shows in it.
  Trial trialOf(Injection injection, std::uint64_t seed) {
    for (const std::uint64_t last = seed + 5;; ++seed) {
      Trial trial = tryOn(specimenOf(injection, seed, scenes_), folder_ / "filter.cu", checker_,
                          devices_.open("emulator"));
      if (!trial.leftNoMark || seed == last) return trial;
    }
  }

 private:
  std::vector<Image> scenes_ = scenes(false);
  test::TemporaryFolder folder_;
  Devices devices_;
  Checker checker_;
};

using GeneratedFault = Generated;
INSTANTIATE_TEST_SUITE_P(, GeneratedFault, testing::Range(1, static_cast<int>(injectedCauses.size())));

TEST_P(GeneratedFault, GetsItsCauseFirstAndItsLine) {
  const Trial trial = trialOf(static_cast<Injection>(GetParam()), 100 * GetParam());
  EXPECT_EQ(trial.named, injectedCauses.at(GetParam())) << trial.account;
  EXPECT_NE(trial.namedLine, false) << trial.account;
}

using GeneratedCorrectKernel = Generated;
INSTANTIATE_TEST_SUITE_P(, GeneratedCorrectKernel, testing::Range(0, 16));

TEST_P(GeneratedCorrectKernel, IsNotAccused) {
  const Trial trial = trialOf(Injection::None, GetParam());
  EXPECT_EQ(trial.named, "none") << trial.account;
}

}  // namespace
}  // namespace seamscope::generator
