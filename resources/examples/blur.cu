// A whole program, as people have them. Its launch has a mistake, which shows on most images.
#include <cuda_runtime.h>

#include <algorithm>
#include <opencv2/opencv.hpp>

constexpr int radius = 2;
__constant__ int taps[2 * radius + 1];

__global__ void blur(const uchar3* d_src, uchar3* d_dst, int numRows, int numCols) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= numCols || y >= numRows) return;
  int3 sum = make_int3(128, 128, 128);
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const int row = min(max(y + dy, 0), numRows - 1);
      const int column = min(max(x + dx, 0), numCols - 1);
      const uchar3 pixel = d_src[row * numCols + column];
      const int weight = taps[dy + radius] * taps[dx + radius];
      sum.x += weight * pixel.x;
      sum.y += weight * pixel.y;
      sum.z += weight * pixel.z;
    }
  }
  d_dst[y * numCols + x] = make_uchar3(sum.x / 256, sum.y / 256, sum.z / 256);
}

void blurOnCpu(const uchar* src, uchar* dst, int rows, int cols) {
  const int weights[] = {1, 4, 6, 4, 1};
  for (int sample = 0; sample < rows * cols * 3; ++sample) {
    int sum = 128;
    for (int tap = 0; tap < 25; ++tap) {
      const int row = std::clamp(sample / 3 / cols + tap / 5 - radius, 0, rows - 1);
      const int column = std::clamp(sample / 3 % cols + tap % 5 - radius, 0, cols - 1);
      sum += weights[tap / 5] * weights[tap % 5] * src[(row * cols + column) * 3 + sample % 3];
    }
    dst[sample] = sum / 256;
  }
}

int main(int argc, char** argv) {
  cv::Mat image = cv::imread(argv[1]);
  const size_t bytes = image.total() * sizeof(uchar3);
  uchar3 *d_src, *d_dst;
  cudaMalloc(&d_src, bytes);
  cudaMalloc(&d_dst, bytes);
  cudaMemcpy(d_src, image.data, bytes, cudaMemcpyHostToDevice);
  const int weights[] = {1, 4, 6, 4, 1};
  cudaMemcpyToSymbol(taps, weights, sizeof weights);

  const dim3 block(24, 24);
  const dim3 grid(image.cols / block.x, image.rows / block.y);
  blur<<<grid, block>>>(d_src, d_dst, image.rows, image.cols);

  cudaMemcpy(image.data, d_dst, bytes, cudaMemcpyDeviceToHost);
  cv::imwrite(argv[2], image);
}
