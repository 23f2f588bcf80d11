# The .deb holds the component `programs`. The archive holds `bundle` too; see PerPackage.cmake.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME seamscope)
set(CPACK_PACKAGE_DESCRIPTION "Seamscope runs a whole CUDA image program and checks every launch and copy. It
also runs a single kernel, and draws a GPU-vs-CPU heatmap in which stripes and
seams are plain. For each defect it names the cause and the line. It needs no
GPU, because it can run kernels on a CPU emulator.")
set(CPACK_PACKAGE_CONTACT "The Seamscope authors" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_FILE_NAME "seamscope-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PerPackage.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)  # opened by name, so dpkg-shlibdeps cannot see it
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, fonts-inter, fonts-jetbrains-mono, python3-numpy")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_SOURCE_DIR}/installer/debian/prerm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
