# Enables CUDA when a toolkit of version 12 or later works here, and sets SEAMSCOPE_HAS_CUDA.
set(SEAMSCOPE_HAS_CUDA FALSE)
if(NOT SEAMSCOPE_CUDA)
  message(STATUS "Seamscope: SEAMSCOPE_CUDA is off; building with the CPU emulator alone")
  return()
endif()

# NVIDIA's installers leave nvcc off the PATH.
if(DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}" CACHE FILEPATH "CUDA compiler")
endif()
find_program(CMAKE_CUDA_COMPILER nvcc PATHS /usr/local/cuda/bin /opt/cuda/bin)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "Seamscope: no nvcc found; building with the CPU emulator alone")
  return()
endif()

execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE nvcc_banner)
string(REGEX MATCH "release ([0-9]+\\.[0-9]+)" nvcc_release "${nvcc_banner}")
if(NOT CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12)
  message(STATUS "Seamscope: ${CMAKE_CUDA_COMPILER} does not run or is older than CUDA 12; building with the CPU emulator alone")
  return()
endif()

if(SEAMSCOPE_EVERY_GPU)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[0-9]+" architectures "${listing}")
  list(SORT architectures COMPARE NATURAL)
  list(FIND architectures 75 turing)
  list(SUBLIST architectures ${turing} -1 architectures)
  list(POP_BACK architectures newest)  # with PTX too, for whatever follows it
  list(TRANSFORM architectures APPEND -real)
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} ${newest})
elseif(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # Machine code for Turing to Hopper, and PTX for whatever is newer.
  set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;90" CACHE STRING "GPU architectures to build for")
endif()
set(CMAKE_CUDA_RUNTIME_LIBRARY None)  # gpu/cuda links it by name
enable_language(CUDA)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # Debian 12's CMake 3.25.1 does not know it
find_package(CUDAToolkit 12 REQUIRED)
set(SEAMSCOPE_HAS_CUDA TRUE)
message(STATUS "Seamscope: building for CUDA ${CUDAToolkit_VERSION} (${CMAKE_CUDA_ARCHITECTURES}) and the CPU emulator")
