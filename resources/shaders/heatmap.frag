// Follows view.glsl and worse.glsl: the error pyramid, in the colours of core/compare/heatmap.hpp.

uniform sampler2D ramp;
uniform bool withSign;  // the ramp is then twice as long, with 0 in its middle
uniform int topLevel;
uniform vec2 scale;  // the tolerance, and the largest error
uniform vec3 matchColour;
uniform vec3 ignoredColour;
uniform vec3 roundingColour;
uniform vec3 unwrittenColour;

// The worst error under this fragment; a negative kind when it lies outside the part.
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
  first = max(first - (origin >> level), 0);
  end = min(end - (origin >> level), max(textureSize(image, 0) >> level, 1));

  vec2 worst = vec2(0.0, -1.0);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) worst = worse(worst, texelFetch(image, ivec2(x, y), level).rg);
  }
  return worst;
}

void main() {
  vec2 error = worstError();
  int kind = int(error.y);
  if (kind < 0) discard;

  float position = scale.y > scale.x ? sqrt(clamp((abs(error.x) - scale.x) / (scale.y - scale.x), 0.0, 1.0)) : 1.0;
  gl_FragDepth = 0.9 - (error.y + 0.9 * position) / 8.0;  // the worse, the nearer
  int shade = int(255.0 * position + 0.5);
  // Outside the branches, where a driver that shades four fragments at once could take the wrong level.
  vec3 heat = texelFetch(ramp, ivec2(!withSign ? shade : error.x < 0.0 ? 255 - shade : 256 + shade, 0), 0).rgb;
  // Defects lie on block edges, so the grid goes under them.
  if (kind <= 2) show(withGrid(kind == 0 ? matchColour : kind == 1 ? ignoredColour : roundingColour));
  else if (kind == 3) show(heat);
  else show(kind == 4 ? nonFiniteColour : unwrittenColour);
}
