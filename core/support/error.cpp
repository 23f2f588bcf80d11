#include "core/support/error.hpp"

#include <new>
#include <opencv2/core.hpp>

namespace seamscope {

std::string currentErrorMessage() {
  try {
    throw;
  } catch (const Error& error) {
    return error.what();
  } catch (const std::exception& error) {
    if (currentErrorIsOutOfMemory()) return "There is not enough memory for this image.";
    const auto* fromOpenCv = dynamic_cast<const cv::Exception*>(&error);
    return fromOpenCv != nullptr ? "OpenCV failed: " + fromOpenCv->err + "." : error.what();
  }
}

bool currentErrorIsOutOfMemory() {
  try {
    throw;
  } catch (const OutOfMemory&) {
    return true;
  } catch (const std::bad_alloc&) {
    return true;
  } catch (const cv::Exception& error) {
    return error.code == cv::Error::StsNoMem;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace seamscope
