# These take minutes and need a package mirror, so only `tests/run --clean-root` runs them.
foreach(kind deb tar.gz)
  add_test(NAME Packages.${kind}.WorksInACleanRoot
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/clean-root" ${kind} "${PROJECT_BINARY_DIR}")
  set_tests_properties(Packages.${kind}.WorksInACleanRoot PROPERTIES
                       LABELS clean-root TIMEOUT 1800 SKIP_RETURN_CODE 77 RESOURCE_LOCK packages)
endforeach()

add_test(NAME Packages.DesktopFilesAreValidAndUpToDate
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/desktop-files" "${PROJECT_BINARY_DIR}")

add_test(NAME Packages.InstalledPythonPackageFindsItsProgram
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/python-package" "${PROJECT_BINARY_DIR}" "${SEAMSCOPE_PYTHON}")

set(choosing_cuda "${CMAKE_CURRENT_SOURCE_DIR}/choosing-cuda")
add_test(NAME Build.AnNvccThatCannotCompileLeavesTheEmulator COMMAND "${choosing_cuda}" broken)
if(SEAMSCOPE_HAS_CUDA)
  add_test(NAME Build.AWorkingNvccIsPickedUpLater COMMAND "${choosing_cuda}" repaired "${CMAKE_CUDA_COMPILER}")
  add_test(NAME Build.TheArchitecturesFollowTheGpus COMMAND "${choosing_cuda}" architectures "${CMAKE_CUDA_COMPILER}")
endif()
