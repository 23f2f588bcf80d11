// Follows worse.glsl. One level of the error pyramid: the worst, never the mean, of the finer level's cells.

uniform sampler2D finer;

out vec2 error;

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  ivec2 size = textureSize(finer, 0);
  ivec2 first = 2 * cell;
  // Level sizes round down, so the last cell also takes an odd row or column that is left over.
  ivec2 end = min(first + 2 + ivec2(equal(first + 3, size)), size);

  error = vec2(0.0);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) error = worse(error, texelFetch(finer, ivec2(x, y), 0).rg);
  }
}
