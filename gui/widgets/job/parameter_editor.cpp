#include "gui/widgets/job/parameter_editor.hpp"

#include <QComboBox>
#include <QDoubleSpinBox>

#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/panel.hpp"
#include "gui/widgets/job/weights_editor.hpp"

namespace seamscope {
namespace {

/// Takes many decimals but shows no trailing zeros, and takes a point or a comma for the decimal mark.
class NumberBox : public QDoubleSpinBox {
 public:
  NumberBox() {
    QLocale plain = QLocale::c();
    plain.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
    setLocale(plain);
  }
  QString textFromValue(double value) const override {
    const double rounded = QString::number(value, 'f', decimals()).toDouble();  // steps add up to 0.0600…05
    return QString::number(rounded, 'f', QLocale::FloatingPointShortest);
  }
  QValidator::State validate(QString& text, int& position) const override {
    if (decimals() > 0) text.replace(',', '.');
    return QDoubleSpinBox::validate(text, position);
  }
};

QWidget* makeChoice(const Parameter& parameter, double value, const std::function<void(double)>& changed) {
  auto* box = new QComboBox;
  for (const std::string& choice : parameter.choices) box->addItem(toQString(choice));
  box->setCurrentIndex(static_cast<int>(value));
  QObject::connect(box, &QComboBox::currentIndexChanged, box, changed);
  return box;
}

QWidget* makeNumber(const Parameter& parameter, double value, const std::function<void(double)>& changed) {
  auto* box = new NumberBox;
  box->setDecimals(parameter.kind == Parameter::Kind::Integer ? 0 : 9);
  box->setRange(parameter.lowest, parameter.highest);
  box->setSingleStep(parameter.step);
  if (parameter.lowestIsAutomatic) box->setSpecialValueText(QObject::tr("automatic"));
  box->setValue(value);
  box->setKeyboardTracking(false);  // "0.0" on the way to "0.004" is not a request
  QObject::connect(box, &QDoubleSpinBox::valueChanged, box,
                   [box, changed](double stepped) { changed(box->textFromValue(stepped).toDouble()); });
  return box;
}

}  // namespace

QWidget* addParameterEditor(QFormLayout& form, const Parameter& parameter, const ParameterValue& value,
                            const std::function<void(const ParameterValue&)>& changed) {
  const QString name = toQString(parameter.name);
  QWidget* editor = nullptr;
  if (parameter.kind == Parameter::Kind::Grid) {
    form.addRow(editor = new WeightsEditor(name, value.weights(), changed));
  } else {
    editor = (parameter.kind == Parameter::Kind::Choice ? makeChoice : makeNumber)(parameter, value, changed);
    Section::addField(form, name, editor);
  }
  editor->setObjectName(name);
  editor->setToolTip(plainToolTip(toQString(parameter.summary + "\nTakes " + parameter.domain() + ".")));
  return editor;
}

}  // namespace seamscope
