#pragma once

#include "core/history/explanation.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "gui/engine/inspection.hpp"
#include "gui/engine/program_session.hpp"

namespace seamscope {

/// Keeps the history of the pinned pixel up to date while somebody wants it, and the trail of pixels that
/// were followed back from there. It replays on a thread and an emulator of its own, so it waits for no job.
class HistorySession : public QObject {
  Q_OBJECT

 public:
  HistorySession(const Session& session, Inspection& inspection, ProgramSession& program);
  ~HistorySession() override;

  void setWanted(bool wanted);

  /// From the pinned pixel to the one that is shown. It is empty where there is none to show.
  const std::vector<std::shared_ptr<const Explanation>>& trail() const { return trail_; }
  /// Why the trail is empty, or why a step did not happen.
  const QString& remark() const { return remark_; }
  bool isBusy() const { return running_ != nullptr; }
  /// Null unless it is busy.
  const Progress* progress() const { return running_.get(); }

  void follow(const PixelAddress& address);
  /// Follows a NaN or a wrong value to where it first arose.
  void goToOrigin();
  void goBack();

  bool mayReplay() const { return program_.mayReplay(); }
  void allowReplay() { program_.trust(); }

 signals:
  void changed();

 private:
  struct Request {
    enum class Kind { Prepare, Pin, Follow, Origin };

    Kind kind = Kind::Prepare;
    std::shared_ptr<const Outcome> outcome;
    /// For the first two kinds, only its pixel counts, which is one of the result.
    PixelAddress address;
    std::shared_ptr<const Explanation> from;
  };
  struct Tools;

  void followPin();
  void ask(Request request);
  void startWaiting();
  void finish(const Request& request, std::shared_ptr<const Explanation> answer, const QString& failure);
  void publish(const QString& remark = {});

  const Session& session_;
  Inspection& inspection_;
  ProgramSession& program_;
  bool wanted_ = false;
  /// What the trail starts from, or will.
  std::shared_ptr<const Outcome> outcome_;
  std::optional<Pixel> pin_;
  std::vector<std::shared_ptr<const Explanation>> trail_;
  QString remark_;

  /// One request runs at a time, and the newest follows it.
  std::shared_ptr<Progress> running_;
  Request::Kind runningKind_ = Request::Kind::Prepare;
  std::optional<Request> waiting_;
  bool originWanted_ = false;
  /// They are made, used and destroyed on the thread.
  std::unique_ptr<Tools> tools_;
  GlThread thread_;
};

}  // namespace seamscope
