#pragma once

#include "core/plan/program.hpp"

namespace seamscope {

/// What stopped a kernel that had started.
struct Fault {
  enum class Kind {
    IllegalAddress,
    MisalignedAddress,
    StackOverflow,
    Assertion,
    DivisionByZero,
    Crash,
    Timeout
  };

  Kind kind = Kind::Crash;
  SourcePlace place;
};

/// The device has lost its memory with it; see Device::restarts().
class KernelFault : public Error {
 public:
  KernelFault(Fault fault, const std::string& message) : Error(message), fault_(std::move(fault)) {}
  const Fault& fault() const { return fault_; }

 private:
  Fault fault_;
};

/// What a run had to say, beside its pixels.
struct Remarks {
  /// By the kernel's printf, up to a limit.
  std::string printed;
  std::vector<std::string> notes;
};

}  // namespace seamscope
