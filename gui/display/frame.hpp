#pragma once

#include <array>

#include "core/compare/heatmap.hpp"
#include "core/image/display_range.hpp"
#include "core/plan/device.hpp"
#include "gui/display/texture.hpp"

namespace seamscope {

/// In the order in which a job produces them.
enum class View { Input, Result, Reference, Heatmap };
inline constexpr std::array allViews{View::Input, View::Result, View::Reference, View::Heatmap};

/// A finished texture, and what is needed to draw it.
struct Picture {
  /// Null when there is none yet. The worker leaves a texture alone while any picture holds it.
  std::shared_ptr<Texture> texture;
  /// For the heatmap, the HeatScale's tolerance and largest error.
  DisplayRange range;
  BlockSize block;
  bool operator==(const Picture&) const = default;
};

/// What the views show; a value that crosses from the worker.
struct Frame {
  Layout input;
  std::array<Picture, allViews.size()> pictures;
  /// The last view that the current job has filled. Those after it still hold an earlier job's.
  View newest = View::Input;

  DeviceInfo device;
  /// Why the result came by read-back, in a clause; empty when it came by interop.
  std::string whyReadBack;
  /// Why there are no pictures at all, in a sentence.
  std::string whyNotShown;

  Picture& operator[](View view) { return pictures.at(static_cast<std::size_t>(view)); }
  const Picture& operator[](View view) const { return pictures.at(static_cast<std::size_t>(view)); }
};

}  // namespace seamscope
