add_executable(seamscope-bench bench.cpp diagnosis_bench.cpp stage_bench.cpp window_bench.cpp)
target_link_libraries(seamscope-bench PRIVATE seamscope_gui seamscope_test_support)
add_dependencies(seamscope-bench seamscope)
