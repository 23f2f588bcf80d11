// A correct kernel with one load and one store, whose cost depends only on the shape of the block.

__global__ void invert(const unsigned char* in, unsigned char* out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  out[y * width + x] = 255 - in[y * width + x];
}

void invertOnCpu(const unsigned char* in, unsigned char* out, int width, int height) {
  for (int i = 0; i < width * height; ++i) out[i] = 255 - in[i];
}
