#pragma once

#include <QSyntaxHighlighter>

namespace seamscope {

/// CUDA C++, in the theme's colours.
class Highlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 protected:
  void highlightBlock(const QString& text) override;
};

}  // namespace seamscope
