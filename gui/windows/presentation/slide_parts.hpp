#pragma once

#include "gui/windows/presentation/slide_pictures.hpp"

// What a slide has beside its caption and pictures.
namespace seamscope {

/// Between two parts.
inline constexpr double slideGap = 28;

/// A title, with the scene's text below it.
void paintTitleWords(const Canvas& canvas, const QRectF& room, const TourScene& scene);
void paintText(const Canvas& canvas, const QRectF& room, const TourScene& scene);

/// Takes a box for the code from the room. That is a column on its left if the lines are too many for a band
/// along its bottom, or if they are short and the rest of the slide can do with a third of the width.
QRectF takeRoomForCode(QRectF& room, const Excerpt& code, bool restIsNarrow);
void paintCode(const Canvas& canvas, const QRectF& box, const Excerpt& code);
/// With no sign of which lines are at fault.
Excerpt withoutCulprits(Excerpt code);

/// A colour on a slide, or a ramp of them, and what it means.
struct LegendEntry {
  enum class Shape { Square, Outline, Dot, Ramp };

  QString meaning;
  QColor colour;
  Shape shape = Shape::Square;
  /// Of a ramp: its colours as one row, and the values at its start, middle and end.
  Image ramp;
  std::array<QString, 3> values;
};
using SlideLegend = std::vector<LegendEntry>;

inline constexpr double legendRowHeight = 52;

/// The colours that the pictures have besides the image's own.
SlideLegend legendOfPictures(const ViewSettings& viewSettings, const SceneResult& result);
SlideLegend legendOfFootprints(const Explanation& history);
void paintLegend(const Canvas& canvas, const QRectF& row, const SlideLegend& legend);

/// What a pixel read, beside what its neighbour did. It also marks the pixel on the pictures.
void paintFootprints(const Canvas& canvas, const QRectF& room, const Explanation& history,
                     const std::vector<PictureSpot>& spots);

/// One warp of each job, on the image or on the banks of shared memory, with its own legend. Its line is
/// named only if the slide shows the code.
void paintWarps(const Canvas& canvas, const QRectF& room, const SceneResult& result, bool withLines);

/// A program's events, each with a small picture of its buffer.
void paintEvents(const Canvas& canvas, const QRectF& room, const SceneResult& result, bool withFindings);

/// Plots the values along a line of pixels, and marks that line on the pictures.
void paintProfile(const Canvas& canvas, const QRectF& box, const ViewSettings& viewSettings,
                  const Outcome& outcome, const std::vector<PictureSpot>& spots);

/// Draws a bar for the time of each job of a series.
void paintTimes(const Canvas& canvas, const QRectF& room, const SceneResult& result);

/// The verdict, the job, a GPU's time and the device.
void paintVerdict(const Canvas& canvas, const QRectF& row, const TourScene& scene, const SceneResult& result);
/// Returns its width, which is 0 for an output that was made elsewhere.
double paintDevice(const Canvas& canvas, const QRectF& row, const SceneResult& result,
                   Qt::Alignment side = Qt::AlignRight);

}  // namespace seamscope
