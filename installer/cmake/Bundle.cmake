# Run by an install() rule, which sets its inputs. Copies the libraries, Qt plug-ins and typefaces that the
# programs need into `home`, and each one's licence into `notices`.
cmake_policy(VERSION 3.25)

# Every Linux has these, and its own drivers need its own versions.
set(of_the_system "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|stdc\\+\\+|gcc_s))\\.so")
# The same goes for a desktop, so the viewer takes the machine's. The command falls back on copies, for a server.
set(of_the_desktop
  "^lib(GL|GLX|GLdispatch|EGL|OpenGL|X11|X11-xcb|Xau|Xdmcp|xcb|bsd|md|fontconfig|freetype|harfbuzz|expat|z|elf)\\.so")

# OpenCV links GDAL, and libtiff links JBIG-KIT. Seamscope reads neither's formats, and they bring code under the
# GPL, which must not be handed out in one process with CUDA's runtime. Each function of a blank library gives this:
set(blank_gdal 0)
set(blank_jbig "\"this package has no JBIG\"")  # a failure as a status, and the reason as its message
set(blanks "^lib(gdal|jbig)\\.so")

set(carried)
function(carry source folder)
  cmake_path(GET source FILENAME name)
  file(REAL_PATH "${source}" source)
  file(INSTALL "${source}" DESTINATION "${home}/${folder}" RENAME "${name}" MESSAGE_NEVER)
  set(carried ${carried} "${source}" PARENT_SCOPE)
endfunction()

function(symbols_of result)
  execute_process(COMMAND nm --dynamic --just-symbols --without-symbol-versions ${ARGN}
                  OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" names "${names}")
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# If `library` links one of the blanks, writes that one with just the functions that `library` names.
function(write_blank_for library)
  execute_process(COMMAND ldd "${library}" OUTPUT_VARIABLE places COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND objdump -p "${library}" OUTPUT_VARIABLE header COMMAND_ERROR_IS_FATAL ANY)
  if(NOT header MATCHES "NEEDED +(lib(gdal|jbig)\\.so[.0-9]*)")
    return()
  endif()
  set(name ${CMAKE_MATCH_1})
  set(value "${blank_${CMAKE_MATCH_2}}")
  string(REGEX MATCH "${name} => ([^ ]+)" ignored "${places}")
  symbols_of(offered --defined-only --no-weak "${CMAKE_MATCH_1}")
  symbols_of(wanted --undefined-only "${library}")
  set(source "")
  foreach(symbol IN LISTS wanted)
    if(symbol IN_LIST offered)
      string(APPEND source "const char* ${symbol}(void) { return ${value}; }\n")
    endif()
  endforeach()
  file(WRITE "${home}/blank.c" "${source}")
  execute_process(COMMAND "${compiler}" -x c -shared -fPIC -nostdlib -s -Wl,-soname,${name} blank.c -o libraries/${name}
                  WORKING_DIRECTORY "${home}" COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE "${home}/blank.c")
endfunction()

set(plugins platforms/libqxcb.so platforminputcontexts/libcomposeplatforminputcontextplugin.so imageformats/libqjpeg.so
            xcbglintegrations/libqxcb-egl-integration.so xcbglintegrations/libqxcb-glx-integration.so)
foreach(plugin IN LISTS plugins)
  cmake_path(GET plugin PARENT_PATH kind)
  carry("${plugin_folder}/${plugin}" "plugins/${kind}")
endforeach()
file(WRITE "${home}/qt.conf" "[Paths]\nPrefix = .\nPlugins = plugins\n")
list(TRANSFORM plugins PREPEND "${plugin_folder}/")

file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR of_commands EXECUTABLES ${commands}
     PRE_EXCLUDE_REGEXES "${of_the_system}" "${blanks}")
file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries EXECUTABLES ${commands} "${viewer}" MODULES ${plugins}
     PRE_EXCLUDE_REGEXES "${of_the_system}" "${blanks}" "${of_the_desktop}")
list(REMOVE_ITEM of_commands ${libraries})
foreach(library IN LISTS of_commands)
  carry("${library}" libraries/desktop)
endforeach()
foreach(library IN LISTS libraries)
  carry("${library}" libraries)
  write_blank_for("${library}")
endforeach()

file(GLOB_RECURSE fonts /usr/share/fonts/Inter-*.otf /usr/share/fonts/JetBrainsMono-*.ttf)
list(FILTER fonts INCLUDE REGEX "-(Regular|Medium|SemiBold|Bold)\\.")
foreach(font IN LISTS fonts)
  carry("${font}" fonts)
endforeach()

# With the version of its source package, since the LGPL lets users ask for that.
list(TRANSFORM carried REPLACE "^/usr" "*")  # dpkg knows some of /usr/lib as /lib
execute_process(COMMAND dpkg-query --search ${carried} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" owners "${owners}")
list(TRANSFORM owners REPLACE ": .*" "")
list(REMOVE_DUPLICATES owners)
file(MAKE_DIRECTORY "${notices}")
execute_process(COMMAND dpkg-query --show "--showformat=\${Package} from the source package \${source:Package} \${source:Version}\n"
                ${owners} OUTPUT_FILE "${notices}/versions.txt" COMMAND_ERROR_IS_FATAL ANY)
list(TRANSFORM owners REPLACE ":.*" "")
foreach(package IN LISTS owners)
  file(COPY_FILE "/usr/share/doc/${package}/copyright" "${notices}/${package}.txt")
endforeach()
file(INSTALL /usr/share/common-licenses DESTINATION "${notices}" MESSAGE_NEVER)
