// One level of a picture's pyramid: the mean of the finer level's cells, which the sampler works out.

uniform sampler2D finer;

out vec4 mean;

void main() {
  mean = textureLod(finer, gl_FragCoord.xy / vec2(max(textureSize(finer, 0) / 2, 1)), 0.0);
}
