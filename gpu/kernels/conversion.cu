#include "gpu/kernels/registration.cuh"

namespace seamscope::KERNEL_BUILD {

template <typename T>
__global__ void toFloat(Pitched<const T> in, Pitched<float> out, float divisor) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c) out(x, y, c) = static_cast<float>(in(x, y, c)) / divisor;
}

template <typename T>
__global__ void fromFloat(Pitched<const float> in, Pitched<T> out, float factor) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c) out(x, y, c) = rounded<T>(in(x, y, c) * factor);
}

void addConversion(KernelTable& table) {
  ADD_FOR_EACH_TYPE(table, toFloat);
  ADD_FOR_EACH_TYPE(table, fromFloat);
}

}  // namespace seamscope::KERNEL_BUILD
