find_package(OpenCVModules REQUIRED COMPONENTS core imgproc imgcodecs)
find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED)

add_library(seamscope_core STATIC
  image/convert.cpp
  image/display_range.cpp
  image/image.cpp
  image/opencv.cpp
  support/error.cpp
  support/parallel.cpp
  support/text.cpp)
target_link_libraries(seamscope_core
  PUBLIC seamscope_settings fmt::fmt OpenCV::core OpenCV::imgproc
  PRIVATE TBB::tbb)
add_subdirectory(files)
