#include "gui/widgets/job/filter_section.hpp"

#include <QComboBox>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

#include "core/support/text.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/widgets/job/parameter_editor.hpp"

namespace seamscope {
namespace {

/// A dot for a correct variant and a triangle for a faulty one, so that colour is not the only sign.
QIcon markOf(bool faulty) {
  QPixmap mark(48, 48);
  mark.fill(Qt::transparent);
  QPainter painter(&mark);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(faulty ? QColor(0xF25560) : QColor(0x2FBF7F));
  if (faulty) {
    painter.drawPolygon(QPolygon{{22, 9}, {38, 37}, {6, 37}});
  } else {
    painter.drawEllipse(QPoint(22, 24), 12, 12);
  }
  painter.end();
  return mark;
}

/// Says beside a filter's name how many faulty variants it has.
class FilterDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    const QString faults = index.data(Qt::AccessibleDescriptionRole).toString();
    if (faults.isEmpty()) return;
    const int side = option.fontMetrics.height();
    const QRect room = option.rect.adjusted(0, 0, -side - 8, 0);
    painter->save();
    painter->setFont(theme::smallFont());
    painter->setPen(theme::colour(option.state.testFlag(QStyle::State_Selected) ? "text" : "muted"));
    painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter, faults);
    markOf(true).paint(painter, {room.right() + 5, room.center().y() - side / 2, side, side});
    painter->restore();
  }

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 4);
  }
};

}  // namespace

FilterSection::FilterSection(const FilterWorkload& builtIn)
    : Section(tr("Filter")),
      filters_(new QComboBox),
      variants_(new QComboBox),
      summary_(makeParagraph("muted")),
      faultCard_(new QFrame),
      fault_(makeParagraph("")),
      showTwin_(new QPushButton),
      parameterForm_(new QFormLayout) {
  filters_->setObjectName("filter");
  filters_->setMaxVisibleItems(static_cast<int>(builtInFilters().size()));
  filters_->setAccessibleName(tr("Filter"));
  variants_->setObjectName("variant");
  variants_->setAccessibleName(tr("Variant"));
  faultCard_->setObjectName("faultCard");
  showTwin_->setObjectName("showTwin");
  showTwin_->setToolTip(plainToolTip(
      tr("Each faulty variant has a fixed twin, which is the same kernel without the mistake.")));
  auto* card = new QVBoxLayout(faultCard_);
  card->addWidget(fault_);
  card->addWidget(showTwin_);
  addColumn({filters_, variants_, summary_, faultCard_});
  parameterForm_->setSpacing(form().spacing());
  form().addRow(parameterForm_);

  for (const Filter& each : builtInFilters()) {
    filters_->addItem(toQString(each.name));
    filters_->setItemData(filters_->count() - 1, toQString(each.summary), Qt::ToolTipRole);
    if (const auto faulty = std::ranges::count_if(each.variants, &Variant::faulty); faulty > 0)
      filters_->setItemData(filters_->count() - 1, toQString(counted(faulty, "faulty variant")),
                            Qt::AccessibleDescriptionRole);
  }
  filters_->setItemDelegate(new FilterDelegate(filters_));
  showFilter(builtIn);
  buildParameterForm();

  connect(filters_, &QComboBox::currentIndexChanged, this, &FilterSection::chooseFilter);
  connect(variants_, &QComboBox::currentIndexChanged, this, &FilterSection::chooseVariant);
  connect(showTwin_, &QPushButton::clicked, this, [this] {
    variants_->setFocus();  // the button is about to go
    variants_->setCurrentText(toQString(variant().fixedTwin));
  });
}

void FilterSection::store(Job& job) const {
  if (job.workload.as<FilterWorkload>() != nullptr)
    job.workload = FilterWorkload(filter().name + "/" + variant().name, values_);
}

void FilterSection::load(const Job& job) {
  const auto* builtIn = job.workload.as<FilterWorkload>();
  if (builtIn == nullptr) return;
  const bool sameFilter = builtIn->filter == &filter();
  if (builtIn->variant == &variant() && builtIn->parameters == values_) return;
  const Parameters before = values_;
  showFilter(*builtIn);
  if (!sameFilter || values_ != before) buildParameterForm();  // or else it keeps its focus
}

void FilterSection::showFilter(const FilterWorkload& builtIn) {
  const QSignalBlocker quietFilters(filters_), quietVariants(variants_);
  if (variants_->count() == 0 || builtIn.filter != &filter()) {
    filters_->setCurrentText(toQString(builtIn.filter->name));
    listVariants();
  }
  variants_->setCurrentText(toQString(builtIn.variant->name));
  values_ = filter().withDefaults(variant(), builtIn.parameters);
  describeVariant();
}

const Filter& FilterSection::filter() const {
  return builtInFilters().at(filters_->currentIndex());
}

const Variant& FilterSection::variant() const {
  return filter().variants.at(variants_->currentIndex());
}

void FilterSection::chooseFilter() {
  listVariants();
  values_ = filter().complete(variant(), {});
  chooseVariant();
}

void FilterSection::chooseVariant() {
  // The other values stay, so that a faulty variant and its twin are seen on equal terms.
  for (const auto& [name, value] : variant().initial) values_[name] = value;
  describeVariant();
  buildParameterForm();
  emit variantChosen(variant().faulty());
  emit edited();
}

void FilterSection::listVariants() {
  const QSignalBlocker quiet(variants_);
  variants_->clear();
  for (const Variant& each : filter().variants) {
    variants_->addItem(markOf(each.faulty()), toQString(each.name));
    variants_->setItemData(variants_->count() - 1, plainToolTip(toQString(each.summary)), Qt::ToolTipRole);
  }
  variants_->setCurrentText(toQString(filter().defaultVariant().name));
}

void FilterSection::describeVariant() {
  summary_->setText(toQString(filter().summary + " " + variant().summary));
  fault_->setText(toQString(variant().summary));
  showTwin_->setText(tr("Run the fixed twin: %1").arg(toQString(variant().fixedTwin)));
  summary_->setVisible(!variant().faulty());
  faultCard_->setVisible(variant().faulty());
}

void FilterSection::buildParameterForm() {
  while (parameterForm_->rowCount() > 0) parameterForm_->removeRow(0);
  QWidget* previous = showTwin_;
  for (const Parameter& parameter : filter().parameters) {
    QWidget* editor = addParameterEditor(*parameterForm_, parameter, values_.at(parameter.name),
                                         [this, &parameter](const ParameterValue& value) {
                                           values_[parameter.name] = value;
                                           emit edited();
                                         });
    setTabOrder(std::exchange(previous, editor), editor);
  }
}

}  // namespace seamscope
