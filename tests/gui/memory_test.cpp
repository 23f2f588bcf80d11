// The page of memory accesses.
#include "core/workload/kernel_workload.hpp"
#include "gui/widgets/memory/cost_listing.hpp"
#include "gui/windows/workbench/pages.hpp"
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::HasSubstr;

class MemoryPages : public WindowTest {
 protected:
  void waitForCounts() {
    settle();
    waitUntil([&] { return !find<MemoryPage>().session().isBusy(); });
  }
  /// The box around the lanes that are drawn as served at once, with the legend left out.
  QSize greenBox() const {
    const QImage picture = find("warpView").grab().toImage();
    QRect box;
    for (int y = 0; y < picture.height() - 2 * find("warpView").fontMetrics().height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) {
        if (picture.pixelColor(x, y) == QColor(0x4ADE80)) box |= QRect(x, y, 1, 1);
      }
    }
    return box.size();
  }
};
RUN_ON_EACH_DEVICE(MemoryPages);

TEST_P(MemoryPages, TheWarpOnTheImageFollowsTheBlock) {
  start(jobOf("sobel/plain", noise({200, 120}), {32, 8}));
  press(Qt::Key_M, Qt::ShiftModifier);
  waitForCounts();
  EXPECT_THAT(text("memoryTitle"), HasSubstr("105 blocks of 32×8 threads"));
  EXPECT_THAT(text("memoryFacts"), HasSubstr("11% of the threads are idle"));
  const QSize row = greenBox();
  EXPECT_GT(row.width(), 25 * row.height());

  window->session().editJob([](Job& job) { job.block = {1, 64}; });
  waitForCounts();
  EXPECT_THAT(text("warpCaption"), HasSubstr("takes 32 sectors"));
  EXPECT_THAT(text("memoryAdvice"), HasSubstr("a warp walks down a column"));
  const QSize column = greenBox();
  EXPECT_GT(column.height(), 25 * column.width());

  pressHere(Qt::Key_Escape);
  EXPECT_TRUE(find<Pages>().showsViews());
  EXPECT_EQ(find<MemoryPage>().session().cost(), nullptr);
}

TEST_P(MemoryPages, TheDearestLineIsChosenAndTheArrowsGoFromAccessToAccess) {
  writeFile(folder / "transpose.cu",
            R"(__global__ void transpose(const float* in, float* out, int width, int height) {
  __shared__ float tile[32][32];
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  tile[threadIdx.y][threadIdx.x] = in[(top + threadIdx.y) * width + left + threadIdx.x];
  __syncthreads();
  out[(left + threadIdx.y) * height + top + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
})");
  start({.image = noise({64, 64, 1, PixelType::F32}),
         .workload = KernelWorkload({folder / "transpose.cu"}),
         .block = BlockSize{32, 32}});
  press(Qt::Key_M, Qt::ShiftModifier);
  waitForCounts();
  EXPECT_THAT(text("warpCaption"), HasSubstr("takes 32 passes to load from tile"));
  EXPECT_THAT(text("memoryAdvice"), HasSubstr("Pad the rows of tile from 32 to 33"));
  EXPECT_LT(greenBox().width(), find("warpView").width() / 30);

  pressHere(Qt::Key_Up);
  EXPECT_EQ(find<CostListing>().chosenLine()->place.line, 4);
  EXPECT_THAT(text("warpCaption"), HasSubstr("takes 1 pass to store to tile: none is wasted"));
  EXPECT_GT(greenBox().width(), find("warpView").width() * 3 / 4);
}

}  // namespace
}  // namespace seamscope::test
