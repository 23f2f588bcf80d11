find_package(cereal REQUIRED GLOBAL)

add_library(seamscope_gpu STATIC
  devices.cpp
  kernel_table.cpp
  process/child_process.cpp
  process/descriptor.cpp
  process/workshop.cpp
  sandbox/isolated_device.cpp
  sandbox/messages.cpp
  sandbox/post_mortem.cpp
  sandbox/runner_link.cpp
  sandbox/sandbox.cpp
  source/built_in_copy.cpp
  source/built_in_fix.cpp
  source/compiler_log.cpp
  source/declaration.cpp
  source/definition.cpp
  source/entries.cpp
  source/excerpts.cpp
  source/habits.cpp
  source/header_stubs.cpp
  source/host_code.cpp
  source/host_compiler.cpp
  source/launch_values.cpp
  source/outline.cpp
  source/pointer_use.cpp
  source/preprocess.cpp
  source/resolver.cpp
  source/signatures.cpp
  source/slice.cpp
  source/slice_text.cpp
  source/source_file.cpp
  source/text_diff.cpp
  source/tile_shape.cpp
  versions.cpp)
target_link_libraries(seamscope_gpu PUBLIC seamscope_core PRIVATE cereal::cereal ${CMAKE_DL_LIBS})

set(sources_with_faults conversion convolution diffusion gradient heat prewitt sobel triangular)
set(kernel_sources ${sources_with_faults} bilateral box gaussian laplacian median morphology poison)
foreach(sources sources_with_faults kernel_sources)
  list(TRANSFORM ${sources} REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/kernels/\\0.cu")
endforeach()

# Compiles the given kernel files once more, into the namespace seamscope::<name>.
function(seamscope_add_kernel_build name)
  add_library(${name} OBJECT ${ARGN} "${PROJECT_SOURCE_DIR}/gpu/kernels/catalog.cpp")
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-unknown-pragmas>")
  target_compile_definitions(${name} PRIVATE KERNEL_BUILD=${name})
  target_link_libraries(${name} PRIVATE seamscope_settings)
  target_sources(seamscope_gpu PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

# The headers that users' kernels are compiled with, and the built-in kernels for the source panel.
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" language/*.cuh kernels/*.cu kernels/*.cuh
  kernels/tuning/*.cuh)
list(APPEND embedded gpu/cuda/pause_block.cuh gpu/emulator/services.hpp gpu/emulator/thread_state.hpp)
list(TRANSFORM embedded PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE embedded_paths)
set(embed_script "${PROJECT_SOURCE_DIR}/installer/cmake/Embed.cmake")
add_custom_command(OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}" -DOUTPUT=embedded.cpp -P "${embed_script}"
  DEPENDS ${embedded_paths} "${embed_script}"
  VERBATIM)
target_sources(seamscope_gpu PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")

add_subdirectory(cuda)
add_subdirectory(emulator)
add_subdirectory(tracer)
add_subdirectory(runner)
