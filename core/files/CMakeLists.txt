find_package(GIF 5 REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

# Apart from seamscope_core, because imgcodecs loads over a hundred shared libraries.
add_library(seamscope_files STATIC
  animation.cpp
  jpeg.cpp
  load_image.cpp
  netpbm.cpp
  npy.cpp
  opencv_codecs.cpp
  output_format.cpp
  png.cpp
  raw.cpp
  samples.cpp
  save_file.cpp
  save_image.cpp
  tiff.cpp)
target_link_libraries(seamscope_files
  PUBLIC seamscope_core
  PRIVATE OpenCV::imgcodecs GIF::GIF JPEG::JPEG PNG::PNG TIFF::TIFF)
