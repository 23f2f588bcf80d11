#pragma once

#include "gpu/crash/crash_report.hpp"

// How a child process tells why its kernel stopped. It cannot throw: the kernel's stack may be in ruins.
namespace seamscope::emulator {

/// From now on a crash, or SIGALRM, ends this process and fills in the report. Fibers get a deeper stack.
void catchFaults(CrashReport& report);

/// Lets the calling thread handle a signal when its own stack has overflowed.
void giveSignalsAStack();

/// While several cores run one launch, each holds one of these. SIGALRM is passed on to that of the lowest
/// rank, so that it finds the thread that is stuck, and not a core that has nothing left to do.
class BusyCore {
 public:
  /// Below BlockOrder::mostBatchesInRound.
  explicit BusyCore(std::size_t rank);
  ~BusyCore();
  BusyCore(const BusyCore&) = delete;
  BusyCore& operator=(const BusyCore&) = delete;

 private:
  std::size_t rank_;
};

struct Interrupted {
  const char* instruction;
  const void* stack;
};
/// Where a thread was when a signal came. `context` is the handler's last argument.
Interrupted interruptedAt(const void* context);

/// `action` is what the current thread did, as in "divided by zero".
[[noreturn]] void stopKernel(Fault::Kind kind, const char* action, const void* instruction);
[[noreturn]] void stopKernel(Fault::Kind kind, const char* action, const char* file, int line);

/// How the records that -fsanitize=alignment and float-cast-overflow pass to their handlers begin.
struct SanitizerSite {
  const char* file;
  int line;
};
/// Of a float to an integer that cannot hold it. Only a run's first is kept.
void reportConversion(const SanitizerSite& site);

/// Where the watched kernel last was, for a signal that arrives while the emulator's own code runs.
inline thread_local constinit const void* lastSite = nullptr;

}  // namespace seamscope::emulator
