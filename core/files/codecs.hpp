#pragma once

#include "core/files/file.hpp"
#include "core/files/load_image.hpp"

// A codec's Error holds only the cause, as a clause: loadImage and saveImage add the file and the format.
// PNG, JPEG, TIFF and Netpbm are not read through OpenCV, which misreads some of them without a word, takes
// a truncated JPEG for a whole one, and lets libpng and libjpeg print.
namespace seamscope::files {

LoadedImage readBmp(File& file);
LoadedImage readExr(File& file);
LoadedImage readHdr(File& file);
LoadedImage readJpeg(File& file);
LoadedImage readNetpbm(File& file);
LoadedImage readNpy(File& file);
LoadedImage readPng(File& file);
LoadedImage readTiff(File& file);
LoadedImage readWebp(File& file);

void writeNpy(File& file, const Image& image);
void writeTiff(File& file, const Image& image);
/// The file's extension names the format, which must hold the image's type and channels.
void writeWithOpenCv(File& file, const Image& image);

}  // namespace seamscope::files
