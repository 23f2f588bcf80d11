#include "gui/model/tour/caption.hpp"

#include <fmt/format.h>
#include <QRegularExpression>
#include "core/capture/descriptions.hpp"
#include "core/options/job_text.hpp"
#include "core/report/sweep_report.hpp"
#include "core/report/text_report.hpp"
#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/model/tour/scene_result.hpp"

namespace seamscope {
namespace {

constexpr const char* absent = "–";
/// A dash would read as a part of the sentence.
constexpr const char* noLine = "unknown";

const Difference& differenceOf(const SceneResult& result) {
  return result.outcome().evidence.difference;
}

/// An empty one if there is none.
Finding findingOf(const SceneResult& result) {
  const std::vector<Finding>& findings = result.outcome().diagnosis.findings;
  return findings.empty() ? Finding() : findings.front();
}

/// The time and label of each correct job, the fastest first.
std::vector<std::pair<double, std::string>> rankingOf(const SceneResult& result) {
  std::vector<std::pair<double, std::string>> ranking;
  for (const JobResult& jobResult : result.jobs) {
    const Outcome& outcome = jobResult.swept.outcome;
    if (outcome.performance && !outcome.isDefect())
      ranking.emplace_back(outcome.performance->time.median, jobResult.label.toStdString());
  }
  if (ranking.empty()) ranking.emplace_back(NAN, absent);
  std::ranges::sort(ranking);
  return ranking;
}

std::string kernelOf(const SceneResult& result) {
  const ProgramEvent* event = result.event();
  return event != nullptr ? event->name : result.outcome().job.workload->name();
}

bool needsVersion2(const std::string& figure) {
  return figure == "event" || figure == "buffer";
}

const std::map<std::string, std::function<std::string(const SceneResult&)>>& figures() {
  static const std::map<std::string, std::function<std::string(const SceneResult&)>> all{
      {"kernel", kernelOf},
      {"event",
       [](const SceneResult& result) {
         return result.buffer() != nullptr ? std::to_string(result.eventIndex) : absent;
       }},
      {"buffer",
       [](const SceneResult& result) {
         const std::string name = result.outcome().job.workload->judgedBuffer();
         return name.empty() ? "the result" : name;
       }},
      {"block", [](const SceneResult& result) { return blockName(result.outcome().used.block); }},
      {"size",
       [](const SceneResult& result) {
         return blockName({result.outcome().resultLayout().width, result.outcome().resultLayout().height});
       }},
      {"device", [](const SceneResult& result) { return result.outcome().device.name; }},
      {"wrong", [](const SceneResult& result) { return grouped(differenceOf(result).defective()); }},
      {"percent",
       [](const SceneResult& result) {
         return percentage(differenceOf(result).defective(),
                           result.outcome().evidence.comparison.judgedRegion().pixels());
       }},
      {"unwritten", [](const SceneResult& result) { return grouped(differenceOf(result).unwritten.count); }},
      {"largest", [](const SceneResult& result) { return brief(differenceOf(result).largest); }},
      {"cause",
       [](const SceneResult& result) {
         return std::string(result.outcome().diagnosis.findings.empty() ? "none"
                                                                        : nameOf(findingOf(result).cause));
       }},
      {"line",
       [](const SceneResult& result) { return result.line > 0 ? std::to_string(result.line) : noLine; }},
      {"runs", [](const SceneResult& result) { return grouped(result.outcome().variation.runs); }},
      {"changed",
       [](const SceneResult& result) { return grouped(result.outcome().variation.changedPixels); }},
      {"time",
       [](const SceneResult& result) {
         return result.outcome().milliseconds() ? duration(*result.outcome().milliseconds()) : absent;
       }},
      {"fastest", [](const SceneResult& result) { return rankingOf(result).front().second; }},
      {"slowest", [](const SceneResult& result) { return rankingOf(result).back().second; }},
      {"speedup", [](const SceneResult& result) {
         const double ratio = rankingOf(result).back().first / rankingOf(result).front().first;
         return std::isfinite(ratio) ? fmt::format("{:.1f}", ratio) : absent;
       }}};
  return all;
}

/// `replace` gets each name, and whether its braces are doubled.
QString withNames(const QString& text, const std::function<std::string(const std::string&, bool)>& replace) {
  static const QRegularExpression pattern(R"(\{\{([a-z]+)\}\}|\{([a-z]+)\})");
  QString made;
  qsizetype done = 0;
  for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
    const bool doubled = match.hasCaptured(1);
    made += text.mid(done, match.capturedStart() - done) +
            toQString(replace(match.captured(doubled ? 1 : 2).toStdString(), doubled));
    done = match.capturedEnd();
  }
  return made + text.mid(done);
}

std::string ownSentence(const TourScene& scene, const SceneResult& result) {
  if (!result.hasOutcome()) return "";
  if (const ProgramEvent* event = result.event()) {
    if (scene.viewSettings.verdict && result.concernsEvent) return findingOf(result).message;
    return fmt::format("Event {}: {}", result.eventIndex,
                       titleOf(*event, result.buffer()->program->capture()));
  }
  if (!scene.viewSettings.verdict) return "";
  if (scene.isSeries()) return result.summary().toStdString() + '.';
  const Outcome& outcome = result.outcome();
  if (outcome.isDefect()) return findingOf(result).message;
  return fmt::format("{}{} agrees with its reference.", scene.fixed ? "The fix: " : "",
                     outcome.job.abilities().runsKernel ? outcome.job.workload->name() : "The output");
}

}  // namespace

void requireKnownFigures(const std::string& caption, int version) {
  withNames(toQString(caption), [version](const std::string& name, bool doubled) {
    if (!doubled && version == 1 && needsVersion2(name))
      throw Error(fmt::format("The figure {{{}}} needs 'version = 2' at the top of the file.", name));
    if (doubled || figures().contains(name)) return name;
    std::vector<std::string> names;
    for (const auto& figure : figures()) {
      if (version > 1 || !needsVersion2(figure.first)) names.push_back(figure.first);
    }
    throw Error(fmt::format("There is no figure {{{0}}}; choose {1}, or write {{{{{0}}}}} for plain text.",
                            name, alternatives(names)));
  });
}

std::string asCaption(const QString& typed) {
  return withNames(typed,
                   [](const std::string& name, bool doubled) {
                     return doubled || !figures().contains(name) ? "{{" + name + "}}" : '{' + name + '}';
                   })
      .toStdString();
}

QString headingOf(const TourScene& scene) {
  if (scene.title) return toQString(*scene.title).simplified();
  if (scene.caption.empty()) return toQString(scene.text).simplified();
  return withNames(toQString(scene.caption),
                   [&](const std::string& name, bool doubled) -> std::string {
                     return doubled || scene.textOnly ? '{' + name + '}' : "…";
                   })
      .simplified();
}

QString captionOf(const TourScene& scene, const SceneResult& result) {
  if (scene.title) return toQString(*scene.title);
  const bool ran = result.hasOutcome();
  const bool emulated = ran && result.outcome().device.emulated && !scene.emulatedCaption.empty();
  const std::string& caption = emulated ? scene.emulatedCaption : scene.caption;
  if (caption.empty()) return toQString(ownSentence(scene, result));
  return withNames(toQString(caption), [&](const std::string& name, bool doubled) -> std::string {
    if (doubled || scene.textOnly || !figures().contains(name)) return '{' + name + '}';
    if (ran) return figures().at(name)(result);
    return name == "line" ? noLine : absent;
  });
}

}  // namespace seamscope
