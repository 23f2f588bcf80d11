#include "gui/windows/workbench/exports.hpp"

#include "core/excerpt/job_source.hpp"
#include "core/files/save_file.hpp"
#include "core/html/html_report.hpp"
#include "core/html/program_page.hpp"
#include "core/replay/explain.hpp"
#include "gpu/devices.hpp"
#include "gui/engine/background.hpp"
#include "gui/model/qt_types.hpp"

namespace seamscope {

std::function<std::string()> Exports::reportWriter(const std::string& caption) const {
  const Session& session = workbench_.session;
  // The history on the screen, or else that of the first finding's example.
  const auto withHistory = [shown = workbench_.inspection.explanation(),
                            memory = workbench_.pages.memory().session().cost(),
                            replays = workbench_.docks.history.mayReplay()](auto outcome) {
    outcome.explanation = shown;
    outcome.memory = memory;
    Progress unreported;
    if (Devices devices; replays) explainExample(outcome, devices.open("emulator"), unreported);
    return outcome;
  };
  if (session.job().abilities().showsChange())
    return [program = workbench_.program.outcome(), caption, withHistory] {
      return programPage(withHistory(*program), caption);
    };
  const Document& document = session.document();
  const Job job = session.pass() ? stoppedAt(session.job(), *session.pass()) : session.job();
  // The report's command replays a launch from the capture's file, which may still have to be saved.
  std::filesystem::path file = document.path.toStdString();
  if (const ProgramSession& program = workbench_.program; program.isOpen())
    file = std::filesystem::path(program.name().toStdString()).replace_extension(".seam");
  return [subject = ReportSubject{job, file, document.raw, document.axes, caption, sourcesOf(job)},
          outcome = *session.outcome(), withHistory,
          sweep = session.pass() ? Sweep() : workbench_.pages.sweep().sweepToReport()] {
    ReportSubject whole = subject;
    whole.versions = machineVersions();
    whole.versions.emplace_back("Qt", qVersion());
    HtmlReport report(whole);
    for (const SweptBlock& swept : sweep) report.add(swept);
    return report.page(withHistory(outcome));
  };
}

void Exports::saveReport(const std::filesystem::path& path) {
  if (workbench_.session.outcome() == nullptr) return emit failed(tr("There is no verdict to report yet."));
  inBackground(
      *this,
      [path, write = reportWriter("")] {
        saveBytes(path, write());
        return QString::fromStdString(path);
      },
      [this](const QString& name) { emit saved(name, ""); },
      [this](const QString& message) { emit failed(message); });
}

void Exports::record(const std::function<std::unique_ptr<SlideExporter>()>& start) {
  if (exporter_) return emit failed(tr("Another export is still under way."));
  try {
    exporter_ = start();
  } catch (const std::exception&) {
    return emit failed(currentErrorText());
  }
  emit progressed(tr("Exporting…"));
  connect(exporter_.get(), &SlideExporter::advanced, this,
          [this](int done, int count) { emit progressed(tr("Exporting… %1 of %2").arg(done).arg(count)); });
  connect(exporter_.get(), &SlideExporter::finished, this,
          [this](const QString& name, const QStringList& failures) {
            deleteLaterOrWith(*this, std::move(exporter_));
            emit saved(name, failures.join(' '));
          });
  connect(exporter_.get(), &SlideExporter::failed, this, [this](const QString& message) {
    deleteLaterOrWith(*this, std::move(exporter_));
    emit failed(message);
  });
}

}  // namespace seamscope
