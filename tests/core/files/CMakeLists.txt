seamscope_add_tests(files_tests
  SOURCES load_test.cpp public_images_test.cpp raw_test.cpp save_test.cpp
  LINKS seamscope_files GTest::gmock GTest::gtest_main)
