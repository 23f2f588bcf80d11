#include <fcntl.h>

#include <cstdio>
#include <iostream>
#include <map>

#include "core/process/temp_folder.hpp"
#include "gpu/devices.hpp"
#include "gpu/emulator/emulator_device.hpp"
#include "gpu/emulator/stopping.hpp"
#include "gpu/history/history.hpp"
#include "gpu/memory/plan_cost.hpp"
#include "gpu/plan_tracer/plan_tracer.hpp"
#include "gpu/runtime/program_main.hpp"
#include "gpu/sandbox/messages.hpp"
#include "gpu/tracer/traced_run.hpp"

namespace seamscope::sandbox {
namespace {

/// Of the exception being handled.
Reply replyToError() {
  using Status = Reply::Status;
  Reply reply{currentErrorIsOutOfMemory() ? Status::OutOfMemory : Status::Failed};
  reply.messages.emplace_back().text = currentErrorMessage();
  try {
    throw;
  } catch (const CompileError& error) {
    reply = {Status::NotCompiled, error.messages()};
  } catch (const KernelFault& error) {
    reply.status = Status::Faulted;
    reply.fault = error.fault().kind;
  } catch (const LaunchError&) {
    reply.status = Status::NotLaunched;
  } catch (const Cancelled&) {
    reply.status = Status::Cancelled;
  } catch (const std::exception&) {  // as it stands
  }
  return reply;
}

/// Answers the parent's requests until the parent has gone or a kernel has faulted. The current folder is the
/// sandbox's temporary folder.
class Server {
 public:
  Server(const Descriptor& parent, Progress& progress, std::string device)
      : parent_(parent), progress_(progress), name_(std::move(device)) {}

  void serve() {
    try {
      device();
    } catch (const Error&) {  // the first request tries again, and reports it
    }
    for (Request request; receive(parent_, request);) {
      Reply reply;
      std::size_t sent = 0;
      try {
        std::visit([&](const auto& each) { answer(each, reply); }, request);
        if (const auto* transfer = std::get_if<Transfer>(&request);
            transfer != nullptr && !transfer->toDevice)
          sent = rows_.size();
      } catch (const std::exception&) {
        reply = replyToError();
      }
      std::fflush(stdout);
      if (!send(parent_, reply) || !parent_.send(rows_.data(), sent) ||
          reply.status == Reply::Status::Faulted)
        return;
    }
  }

 private:
  Device& device() {
    if (name_ != "emulator") return gpus_.open(name_);
    if (!emulator_) emulator_ = openEmulator(std::filesystem::current_path());
    return *emulator_;
  }

  void answer(const Load& load, Reply& /*reply*/) { device().load(load.program, load.schedule, progress_); }
  void answer(const Describe& describe, Reply& reply) { reply.kernel = device().kernelInfo(describe.kernel); }
  void answer(const Occupy& occupy, Reply& reply) { reply.occupancy = device().occupancy(occupy.launch); }
  void answer(const Release& release, Reply& /*reply*/) { memory_.erase(release.memory); }
  void answer(const Fill& fill, Reply& /*reply*/) { device().fill(fill.begin, fill.bytes, fill.value); }

  void answer(const Allocate& allocate, Reply& reply) {
    DeviceMemory memory = device().allocate(allocate.bytes);
    std::byte* address = memory.get();
    memory_[address] = std::move(memory);
    reply.address = reinterpret_cast<std::uintptr_t>(address);
  }

  void answer(const Transfer& transfer, Reply& /*reply*/) {
    const auto& [begin, pitch, rowBytes, rows, toDevice] = transfer;
    rows_.resize(rowBytes * rows);
    if (!toDevice) return device().copyRows(rows_.data(), rowBytes, begin, pitch, rowBytes, rows);
    if (parent_.receive(rows_.data(), rows_.size()))
      device().copyRows(begin, pitch, rows_.data(), rowBytes, rowBytes, rows);
  }

  void answer(const Run& run, Reply& reply) {
    std::vector<BoundLaunch> launches;
    launches.reserve(run.launches.size());
    for (const Launch& launch : run.launches) launches.push_back({&launch, run.values.at(launches.size())});
    reply.milliseconds = device().run(launches, run.schedule, progress_);
  }

  void answer(const Follow& follow, Reply& reply) {
#ifdef SEAMSCOPE_HAS_CUDA
    if (!tracer_ && name_ != "emulator") tracer_ = ptx::openGpuTracer(device());
#endif
    if (!tracer_) tracer_ = tracer::openTracer(std::filesystem::current_path());
    reply.trace = tracer_->trace(follow.plan, follow.limits, progress_);
  }

  void answer(const Explain& explain, Reply& reply) {
    std::unique_ptr<history::PlanReplay>& replay = replays_.at(explain.slot);
    if (explain.plan) {
      replay.reset();
      replay = std::make_unique<history::PlanReplay>(*explain.plan, std::filesystem::current_path());
    }
    reply.history = history::historyOf(explain.query, *replay, progress_);
  }

  void answer(const CountMemory& request, Reply& reply) {
    reply.memory = counter_.count(request.plan, request.budget, progress_);
  }

  const Descriptor& parent_;
  Progress& progress_;
  std::string name_;
  Devices gpus_;
  std::unique_ptr<Device> emulator_;
  std::unique_ptr<Tracer> tracer_;
  std::array<std::unique_ptr<history::PlanReplay>, keptPlans> replays_;
  memory::MemoryCounter counter_{std::filesystem::current_path()};
  std::map<std::byte*, DeviceMemory> memory_;
  std::vector<std::byte> rows_;
};

void serve(const Descriptor& parent, Board& board, const std::string& device) {
  emulator::catchFaults(board.crashReport);
  Server(parent, board.progress, device).serve();
}

}  // namespace
}  // namespace seamscope::sandbox

int main(int argc, char** argv) {
  using namespace seamscope;
  constexpr int parent = 3;
  constexpr int board = 4;
  const std::string_view role = argc >= 3 && fcntl(parent, F_SETFD, FD_CLOEXEC) == 0 ? argv[1] : "";
  if (role == "program") return runtime::runProgramMain(Descriptor(parent), argc - 2, argv + 2);
  if (role == "janitor") {
    tidyUpAfter(Descriptor(parent), argv[2]);
  } else if (role == "device") {
    sandbox::serve(Descriptor(parent), *sandbox::mapBoard(Descriptor(board)), argv[2]);
  } else {
    std::cerr << "seamscope-runner is started by seamscope, to run kernels that may crash.\n";
    return 2;
  }
  return 0;
}
