#include "gui/theme.hpp"

#include <QApplication>
#include <QPalette>
#include <QResource>

namespace seamscope::theme {

QFont smallFont() {
  QFont font = QApplication::font();
  font.setPointSizeF(font.pointSizeF() * 0.9);
  return font;
}

void apply() {
  QApplication::setStyle("Fusion");
  QFont font = QApplication::font();
  font.setFamilies({"Inter", "Noto Sans", "DejaVu Sans", font.family()});
  QApplication::setFont(font);

  QPalette palette(QColor(0x2A3041), QColor(0x0F1117));
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
    palette.setColor(role, QColor(0xE6E9F0));
    palette.setColor(QPalette::Disabled, role, QColor(0x626B80));
  }
  palette.setColor(QPalette::Base, QColor(0x1F2330));
  palette.setColor(QPalette::AlternateBase, QColor(0x262B38));
  palette.setColor(QPalette::Highlight, QColor(0x6E4F26));
  palette.setColor(QPalette::PlaceholderText, mutedText);
  QApplication::setPalette(palette);
  qApp->setStyleSheet(QString::fromUtf8(QResource(":/themes/dark.qss").uncompressedData()));
}

}  // namespace seamscope::theme
