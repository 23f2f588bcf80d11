#include "core/trial/alternatives.hpp"

#include <cmath>

#include "core/binding/guess.hpp"
#include "core/binding/names.hpp"
#include "core/binding/trial_values.hpp"
#include "core/binding/values.hpp"

namespace seamscope {
namespace {

using HazardKind = Hazard::Kind;

class AlternativeList {
 public:
  AlternativeList(const Guesses& chosen, const Trial& trial, const TrialSubject& subject)
      : chosen_(chosen), trial_(trial), subject_(subject) {}

  std::vector<Alternative> all() {
    if (trial_.summary.steps.empty() && !trial_.summary.call) return {};
    const auto overwrites = [](const Hazard& hazard) {
      return hazard.kind == HazardKind::GlobalRace && hazard.other->action != Actor::Action::Read;
    };
    const bool strays = trial_.has(HazardKind::OutOfBounds, false) || trial_.has(HazardKind::PaddingRead);
    const bool coversBadly = trial_.isFarOff() || strays || trial_.shareWritten() < 1 ||
                             trial_.inputReached() < leastShare ||
                             std::ranges::any_of(trial_.trace.hazards, overwrites);
    const bool inBlock = std::ranges::any_of(trial_.trace.hazards, [](const Hazard& hazard) {
      return hazard.spot.shared || hazard.kind == HazardKind::DivergentBarrier;
    });
    const bool fitsBadly =
        trial_.inputReached() >= 0.85 && (trial_.isFarOff() || (strays && trial_.shareWritten() < 1));
    if (trial_.error.empty()) addRoles();
    if (coversBadly && trial_.error.empty()) addInputPitch();
    if (strays || inBlock || trial_.trace.fault) addUnitRange();
    if (trial_.error.empty() && (fitsBadly || trial_.failedAssertion())) addResultSizes();
    if (trial_.isFarOff()) addImageSizes();
    if (coversBadly) addSizeArguments();
    if (coversBadly && trial_.error.empty()) addChannels();
    if (inBlock) addBlocks();
    addTrialValues();
    if (coversBadly && !inBlock) addBlocks();
    if (coversBadly) addGrids();
    if (strays && !trial_.isFarOff()) addImageSizes();
    return std::move(all_);
  }

 private:
  template <typename Change>
  void add(Change change, const std::string& parameter = "") {
    Guesses guesses = chosen_;
    change(guesses);
    if (guesses != chosen_ && std::ranges::count(all_, guesses, &Alternative::guesses) == 0)
      all_.push_back({std::move(guesses), parameter});
  }

  const BoundValue& argumentOf(std::size_t parameter) const { return trial_.summary.arguments()[parameter]; }

  /// Neither the user nor the file has said what it is.
  bool isOpen(std::size_t parameter) const {
    return argumentOf(parameter).guessed && function_.parameters[parameter].written.empty();
  }

  void rename(Guesses& guesses, const TriedBuffer& tried, const std::string& name) const {
    BufferText use = *tried.use;
    use.name = name;
    guesses.values[argumentOf(tried.parameter).name] = use.text();
  }

  /// Which buffer holds the image, and which the result.
  void addRoles() {
    const TriedBuffer* result = trial_.result();
    if (result == nullptr || !result->use || !isOpen(result->parameter)) return;
    const bool hasInput = std::ranges::any_of(trial_.buffers, &TriedBuffer::isInput);
    if (result->isNamed({"out"}) && !function_.parameters[result->parameter].fresh &&
        trial_.has(HazardKind::UninitializedRead, false))
      add([&](Guesses& guesses) {
        rename(guesses, *result, hasInput ? "zeroed" : "inout");
        fillWhatIsReadFirst(guesses);
      });
    for (const TriedBuffer& other : trial_.buffers) {
      if (!other.use || other.reach.written.empty() || !result->reach.written.empty() ||
          !isOpen(other.parameter))
        continue;
      add([&](Guesses& guesses) {
        rename(guesses, other, result->use->name);
        rename(guesses, *result, other.use->name);
      });
    }
    for (const TriedBuffer& other : trial_.buffers) {
      if (other.isNamed({"scratch"}) && other.reach.read && isOpen(other.parameter) && !hasInput)
        add([&](Guesses& guesses) { rename(guesses, other, "in"); });
    }
    add([&](Guesses& guesses) { fillWhatIsReadFirst(guesses); });
  }

  /// Further sums start at zero, and further images get a stand-in.
  void fillWhatIsReadFirst(Guesses& guesses) const {
    for (const TriedBuffer& tried : trial_.buffers) {
      const Slot& slot = function_.parameters[tried.parameter];
      if (!tried.isNamed({"scratch"}) || !isOpen(tried.parameter) || slot.fresh ||
          !trial_.readsUnwritten(tried))
        continue;
      if (const bool isSum = slot.accumulated || slot.cleared; isSum || subject_.takesStandIns())
        rename(guesses, tried, bufferNameIn(standInFor(slot, tried.parameter, isSum ? "zeroed" : "in")));
    }
  }

  /// A kernel that indexes by a float's value may take it to lie between 0 and 1.
  void addUnitRange() {
    if (!subject_.recipe.expectation.isSelf() || isFloat(subject_.image.type())) return;
    add([&](Guesses& guesses) {
      for (std::size_t index = 0; index < function_.parameters.size(); ++index) {
        const Slot& slot = function_.parameters[index];
        const std::string& value = argumentOf(index).value;
        if (slot.kind != Slot::Kind::Pointer || slot.scalar.kind != Scalar::Kind::Real || !isOpen(index) ||
            !(isOneOf(bufferNameIn(value), {"in", "inout"}) || isStandIn(value, "in")))
          continue;
        BufferText use = BufferText::parse(value);
        if (!use.has("unit")) use.words.emplace_back("unit");
        guesses.values[slot.name] = use.text();
      }
    });
  }

  /// A struct or a pitch carries a buffer's layout, so the accesses follow whatever is given, and show no
  /// size.
  void addResultSizes() {
    for (std::size_t index = 0; index < function_.parameters.size() && subject_.recipe.expectation.isSelf();
         ++index) {
      const bool isStruct = function_.parameters[index].kind == Slot::Kind::Record;
      const Buffer& result = trial_.binding.plan.resultBuffer();
      if (!(isStruct || result.spacing.pitch > result.layout.rowBytes()) || !isOpen(index) ||
          argumentOf(index).value != "out")
        continue;
      for (const char* size : {"width / 2, height / 2", "(width + 1) / 2, (height + 1) / 2",
                               "width * 2, height * 2", "height, width"})
        add([&](Guesses& guesses) {
          guesses.values[argumentOf(index).name] = std::string("out[") + size + "]";
          if (isStruct) guesses.grid = "(out_width + bx - 1) / bx, (out_height + by - 1) / by";
        });
    }
  }

  bool hasNamed(SizeRole role) const {
    return std::ranges::any_of(function_.parameters, [&](const Slot& slot) {
      return slot.kind == Slot::Kind::Number && sizeRoleOf(slot.name) == role;
    });
  }

  /// The function may be written for squares alone, or for the size that the file has in constants.
  void addImageSizes() {
    if (!subject_.mayResizeImage()) return;
    const bool hasSize = takesSize(trial_.summary.arguments());
    if (hasSize && !(hasNamed(SizeRole::Width) && hasNamed(SizeRole::Height)) && trial_.isFarOff()) {
      add([&](Guesses& guesses) {
        guesses.square = true;
        for (std::size_t index = 0; index < function_.parameters.size(); ++index) {
          if (isOpen(index) && argumentOf(index).value == "width * height")
            guesses.values[argumentOf(index).name] = "width";
        }
      });
    }
    const auto addSize = [&](std::int64_t width, std::int64_t height) {
      constexpr std::int64_t mostOwnPixels = std::int64_t{4096} * 4096;
      if (width > 0 && height > 0 && width <= mostOwnPixels / height)
        add([&](Guesses& guesses) { guesses.size = {static_cast<int>(width), static_cast<int>(height)}; });
    };
    if (const auto& launch = function_.launch; launch && launch->width && !subject_.hasFixedReference())
      addSize(*launch->width, launch->height.value_or(*launch->width));
    if (const auto& launch = function_.launch; launch && launch->side && chosen_.square)
      addSize(*launch->side, *launch->side);
    if (hasSize) return;
    if (trial_.error.empty() && trial_.summary.steps[0].origin == BoundStep::Origin::File &&
        function_.hints.planar) {
      const Launch& launch = trial_.summary.steps[0].launch;
      addSize(static_cast<std::int64_t>(launch.grid.x * launch.block.x),
              static_cast<std::int64_t>(launch.grid.y * launch.block.y));
    }
    constexpr int smallestImage = 32;
    for (const auto& [name, value] : function_.constants) {
      if (value < smallestImage) continue;
      for (const auto& [otherName, other] : function_.constants) {
        if (sizeRoleOf(name) == SizeRole::Width && sizeRoleOf(otherName) == SizeRole::Height)
          addSize(value, other);
      }
      if (sizeRoleOf(name) != SizeRole::Width && sizeRoleOf(name) != SizeRole::Count) continue;
      addSize(value, value);
      const std::int64_t root = std::llround(std::sqrt(value));
      if (sizeRoleOf(name) == SizeRole::Count) root* root == value ? addSize(root, root) : addSize(value, 1);
    }
  }

  /// A name such as `step` or `size` has several meanings.
  void addSizeArguments() {
    for (std::size_t index = 0; index < function_.parameters.size(); ++index) {
      const BoundValue& argument = argumentOf(index);
      if (!isOpen(index) || argument.trial || function_.parameters[index].kind != Slot::Kind::Number)
        continue;
      std::vector<std::string> values;
      const std::string& value = argument.value;
      if (value.ends_with("pitch")) values = {value.substr(0, value.size() - 5) + "stride", "1"};
      if (value.ends_with("stride")) values = {value.substr(0, value.size() - 6) + "pitch", "1"};
      if (value.starts_with("width * height")) values = {"width * height", "width * height * 3"};
      if (sizeRoleOf(argument.name) == SizeRole::Count) values = {"width * height", "width", "height", "3"};
      for (const std::string& other : values) {
        if (other != value) add([&](Guesses& guesses) { guesses.values[argument.name] = other; });
      }
    }
  }

  /// A lone pitch may be the input's, as a cv::Mat's step is, while the other rows are packed. With a
  /// reference it is that of all, as the manual says, so that a kernel which forgets it for one can be
  /// tested.
  void addInputPitch() {
    if (!subject_.recipe.expectation.isSelf()) return;
    for (std::size_t index = 0; index < function_.parameters.size(); ++index) {
      const BoundValue& argument = argumentOf(index);
      if (!isOpen(index) || !isOneOf(argument.value, {"pitch", "stride"})) continue;
      for (const TriedBuffer& tried : trial_.buffers) {
        if (tried.isInput() && tried.reach.step == tried.buffer.spacing.pitch)
          add([&](Guesses& guesses) {
            guesses.values[argument.name] = tried.use->name + "_" + argument.value;
          });
      }
    }
  }

  /// Padded rows hide how long a row is taken to be.
  void addChannels() {
    for (const char* word : {"rgb", "rgba"}) {
      for (const auto& words : {std::array{word, word}, {word, "gray"}, {"gray", word}}) {
        add([&](Guesses& guesses) {
          for (const TriedBuffer& tried : trial_.buffers) {
            const bool isPadded = tried.buffer.spacing.pitch > tried.buffer.layout.rowBytes();
            const Slot& slot = function_.parameters[tried.parameter];
            if (!tried.use || !isPadded || slot.kind != Slot::Kind::Pointer || slot.lanes > 1 ||
                !argumentOf(tried.parameter).guessed)
              continue;
            guesses.values[slot.name] = tried.use->name + "(" + words.at(tried.isInput() ? 0 : 1) + ")";
          }
        });
      }
    }
  }

  std::vector<std::string> otherValuesFor(std::size_t parameter) const {
    const Slot& slot = function_.parameters[parameter];
    const std::string& value = argumentOf(parameter).value;
    if (slot.kind == Slot::Kind::Number) return trialValuesFor(slot);
    if (isList(value)) return {otherTrialTable(trialTableItems)};
    if (!isStandIn(value, "in")) return {};
    BufferText use = BufferText::parse(value);
    use.name = bufferNameIn(standInFor(slot, parameter, "zeroed"));
    return {use.text()};
  }

  void addTrialValues() {
    for (std::size_t index = 0; index < function_.parameters.size(); ++index) {
      const BoundValue& argument = argumentOf(index);
      if (!argument.trial) continue;
      for (const std::string& value : otherValuesFor(index)) {
        if (value != argument.value)
          add([&](Guesses& guesses) { guesses.values[argument.name] = value; }, argument.name);
      }
    }
  }

  void addBlocks() {
    if (trial_.summary.call || !trial_.summary.steps[0].blockGuessed) return;
    const bool isFlat = function_.hints.threadAxes < 2;
    std::vector<BlockSize> blocks{{16, 16}, {32, 8}, {8, 8}, {32, 32}, {32, 16}, {32, 4}};
    if (!function_.hints.advance[2].empty())
      blocks.insert(blocks.end(), {{8, 8, 8}, {8, 8, 4}, {4, 4, 4}, {16, 16, 4}});
    if (isFlat) blocks = {{256, 1}, {128, 1}, {512, 1}, {1024, 1}, {64, 1}, {32, 1}};
    for (const auto& [name, width] : function_.constants) {
      for (const auto& [otherName, height] : function_.constants) {
        constexpr auto mostThreads = static_cast<std::int64_t>(LaunchLimits().threads);
        const auto isSide = [](const std::string& each) { return valueRoleOf(each) == ValueRole::BlockSide; };
        if (isSide(name) && isSide(otherName) && width >= 4 && height >= 1 &&
            width <= mostThreads / (isFlat ? 1 : height))
          blocks.insert(blocks.begin(), {static_cast<int>(width), isFlat ? 1 : static_cast<int>(height)});
      }
    }
    for (const BlockSize block : blocks) {
      if (block != blockOf(trial_.summary.steps[0].launch))
        add([&](Guesses& guesses) { guesses.block = block; });
    }
  }

  void addGrids() {
    if (trial_.summary.call || trial_.summary.steps[0].origin != BoundStep::Origin::Covering) return;
    const LaunchHints& hints = function_.hints;
    const auto along = [&](std::size_t axis, const char* total) {
      return roundedUp(total,
                       hints.advance.at(axis).empty() && !hints.planar ? "bx" : hints.advance.at(axis));
    };
    std::vector<std::string> grids;
    if (hints.planar) {
      for (const auto& [across, down] : {std::pair{"width", "height"},
                                         {"height", "width"},
                                         {"width * channels", "height"},
                                         {"width / 2", "height / 2"},
                                         {"width * 2", "height * 2"},
                                         {"width", "1"},
                                         {"width * height", "1"},
                                         {"width / 4", "height"},
                                         {"width / 2", "height"}})
        grids.push_back(along(0, across) + ", " + along(1, down));
      grids.push_back("(width + bx - 1) / bx, (height + by - 1) / by");
    } else {
      for (const char* total : {"width * height", "width * height * channels", "width", "height",
                                "width * height / 2", "width * height / 4"})
        grids.push_back(along(0, total));
      grids.insert(grids.end(), {"height", "width", "1"});
    }
    for (const std::string& grid : grids) {
      if (grid != trial_.summary.steps[0].grid) add([&](Guesses& guesses) { guesses.grid = grid; });
    }
  }

  const Guesses& chosen_;
  const Trial& trial_;
  const TrialSubject& subject_;
  const Function& function_ = subject_.function;
  std::vector<Alternative> all_;
};

}  // namespace

std::vector<Alternative> alternativesTo(const Guesses& chosen, const Trial& trial,
                                        const TrialSubject& subject) {
  return AlternativeList(chosen, trial, subject).all();
}

}  // namespace seamscope
