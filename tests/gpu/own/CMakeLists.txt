seamscope_add_tests(own_kernel_tests
  SOURCES binding_test.cpp cases_test.cpp faults_test.cpp files_test.cpp hazards_test.cpp language_test.cpp
          launch_test.cpp own_kernels.cpp races_test.cpp recipe_test.cpp reference_test.cpp
  LINKS seamscope_command seamscope_gpu nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main
  ${beside_no_window})
