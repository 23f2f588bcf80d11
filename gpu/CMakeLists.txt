add_library(seamscope_gpu STATIC devices.cpp kernel_table.cpp)
target_link_libraries(seamscope_gpu PUBLIC seamscope_core)

set(kernel_sources conversion diffusion gradient heat poison prewitt sobel triangular)
list(TRANSFORM kernel_sources REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/kernels/\\0.cu")

# Compiles the kernels once more, into the namespace seamscope::<name>.
function(seamscope_add_kernel_build name)
  add_library(${name} OBJECT ${kernel_sources} "${PROJECT_SOURCE_DIR}/gpu/kernels/catalog.cpp")
  target_compile_definitions(${name} PRIVATE KERNEL_BUILD=${name})
  target_link_libraries(${name} PRIVATE seamscope_settings)
  target_sources(seamscope_gpu PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

add_subdirectory(cuda)
add_subdirectory(emulator)
