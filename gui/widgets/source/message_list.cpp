#include "gui/widgets/source/message_list.hpp"

#include <QEvent>

#include "core/report/text_report.hpp"
#include "core/support/text.hpp"
#include "gui/widgets/common/labels.hpp"

#include "gui/model/window_wording.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

enum Role { FileRole = Qt::UserRole, LineRole, ColourRole };

}  // namespace

MessageList::MessageList() {
  setObjectName("sourceMessages");
  setAccessibleName(tr("Messages"));
  setWordWrap(true);
  setSpacing(4);
  setViewportMargins(6, 2, 4, 2);
  setTextElideMode(Qt::ElideNone);
  setResizeMode(Adjust);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setSelectionMode(NoSelection);
  hide();
  for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
    connect(this, signal, this, [this](const QListWidgetItem* chosen) {
      if (const int line = chosen->data(LineRole).toInt(); line > 0)
        emit placeChosen(chosen->data(FileRole).toString(), line);
    });
  }
}

void MessageList::add(const QString& text, const char* colour, const SourcePlace& place) {
  auto* added = new QListWidgetItem(inWindowWording(text), this);
  added->setData(FileRole, toQString(place.file));
  added->setData(LineRole, place.line);
  added->setData(ColourRole, colour);
  added->setForeground(theme::colour(colour));
}

std::vector<SourceMessage> MessageList::showMessagesOf(const Session& session) {
  clear();
  const KernelSummary& kernel = session.kernel();

  for (const auto& [place, text] : kernel.errors) {
    const QString where =
        place.line > 0 ? QString("%1:%2  ").arg(QFileInfo(toQString(place.file)).fileName()).arg(place.line)
                       : "";
    add(where + toQString(text), "faulty", place);
  }
  if (!kernel.errors.empty() && !kernel.missingHeaders.empty())
    add(tr("Not found, and so left out: %1. -I adds a folder, and -D a macro.")
            .arg(toQString(listed(kernel.missingHeaders))),
        "muted");

  const Outcome* outcome = session.outcome();
  if (outcome != nullptr && outcome->kernel) {
    if (!kernel.builds.empty()) add(tr("Builds: %1").arg(toQString(buildsLine(kernel.builds))), "text");

    if (!kernel.printed.empty())
      add(tr("The kernel printed:\n%1").arg(toQString(kernel.printed).trimmed()), "soft");
  }
  setVisible(count() > 0);
  return kernel.errors;
}

void MessageList::changeEvent(QEvent* event) {
  for (int row = 0; event->type() == QEvent::StyleChange && row < count(); ++row)
    item(row)->setForeground(theme::colour(item(row)->data(ColourRole).toByteArray()));
  QListWidget::changeEvent(event);
}

}  // namespace seamscope
