// Three kernels for heat.toml, which runs them in turn.

__global__ void toFloat(const unsigned char* src, float* heat, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) heat[y * width + x] = src[y * width + x];
}

__global__ void conduct(const float* heat, float* next, int width, int height, float rate) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const auto at = [=](int u, int v) {
    return heat[min(max(v, 0), height - 1) * width + min(max(u, 0), width - 1)];
  };
  const float around = at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1);
  next[y * width + x] = at(x, y) + rate * (around - 4 * at(x, y));
}

__global__ void toBytes(const float* heat, unsigned char* dst, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) dst[y * width + x] = __float2int_rn(heat[y * width + x]);
}
