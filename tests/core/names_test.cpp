#include "core/capture/names.hpp"

#include <gtest/gtest.h>

namespace seamscope {

TEST(KernelNames, AreSpelledAsInTheSource) {
  EXPECT_EQ(kernelName("blur"), "blur");
  EXPECT_EQ(kernelName("_ZN12_GLOBAL__N_14blurILi3EEEvPf"), "blur<3>");
  EXPECT_EQ(kernelName("_ZN8__main__4blurB2v1E5ArrayIfLi2EE"), "blur");
  EXPECT_EQ(kernelName("_ZN8__main__9make_blur12_3clocals_3e4blurB2v1E5ArrayIfLi2EE"), "make_blur::blur");
}

}  // namespace seamscope
