#include "core/diagnosis/detectors.hpp"
#include "core/trace/trace.hpp"

namespace seamscope {
namespace {

std::pair<const char*, const char*> causeAndFix(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::IllegalAddress:
      return {"out-of-bounds",
              "Check each index against its buffer's size, or the launch's bytes of shared memory. Check too "
              "that every pointer is to device memory: a "
              "host array "
              "must first be copied, with cudaMalloc and cudaMemcpy."};
    case Fault::Kind::MisalignedAddress:
      return {"launch-failed",
              "A value must lie at a multiple of its size. Before casting to a wider type, make the offset "
              "and the "
              "pitch multiples of it."};
    case Fault::Kind::StackOverflow:
      return {"launch-failed", "Bound the recursion, or move large local arrays to shared or global memory."};
    case Fault::Kind::Assertion:
      return {"launch-failed",
              "Find why the condition is false for that thread. It ends every thread of the launch."};
    case Fault::Kind::DivisionByZero:
      return {"launch-failed",
              "Test the divisor first. A GPU does not stop here, but goes on with a wrong quotient."};
    case Fault::Kind::Timeout:
      return {"timeout",
              "Look for a loop whose condition never changes, or a thread that waits for another block. If "
              "the kernel "
              "is only slow, raise --timeout."};
    case Fault::Kind::Crash:
      break;
  }
  return {"launch-failed",
          "Look for a call of __trap(), a function that returns no value, or a stray pointer."};
}

}  // namespace

std::optional<Finding> detectStoppedKernel(const Evidence& evidence) {
  if (!evidence.fault) return std::nullopt;
  const auto [cause, fix] = causeAndFix(evidence.fault->kind);
  Finding finding{cause, true, evidence.launchFailure.value_or(""), fix};
  // A GPU does not say where, but the tracer may have stopped in the same way.
  const std::optional<Fault>& traced = evidence.trace ? evidence.trace->fault : std::nullopt;
  const bool asTraced = evidence.fault->place.line == 0 && traced && traced->kind == evidence.fault->kind;
  if (const SourcePlace& place = asTraced ? traced->place : evidence.fault->place; place.line > 0)
    finding.places = {place};
  return finding;
}

}  // namespace seamscope
