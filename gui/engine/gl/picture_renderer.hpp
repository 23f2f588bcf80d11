#pragma once

#include <QColor>
#include <QRect>

#include "gui/engine/gl/texture.hpp"
#include "gui/model/picture_set.hpp"

namespace seamscope {

class Shader;

/// Marks where a kernel can go wrong. No colour of the heatmap looks like it.
inline constexpr Rgb riskColour{74, 125, 255};

/// Where an image is on a target, in device pixels.
struct Placement {
  QSize target;
  QPointF corner;
  double zoom = 1;
  double pixelRatio = 1;
  /// The size of the result, which `corner` and `zoom` are meant for. See PictureFit.
  QSize result;
};

/// Draws pictures into the current target, which has a depth buffer. It belongs to one context, which must be
/// current for every call.
class PictureRenderer {
 public:
  PictureRenderer();
  ~PictureRenderer();

  /// Draws only within `clip`. A map of risk is blended over what is there. Throws Error when a shader does
  /// not compile.
  void draw(const Picture& picture, Placement placement, Shading shading, const QColor& backdrop,
            const QRect& clip);

 private:
  Shader& valueShader(const Picture& picture, const Shading& shading);
  Shader& heatShader(const Picture& picture, const Shading& shading);
  Shader& riskShader(const Placement& placement);

  // Each is made when first needed.
  std::unique_ptr<Shader> values_;
  std::unique_ptr<Shader> heat_;
  std::unique_ptr<Shader> risk_;
  std::unique_ptr<Texture> ramp_;
};

}  // namespace seamscope
