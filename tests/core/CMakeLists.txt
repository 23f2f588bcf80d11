seamscope_add_tests(core_tests
  SOURCES compare_test.cpp image_test.cpp inspect_test.cpp patterns_test.cpp reference_test.cpp sample_test.cpp
          sweep_report_test.cpp
          window_reference_test.cpp
  LINKS seamscope_files GTest::gmock GTest::gtest_main)
add_subdirectory(files)
add_subdirectory(patterns)
