#include <cmath>

#include "core/plan/device.hpp"
#include "core/recipe/expression.hpp"
#include "core/source/launch_hints.hpp"

namespace seamscope {
namespace {

/// One size of a shared array.
struct TileSide {
  std::int64_t cells = 0;
  /// Its largest term: the 16 of `16 + 2 * 1`.
  std::int64_t inner = 0;
};

struct SharedTile {
  std::string name;
  /// The fastest first.
  std::vector<TileSide> sides;
};

std::int64_t largestTerm(const std::string& expression) {
  const std::vector<Token> all = tokenize(expression);
  Tokens tokens = all;
  while (tokenAt(tokens, 0) == "(" && closingOf(tokens, 0) + 1 == tokens.size()) tokens = inside(tokens, 0);
  std::int64_t largest = 0;
  for (std::size_t start = 0, end = 0; end <= tokens.size(); ++end) {
    if (tokenAt(tokens, end).opens()) end = closingOf(tokens, end);
    if (end < tokens.size() && tokens[end] != "+" && tokens[end] != "-") continue;
    const Tokens term = tokens.subspan(start, end - start);
    const bool nested = term.size() < tokens.size() && tokenAt(term, 0) == "(";
    largest = std::max(largest, nested ? largestTerm(spell(term)) : wholeValue(spell(term)).value_or(0));
    start = end + 1;
  }
  return largest;
}

/// The kernel's first static one.
std::optional<SharedTile> firstTile(const KernelCode& code) {
  const Tokens tokens = code.kernel.tokens;
  for (std::size_t start = indexOf(tokens, "__shared__"); start < tokens.size();
       start = indexOf(tokens, "__shared__", start + 1)) {
    std::size_t open = indexOf(tokens.first(indexOf(tokens, ";", start)), "[", start);
    SharedTile tile{tokenAt(tokens, open - 1).text};
    for (; tokenAt(tokens, open) == "["; open = closingOf(tokens, open) + 1) {
      const std::string size = code.resolverAt(tokens.first(start)).number(inside(tokens, open)).value_or("");
      const std::int64_t cells = wholeValue(size).value_or(0);
      if (cells > 4) tile.sides.insert(tile.sides.begin(), {cells, largestTerm(size)});  // fewer are channels
    }
    if (!tile.sides.empty()) return tile;
  }
  return std::nullopt;
}

/// Whether each thread fills one cell, so that the block is as large as the tile, halo and all.
bool isFilledAtOnce(const Declaration& kernel, const std::string& tile) {
  const Tokens tokens =
      kernel.tokens.first(std::min(indexOf(kernel.tokens, "__syncthreads"), indexOf(kernel.tokens, "sync")));
  std::set<std::string> cells;
  for (std::size_t index = kernel.body; index < tokens.size(); ++index) {
    std::size_t end = index + 1;
    while (tokens[index] == tile && tokenAt(tokens, end) == "[") end = closingOf(tokens, end) + 1;
    if (end > index + 1 && tokenAt(tokens, end) == "=")
      cells.insert(spell(tokens.subspan(index, end - index)));
  }
  const auto assignments = [&](const std::string& name) {
    int count = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index)
      count += follows(tokens, index, {name, "="}) ? 1 : 0;
    return count;
  };
  return cells.size() == 1 && !mentions(tokens, "for") && !mentions(tokens, "while") &&
         std::ranges::all_of(tokenize(*cells.begin()), [&](const Token& token) {
           return !token.isName() || assignments(token.text) < 2;
         });
}

/// The 8 of `for (j = 0; j < 32; j += 8) … threadIdx.y + j`.
std::optional<std::int64_t> rowsAtATime(const KernelCode& code) {
  const Tokens tokens = code.kernel.tokens;
  for (std::size_t step = indexOf(tokens, "+="); step < tokens.size();
       step = indexOf(tokens, "+=", step + 1)) {
    for (std::size_t use = step; use < tokens.size() && tokenAt(tokens, step + 2) == ")"; ++use) {
      if (follows(tokens, use, {"threadIdx", ".", "y", "+", tokens[step - 1].text}))
        return code.resolverAt({}).constant(tokens.subspan(step + 1, 1));
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<BlockSize> blockForTile(const KernelCode& code, const LaunchHints& hints) {
  const std::optional<SharedTile> tile = firstTile(code);
  const bool isSolid =
      wholeValue(hints.advance[2]) || (!hints.advance[2].empty() && tile && tile->sides.size() > 2);
  const int axes = isSolid ? 3 : std::max(hints.threadAxes, 1);
  std::array<std::int64_t, 3> block{1, 1, 1};
  for (int axis = 0; axis < axes; ++axis) {
    const std::optional<std::int64_t> advance = wholeValue(hints.advance.at(axis));
    std::optional<TileSide> side;
    if (tile && std::ssize(tile->sides) >= axes) side = tile->sides[axis];
    if (tile && std::ssize(tile->sides) < axes) {  // a square, laid out flat
      const auto root = std::llround(std::sqrt(tile->sides[0].cells));
      if (root * root == tile->sides[0].cells) side = {root, std::int64_t{1} << std::ilogb(root)};
    }
    const bool overlaps =
        advance && side && side->cells > *advance + 1 && isFilledAtOnce(code.kernel, tile->name);
    const bool shrinks =
        side && !advance && hints.advance.at(axis).find('-') != std::string::npos;  // `blockDim.x - 2`
    if (!advance && !side) return std::nullopt;
    // A bare 18 or 33 has the halo or the padding in it.
    const bool hasMore = side && side->inner == side->cells && side->cells % 8 != 0 &&
                         (side->cells % 2 == 1 || !isFilledAtOnce(code.kernel, tile->name));
    block.at(axis) = overlaps || shrinks ? side->cells
                     : advance           ? *advance
                     : hasMore           ? std::int64_t{1} << std::ilogb(side->cells)
                                         : side->inner;
    if (const auto rows = axis == 1 && advance ? rowsAtATime(code) : std::nullopt)
      block[1] = std::min(block[1], *rows);
  }
  constexpr auto mostThreads = static_cast<std::int64_t>(LaunchLimits().threads);
  if (std::ranges::min(block) < 1 || std::ranges::max(block) > mostThreads ||
      block[0] * block[1] * block[2] > mostThreads || hints.threadAxes == 0)
    return std::nullopt;
  return BlockSize{static_cast<int>(block[0]), static_cast<int>(block[1]), static_cast<int>(block[2])};
}

}  // namespace seamscope
