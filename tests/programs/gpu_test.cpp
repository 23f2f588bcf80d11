// `seamscope run` on a GPU.
#include <sstream>

#include "tests/programs/program_test.hpp"
#include "tests/support/devices.hpp"

namespace seamscope::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::AnyOfArray;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// How each launch was traced.
Words tracesOf(const JudgedProgram& program) {
  Words traces;
  for (const json& event : program.document.at("events")) {
    if (event.at("kind") == "launch") traces.push_back(event.at("traced"));
  }
  return traces;
}

class OnGpu : public ProgramTest {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_GPU();
    usesGpu = true;
    if (shell(nvcc + " --version").status != 0) GTEST_SKIP() << "No nvcc";
  }

  /// As "program".
  void build(const std::string& source, const std::string& options = "-g -lineinfo") {
    bring(source);
    const ProgramResult built =
        shell(nvcc + " -w --expt-relaxed-constexpr -o program " + options + " " + source);
    ASSERT_EQ(built.status, 0) << built.errors;
  }

  JudgedProgram run(const Words& arguments) const {
    Words words{"run", "--", "./program"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return judge(words);
  }
};

class BugReportOnGpu : public OnGpu, public testing::WithParamInterface<json> {};

TEST_P(BugReportOnGpu, GetsItsCauseFromPlainNvccAndItsFixGetsNone) {
  const std::string source = "reports/" + GetParam().at("name").get<std::string>() + ".cu";
  const Words causes = GetParam().at("causes");
  build(source, "");
  const Words found = run({"broken.pnm"}).causes();
  if (causes.empty()) {
    EXPECT_THAT(found, IsEmpty());
  } else {
    EXPECT_THAT(found.at(0), AnyOfArray(causes));
    const JudgedProgram built = judge({"run", source, "--", "broken.pnm"});
    EXPECT_EQ(built.document.at("device"), "cuda:0");
    EXPECT_THAT(built.firstLines(), Contains(AnyOfArray(GetParam().at("lines").get<std::vector<int>>())));
  }

  build(source, "-DFIXED");
  EXPECT_EQ(run({"recorded.pnm"}).status, 0);
  ASSERT_EQ(shell("./program bare.pnm").status, 0);
  EXPECT_TRUE(readFile(folder / "recorded.pnm") == readFile(folder / "bare.pnm"));
}

INSTANTIATE_TEST_SUITE_P(
    , BugReportOnGpu,
    testing::ValuesIn(json::parse(readFile(programSource("reports/cases.json"))).get<std::vector<json>>()),
    [](const auto& each) { return each.param.at("name").template get<std::string>(); });

// The rest of mistakes.cu shows only in the host's own accesses, or needs managed memory.
TEST_F(OnGpu, AMistakeThatTheGpuCanSeeGetsItsCauseAndLine) {
  build("mistakes.cu");
  for (const auto& [name, cause] : std::map<std::string, std::string>{{"short-upload", "uninitialized-read"},
                                                                      {"small-buffer", "out-of-bounds"},
                                                                      {"shared-size", "out-of-bounds"},
                                                                      {"counter", "uninitialized-read"},
                                                                      {"partial-table", "uninitialized-read"},
                                                                      {"flat-upload", "pitch"},
                                                                      {"pitch-as-elements", "pitch"},
                                                                      {"missing-columns-saved", "unwritten"},
                                                                      {"host-pointer", "out-of-bounds"},
                                                                      {"freed", "out-of-bounds"},
                                                                      {"in-place", "global-race"},
                                                                      {"two-streams", "stream-race"},
                                                                      {"non-blocking", "stream-race"},
                                                                      {"wrong-direction", "call-failed"},
                                                                      {"large-block", "launch-failed"}}) {
    SCOPED_TRACE(name);
    const JudgedProgram broken = run({name});
    ASSERT_THAT(broken.causes(), ElementsAre(cause));
    EXPECT_THAT(broken.firstLines(), Contains(lineMarked(readFile(folder / "mistakes.cu"), name)));
    EXPECT_EQ(run({name, "fixed"}).status, 0);
  }
}

TEST_F(OnGpu, NoCorrectIdiomIsConvicted) {
  build("idioms.cu");
  std::istringstream names(shell("./program").output);
  for (std::string name; names >> name;) {
    if (name.starts_with("managed")) continue;
    const JudgedProgram program = run({name});
    // These two download bytes that nothing wrote, and only the host's own reads show that it leaves them
    // aside.
    const bool needsHost = name == "border-never-looked-at" || name == "download-overwritten";
    EXPECT_EQ(program.causes().size(), needsHost ? 1 : 0) << name << ": " << program.document.at("findings");
    for (const json& finding : program.document.at("findings"))
      EXPECT_EQ(finding.at("evidence"), "pattern") << name;
  }
}

constexpr const char* withDriverApi =
    "-g -lineinfo -lcuda -cudart shared -Xlinker -rpath=${CUDA_HOME:-/usr/local/cuda}/lib64";

TEST_F(OnGpu, ALaunchTooLargeToSearchForRacesHasItsBoundsCheckedAndANoteSaysWhy) {
  build("on_gpu.cu", withDriverApi);
  for (const auto& [name, reason] :
       std::map<std::string, std::string>{{"many-blocks", "its grid has more than 4,194,304 blocks"},
                                          {"many-threads", "the GPU has too little free memory"},
                                          {"many-elements", "the GPU has too little free memory"}}) {
    SCOPED_TRACE(name);
    const JudgedProgram program = run({name});
    ASSERT_THAT(program.causes(), ElementsAre("out-of-bounds")) << program.document.at("notes");
    EXPECT_THAT(program.firstLines(), Contains(lineMarked(readFile(folder / "on_gpu.cu"), "oversized-grid")));
    EXPECT_THAT(tracesOf(program), ElementsAre("none"));
    EXPECT_THAT(program.notes(),
                Contains("A launch of addOneUpTo() was not searched for races, since " + reason + "."));
  }
}

TEST_F(OnGpu, ThreadsChildrenGraphsAndThrustKeepTheirResults) {
  build("on_gpu.cu", withDriverApi);
  const auto sortedLines = [](const std::string& text) {
    std::multiset<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.insert(line);
    return lines;
  };
  for (const auto& [name, traces] : std::map<std::string, Words>{{"once", {"all"}},
                                                                 {"threads", Words(12, "all")},
                                                                 {"children", {"all", "all"}},
                                                                 {"graph", {"unchecked"}},
                                                                 {"pointer-table", {"all"}},
                                                                 {"end-pointer", {"all"}},
                                                                 {"static-vector", {"all"}},
                                                                 {"padding", {"all", "all"}},
                                                                 {"mapped", {"all"}},
                                                                 {"waits-for-host", {"all", "unchecked"}}}) {
    SCOPED_TRACE(name);
    const JudgedProgram program = run({name});
    EXPECT_EQ(program.status, 0) << program.document.at("findings");
    EXPECT_EQ(tracesOf(program), traces) << program.document.at("notes");
    EXPECT_EQ(sortedLines(program.errors), sortedLines(shell("./program " + name).output));
  }
  EXPECT_THAT(run({"graph"}).notes(), Contains(HasSubstr("CUDA graphs were not checked")));
  const JudgedProgram thrust = run({"thrust"});
  EXPECT_EQ(thrust.status, 0) << thrust.document.at("findings");
  EXPECT_THAT(tracesOf(thrust), AllOf(testing::SizeIs(testing::Ge(3)), testing::Each("all")))
      << thrust.document.at("notes");
  EXPECT_THAT(thrust.errors, HasSubstr("500500"));
  const JudgedProgram stray = run({"pointer-table-past"});
  ASSERT_THAT(stray.causes(), ElementsAre("out-of-bounds"));
  EXPECT_THAT(stray.firstLines(), Contains(lineMarked(readFile(folder / "on_gpu.cu"), "pointer-table")));
}

TEST_F(OnGpu, AKernelWithNoPtxIsRecordedAndNotAccused) {
  build("pipeline.cu", "-arch=native");
  const JudgedProgram program = judge({"run", "--output", "last.pgm", "--", "./program", "1", "race"});
  EXPECT_EQ(program.status, 0);
  EXPECT_THAT(tracesOf(program), ElementsAre("unchecked", "unchecked"));
  EXPECT_THAT(program.notes(),
              Contains(AllOf(HasSubstr("blur() was recorded but not checked"), HasSubstr("-arch=sm_XX"))));
}

TEST_F(OnGpu, ItsCaptureEqualsTheEmulatorsAndALaunchReplaysOnEither) {
  build("pipeline.cu");
  ASSERT_EQ(judge({"run", "--save", "gpu.seam", "--", "./program", "3"}).status, 0);
  ASSERT_EQ(judge({"run", "pipeline.cu", "--device", "emulator", "--save", "cpu.seam", "--", "3"}).status, 0);
  EXPECT_EQ(judge({"compare", "gpu.seam", "cpu.seam"}).document.at("verdict"), "match");
  for (const char* device : {"emulator", "cuda"})
    EXPECT_EQ(judge({"check", "gpu.seam", "--event", "6", "--device", device}).document.at("verdict"),
              "match")
        << device;

  ASSERT_EQ(judge({"run", "--save", "race.seam", "--", "./program", "1", "race"}).status, 1);
  const JudgedProgram shaken = judge({"check", "race.seam", "--event", "6", "--device", "cuda", "--shake"});
  EXPECT_THAT(shaken.causes(), ElementsAre("global-race"));
}

TEST_F(OnGpu, AnotherProfilerKeepsItFromRunning) {
  const ProgramResult result = shell(R"(CUDA_INJECTION64_PATH=/opt/profiler.so "$0" run -- touch ran)");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.errors, HasSubstr("A profiler is already attached"));
  EXPECT_FALSE(exists(folder / "ran"));
}

TEST_F(OnGpu, KernelsThatCuPyWritesFromTheUsersCodeAreTraced) {
  if (shell("python3 -c 'import cupy'").status != 0) GTEST_SKIP() << "Python has no cupy";
  write("past.py", R"(import cupy, cupyx.jit
shift = cupy.ElementwiseKernel("raw float32 x", "float32 y", """
    float next = x[i + 1];
    y = next;""")
@cupyx.jit.rawkernel()
def spill(y):
    y[cupyx.jit.threadIdx.x + 1] = 0
x, y = cupy.ones(100, "f"), cupy.empty(100, "f")
shift(x, y)
spill[1, 100](y)
)");
  const JudgedProgram program = judge({"run", "--save", "past.seam", "--", "python3", "past.py"});
  ASSERT_THAT(program.causes(), ElementsAre("out-of-bounds", "out-of-bounds")) << program.document;
  EXPECT_THAT(program.firstLines(), Contains(3));
  EXPECT_THAT(program.document.at("findings").at(1).at("lines").get<std::vector<int>>(),
              testing::IsSupersetOf({5, 10}));
  EXPECT_THAT(refusal({"check", "past.seam", "--event", program.firstFinding().at("event").dump(), "--device",
                       "emulator"}),
              HasSubstr("no known C++ source"));
}

TEST_F(OnGpu, TritonsSpareThreadsRaceOnlyIfTheyUseWhatTheyLoad) {
  if (shell("python3 -c 'import torch, triton'").status != 0) GTEST_SKIP() << "Python has no triton";
  write("rows.py", R"(import sys, torch, triton, triton.language as tl
@triton.jit
def normalise(rows, SHIFT: tl.constexpr):
    row = rows + tl.program_id(0) * 64
    x = tl.arange(0, 64)
    total = tl.sum(tl.load(row + x))
    tl.store(row + x, tl.load(row + (x + SHIFT) % 64, cache_modifier=".cg") / total)
rows = torch.rand(40, 64, device="cuda")
normalise[(40,)](rows, int(sys.argv[1]), num_warps=8)
print(rows.sum().item())
)");
  const JudgedProgram inPlace = judge({"run", "--", "python3", "rows.py", "0"});
  EXPECT_EQ(inPlace.status, 0) << inPlace.document.at("findings") << inPlace.errors;
  EXPECT_THAT(tracesOf(inPlace), Contains("all"));
  const JudgedProgram shifted = judge({"run", "--", "python3", "rows.py", "1"});
  ASSERT_THAT(shifted.causes(), ElementsAre("global-race")) << shifted.errors;
  EXPECT_THAT(shifted.firstLines(), Contains(7));
}

struct Script {
  const char* name;
  const char* package;
  const char* cause;
};

class PythonExample : public OnGpu, public testing::WithParamInterface<Script> {};

TEST_P(PythonExample, GetsItsCauseAndLineAndItsFixGetsNone) {
  const auto [name, package, cause] = GetParam();
  const std::string finds =
      "python3 -c \"import importlib.util as u; exit(not u.find_spec('" + std::string(package) + "'))\"";
  if (shell(finds).status != 0) GTEST_SKIP() << "Python has no " << package;
  const std::filesystem::path script = std::filesystem::path(SEAMSCOPE_EXAMPLES) / "python" / name;
  const JudgedProgram faulty = judge({"run", "--", "python3", script});
  ASSERT_THAT(faulty.causes(), ElementsAre(cause)) << faulty.errors;
  bool namesFault = false;
  for (const json& place : faulty.firstFinding().at("places")) {
    std::istringstream lines(readFile(place.at("file").get<std::string>()));
    std::string line;
    for (int number = 0; number < place.at("line"); ++number) std::getline(lines, line);
    namesFault |= line.ends_with("FAULT");
  }
  EXPECT_TRUE(namesFault) << faulty.firstFinding();
  const JudgedProgram fixed = judge({"run", "--", "python3", script, "--fixed"});
  EXPECT_EQ(fixed.status, 0) << fixed.document.at("findings");
  EXPECT_THAT(tracesOf(fixed), Contains("all"));
}

INSTANTIATE_TEST_SUITE_P(, PythonExample,
                         testing::Values(Script{"cupy_blur.py", "cupy", "global-race"},
                                         Script{"numba_transpose.py", "numba_cuda", "shared-race"},
                                         Script{"triton_gradient.py", "triton", "out-of-bounds"},
                                         Script{"torch_extension.py", "torch", "unwritten"}),
                         [](const auto& each) { return each.param.package; });

}  // namespace
}  // namespace seamscope::test
