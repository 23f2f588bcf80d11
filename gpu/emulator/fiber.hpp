#pragma once

#include <cstdint>
#include <memory>

#include "gpu/emulator/address_fence.hpp"
#include "gpu/emulator/resume_point.hpp"

namespace seamscope::emulator {

/// Why a fiber gave its core back.
enum class Stop : std::uint8_t { Finished, Barrier, WarpStep, GlobalStore, WarpMeeting, Spinning, GivenUp };

/// A stack on which a CUDA thread can pause. It is reused from task to task, and never changes core.
class Fiber {
 public:
  using Task = void (*)(const void* const* arguments);

  Fiber();
  ~Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  /// The calling core's fiber of that number, made on first use.
  static Fiber& pooled(std::size_t number);

  struct Stacks {
    std::size_t count;
    std::size_t bytesEach;
  };
  /// Those of all cores. Each keeps as many as the largest block with a barrier that it has run.
  static Stacks allStacks();

  /// The task begins at the next resume(). One that has not finished is dropped, and is not unwound.
  void assign(Task task, const void* const* arguments);

  [[gnu::always_inline]] Stop resume() {
    running = this;
    scheduler.switchTo(self_);
    running = nullptr;
    return lastStop;
  }

  /// Null outside a task.
  static const Fiber* current() { return running; }
  /// For fibers made from now on. Users' kernels have larger arrays than the built-in ones.
  static void deepenStacks();
  const AddressRange& stack() const { return stack_; }
  /// Whether a frame there leaves the emulator's own calls their room.
  bool hasRoomBelow(const void* frame) const {
    constexpr std::size_t reserve = 16384;
    return AddressRange{static_cast<const char*>(stack_.begin) + reserve, stack_.bytes - reserve}.contains(
        frame);
  }

  /// Called from within a task.
  [[gnu::always_inline]] static void pause(Stop reason) {
    lastStop = reason;
    running->self_.switchTo(scheduler);
  }
  /// The same, but quicker where it is the last thing that a hook or a service does, and slower elsewhere.
  static void pauseAndReturn(Stop reason);
  /// Ends the task, as returning from it does.
  [[gnu::always_inline]] static void finish() {
    running->task_ = nullptr;
    pause(Stop::Finished);
  }

 private:
  static void runTask();

  static inline thread_local constinit Fiber* running = nullptr;
  static inline thread_local constinit ResumePoint scheduler;
  static inline thread_local constinit Stop lastStop = Stop::Finished;

  ResumePoint self_;
  Task task_ = nullptr;
  const void* const* arguments_ = nullptr;
  std::unique_ptr<std::byte[]> memory_;
  AddressRange stack_;
};

}  // namespace seamscope::emulator
