#include "gui/engine/gl/picture_renderer.hpp"

#include "gui/engine/gl/opengl.hpp"
#include "gui/engine/gl/shader.hpp"

namespace seamscope {
namespace {

QVector3D toVector(const Rgb& colour) {
  return QVector3D(colour[0], colour[1], colour[2]) / 255;
}

QVector2D toVector(double x, double y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

struct VisiblePart {
  const Texture::Part* part;
  QRect onTarget;
};

std::vector<VisiblePart> visibleParts(const Texture& texture, const Placement& placement, const QRect& clip) {
  std::vector<VisiblePart> visible;
  for (const Texture::Part& part : texture.parts()) {
    const QRectF whole(placement.corner + QPointF(part.area.x, part.area.y) * placement.zoom,
                       QSizeF(part.area.width, part.area.height) * placement.zoom);
    const QRect onTarget = whole.adjusted(-1, -1, 1, 1).intersected(clip).toAlignedRect();
    if (!onTarget.isEmpty()) visible.push_back({&part, onTarget});
  }
  return visible;
}

}  // namespace

PictureRenderer::PictureRenderer() = default;

PictureRenderer::~PictureRenderer() {
  if (ramp_) ramp_->destroy();
}

void PictureRenderer::draw(const Picture& picture, Placement placement, Shading shading,
                           const QColor& backdrop, const QRect& clip) {
  if (!picture.texture) return;
  const PictureFit fit(sizeOf(picture.layout), placement.result);
  placement.corner += fit.offset * placement.zoom;
  placement.zoom *= fit.scale;
  // Blocks divide the result, so their grid would mislead on a picture of another size.
  shading.grid &= placement.result.isEmpty() || placement.result == sizeOf(picture.layout);
  const std::vector<VisiblePart> visible = visibleParts(*picture.texture, placement, clip);
  if (visible.empty()) return;
  const Region& base = visible.front().part->area;
  const bool isHeat = picture.scale != Scale::Values;
  const bool isRisk = picture.scale == Scale::Risk;

  Shader& shader = isRisk   ? riskShader(placement)
                   : isHeat ? heatShader(picture, shading)
                            : valueShader(picture, shading);
  shader.setUniformValue("corner", placement.corner + QPointF(base.x, base.y) * placement.zoom);
  shader.setUniformValue("zoom", static_cast<float>(placement.zoom));
  shader.setUniformValue("screenHeight", static_cast<float>(placement.target.height()));
  shader.setUniformValue("block",
                         shading.grid ? toVector(picture.block.width, picture.block.height) : QVector2D());
  shader.setUniformValue("blockPhase", toVector(base.x % picture.block.width, base.y % picture.block.height));
  shader.setUniformValue("brightness", shading.dimmed ? 0.35F : 1.0F);
  shader.setUniformValue("backdrop", QVector3D(backdrop.redF(), backdrop.greenF(), backdrop.blueF()));
  shader.setUniformValue("nonFiniteColour", toVector(nonFiniteColour));

  // Zoomed out, two parts can share a screen pixel, and the worse error must win it.
  if (isHeat && visible.size() > 1) {
    gl().glDepthMask(GL_TRUE);
    gl().glClear(GL_DEPTH_BUFFER_BIT);
    gl().glEnable(GL_DEPTH_TEST);
  }
  if (isRisk) {
    gl().glEnable(GL_BLEND);
    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  }
  gl().glEnable(GL_SCISSOR_TEST);
  for (const auto& [part, onTarget] : visible) {
    gl().glScissor(onTarget.x(), placement.target.height() - onTarget.bottom() - 1, onTarget.width(),
                   onTarget.height());
    shader.setTexture("image", 0, part->id);
    shader.setIntegers("origin", part->area.x - base.x, part->area.y - base.y);
    shader.setUniformValue("topLevel", part->topLevel());
    shader.draw();
  }
  gl().glDisable(GL_DEPTH_TEST);
  gl().glDisable(GL_BLEND);
  gl().glDisable(GL_SCISSOR_TEST);
  picture.texture->markDrawn();
}

Shader& PictureRenderer::valueShader(const Picture& picture, const Shading& shading) {
  if (!values_) values_ = std::make_unique<Shader>(QStringList{"view.glsl", "picture.frag"});
  const double unit = picture.texture->unit();
  values_->bind();
  values_->setUniformValue("channels", picture.texture->layout().channels);
  values_->setUniformValue("channel", shading.channel);
  values_->setUniformValue("range", toVector(picture.range.low / unit, picture.range.high / unit));
  values_->setUniformValue("showAlpha", shading.alpha);
  return *values_;
}

Shader& PictureRenderer::heatShader(const Picture& picture, const Shading& shading) {
  if (!heat_)
    heat_ = std::make_unique<Shader>(QStringList{"view.glsl", "worse.glsl", "worst.glsl", "heatmap.frag"});
  const Image& ramp = picture.scale == Scale::Signed ? signedRamp() : heatRamp();
  if (!ramp_ || ramp_->layout() != ramp.layout()) {
    if (ramp_) ramp_->destroy();
    ramp_ = std::make_unique<Texture>(ramp.layout());
    ramp_->upload(ramp);
  }
  heat_->bind();
  heat_->setTexture("ramp", 1, ramp_->parts().front().id);
  heat_->setUniformValue("withSign", picture.scale == Scale::Signed);
  heat_->setUniformValue("scale", toVector(picture.range.low, picture.range.high));
  heat_->setUniformValue("matchColour", toVector(matchColour));
  heat_->setUniformValue("ignoredColour", toVector(ignoredColour));
  heat_->setUniformValue("roundingColour",
                         toVector(showsRounding(picture, shading.rounding) ? roundingColour : matchColour));
  heat_->setUniformValue("unwrittenColour", toVector(unwrittenColour));
  return *heat_;
}

Shader& PictureRenderer::riskShader(const Placement& placement) {
  if (!risk_)
    risk_ = std::make_unique<Shader>(QStringList{"view.glsl", "worse.glsl", "worst.glsl", "risk.frag"});
  risk_->bind();
  risk_->setUniformValue("riskColour", toVector(riskColour));
  risk_->setUniformValue("hatch", static_cast<float>(8 * qRound(placement.pixelRatio)));
  return *risk_;
}

}  // namespace seamscope
