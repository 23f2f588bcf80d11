#pragma once

#include "gui/display/shader.hpp"
#include "gui/display/texture.hpp"

namespace seamscope {

/// Draws the levels that the views show when they zoom out.
class Pyramids {
 public:
  struct Sources {
    const Texture& result;
    const Texture& reference;
    /// The masks of Comparison; each may be null.
    const Texture* unwritten;
    const Texture* undecided;
    double tolerance;
  };

  Pyramids();
  ~Pyramids();

  static Layout errorLayout(const Layout& image) { return {image.width, image.height, 2, PixelType::F32}; }

  /// Compares two textures into `errors`, whose every level holds the worst of the one below.
  /// Waits for the work, and returns the largest error.
  double compare(const Sources& sources, const Texture& errors);

  /// As glGenerateMipmap, but in bands.
  void average(const Texture& picture);

 private:
  void fillLevels(Shader& shader, const Texture& texture) const;
  void drawLevel(Shader& shader, const Texture& texture, int level) const;
  void detach() const;

  Shader compare_{{"error.frag"}};
  Shader maximum_{{"maximum.frag"}};
  Shader mean_{{"mean.frag"}};
  GLuint framebuffer_ = 0;
};

}  // namespace seamscope
