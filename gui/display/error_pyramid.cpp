#include "gui/display/error_pyramid.hpp"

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

ErrorPyramid::ErrorPyramid() {
  gl().glGenFramebuffers(1, &framebuffer_);
}

ErrorPyramid::~ErrorPyramid() {
  gl().glDeleteFramebuffers(1, &framebuffer_);
}

double ErrorPyramid::build(const Sources& sources, const Texture& errors) {
  gl().glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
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

  reduce_.bind();
  reduce_.setTexture("finer", 0, errors.id());
  for (int level = 1; level <= errors.topLevel(); ++level) {
    exposeLevels(level - 1, level - 1);
    drawLevel(reduce_, errors, level);
  }
  exposeLevels(0, errors.topLevel());

  std::array<float, 2> worst{};
  gl().glReadPixels(0, 0, 1, 1, GL_RG, GL_FLOAT, worst.data());
  gl().glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
  return worst[0];
}

void ErrorPyramid::drawLevel(Shader& shader, const Texture& errors, int level) {
  gl().glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, errors.id(), level);
  gl().glViewport(0, 0, std::max(errors.layout().width >> level, 1),
                  std::max(errors.layout().height >> level, 1));
  shader.draw();
}

}  // namespace seamscope
