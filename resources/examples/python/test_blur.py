"""Tests a CUDA kernel with pytest, on a GPU or with none. The second test fails until the kernel gets its barrier.

    python3 -m pytest test_blur.py
"""

import numpy
import seamscope

BLUR = r"""
extern "C" __global__ void blur(const float* in, float* out, int width, int height) {
  __shared__ float tile[8][34];
  const int x = blockIdx.x * 32 + threadIdx.x, y = min(blockIdx.y * 8 + threadIdx.y, height - 1);
  for (int i = threadIdx.x; i < 34; i += 32)
    tile[threadIdx.y][i] = in[y * width + min(max((int)blockIdx.x * 32 + i - 1, 0), width - 1)];
#ifdef FIXED
  __syncthreads();
#endif
  const float* row = tile[threadIdx.y] + threadIdx.x;
  if (x < width && blockIdx.y * 8 + threadIdx.y < height) out[y * width + x] = (row[0] + row[1] + row[2]) / 3;
}
"""

# Sides that are not multiples of the block's find the most mistakes.
image = numpy.random.default_rng(1).random((75, 110), dtype=numpy.float32)
padded = numpy.pad(image, ((0, 0), (1, 1)), mode="edge")
expected = (padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]) / 3


def test_with_the_barrier():
    result = seamscope.check(image, source=BLUR, block=(32, 8), define="FIXED")
    result.assert_ok()
    seamscope.assert_matches(result.output, expected)


def test_without_the_barrier():
    seamscope.check(image, source=BLUR, reference=expected, block=(32, 8)).assert_ok()
