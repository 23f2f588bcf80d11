// The edge detector with a second buffer, so that no thread writes what another reads.
#include "edges.cuh"

__global__ void edges(const Pixel* in, Pixel* out,
                      int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int i = y * width + x;
  if (x >= width || y >= height) return;
  if (onBorder(x, y, width, height)) { out[i] = in[i]; return; }

  Pixel left  = in[i - 1];
  Pixel right = in[i + 1];
  Pixel above = in[i - width];
  Pixel below = in[i + width];
  out[i] = edge(left, right, above, below);
}
