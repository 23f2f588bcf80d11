#pragma once

#include <qopengl.h>

#include <atomic>

#include "core/image/image.hpp"

namespace seamscope {

/// A texture with all its mipmap levels. Every call needs one of the shared contexts current, so the texture
/// is deleted by destroy() and not by the destructor, which runs wherever the last frame is dropped.
class Texture {
 public:
  /// RGB is stored as RGBA. Two channels are for errors. Throws OutOfMemory.
  explicit Texture(Layout layout);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  GLuint id() const { return id_; }
  const Layout& layout() const { return layout_; }
  /// The level that is one texel.
  int topLevel() const;
  /// The value that a shader reads as 1.
  float unit() const;

  void upload(const Image& image) const;

  /// A view calls this after drawing from the texture, and the worker waits before it writes there again:
  /// mapping orders CUDA against the worker's context only.
  void markDrawn();
  void waitUntilDrawn();

  void destroy();

 private:
  Layout layout_;
  GLuint id_ = 0;
  std::atomic<GLsync> lastDraw_ = nullptr;
};

}  // namespace seamscope
