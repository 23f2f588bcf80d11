#include "gpu/emulator/access_set.hpp"

#include <algorithm>
#include <bit>
#include <boost/sort/spreadsort/integer_sort.hpp>

namespace seamscope::emulator {

[[gnu::noinline]] void AccessSet::addSlowly(std::uintptr_t place, std::size_t bytes, bool writes) {
  while (bytes > 0) {
    Line& line = recentLine(place / lineBytes);
    if (line.number != place / lineBytes) {
      if (line.number != 0) lines_.push_back(line);
      line = {place / lineBytes};
    }
    const std::size_t count = std::min(bytes, lineBytes - place % lineBytes);
    (writes ? line.written : line.read) |= ~std::uint64_t{0} >> (lineBytes - count) << place % lineBytes;
    place += count;
    bytes -= count;
  }
  if (lines_.size() >= mergeAt_) sortAndMerge();
}

void AccessSet::close() {
  for (const Line& line : recent_) {
    if (line.number != 0) lines_.push_back(line);
  }
  sortAndMerge();
}

void AccessSet::sortAndMerge() {
  boost::sort::spreadsort::integer_sort(
      lines_.begin(), lines_.end(), [](const Line& line, unsigned shift) { return line.number >> shift; },
      [](const Line& first, const Line& second) { return first.number < second.number; });
  std::size_t kept = 0;
  for (const Line& line : lines_) {
    if (kept > 0 && lines_[kept - 1].number == line.number) {
      lines_[kept - 1].read |= line.read;
      lines_[kept - 1].written |= line.written;
    } else {
      lines_[kept++] = line;
    }
  }
  lines_.resize(kept);
  mergeAt_ = std::max(mergeAt_, 2 * kept);
}

bool AccessSet::hasReads() const {
  return std::ranges::any_of(lines_, [](const Line& line) { return line.read != 0; });
}

bool AccessSet::writesAnyByteTwice() const {
  std::size_t different = 0;
  for (const Line& line : lines_) different += std::popcount(line.written);
  return different < bytesWritten_;
}

bool AccessSet::conflictsWith(const AccessSet& other) const {
  auto mine = lines_.begin();
  auto theirs = other.lines_.begin();
  while (mine != lines_.end() && theirs != other.lines_.end()) {
    if (mine->number < theirs->number) {
      mine = std::ranges::lower_bound(mine, lines_.end(), theirs->number, {}, &Line::number);
    } else if (theirs->number < mine->number) {
      theirs = std::ranges::lower_bound(theirs, other.lines_.end(), mine->number, {}, &Line::number);
    } else {
      if ((mine->written & (theirs->read | theirs->written)) != 0 || (mine->read & theirs->written) != 0)
        return true;
      ++mine;
      ++theirs;
    }
  }
  return false;
}

}  // namespace seamscope::emulator
