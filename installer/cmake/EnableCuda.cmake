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
  message(STATUS "Seamscope: ${CMAKE_CUDA_COMPILER} is older than CUDA 12; building with the CPU emulator alone")
  return()
endif()

# Machine code for Turing to Hopper, and PTX for whatever is newer.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;90" CACHE STRING "GPU architectures to build for")
endif()
set(CMAKE_CUDA_RUNTIME_LIBRARY None)  # gpu/cuda links it by name
enable_language(CUDA)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # Debian 12's CMake 3.25.1 does not know it
find_package(CUDAToolkit 12 REQUIRED)
set(SEAMSCOPE_HAS_CUDA TRUE)
message(STATUS "Seamscope: building for CUDA ${CUDAToolkit_VERSION} and the CPU emulator")
