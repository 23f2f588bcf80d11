seamscope_add_tests(cli_tests
  SOURCES command_test.cpp compare_command_test.cpp field_guide_test.cpp own_kernel_command_test.cpp
          report_test.cpp sweep_command_test.cpp
  LINKS seamscope_command seamscope_gpu nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
add_dependencies(cli_tests seamscope)
