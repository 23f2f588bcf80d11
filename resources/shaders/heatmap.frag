// Follows view.glsl: the error pyramid, in the colours of core/compare/heatmap.hpp.

uniform sampler2D ramp;
uniform int topLevel;
uniform vec2 scale;  // the tolerance, and the largest error
uniform vec3 matchColour;
uniform vec3 roundingColour;
uniform vec3 unwrittenColour;

// The worst error under this fragment; a negative kind when it lies outside the image.
vec2 worstError() {
  ivec2 first, end;
  int level = 0;
  if (zoom >= 1.0) {
    first = ivec2(floor((offset() + 0.5) / zoom));
    end = first + 1;
  } else {
    // Cells no larger than a fragment, each given to the fragment that holds its centre. So no wrong pixel is
    // lost, and none is smeared over its neighbours. The margin keeps rounding from dropping one between two.
    level = min(int(floor(-log2(zoom))), topLevel);
    float cellsAcross = 1.0 / (zoom * exp2(float(level)));
    first = ivec2(ceil(offset() * cellsAcross - 0.505));
    end = ivec2(ceil((offset() + 1.0) * cellsAcross - 0.495));
  }
  first = max(first, 0);
  end = min(end, max(textureSize(image, 0) >> level, 1));

  vec2 worst = vec2(0.0, -1.0);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) worst = max(worst, texelFetch(image, ivec2(x, y), level).rg);
  }
  return worst;
}

void main() {
  vec2 error = worstError();
  int kind = int(error.y);
  if (kind < 0) discard;

  float position = scale.y > scale.x ? sqrt(clamp((error.x - scale.x) / (scale.y - scale.x), 0.0, 1.0)) : 1.0;
  // Outside the branches, where a driver that shades four fragments at once could take the wrong level.
  vec3 heat = texelFetch(ramp, ivec2(255.0 * position + 0.5, 0), 0).rgb;
  // Defects lie on block edges, so the grid goes under them.
  if (kind <= 1) show(withGrid(kind == 0 ? matchColour : roundingColour));
  else if (kind == 2) show(heat);
  else show(kind == 3 ? nonFiniteColour : unwrittenColour);
}
