#include "gui/menus.hpp"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMimeData>
#include <cmath>

#include "gui/files/recent_files.hpp"

namespace seamscope {
namespace {

template <typename Slot>
QAction* add(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut, Slot slot) {
  QAction* action = menu.addAction(text, shortcut);
  action->setObjectName(name);
  QObject::connect(action, &QAction::triggered, &menu, std::move(slot));
  return action;
}

/// A field applies what was typed when it loses the focus, which a shortcut or a tool button does not take.
void commitTyping() {
  if (QWidget* field = QApplication::focusWidget()) {
    field->clearFocus();
    field->setFocus();
  }
}

void listRecentFiles(QMenu& menu, ImageOpener& opener) {
  menu.clear();
  const QStringList paths = recentFiles();
  for (const QString& path : paths) {
    add(menu, "", QString(path).replace('&', "&&"), {},
        [&opener, path] { opener.openFile(path.toStdString()); });
  }
  menu.addSeparator();
  add(menu, "clearRecent", Header::tr("Clear the List"), {}, clearRecentFiles)->setEnabled(!paths.isEmpty());
}

void addSaveActions(QMenu& menu, Session& session, ImageSaver& saver, ViewArea& views) {
  QList<QAction*> actions;
  for (const View view : {View::Result, View::Heatmap, View::Reference, View::Input}) {
    actions << add(menu, "save" + nameOf(view), Header::tr("Save %1…").arg(nameOf(view)),
                   view == View::Result ? QKeySequence(QKeySequence::Save) : QKeySequence(),
                   [&session, &saver, view] {
                     if (session.outcome() != nullptr)
                       saver.save(view, *session.outcome(), session.document());
                   });
  }
  add(menu, "saveViews", Header::tr("Save Views as Shown…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
      [&] { saver.saveAsShown(views.grab().toImage(), session.document()); });
  const auto refresh = [actions, &session] {
    for (QAction* action : actions) action->setEnabled(session.outcome() != nullptr);
  };
  QObject::connect(&session, &Session::stateChanged, &menu, refresh);
  refresh();
}

QList<QAction*> addPaneActions(QMenu& menu, ViewArea& views) {
  QList<QAction*> actions;
  for (const View view : allViews) {
    QAction* action = add(menu, "show" + nameOf(view), nameOf(view), QString::number(actions.size() + 1),
                          [&views, view](bool shown) { views.setShown(view, shown); });
    action->setCheckable(true);
    action->setChecked(views.isShown(view));
    QObject::connect(&views, &ViewArea::arrangementChanged, action,
                     [&views, action, view] { action->setChecked(views.isShown(view)); });
    actions << action;
  }
  return actions;
}

}  // namespace

void addFileMenu(Header& header, Session& session, ImageOpener& opener, ImageSaver& saver, ViewArea& views) {
  QMenu& menu = header.addMenu(Header::tr("&File"));
  QAction* open = add(menu, "open", Header::tr("&Open…"), QKeySequence::Open,
                      [&] { opener.askAndOpen(header.window()); });
  QMenu* recent = menu.addMenu(Header::tr("Open &Recent"));
  recent->setObjectName("recent");
  QObject::connect(recent, &QMenu::aboutToShow, recent,
                   [recent, &opener] { listRecentFiles(*recent, opener); });
  add(menu, "openSample", Header::tr("Open the Sample Scene"), {}, [&] { opener.openSample(); });
  add(menu, "paste", Header::tr("&Paste an Image"), QKeySequence::Paste, [&] {
    const QMimeData nothing;
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    opener.openData(data != nullptr ? *data : nothing);
  });
  menu.addSeparator();
  addSaveActions(menu, session, saver, views);
  menu.addSeparator();
  add(menu, "quit", Header::tr("&Quit"), Qt::CTRL | Qt::Key_Q, [&] { header.window()->close(); });
  header.addButtons({open});
}

void addViewMenu(Header& header, ViewArea& views) {
  QMenu& menu = header.addMenu(Header::tr("&View"));
  header.addButtons(addPaneActions(menu, views));
  menu.addSeparator();

  QAction* grid =
      add(menu, "grid", Header::tr("Block &Grid"), Qt::Key_G, [&](bool on) { views.showGrid(on); });
  grid->setCheckable(true);
  add(menu, "alpha", Header::tr("Show &Transparency"), Qt::Key_A, [&](bool on) {
    views.showAlpha(on);
  })->setCheckable(true);
  menu.addSeparator();

  Camera& camera = views.camera();
  QAction* fit = add(menu, "fit", Header::tr("&Fit"), Qt::Key_F, [&] { camera.fit(); });
  QAction* actualSize =
      add(menu, "actualSize", Header::tr("&Actual Size"), Qt::CTRL | Qt::Key_0, [&] { camera.zoomTo(1); });
  actualSize->setIconText("1:1");
  // To the next power of two, where pixels are all the same size on the screen.
  add(menu, "zoomIn", Header::tr("Zoom &In"), {}, [&] {
    camera.zoomTo(std::exp2(std::floor(std::log2(camera.zoom()) + 1.01)));
  })->setShortcuts({Qt::Key_Plus, Qt::Key_Equal, QKeySequence::ZoomIn});
  add(menu, "zoomOut", Header::tr("Zoom &Out"), {}, [&] {
    camera.zoomTo(std::exp2(std::ceil(std::log2(camera.zoom()) - 1.01)));
  })->setShortcuts({Qt::Key_Minus, QKeySequence::ZoomOut});
  header.addButtons({grid, fit, actualSize});
}

void addRunMenu(Header& header, Session& session) {
  QMenu& menu = header.addMenu(Header::tr("&Run"));
  header.addButtons({add(menu, "run", Header::tr("Run &Again"), Qt::Key_F5, [&] {
    commitTyping();
    session.run();
  })});
  add(menu, "cancelJob", Header::tr("&Cancel"), Qt::Key_Escape, [&] { session.worker().cancel(); });
}

}  // namespace seamscope
