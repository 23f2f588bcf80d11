#include "core/capture_diagnosis/program_diagnosis.hpp"

#include <fmt/core.h>

#include <csignal>
#include <map>
#include <set>

#include "core/capture_diagnosis/detectors.hpp"
#include "core/diagnosis/traced/hazards.hpp"
#include "core/diagnosis/traced/language_notes.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

bool isAnyOf(Cause cause, std::initializer_list<Cause> causes) {
  return std::ranges::count(causes, cause) > 0;
}

/// Within one event, a wrong pitch accounts for the races and stray accesses that it makes.
auto orderOf(const ProgramFinding& each) {
  return std::tuple(each.finding.event, each.finding.cause != Cause::Pitch,
                    traitsOf(each.finding.cause).rank);
}

/// The same mistake in another iteration of a loop.
bool repeats(const Finding& first, const Finding& later) {
  const auto isSame = [](const Finding::Place& one, const Finding::Place& other) {
    return one.source.line == other.source.line && one.source.file == other.source.file;
  };
  return first.cause == later.cause && !first.places.empty() && !later.places.empty() &&
         isSame(first.places[0], later.places[0]);
}

bool follows(const ProgramHistory& history, const ProgramFinding& root, const ProgramFinding& later) {
  using enum Cause;
  const ProgramEvent& event = history.event(*root.finding.event);
  const Cause first = root.finding.cause;
  const Cause second = later.finding.cause;
  const bool sameEvent = root.finding.event == later.finding.event;
  const bool sameBuffer = std::ranges::find_first_of(root.buffers, later.buffers) != root.buffers.end();
  const bool inItsOutput = std::ranges::any_of(
      later.buffers, [&](std::size_t buffer) { return !event.writtenIn(buffer).empty(); });
  const bool missesData = isAnyOf(second, {UninitializedRead, Unwritten});

  if (event.fault && !sameEvent) return true;         // no kernel has run since
  if (sameEvent && second == BlockSeam) return true;  // its reads were seen in a launch that has gone wrong
  if (first == BlockSeam) return false;
  if (first == Pitch)
    return sameBuffer || (sameEvent && second != SharedRace && second != DivergentBarrier) ||
           (missesData && inItsOutput);
  if (isAnyOf(first, {CallFailed, LaunchFailed}) && event.failure) {
    const bool getsNull =
        event.kind == ProgramEvent::Kind::Allocate && isAnyOf(second, {CallFailed, OutOfBounds});
    return getsNull || missesData || (sameBuffer && isAnyOf(second, {CallFailed, OutOfBounds}));
  }
  if (sameEvent && first == DivergentBarrier)
    return isAnyOf(second, {SharedRace, UninitializedRead, Timeout});
  if (first == OutOfBounds)
    return (missesData && (sameEvent || sameBuffer || inItsOutput)) ||
           (sameBuffer && isAnyOf(second, {CallFailed, OutOfBounds}));
  if (first == StreamRace) return sameBuffer && (missesData || second == StreamRace);
  return missesData && (sameBuffer || (inItsOutput && !sameEvent));
}

/// Names the next few kernels that work on what the finding's event wrote.
std::optional<std::string> wayOnFrom(const ProgramHistory& history, const ProgramFinding& root) {
  constexpr std::size_t mostNamed = 3;
  std::set<std::size_t> spoiled;
  std::set<std::string> kernels;
  std::vector<std::string> steps;
  for (std::size_t index = *root.finding.event; index < history.capture.events.size(); ++index) {
    const ProgramEvent& event = history.event(index);
    const bool isRoot = index == root.finding.event;
    if (!isRoot && std::ranges::none_of(event.uses, [&](const BufferUse& use) {
          return !use.read.empty() && spoiled.contains(use.buffer);
        }))
      continue;
    for (const BufferUse& use : event.uses) {
      if (!use.written.empty()) spoiled.insert(use.buffer);
    }
    if (event.kind == ProgramEvent::Kind::Download) break;
    if (event.kind == ProgramEvent::Kind::Launch && kernels.insert(event.name).second && !isRoot &&
        steps.size() < mostNamed)
      steps.push_back(fmt::format("{}() in event {}", event.name, index));
  }
  if (steps.empty()) return std::nullopt;
  return fmt::format("What this event writes goes on to {}.", listed(steps));
}

std::vector<Finding> rootsOf(const ProgramHistory& history, ProgramFindings all) {
  constexpr std::size_t mostConsequences = 6;
  std::ranges::stable_sort(all, {}, orderOf);
  struct Root {
    ProgramFinding found;
    std::vector<Finding> followers;
    std::set<std::size_t> repeats;
  };
  std::vector<Root> roots;
  for (ProgramFinding& later : all) {
    const auto same = std::ranges::find_if(
        roots, [&](const Root& root) { return repeats(root.found.finding, later.finding); });
    if (same != roots.end() && same->found.finding.event != later.finding.event) {
      same->repeats.insert(*later.finding.event);
      continue;
    }
    if (same != roots.end() && same->found.finding.message == later.finding.message)
      continue;  // found in two ways
    const auto cause =
        std::ranges::find_if(roots, [&](const Root& root) { return follows(history, root.found, later); });
    if (cause == roots.end()) {
      roots.push_back({std::move(later)});
    } else if (std::ranges::none_of(cause->followers,
                                    [&](const Finding& known) { return repeats(known, later.finding); })) {
      cause->followers.push_back(std::move(later.finding));
    }
  }

  std::vector<Finding> findings;
  for (auto& [found, followers, again] : roots) {
    std::vector<std::string>& consequences = found.finding.consequences;
    if (!again.empty())
      consequences.push_back(fmt::format("It happens again in {}, up to event {}.",
                                         counted(again.size(), "later event"), *again.rbegin()));
    for (const Finding& follower : std::span(followers).first(std::min(followers.size(), mostConsequences)))
      consequences.push_back(fmt::format("Event {}: {}", *follower.event,
                                         follower.proven ? follower.message : follower.observation));
    if (const auto way = wayOnFrom(history, found)) consequences.push_back(*way);
    const std::optional<Fault>& fault = history.event(*found.finding.event).fault;
    if (fault && fault->kind != Fault::Kind::Timeout)
      consequences.emplace_back(
          "The launch ends there, and every CUDA call fails once the program has waited for it.");
    findings.push_back(std::move(found.finding));
  }
  return findings;
}

void noteHarmlessHazards(const Capture& capture, std::vector<std::string>& notes) {
  for (const ProgramEvent& event : capture.events) {
    for (const Hazard& hazard : event.hazards) {
      if (hazard.kind == Hazard::Kind::SameValue) {
        notes.push_back(fmt::format(
            "{} writes {} from several threads at once. That is a race, but all write the same value.",
            placeOf(hazard.actor), hazard.spot.memory));
      } else if (hazard.kind == Hazard::Kind::IndexPastDimension) {
        notes.push_back(
            fmt::format("{} uses an index outside a dimension of {} elements. That is undefined, even where "
                        "it stays within the array.",
                        placeOf(hazard.actor), hazard.spot.size));
      }
    }
  }
}

void noteCoverage(const Capture& capture, std::vector<std::string>& notes) {
  std::map<std::string, std::array<std::size_t, 3>> counts;
  std::uint64_t ofLibraries = 0;
  for (const ProgramEvent& event : capture.events) {
    if (event.kind != ProgramEvent::Kind::Launch || event.failure) continue;
    if (event.coverage <= ProgramEvent::Coverage::NoBlock)
      ++counts[event.name].at(static_cast<std::size_t>(event.coverage));
    if (event.coverage == ProgramEvent::Coverage::Library) ++ofLibraries;
    if (event.coverage == ProgramEvent::Coverage::InPart)
      notes.push_back(
          fmt::format("{}() runs so long that it was checked for races only in part.", event.name));
  }
  if (ofLibraries > 0) {
    notes.push_back(fmt::format("{} of a framework's or library's own kernels {} recorded, and not checked.",
                                ofLibraries == 1 ? "1 launch" : grouped(ofLibraries) + " launches",
                                ofLibraries == 1 ? "was" : "were"));
  }
  constexpr const char* traced =
      "traced for races, barriers and shared memory. Bounds, unwritten global memory and streams were "
      "checked in all.";
  // Kernels with one launch share a note: a large picture would otherwise get one for each stage.
  std::vector<std::string> partlyTraced;
  std::vector<std::string> untraced;
  std::vector<std::string> repeated;
  for (const auto& [kernel, each] : counts) {
    const auto [whole, partly, none] = each;
    const std::size_t all = whole + partly + none;
    if (whole == all) continue;
    if (capture.ranOnGpu() && whole > 0) {
      repeated.push_back(kernel + "()");
      continue;
    }
    if (all == 1) {
      (partly > 0 ? partlyTraced : untraced).push_back(kernel + "()");
      continue;
    }
    std::vector<std::string> parts;
    if (partly > 0) parts.push_back("only the first and last blocks of " + grouped(partly));
    if (none > 0) parts.push_back("no block of " + grouped(none));
    notes.push_back(fmt::format("Of the {} launches of {}(), {} {} {}", grouped(all), kernel, listed(parts),
                                partly > 0 ? "were" : "was", traced));
  }
  if (!partlyTraced.empty())
    notes.push_back(
        fmt::format("Of {}, only the first and last blocks were {}", listed(partlyTraced), traced));
  if (!repeated.empty())
    notes.push_back(fmt::format("Of {}, only some launches were {}", listed(repeated), traced));
  if (!untraced.empty()) notes.push_back(fmt::format("Of {}, no block was {}", listed(untraced), traced));
}

void noteEnding(const Capture& capture, std::vector<std::string>& notes) {
  for (const Observation& seen : capture.observations) {
    if (seen.kind == Observation::Kind::Crash && !seen.places.empty())
      notes.push_back(fmt::format("The program {} in its host code, at {}.",
                                  capture.signal == SIGABRT ? "aborted" : "crashed",
                                  shortPlace(seen.places[0])));
  }
  if (capture.signal == SIGINT || capture.signal == SIGTERM || capture.signal == SIGKILL)
    notes.emplace_back(
        "The program was stopped from outside, so only what it had done until then was checked.");
}

}  // namespace

bool IgnoreRule::names(const SourcePlace& other) const {
  return place && place->line == other.line &&
         (other.file == place->file || other.file.ends_with("/" + place->file) ||
          place->file.ends_with("/" + other.file));
}

bool IgnoreRule::covers(const Finding& finding) const {
  return finding.cause == cause &&
         (!place || std::ranges::any_of(finding.places,
                                        [this](const Finding::Place& each) { return names(each.source); }));
}

IgnoreRule parseIgnoreRule(std::string_view text, std::string_view option) {
  const std::string_view name = text.substr(0, text.find('@'));
  const auto* const traits = std::ranges::find(causeTable, name, &CauseTraits::name);
  if (traits == causeTable.end()) {
    std::vector<std::string> names(causeTable.size());
    std::ranges::transform(causeTable, names.begin(), &CauseTraits::name);
    throw Error(fmt::format("{}: '{}' is not a cause. Choose {}.", option, name, alternatives(names)));
  }
  if (name.size() == text.size()) return {traits->cause};
  const std::string_view place = text.substr(name.size() + 1);
  const std::size_t colon = place.rfind(':');
  const auto line = colon == 0 || colon == std::string_view::npos
                        ? std::nullopt
                        : parseWholeNumber(place.substr(colon + 1), 1, INT32_MAX);
  if (!line)
    throw Error(fmt::format("{} takes CAUSE or CAUSE@FILE:LINE, as in shared-race@blur.cu:12, not '{}'.",
                            option, text));
  return {traits->cause, SourcePlace{std::string(place.substr(0, colon)), static_cast<int>(*line)}};
}

std::string describe(const IgnoreRule& rule) {
  if (!rule.place) return std::string(nameOf(rule.cause));
  return fmt::format("{}@{}:{}", nameOf(rule.cause), rule.place->file, rule.place->line);
}

ProgramDiagnosis diagnoseProgram(const Capture& capture, const std::vector<IgnoreRule>& ignored) {
  const ProgramHistory history(capture);
  ProgramDiagnosis diagnosis;
  std::vector<std::string> harmless;
  std::vector<std::string> notes;
  ProgramFindings all = detectWrongPitches(history);
  const auto add = [&](ProgramFindings more) { std::ranges::move(more, std::back_inserter(all)); };
  for (std::size_t index = 0; index < capture.events.size(); ++index)
    add(detectInLaunch(history, index, ignored));
  if (!capture.events.empty()) add(detectGarbage(history, harmless));
  if (!capture.events.empty()) add(detectHostMistakes(history));
  add(detectFailedCalls(history, all, notes));

  for (auto& [finding, buffers] : all) {
    for (std::string* sentence : {&finding.message, &finding.observation}) {
      if (sentence->starts_with("the program ")) sentence->front() = 'T';  // where its line is not known
    }
  }
  for (Finding& finding : rootsOf(history, std::move(all))) {
    if (std::ranges::any_of(ignored, [&](const IgnoreRule& rule) { return rule.covers(finding); })) {
      notes.push_back(
          fmt::format("Ignored {} in event {}: {}", nameOf(finding.cause), *finding.event, finding.message));
    } else {
      diagnosis.findings.push_back(std::move(finding));
    }
  }
  noteHarmlessHazards(capture, harmless);
  if (diagnosis.findings.empty()) append(notes, harmless);
  for (const ProgramEvent& event : capture.events) append(notes, languageNotes(event.hazards));
  noteCoverage(capture, notes);
  if (capture.ranOnGpu() && !capture.events.empty())
    notes.emplace_back(
        "On a GPU, the host's own reads and writes are not seen, such as a read of a download that has yet "
        "to arrive.");
  noteEnding(capture, notes);
  append(notes, capture.notes);

  std::set<std::string> said;  // a loop says the same again and again
  std::ranges::copy_if(notes, std::back_inserter(diagnosis.notes),
                       [&](const std::string& note) { return said.insert(note).second; });
  return diagnosis;
}

}  // namespace seamscope
