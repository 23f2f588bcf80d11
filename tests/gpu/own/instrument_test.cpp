// With no GPU, the rewritten PTX must at least assemble.
#ifdef SEAMSCOPE_NVCC
#include "gpu/ptx/instrument.hpp"

#include "gpu/ptx/fatbin.hpp"
#include "gpu/ptx_tracer/planes.hpp"
#include "tests/gpu/own/traced.hpp"
#include "tests/gpu/own/tracer_table.hpp"
#include "tests/support/program.hpp"

#include <random>

namespace seamscope::test {
namespace {

using testing::ElementsAre;

class Instrumenting : public testing::Test {
 protected:
  std::string compile(const std::string& source,
                      std::vector<std::string> options = {"-ptx", "-lineinfo", "-arch=sm_90"}) const {
    writeFile(folder / "kernels.cu", source);
    options.insert(options.begin(),
                   {SEAMSCOPE_NVCC, "-w", folder / "kernels.cu", "-o", folder / "kernels.out"});
    const ProgramResult result = runProgram(options);
    EXPECT_EQ(result.status, 0) << result.errors;
    return readFile(folder / "kernels.out");
  }

  ptx::InstrumentedKernel assembled(const ptx::Module& module, const std::string& kernel) const {
    ptx::InstrumentedKernel result = ptx::instrument(module, kernel);
    writeFile(folder / "traced.ptx", result.text);
    const ProgramResult assembler =
        runProgram({std::filesystem::path(SEAMSCOPE_NVCC).replace_filename("ptxas"), "-c", "-arch=sm_90",
                    folder / "traced.ptx", "-o", folder / "traced.cubin"});
    EXPECT_EQ(assembler.status, 0) << kernel << ": " << assembler.errors;
    return result;
  }

  static std::string refusalOf(const ptx::Module& module, const std::string& kernel) {
    try {
      ptx::instrument(module, kernel);
    } catch (const Error& error) {
      return error.what();
    }
    return "It was instrumented.";
  }

  TemporaryFolder folder;
};

TEST_F(Instrumenting, EveryKernelOfTheTracersTableAssembles) {
  std::string source = tracerTableHead;
  for (const TracerRow& row : tracerTable()) {
    std::string kernel = kernelOf(row.body);
    source += "\nextern \"C\" " + kernel.replace(kernel.find("kernel"), 6, row.name);
  }
  const ptx::Module module = ptx::readModule(compile(source));
  for (const TracerRow& row : tracerTable())
    EXPECT_THAT(assembled(module, row.name).unchecked, testing::IsEmpty()) << row.name;
}

constexpr const char* unusualKernels = R"(#include <cassert>
#include <cstdio>
#include <cub/block/block_reduce.cuh>
#include <cuda_pipeline.h>
__device__ int table[4] = {1, 2, 3, 4}, *entry = table;
extern "C" {
__global__ void library(const float4* in, double* out) {
  using Reduce = cub::BlockReduce<double, 128>;
  __shared__ Reduce::TempStorage storage;
  atomicAdd(out, Reduce(storage).Sum(__ldcs(in + threadIdx.x).y + entry[blockIdx.y]));
  assert(__syncthreads_count(out[1] > 0) < gridDim.z);
  printf("%d\n", threadIdx.x);
}
__global__ void unknown(cudaTextureObject_t texture, cudaSurfaceObject_t surface, const int* in) {
  __shared__ int cells[32];
  __pipeline_memcpy_async(cells + threadIdx.x, in + threadIdx.x, 4);
  asm volatile("bar.sync 1, 32;");
  surf2Dwrite(tex2D<int>(texture, 0, 0) + cells[1], surface, 0, 0);
}
__global__ void allocates(int** out) { *out = (int*)malloc(4); }
__device__ __noinline__ int depth(const int* in) { return *in > 0 ? depth(in + 1) + depth(in + 2) : 1; }
__global__ void recurses(int* out) { *out = depth(out); }
__global__ void callsBack(void (*function)()) { function(); }
})";

TEST_F(Instrumenting, WhatItDoesNotKnowIsNamed) {
  for (const char* mode : {"-lineinfo", "-G"}) {
    const ptx::Module module = ptx::readModule(compile(unusualKernels, {"-ptx", mode, "-arch=sm_90"}));
    const ptx::InstrumentedKernel library = assembled(module, "library");
    EXPECT_THAT(library.unchecked, testing::IsEmpty());
    EXPECT_THAT(library.text, Not(HasSubstr("vprintf")));
    const ptx::InstrumentedKernel unknown = assembled(module, "unknown");
    EXPECT_THAT(unknown.unchecked, ElementsAre("cp.async", "named barriers", "sust", "tex"));
    EXPECT_TRUE(unknown.hasUnknownOrder && unknown.hasUnknownSharedWrites);
    EXPECT_THAT(unknown.text, Not(HasSubstr("sust.")));  // it would write the program's own memory
    EXPECT_THAT(refusalOf(module, "allocates"), HasSubstr("malloc()"));
    EXPECT_THAT(refusalOf(module, "recurses"), HasSubstr("recursive"));
    EXPECT_THAT(refusalOf(module, "callsBack"), HasSubstr("through a pointer"));
  }
  EXPECT_THROW(ptx::readModule(".version 8.0\n.target sm_80\n.entry cut() { ret"), Error);
}

TEST_F(Instrumenting, AnAccessKnowsItsLinesAndItsPointer) {
  const ptx::Module module = ptx::readModule(compile(R"(struct View { size_t pitch; float* data; };
    __device__ float at(View view, int x, int y) { return __ldg((float*)((char*)view.data + y * view.pitch) + x); }
    extern "C" __global__ void stencil(View in, float* out) {
      out[threadIdx.x] = max(at(in, threadIdx.x, blockIdx.x), 0.f); }
    extern "C" __global__ void gather(const int* index, float* out) { out[index[threadIdx.x]] = 1; }
    extern "C" __global__ void branch(const int* in, float* out) { if (in[threadIdx.x] > 0) out[threadIdx.x] = 1; })"));
  const ptx::InstrumentedKernel stencil = ptx::instrument(module, "stencil");
  ASSERT_EQ(stencil.sites.size(), 3);
  const ptx::SiteSource& load = stencil.sites[1];
  EXPECT_THAT(load.places,
              ElementsAre(testing::Field(&SourcePlace::line, 2), testing::Field(&SourcePlace::line, 4)));
  EXPECT_TRUE(load.origins.contains({"", 0, 8}));
  EXPECT_EQ(stencil.sites[2].origins, (ptx::Origins{{"", 1, 0}}));
  EXPECT_FALSE(stencil.dependsOnData);
  EXPECT_TRUE(ptx::instrument(module, "gather").dependsOnData);
  EXPECT_TRUE(ptx::instrument(module, "branch").dependsOnData);
}

TEST_F(Instrumenting, ALoadIsUsedByWhatPassesItsValueOn) {
  // Whether the first load counts in a thread that runs only the last line, which stores nothing of it.
  const std::pair<const char*, bool> uses[] = {
      {"if (t < 8) out[t] = v * 2;", false},
      {"if (t < 8) out[t] = in[v];", false},
      {"for (int i = 0; i < t; ++i) { atomicAdd(out + i, v); v = v * 3 + 1; }", false},
      {"if (t < 32) out[t] = __shfl_down_sync(~0u, v, 1);", false},
      {"if (v > 0) out[t] = 1;", true},
      {"if (in[v] > 0) return;", true},
      {"int own[9] = {}; own[t % 9] = v; out[t] = own[t / 9];", true},
      {"if (__syncthreads_or(v)) out[t] = 1;", true},
      {"passOn(out, v);", true},
  };
  std::string source = "__device__ __noinline__ void passOn(int* out, int v) { *out = v; }\n";
  for (int index = 0; const auto& [use, counts] : uses) {
    source += fmt::format(
        "extern \"C\" __global__ void k{}(volatile int* in, int* out, int* last) {{\n"
        "const int t = threadIdx.x; int v = in[t];\n{}\nlast[t] = t; }}\n",
        index++, use);
  }
  const ptx::Module module = ptx::readModule(compile(source));
  for (int index = 0; const auto& [use, counts] : uses) {
    const ptx::InstrumentedKernel kernel = assembled(module, fmt::format("k{}", index));
    const auto loadsOn = [&](int line) {
      unsigned loads = 0;
      for (const ptx::SiteSource& each : kernel.sites) {
        const bool isLoad = each.site.action == ptx::Site::Read;
        if (each.site.line == 4 * index + line && isLoad == (line == 3)) loads |= each.site.loads;
      }
      return loads;
    };
    EXPECT_NE(loadsOn(3) & (loadsOn(4) | loadsOn(5)), 0) << use;
    EXPECT_EQ((loadsOn(3) & loadsOn(5)) != 0, counts) << use;
    ++index;
  }
}

TEST_F(Instrumenting, PtxIsFoundInAFatBinaryHoweverItIsCompressed) {
  const std::string source = "extern \"C\" __global__ void clear(int* out) { *out = 0; }";
  for (const char* compression : {"-Xfatbin=-compress=true", "-Xfatbin=-compress=false",
                                  "-Xfatbin=-compress-all,-compress-mode=speed"}) {
    const std::string image =
        compile(source, {"-fatbin", compression, "-gencode=arch=compute_75,code=[sm_75,compute_75]",
                         "-gencode=arch=compute_90,code=compute_90"});
    EXPECT_EQ(ptx::readModule(ptx::ptxInImage(image.data(), 86)).target, "sm_75") << compression;
    EXPECT_NE(ptx::readModule(ptx::ptxInImage(image.data(), 90)).function("clear"), nullptr) << compression;
    EXPECT_EQ(ptx::ptxInImage(image.data(), 70), "");
    EXPECT_FALSE(ptx::hasNewerCubin(image.data(), 75));
  }
  const std::string mixed = compile(
      source, {"-fatbin", "-gencode=arch=compute_75,code=compute_75", "-gencode=arch=compute_80,code=sm_80"});
  EXPECT_TRUE(ptx::hasNewerCubin(mixed.data(), 86));
  EXPECT_FALSE(ptx::hasNewerCubin(mixed.data(), 90));
  EXPECT_EQ(ptx::ptxInImage(compile(source, {"-cubin"}).data(), 90), "");
}

TEST(BitPlanes, HoldAnyFootprint) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Footprint footprint;
    for (int run = 0; run < trial % 9; ++run)
      footprint.append(footprint.end() + random() % 70, 1 + random() % 200);
    const Footprint again = ptx::footprintOf(ptx::planeOf(footprint, footprint.end() + trial % 3), 0);
    EXPECT_TRUE((again - footprint).empty() && (footprint - again).empty()) << trial;
  }
}

}  // namespace
}  // namespace seamscope::test
#else
#include <gtest/gtest.h>

TEST(Instrumenting, NeedsTheCudaToolkit) {
  GTEST_SKIP() << "This build has the emulator alone";
}
#endif
