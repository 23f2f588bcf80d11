#pragma once

#include <QString>

#include "core/check/sweep.hpp"
#include "core/excerpt/excerpt.hpp"
#include "core/replay/captured_buffer.hpp"
#include "core/trace/memory_cost.hpp"
#include "gui/model/picture_set.hpp"
#include "gui/model/tour/tour.hpp"

namespace seamscope {

/// What came of one of a scene's jobs.
struct JobResult {
  /// Names its block or its variant, if the scene has several jobs.
  QString label;
  SweptBlock swept;
  /// Empty where only times are wanted.
  PictureSet pictures;
  /// The line whose warp is shown, if the scene asks for that.
  std::optional<LineCost> warp;
};

/// A row of a slide's list of events.
struct ListedEvent {
  std::size_t index = 0;
  /// RGB u8, of the buffer that it wrote or else read. It is empty where there is none.
  Image thumbnail;
};

/// What came of running a scene. It is finished, so it can cross threads.
struct SceneResult {
  /// Why the scene could not run. If this is set, the other fields may be empty.
  QString failure;
  Document document;
  std::vector<JobResult> jobs;
  bool overVariants = false;
  /// The lines to show, and all of the file from which others can be chosen.
  Excerpt code;
  Excerpt listing;
  /// What a caption's {line} gives; 0 where there is no source.
  int line = 0;
  /// Set if the scene asks for it.
  std::shared_ptr<const Explanation> history;

  // Of a program.
  std::size_t eventIndex = 0;
  std::vector<ListedEvent> events;
  /// Whether the first finding names that event or its line.
  bool concernsEvent = false;

  /// False for a failure, and for a slide of text.
  bool hasOutcome() const { return failure.isEmpty() && !jobs.empty(); }
  // Both are null unless the scene shows a program.
  const CapturedBuffer* buffer() const;
  const ProgramEvent* event() const;
  /// The first of the outcomes that have the worst verdict.
  const Outcome& outcome() const;
  Sweep sweep() const;
  /// One line about the wrong pixels of the outcome or of the whole series, or about a program's findings.
  QString summary() const;
};

}  // namespace seamscope
