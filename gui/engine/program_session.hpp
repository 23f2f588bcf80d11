#pragma once

#include <map>

#include "core/program/run_program.hpp"
#include "core/replay/program_outcome.hpp"
#include "gui/engine/file_watch.hpp"
#include "gui/engine/session.hpp"

namespace seamscope {

/// The whole program that the window has open: one that it runs, and runs again whenever a source is saved,
/// or a saved capture of one. It closes when the session is given any other work.
class ProgramSession : public QObject {
  Q_OBJECT

 public:
  explicit ProgramSession(Session& session);
  ~ProgramSession() override;

  void run(ProgramJob job, std::vector<IgnoreRule> ignored = {});
  /// Runs nothing.
  void open(const QString& captureFile, std::vector<IgnoreRule> ignored = {});
  /// Records the host function that the session's outcome has called, if any. closeCall() goes back to its
  /// check.
  void openCall();
  void closeCall();
  void runAgain();
  /// Reports with saved() or failed().
  void save(const QString& path);

  bool isOpen() const { return !name_.isEmpty(); }
  bool showsCall() const { return caller_.has_value(); }
  bool isBusy() const { return control_ != nullptr; }
  /// Unset for a saved capture, whose sources are only text.
  const std::optional<ProgramJob>& job() const { return job_; }
  /// The name of the first source file, or of the capture's.
  const QString& name() const { return name_; }
  /// Of the last run that could be built; null before that.
  const std::shared_ptr<const ProgramOutcome>& outcome() const { return outcome_; }
  /// The sources and their headers, as findings name them.
  std::vector<std::string> files() const;
  /// Where one of those is on this machine, if the program is run here; otherwise its name.
  QString pathOf(const std::string& file) const;

  /// False while a saved capture's buffers are shown, until the user agrees that its source is compiled and
  /// run.
  bool mayReplay() const;
  void trust();

 signals:
  void trusted();
  /// Another program is open, or none.
  void openChanged();
  void captured();
  void sourceChanged(const QString& path);
  void saved(const QString& path, const QString& remark);
  void failed(const QString& message);

 private:
  void begin(const QString& name, std::optional<ProgramJob> job, std::vector<IgnoreRule> ignored,
             std::optional<std::pair<Document, Job>> caller = {});
  void load(const std::function<Recording(ProgramControl&)>& record);
  void watchSources();
  void forget();

  Session& session_;
  QString name_;
  std::optional<ProgramJob> job_;
  std::optional<std::pair<Document, Job>> caller_;
  std::vector<IgnoreRule> ignored_;
  std::shared_ptr<const ProgramOutcome> outcome_;
  std::weak_ptr<const ProgramOutcome> trusted_;
  std::vector<SourceMessage> errors_;
  /// Set while the program runs, or the capture is read.
  std::shared_ptr<ProgramControl> control_;
  std::map<QString, FileWatch> watches_;
};

}  // namespace seamscope
