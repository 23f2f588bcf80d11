#include "gpu/emulator/emulator_device.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>

#include "core/support/parallel.hpp"
#include "gpu/emulator/block_order.hpp"
#include "gpu/emulator/fast_scheduler.hpp"
#include "gpu/emulator/module.hpp"
#include "gpu/emulator/texture.hpp"
#include "gpu/emulator/watched_launch.hpp"
#include "gpu/loading/loaded_program.hpp"
#include "gpu/sandbox/sandbox.hpp"

namespace seamscope {
namespace {

using namespace emulator;

double millisecondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

class EmulatorDevice final : public Device {
 public:
  explicit EmulatorDevice(std::filesystem::path temp) : temp_(std::move(temp)) {}

  const DeviceInfo& info() const override { return info_; }

  KernelInfo kernelInfo(const std::string& name) const override {
    const std::optional<std::size_t> own = loaded_.indexOf(name);
    if (!own) return {kernels_.find(name).signature, info_.limits.threads};
    // Several kernels' shared variables cannot be told apart.
    const bool alone = loaded_.program().entries.size() == 1;
    return loaded_.infoOf(*own, info_.limits.threads, alone ? loaded_.module().sharedBytes() : 0,
                          mostSharedMemoryBytes);
  }

  std::optional<Occupancy> occupancy(const Launch& /*launch*/) const override { return std::nullopt; }

  DeviceMemory allocate(std::size_t bytes) override {
    static constexpr std::align_val_t alignment{256};
    auto* memory = static_cast<std::byte*>(operator new(bytes, alignment));
    allocations_->push_back({memory, bytes});
    return {memory, [allocations = allocations_](std::byte* begin) {
              std::erase_if(*allocations, [&](const AddressRange& range) { return range.begin == begin; });
              operator delete(begin, alignment);
            }};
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
    loaded_.resetVariables(launches);
    const auto start = std::chrono::steady_clock::now();
    std::mt19937_64 random(schedule.seed);
    for (const BoundLaunch& planned : launches) {
      std::list<Texture> textures;
      const BoundLaunch launch = withTextures(planned, textures);
      runLaunch(launch, schedule, 1 / static_cast<double>(launches.size()), random, progress);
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

  void load(const Program& program, const Schedule& schedule, Progress& progress) override {
    if (temp_.empty()) return Device::load(program, schedule, progress);
    loaded_.load(program, schedule.watch, temp_);
  }

  Sandbox& sandbox() override {
    if (!sandbox_) sandbox_ = makeSandbox(info_, oldestArchitecture);
    return *sandbox_;
  }

 private:
  /// What a file's `#if __CUDA_ARCH__` sees. The oldest is the least likely to choose inline PTX.
  static constexpr int oldestArchitecture = 75;

  void runLaunch(const BoundLaunch& launch, const Schedule& schedule, double share, std::mt19937_64& random,
                 Progress& progress) {
    const std::string& name = launch.launch->kernel;
    const std::optional<std::size_t> own = loaded_.indexOf(name);
    const KernelCall call(own ? loaded_.module().entry(*own) : kernels_.find(name).entry, launch);
    if (own && loaded_.program().sequential) return call.runThread();
    if (schedule.watch && own) {
      const Module& module = loaded_.module();
      return runWatched({call, launch, schedule, *allocations_, &module, module.hooksSeeAll()}, random,
                        progress, share);
    }
    if (schedule.watch) {
      const KernelCall watched(watchedKernels_.find(name).entry, launch);
      const KernelCall* unwatched = schedule.timeoutSeconds > 0 ? nullptr : &call;
      return runWatched({watched, launch, schedule, *allocations_, nullptr, true, unwatched}, random,
                        progress, share);
    }

    const BlockOrder order(*launch.launch, schedule.shake, random);
    const auto blocks = static_cast<std::int64_t>(call.blocks());
    const double blockShare = share / static_cast<double>(call.blocks());
    constexpr std::int64_t threadsPerTask = 8192;
    parallelFor(blocks, threadsPerTask / std::ssize(call.threads()),
                [&](std::int64_t first, std::int64_t end) {
                  FastScheduler scheduler(call);
                  for (std::int64_t turn = first; turn < end; ++turn) {
                    progress.checkpoint();
                    scheduler.runBlock(order.blockAt(turn));
                  }
                  progress.advance(blockShare * static_cast<double>(end - first));
                });
  }

  DeviceInfo info_{"emulator", "CPU emulator", true, {.sharedBytes = sharedMemoryBytes}};
  KernelTable kernels_{emulated_kernels::addAll};
  KernelTable watchedKernels_{watched_kernels::addAll};
  std::shared_ptr<std::vector<AddressRange>> allocations_ = std::make_shared<std::vector<AddressRange>>();
  std::filesystem::path temp_;
  LoadedProgram<Module> loaded_;
  std::unique_ptr<Sandbox> sandbox_;
};

}  // namespace

std::unique_ptr<Device> openEmulator(const std::filesystem::path& temp) {
  return std::make_unique<EmulatorDevice>(temp);
}

}  // namespace seamscope
