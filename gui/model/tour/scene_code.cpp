#include "gui/model/tour/scene_code.hpp"

#include <fmt/format.h>
#include <QRegularExpression>

#include "core/capture/descriptions.hpp"
#include "core/excerpt/built_in_copy.hpp"
#include "core/excerpt/job_source.hpp"
#include "core/support/text.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/model/tour/chosen_lines.hpp"
#include "gui/model/tour/line_numbers.hpp"

namespace seamscope {
namespace {

Excerpt fitted(const Excerpt& wide) {
  Excerpt part = wide;
  for (int context = 2; context >= 0 && rowsOf(part) > mostCodeRows; --context)
    part = narrowed(wide, context);
  if (rowsOf(part) <= mostCodeRows) return part;
  while (rowsOf(part) >= mostCodeRows) part.lines.pop_back();
  part.lines.push_back({Excerpt::Line::Kind::Gap});
  return part;
}

/// The last places go first, so that the line which a caption names is always there.
Excerpt linesOfFinding(Finding finding, const ReadSource& read) {
  for (; !finding.places.empty(); finding.places.pop_back()) {
    for (int context = 2; context >= 0; --context) {
      const std::vector<Excerpt> named = excerptsOf(finding, read, context);
      if (named.empty()) return {};
      if (rowsOf(named.front()) <= mostCodeRows) return named.front();
    }
  }
  return {};
}

Excerpt linesAround(const SourcePlace& place, const ReadSource& read) {
  Excerpt part = linesOfFinding({.places = {{place}}}, read);
  for (Excerpt::Line& line : part.lines) line.kind = Excerpt::Line::Kind::Context;
  return part;
}

Excerpt linesOfFix(const TourScene& scene, const Outcome& outcome) {
  Job faulty = scene.job;
  faulty.image = outcome.job.image;
  try {
    return fitted(excerptOfFix(faulty, scene.fixedKernel, 2));
  } catch (const Error&) {  // the twin's file is missing, which shows when it is to run
    return {};
  }
}

/// Of several launches, the one that the finding names, or whose grid is wrong, or that writes the buffer
/// which the recipe asks about. Otherwise it is the last one that iterates, since those around it only
/// convert.
std::size_t stepConcerned(const Outcome& outcome) {
  const Recipe* recipe = recipeIn(outcome.job);
  const std::vector<Finding>& findings = outcome.diagnosis.findings;
  const auto rankOf = [&](const BoundStep& step) {
    const QRegularExpression name("\\b" + QRegularExpression::escape(toQString(step.entry)) + "(\\(|'s\\b)");
    const auto isResult = [&](const BoundValue& argument) {
      return (argument.value == recipe->result || argument.name == recipe->result) &&
             !argument.type.starts_with("const ");
    };
    const auto iterates = [&](const Step& each) {
      return each.entry == step.entry && each.when == Step::When::Each;
    };
    return std::tuple(
        !findings.empty() && toQString(findings.front().message).contains(name), step.correction.has_value(),
        recipe != nullptr && !recipe->result.empty() && std::ranges::any_of(step.arguments, isResult),
        recipe != nullptr && std::ranges::any_of(recipe->steps, iterates), step.times);
  };
  const std::vector<BoundStep>& steps = outcome.kernel->steps;
  return steps.rend() - std::ranges::max_element(steps.rbegin(), steps.rend(), {}, rankOf) - 1;
}

/// The source that a scene is about.
struct SceneSource {
  ReadSource read;
  /// The first is the kernel's or the event's own.
  std::vector<std::string> files;
  /// What to show where nothing is at fault, and its line.
  Excerpt opening;
  int line = 0;
};

SceneSource sourceOfEvent(const Capture& capture, const SourcePlace& place) {
  SceneSource source{[&capture](const std::string& file) { return std::string(textOf(capture, file)); },
                     {place.file}};
  for (const SourceText& file : capture.files) source.files.push_back(file.path);
  source.opening = linesAround(place, source.read);
  source.line = place.line;
  return source;
}

SceneSource sourceOfKernel(Outcome outcome) {
  SceneSource source{sourcesOf(outcome.job)};
  if (outcome.kernel) {
    std::vector<BoundStep>& steps = outcome.kernel->steps;
    if (steps.empty()) return source;
    steps = {steps.at(stepConcerned(outcome))};
    source.files = {steps.front().place.file};
    append(source.files, outcome.kernel->files);
  } else if (const auto* builtIn = outcome.job.workload.as<FilterWorkload>()) {
    source.files = {builtInFile(*builtIn)};
  }
  source.opening = excerptOfKernel(outcome, mostCodeRows);
  if (!source.opening.lines.empty()) source.line = source.opening.lines.front().number;
  return source;
}

std::string fileNamed(const std::string& name, const SceneSource& source) {
  if (name.empty()) return source.files.front();
  std::vector<std::string> names;
  for (const std::string& file : source.files) {
    if (file == name || file.ends_with('/' + name)) return file;
    const std::string own = std::filesystem::path(file).filename();
    if (std::ranges::count(names, own) == 0) names.push_back(own);
  }
  throw Error(fmt::format("The scene has no source '{}'; choose {}.", name, alternatives(names)));
}

}  // namespace

int rowsOf(const Excerpt& excerpt) {
  const auto hasRemark = [](const Excerpt::Line& line) { return !line.remark.empty(); };
  return static_cast<int>(std::ssize(excerpt.lines) + std::ranges::count_if(excerpt.lines, hasRemark));
}

void addCode(const TourScene& scene, SceneResult& result) {
  const Outcome& outcome = result.outcome();
  const ViewSettings& view = scene.viewSettings;
  const ProgramEvent* event = result.event();
  const SceneSource source = event != nullptr
                                 ? sourceOfEvent(result.buffer()->program->capture(), event->place())
                                 : sourceOfKernel(outcome);
  const bool atFault = event != nullptr ? result.concernsEvent : outcome.isDefect();
  const Finding finding =
      atFault && !outcome.diagnosis.findings.empty() ? outcome.diagnosis.findings.front() : Finding();
  result.line = finding.places.empty() ? source.line : finding.places.front().source.line;
  const std::optional<LineCost>& warp = result.jobs.front().warp;
  if (scene.isSeries() && !warp) return;

  result.code = linesOfFinding(finding, source.read);
  // What the fix changes would give the answer away.
  if (result.code.lines.empty() && scene.hasTwin() && (view.verdict || scene.fixed))
    result.code = linesOfFix(scene, outcome);
  if (warp && finding.places.empty()) {
    result.line = warp->place.line;
    result.code = linesAround(warp->place, source.read);
  }
  if (result.code.lines.empty()) result.code = source.opening;
  if (source.files.empty()) return;

  // The lines are counted in the faulty file, so that they are the same ones when the speaker flips.
  const bool showsFix = scene.fixed && recipeIn(scene.job) != nullptr && view.linesOf.empty();
  const std::string file = showsFix ? recipeIn(scene.job)->source.string() : fileNamed(view.linesOf, source);
  result.listing = wholeOf(std::filesystem::path(file).filename(), source.read(file));
  if (view.lines.empty()) return;
  if (*view.lines.begin() > std::ssize(result.listing.lines)) {
    throw Error(fmt::format("{} has {}, so the scene cannot show {}.", result.listing.title,
                            counted(result.listing.lines.size(), "line"), lineNumbersText(view.lines)));
  }
  std::set<int> lines = view.lines;
  const bool inThisFile =
      (finding.places.empty() ? source.files.front() : finding.places.front().source.file) == file;
  if (inThisFile && (scene.caption + scene.emulatedCaption).find("{line}") != std::string::npos)
    lines.insert(result.line);
  result.code = showsFix ? changesTo(result.listing, lines,
                                     wholeOf(scene.fixedKernel.filename(), source.read(scene.fixedKernel)))
                         : linesWith(result.listing, lines, finding, file);
}

}  // namespace seamscope
