#pragma once

#include "core/excerpt/excerpt.hpp"
#include "core/trace/memory_cost.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "gui/engine/inspection.hpp"
#include "gui/engine/program_session.hpp"

namespace seamscope {

class Devices;

/// Keeps the cost of the shown job's or event's memory accesses up to date while somebody wants it. It counts
/// on a thread and an emulator of its own, so it holds up no job.
class MemorySession : public QObject {
  Q_OBJECT

 public:
  MemorySession(const Inspection& inspection, ProgramSession& program);
  ~MemorySession() override;

  void setWanted(bool wanted);

  /// Null where there is nothing to count. While the session is busy, it is the one before.
  const std::shared_ptr<const MemoryCost>& cost() const { return cost_; }
  /// The source that the cost is about.
  const ReadSource& sources() const { return sources_; }
  bool isBusy() const { return running_ != nullptr; }
  /// It would have to run a saved capture's source, and the user has yet to agree.
  bool awaitsTrust() const;
  void trust() { program_.trust(); }

 signals:
  void changed();

 private:
  void follow();
  void start();

  const Inspection& inspection_;
  ProgramSession& program_;
  bool wanted_ = false;
  /// What the cost is of, or will be.
  std::shared_ptr<const Outcome> outcome_;
  std::shared_ptr<const MemoryCost> cost_;
  ReadSource sources_;
  std::shared_ptr<Progress> running_;
  /// They are made, used and destroyed on the thread.
  std::unique_ptr<Devices> devices_;
  GlThread thread_;
};

}  // namespace seamscope
