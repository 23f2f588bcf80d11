seamscope_add_tests(pattern_tests
  SOURCES accuracy_test.cpp faults.cpp trial.cpp
  LINKS seamscope_files GTest::gmock GTest::gtest_main)
