find_package(Boost REQUIRED CONFIG COMPONENTS context GLOBAL)

seamscope_add_kernel_build(emulated_kernels OBJECT CXX)
seamscope_add_kernel_build(watched_kernels OBJECT CXX)
target_compile_definitions(watched_kernels PRIVATE SEAMSCOPE_WATCHED)

# Without the vectoriser, each access in the source stays one access for the hooks. Peeling unrolls a filter's taps.
target_compile_options(watched_kernels PRIVATE -O2 -fpeel-loops -fno-tree-vectorize -fno-sanitize=all -fsanitize=thread
  "$<$<CXX_COMPILER_ID:GNU>:--param=tsan-instrument-func-entry-exit=0>")

# See __x86_return_thunk in fiber.cpp.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(emulated_kernels PRIVATE -mfunction-return=thunk-extern)
  target_compile_options(watched_kernels PRIVATE -mfunction-return=thunk-extern)
endif()

seamscope_add_folders(seamscope_gpu .)
target_link_libraries(seamscope_gpu PRIVATE Boost::context)
# g++ would take a function that only switches fibers for one that changes no static variable.
target_compile_options(seamscope_gpu PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-ipa-reference>")
