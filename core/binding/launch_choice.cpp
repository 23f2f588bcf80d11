#include "core/binding/launch_choice.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/binding/names.hpp"
#include "core/binding/values.hpp"
#include "core/plan/launches.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

// The launch that a kernel needs for an image, as expressions.

/// The largest of the kernel's own bounds. Unless `anyValue` is set, it must depend on the image's size.
std::optional<std::string> extentBy(const std::vector<std::string>& bounds, const BoundStep& step,
                                    const Variables& variables, bool anyValue) {
  std::optional<std::string> largest;
  for (const std::string& bound : bounds) {
    std::vector<Token> tokens = tokenize(bound);
    for (Token& token : tokens) {
      const auto argument = std::ranges::find(step.arguments, token.text, &BoundValue::name);
      if (argument != step.arguments.end())
        token.text = tokens.size() > 1 ? enclosed(argument->value) : argument->value;
    }
    const std::string extent = spell(tokens);
    if ((anyValue || usesAny(extent, {"width", "height", "out_width", "out_height"})) &&
        wholeValue(extent, variables) > wholeValue(largest.value_or("0"), variables))
      largest = extent;
  }
  return largest;
}

std::string coveringGrid(const Function& function, const BoundStep& step, const Variables& variables) {
  const LaunchHints& hints = function.hints;
  if (!hints.revisedGrid.empty()) return hints.revisedGrid;
  const bool observed = function.launch && function.launch->observed;
  const std::optional<std::string> across = extentBy(hints.bounds[0], step, variables, observed);
  // More blocks along an axis that the kernel never reads would only do the same work again.
  const auto along = [&](std::size_t axis, const std::string& total) {
    return hints.readsBlockIndex.at(axis) ? roundedUp(total, hints.advance.at(axis)) : "1";
  };
  if (hints.planar) {
    const std::optional<std::string> down = extentBy(hints.bounds[1], step, variables, observed);
    const std::string layers = extentBy(hints.bounds[2], step, variables, true)
                                   .value_or(variables.at("depth") > 1 ? "depth" : "channels");
    return along(0, across.value_or(down == "width" ? "height" : "width")) + ", " +
           along(1, down.value_or(across == "height" ? "width" : "height")) +
           (hints.readsBlockIndex[2] && wholeValue(layers, variables) > 1 ? ", " + along(2, layers) : "");
  }
  const std::string& advance = hints.advance[0];
  if (hints.readsBlockIndex[0] && (advance.empty() || usesAny(advance, {"width"})))
    return "height";  // a block a row
  return along(0, across.value_or("width * height"));
}

std::string suggestedBlock(const LaunchHints& hints) {
  if (const auto block = hints.revisedBlock ? hints.revisedBlock : hints.block) return sidesOf(*block);
  if (hints.threadAxes == 0) return "1";
  if (hints.planar) return hints.threadAxes < 2 ? "256" : hints.readsThreadX ? "16, 16" : "1, 64";
  const bool blockIsRow =
      !hints.readsBlockSize && (hints.advance[0].empty() || usesAny(hints.advance[0], {"width"}));
  return blockIsRow ? "width" : !hints.readsBlockSize ? hints.advance[0] : "256";
}

/// Whether the size that the file has in constants is this image's; nothing when it has none. A kernel that
/// takes no size cannot be judged on rows of another length, so that throws.
std::optional<bool> sizeIsTheFiles(const Function& function, const BoundStep& step,
                                   const Variables& variables) {
  const std::int64_t width = variables.at("width");
  const std::int64_t height = variables.at("height");
  if (takesSize(step.arguments)) {
    if (!function.launch || !function.launch->width) return std::nullopt;
    return function.launch->width == width && function.launch->height.value_or(height) == height;
  }
  std::vector<std::string> sizes;
  bool rowsFit = false;
  bool heightFits = false;
  for (const auto& [name, value] : function.constants) {
    constexpr int smallestImage = 32;
    const SizeRole role = sizeRoleOf(name);
    if (value < smallestImage ||
        (role != SizeRole::Width && role != SizeRole::Height && role != SizeRole::Count))
      continue;
    sizes.push_back(fmt::format("{} = {}", name, value));
    const bool all = role == SizeRole::Count &&
                     (value == width * height || value == width * height * variables.at("channels"));
    rowsFit |= all || (role != SizeRole::Height && value == width);
    heightFits |= all || (role != SizeRole::Width && value == height);
  }
  if (sizes.empty()) return std::nullopt;
  if (rowsFit || (heightFits && sizes.size() == 1 && sizeRoleOf(sizes[0]) == SizeRole::Height))
    return heightFits;
  throw Error(
      fmt::format("{} takes no size, and is written for {}, but the image is {}×{}. Open an image of that "
                  "size, or change the constant.",
                  function.entry, listed(sizes), width, height));
}

Extent extentOf(const std::string& text, const Variables& variables, std::string_view what) {
  const std::vector<Number> sides = numbersOf("[" + text + "]", variables);
  std::array<std::uint64_t, 3> sizes{1, 1, 1};
  if (sides.size() > sizes.size())
    throw Error(fmt::format("A {} has three sizes at most, not '{}'.", what, text));
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    if (sides[axis].real < 0) throw Error(fmt::format("The {} '{}' has a negative size.", what, text));
    sizes.at(axis) = sides[axis].truncated();
  }
  return {sizes[0], sizes[1], sizes[2]};
}

bool isShort(const Extent& grid, const Extent& cover, const LaunchHints& hints) {
  if (hints.stridesOverGrid) return grid.count() == 0;
  return grid.x < cover.x || grid.y < cover.y || (!hints.advance[2].empty() && grid.z < cover.z);
}

class Chooser {
 public:
  Chooser(const Function& function, const Step& typed, BoundStep& step, Variables& variables,
          std::vector<std::string>& notes)
      : function_(function), typed_(typed), step_(step), variables_(variables), notes_(notes) {}

  void chooseBlock(std::optional<BlockSize> wanted) {
    Extent& block = step_.launch.block;
    const Extent own =
        extentOf(file_.block.empty() ? suggestedBlock(hints_) : file_.block, variables_, "block");
    block = own;
    if (wanted) {
      block.x = wanted->width;
      block.y = wanted->height;
      // Two sizes leave the file's third alone, unless the kernel and its grid can do without it.
      const std::string& grid = typed_.grid.empty() ? file_.grid : typed_.grid;
      const bool needsNoDepth =
          hints_.advance[2] == "bz" && !hints_.staticShared && (grid.empty() || usesAny(grid, {"bz"}));
      if (wanted->depth > 1 || needsNoDepth) block.z = wanted->depth;

      // A kernel that never reads threadIdx.y would do everything several times over.
      if (hints_.threadAxes < 2 && typed_.grid.empty()) block.x *= std::exchange(block.y, 1);
    }
    setBlockVariables();
    if (!typed_.block.empty()) block = extentOf(typed_.block, variables_, "block");
    setBlockVariables();
    ownDepth_ = block.z == own.z;
    ownBlock_ = block.x == own.x && block.y == own.y && ownDepth_;
    step_.blockGuessed = !wanted && typed_.block.empty() && file_.block.empty();
    if (!ownBlock_ && hints_.block && hints_.staticShared)
      notes_.push_back(
          fmt::format("The tile of {} suggests blocks of {}.", step_.entry, blockName(*hints_.block)));
  }

  void chooseGrid() {
    const std::string covering = coveringGrid(function_, step_, variables_);
    if (!typed_.grid.empty()) {
      use(typed_.grid, BoundStep::Origin::Given);
    } else if (file_.observed) {
      use(file_.grid, BoundStep::Origin::File);
    } else {
      const std::optional<bool> sizeFits = sizeIsTheFiles(function_, step_, variables_);
      const std::string whyNot = whyNotTheFiles(covering, sizeFits.value_or(false));
      whyNot.empty() ? use(file_.grid, BoundStep::Origin::File) : use(covering, BoundStep::Origin::Covering);
      if (!whyNot.empty()) notes_.push_back(whyNot);
    }
    offerCorrection(covering);
  }

  void chooseShared() {
    step_.shared = typed_.shared;
    if (step_.shared.empty() && (ownBlock_ || usesAny(file_.shared, {"bx", "by"})))
      step_.shared = file_.shared;
    if (step_.shared.empty() && hints_.dynamicShared) {
      step_.shared = hints_.staticShared ? "32768" : "49152";
      notes_.push_back(
          fmt::format("{} gets {} bytes of extern shared memory, which may slow it; --shared gives "
                      "the size that it needs.",
                      step_.entry, step_.shared));
    }
    const std::int64_t bytes = step_.shared.empty() ? 0 : evaluate(step_.shared, variables_).truncated();
    if (bytes < 0) throw Error(fmt::format("'{}' is a negative size of shared memory.", step_.shared));
    step_.launch.sharedBytes = bytes;
    const bool sameShared = !hints_.dynamicShared || wholeValue(file_.shared, variables_) == bytes;
    if (step_.origin == BoundStep::Origin::File && !(ownBlock_ && sameShared))
      step_.origin = BoundStep::Origin::FileFormula;
  }

 private:
  void setBlockVariables() {
    // A side of 0 is for the launch to refuse, and must not end in a division by it here.
    const auto sideOf = [](std::uint64_t side) {
      return std::max<std::int64_t>(static_cast<std::int64_t>(side), 1);
    };
    variables_["bx"] = sideOf(step_.launch.block.x);
    variables_["by"] = sideOf(step_.launch.block.y);
    variables_["bz"] = sideOf(step_.launch.block.z);
  }

  void use(const std::string& grid, BoundStep::Origin origin) {
    step_.grid = grid;
    step_.origin = origin;
    step_.launch.grid = extentOf(grid, variables_, "grid");
  }

  /// A sentence; empty when the file's grid is to be used.
  std::string whyNotTheFiles(const std::string& covering, bool sizeFits) const {
    const std::string place = describe(file_.place);
    if (!function_.launch)
      return fmt::format("The grid of {} covers the image; your own launch code was not checked.",
                         step_.entry);
    if (file_.grid.empty() || file_.block.empty()) {
      return fmt::format(
          "The launch at {} is more than constants and simple expressions of the image's size, so "
          "it was not checked; the grid covers the image.",
          place);
    }
    if (!ownBlock_ && (!usesAny(file_.grid, {"bx", "by"}) || (!ownDepth_ && !usesAny(file_.grid, {"bz"}))))
      return fmt::format(
          "The grid at {} is for another block, so it was not checked; this one covers the image.", place);
    if (usesAny(file_.grid, {"width", "height"}) || hints_.stridesOverGrid || sizeFits) return "";
    const Extent grid = extentOf(file_.grid, variables_, "grid");
    const Extent cover = extentOf(covering, variables_, "grid");
    if (grid.x == cover.x && grid.y == cover.y) return "";
    return fmt::format(
        "The launch at {} has a constant grid of {}×{} blocks, which is too {} for this image; one "
        "of {}×{} ran in its place.",
        place, grid.x, grid.y, isShort(grid, cover, hints_) ? "small" : "large", cover.x, cover.y);
  }

  void offerCorrection(const std::string& covering) {
    constexpr auto mostThreads = static_cast<double>(LaunchLimits().threads);
    const Extent& block = step_.launch.block;
    const bool legal =
        static_cast<double>(block.x) * static_cast<double>(block.y) * static_cast<double>(block.z) <=
            mostThreads &&
        block.count() > 0;
    if (!legal) {
      const Extent fitting = extentOf(suggestedBlock(hints_), variables_, "block");
      if (static_cast<double>(fitting.count()) <= mostThreads)
        step_.correction = {blockOf({.block = fitting}), covering};
    } else if (step_.origin != BoundStep::Origin::Covering &&
               isShort(step_.launch.grid, extentOf(covering, variables_, "grid"), hints_)) {
      step_.correction = {blockOf(step_.launch), covering};
    }
  }

  const Function& function_;
  const LaunchHints& hints_ = function_.hints;
  HostLaunch file_ = function_.launch.value_or(HostLaunch{});
  const Step& typed_;
  BoundStep& step_;
  Variables& variables_;
  std::vector<std::string>& notes_;
  bool ownBlock_ = true;
  bool ownDepth_ = true;
};

}  // namespace

std::string roundedUp(const std::string& total, const std::string& part) {
  if (part.empty()) return total;
  if (const auto size = wholeValue(part)) return fmt::format("({} + {}) / {}", total, *size - 1, *size);
  return fmt::format("({0} + {1} - 1) / {1}", total, enclosed(part));
}

std::string sidesOf(BlockSize block) {
  const std::string flat = fmt::format("{}, {}", block.width, block.height);
  return block.depth == 1 ? flat : fmt::format("{}, {}", flat, block.depth);
}

BlockSize blockOf(const Launch& launch) {
  const auto side = [](std::uint64_t size) {
    return static_cast<int>(std::clamp<std::uint64_t>(size, 1, longestBlockSide));
  };
  return {side(launch.block.x), side(launch.block.y), side(launch.block.z)};
}

bool takesSize(const std::vector<BoundValue>& arguments) {
  return std::ranges::any_of(arguments, [](const BoundValue& argument) {
    const auto isOfType = [&](const char* part) { return argument.type.find(part) != std::string::npos; };
    if (argument.type.ends_with('*')) return false;
    return usesAny(argument.value, {"width", "height"}) || isOfType("Sz") || isOfType("Pitched") ||
           isOfType("Accessor");
  });
}

void chooseLaunch(const Function& function, const Step& typed, const LaunchWish& wish, BoundStep& step,
                  Variables& variables, std::vector<std::string>& notes) {
  Chooser chooser(function, typed, step, variables, notes);
  chooser.chooseBlock(wish.block);
  chooser.chooseGrid();
  chooser.chooseShared();
  if (!wish.corrected || !step.correction) return;
  Step corrected = typed;
  corrected.grid = step.correction->grid;
  corrected.block = sidesOf(step.correction->block);
  chooseLaunch(function, corrected, {}, step, variables, notes);
}

bool allowsOtherBlocks(const Function& function, const Step& typed, const BoundStep& step) {
  const LaunchHints& hints = function.hints;
  const bool sharedFollows = !hints.dynamicShared || usesAny(step.shared, {"bx", "by"});
  const bool gridFollows = typed.grid.empty() || usesAny(typed.grid, {"bx", "by"});
  // A trial value that follows the block would change the arithmetic with it.
  const bool hasOwnArguments = std::ranges::none_of(step.arguments, [](const BoundValue& each) {
    return each.trial && usesAny(each.value, {"bx", "by"});
  });
  return hasOwnArguments && hints.readsBlockSize && hints.readsBlockIndex[0] &&
         (hints.threadAxes < 2 || hints.readsBlockIndex[1]) && usesAny(hints.advance[0], {"bx"}) &&
         !hints.staticShared && !hints.warpLevel && sharedFollows && gridFollows && typed.block.empty();
}

}  // namespace seamscope
