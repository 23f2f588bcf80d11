#pragma once

#include <atomic>
#include <stdexcept>
#include <string>

namespace seamscope {

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("Cancelled.") {}
};

enum class Stage {
  Preparing,
  Running,
  RunningAgain,
  Reference,
  Comparing,
  Timing,
  Compiling,
  Tracing,
  Diagnosing
};

/// Shared between the threads that work and the one that waits: the first report, the other polls or cancels.
class Progress {
 public:
  void cancel() { cancelled_ = true; }

  Stage stage() const { return stage_; }
  /// Of the current stage, from 0 to 1.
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
  }
  void begin(Stage stage) {
    stage_ = stage;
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
  std::atomic<bool> cancelled_ = false;
  std::atomic<Stage> stage_ = Stage::Preparing;
  std::atomic<double> fraction_ = 0;
  std::atomic<int> run_ = 0;
  std::atomic<int> runs_ = 0;
};

constexpr const char* describe(Stage stage) {
  switch (stage) {
    case Stage::Preparing:
      return "Preparing the image";
    case Stage::Running:
      return "Running the kernel";
    case Stage::RunningAgain:
      return "Looking for unwritten pixels";
    case Stage::Reference:
      return "Computing the CPU reference";
    case Stage::Comparing:
      return "Comparing";
    case Stage::Timing:
      return "Timing the kernel";
    case Stage::Compiling:
      return "Compiling the kernel";
    case Stage::Tracing:
      return "Tracing the kernel";
    case Stage::Diagnosing:
      return "Looking for the cause";
  }
  return "";
}

inline std::string describe(const Progress& progress) {
  const int runs = progress.runs();
  if (runs == 0) return describe(progress.stage());
  return "Run " + std::to_string(progress.run()) + " of " + std::to_string(runs);
}

}  // namespace seamscope
