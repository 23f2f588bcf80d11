#include "core/support/error.hpp"

#include <new>
#include <opencv2/core.hpp>

namespace seamscope {

std::string currentErrorMessage() {
  const char* const outOfMemory = "There is not enough memory for this image.";
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return outOfMemory;
  } catch (const cv::Exception& error) {
    return error.code == cv::Error::StsNoMem ? outOfMemory : "OpenCV failed: " + error.err + ".";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace seamscope
