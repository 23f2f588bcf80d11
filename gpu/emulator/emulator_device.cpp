#include "gpu/emulator/emulator_device.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <numeric>

#include "core/support/parallel.hpp"
#include "gpu/emulator/fast_scheduler.hpp"
#include "gpu/emulator/seeded_scheduler.hpp"

namespace seamscope {
namespace {

using namespace emulator;

double millisecondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Which block runs at each turn.
class BlockOrder {
 public:
  BlockOrder(std::uint64_t blocks, bool shake, std::mt19937_64& random) : shuffled_(shake ? blocks : 0) {
    std::iota(shuffled_.begin(), shuffled_.end(), 0);
    std::shuffle(shuffled_.begin(), shuffled_.end(), random);
  }
  std::uint64_t operator[](std::uint64_t turn) const { return shuffled_.empty() ? turn : shuffled_[turn]; }

 private:
  std::vector<std::uint64_t> shuffled_;
};

class EmulatorDevice final : public Device {
 public:
  const DeviceInfo& info() const override { return info_; }

  KernelInfo kernelInfo(const std::string& name) const override {
    return {kernels_.find(name).signature, info_.limits.threads};
  }

  std::optional<Occupancy> occupancy(const Launch& /*launch*/) const override { return std::nullopt; }

  DeviceMemory allocate(std::size_t bytes) override {
    static constexpr std::align_val_t alignment{256};
    return {static_cast<std::byte*>(operator new(bytes, alignment)),
            [](std::byte* memory) { operator delete(memory, alignment); }};
  }

  void fill(std::byte* begin, std::size_t bytes, std::byte value) override {
    std::fill_n(begin, bytes, value);
  }

  void copyRows(std::byte* to, std::size_t toPitch, const std::byte* from, std::size_t fromPitch,
                std::size_t rowBytes, std::size_t rows) override {
    for (std::size_t row = 0; row < rows; ++row)
      std::memcpy(to + row * toPitch, from + row * fromPitch, rowBytes);
  }

  double run(std::span<const BoundLaunch> launches, const Schedule& schedule, Progress& progress) override {
    const auto start = std::chrono::steady_clock::now();
    std::mt19937_64 random(schedule.seed);
    for (const BoundLaunch& launch : launches) {
      const KernelTable& table = schedule.watch ? watchedKernels_ : kernels_;
      const KernelCall call(table.find(launch.launch->kernel).entry, launch);
      const BlockOrder order(call.blocks(), schedule.shake, random);
      const auto blocks = static_cast<std::int64_t>(call.blocks());
      const double blockShare = 1 / static_cast<double>(call.blocks() * launches.size());

      if (schedule.watch) {
        SeededScheduler scheduler(call, launch, random);
        for (std::int64_t turn = 0; turn < blocks; ++turn) {
          scheduler.runBlock(order[turn]);
          progress.advance(blockShare);
        }
        continue;
      }
      constexpr std::int64_t threadsPerTask = 8192;
      parallelFor(blocks, threadsPerTask / std::ssize(call.threads()),
                  [&](std::int64_t first, std::int64_t end) {
                    FastScheduler scheduler(call);
                    for (std::int64_t turn = first; turn < end; ++turn) {
                      progress.checkpoint();
                      scheduler.runBlock(order[turn]);
                    }
                    progress.advance(blockShare * static_cast<double>(end - first));
                  });
    }
    return millisecondsSince(start);
  }

  double timeCopies(std::byte* to, std::byte* from, std::size_t bytes, int copies) override {
    const auto start = std::chrono::steady_clock::now();
    for (; copies > 0; --copies, std::swap(to, from)) std::memcpy(to, from, bytes);
    return millisecondsSince(start);
  }

  std::unique_ptr<TextureLink> linkTexture(unsigned /*texture*/) override {
    throw InteropUnavailable("the emulator's result is in host memory");
  }

 private:
  DeviceInfo info_{"emulator", "CPU emulator", true, {.sharedBytes = sharedMemoryBytes}};
  KernelTable kernels_{emulated_kernels::addAll};
  KernelTable watchedKernels_{watched_kernels::addAll};
};

}  // namespace

std::unique_ptr<Device> openEmulator() {
  return std::make_unique<EmulatorDevice>();
}

}  // namespace seamscope
