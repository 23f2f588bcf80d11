find_package(Qt6 REQUIRED COMPONENTS Test)

# One window at a time, since they share the display's keyboard focus and clipboard.
seamscope_add_tests(gui_tests
  SOURCES comparison_test.cpp display_test.cpp files_test.cpp findings_test.cpp fix_test.cpp habits_test.cpp
          inputs_test.cpp inspector_test.cpp jobs_test.cpp large_images_test.cpp own_kernel_test.cpp risk_test.cpp
          runs_test.cpp stage_test.cpp sweep_page_test.cpp tour_file_test.cpp tours_test.cpp views_test.cpp
          weights_test.cpp window_driver.cpp
  LINKS seamscope_gui Qt6::Test GTest::gmock
  PROPERTIES RESOURCE_LOCK display)
target_precompile_headers(gui_tests PRIVATE <QApplication> <QMainWindow> <QOpenGLWidget> <QTest> <gmock/gmock.h>)
add_dependencies(gui_tests seamscope)

# A server may have no database of file types.
gtest_discover_tests(gui_tests TEST_FILTER "*ADumpAsksForItsShape/emulator" TEST_PREFIX NoFileTypes.
                     DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     PROPERTIES RESOURCE_LOCK display ENVIRONMENT XDG_DATA_DIRS=/nonexistent)
