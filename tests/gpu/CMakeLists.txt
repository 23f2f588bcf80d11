seamscope_add_tests(gpu_tests
  SOURCES correct_kernels_test.cpp emulator_test.cpp faulty_kernels_test.cpp passes_test.cpp running_test.cpp
          sweep_test.cpp
  LINKS seamscope_files seamscope_gpu Boost::context GTest::gtest_main)
add_subdirectory(own)
