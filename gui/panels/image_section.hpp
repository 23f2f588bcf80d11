#pragma once

#include "gui/files/document.hpp"
#include "gui/labels.hpp"
#include "gui/panels/section.hpp"

class QCheckBox;
class QComboBox;

namespace seamscope {

/// The open image, and how it is converted.
class ImageSection : public Section {
  Q_OBJECT

 public:
  explicit ImageSection(const Job& job);

  void showDocument(const Document& document);
  void store(Job& job) const override;

 private:
  QLabel* thumbnail_;
  ElidedLabel* name_;
  ElidedLabel* layout_;
  QCheckBox* gray_;
  QComboBox* type_;
};

}  // namespace seamscope
