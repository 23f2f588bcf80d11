// Users' kernels for the benchmark, each faulty one with a correct twin.
#define FIND_PIXEL \
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y

__device__ int sampleAt(int x, int y, int c, int width, int height, int channels) {
  return (min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)) * channels + c;
}

enum Fault { None, MissingBarrier, NoHalo, Overflow };

template <Fault fault>
__device__ void blurTile(const unsigned char* src, unsigned char* dst, int width, int height, int channels) {
  __shared__ unsigned char tile[4][18][18];
  FIND_PIXEL;
  for (int cell = threadIdx.y * 16 + threadIdx.x; cell < 18 * 18; cell += 16 * 16) {
    const int column = cell % 18, row = cell / 18;
    const int u = blockIdx.x * 16 + (fault == NoHalo ? min(max(column, 1), 16) : column) - 1;
    const int v = blockIdx.y * 16 + (fault == NoHalo ? min(max(row, 1), 16) : row) - 1;
    for (int c = 0; c < channels; ++c) tile[c][row][column] = src[sampleAt(u, v, c, width, height, channels)];
  }
  if (fault != MissingBarrier) __syncthreads();
  if (x >= width || y >= height) return;
  for (int c = 0; c < channels; ++c) {
    int sum = 4;
    for (int tap = 0; tap < 9; ++tap) sum += tile[c][threadIdx.y + tap / 3][threadIdx.x + tap % 3];
    dst[(y * width + x) * channels + c] = (fault == Overflow ? (unsigned char)sum : sum) / 9;
  }
}

#define BLUR(name, fault)                                                                                   \
  __global__ void name(const unsigned char* src, unsigned char* dst, int width, int height, int channels) { \
    blurTile<fault>(src, dst, width, height, channels);                                                     \
  }
BLUR(blur, None)
BLUR(blurWithoutBarrier, MissingBarrier)
BLUR(blurWithoutHalo, NoHalo)
BLUR(blurThatWraps, Overflow)

__device__ void differentiate(const float* src, float* dst, int width, int height, int channels) {
  FIND_PIXEL;
  if (x >= width || y >= height) return;
  for (int c = 0; c < channels; ++c) {
    dst[(y * width + x) * channels + c] = 0.5F * src[sampleAt(x, y - 1, c, width, height, channels)] -
                                          0.5F * src[sampleAt(x, y + 1, c, width, height, channels)];
  }
}

__global__ void gradient(const float* src, float* dst, int width, int height, int channels) {
  differentiate(src, dst, width, height, channels);
}

__global__ void gradientInPlace(float* image, int width, int height, int channels) {
  differentiate(image, image, width, height, channels);
}
