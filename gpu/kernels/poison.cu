#include "gpu/kernels/registration.cuh"

namespace seamscope::KERNEL_BUILD {

/// Keeps, of a pixel's bits in `survivors`, those of the samples whose every byte is still `poison`.
/// It runs on the device so that the result need not visit the host before it is shown.
template <typename T>
__global__ void findPoison(Pitched<const T> output, int poison, Pitched<u8> survivors, Pitched<u8> any) {
  const int x = pixelX(), y = pixelY();
  if (!output.contains(x, y)) return;
  int samples = 0;
  for (int c = 0; c < output.channels; ++c) {
    const auto* bytes = reinterpret_cast<const u8*>(&output(x, y, c));
    bool poisoned = true;
    for (std::size_t i = 0; i < sizeof(T); ++i) poisoned &= bytes[i] == poison;
    if (poisoned) samples |= 1 << c;
  }
  samples &= survivors(x, y, 0);
  survivors(x, y, 0) = static_cast<u8>(samples);
  if (samples != 0 && any(0, 0, 0) == 0) any(0, 0, 0) = 1;  // many threads may store, but all the same value
}

void addPoison(KernelTable& table) {
  using i32 = int;
  using f64 = double;
  ADD_FOR_EACH_TYPE(table, findPoison);
  ADD_KERNEL(table, findPoison<i32>);
  ADD_KERNEL(table, findPoison<f64>);
}

}  // namespace seamscope::KERNEL_BUILD
