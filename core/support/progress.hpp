#pragma once

#include <array>
#include <atomic>
#include <stdexcept>
#include <string>

namespace seamscope {

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("Cancelled.") {}
};

enum class Phase {
  Preparing,
  Running,
  RunningAgain,
  Reference,
  Comparing,
  Timing,
  Compiling,
  Tracing,
  Diagnosing,
  Building,
  RunningProgram,
  CountingMemory
};

/// Shared between the threads that work and the one that waits: the first report, the other polls or cancels.
class Progress {
 public:
  Progress() = default;
  /// For work beside `parent`'s, which is cancelled with it but reports apart.
  explicit Progress(const Progress* parent) : parent_(parent) {}

  void cancel() { cancelled_ = true; }

  Phase phase() const { return phase_; }
  /// Of the current phase, from 0 to 1.
  double fraction() const { return fraction_; }
  /// Which of a job's several runs this is; 0 of 0 outside them.
  void setRun(int run, int runs) {
    run_ = run;
    runs_ = runs;
  }
  int run() const { return run_; }
  int runs() const { return runs_; }

  // Each of these throws Cancelled once cancel() has been called.
  void checkpoint() const {
    if (cancelled_) throw Cancelled();
    if (parent_ != nullptr) parent_->checkpoint();
  }
  void begin(Phase phase) {
    phase_ = phase;
    set(0);
  }
  void set(double fraction) {
    fraction_ = fraction;
    checkpoint();
  }
  void advance(double share) {
    fraction_ += share;
    checkpoint();
  }

 private:
  const Progress* parent_ = nullptr;
  std::atomic<bool> cancelled_ = false;
  std::atomic<Phase> phase_ = Phase::Preparing;
  std::atomic<double> fraction_ = 0;
  std::atomic<int> run_ = 0;
  std::atomic<int> runs_ = 0;
};

constexpr const char* describe(Phase phase) {
  constexpr std::array names{
      "Preparing the image",         "Running the kernel",  "Looking for unwritten pixels",
      "Computing the CPU reference", "Comparing",           "Timing the kernel",
      "Compiling the kernel",        "Tracing the kernel",  "Looking for the cause",
      "Building the program",        "Running the program", "Counting memory accesses"};
  return names.at(static_cast<std::size_t>(phase));
}

inline std::string describe(const Progress& progress) {
  const int runs = progress.runs();
  if (runs == 0) return describe(progress.phase());
  return "Run " + std::to_string(progress.run()) + " of " + std::to_string(runs);
}

}  // namespace seamscope
