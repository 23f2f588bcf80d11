"""Kernels and programs that several tests use."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "resources/examples"

SCALE = r"""
#ifndef EXTRA_ROWS
#define EXTRA_ROWS 0
#endif
extern "C" __global__ void scale(const float* in, float* out, int width, int height, float gain) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    out[y * width + x] = gain * in[(y + EXTRA_ROWS) * width + x];  // <b>READS</b>
}
"""

PROGRAM = r"""
#include <cstdio>
#include <cstdlib>
__global__ void ramp(float* out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) out[y * width + x] = x + 100 * y;
}
__global__ void twice(float* data, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) data[y * width + x] *= 2;
}
int main(int argc, char** argv) {
  const int width = 48, height = 32;
  static float host[width * height];
  float* picture;
  cudaMalloc(&picture, sizeof host);
  ramp<<<dim3(3, 2), dim3(16, 16)>>>(picture, width, height);
  twice<<<dim3(3, 2), dim3(16, 16)>>>(picture, width, height);
  cudaMemcpy(host, picture, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(picture);
  const char* greeting = getenv("GREETING");
  printf("%s %s %g\n", greeting ? greeting : "-", argc > 1 ? argv[1] : "-", host[1]);
  return argc > 2 ? atoi(argv[2]) : 0;
}
"""


def line_of(text, path=__file__):
    return next(number for number, line in enumerate(Path(path).read_text().split("\n"), 1) if text in line)


def with_short_grid(image):
    """What a grid of 16×16 blocks that was rounded down leaves, in the last two axes."""
    output = image * 0
    height, width = (side // 16 * 16 for side in image.shape[-2:])
    output[..., :height, :width] = image[..., :height, :width]
    return output
