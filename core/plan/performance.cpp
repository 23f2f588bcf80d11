#include "core/plan/performance.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace seamscope {

Timing Timing::of(std::vector<double> milliseconds) {
  std::ranges::sort(milliseconds);
  const std::size_t last = milliseconds.size() - 1;
  return {milliseconds[last / 2], milliseconds[last / 4], milliseconds[last - last / 4],
          static_cast<int>(last + 1)};
}

Timing sampleTimes(int fewest, const std::function<double()>& once) {
  constexpr int most = 21;
  constexpr double budgetMilliseconds = 20;
  std::vector<double> times;
  for (double spent = 0;
       std::ssize(times) < fewest || (std::ssize(times) < most && spent < budgetMilliseconds);) {
    spent += times.emplace_back(once());
  }
  return Timing::of(std::move(times));
}

Performance performanceOf(const Plan& plan, const Device& device, const Timing& time) {
  Performance performance{.time = time, .launches = plan.launches.size()};
  std::map<std::string_view, int> launchesOf;
  const Launch* commonest = &plan.launches.front();
  for (const Launch& launch : plan.launches) {
    const int count = ++launchesOf[launch.kernel];
    if (count >= launchesOf[commonest->kernel]) commonest = &launch;
    std::set<std::size_t> buffers;
    for (const Argument& argument : launch.arguments) {
      if (const auto* buffer = std::get_if<BufferId>(&argument)) buffers.insert(buffer->index);
      if (const auto* packed = std::get_if<Packed<BufferId>>(&argument)) {
        for (const auto& link : packed->links) buffers.insert(link.buffer.index);
      }
    }
    for (const std::size_t index : buffers) performance.bytes += plan.buffers[index].layout.bytes();
  }
  performance.occupancy = device.occupancy(*commonest);
  return performance;
}

double copyBandwidth(Device& device, const Performance& like) {
  const std::size_t bytes = std::max<std::size_t>(like.bytes / like.launches / 2 / 16, 1) * 16;
  const DeviceMemory from = device.allocate(bytes);
  const DeviceMemory to = device.allocate(bytes);
  device.fill(from.get(), bytes, std::byte{0xCD});
  // As many as there are launches, since those after the first find their buffers in the cache too.
  const auto copies = static_cast<int>(std::min<std::size_t>(like.launches, 128));
  const auto copy = [&] { return device.timeCopies(to.get(), from.get(), bytes, copies); };
  copy();
  return Performance{sampleTimes(3, copy), 2 * bytes * copies}.gigabytesPerSecond();
}

}  // namespace seamscope
