#pragma once

#include <cuda_runtime_api.h>

#include "core/plan/device_image.hpp"

namespace seamscope::cuda {

/// Copies an RGB image into a four-channel array, since CUDA cannot share a three-channel texture.
/// Returns when done.
void widenRgb(const DeviceImage& image, cudaArray_t array, cudaStream_t stream);

}  // namespace seamscope::cuda
