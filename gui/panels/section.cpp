#include "gui/panels/section.hpp"

#include "gui/labels.hpp"

namespace seamscope {

Section::Section(const QString& title) : form_(new QFormLayout(this)) {
  form_->setContentsMargins({});
  form_->setSpacing(6);
  form_->addRow(makeHeading(title));
}

void Section::addField(QFormLayout& form, const QString& label, QWidget* field) {
  QLabel* name = makeLabel("muted", label);
  name->setMinimumWidth(8 * name->fontMetrics().horizontalAdvance('0') + 4);
  name->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);  // centred on its field
  name->setBuddy(field);
  field->setAccessibleName(label);
  field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  form.addRow(name, field);
}

void Section::addColumn(std::initializer_list<QWidget*> parts) const {
  auto* column = new QVBoxLayout;
  column->setSpacing(form_->spacing());
  for (QWidget* part : parts) column->addWidget(part);
  form_->addRow(column);
}

}  // namespace seamscope
