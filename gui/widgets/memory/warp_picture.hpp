#pragma once

#include <QImage>
#include <QPainter>

#include "core/trace/memory_cost.hpp"

namespace seamscope {

/// One warp's request: its lanes and sectors on the image, or its lanes on the 32 banks. It draws at any size
/// in the painter's font, so slides can use it too.
class WarpPicture {
 public:
  explicit WarpPicture(LineCost line);

  /// "Warp 0 of block (9, 6) takes 32 sectors to load from in: a warp walks down a column."
  QString caption() const;
  /// With a legend along the bottom.
  void paint(QPainter& painter, const QRectF& area) const;

 private:
  /// In pixels of the buffer.
  QRectF placeOf(std::int64_t offset, std::int64_t bytes) const;
  void paintOnImage(QPainter& painter, const QRectF& area) const;
  void paintOnBanks(QPainter& painter, const QRectF& area) const;
  void paintLegend(QPainter& painter, const QRectF& area) const;

  LineCost line_;
  std::vector<QRectF> lanes_;
  std::vector<QRectF> sectors_;
  QRectF bounds_;
  /// The part of the buffer around the sectors, and where that lies.
  QImage ground_;
  QRect groundPlace_;
};

}  // namespace seamscope
