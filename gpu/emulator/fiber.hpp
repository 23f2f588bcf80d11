#pragma once

#include <boost/context/fiber.hpp>
#include <cstdint>

namespace seamscope::emulator {

/// Why a fiber gave its core back.
enum class Stop : std::uint8_t { Finished, Barrier, WarpStep, GlobalStore };

/// A stack on which a CUDA thread can pause. It is reused from task to task, and never changes core.
class Fiber {
 public:
  using Task = void (*)(void*);

  Fiber();
  ~Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  /// The calling core's fiber of that number, made on first use.
  static Fiber& pooled(std::size_t number);

  /// The previous task must have finished.
  Stop start(Task task, void* argument) {
    task_ = task;
    argument_ = argument;
    return resume();
  }

  Stop resume() {
    running = this;
    self_ = std::move(self_).resume();
    return stop_;
  }

  /// Called from within a task.
  static void pause(Stop reason) {
    Fiber& fiber = *running;
    fiber.stop_ = reason;
    fiber.scheduler_ = std::move(fiber.scheduler_).resume();
  }

 private:
  static inline thread_local constinit Fiber* running = nullptr;

  Task task_ = nullptr;
  void* argument_ = nullptr;
  Stop stop_ = Stop::Finished;
  boost::context::fiber scheduler_;
  boost::context::fiber self_;
};

}  // namespace seamscope::emulator
