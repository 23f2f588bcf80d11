// An edge detector that saves memory by writing over its input. That is a race.
#include "edges.cuh"

__global__ void edges(Pixel* image,
                      int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int i = y * width + x;
  if (x >= width || y >= height) return;
  if (onBorder(x, y, width, height)) return;

  Pixel left  = image[i - 1];
  Pixel right = image[i + 1];
  Pixel above = image[i - width];
  Pixel below = image[i + width];
  image[i] = edge(left, right, above, below);
}
