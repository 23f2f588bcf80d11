# The built-in kernels as a library that reports every access and comparison, and knows its lines.
seamscope_add_kernel_build(traced_kernels MODULE CXX)
target_compile_definitions(traced_kernels PRIVATE SEAMSCOPE_TRACED)
target_compile_options(traced_kernels PRIVATE -O1 -g -fno-sanitize=all -fsanitize=thread
  -fsanitize-coverage=trace-cmp
  "$<$<CXX_COMPILER_ID:GNU>:-fno-var-tracking;-fno-tree-sink;-fno-tree-cselim;-fno-tree-loop-im;-fno-ipa-reference-addressable>")

add_library(seamscope_tracer STATIC)
seamscope_add_folders(seamscope_tracer . ../history ../memory)
target_link_libraries(seamscope_tracer PUBLIC seamscope_gpu PRIVATE Boost::context)
set(library "${CMAKE_CURRENT_BINARY_DIR}/libtraced_kernels.so")
set_source_files_properties(traced_code.cpp PROPERTIES
  COMPILE_DEFINITIONS "TRACED_KERNELS=\"${library}\""
  OBJECT_DEPENDS "${library}")
