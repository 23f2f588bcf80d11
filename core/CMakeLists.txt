find_package(OpenCVModules REQUIRED COMPONENTS core imgproc imgcodecs)
find_package(cereal REQUIRED GLOBAL)
find_package(CLI11 REQUIRED GLOBAL)
find_package(fmt REQUIRED GLOBAL)
find_package(GIF 5 REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(PNG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(tomlplusplus REQUIRED GLOBAL)
find_library(DW_LIBRARY dw REQUIRED)
find_library(ELF_LIBRARY elf REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
# Debian's CMake package of libzip fails unless its command-line tools are installed too.
find_library(ZIP_LIBRARY zip REQUIRED)
find_path(UTF8_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

# The code that goes through every pixel.
add_library(seamscope_pixels STATIC)
seamscope_add_folders(seamscope_pixels array compare diagnosis filters inspect plan sample support trace)
target_link_libraries(seamscope_pixels
  PUBLIC seamscope_settings fmt::fmt OpenCV::core OpenCV::imgproc
  PRIVATE TBB::tbb)
target_include_directories(seamscope_pixels SYSTEM PRIVATE "${UTF8_INCLUDE_DIR}")
target_precompile_headers(seamscope_pixels PRIVATE ${standard_headers} <opencv2/core.hpp>)

# The code that handles text and decides what to run. Optimising it would only slow the build.
add_library(seamscope_core STATIC)
seamscope_add_folders(seamscope_core binding capture capture_diagnosis process recipe source)
target_link_libraries(seamscope_core PUBLIC seamscope_pixels PRIVATE cereal::cereal "${DW_LIBRARY}" "${ELF_LIBRARY}")
target_compile_options(seamscope_core PRIVATE ${light_optimization})
target_precompile_headers(seamscope_core PRIVATE ${standard_headers})

# The headers that users' kernels are compiled with, and the built-in kernels for the source panel.
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ../gpu/language/*.cuh ../gpu/kernels/*.cu
  ../gpu/kernels/*.cuh)
list(APPEND embedded gpu/cuda/pause_block.cuh gpu/language/services.hpp gpu/language/thread_state.hpp)
list(TRANSFORM embedded PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE embedded_paths)
set(embed_script "${PROJECT_SOURCE_DIR}/installer/cmake/Embed.cmake")
add_custom_command(OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}" -DOUTPUT=embedded.cpp -P "${embed_script}"
  DEPENDS ${embedded_paths} "${embed_script}"
  VERBATIM)
target_sources(seamscope_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")

# Apart from seamscope_core, because imgcodecs loads over a hundred shared libraries.
add_library(seamscope_files STATIC)
seamscope_add_folders(seamscope_files files)
target_link_libraries(seamscope_files
  PUBLIC seamscope_core
  PRIVATE OpenCV::imgcodecs GIF::GIF JPEG::JPEG PNG::PNG TIFF::TIFF "${ZIP_LIBRARY}")

# The checker. It runs whole programs too, in order to call a file's host function.
add_library(seamscope_check STATIC)
seamscope_add_folders(seamscope_check call check excerpt history memory program report trial workload)
target_link_libraries(seamscope_check
  PUBLIC seamscope_files
  PRIVATE cereal::cereal nlohmann_json::nlohmann_json SQLite::SQLite3 "${ZSTD_LIBRARY}")
target_compile_options(seamscope_check PRIVATE ${light_optimization})
target_precompile_headers(seamscope_check PRIVATE ${standard_headers})

add_library(seamscope_command STATIC)
seamscope_add_folders(seamscope_command command html options replay)
target_link_libraries(seamscope_command
  PUBLIC seamscope_check
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json OpenCV::imgcodecs tomlplusplus::tomlplusplus)
target_compile_options(seamscope_command PRIVATE ${light_optimization})
target_precompile_headers(seamscope_command PRIVATE ${standard_headers} "${CMAKE_CURRENT_SOURCE_DIR}/check/checker.hpp")
target_compile_definitions(seamscope_command PRIVATE SEAMSCOPE_VERSION="${PROJECT_VERSION}")
