// Follows worst.glsl: the error pyramid, in the colours of core/compare/heatmap.hpp.

uniform sampler2D ramp;
uniform bool withSign;  // the ramp is then twice as long, with 0 in its middle
uniform vec2 scale;  // the tolerance, and the largest error
uniform vec3 matchColour;
uniform vec3 ignoredColour;
uniform vec3 roundingColour;
uniform vec3 unwrittenColour;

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
