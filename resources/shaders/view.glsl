// What both kinds of view begin with. The screen is in device pixels, with y downwards as in the image.
// Pixels are counted from a base near the view, since a float cannot place every pixel of a huge image.

uniform sampler2D image;  // one part of the picture
uniform ivec2 origin;     // of that part, in pixels from the base
uniform vec2 corner;      // of the base pixel, on the screen
uniform float zoom;       // screen pixels for each image pixel
uniform float screenHeight;
uniform vec2 block;       // 0 for no grid
uniform vec2 blockPhase;  // the base pixel's place in its block
uniform float brightness;
uniform vec3 backdrop;
uniform vec3 nonFiniteColour;

out vec4 colour;

// This fragment's top left corner, from the base's, in screen pixels.
vec2 offset() {
  return floor(vec2(gl_FragCoord.x, screenHeight - gl_FragCoord.y)) - corner;
}

vec3 withGrid(vec3 shade) {
  if (block.x == 0.0) return shade;
  vec2 spacing = block * zoom;
  vec2 place = offset() + blockPhase * zoom;
  bvec2 startsBlock = notEqual(floor((place + 0.5) / spacing), floor((place - 0.5) / spacing));
  vec2 strength = vec2(startsBlock) * smoothstep(2.0, 6.0, spacing);  // a denser grid would only be a veil
  bool onLight = dot(shade, vec3(0.3, 0.6, 0.1)) > 0.6;
  return mix(shade, onLight ? vec3(0.0, 0.3, 0.35) : vec3(0.55, 0.95, 0.9), 0.36 * max(strength.x, strength.y));
}

void show(vec3 shade) {
  colour = vec4(mix(backdrop, shade, brightness), 1.0);
}
