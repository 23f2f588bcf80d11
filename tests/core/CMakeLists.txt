seamscope_add_tests(core_tests
  SOURCES image_test.cpp sample_test.cpp
  LINKS GTest::gtest_main)
add_subdirectory(files)
