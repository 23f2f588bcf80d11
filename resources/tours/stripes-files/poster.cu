// A whole program that draws ripples, and makes a poster of them in three stages. One launch has the grid of
// another block size, so it leaves the last rows unwritten.
#include <cmath>
#include <cstdio>
#include <vector>

constexpr int width = 704, height = 288;

__device__ int pixelIndex() {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  return x < width && y < height ? y * width + x : -1;
}

__global__ void toFloat(const unsigned char* in, float* out) {
  if (const int i = pixelIndex(); i >= 0) out[i] = in[i] / 255.f;
}

__global__ void contrast(const float* in, float* out) {
  if (const int i = pixelIndex(); i >= 0) out[i] = in[i] * in[i] * (3 - 2 * in[i]);
}

__global__ void colour(const float* in, uchar3* out) {
  const int i = pixelIndex();
  if (i < 0) return;
  const float v = __saturatef(in[i]);
  out[i] = make_uchar3(30 + 225 * sqrtf(v), 16 + 214 * v * v, 70 + 90 * v);
}

std::vector<unsigned char> ripples() {
  std::vector<unsigned char> pixels(width * height);
  for (int i = 0; i < width * height; ++i) {
    const float x = i % width, y = i / width;
    const float waves = std::cos(std::hypot(x - 220, y - 120) / 7) + std::cos(std::hypot(x - 500, y - 170) / 9);
    pixels[i] = 127.5f + 63.5f * waves;
  }
  return pixels;
}

int main() {
  const int count = width * height;
  unsigned char* photo;
  float *grey, *toned;
  uchar3* poster;
  cudaMalloc(&photo, count);
  cudaMalloc(&grey, count * sizeof(float));
  cudaMalloc(&toned, count * sizeof(float));
  cudaMalloc(&poster, count * sizeof(uchar3));
  cudaMemcpy(photo, ripples().data(), count, cudaMemcpyHostToDevice);

  dim3 block(16, 16), wide(32, 12);
  dim3 grid(width / 16, height / 16);
  toFloat<<<grid, block>>>(photo, grey);
  contrast<<<grid, wide>>>(grey, toned);
  colour<<<grid, block>>>(toned, poster);

  std::vector<uchar3> result(count);
  if (cudaMemcpy(result.data(), poster, count * sizeof(uchar3), cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  double red = 0;
  for (const uchar3& pixel : result) red += pixel.x;
  std::printf("The poster's mean red is %.1f.\n", red / count);
}
