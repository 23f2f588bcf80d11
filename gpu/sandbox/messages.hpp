#pragma once

#include <variant>

#include "core/plan/device.hpp"
#include "core/process/descriptor.hpp"
#include "core/trace/byte_history.hpp"
#include "core/trace/memory_cost.hpp"
#include "gpu/crash/crash_report.hpp"

// What passes between an isolated device and its child process: one reply for each request.
namespace seamscope::sandbox {

struct Load {
  Program program;
  Schedule schedule;
};

struct Describe {
  std::string kernel;
};

struct Occupy {
  Launch launch;
};

struct Allocate {
  std::size_t bytes = 0;
};

struct Release {
  std::byte* memory = nullptr;
};

struct Fill {
  std::byte* begin = nullptr;
  std::size_t bytes = 0;
  std::byte value{};
};

/// The packed rows follow the request, or the reply if that is Done.
struct Transfer {
  std::byte* begin = nullptr;
  std::size_t pitch = 0;
  std::size_t rowBytes = 0;
  std::size_t rows = 0;
  bool toDevice = false;
};

struct Run {
  /// Without their arguments, which `values` has for each.
  std::vector<Launch> launches;
  std::vector<decltype(BoundLaunch::values)> values;
  Schedule schedule;
};

struct Follow {
  Plan plan;
  TraceLimits limits;
};

/// The child keeps so many plans, with what it has learned about them.
inline constexpr std::size_t keptPlans = 6;

struct Explain {
  std::size_t slot = 0;
  /// Set where the slot is to get another.
  std::optional<Plan> plan;
  HistoryQuery query;
};

struct CountMemory {
  Plan plan;
  std::uint64_t budget = 0;
};

using Request = std::variant<Load, Describe, Occupy, Allocate, Release, Fill, Transfer, Run, Follow, Explain,
                             CountMemory>;

struct Reply {
  /// All but the first are the exception to throw. After Faulted the child ends.
  enum class Status { Done, Failed, OutOfMemory, NotLaunched, NotCompiled, Faulted, Cancelled };

  Status status = Status::Done;
  std::vector<SourceMessage> messages;
  Fault::Kind fault = Fault::Kind::Crash;

  KernelInfo kernel;
  std::optional<Occupancy> occupancy;
  std::uintptr_t address = 0;
  double milliseconds = 0;
  Trace trace;
  ByteHistory history;
  MemoryCost memory;
};

// Each returns false when the other process has gone.
bool send(const Descriptor& socket, const Request& request);
bool send(const Descriptor& socket, const Reply& reply);
bool receive(const Descriptor& socket, Request& request);
bool receive(const Descriptor& socket, Reply& reply);

/// What both processes see while a kernel runs.
struct Board {
  Progress progress;
  emulator::CrashReport crashReport;
};

struct Unmap {
  void operator()(Board* board) const;
};
/// `memory` is a file of a Board's size. Throws Error.
std::unique_ptr<Board, Unmap> mapBoard(const Descriptor& memory);

}  // namespace seamscope::sandbox
