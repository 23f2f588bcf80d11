#pragma once

#include "gui/display/shader.hpp"
#include "gui/display/texture.hpp"

namespace seamscope {

/// Compares two textures on the graphics card, into a texture whose every level holds the worst of the one
/// below.
class ErrorPyramid {
 public:
  struct Sources {
    const Texture& result;
    const Texture& reference;
    /// The masks of Comparison; each may be null.
    const Texture* unwritten;
    const Texture* undecided;
    double tolerance;
  };

  ErrorPyramid();
  ~ErrorPyramid();

  static Layout layoutFor(const Layout& image) { return {image.width, image.height, 2, PixelType::F32}; }

  /// Waits for the work, and returns the largest error.
  double build(const Sources& sources, const Texture& errors);

 private:
  static void drawLevel(Shader& shader, const Texture& errors, int level);

  Shader compare_{{"error.frag"}};
  Shader reduce_{{"maximum.frag"}};
  GLuint framebuffer_ = 0;
};

}  // namespace seamscope
