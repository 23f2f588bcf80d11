// Several runs of a job, and a job over several block sizes.
#include "core/check/sweep.hpp"

#include "core/array/convert.hpp"
#include "core/plan/launches.hpp"
#include "core/report/sweep_report.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

/// The real device, on which the result of the run with one seed is damaged.
class OnceFaulty final : public Device {
 public:
  OnceFaulty(Device& real, std::uint64_t seed) : real_(real), seed_(seed) {}

  const DeviceInfo& info() const override { return real_.info(); }
  KernelInfo kernelInfo(const std::string& name) const override { return real_.kernelInfo(name); }
  std::optional<Occupancy> occupancy(const Launch& launch) const override { return real_.occupancy(launch); }
  DeviceMemory allocate(std::size_t bytes) override { return real_.allocate(bytes); }
  void fill(std::byte* begin, std::size_t bytes, std::byte value) override {
    real_.fill(begin, bytes, value);
  }
  void copyRows(std::byte* to, std::size_t toPitch, const std::byte* from, std::size_t fromPitch,
                std::size_t rowBytes, std::size_t rows) override {
    real_.copyRows(to, toPitch, from, fromPitch, rowBytes, rows);
  }
  double run(std::span<const BoundLaunch> launches, const Schedule& schedule, Progress& progress) override {
    const double time = real_.run(launches, schedule, progress);
    if (schedule.seed == seed_) fill(std::get<DeviceImage>(launches[0].values[1]).data, 3, std::byte{9});
    return time;
  }
  double timeCopies(std::byte* to, std::byte* from, std::size_t bytes, int copies) override {
    return real_.timeCopies(to, from, bytes, copies);
  }
  std::unique_ptr<TextureLink> linkTexture(unsigned texture) override { return real_.linkTexture(texture); }

 private:
  Device& real_;
  std::uint64_t seed_;
};

class Sweeping : public OnEachDevice {
 protected:
  Sweep sweepOf(Job job, const std::vector<BlockSize>& blocks) {
    job.runs = defaultSweepRuns;
    return sweepOver(job, blocks);
  }
};
RUN_ON_EACH_DEVICE(Sweeping);

TEST_P(Sweeping, ACancelledSweepHasGivenWholeBlocksInOrder) {
  Progress progress;
  Sweep given;
  const auto take = [&](const SweptBlock& swept) {
    given.push_back(swept);
    if (given.size() == 2) progress.cancel();
  };
  Sweeper sweeper({.image = noise({96, 64}), .workload = FilterWorkload("sobel/plain")});
  EXPECT_THROW(sweeper.run(defaultSweepBlocks(), sweepTools(), progress, take), Cancelled);
  ASSERT_EQ(given.size(), 2);
  for (std::size_t index = 0; index < given.size(); ++index) {
    EXPECT_EQ(given[index].block(), defaultSweepBlocks()[index]);
    EXPECT_TRUE(given[index].isCounted());
  }
}

TEST_P(Sweeping, ARaceThatShowsInOneRunOfFiveIsTheVerdict) {
  struct Counter : CheckObserver {
    void resultReady(Device& device, const DeviceOutput& result) override {
      shown = download(device, result.values);
    }
    Image shown;
  } observer;
  OnceFaulty faulty(device(), 3);
  Job job = jobOf("triangular/plain", filled({40, 30}, 100));
  job.runs = 5;
  Progress progress;
  const Outcome outcome = Checker().check(job, faulty, progress, observer);
  EXPECT_TRUE(outcome.isDefect());
  EXPECT_EQ(outcome.used.seed, 3);
  EXPECT_EQ(outcome.evidence.difference.wrong.count, 3);
  EXPECT_EQ(
      std::tuple(outcome.variation.runs, outcome.variation.defectiveRuns, outcome.variation.changedPixels),
      std::tuple(5, 1, 3));
  EXPECT_EQ(outcome.variation.changes.at(2, 0), 2);
  EXPECT_TRUE(sameValues(observer.shown, outcome.evidence.comparison.output));
}

TEST_P(Sweeping, RacingStripesChangeAndSeamsDoNot) {
  for (const auto& [kernel, changes] :
       {std::pair{"gradient/in-place", true}, {"triangular/no-halo", false}, {"sobel/short-grid", false}}) {
    Job job = jobOf(kernel, noise({301, 203}));
    job.runs = 4;
    const Variation variation = check(job).variation;
    EXPECT_EQ(variation.changedPixels > 0, changes) << kernel;
    EXPECT_EQ(variation.defectiveRuns, 4) << kernel;
  }
}

TEST_P(Sweeping, ARightKernelIsIdenticalForEveryPowerOfTwo) {
  const Sweep sweep = sweepOf(jobOf("triangular/tiled", noise({45, 37, 3})), powerOfTwoBlocks());
  EXPECT_EQ(verdictOf(sweep), Verdict::Match);
  EXPECT_TRUE(sweepSummary(sweep).starts_with("Identical for all 66 block sizes")) << sweepSummary(sweep);
  EXPECT_EQ(fastestCorrect(sweep).empty(), device().info().emulated);
  for (const SweptBlock& swept : sweep) {
    EXPECT_TRUE(
        swept.outcome.evidence.comparison.output.isSameAs(sweep[0].outcome.evidence.comparison.output));
    EXPECT_EQ(swept.outcome.performance->bytes, 2 * 45 * 37 * 3);
    EXPECT_GE(swept.outcome.performance->time.samples, 3);
    EXPECT_EQ(swept.shareOfCopy.has_value(), !device().info().emulated);
  }
}

TEST_P(Sweeping, GoesOnPastAnIllegalBlockAndFindsTheOneThatIsWrong) {
  const Sweep sweep =
      sweepOf(jobOf("sobel/short-grid", noise({64, 32})), {{64, 64}, {8, 8}, {13, 7}, {32, 32}});
  EXPECT_FALSE(sweep[0].finished());
  EXPECT_EQ(std::tuple(sweep[1].sameAsFirst, sweep[2].sameAsFirst, sweep[3].sameAsFirst),
            std::tuple(true, false, true));
  EXPECT_TRUE(sweepSummary(sweep).starts_with("The result depends on the block size; 1 of 3 is wrong"));
}

TEST_P(Sweeping, AScopeExcusesTheStripsThatItLeavesOut) {
  Job job = jobOf("sobel/short-grid", noise({70, 38}));
  job.scope.ignoredBorder = 6;
  EXPECT_TRUE(sweepSummary(sweepOf(job, {{8, 8}, {32, 16}})).starts_with("Identical for both"));
  job.scope.ignoredBorder = 5;
  EXPECT_EQ(check(job).evidence.difference.unwritten.count, 60 + 28 - 1);
}

TEST_P(Sweeping, TheCopyThatIsTimedCopiesEveryByte) {
  const Image image = noise({16 * 301, 1});
  const std::size_t bytes = image.layout().bytes();
  const DeviceMemory from = device().allocate(bytes);
  const DeviceMemory to = device().allocate(bytes);
  device().copyRows(from.get(), bytes, image.data(), bytes, bytes, 1);
  EXPECT_GT(device().timeCopies(to.get(), from.get(), bytes, 3), 0);
  EXPECT_TRUE(sameValues(download(device(), {to.get(), bytes, image.layout()}), image));
}

TEST(Occupancy, NamesWhatLimitsIt) {
  SKIP_WITHOUT_GPU();
  Devices devices;
  const auto occupancyOf = [&](const std::string& kernel, BlockSize block, std::size_t sharedBytes) {
    Launch launch = overPixels(kernel, {64, 64}, block, {});
    launch.sharedBytes = sharedBytes;
    return *devices.open("cuda").occupancy(launch);
  };
  const Occupancy full = occupancyOf("toFloat<u8>", {16, 16}, 0);
  EXPECT_EQ(std::tuple(full.limit, full.share), std::tuple("threads", 1.0));
  EXPECT_EQ(occupancyOf("toFloat<u8>", {1, 1}, 0).limit, "blocks");
  const Occupancy crowded = occupancyOf("toFloat<u8>", {8, 8}, 40000);
  EXPECT_EQ(std::tuple(crowded.limit, crowded.sharedBytesPerBlock), std::tuple("shared memory", 40000));
  EXPECT_LT(crowded.share, 0.25);

  // A multiprocessor has 65,536 registers, so this depends on how many threads it takes.
  const Occupancy heavy = occupancyOf("diffusionTiled", {16, 8}, 0);
  const double mostThreads = heavy.blocks * 128 / heavy.share;
  ASSERT_GT(heavy.registersPerThread, 32);
  EXPECT_EQ(heavy.limit, heavy.registersPerThread * mostThreads > 65536 ? "registers" : "threads");
}

}  // namespace
}  // namespace seamscope::test
