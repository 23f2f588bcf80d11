#include "core/trace/trace.hpp"

#include "core/trace/byte_history.hpp"
#include "core/trace/memory_cost.hpp"

namespace seamscope {

ByteHistory Tracer::history(const std::shared_ptr<const Plan>& /*plan*/, const HistoryQuery& /*query*/,
                            Progress& /*progress*/) {
  throw Error("Only the emulator can give a pixel's history.");
}

MemoryCost Tracer::memoryCost(const Plan& /*plan*/, std::uint64_t /*budget*/, Progress& /*progress*/) {
  throw Error("Only the emulator can count memory accesses.");
}

}  // namespace seamscope
