# Run by an install() rule, which sets `package_folder`. Each python3 that looks for packages under the prefix, as it
# does for /usr/local, ~/.local or its virtual environment, gets a .pth file there that leads to ours.
cmake_policy(VERSION 3.25)

cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
cmake_path(APPEND prefix "${package_folder}" OUTPUT_VARIABLE package)
set(written)
foreach(python python3 /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep=';')"
                  OUTPUT_VARIABLE folders OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  foreach(folder IN LISTS folders)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${prefix}" OUTPUT_VARIABLE below)
    if(NOT below MATCHES "^lib(64)?/python3[^/]*/[a-z]+-packages$")
      continue()
    endif()
    set(file "${folder}/seamscope.pth")
    # The install rules themselves write the one for Debian's /usr.
    if(NOT below STREQUAL lib/python3/dist-packages AND NOT file IN_LIST written)
      message(STATUS "Installing: $ENV{DESTDIR}${file}")
      file(WRITE "$ENV{DESTDIR}${file}" "${package}\n")
      file(CHMOD "$ENV{DESTDIR}${file}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
      list(APPEND written "${file}")
    endif()
    break()
  endforeach()
endforeach()
list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${written})
