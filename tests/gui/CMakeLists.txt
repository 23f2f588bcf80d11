find_package(Qt6 REQUIRED COMPONENTS Test)

# One window at a time, since they share the display's keyboard focus and clipboard.
seamscope_add_tests(gui_tests
  SOURCES files_test.cpp jobs_test.cpp views_test.cpp window_driver.cpp
  LINKS seamscope_gui Qt6::Test GTest::gmock
  PROPERTIES RESOURCE_LOCK display)
add_dependencies(gui_tests seamscope)
