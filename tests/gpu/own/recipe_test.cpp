#include "core/array/convert.hpp"
#include "core/excerpt/built_in_copy.hpp"
#include "core/files/save_image.hpp"
#include "core/options/recipe_file.hpp"
#include "tests/gpu/own/own_kernels.hpp"

namespace seamscope::test {
namespace {

using Recipes = OwnKernels;
RUN_ON_EACH_DEVICE(Recipes);

// Every key of version 1. Later releases must go on reading this very text.
constexpr const char* versionOne = R"(version = 1
source = "kernels/größe \"1\".cu"
defines = ["TILE=16", "FAST"]
include = ["../common"]
optimize = "fast-math"
timeout = 2.5
block = "32x8"
gray = true
as = "f32"
iterations = 40
swap = [["a", "b"]]
result = "b"

[compare]
against = "sobel"
set = ["norm=l1"]
tolerance = 0.5
ignore_border = 2
roi = "1,2,30,40"

[constants]
mask = "[1, 2, 1]"
"ns::gain" = "0.5"

[buffers.a]
start = "input"

[buffers.b]
start = "zero"
size = "width + 2, height"

[buffers.map]
file = "map.png"

[[step]]
entry = "ns::start<2>"
args = "in, a"
grid = "width / bx, 1"
block = "256"
shared = "bx * 4"
when = "first"

[[step]]
entry = "step"
)";

TEST(RecipeFiles, VersionOneIsReadWholeAndWrittenBackTheSame) {
  const TemporaryFolder folder;
  writeFile(folder / "all.toml", versionOne);
  const Job job = loadRecipe(folder / "all.toml");
  EXPECT_EQ(recipeOf(job).source, folder / "kernels/größe \"1\".cu");
  EXPECT_EQ(recipeOf(job).steps[0],
            (Step{"ns::start<2>", "in, a", "width / bx, 1", "256", "bx * 4", Step::When::First}));
  std::string written = versionOne;  // but for the order of two keys
  const std::string border = "ignore_border = 2\n";
  const std::string roi = "roi = \"1,2,30,40\"\n";
  written.replace(written.find(border + roi), border.size() + roi.size(), roi + border);
  EXPECT_EQ(recipeText(job, folder.path()), written);

  std::string fromWindows = "\xEF\xBB\xBF";
  for (const char letter : std::string(versionOne))
    fromWindows += letter == '\n' ? "\r\n" : std::string(1, letter);
  writeFile(folder / "all.toml", fromWindows);
  EXPECT_EQ(recipeOf(loadRecipe(folder / "all.toml")), recipeOf(job));
}

TEST(RecipeFiles, OneInALinkedFolderFindsItsSourceAndKeepsItsBuild) {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder / "a/b");
  std::filesystem::create_directory_symlink(folder / "a/b", folder / "link");
  const Job job{
      .workload = KernelWorkload(
          {.source = weakly_canonical(folder / "k.cu"), .build = Build::Debug, .everyBuild = true})};
  writeFile(folder / "link/k.toml", recipeText(job, folder / "link"));
  EXPECT_EQ(recipeOf(loadRecipe(folder / "link/k.toml")), recipeOf(job));
}

TEST(RecipeFiles, NumbersAndListsNeedNoQuotes) {
  const TemporaryFolder folder;
  writeFile(folder / "plain.toml",
            "version = 1\nsource = 'k.cu'\noptimize = 2\nblock = [8, 4]\nconstants.mask = [[1, 0.5], [2]]\n"
            "[step]\nargs = ['in', 'out', [1, 2], 3]\ngrid = [4, 'height']\nshared = 1024");
  const Job job = loadRecipe(folder / "plain.toml");
  EXPECT_EQ(job.block, (BlockSize{8, 4}));
  EXPECT_EQ(recipeOf(job).build, Build::Level2);
  EXPECT_EQ(recipeOf(job).constants.at("mask"), "[[1, 0.5], [2]]");
  EXPECT_EQ(recipeOf(job).steps, (std::vector{Step{"", "in, out, [1, 2], 3", "4, height", "", "1024"}}));
}

TEST(RecipeFiles, AMistakeIsReportedWithItsLine) {
  const TemporaryFolder folder;
  const std::string start = "version = 1\nsource = 'k.cu'\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"source = 'k.cu'", "starts with 'version = 1'"},
           {"version = 2", "is of version 2"},
           {"version = 1", "names no file"},
           {start + "iterations = ", "bad.toml:3:"},
           {start + "iterations = 10001", "bad.toml:3: '10001' is no number of iterations"},
           {start + "[[step]]\nentyr = 'k'", "bad.toml:4: There is no key 'entyr' here; choose args"},
           {start + "swap = ['a']", "bad.toml:3: A swap names two"},
           {start + "[buffers]\nin = 'zero'", "bad.toml:4: 'in' is a buffer that"},
           {start + "[compare]\nagainst = 'sobel'\nfunction = 'f'",
            "bad.toml:3: A kernel is compared with a filter, a file or a function"}}) {
    writeFile(folder / "bad.toml", text);
    EXPECT_THAT([&] { loadRecipe(folder / "bad.toml"); }, testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
}

TEST_P(Recipes, KernelsRunInTurnAndIterationsSwapTheirBuffers) {
  Job job = jobFor({"--recipe", example("heat.toml")});
  const Outcome outcome = check(job);
  EXPECT_THAT(outcome, IsNoDefect());
  EXPECT_EQ(outcome.performance.value().launches, 9);
  recipeOf(job).swaps.clear();
  EXPECT_TRUE(check(job).isDefect());
  EXPECT_TRUE(check(jobFor({"--recipe", example("heat.toml"), "--set", "steps=2"})).isDefect());
}

TEST_P(Recipes, TheInputItselfCanBeSwappedAndBuffersCanHaveOtherSizes) {
  writeFile(folder / "k.cu", withPixelMacro(R"(
__global__ void count(int* table, int iteration) { table[threadIdx.x] += iteration; }
__global__ void add(const int* src, int* dst, const int* table, int width, int height) { PIXEL dst[y * width + x] = src[y * width + x] + table[x % 8]; })"));
  writeFile(folder / "k.toml", R"(version = 1
source = "k.cu"
iterations = 4
swap = ["in", "out"]
buffers.table = { start = "zero", size = 8 }
step = [{ entry = "count", args = "table, iteration", grid = 1, block = 8 }, { entry = "add" }])");
  const Image expected = pictureOf(image.layout().as(PixelType::I32), [&](int x, int y, int /*channel*/) {
    return image.at(x, y) + 0 + 1 + 3 + 6;
  });
  EXPECT_THAT(check(jobFor(against(expected, {"--recipe", folder / "k.toml", "--runs", "2"}))), IsExact());
}

TEST_P(Recipes, AShortGridIsFoundWhicheverBufferTheResultEndsIn) {
  writeFile(folder / "k.cu", withPixelMacro(invertKernel));
  for (const char* iterations : {"2", "3"}) {
    writeFile(folder / "k.toml", std::string("version = 1\nsource = 'k.cu'\nswap = ['in', 'out']\nstep.grid "
                                             "= 'width / bx, 4'\niterations = ") +
                                     iterations);
    EXPECT_EQ(check(jobFor({"--recipe", folder / "k.toml"})).evidence.difference.unwritten.count, 11 * 53)
        << iterations;
  }
}

TEST_P(Recipes, AListCanFollowTheIteration) {
  writeFile(folder / "k.cu", withPixelMacro("__global__ void k(int* sums, const int* add, int width, int "
                                            "height) { PIXEL sums[y * width + x] += *add; }"));
  writeFile(folder / "k.toml",
            "version = 1\nsource = 'k.cu'\niterations = 4\nstep.args = 'zeroed, [iteration], width, height'");
  EXPECT_THAT(check(jobFor(against(filled(image.layout(), 6), {"--recipe", folder / "k.toml"}))), IsExact());
}

TEST_P(Recipes, TheWalkThroughsExampleHasItsLaunchMistakeAndNoOther) {
  image = noise({75, 53, 3});
  const Options options{"--kernel", example("blur.cu"), "--reference-function", "blurOnCpu"};
  Job job = jobFor(options);
  const Outcome asWritten = check(job);
  EXPECT_THAT(asWritten, Reports("the last 3 columns and the last 5 rows"));
  recipeOf(job).steps[0].grid = asWritten.kernel->steps[0].correction.value().grid;
  EXPECT_THAT(check(job), IsExact());
}

TEST_P(Recipes, ACopyOfABuiltInVariantBehavesAsTheVariantDoes) {
  image = noise({75, 53, 3});
  for (const char* kernel :
       {"gradient/tiled", "sobel/short-grid", "prewitt/tiled", "triangular/block-too-large",
        "triangular/no-halo", "heat/plain", "heat/tiled", "diffusion/tiled", "sobel/tuned", "gaussian/tuned",
        "median/tuned", "erode/tiled", "convolution/plain", "heat/tuned", "diffusion/tuned",
        "convolution/tuned", "bilateral/tuned"}) {
    Job job = jobOf(kernel, image, {13, 7});
    if (job.workload->name().starts_with("diffusion/")) parametersOf(job)["iterations"] = 5;
    const Outcome original = check(job);
    const BuiltInCopy copy = copyOfBuiltIn(job, image, folder / "copy.cu");
    writeFile(folder / "copy.cu", copy.source);
    writeFile(folder / "copy.toml", recipeText(copy.job, folder.path()));
    const Outcome copied = check(jobFor({"--recipe", folder / "copy.toml"}));
    EXPECT_EQ(firstCause(copied), firstCause(original)) << kernel << textReport(copied);
    EXPECT_EQ(copied.evidence.difference.unwritten.count, original.evidence.difference.unwritten.count)
        << kernel;
    EXPECT_LE(recipeOf(copy.job).steps.size(), 6) << kernel;
  }
}

}  // namespace
}  // namespace seamscope::test
