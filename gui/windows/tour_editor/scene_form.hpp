#pragma once

#include <QTimer>
#include <QWidget>
#include <map>

#include "gui/model/tour/tour.hpp"

class QAbstractButton;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace seamscope {

/// Keys of a scene, with their values in TOML. An empty value removes its key.
using KeyValues = std::map<std::string, std::string>;

/// The fields for a scene's words, and for what its slide shows.
class SceneForm : public QWidget {
  Q_OBJECT

 public:
  SceneForm();

  void load(const TourScene& scene);
  /// The same, but the typed words and their cursors stay.
  void loadChoices(const TourScene& scene);
  /// Reports what has been typed, which otherwise waits for a pause.
  void flush();
  /// Puts the cursor on the scene's first words.
  void startTyping();

 signals:
  void edited(const seamscope::KeyValues& keys);

 private:
  QWidget* makeViewButtons();
  QWidget* makeSwitches();
  void watch(const std::string& key, const std::string& value);

  QLineEdit* title_;
  QLineEdit* caption_;
  QLineEdit* emulatedCaption_;
  QPlainTextEdit* text_;
  QComboBox* marks_;
  std::map<View, QAbstractButton*> views_;
  std::map<std::string, QAbstractButton*> switches_;
  /// The label of each row's field.
  std::map<QWidget*, QWidget*> labels_;
  QWidget* viewRow_;
  QWidget* switchRow_;

  TourScene scene_;
  KeyValues typed_;
  QTimer pause_;
};

}  // namespace seamscope
