#version 330 core

// How each pixel of the result differs from the reference, decided as in core/compare/pixel_error.cpp.

uniform sampler2D result;
uniform sampler2D reference;
uniform sampler2D unwritten;
uniform sampler2D undecided;
uniform bool hasUnwritten;
uniform bool hasUndecided;
uniform int channels;
uniform float fullScale;  // 1 for floats; integer textures are read as 0 to 1
uniform float tolerance;

out vec2 error;  // its size, and its ErrorKind

const float none = 0.0, rounding = 1.0, wrong = 2.0, nonFinite = 3.0, neverWritten = 4.0;

vec4 samplesAt(sampler2D image, ivec2 pixel) {
  vec4 samples = texelFetch(image, pixel, 0);
  return fullScale > 1.0 ? round(samples * fullScale) : samples;
}

// By the bits, since a driver may assume that isnan() is false.
bool isFinite(float value) {
  return (floatBitsToUint(value) & 0x7F800000u) != 0x7F800000u;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 got = samplesAt(result, pixel);
  vec4 expected = samplesAt(reference, pixel);

  float size = 0.0;
  bool finiteAlike = true;
  for (int c = 0; c < channels; ++c) {
    if (isFinite(got[c]) != isFinite(expected[c])) finiteAlike = false;
    else if (isFinite(got[c])) size = max(size, min(abs(got[c] - expected[c]), 3.402823e38));
  }
  error = finiteAlike ? vec2(size, size > tolerance ? wrong : size > 0.0 ? rounding : none) : vec2(0.0, nonFinite);

  if (hasUndecided && error.y > rounding && texelFetch(undecided, pixel, 0).r > 0.0) error = vec2(0.0, rounding);
  if (hasUnwritten && texelFetch(unwritten, pixel, 0).r > 0.0) error = vec2(0.0, neverWritten);
}
