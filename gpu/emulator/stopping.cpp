#include "gpu/emulator/stopping.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <bit>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "gpu/emulator/block_order.hpp"
#include "gpu/emulator/fiber.hpp"
#include "gpu/emulator/module.hpp"
#include "gpu/emulator/speculation.hpp"
#include "gpu/emulator/watcher.hpp"
#include "gpu/language/thread_state.hpp"

namespace seamscope::emulator {
namespace {

CrashReport* crashReport = nullptr;
/// By rank, and 0 where there is none. Only a child process fills it in, and that runs one launch at a time.
std::array<std::atomic<pthread_t>, BlockOrder::mostBatchesInRound> busyCores;

/// Returns false where the calling core is the one to answer.
bool passTimeoutOn() {
  for (const pthread_t core : busyCores) {
    if (core != 0) return core != pthread_self() && pthread_kill(core, SIGALRM) == 0;
  }
  return false;
}

void setLine(CodeSite& site, const char* file, int line) {
  std::snprintf(site.file.data(), site.file.size(), "%s", file);
  site.line = line;
}

/// Only if it is in a user's code.
void setInstruction(CodeSite& site, const void* instruction) {
  Dl_info library{};
  if (dladdr(instruction, &library) == 0 || !std::string_view(library.dli_fname).ends_with(moduleSuffix))
    return;
  std::snprintf(site.library.data(), site.library.size(), "%s", library.dli_fname);
  site.offset =
      reinterpret_cast<std::uintptr_t>(instruction) - reinterpret_cast<std::uintptr_t>(library.dli_fbase);
}

/// Only the first of several threads that fail at once gets to speak.
CrashReport& beginReport(Fault::Kind kind, const char* action) {
  static std::atomic_flag taken;
  if (kind != Fault::Kind::Timeout) Speculation::requireOwnTurn();
  if (crashReport == nullptr) std::abort();  // not a child process
  while (taken.test_and_set()) pause();
  crashReport->kind = kind;
  auto& message = crashReport->message;
  if (Fiber::current() == nullptr) {
    std::snprintf(message.data(), message.size(), "It %s", action);
  } else {
    std::snprintf(message.data(), message.size(), "Thread (%u, %u) of block (%u, %u) %s", threadIdx.x,
                  threadIdx.y, blockIdx.x, blockIdx.y, action);
  }
  return *crashReport;
}

[[noreturn]] void endCrashReport() {
  crashReport->filled = true;
  fflush_unlocked(stdout);  // the lock may be this thread's
  _exit(EXIT_FAILURE);
}

void onSignal(int signal, siginfo_t* info, void* context) {
  if (signal == SIGALRM && passTimeoutOn()) return;
  const auto [instruction, stack] = interruptedAt(context);
  using enum Fault::Kind;
  if (Watcher::active != nullptr && (signal == SIGFPE || signal == SIGILL || signal == SIGTRAP))
    Watcher::active->stopThread(signal == SIGFPE ? DivisionByZero : Crash, instruction + 1);
  std::array<char, 100> illegal{};
  std::snprintf(illegal.data(), illegal.size(), "used the illegal address %#zx",
                reinterpret_cast<std::uintptr_t>(info->si_addr));
  const bool overflowed = Fiber::current() != nullptr && !Fiber::current()->hasRoomBelow(stack);
  CrashReport& report = signal == SIGALRM  ? beginReport(Timeout, "was still running")
                        : overflowed       ? beginReport(StackOverflow, "overflowed its stack")
                        : signal == SIGFPE ? beginReport(DivisionByZero, "divided by zero")
                        : signal == SIGSEGV || signal == SIGBUS ? beginReport(IllegalAddress, illegal.data())
                                                                : beginReport(Crash, "aborted");
  setInstruction(report.site, instruction);
  if (lastSite != nullptr) setInstruction(report.lastCall, static_cast<const char*>(lastSite) - 1);
  endCrashReport();
}

}  // namespace

Interrupted interruptedAt(const void* context) {
  const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
  return {std::bit_cast<const char*>(machine.gregs[REG_RIP]),
          std::bit_cast<const void*>(machine.gregs[REG_RSP])};
#else
  return {std::bit_cast<const char*>(machine.pc), std::bit_cast<const void*>(machine.sp)};
#endif
}

void giveSignalsAStack() {
  thread_local std::vector<char> spare;
  if (!spare.empty()) return;
  spare.resize(std::size_t{1} << 18);
  const stack_t stack{spare.data(), 0, spare.size()};
  sigaltstack(&stack, nullptr);
}

BusyCore::BusyCore(std::size_t rank) : rank_(rank) {
  if (crashReport == nullptr) return;
  giveSignalsAStack();
  busyCores.at(rank_) = pthread_self();
}

BusyCore::~BusyCore() {
  busyCores[rank_] = 0;
}

void catchFaults(CrashReport& report) {
  crashReport = &report;
  Fiber::deepenStacks();
  giveSignalsAStack();
  struct sigaction action {};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;  // a traced thread leaves the handler by a jump
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM})
    sigaction(signal, &action, nullptr);
}

void stopKernel(Fault::Kind kind, const char* action, const void* instruction) {
  if (Watcher::active != nullptr) Watcher::active->stopThread(kind, instruction);
  // It is a return address, and so belongs to what follows the call.
  setInstruction(beginReport(kind, action).site, static_cast<const char*>(instruction) - 1);
  endCrashReport();
}

void stopKernel(Fault::Kind kind, const char* action, const char* file, int line) {
  setLine(beginReport(kind, action).site, file, line);
  endCrashReport();
}

void reportConversion(const SanitizerSite& site) {
  if (Speculation* speculation = Speculation::active) {
    if (speculation->conversion == nullptr) speculation->conversion = &site;
  } else if (crashReport != nullptr && crashReport->conversion.line == 0) {
    setLine(crashReport->conversion, site.file, site.line);
  }
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names
extern "C" void __ubsan_handle_type_mismatch_v1(const SanitizerSite* site, const void* /*address*/) {
  stopKernel(Fault::Kind::MisalignedAddress, "used a misaligned address", site->file, site->line);
}

extern "C" void __ubsan_handle_float_cast_overflow(const SanitizerSite* site, const void* /*value*/) {
  reportConversion(*site);
}
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace seamscope::emulator
