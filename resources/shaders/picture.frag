// Follows view.glsl: an image, stretched over its display range.

uniform int channels;
uniform int channel;  // the one to show in grey, or -1
uniform vec2 range;   // black and white, in the texture's units
uniform bool showAlpha;

void main() {
  vec2 size = vec2(textureSize(image, 0));
  vec2 centre = (offset() + 0.5) / zoom - vec2(origin);
  // However thin the image is, it covers one screen pixel.
  if (any(lessThan(centre, vec2(0.0))) || any(greaterThanEqual(centre, max(size, 1.0 / zoom)))) discard;

  // Enlarged pixels stay square, and blend only within one screen pixel of their edges.
  vec2 edge = round(centre);
  vec2 place = zoom > 1.0 ? edge + clamp((centre - edge) * zoom, -0.5, 0.5) : centre;
  vec4 samples = zoom >= 8.0 || zoom == 1.0 ? texelFetch(image, ivec2(centre), 0)
                                            : textureLod(image, place / size, max(-log2(zoom), 0.0));
  vec3 values = channels == 1 ? samples.rrr : channel < 0 ? samples.rgb : vec3(samples[channel]);

  // Halved, so that a range as wide as a float's does not overflow.
  vec3 shade = clamp((0.5 * values - 0.5 * range.x) / (0.5 * range.y - 0.5 * range.x), 0.0, 1.0);
  if (any(equal(floatBitsToUint(values) & 0x7F800000u, uvec3(0x7F800000u)))) shade = nonFiniteColour;
  if (showAlpha && channels == 4 && channel < 0) {
    ivec2 square = ivec2(offset()) / 8;
    shade = mix(vec3((square.x + square.y) % 2 == 0 ? 0.4 : 0.3), shade, clamp(samples.a, 0.0, 1.0));
  }
  show(withGrid(shade));
}
