// Follows view.glsl and worse.glsl: reading a pyramid whose every level holds the worst of the one below.

uniform int topLevel;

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
