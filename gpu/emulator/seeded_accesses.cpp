// What SeededScheduler does before an access, where the hook's quick way is not enough.
#include <algorithm>
#include <cstdio>
#include <cstring>

#include "gpu/emulator/seeded_scheduler.hpp"

namespace seamscope::emulator {

SeededScheduler::Region SeededScheduler::regionOf(const void* address, bool writes, const void* site) {
  using enum Region::Kind;
  for (const AddressRange& shared : {shared_, fence_.shared}) {
    if (shared.contains(address)) return {shared, Shared};
  }
  const AddressRange range = fence_.find(address);
  if (confined_ && range.bytes == 0) refuse(address, writes, site);
  if (speculation_ == nullptr) return {range, Plain};
  return {range, anyContains(speculation_->writable, address) ? Noted : ReadOnly};
}

[[gnu::noinline]] void SeededScheduler::beforeAccessElsewhere(const void* address, std::size_t bytes,
                                                              bool writes, const void* site) {
  if (Fiber::current()->stack().contains(address)) return;
  const Region& region = lastRegionOf(site) = regionOf(address, writes, site);
  beforeAccessTo(region, address, bytes, writes);
}

[[gnu::noinline]] void SeededScheduler::beforeGlobalWrite(Region::Kind kind, const void* address,
                                                          std::size_t bytes) {
  noteWrite(kind, address, bytes);
  if (AddressRange{writes_.buffer, writes_.bytes}.contains(address)) {
    const std::size_t offset = static_cast<const std::byte*>(address) - writes_.buffer;
    writes_.marks[offset] = {};  // most often the only one
    if (bytes > 1) std::memset(writes_.marks + offset, 0, std::min(bytes, writes_.bytes - offset));
  }
  if (!hasWaitedToStore_ && anyContains(images_, address)) Fiber::pauseAndReturn(Stop::GlobalStore);
}

void SeededScheduler::beforeAtomic(const void* address, std::size_t bytes, const void* site) {
  if (active == nullptr) return;
  lastSite = site;
  if (!Fiber::current()->stack().contains(address))
    active->noteWrite(active->regionOf(address, true, site).kind, address, bytes);
  Fiber::pause(Stop::GlobalStore);
}

[[gnu::always_inline]] inline void SeededScheduler::noteWrite(Region::Kind kind, const void* address,
                                                              std::size_t bytes) {
  if (kind == Region::Kind::ReadOnly) {
    speculation_->refusedWrite = address;
    giveUp();
  } else if (kind == Region::Kind::Noted) {
    if (speculation_->failed.load(std::memory_order_relaxed)) giveUp();
    speculation_->accesses.add(address, bytes, true);
  }
}

[[gnu::noinline]] void SeededScheduler::giveUp() {
  Fiber::pause(Stop::GivenUp);
}

void SeededScheduler::refuse(const void* address, bool writes, const void* site) const {
  constexpr std::size_t nearby = 1024;
  const auto isNear = [&](const AddressRange& range) {
    return range.begin != nullptr && reinterpret_cast<std::uintptr_t>(address) + nearby -
                                             reinterpret_cast<std::uintptr_t>(range.begin) <
                                         range.bytes + 2 * nearby;
  };
  const char* verb = writes ? "wrote" : "read";
  std::array<char, 200> action{};
  if (isNear(fence_.shared)) {
    std::snprintf(action.data(), action.size(), "%s outside its %zu bytes of __shared__ variables", verb,
                  fence_.shared.bytes);
  } else if (isNear({shared_.begin, std::max(sharedMemoryBytes, shared_.bytes)})) {
    std::snprintf(action.data(), action.size(), "%s outside the launch's %zu bytes of extern shared memory",
                  verb, shared_.bytes);
  } else {
    std::snprintf(action.data(), action.size(), "%s an address that is in none of the device's buffers",
                  verb);
  }
  stopKernel(Fault::Kind::IllegalAddress, action.data(), site);
}

}  // namespace seamscope::emulator
