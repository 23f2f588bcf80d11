#pragma once

#include "gui/panels/section.hpp"

class QLabel;
class QLineEdit;
class QSpinBox;

namespace seamscope {

/// `--roi` and `--ignore-border`.
class ScopeSection : public Section {
  Q_OBJECT

 public:
  explicit ScopeSection(const Job& job);

  void store(Job& job) const override { job.scope = scope_; }
  void load(const Job& job) override;

 private:
  void showScope();
  void readRegion();

  Scope scope_;
  QLineEdit* region_;
  QSpinBox* border_;
  QLabel* problem_;
};

}  // namespace seamscope
