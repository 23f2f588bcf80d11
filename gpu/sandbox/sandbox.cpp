#include "gpu/sandbox/sandbox.hpp"

#include <bit>
#include <cstring>

#include "core/source/host_compiler.hpp"
#include "gpu/sandbox/runner_link.hpp"

namespace seamscope {
namespace {

using namespace sandbox;

// The child's addresses carry a bit that none of this process's has, which gives a copy its direction.
constexpr std::uintptr_t childMark = std::uintptr_t{1} << 62;

bool isInChild(const std::byte* address) {
  return (reinterpret_cast<std::uintptr_t>(address) & childMark) != 0;
}

std::byte* inChild(const std::byte* address) {
  return std::bit_cast<std::byte*>(reinterpret_cast<std::uintptr_t>(address) & ~childMark);
}

Run requestFor(std::span<const BoundLaunch> launches, const Schedule& schedule) {
  Run run{.schedule = schedule};
  run.schedule.writes = {inChild(schedule.writes.buffer), inChild(schedule.writes.marks),
                         schedule.writes.bytes};
  for (const auto& [launch, values] : launches) {
    run.launches.push_back({launch->kernel, launch->grid, launch->block, launch->sharedBytes});
    for (auto& value : run.values.emplace_back(values)) {
      if (auto* image = std::get_if<DeviceImage>(&value)) image->data = inChild(image->data);
      if (auto* packed = std::get_if<Packed<DeviceImage>>(&value)) {
        for (auto& link : packed->links) link.buffer.data = inChild(link.buffer.data);
      }
    }
  }
  return run;
}

class IsolatedDevice final : public Device, public Tracer {
 public:
  // It starts at once, so that the GPU is ready by the time that the source has been read.
  IsolatedDevice(DeviceInfo info, const TempFolder& temp) : info_(std::move(info)), temp_(temp) { link(); }

  const DeviceInfo& info() const override { return info_; }
  KernelInfo kernelInfo(const std::string& name) const override { return ask(Describe{name}).kernel; }
  std::optional<Occupancy> occupancy(const Launch& launch) const override {
    return ask(Occupy{launch}).occupancy;
  }

  DeviceMemory allocate(std::size_t bytes) override {
    auto* address = std::bit_cast<std::byte*>(ask(Allocate{bytes}).address | childMark);
    return {address, [this, life = restarts_](std::byte* memory) {
              try {
                if (life == restarts_) ask(Release{inChild(memory)});
              } catch (const Error&) {  // then the memory has gone with the process
              }
            }};
  }

  void fill(std::byte* begin, std::size_t bytes, std::byte value) override {
    ask(Fill{inChild(begin), bytes, value});
  }

  void copyRows(std::byte* to, std::size_t toPitch, const std::byte* from, std::size_t fromPitch,
                std::size_t rowBytes, std::size_t rows) override {
    const bool toDevice = isInChild(to);
    // In bands that both processes' caches hold, of rows that follow each other here.
    constexpr std::size_t bandBytes = 4 << 20;
    const std::size_t band =
        (toDevice ? fromPitch : toPitch) == rowBytes ? std::max<std::size_t>(bandBytes / rowBytes, 1) : 1;
    for (std::size_t row = 0; row < rows; row += band, to += band * toPitch, from += band * fromPitch) {
      const std::size_t count = std::min(band, rows - row);
      Progress unreported;
      ask(Transfer{inChild(toDevice ? to : from), toDevice ? toPitch : fromPitch, rowBytes, count, toDevice},
          {}, unreported, {from, toDevice ? count * rowBytes : 0});
      if (!toDevice && !link_->socket().receive(to, count * rowBytes)) buryDead();
    }
  }

  double run(std::span<const BoundLaunch> launches, const Schedule& schedule, Progress& progress) override {
    RunnerLink::Patience patience{.launches = launches.size()};
    if (schedule.timeoutSeconds > 0) patience.seconds = schedule.timeoutSeconds;
    const double milliseconds = ask(requestFor(launches, schedule), patience, progress).milliseconds;
    remarks_ = postMortem().remarks();
    return milliseconds;
  }

  double timeCopies(std::byte* /*to*/, std::byte* /*from*/, std::size_t /*bytes*/, int /*copies*/) override {
    throw Error("Copies are timed on the device itself, not in its sandbox.");
  }

  std::unique_ptr<TextureLink> linkTexture(unsigned /*texture*/) override {
    throw InteropUnavailable("this kernel runs in a process of its own");
  }

  void load(const Program& program, const Schedule& schedule, Progress& progress) override {
    const bool disturbed = info_.emulated ? schedule.watch : schedule.shake;
    if (loaded_ && loaded_->first == program && loaded_->second == disturbed) return;
    progress.begin(Phase::Compiling);
    loaded_.reset();
    files_ = program.files;
    ask(Load{program, schedule}, {}, progress);
    loaded_ = {program, disturbed};
  }

  Trace trace(const Plan& plan, const TraceLimits& limits, Progress& progress) override {
    if (plan.program) files_ = plan.program->files;
    loaded_.reset();  // its files are no longer those of the loaded program
    // A GPU's kernels stop by themselves after that time, in each of several passes.
    return ask(Follow{plan, limits}, {info_.emulated ? limits.seconds : 60 + 4 * limits.seconds}, progress)
        .trace;
  }

  ByteHistory history(const std::shared_ptr<const Plan>& plan, const HistoryQuery& query,
                      Progress& progress) override {
    if (plan->program) files_ = plan->program->files;
    loaded_.reset();
    Explain request{static_cast<std::size_t>(std::ranges::find(kept_, plan) - kept_.begin()), {}, query};
    if (request.slot == keptPlans) {
      request = {plansSent_++ % keptPlans, *plan, query};
      kept_.at(request.slot) = nullptr;
    }
    const std::size_t slot = request.slot;
    Reply reply = ask(std::move(request), {.launches = plan->launches.size()}, progress);
    kept_.at(slot) = plan;
    return std::move(reply.history);
  }

  MemoryCost memoryCost(const Plan& plan, std::uint64_t budget, Progress& progress) override {
    if (plan.program) files_ = plan.program->files;
    loaded_.reset();
    constexpr double seconds = 60;  // the budget ends it long before, unless the kernel loops with no access
    return ask(CountMemory{plan, budget}, {seconds}, progress).memory;
  }

  int restarts() const override { return restarts_; }
  Remarks takeRemarks() override { return std::exchange(remarks_, {}); }

 private:
  RunnerLink& link() const {
    if (!link_) link_.emplace(temp_, info_.id);
    return *link_;
  }

  PostMortem postMortem() const { return {files_, *link_}; }

  void forgetProcess() const {
    link_.reset();
    loaded_.reset();
    kept_ = {};
    ++restarts_;
  }

  [[noreturn]] void buryDead() const {
    if (!link_->wasKilled()) bury(postMortem().ofDeath());
    forgetProcess();
    throw Error(
        "The kernel could not run, because something else killed its process. The system does that when "
        "memory "
        "runs out, so try a smaller image.");
  }

  [[noreturn]] void bury(const KernelFault& fault) const {
    remarks_ = postMortem().remarks();
    forgetProcess();
    throw fault;
  }

  Reply ask(const Request& request) const {
    Progress unreported;
    return ask(request, {}, unreported);
  }

  Reply ask(const Request& request, const RunnerLink::Patience& patience, Progress& progress,
            std::span<const std::byte> payload = {}) const {
    Reply reply;
    switch (link().ask(request, reply, patience, progress, payload)) {
      case RunnerLink::Ending::Died:
        buryDead();
      case RunnerLink::Ending::TimedOut:
        bury(postMortem().ofTimeout(patience.seconds));
      case RunnerLink::Ending::Abandoned:
        forgetProcess();
        throw Cancelled();
      case RunnerLink::Ending::Replied:
        break;
    }
    using Status = Reply::Status;
    if (reply.status == Status::Done) return reply;
    if (reply.status == Status::Faulted) bury(postMortem().ofReply(reply));
    if (reply.status == Status::NotCompiled) throw CompileError(reply.messages);
    if (reply.status == Status::Cancelled) throw Cancelled();
    const std::string& message = reply.messages.at(0).text;
    if (reply.status == Status::NotLaunched) throw LaunchError(message);
    if (reply.status == Status::OutOfMemory) throw OutOfMemory(message);
    throw Error(message);
  }

  DeviceInfo info_;
  const TempFolder& temp_;
  std::vector<std::string> files_;
  // Even a question can find that the process has gone.
  mutable std::optional<RunnerLink> link_;
  mutable std::optional<std::pair<Program, bool>> loaded_;
  /// The plans that the child has in its slots.
  mutable std::array<std::shared_ptr<const Plan>, keptPlans> kept_;
  std::size_t plansSent_ = 0;
  mutable Remarks remarks_;
  mutable int restarts_ = 0;
};

class ProcessSandbox final : public Sandbox {
 public:
  ProcessSandbox(const DeviceInfo& device, int architecture) : info_(device), architecture_(architecture) {
    writeEmbeddedHeaders(temp_.folder());
  }

  IsolatedDevice& device() override {
    if (!device_) device_ = std::make_unique<IsolatedDevice>(info_, temp_);
    return *device_;
  }

  IsolatedDevice& host() override {
    if (!host_) host_ = std::make_unique<IsolatedDevice>(DeviceInfo{"emulator", "CPU", true}, temp_);
    return *host_;
  }

  Tracer& deviceTracer() override { return device(); }
  Tracer& trialTracer() override { return host(); }

  Tracer& tracer() override {
    if (!tracer_) tracer_ = isolateTracer(temp_);
    return *tracer_;
  }

  const TempFolder& tempFolder() const override { return temp_; }
  int architecture() const override { return architecture_; }

 private:
  TempFolder temp_;
  std::unique_ptr<IsolatedDevice> device_;
  std::unique_ptr<IsolatedDevice> host_;
  std::unique_ptr<Tracer> tracer_;
  DeviceInfo info_;
  int architecture_;
};

}  // namespace

std::unique_ptr<Tracer> isolateTracer(const TempFolder& temp) {
  return std::make_unique<IsolatedDevice>(DeviceInfo{"emulator", "CPU", true}, temp);
}

std::unique_ptr<Sandbox> makeSandbox(const DeviceInfo& device, int architecture) {
  return std::make_unique<ProcessSandbox>(device, architecture);
}

}  // namespace seamscope
