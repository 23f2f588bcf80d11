// Two ways to get a pixel's distance from mid-grey. Choose one with --entry.
void distanceOnCpu(const float* src, float* dst, int width, int height) {
  for (int pixel = 0; pixel < width * height; ++pixel) dst[pixel] = fabsf(src[pixel] - 128);
}

// The root of a negative number is NaN.
__global__ void rootFirst(const float* src, float* dst, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const float root = sqrtf(src[y * width + x] - 128);
  dst[y * width + x] = root * root;
}

// Right, until --use_fast_math makes powf() a logarithm and an exponential.
__global__ void byPower(const float* src, float* dst, int width, int height, float power = 2) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  dst[y * width + x] = powf(powf(src[y * width + x] - 128, power), 1 / power);
}
