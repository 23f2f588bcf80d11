// Follows worst.glsl: where a kernel can go wrong, blended over the picture. It is hatched, as no error is.

uniform vec3 riskColour;
uniform float hatch;  // screen pixels from one line to the next

void main() {
  vec2 risk = worstError();
  if (risk.y < 0.0) discard;
  gl_FragDepth = 0.9 - 0.5 * risk.x;  // the worse, the nearer
  bool onLine = mod(offset().x + offset().y, hatch) < 0.25 * hatch;
  if (risk.x > 0.75) colour = vec4(onLine ? mix(riskColour, vec3(1.0), 0.45) : riskColour, 0.8);
  else if (risk.x > 0.25) colour = onLine ? vec4(riskColour, 0.5) : vec4(0.16 * riskColour, 0.5);
  else colour = vec4(0.0, 0.0, 0.0, 0.5);
}
