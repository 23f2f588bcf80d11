#pragma once

#include <functional>
#include <map>

#include "core/recipe/recipe.hpp"
#include "gui/engine/file_watch.hpp"
#include "gui/engine/session.hpp"
#include "gui/model/qt_types.hpp"

namespace seamscope {

/// Opens, watches and saves the files of a user's kernel. A change to any of them runs the job again.
class KernelFiles : public QObject {
  Q_OBJECT

 public:
  /// `recipeFile` is where the session's recipe came from, if from a file.
  KernelFiles(Session& session, QWidget& window, const QString& recipeFile);

  /// Asked before the source that is shown gives way to another.
  std::function<bool()> mayLeaveSource = [] { return true; };

  /// A .cu file or a recipe.
  void open(const QString& path);
  void askAndOpen();
  /// Goes back to the built-in filters.
  void close();

  /// Call it before the job's kernel is replaced or removed. Returns false if the user stays with unsaved
  /// edits.
  bool giveWayTo(const Job& next);
  void askForReference();
  /// Asks for a file, and for the parameter that is to get it.
  void askForInput();
  void askAndSaveRecipe();
  /// Saves a copy of the built-in filter's kernel, with a recipe beside it, and opens that.
  void askAndCopyBuiltIn();

  /// Runs the job again for a file that this program has just written, without waiting for the watch.
  void noteSaved(const QString& path);

 signals:
  void opened();
  /// Another program has changed the file.
  void changedOnDisk(const QString& path);
  void saved(const QString& path);
  void failed(const QString& message);

 private:
  void ask(const QString& title, const QString& proposal, const QString& filter,
           const std::function<void(const QString&)>& act);
  bool mayLeaveFor(const Job& next) const;
  void openRecipe(const QString& path);
  void loadImagesAndRun(const Recipe& recipe, const std::function<void(Job&)>& alsoEdit = {});
  void saveRecipe(const Job& job, const QString& path);
  void copyBuiltIn(const QString& path);
  void followFiles();
  void react(const QString& path);

  Session& session_;
  QWidget& window_;
  QString recipeFile_;
  std::map<QString, FileWatch> watches_;
  int newestRequest_ = 0;
};

}  // namespace seamscope
