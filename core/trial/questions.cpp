#include "core/trial/questions.hpp"

#include <fmt/core.h>

#include "core/binding/names.hpp"
#include "core/binding/trial_values.hpp"
#include "core/plan/launches.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

/// All but those within one block's shared memory and barriers.
std::set<Cause> causesBeyondBlock() {
  std::set<Cause> causes;
  for (const CauseTraits& traits : causeTable) {
    if (traits.cause != Cause::SharedRace && traits.cause != Cause::DivergentBarrier)
      causes.insert(traits.cause);
  }
  return causes;
}

Question sizeQuestion(const TriedBuffer& tried, const Slot& slot, const std::string& seen) {
  const std::string value = tried.use ? tried.use->name + "[WIDTH, HEIGHT]" : "[1, 2, 1]";
  return {fmt::format("How large is {0}? {1} Give its size as in --args '{0}={2}'.", slot.name, seen, value),
          slot.name, causesBeyondBlock()};
}

Question valueQuestion(const std::string& owner, const BoundValue& argument) {
  return {fmt::format(
              "{0} needs a value for {1} ({2}). It goes wrong with {3}, which is only a guess. Give it as in "
              "--args '{1}=VALUE'.",
              owner, argument.name, argument.type, argument.value),
          argument.name};
}

/// The file names the sizes, so a step of one column's length from row to row is its own mistake.
bool stepsByHeight(const TriedBuffer& tried, const Function& function) {
  const auto has = [&](SizeRole role) {
    return std::ranges::any_of(function.parameters,
                               [&](const Slot& slot) { return sizeRoleOf(slot.name) == role; });
  };
  const Layout& layout = tried.buffer.layout;
  return has(SizeRole::Width) && has(SizeRole::Height) &&
         tried.reach.step == layout.height * layout.pixelBytes();
}

std::optional<Question> questionOfBuffers(const Trial& trial, const TrialSubject& subject) {
  const Function& function = subject.function;
  for (const TriedBuffer& tried : trial.buffers) {
    const Slot& slot = function.parameters[tried.parameter];
    const BoundValue& argument = trial.summary.arguments()[tried.parameter];
    const bool isPadded = tried.buffer.spacing.pitch > tried.buffer.layout.rowBytes();
    if (tried.isNamed({"scratch"}) && argument.guessed && trial.readsUnwritten(tried))
      return Question{secondImageQuestion(function.entry, slot), slot.name, causesBeyondBlock()};
    if (!tried.isFarTooSmall() || !argument.guessed || isPadded || stepsByHeight(tried, function)) continue;
    const auto isOnlySize = [](const BoundValue& each) {
      return each.guessed && sizeRoleOf(each.name) == SizeRole::Count;
    };
    const auto side = std::ranges::find_if(trial.summary.arguments(), isOnlySize);
    const Layout& layout = tried.buffer.layout;
    if (side != trial.summary.arguments().end() && side->value == "width" && layout.width != layout.height) {
      return Question{
          fmt::format(
              "{} takes one size, {}, so it seems to need a square image. Open one, or give the size as in "
              "--args '{}=VALUE'.",
              function.entry, side->name, side->name),
          side->name, causesBeyondBlock()};
    }
    return sizeQuestion(
        tried, slot, fmt::format("{} reaches far outside the size that was guessed for it.", function.entry));
  }
  return std::nullopt;
}

Question gridQuestion(const std::string& entry, const BoundStep& step, const std::string& seen,
                      std::set<Cause> causes) {
  return {fmt::format("What grid is {} written for? With {} blocks, which is only a guess, {}. Give it as in "
                      "--grid '(width + bx - 1) / bx, height'.",
                      entry, describe(step.launch.grid), seen),
          "", std::move(causes)};
}

/// A covering grid is no more than a guess where a parameter sets the step from block to block, or where
/// nothing but the grid says how long the buffers are.
std::optional<Question> questionOfCoveringGrid(const Trial& trial, const Function& function) {
  const BoundStep& step = trial.summary.steps[0];
  if (trial.summary.call || step.origin != BoundStep::Origin::Covering || trial.faults() <= 1)
    return std::nullopt;
  const LaunchHints& hints = function.hints;
  const auto isStep = [&](const BoundValue& argument) {
    return hints.blockFactors.contains(argument.name) && wholeValue(argument.value) &&
           sizeRoleOf(argument.name) == SizeRole::None;
  };
  if (std::ranges::any_of(step.arguments, isStep))
    return gridQuestion(function.entry, step, "it goes wrong", {});
  // A size that is given and never used shows that its test was forgotten, unless the file's own launch may
  // fit exactly.
  const auto couldBound = [&](const Slot& slot) {
    const SizeRole role = sizeRoleOf(slot.name);
    return slot.kind == Slot::Kind::Record ||
           (slot.kind == Slot::Kind::Number &&
            (role == SizeRole::Width || role == SizeRole::Height ||
             (role == SizeRole::Count && slot.unused && !function.launch)));
  };
  if (hints.planar || !hints.bounds[0].empty() || std::ranges::any_of(function.parameters, couldBound))
    return std::nullopt;
  return gridQuestion(function.entry, step, "it goes past its buffers, since it has no bounds test",
                      {Cause::OutOfBounds});
}

/// Accesses that miss a guessed buffer all over the image say more of the guess than of the kernel.
std::optional<Question> questionOfStrays(const Trial& trial, const Function& function) {
  const auto strays = [](const Hazard& hazard) {
    return hazard.kind == Hazard::Kind::OutOfBounds && !hazard.spot.shared ? hazard.count : 0;
  };
  if (!trial.straysEverywhere()) return std::nullopt;
  const Hazard& most = *std::ranges::max_element(trial.trace.hazards, {}, strays);
  for (const TriedBuffer& tried : trial.buffers) {
    const bool isPadded = tried.buffer.spacing.pitch > tried.buffer.layout.rowBytes();
    if (tried.id.index != most.spot.buffer || !isPadded ||
        !trial.summary.arguments()[tried.parameter].guessed)
      continue;
    Question question = sizeQuestion(
        tried, function.parameters[tried.parameter],
        fmt::format("{} keeps going outside the rows that were guessed for it.", function.entry));
    question.causes = {Cause::OutOfBounds};
    return question;
  }
  return std::nullopt;
}

/// An assertion about a parameter is a condition that the caller must meet.
std::optional<Question> questionOfAssertion(const Trial& trial, const Function& function) {
  if (!trial.failedAssertion()) return std::nullopt;

  for (const BoundValue& argument : trial.summary.arguments()) {
    // The image is the user's choice, so its size is no guess where the name says which it is.
    const bool isImageSize = variableOf(sizeRoleOf(argument.name)) == argument.value;
    if (argument.guessed && !isImageSize && function.hints.asserted.contains(argument.name))
      return valueQuestion(function.entry, argument);
  }
  return std::nullopt;
}

std::optional<Question> questionOfLaunch(const Trial& trial, const TrialSubject& subject) {
  using enum Hazard::Kind;
  const Function& function = subject.function;
  const BoundStep& step = trial.summary.steps[0];
  // An array in the file may be made for an unusual block. A size that the user gave is their own.
  const bool missesTile = subject.recipe.steps[0].shared.empty() &&
                          (trial.has(OutOfBounds, true) || trial.has(UninitializedRead, true));
  const bool leavesGaps = trial.shareWritten() < 1 && !usesAny(function.hints.advance[0], {"bx"});
  if (step.blockGuessed && !function.hints.block && function.hints.threadAxes > 0 &&
      (missesTile || leavesGaps)) {
    return Question{
        fmt::format("What block is {} written for? It goes wrong with {} threads, which is only a guess, and "
                    "with every other usual block. Give it as in --block 32x8.",
                    function.entry, describe(step.launch.block))};
  }
  const TriedBuffer* result = trial.result();
  // Neither a grid nor a buffer's size explains an access outside shared memory.
  if (trial.shareWritten() >= leastShare || result == nullptr || trial.has(OutOfBounds, true))
    return std::nullopt;
  const std::string share = percentage(std::llround(1000 * trial.shareWritten()), 1000);
  if (step.origin == BoundStep::Origin::Covering && trial.inputReached() < 0.85) {
    return gridQuestion(function.entry, step, fmt::format("it writes {} of its result", share),
                        causesBeyondBlock());
  }
  // A grid that follows the image, or that the user gave, is to blame for what it leaves out.
  const bool isGridForImage = trial.summary.call || step.origin == BoundStep::Origin::Given ||
                              usesAny(step.grid, {"width", "height"}) ||
                              (function.launch && function.launch->width);
  if ((trial.inputReached() < 0.85 && isGridForImage) || subject.hasFixedReference() ||
      !trial.summary.arguments()[result->parameter].guessed)
    return std::nullopt;
  Question question = sizeQuestion(
      *result, function.parameters[result->parameter],
      fmt::format("{} writes only {} of the size that was guessed for it.", function.entry, share));
  question.text +=
      fmt::format(" If your host code clears it first, give --args '{}=zeroed'.", question.parameter);
  return question;
}

Question questionOfTrialValue(const Function& function, const Slot& slot, const BoundValue& argument) {
  if (!isStandIn(argument.value)) return valueQuestion(function.entry, argument);
  return {
      fmt::format("{0} needs a value for {1} ({2}), which it reads like a second image. It goes wrong with "
                  "a stand-in. Give a file with --input {1}=FILE.",
                  function.entry, slot.name, slot.type),
      slot.name};
}

/// Those for numbers come first, since they mostly decide how far a table is read.
std::vector<Question> questionsOfTrialValues(const Trial& trial, const Function& function,
                                             const Sensitivity& sensitivity) {
  std::vector<Question> questions;
  const bool unseen = !trial.error.empty() || trial.trace.fault;
  for (const bool numbers : {true, false}) {
    for (std::size_t index = 0; const BoundValue& argument : trial.summary.arguments()) {
      const Slot& slot = function.parameters[index++];
      const bool mayMatter =
          sensitivity.matters(slot.name) || unseen || (!numbers && !sensitivity.knows(slot.name));
      if (!argument.trial || numbers != (slot.kind == Slot::Kind::Number) || !mayMatter ||
          (takesAnyTrialValue(slot) && !isStandIn(argument.value) && !trial.isFarOff()))
        continue;
      Question& question = questions.emplace_back(questionOfTrialValue(function, slot, argument));
      for (const CauseTraits& traits : causeTable) {
        if (!sensitivity.lasts(traits.cause, slot.name)) question.causes.insert(traits.cause);
      }
    }
  }
  return questions;
}

std::optional<Question> questionOfConstants(const Trial& trial, const Function& function) {
  for (const BoundValue& constant : trial.summary.constants) {
    const bool isTable = constant.value.starts_with('[');
    const bool takesAny = constant.value.starts_with("[1.0") ||
                          takesAnyTrialValue({.kind = isTable ? Slot::Kind::Pointer : Slot::Kind::Number,
                                              .name = constant.name});
    if (!constant.trial || (takesAny && (isTable || !trial.isFarOff()))) continue;
    Question question = valueQuestion(function.entry, constant);
    question.text.replace(question.text.find("--args"), 6, "--constant");
    question.causes = causesBeyondBlock();
    return question;
  }
  return std::nullopt;
}

/// After a trial in which nothing went wrong. The whole image may lead further than its part did.
std::vector<Question> questionsOfWholeImage(const Trial& trial, const Function& function,
                                            const std::set<std::string>& learned) {
  std::vector<Question> questions;
  for (const TriedBuffer& tried : trial.buffers) {
    const Slot& slot = function.parameters[tried.parameter];
    if (!learned.contains(slot.name) || tried.buffer.layout.height > 1) continue;
    questions.push_back(
        sizeQuestion(tried, slot, "The size that a trial run showed does not suit the whole image."));
    questions.back().causes = {Cause::OutOfBounds, Cause::Unwritten};
  }
  for (std::size_t index = 0; const BoundValue& argument : trial.summary.arguments()) {
    const Slot& slot = function.parameters[index++];
    if (!argument.trial) continue;
    questions.push_back(questionOfTrialValue(function, slot, argument));
    questions.back().causes = {Cause::OutOfBounds, Cause::Unwritten, Cause::Timeout, Cause::LaunchFailed};
  }
  return questions;
}

}  // namespace

std::vector<Question> questionsLeftBy(const Trial& trial, const TrialSubject& subject,
                                      const Sensitivity& sensitivity, const std::set<std::string>& learned) {
  const Function& function = subject.function;
  if (trial.summary.steps.empty()) return {};
  // No argument of a kernel has a part in a block that the device refuses.
  constexpr std::uint64_t mostThreads = LaunchLimits().threads;
  const BoundStep& step = trial.summary.steps[0];
  const std::uint64_t threads = step.launch.block.count();
  if (!trial.summary.call && !step.blockGuessed && !step.grid.empty() &&
      (threads == 0 || threads > mostThreads))
    return {};
  std::vector<Question> questions = questionsOfTrialValues(trial, function, sensitivity);
  const auto add = [&](const std::optional<Question>& question) {
    if (question) questions.push_back(*question);
  };
  add(questionOfConstants(trial, function));
  add(questionOfAssertion(trial, function));
  if (trial.error.empty()) {
    add(questionOfBuffers(trial, subject));
    add(questionOfLaunch(trial, subject));
  }
  add(questionOfCoveringGrid(trial, function));
  if (!trial.error.empty()) return questions;
  add(questionOfStrays(trial, function));
  if (trial.faults() <= 1)
    std::ranges::move(questionsOfWholeImage(trial, function, learned), std::back_inserter(questions));
  return questions;
}

void requireTablesToBeTables(const Trial& trial, const TrialSubject& subject) {
  for (const TriedBuffer& tried : trial.buffers) {
    const Slot& slot = subject.function.parameters[tried.parameter];
    const BoundValue& argument = trial.summary.arguments()[tried.parameter];
    if (tried.use || !trial.readsLikeImage(tried, slot)) continue;
    if (argument.trial && !subject.takesStandIns())
      throw Error(secondImageQuestion(subject.function.entry, slot));
    if (argument.guessed || !tried.isFarTooSmall()) continue;
    throw Error(fmt::format("The list for {} has {}, which is far shorter than the kernel reads. {}",
                            slot.name, counted(tried.bytes() / slot.scalar.bytes, "item"),
                            secondImageQuestion(subject.function.entry, slot)));
  }
}

}  // namespace seamscope
