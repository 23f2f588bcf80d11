foreach(kind deb tar.gz)
  add_test(NAME Packages.${kind}.WorksInACleanRoot
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/clean-root" ${kind} "${PROJECT_BINARY_DIR}")
  set_tests_properties(Packages.${kind}.WorksInACleanRoot PROPERTIES TIMEOUT 1800 SKIP_RETURN_CODE 77 RESOURCE_LOCK packages)
endforeach()

add_test(NAME Packages.DesktopFilesAreValidAndUpToDate
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/desktop-files" "${PROJECT_BINARY_DIR}")
