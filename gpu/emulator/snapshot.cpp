#include "gpu/emulator/snapshot.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>

#include "core/support/parallel.hpp"

namespace seamscope::emulator {
namespace {

constexpr std::size_t pieceBytes = 1 << 16;
constexpr std::int64_t piecesPerTask = 16;

/// Faulting in small pages would take ten times as long as the copy.
void preferHugePages(void* begin, std::size_t bytes) {
  constexpr std::size_t hugePage = 2 << 20;
  if (std::align(hugePage, hugePage, begin, bytes) != nullptr)
    madvise(begin, bytes / hugePage * hugePage, MADV_HUGEPAGE);
}

}  // namespace

std::optional<Snapshot> Snapshot::of(const std::vector<AddressRange>& ranges) {
  Snapshot snapshot;
  const auto total = std::transform_reduce(ranges.begin(), ranges.end(), std::size_t{0}, std::plus{},
                                           std::mem_fn(&AddressRange::bytes));
  snapshot.copies_.reset(new (std::nothrow)
                             std::byte[total]);  // its pages cost nothing until they are touched
  std::byte* copy = snapshot.copies_.get();
  if (copy == nullptr) return std::nullopt;
  preferHugePages(copy, total);
  for (const AddressRange& range : ranges) {
    auto* begin = static_cast<std::byte*>(const_cast<void*>(range.begin));
    for (std::size_t done = 0; done < range.bytes; done += pieceBytes)
      snapshot.pieces_.push_back({begin + done, std::min(pieceBytes, range.bytes - done), copy + done});
    copy += range.bytes;
  }
  parallelFor(std::ssize(snapshot.pieces_), piecesPerTask, [&](std::int64_t first, std::int64_t end) {
    for (Piece& piece : std::span(snapshot.pieces_).subspan(first, end - first)) {
      if (std::memcmp(piece.place, piece.place + 1, piece.bytes - 1) == 0) {
        piece.fill = *piece.place;
      } else {
        std::memcpy(piece.copy, piece.place, piece.bytes);
      }
    }
  });
  return snapshot;
}

void Snapshot::restore() const {
  parallelFor(std::ssize(pieces_), piecesPerTask, [&](std::int64_t first, std::int64_t end) {
    for (const Piece& piece : std::span(pieces_).subspan(first, end - first)) {
      if (piece.fill) {
        std::fill_n(piece.place, piece.bytes, *piece.fill);
      } else {
        std::memcpy(piece.place, piece.copy, piece.bytes);
      }
    }
  });
}

}  // namespace seamscope::emulator
