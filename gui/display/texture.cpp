#include "gui/display/texture.hpp"

#include <array>
#include <bit>

#include "core/support/error.hpp"
#include "gui/display/opengl.hpp"

namespace seamscope {
namespace {

GLint storageOf(const Layout& layout) {
  if (layout.channels == 2) return GL_RG32F;
  const bool grey = layout.channels == 1;
  if (layout.type == PixelType::U8) return grey ? GL_R8 : GL_RGBA8;
  if (layout.type == PixelType::U16) return grey ? GL_R16 : GL_RGBA16;
  return grey ? GL_R32F : GL_RGBA32F;
}

GLenum channelsOf(const Layout& layout) {
  return std::array<GLenum, 4>{GL_RED, GL_RG, GL_RGB, GL_RGBA}.at(layout.channels - 1);
}

GLenum samplesOf(const Layout& layout) {
  if (layout.type == PixelType::U8) return GL_UNSIGNED_BYTE;
  return layout.type == PixelType::U16 ? GL_UNSIGNED_SHORT : GL_FLOAT;
}

}  // namespace

Texture::Texture(Layout layout) : layout_(layout) {
  gl().glGenTextures(1, &id_);
  gl().glBindTexture(GL_TEXTURE_2D, id_);
  gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  for (int level = 0; level <= topLevel(); ++level) {
    gl().glTexImage2D(GL_TEXTURE_2D, level, storageOf(layout), std::max(layout.width >> level, 1),
                      std::max(layout.height >> level, 1), 0, channelsOf(layout), samplesOf(layout), nullptr);
  }
  if (gl().glGetError() == GL_OUT_OF_MEMORY) {
    destroy();
    throw OutOfMemory("There is not enough graphics memory to show this image.");
  }
}

int Texture::topLevel() const {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(layout_.width, layout_.height)))) - 1;
}

float Texture::unit() const {
  return layout_.type == PixelType::U8 ? 255.0F : layout_.type == PixelType::U16 ? 65535.0F : 1.0F;
}

void Texture::upload(const Image& image) const {
  gl().glBindTexture(GL_TEXTURE_2D, id_);
  gl().glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  inBands(layout_.width, layout_.height, [&](int top, int rows) {
    gl().glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, layout_.width, rows, channelsOf(layout_),
                         samplesOf(layout_), image.row<std::byte>(top));
  });
}

void Texture::markDrawn() {
  GLsync fence = gl().glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl().glFlush();  // another context would wait for ever on a fence that was never sent
  if (GLsync earlier = lastDraw_.exchange(fence)) gl().glDeleteSync(earlier);
}

void Texture::waitUntilDrawn() {
  constexpr GLuint64 tenSeconds = 10'000'000'000;
  if (GLsync fence = lastDraw_.exchange(nullptr)) {
    gl().glClientWaitSync(fence, 0, tenSeconds);
    gl().glDeleteSync(fence);
  }
}

void Texture::destroy() {
  waitUntilDrawn();
  gl().glDeleteTextures(1, &id_);
  id_ = 0;
}

}  // namespace seamscope
