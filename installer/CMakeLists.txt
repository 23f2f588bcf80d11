include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(home lib/seamscope)
set(documents "${CMAKE_INSTALL_DATADIR}/doc/seamscope")

# The programs find each other in one folder, and the archive's libraries below it. Unlike a RUNPATH, an RPATH
# serves the libraries' own needs too; unlike LD_LIBRARY_PATH, it does not reach the user's compiler.
function(seamscope_install_program name)
  set_target_properties(${name} PROPERTIES INSTALL_RPATH "${ARGN}")
  target_link_options(${name} PRIVATE LINKER:--disable-new-dtags)
  install(TARGETS ${name} DESTINATION ${home})
endfunction()
seamscope_install_program(seamscope "$ORIGIN/libraries" "$ORIGIN/libraries/desktop")
seamscope_install_program(seamscope-runner "$ORIGIN/libraries" "$ORIGIN/libraries/desktop")
if(TARGET seamscope_capture)
  seamscope_install_program(seamscope_capture "$ORIGIN/libraries")
  install(FILES ../gpu/capture/sitecustomize.py DESTINATION ${home}/python-startup)
endif()

file(CREATE_LINK ../${home}/seamscope "${CMAKE_CURRENT_BINARY_DIR}/seamscope" SYMBOLIC)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/seamscope" DESTINATION bin)

# The Python package finds the program two folders up. It is alone in its folder, which any Python can therefore put
# on its path. Debian's does so for the prefix /usr, through the first file; PythonPath.cmake serves other prefixes.
install(DIRECTORY ../python DESTINATION ${home} PATTERN __pycache__ EXCLUDE PATTERN dist EXCLUDE)
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/seamscope.pth" "../../seamscope/python\n")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/seamscope.pth" DESTINATION lib/python3/dist-packages)
install(CODE "
  set(package_folder ${home}/python)
  include(\"${CMAKE_CURRENT_SOURCE_DIR}/cmake/PythonPath.cmake\")")

file(ARCHIVE_CREATE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/seamscope.1.gz" FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9
     PATHS "${CMAKE_CURRENT_SOURCE_DIR}/desktop/seamscope.1")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS desktop/seamscope.1)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/seamscope.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES desktop/completion.bash RENAME seamscope DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(DIRECTORY ../resources/examples ../resources/tours DESTINATION "${CMAKE_INSTALL_DATADIR}/seamscope"
        PATTERN __pycache__ EXCLUDE PATTERN seamscope-reports EXCLUDE)
install(DIRECTORY ../docs DESTINATION "${documents}" FILES_MATCHING PATTERN *.md PATTERN *.png)
install(FILES ../README.md DESTINATION "${documents}")
install(FILES ../LICENSE RENAME copyright DESTINATION "${documents}")
# These are compiled into the programs, so no shared library brings their notices along.
foreach(package libcereal-dev libcli11-dev libutfcpp-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.txt DESTINATION "${documents}/libraries" OPTIONAL)
endforeach()

if(NOT SEAMSCOPE_VIEWER)
  return()
endif()

seamscope_install_program(seamscope-viewer "$ORIGIN/libraries")
install(FILES desktop/seamscope.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES desktop/org.seamscope.Seamscope.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
install(FILES ../resources/icons/seamscope.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES ../resources/icons/seamscope.png DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps")

# What only the archive carries. `cmake --install` leaves it out unless asked for this component.
install(CODE "
  set(home \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${home}\")
  set(notices \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${documents}/libraries\")
  set(commands \"$<TARGET_FILE:seamscope>;$<TARGET_FILE:seamscope-runner>\")
  set(viewer \"$<TARGET_FILE:seamscope-viewer>\")
  set(plugin_folder \"${SEAMSCOPE_QT_PLUGINS}\")
  set(compiler \"${CMAKE_CXX_COMPILER}\")
  include(\"${CMAKE_CURRENT_SOURCE_DIR}/cmake/Bundle.cmake\")"
  COMPONENT bundle EXCLUDE_FROM_ALL)

include(Packages)
