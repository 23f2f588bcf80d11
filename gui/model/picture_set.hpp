#pragma once

#include <QPointF>
#include <QSize>
#include <array>
#include <memory>
#include <optional>

#include "core/array/display_range.hpp"
#include "core/array/layout.hpp"
#include "core/compare/heatmap.hpp"
#include "core/plan/device.hpp"

namespace seamscope {

class Texture;

/// The views are in the order in which a job produces them. Changes shows what differs from run to run.
enum class View { Input, Result, Reference, Heatmap, Changes };
inline constexpr std::array allViews{View::Input, View::Result, View::Reference, View::Heatmap,
                                     View::Changes};

/// What a picture's texels mean. Values are an image's own, Risk is a Finding::map, and the others are drawn
/// as a heatmap.
enum class Scale { Values, Absolute, Signed, Relative, Count, Risk };

/// What the heatmap is to show.
struct DifferenceStyle {
  Scale scale = Scale::Absolute;
  int channel = allChannels;

  /// This style, with all channels if the image lacks the chosen one.
  DifferenceStyle forImage(const Layout& layout) const {
    return {scale, layout.channels > 1 && channel < layout.channels ? channel : allChannels};
  }
  bool operator==(const DifferenceStyle&) const = default;
};

/// A finished texture, and what is needed to draw it.
struct Picture {
  /// Null when there is none yet. A worker leaves a texture alone while any picture holds it.
  std::shared_ptr<Texture> texture;
  /// The values shown as black and white; for a heatmap, the tolerance and the largest error.
  DisplayRange range;
  /// The pixels that one block computes.
  BlockSize block;
  Scale scale = Scale::Values;
  /// The texture's size, channels and type.
  Layout layout;
  bool operator==(const Picture&) const = default;
};

/// How a picture is drawn, apart from its range of values.
struct Shading {
  bool grid = false;
  bool alpha = false;
  int channel = allChannels;
  /// As in Look.
  bool rounding = false;
  bool dimmed = false;
  bool operator==(const Shading&) const = default;
};

/// Rounding covers most of a correct float result, which would then look broken. So unless it is `wanted`, a
/// heatmap shows it only beside errors that are larger.
inline bool showsRounding(const Picture& heatmap, bool wanted) {
  return wanted || heatmap.range.high > heatmap.range.low;
}

/// Where a picture lies among the result's pixels. The views measure everything in those, so a picture of
/// another size is scaled until it just fits within the result, and centred there.
struct PictureFit {
  PictureFit(QSize picture, QSize result) {
    if (picture.isEmpty() || result.isEmpty()) return;
    scale = std::min(1.0 * result.width() / picture.width(), 1.0 * result.height() / picture.height());
    offset =
        QPointF(result.width() - scale * picture.width(), result.height() - scale * picture.height()) / 2;
  }

  /// The side of one of the picture's pixels.
  double scale = 1;
  /// The picture's top left corner.
  QPointF offset;
};

inline QSize sizeOf(const Layout& layout) {
  return {layout.width, layout.height};
}

/// What a heatmap is made from, besides the textures of the result and the reference.
struct HeatSources {
  /// The masks of Comparison; each may be null.
  std::shared_ptr<Texture> unwritten;
  std::shared_ptr<Texture> undecided;
  /// Reference::localTolerance, or null.
  std::shared_ptr<Texture> localTolerance;
  double tolerance = 0;
  std::optional<Region> judged;
  DifferenceStyle style;
};

/// A picture for each view. A worker makes it, and hands it to the interface thread by value.
struct PictureSet {
  Layout input;
  std::array<Picture, allViews.size()> byView;
  HeatSources heat;
  /// A map of the pixels that can go wrong, to draw over the result.
  Picture risk;
  /// The last view that the current job has filled, if any. Those after it still hold an earlier job's.
  std::optional<View> newest;

  DeviceInfo device;
  /// A user's kernel made the result, so the reference need not be the CPU's.
  bool ownKernel = false;
  /// The result is another program's output, whose block may not be known.
  bool madeElsewhere = false;
  /// Set where the result is that buffer of a capture, and the reference is what it held before.
  std::string changedBuffer;
  bool blockKnown = true;
  /// The result's block in threads, where a thread takes several pixels.
  std::optional<BlockSize> threads;
  /// Why the result came by read-back, in a clause; empty when it came by interop.
  std::string whyReadBack;
  /// Why there are no pictures at all, in a sentence.
  std::string whyNotShown;

  /// Until there is a result, this is the input's layout.
  const Layout& resultLayout() const {
    const Picture& result = (*this)[View::Result];
    return result.texture ? result.layout : input;
  }

  Picture& operator[](View view) { return byView.at(static_cast<std::size_t>(view)); }
  const Picture& operator[](View view) const { return byView.at(static_cast<std::size_t>(view)); }
};

}  // namespace seamscope
