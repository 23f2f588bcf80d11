#include "gpu/cuda/texture_objects.hpp"

#include "gpu/cuda/runtime.hpp"

namespace seamscope::cuda {

TextureObjects::~TextureObjects() {
  for (const Made& each : made_) static_cast<void>(cudaDestroyTextureObject(each.object));
}

std::uint64_t TextureObjects::over(const DeviceImage& image, const Sampling& sampling) {
  for (const Made& each : made_) {
    if (each.data == image.data && each.sampling == sampling) return each.object;
  }
  const Layout& layout = image.layout;
  const auto bits = [&](int lane) {
    return lane < layout.channels ? static_cast<int>(8 * sampleBytes(layout.type)) : 0;
  };
  const cudaChannelFormatKind kind = isFloat(layout.type)            ? cudaChannelFormatKindFloat
                                     : layout.type == PixelType::I32 ? cudaChannelFormatKindSigned
                                                                     : cudaChannelFormatKindUnsigned;
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {image.data,
                          {bits(0), bits(1), bits(2), bits(3), kind},
                          static_cast<std::size_t>(layout.width),
                          static_cast<std::size_t>(layout.height),
                          image.pitch};
  cudaTextureDesc texture{};
  texture.addressMode[0] = texture.addressMode[1] = static_cast<cudaTextureAddressMode>(sampling.outside);
  texture.filterMode = sampling.linear ? cudaFilterModeLinear : cudaFilterModePoint;
  texture.readMode = sampling.unitRange ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  texture.normalizedCoords = sampling.normalized ? 1 : 0;
  cudaTextureObject_t object = 0;
  check(cudaCreateTextureObject(&object, &resource, &texture, nullptr),
        "make a texture of " + describe(layout));
  return made_.emplace_back(Made{image.data, sampling, object}).object;
}

}  // namespace seamscope::cuda
