#include <fmt/core.h>
#include <nppcore.h>
#include <nppi_filtering_functions.h>
#include <nppi_morphological_operations.h>

#include <map>
#include <opencv2/imgproc.hpp>

#include "core/array/opencv.hpp"
#include "gpu/cuda/runtime.hpp"
#include "tests/bench/tuned/peers.hpp"

namespace seamscope::test {
namespace {

NppStreamContext defaultStream() {
  cudaDeviceProp gpu{};
  cuda::check(cudaGetDeviceProperties(&gpu, 0), "read the GPU's properties");
  return {.nMultiProcessorCount = gpu.multiProcessorCount,
          .nMaxThreadsPerMultiProcessor = gpu.maxThreadsPerMultiProcessor,
          .nMaxThreadsPerBlock = gpu.maxThreadsPerBlock,
          .nSharedMemPerBlock = gpu.sharedMemPerBlock,
          .nCudaDevAttrComputeCapabilityMajor = gpu.major,
          .nCudaDevAttrComputeCapabilityMinor = gpu.minor};
}

template <typename T>
std::shared_ptr<T> onDevice(const std::vector<T>& values) {
  void* memory = nullptr;
  cuda::check(cudaMalloc(&memory, values.size() * sizeof(T)), "allocate NPP's weights");
  std::shared_ptr<T> owner(static_cast<T*>(memory), cudaFree);
  cuda::check(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyDefault),
              "copy NPP's weights");
  return owner;
}

template <typename Value>
Value plainly(const Value& value) {
  return value;
}
template <typename Value>
Value* plainly(const std::shared_ptr<Value>& owner) {
  return owner.get();
}

void requireSuccess(NppStatus status) {
  if (status != NPP_SUCCESS) throw Error(fmt::format("NPP failed with status {}.", static_cast<int>(status)));
}

using Run = decltype(Peer::run);

/// Nearly all of NPP's filters with a border begin and end with the same parameters.
template <typename T, typename... Parameters, typename... Middle>
Run calling(NppStatus (*function)(const T*, int, NppiSize, NppiPoint, T*, int, NppiSize, Parameters...),
            const Middle&... middle) {
  return [=, stream = defaultStream()](const DeviceImage& in, const DeviceImage& out) {
    const NppiSize size{in.layout.width, in.layout.height};
    requireSuccess(function(reinterpret_cast<const T*>(in.data), static_cast<int>(in.pitch), size, {0, 0},
                            reinterpret_cast<T*>(out.data), static_cast<int>(out.pitch), size,
                            plainly(middle)..., NPP_BORDER_REPLICATE, stream));
  };
}

// NPP's function for a layout. CALL gives a Run, and BY_TYPE a function whose type is the same for all.
#define FOR_CHANNELS(name, type, suffix)                \
  (layout.channels == 1   ? name##_##type##_C1R##suffix \
   : layout.channels == 3 ? name##_##type##_C3R##suffix \
                          : name##_##type##_C4R##suffix)
#define CALL_FOR_TYPE(name, type, ...) calling(FOR_CHANNELS(name, type, _Ctx) __VA_OPT__(, ) __VA_ARGS__)
#define CALL(name, ...)                                                    \
  (layout.type == PixelType::U8    ? CALL_FOR_TYPE(name, 8u, __VA_ARGS__)  \
   : layout.type == PixelType::U16 ? CALL_FOR_TYPE(name, 16u, __VA_ARGS__) \
                                   : CALL_FOR_TYPE(name, 32f, __VA_ARGS__))
#define BY_TYPE(name, suffix)                                        \
  (layout.type == PixelType::U8    ? FOR_CHANNELS(name, 8u, suffix)  \
   : layout.type == PixelType::U16 ? FOR_CHANNELS(name, 16u, suffix) \
                                   : FOR_CHANNELS(name, 32f, suffix))

auto filteredBy(const cv::Mat& weights) {
  return [weights](const Image& image) {
    cv::Mat result;
    cv::filter2D(asMat(image), result, -1, weights, {-1, -1}, 0, cv::BORDER_REPLICATE);
    return fromMat(result);
  };
}

/// NPP's filter for any weights, which it lays over the image from the last to the first.
Peer weightedPeer(const Layout& layout, const cv::Mat_<int>& weights, int divisor) {
  cv::Mat_<float> shares;
  weights.convertTo(shares, CV_32F, 1.0 / divisor);
  const NppiSize size{weights.cols, weights.rows};
  const NppiPoint centre{weights.cols / 2, weights.rows / 2};
  if (isFloat(layout.type)) {
    return {
        CALL_FOR_TYPE(nppiFilterBorder, 32f, onDevice<float>({shares.rbegin(), shares.rend()}), size, centre),
        filteredBy(shares)};
  }
  const auto whole = onDevice<int>({weights.rbegin(), weights.rend()});
  return {layout.type == PixelType::U8 ? CALL_FOR_TYPE(nppiFilterBorder, 8u, whole, size, centre, divisor)
                                       : CALL_FOR_TYPE(nppiFilterBorder, 16u, whole, size, centre, divisor),
          filteredBy(shares)};
}

/// NPP computes one axis, and its Laplacian has eight neighbours. For u16 it has only the general filter.
Peer edgePeer(const std::string& filter, const Layout& layout) {
  const int middle = filter == "sobel" ? 2 : 1;
  const cv::Mat_<int> weights(filter == "laplacian"
                                  ? cv::Matx<int, 3, 3>(-1, -1, -1, -1, 8, -1, -1, -1, -1)
                                  : cv::Matx<int, 3, 3>(-1, -middle, -1, 0, 0, 0, 1, middle, 1));
  Peer peer = weightedPeer(layout, weights, 1);
  if (layout.type == PixelType::U16) return peer;
#define CALL_UNLESS_U16(name, ...) \
  (isFloat(layout.type) ? CALL_FOR_TYPE(name, 32f, __VA_ARGS__) : CALL_FOR_TYPE(name, 8u, __VA_ARGS__))
  peer.run = filter == "sobel"     ? CALL_UNLESS_U16(nppiFilterSobelHorizBorder)
             : filter == "prewitt" ? CALL_UNLESS_U16(nppiFilterPrewittHorizBorder)
                                   : CALL_UNLESS_U16(nppiFilterLaplaceBorder, NPP_MASK_SIZE_3_X_3);
  return peer;
}

Peer triangularPeer(const Layout& layout) {
  cv::Mat_<int> weights(5, 5, 1);
  weights(cv::Rect(1, 1, 3, 3)) = 2;
  weights(2, 2) = 3;
  return weightedPeer(layout, weights, 35);
}

/// A mask's size fixes the sigma, at 0.4 + side / 5. Other sizes are given their weights.
Peer gaussianPeer(const Layout& layout, int side, double sigma) {
  const std::map<int, NppiMaskSize> masks{{3, NPP_MASK_SIZE_3_X_3},
                                          {5, NPP_MASK_SIZE_5_X_5},
                                          {7, NPP_MASK_SIZE_7_X_7},
                                          {15, NPP_MASK_SIZE_15_X_15}};
  if (masks.contains(side)) return {CALL(nppiFilterGaussBorder, masks.at(side))};
  return {
      CALL(nppiFilterGaussAdvancedBorder, side, onDevice<float>(cv::getGaussianKernel(side, sigma, CV_32F)))};
}

Peer unsharpPeer(const Layout& layout, float radius, float sigma, float amount) {
  int bytes = 0;
  requireSuccess(BY_TYPE(nppiFilterUnsharpGetBufferSize, )(radius, sigma, &bytes));
  const auto buffer = onDevice(std::vector<Npp8u>(bytes + 1));
  const auto bound = [&]<typename T, typename... Rest>(NppStatus (*function)(const T*, Rest...)) -> Run {
    return [=, stream = defaultStream()](const DeviceImage& in, const DeviceImage& out) {
      requireSuccess(function(reinterpret_cast<const T*>(in.data), static_cast<int>(in.pitch), {0, 0},
                              reinterpret_cast<T*>(out.data), static_cast<int>(out.pitch),
                              {in.layout.width, in.layout.height}, radius, sigma, amount, 0,
                              NPP_BORDER_REPLICATE, buffer.get(), stream));
    };
  };
  if (layout.type == PixelType::U8) return {bound(FOR_CHANNELS(nppiFilterUnsharpBorder, 8u, _Ctx))};
  if (layout.type == PixelType::U16) return {bound(FOR_CHANNELS(nppiFilterUnsharpBorder, 16u, _Ctx))};
  return {bound(FOR_CHANNELS(nppiFilterUnsharpBorder, 32f, _Ctx))};
}

Peer medianPeer(const Layout& layout, NppiSize mask, NppiPoint centre) {
  if (isFloat(layout.type) && mask.width > 5) return {};  // it faults on an image of this size
  Npp32u bytes = 0;
  requireSuccess(BY_TYPE(nppiFilterMedianBorderGetBufferSize, _Ctx)(
      {layout.width, layout.height}, mask, &bytes, NPP_BORDER_REPLICATE, defaultStream()));
  return {CALL(nppiFilterMedianBorder, mask, centre, onDevice(std::vector<Npp8u>(bytes + 1)))};
}

Peer morphologyPeer(bool erodes, const Layout& layout, NppiSize mask, NppiPoint centre) {
  if (mask.width == 3) return {erodes ? CALL(nppiErode3x3Border) : CALL(nppiDilate3x3Border)};
  const auto square = onDevice(std::vector<Npp8u>(mask.width * mask.height, 1));
  return {erodes ? CALL(nppiErodeBorder, square, mask, centre)
                 : CALL(nppiDilateBorder, square, mask, centre)};
}

Peer bilateralPeer(const FilterCall& call) {
  const Layout& layout = call.image.layout();
  if (layout.channels == 4) return {};
  const auto range = static_cast<float>(call.real("sigma_range") * call.fullScale / 255);
  const float space = call.real("sigma_space");
  const auto oneOf = [&](auto grey, auto colour) {
    return Peer{calling(layout.channels == 1 ? grey : colour, call.integer("radius"), 1, range * range,
                        space * space)};
  };
  if (layout.type == PixelType::U8)
    return oneOf(nppiFilterBilateralGaussBorder_8u_C1R_Ctx, nppiFilterBilateralGaussBorder_8u_C3R_Ctx);
  if (layout.type == PixelType::U16)
    return oneOf(nppiFilterBilateralGaussBorder_16u_C1R_Ctx, nppiFilterBilateralGaussBorder_16u_C3R_Ctx);
  return oneOf(nppiFilterBilateralGaussBorder_32f_C1R_Ctx, nppiFilterBilateralGaussBorder_32f_C3R_Ctx);
}

}  // namespace

std::string peerVersion() {
  const NppLibraryVersion& version = *nppGetLibVersion();
  return fmt::format("NPP {}.{}.{}", version.major, version.minor, version.build);
}

Peer peerOf(const std::string& filter, const FilterCall& call) {
  const Layout& layout = call.image.layout();
  if (filter == "gradient") return {};
  if (filter == "sobel" || filter == "prewitt" || filter == "laplacian") return edgePeer(filter, layout);
  if (filter == "triangular") return triangularPeer(layout);
  if (filter == "bilateral") return bilateralPeer(call);
  if (filter == "convolution") {
    const Weights& weights = call.parameters.at("weights").weights();
    return weightedPeer(layout, cv::Mat(weights.values).reshape(1, weights.rows()), call.integer("divisor"));
  }

  const int radius = call.integer("radius");
  const NppiSize mask{2 * radius + 1, 2 * radius + 1};
  const NppiPoint centre{radius, radius};
  if (filter == "gaussian") return gaussianPeer(layout, mask.width, call.real("sigma"));
  if (filter == "unsharp")
    return unsharpPeer(layout, call.real("radius"), call.real("sigma"), call.real("amount"));
  if (filter == "median") return medianPeer(layout, mask, centre);
  if (filter == "box") return {CALL(nppiFilterBoxBorder, mask, centre)};
  return morphologyPeer(filter == "erode", layout, mask, centre);
}

}  // namespace seamscope::test
