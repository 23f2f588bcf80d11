#pragma once

#include <cstddef>

#ifndef __x86_64__
#include <boost/context/detail/fcontext.hpp>
#endif

namespace seamscope::emulator {

#ifdef __x86_64__

/// Where a stack that is not running will go on. A CUDA thread may run for only a few nanoseconds between two
/// switches, so this leaves out what makes Boost's slow: it makes no call that never returns, which would
/// upset the processor's guess at every later return, and it leaves the rounding mode alone.
class ResumePoint {
 public:
  /// `entry` must not return. `top` is a multiple of 16.
  void startAt(void (*entry)(), std::byte* top, std::size_t /*bytes*/) {
    // A return address of 0 ends a debugger's walk up the stack.
    *--(stack_ = reinterpret_cast<void**>(top)) = nullptr;
    instruction_ = reinterpret_cast<void*>(entry);
  }

  /// Keeps the caller's place here, and goes on at `other`.
  [[gnu::always_inline]] void switchTo(const ResumePoint& other) {
    ResumePoint* from = this;
    const ResumePoint* to = &other;
    asm volatile(
        "lea 1f(%%rip), %%rax\n"
        "mov %%rsp, 0(%0)\n"
        "mov %%rbp, 8(%0)\n"
        "mov %%rax, 16(%0)\n"
        "mov 0(%1), %%rsp\n"
        "mov 8(%1), %%rbp\n"
        "jmp *16(%1)\n"
        "1:"
        : "+D"(from), "+S"(to)
        :
        : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0", "xmm1",
          "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13",
          "xmm14", "xmm15",
#ifdef __AVX512F__
          "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26",
          "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5", "k6", "k7",
#endif
          "cc", "memory");
  }

 private:
  void** stack_ = nullptr;
  [[maybe_unused]] void* frame_ = nullptr;
  void* instruction_ = nullptr;
};

#else

/// The same on any other processor.
class ResumePoint {
 public:
  void startAt(void (*entry)(), std::byte* top, std::size_t bytes) {
    entry_ = entry;
    context_ =
        boost::context::detail::make_fcontext(top, bytes, [](Transfer came) { arrive(came).entry_(); });
  }

  void switchTo(const ResumePoint& other) {
    target_ = &other;
    arrive(boost::context::detail::jump_fcontext(other.context_, this));
  }

 private:
  using Transfer = boost::context::detail::transfer_t;

  static const ResumePoint& arrive(Transfer came) {
    auto& left = *static_cast<ResumePoint*>(came.data);
    left.context_ = came.fctx;
    return *left.target_;
  }

  boost::context::detail::fcontext_t context_ = nullptr;
  void (*entry_)() = nullptr;
  const ResumePoint* target_ = nullptr;
};

#endif

}  // namespace seamscope::emulator
