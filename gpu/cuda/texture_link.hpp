#pragma once

#include <cuda_runtime_api.h>

#include "core/plan/device.hpp"

namespace seamscope::cuda {

/// Registers a texture of the current GL context with the current GPU, which is `ordinal`.
std::unique_ptr<TextureLink> linkTexture(unsigned texture, int ordinal, cudaStream_t stream);

}  // namespace seamscope::cuda
