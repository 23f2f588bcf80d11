// A correct transpose whose tile is read down its columns, so that all of a warp's lanes use one bank.
//   seamscope photo.png resources/examples/transpose.cu --memory
// With -D PADDING=1, each lane has a bank of its own.
#ifndef PADDING
#define PADDING 0
#endif

constexpr int side = 32;

__global__ void transpose(const float* in, float* out, int width, int height) {
  __shared__ float tile[side][side + PADDING];
  const int left = blockIdx.x * side;
  const int top = blockIdx.y * side;
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
  __syncthreads();
  if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[x][y];
}

void launchTranspose(const float* in, float* out, int width, int height) {
  const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
  transpose<<<grid, dim3(side, side)>>>(in, out, width, height);
}
