find_package(GTest REQUIRED)
find_package(TBB REQUIRED)
include(GoogleTest)

add_library(seamscope_test_support STATIC)
seamscope_add_folders(seamscope_test_support support)
target_link_libraries(seamscope_test_support PUBLIC seamscope_check nlohmann_json::nlohmann_json GTest::gmock)
target_compile_definitions(seamscope_test_support PUBLIC SEAMSCOPE_SOURCE="${PROJECT_SOURCE_DIR}"
  SEAMSCOPE_EXAMPLES="${PROJECT_SOURCE_DIR}/resources/examples")

# Tests are not optimised, since their time goes on the code under test. They share one precompiled header.
set(unoptimized "$<$<CONFIG:Release>:-O0>")
target_compile_options(seamscope_test_support PRIVATE ${unoptimized})
set(test_headers ${standard_headers} <gmock/gmock.h> <opencv2/core.hpp> "${CMAKE_CURRENT_SOURCE_DIR}/support/devices.hpp")
target_precompile_headers(seamscope_test_support PRIVATE ${test_headers} <nlohmann/json.hpp>)

# A program of tests from the .cpp files of one folder. Each file is a unit of its own, since their local names
# clash. Files that a benchmark needs too are in a library, and are named in EXCEPT. The tests that the filter
# WITH_WINDOWS names hold the display's lock, in a program whose other tests need none.
function(seamscope_add_tests name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "WITH_WINDOWS" "EXCEPT;LINKS;HEADERS;PROPERTIES")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${folder}/*.cpp)
  list(REMOVE_ITEM sources ${folder}/main.cpp ${arg_EXCEPT})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE seamscope_test_support ${arg_LINKS})
  target_compile_options(${name} PRIVATE ${unoptimized})
  if(arg_HEADERS)
    target_precompile_headers(${name} PRIVATE ${test_headers} ${arg_HEADERS})
  else()
    target_precompile_headers(${name} REUSE_FROM seamscope_test_support)
  endif()
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600 ${arg_PROPERTIES})
  gtest_discover_tests(${name} TEST_FILTER "*-${arg_WITH_WINDOWS}" ${discovery})
  if(arg_WITH_WINDOWS)
    gtest_discover_tests(${name} TEST_FILTER "${arg_WITH_WINDOWS}" ${discovery} RESOURCE_LOCK display)
  endif()
endfunction()

seamscope_add_tests(core_tests core LINKS seamscope_command GTest::gtest_main)
seamscope_add_tests(files_tests core/files LINKS seamscope_files OpenCV::imgcodecs "${ZIP_LIBRARY}" GTest::gtest_main)

set(trials core/patterns/faults.cpp core/patterns/trial.cpp)
add_library(seamscope_trials STATIC ${trials})
target_link_libraries(seamscope_trials PUBLIC seamscope_core)
seamscope_add_tests(pattern_tests core/patterns EXCEPT ${trials} LINKS seamscope_trials seamscope_files GTest::gtest_main)
add_executable(seamscope-pattern-bench core/patterns/main.cpp)
target_link_libraries(seamscope-pattern-bench PRIVATE seamscope_trials)

# Some of these make a GPU fault, which can stall a window that it draws for another test.
if(EXISTS /dev/nvidiactl)
  set(beside_no_window PROPERTIES RESOURCE_LOCK display)
endif()
seamscope_add_tests(gpu_tests gpu LINKS seamscope_command seamscope_gpu Boost::context TBB::tbb GTest::gmock_main
  ${beside_no_window})
seamscope_add_tests(own_kernel_tests gpu/own
  LINKS seamscope_command seamscope_gpu GTest::gtest_main ${beside_no_window})
if(SEAMSCOPE_HAS_CUDA)
  target_link_libraries(own_kernel_tests PRIVATE seamscope_ptx seamscope_core)
  set_property(SOURCE gpu/own/instrument_test.cpp PROPERTY COMPILE_DEFINITIONS SEAMSCOPE_NVCC="${CMAKE_CUDA_COMPILER}")
endif()

set(generator generator/halos.cpp generator/positional.cpp generator/reference.cpp generator/source.cpp
  generator/specimen.cpp generator/statements.cpp generator/trial.cpp)
add_library(seamscope_generator STATIC ${generator})
target_compile_options(seamscope_generator PRIVATE ${unoptimized})
target_precompile_headers(seamscope_generator REUSE_FROM seamscope_test_support)
target_link_libraries(seamscope_generator PUBLIC seamscope_files seamscope_gpu seamscope_test_support)
seamscope_add_tests(generated_tests generator EXCEPT ${generator} LINKS seamscope_generator GTest::gtest_main)
add_executable(seamscope-confusion generator/main.cpp)
target_link_libraries(seamscope-confusion PRIVATE seamscope_generator CLI11::CLI11)
target_compile_options(seamscope-confusion PRIVATE ${unoptimized})
foreach(program gpu_tests own_kernel_tests generated_tests seamscope-confusion)
  add_dependencies(${program} seamscope-runner)
endforeach()

seamscope_add_tests(cli_tests cli
  LINKS seamscope_command seamscope_gpu GTest::gtest_main)
seamscope_add_tests(case_tests cases LINKS GTest::gtest_main ${beside_no_window})
seamscope_add_tests(golden_tests golden LINKS GTest::gtest_main WITH_WINDOWS "GoldenViewer*")
seamscope_add_tests(program_tests programs LINKS seamscope_command seamscope_gpu GTest::gtest_main ${beside_no_window})
set_property(SOURCE programs/running_test.cpp PROPERTY COMPILE_DEFINITIONS
  SEAMSCOPE_OPENCV_HEADERS="${OpenCVModules_INCLUDE_DIR}" SEAMSCOPE_OPENCV_LIBRARIES="$<TARGET_FILE_DIR:OpenCV::core>")
foreach(program cli_tests case_tests golden_tests program_tests)
  add_dependencies(${program} seamscope)
endforeach()

# The first python3 on the PATH may be a version manager's, which lacks what the system's packages installed.
function(can_run_python_tests result python)
  execute_process(COMMAND "${python}" -c "import numpy, pytest" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(SEAMSCOPE_PYTHON python3 VALIDATOR can_run_python_tests DOC "A Python that has NumPy and pytest")
function(seamscope_add_python_tests name choice)
  add_test(NAME Python.${name} COMMAND "${SEAMSCOPE_PYTHON}" -m pytest -k "${choice}")
  set_tests_properties(Python.${name} PROPERTIES ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" TIMEOUT 600
                       ENVIRONMENT "SEAMSCOPE_PROGRAM=$<TARGET_FILE:seamscope>")
endfunction()
seamscope_add_python_tests(Package "not opens_the_viewer")
seamscope_add_python_tests(Viewer opens_the_viewer RESOURCE_LOCK display)

if(SEAMSCOPE_HAS_CUDA)
  add_subdirectory(bench/tuned)
  add_executable(seamscope-memory-bench bench/memory/built_ins.cpp)
  target_link_libraries(seamscope-memory-bench PRIVATE seamscope_command seamscope_gpu seamscope_test_support)
  target_compile_options(seamscope-memory-bench PRIVATE ${unoptimized})
  target_precompile_headers(seamscope-memory-bench REUSE_FROM seamscope_test_support)
endif()
if(NOT SEAMSCOPE_VIEWER)
  return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)

# One window at a time, since they share the display's keyboard focus and clipboard.
seamscope_add_tests(gui_tests gui LINKS seamscope_gui Qt6::Test "${ZIP_LIBRARY}"
  HEADERS <QApplication> <QMainWindow> <QOpenGLWidget> <QTest> PROPERTIES RESOURCE_LOCK display)
add_dependencies(gui_tests seamscope)

# A server may have no database of file types.
gtest_discover_tests(gui_tests TEST_FILTER "*ADumpAsksForItsShape/emulator" TEST_PREFIX NoFileTypes.
                     DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     PROPERTIES RESOURCE_LOCK display ENVIRONMENT XDG_DATA_DIRS=/nonexistent)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(seamscope-bench ${bench_sources})
target_link_libraries(seamscope-bench PRIVATE seamscope_gui seamscope_test_support)
target_compile_options(seamscope-bench PRIVATE ${light_optimization})
add_dependencies(seamscope-bench seamscope)

add_subdirectory(installer)
