void invertOnCpu(const unsigned char* src, unsigned char* dst, int width, int height, int channels) {
  for (int sample = 0; sample < width * height * channels; ++sample) dst[sample] = 255 - src[sample];
}

// It writes one channel after another, where the image has each pixel's channels side by side.
__global__ void invert(const unsigned char* src, unsigned char* dst, int width, int height, int channels) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  for (int c = 0; c < channels; ++c)
    dst[(c * height + y) * width + x] = 255 - src[(y * width + x) * channels + c];
}
