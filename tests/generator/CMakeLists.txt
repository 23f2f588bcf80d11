find_package(CLI11 REQUIRED)

add_library(seamscope_generator STATIC reference.cpp source.cpp specimen.cpp statements.cpp trial.cpp)
target_link_libraries(seamscope_generator PUBLIC seamscope_files seamscope_gpu seamscope_test_support)

seamscope_add_tests(generated_tests SOURCES generated_test.cpp LINKS seamscope_generator GTest::gtest_main)

add_executable(seamscope-confusion confusion.cpp)
target_link_libraries(seamscope-confusion PRIVATE seamscope_generator CLI11::CLI11)
add_dependencies(seamscope-confusion seamscope-runner)
