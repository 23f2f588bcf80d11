add_library(seamscope_trials STATIC faults.cpp trial.cpp)
target_link_libraries(seamscope_trials PUBLIC seamscope_core)

seamscope_add_tests(pattern_tests
  SOURCES accuracy_test.cpp findings_test.cpp misleading_test.cpp
  LINKS seamscope_trials seamscope_files GTest::gmock GTest::gtest_main)

add_executable(seamscope-pattern-bench bench.cpp)
target_link_libraries(seamscope-pattern-bench PRIVATE seamscope_trials)
