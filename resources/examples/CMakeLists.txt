# Seamscope as a CTest step. It needs no GPU and no CUDA. The test fails until blur.cu's grid is rounded up.
cmake_minimum_required(VERSION 3.20)
project(KernelChecks NONE)
enable_testing()

find_program(SEAMSCOPE seamscope REQUIRED)
add_test(NAME blur
         COMMAND "${SEAMSCOPE}" check lake.png --kernel blur.cu --reference-function blurOnCpu
                 --device emulator --seed 1 --report "${PROJECT_BINARY_DIR}/blur.html"
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
