# Some of these make a GPU fault, which can stall a window that it draws for another test.
if(EXISTS /dev/nvidiactl)
  set(beside_no_window PROPERTIES RESOURCE_LOCK display)
endif()

seamscope_add_tests(gpu_tests
  SOURCES built_in_fix_test.cpp correct_kernels_test.cpp emulator_test.cpp faulty_kernels_test.cpp
          library_test.cpp passes_test.cpp running_test.cpp sweep_test.cpp tracing_test.cpp
  LINKS seamscope_files seamscope_gpu Boost::context GTest::gmock_main
  ${beside_no_window})
add_subdirectory(own)
