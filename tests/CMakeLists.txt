find_package(GTest REQUIRED)
include(GoogleTest)

add_library(seamscope_test_support STATIC support/files.cpp support/images.cpp support/program.cpp)
target_link_libraries(seamscope_test_support PUBLIC seamscope_core GTest::gtest)
target_compile_definitions(seamscope_test_support PRIVATE SEAMSCOPE_EXAMPLES="${PROJECT_SOURCE_DIR}/resources/examples")

function(seamscope_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS;PROPERTIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE seamscope_test_support ${arg_LINKS})
  add_dependencies(${name} seamscope-runner)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600 ${arg_PROPERTIES})
endfunction()

add_subdirectory(core)
add_subdirectory(gpu)
add_subdirectory(generator)
add_subdirectory(cli)
if(SEAMSCOPE_VIEWER)
  add_subdirectory(gui)
  add_subdirectory(bench)
endif()
