#include "gpu/cuda/nvrtc.hpp"

#include <fmt/format.h>
#include <nvrtc.h>

#include <cstring>
#include <filesystem>
#include <memory>

#include "core/source/embedded.hpp"
#include "core/source/host_compiler.hpp"
#include "core/support/tokens.hpp"
#include "gpu/cuda/shared_library.hpp"

namespace seamscope::cuda {
namespace {

const SharedLibrary& nvrtcLibrary() {
  static const SharedLibrary library(
      {NVRTC_LIBRARY, NVRTC_FOLDER "/" NVRTC_LIBRARY, "/usr/local/cuda/lib64/" NVRTC_LIBRARY,
       "/opt/cuda/lib64/" NVRTC_LIBRARY},
      "Your own kernels need CUDA's run-time compiler, " NVRTC_LIBRARY
      ". Install it with the CUDA Toolkit, or choose the emulator.");
  return library;
}

#define NVRTC(name) FUNCTION_IN(nvrtcLibrary(), name)

void checkNvrtc(nvrtcResult result) {
  if (result != NVRTC_SUCCESS)
    throw Error(fmt::format("NVRTC failed: {}.", NVRTC(nvrtcGetErrorString)(result)));
}

/// The toolkit's headers, each only where the source needs it: some take longer than all the rest.
std::string toolkitIncludes(const Program& program) {
  const std::vector<Token> tokens = tokenize(program.source);
  const auto ifUsed = [&](const char* header, std::initializer_list<std::string_view> stems) {
    const bool used = std::ranges::any_of(tokens, [&](const Token& token) {
      return std::ranges::any_of(stems, [&](std::string_view stem) {
        return stem.ends_with('*') ? token.text.starts_with(stem.substr(0, stem.size() - 1)) : token == stem;
      });
    });
    return used ? fmt::format("#include <{}>\n", header) : "";
  };
  std::string groups = ifUsed("gpu/language/cooperative_groups.cuh", {"cooperative_groups"});
  const std::string allGroups =
      ifUsed("cooperative_groups.h",
             {"this_grid", "grid_group", "this_cluster", "cluster_group", "this_thread", "thread_group",
              "coalesced_*", "labeled_partition", "binary_partition", "block_tile_memory", "match_any",
              "match_all", "reduce", "inclusive_scan", "exclusive_scan", "memcpy_async"});
  if (!groups.empty() && !allGroups.empty()) {
    groups = allGroups + ifUsed("cooperative_groups/reduce.h", {"reduce"}) +
             ifUsed("cooperative_groups/scan.h", {"inclusive_scan", "exclusive_scan"}) +
             ifUsed("cooperative_groups/memcpy_async.h", {"memcpy_async"});
  }
  return ifUsed("cuda_fp16.h", {"half", "half2", "__half*", "__float2half*", "__floats2half*"}) +
         ifUsed("cuda_bf16.h", {"__nv_bfloat*", "nv_bfloat*", "__float2bfloat*"}) + groups +
         ifUsed("mma.h", {"wmma"}) +
         ifUsed("cuComplex.h", {"cuComplex", "cuFloatComplex", "cuDoubleComplex"}) +
         ifUsed("curand_kernel.h", {"curand*"});
}

std::string nvrtcSource(const Program& program, bool shaken) {
  const std::string entering = shaken
                                   ? fmt::format(
                                         "#include \"gpu/cuda/pause_block.cuh\"\n__device__ unsigned {0};\n"
                                         "#define SEAMSCOPE_ENTER seamscope::pauseBlock({0});\n",
                                         seedVariable)
                                   : "#define SEAMSCOPE_ENTER\n";
  const std::string includes =
      toolkitIncludes(program) +
      "#include \"gpu/language/standard.cuh\"\n#include \"gpu/language/libraries.cuh\"\n";
  // C++17 dropped that keyword, of which nvcc only warns.
  return leavingNamesTo(program, includes) + "#define register\n" + entering + program.source;
}

/// The newest that this NVRTC knows, up to the GPU's own.
int targetFor(int architecture) {
  int count = 0;
  checkNvrtc(NVRTC(nvrtcGetNumSupportedArchs)(&count));
  std::vector<int> known(count);
  checkNvrtc(NVRTC(nvrtcGetSupportedArchs)(known.data()));
  std::erase_if(known, [&](int each) { return each > architecture; });
  return known.empty() ? architecture : known.back();
}

std::vector<std::string> nvrtcOptions(Build build, int architecture) {
  const int target = targetFor(architecture);
  std::vector<std::string> options{
      fmt::format("-arch={}_{}", target == architecture ? "sm" : "compute", target), "-std=c++20",
      "-default-device", "-w", "-diag-suppress=2361"};  // nvcc only warns of narrowing
  options.emplace_back(std::array{"-G", "--ptxas-options=-O0", "--ptxas-options=-O1", "--ptxas-options=-O2",
                                  "--ptxas-options=-O3", "--use_fast_math"}
                           .at(static_cast<std::size_t>(build)));
  if (build != Build::Debug) options.emplace_back("-lineinfo");
  Dl_info loaded{};
  dladdr(reinterpret_cast<void*>(NVRTC(nvrtcVersion)), &loaded);
  const std::filesystem::path beside =
      std::filesystem::canonical(loaded.dli_fname).parent_path() / "../include";
  for (const std::filesystem::path& folder : {beside, std::filesystem::path(NVRTC_HEADERS)})
    options.insert(options.end(), {"-I" + folder.string(), "-I" + (folder / "cccl").string()});
  return options;
}

struct DestroyProgram {
  void operator()(nvrtcProgram program) const { NVRTC(nvrtcDestroyProgram)(&program); }
};

std::string fetch(nvrtcProgram program, decltype(&nvrtcGetPTXSize) sizeOf, decltype(&nvrtcGetPTX) get) {
  std::size_t size = 0;
  checkNvrtc(sizeOf(program, &size));
  std::string bytes(size, '\0');
  if (size > 0) checkNvrtc(get(program, bytes.data()));
  return bytes;
}

}  // namespace

bool canCompile() try {
  nvrtcLibrary();
  return true;
} catch (const Error&) {
  return false;
}

CompiledProgram compile(const Program& program, bool shaken, int architecture) {
  std::vector<const char*> headers;
  std::vector<const char*> names;
  for (const auto& [path, text] : embeddedFiles()) {
    names.push_back(path);
    headers.push_back(text);
  }
  nvrtcProgram handle = nullptr;
  checkNvrtc(NVRTC(nvrtcCreateProgram)(&handle, nvrtcSource(program, shaken).c_str(), "program.cu",
                                       static_cast<int>(names.size()), headers.data(), names.data()));
  const std::unique_ptr<_nvrtcProgram, DestroyProgram> owner(handle);

  CompiledProgram compiled;
  for (const Program::Entry& entry : program.entries) compiled.entries.push_back("&" + entry.name);
  for (const Program::Variable& variable : program.variables)
    compiled.variables.push_back("&::" + variable.name);
  for (const auto* list : {&compiled.entries, &compiled.variables}) {
    for (const std::string& name : *list) checkNvrtc(NVRTC(nvrtcAddNameExpression)(handle, name.c_str()));
  }
  const std::vector<std::string> options = nvrtcOptions(program.build, architecture);
  std::vector<const char*> words(options.size());
  std::ranges::transform(options, words.begin(), &std::string::c_str);
  if (NVRTC(nvrtcCompileProgram)(handle, static_cast<int>(words.size()), words.data()) != NVRTC_SUCCESS) {
    std::string log = fetch(handle, NVRTC(nvrtcGetProgramLogSize), NVRTC(nvrtcGetProgramLog));
    std::erase(log, '\0');
    throw CompileError(errorsIn(log, program.files));
  }

  for (auto* list : {&compiled.entries, &compiled.variables}) {
    for (std::string& name : *list) {
      const char* lowered = nullptr;
      checkNvrtc(NVRTC(nvrtcGetLoweredName)(handle, name.c_str(), &lowered));
      name = lowered;
    }
  }
  compiled.ptx = fetch(handle, NVRTC(nvrtcGetPTXSize), NVRTC(nvrtcGetPTX));
  compiled.ptx.resize(std::strlen(compiled.ptx.c_str()));
  compiled.image = fetch(handle, NVRTC(nvrtcGetCUBINSize), NVRTC(nvrtcGetCUBIN));
  if (compiled.image.empty()) compiled.image = compiled.ptx;
  return compiled;
}

}  // namespace seamscope::cuda
