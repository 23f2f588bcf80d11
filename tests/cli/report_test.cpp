// `--report`, as a browser shows it.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>
#include <nlohmann/json.hpp>
#include "core/files/load_image.hpp"
#include "core/files/save_image.hpp"
#include "core/options/command_text.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"
#include "tests/support/program.hpp"

namespace seamscope::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using ReportWords = std::vector<std::string>;

constexpr const char* markup = R"(<img src=x onerror="document.title='ran'"><b>&amp;</b>)";

/// Loads the report in a frame, moves its wipe, and prints what it finds.
constexpr const char* harness = R"(<!DOCTYPE html><meta charset="utf-8">
<iframe src="report.html" width="1200" height="900"></iframe><script>
onload = () => {
  const page = frames[0].document;
  const all = selector => [...page.querySelectorAll(selector)];
  const texts = selector => all(selector).map(each => each.textContent);
  const wipe = page.querySelector(".wipe input");
  const clip = () => frames[0].getComputedStyle(page.querySelector(".wipe img + img")).clipPath;
  const before = clip();
  wipe.value = 20;
  wipe.dispatchEvent(new Event("input"));
  const seen = {title: page.title, text: page.body.innerText, caption: texts(".caption")[0],
    culprits: texts(".culprit"), command: texts("#command")[0], rows: all("tr").length, clips: [before, clip()],
    images: all("img").map(each => ({name: each.alt, width: each.naturalWidth})), scripts: all("script").length,
    links: all("[src], [href]").map(each => (each.src || each.href).slice(0, 5)),
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth};
  document.body.textContent = JSON.stringify(seen).replace(/[<>&\u00a0]/g, sign => "\\u00" + sign.charCodeAt().toString(16));
};
</script>)";

class Report : public OnEachDevice {
 protected:
  Report() { saveImage(picture, noise({150, 100, 3})); }

  ProgramResult run(const char* subcommand, ReportWords options) const {
    options.insert(options.begin(),
                   {subcommand, picture, "--device", GetParam(), "--report", folder / "report.html"});
    return runSeamscope(options, {"-u", "DISPLAY"});
  }

  json browse() const {
    writeFile(folder / "harness.html", harness);
    ReportWords words{"chromium",
                      "--headless",
                      "--disable-gpu",
                      "--no-first-run",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-sync",
                      "--allow-file-access-from-files",
                      "--user-data-dir=" + (folder / "profile").string(),
                      "--dump-dom",
                      folder / "harness.html"};
    if (geteuid() == 0) words.emplace_back("--no-sandbox");  // it will not start as root otherwise
    const std::string page = runProgram(words).output;
    return json::parse(page.substr(page.find("<body>") + 6, page.rfind("</body>") - page.find("<body>") - 6));
  }

  /// Runs the page's command in a shell, in the folder.
  json reproduce(const json& seen) const {
    writeFile(
        folder / "again.sh",
        fmt::format("cd {}\nPATH={}:$PATH\n{} --json\n", shellWord(folder.path().string()),
                    shellWord(seamscopePath().parent_path().string()), seen["command"].get<std::string>()));
    const ProgramResult result = runProgram({"sh", folder / "again.sh"});
    EXPECT_EQ(result.errors, "");
    return json::parse(result.output);
  }

  TemporaryFolder folder;
  std::filesystem::path picture = folder / "-it's $(touch oops) <i>größe.png";
};
RUN_ON_EACH_DEVICE(Report);

#define SKIP_WITHOUT_CHROMIUM() \
  if (runProgram({"chromium", "--version"}).status != 0) GTEST_SKIP() << "Chromium is not installed"

TEST_P(Report, ShowsTheVerdictLinesAndPicturesAndNeedsNoOtherFile) {
  SKIP_WITHOUT_CHROMIUM();
  const ProgramResult result = run("check", {"--filter", "gradient/in-place", "--json", "--caption", markup});
  EXPECT_EQ(result.status, 1);
  const json first = json::parse(result.output);
  const json seen = browse();
  EXPECT_EQ(seen["title"], "Defect: gradient/in-place, " + picture.filename().string());
  EXPECT_EQ(seen["caption"], markup);
  for (const std::string& words :
       ReportWords{first["findings"][0]["message"], first["device_name"], "OpenCV", "CUDA driver"})
    EXPECT_THAT(seen["text"].get<std::string>(), HasSubstr(words));
  EXPECT_THAT(seen["culprits"].dump(), HasSubstr("storePixel(image"));
  for (const char* name : {"Result", "Reference", "Heatmap"})
    EXPECT_THAT(seen["images"], testing::Contains(json{{"name", name}, {"width", 150}}));
  EXPECT_THAT(seen["links"], testing::Each(json("data:")));
  EXPECT_THAT(seen["clips"][0].get<std::string>(), HasSubstr("50%"));
  EXPECT_THAT(seen["clips"][1].get<std::string>(), HasSubstr("80%"));
  EXPECT_EQ(seen["overflows"], false);

  const json again = reproduce(seen);
  EXPECT_EQ(again["findings"][0]["lines"], first["findings"][0]["lines"]);
  if (GetParam() == "emulator") {
    EXPECT_EQ(again["difference"], first["difference"]);
  }
  EXPECT_FALSE(exists(folder / "oops"));
}

TEST_P(Report, AUsersSourceStaysText) {
  SKIP_WITHOUT_CHROMIUM();
  const std::string line =
      fmt::format("image[y * width + x] = image[y * width + x - 1];  // </script></div>{} {{}}", markup);
  writeFile(folder / "<k>.cu",
            "// caf\xE9\r\n__global__ void smear(unsigned char* image, int width, int height) {\r\n"
            "\tint x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;\r\n"
            "\tif (x < 1 || x >= width || y >= height) return;\r\n\t" +
                line + "\r\n}\r\n");
  EXPECT_EQ(run("check", {"--gray", "--kernel", folder / "<k>.cu", "-D", "NOTE=\"a b\""}).status, 1);
  const json seen = browse();
  EXPECT_EQ(seen["culprits"], json::array({"    " + line}));
  EXPECT_EQ(seen["scripts"], 1);
  EXPECT_THAT(seen["title"].get<std::string>(), testing::StartsWith("Defect: <k>.cu"));
  EXPECT_EQ(reproduce(seen)["findings"][0]["lines"], json::array({5}));
}

TEST_P(Report, TheCommandGivesTheSameJob) {
  SKIP_WITHOUT_CHROMIUM();
  for (const ReportWords& options :
       std::vector<ReportWords>{{"--filter", "convolution/tiled", "--set", "weights=1 2 1; 0 0 0; -1 -2 -1",
                                 "--block", "13x7", "--as", "f32", "--noise", "2.5", "--roi", "3,4,60,50",
                                 "--ignore-border", "5", "--tolerance", "0.125", "--shake"},
                                {"--gray", "--recipe", example("heat.toml")}}) {
    ReportWords withJson = options;
    withJson.emplace_back("--json");
    const json first = json::parse(run("check", withJson).output);
    const json again = reproduce(browse());
    for (const char* field :
         {"verdict", "parameters", "block", "shake", "noise", "judged", "image", "difference"})
      EXPECT_EQ(again[field], first[field]) << field;
  }
}

TEST_P(Report, OfASweepHasItsTableAndItsWorstBlock) {
  SKIP_WITHOUT_CHROMIUM();
  EXPECT_EQ(run("sweep", {"--filter", "sobel/short-grid", "--blocks", "10x10,64x64,16x16"}).status, 1);
  const json seen = browse();
  EXPECT_EQ(seen["rows"], 2 * 4);  // the verdicts, and the memory accesses
  EXPECT_THAT(
      seen["text"].get<std::string>(),
      testing::AllOf(HasSubstr("In 16×16 blocks"), HasSubstr("Not launched"), HasSubstr("unwritten")));
  EXPECT_EQ(reproduce(seen)["runs"].size(), 3);
}

TEST(ReportOfFiles, NamesBothInItsCommand) {
  const TemporaryFolder folder;
  saveImage(folder / "a.png", noise({5000, 3}));
  saveImage(folder / "b c.png", noise({5000, 3}));
  EXPECT_EQ(
      runSeamscope({"compare", folder / "a.png", folder / "b c.png", "--report", folder / "r.html"}).status,
      0);
  const std::string page = readFile(folder / "r.html");
  EXPECT_THAT(page, HasSubstr(fmt::format("seamscope compare &#39;{0}/a.png&#39; &#39;{0}/b c.png&#39;<",
                                          folder.path().string())));
  EXPECT_THAT(page, HasSubstr("Shrunk 3 times"));
  EXPECT_THAT(page, Not(HasSubstr("Findings")));
}

TEST_P(Report, IsRefusedBeforeAnyWorkWhereItWouldHarmOrFail) {
  writeFile(folder / "blur.cu", "mine");
  for (const auto& [path, words] : {std::pair{folder / "blur.cu", "must be .html or .htm"},
                                    {folder / "no/r.html", "its folder does not exist"}}) {
    const ProgramResult result = runSeamscope({"check", picture, "--filter", "sobel", "--report", path});
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, HasSubstr(words));
  }
  EXPECT_EQ(readFile(folder / "blur.cu"), "mine");
}

TEST(ManualOnCi, ItsProjectFailsUntilTheKernelIsFixed) {
  const TemporaryFolder folder;
  std::filesystem::copy(example(""), folder / "examples", std::filesystem::copy_options::recursive);
  const std::string path =
      fmt::format("PATH={}:{}", seamscopePath().parent_path().string(), std::getenv("PATH"));
  ASSERT_EQ(runProgram({path, "cmake", "-S", folder / "examples", "-B", folder / "build"}).status, 0);
  const ReportWords ctest{"ctest", "--test-dir", folder / "build", "--output-on-failure"};
  const ProgramResult faulty = runProgram(ctest);
  EXPECT_NE(faulty.status, 0);
  EXPECT_THAT(faulty.output, HasSubstr("unwritten (proven)"));
  EXPECT_THAT(readFile(folder / "build/blur.html"), HasSubstr("rounded down"));

  std::string source = readFile(folder / "examples/blur.cu");
  const std::size_t grid = source.find("dim3 grid(");
  source.replace(grid, source.find(';', grid) - grid,
                 "dim3 grid((image.cols + 23) / block.x, (image.rows + 23) / block.y)");
  writeFile(folder / "examples/blur.cu", source);
  const ProgramResult fixed = runProgram(ctest);
  EXPECT_EQ(fixed.status, 0) << fixed.output;
}

}  // namespace
}  // namespace seamscope::test
