#include "gui/display/pyramids.hpp"

#include <array>

#include "gui/display/opengl.hpp"

namespace seamscope {
namespace {

/// Of the texture that is bound. A level that is drawn into must not be one that can be read.
void exposeLevels(int first, int last) {
  gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, first);
  gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last);
}

}  // namespace

Pyramids::Pyramids() {
  gl().glGenFramebuffers(1, &framebuffer_);
}

Pyramids::~Pyramids() {
  gl().glDeleteFramebuffers(1, &framebuffer_);
}

double Pyramids::compare(const Sources& sources, const Texture& errors) {
  compare_.bind();
  compare_.setTexture("result", 0, sources.result.id());
  compare_.setTexture("reference", 1, sources.reference.id());
  compare_.setTexture("unwritten", 2, sources.unwritten != nullptr ? sources.unwritten->id() : 0);
  compare_.setTexture("undecided", 3, sources.undecided != nullptr ? sources.undecided->id() : 0);
  compare_.setUniformValue("hasUnwritten", sources.unwritten != nullptr);
  compare_.setUniformValue("hasUndecided", sources.undecided != nullptr);
  compare_.setUniformValue("channels", sources.result.layout().channels);
  compare_.setUniformValue("fullScale", sources.result.unit());
  compare_.setUniformValue("tolerance", static_cast<float>(sources.tolerance));
  drawLevel(compare_, errors, 0);
  fillLevels(maximum_, errors);

  std::array<float, 2> worst{};
  gl().glReadPixels(0, 0, 1, 1, GL_RG, GL_FLOAT, worst.data());
  detach();
  return worst[0];
}

void Pyramids::average(const Texture& picture) {
  fillLevels(mean_, picture);
  detach();
}

void Pyramids::fillLevels(Shader& shader, const Texture& texture) const {
  shader.bind();
  shader.setTexture("finer", 0, texture.id());
  for (int level = 1; level <= texture.topLevel(); ++level) {
    exposeLevels(level - 1, level - 1);
    drawLevel(shader, texture, level);
  }
  exposeLevels(0, texture.topLevel());
}

void Pyramids::drawLevel(Shader& shader, const Texture& texture, int level) const {
  gl().glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl().glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.id(), level);
  const int width = std::max(texture.layout().width >> level, 1);
  inBands(width, std::max(texture.layout().height >> level, 1), [&](int top, int rows) {
    gl().glViewport(0, top, width, rows);
    shader.draw();
  });
}

void Pyramids::detach() const {
  gl().glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl().glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

}  // namespace seamscope
