// Right in a debug build, and wrong in a release build: try --optimize all. The tracer names the race in
// either.
//
// It gives each run of 32 pixels their mean. The lanes of a warp add in shared memory with neither
// __syncwarp() nor `volatile`. An optimiser keeps each lane's sum in a register, and stores it too late.
__device__ void addUpWarp(int* mine) {
  mine[0] += mine[16];
  mine[0] += mine[8];
  mine[0] += mine[4];
  mine[0] += mine[2];
  mine[0] += mine[1];
}

__global__ void warpMean(const unsigned char* src, unsigned char* dst, int width, int height) {
  __shared__ int sums[8][64];
  const int lane = threadIdx.x;
  const int x = blockIdx.x * 32 + lane;
  const int y = blockIdx.y * 8 + threadIdx.y;
  int* mine = &sums[threadIdx.y][lane];
  mine[0] = src[min(y, height - 1) * width + min(x, width - 1)];
  mine[32] = 0;
  __syncthreads();
  addUpWarp(mine);
  __syncthreads();
  if (x < width && y < height) dst[y * width + x] = sums[threadIdx.y][0] / 32;
}
