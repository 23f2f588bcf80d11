// Launches. Each is traced on copies of its buffers before the program's own runs, since a fault ends the
// context.
#include <cupti.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "gpu/capture/call.hpp"
#include "gpu/capture/garbage.hpp"

namespace seamscope::capture {
namespace {

using Coverage = ProgramEvent::Coverage;

// Of the launches that one line makes with one grid.
constexpr int thoroughLaunchesOfSite = 32;
constexpr int garbageLaunchesOfSite = 4;

struct LaunchCall {
  CUfunction function = nullptr;
  Extent grid;
  Extent block;
  std::size_t sharedBytes = 0;
  CUstream stream = nullptr;
  void** parameters = nullptr;
  void** extra = nullptr;
  /// If set, a clause on why it cannot be traced.
  const char* obstacle = nullptr;

  // Filled in before the launch.
  std::vector<GpuBuffer*> buffers;
  std::optional<ptx::LaunchTrace> trace;
  std::multimap<std::size_t, Taint> taints;
  std::string whyUntraced;
};

std::vector<std::vector<std::byte>> argumentsOf(const Kernel& kernel, const LaunchCall& launch) {
  const std::byte* packed = nullptr;
  for (void** option = launch.extra; option != nullptr && *option != CU_LAUNCH_PARAM_END; option += 2) {
    if (*option == CU_LAUNCH_PARAM_BUFFER_POINTER)
      packed = static_cast<const std::byte*>(option[1]);  // NOLINT(performance-no-int-to-ptr)
  }
  std::vector<std::vector<std::byte>> arguments;
  for (const auto& [offset, bytes] : kernel.slots) {
    if (packed == nullptr && launch.parameters == nullptr) break;
    const auto* begin = packed != nullptr
                            ? packed + offset
                            : static_cast<const std::byte*>(launch.parameters[arguments.size()]);
    arguments.emplace_back(begin, begin + bytes);
  }
  return arguments;
}

/// Any aligned word may be a pointer, within a struct too. A texture object is a small number, so only the
/// kernel's PTX can tell that it is one.
void addLinks(Call& call, const Kernel& kernel, KernelArgument& argument, const std::vector<std::byte>& bytes,
              int slot, std::vector<GpuBuffer*>& linked) {
  Process& process = call.process;
  for (std::size_t offset = 0; offset + sizeof(CUdeviceptr) <= bytes.size(); offset += sizeof(CUdeviceptr)) {
    CUdeviceptr word = 0;
    std::memcpy(&word, &bytes[offset], sizeof word);
    const bool isObject = kernel.traced && kernel.traced->code().textures.contains({"", slot, offset});
    const bool isSurface = isObject && process.surfaces.contains(word);
    const TextureObject* object = isSurface                                     ? &process.surfaces[word]
                                  : isObject && process.textures.contains(word) ? &process.textures[word]
                                                                                : nullptr;
    GpuBuffer* buffer = object != nullptr ? object->buffer : process.findOrAdopt(word);
    if (buffer == nullptr) continue;
    argument.links.push_back({argument.bytes.size() + offset, buffer->index,
                              object != nullptr ? object->displacement : word - buffer->address,
                              object != nullptr ? std::optional(object->sampling) : std::nullopt, isSurface});
    if (object != nullptr && bytes.size() == sizeof word) argument.element = object->element;
    if (std::ranges::count(linked, buffer) == 0) linked.push_back(buffer);
  }
  argument.bytes.insert(argument.bytes.end(), bytes.begin(), bytes.end());
}

ptx::TracedBuffer tracedBufferOf(const GpuBuffer& buffer) {
  if (buffer.freed) return {buffer.address, 0, buffer.index};
  return {buffer.address, buffer.description.bytes, buffer.index, buffer.whole() - buffer.defined};
}

/// All that decides which accesses a launch makes, if its data do not.
std::string keyOf(const ProgramEvent& launch) {
  std::string key = fmt::format("{} {} {} {} {} {} {}", launch.grid.x, launch.grid.y, launch.grid.z,
                                launch.block.x, launch.block.y, launch.block.z, launch.sharedBytes);
  for (const KernelArgument& argument : launch.arguments) {
    key.append(reinterpret_cast<const char*>(argument.bytes.data()), argument.bytes.size());
    for (const KernelArgument::Link& link : argument.links) key += fmt::format("#{}", link.buffer);
  }
  return key;
}

/// A loop's launches need not be traced again and again.
bool repeatsCleanTrace(Call& call, LaunchCall& launch, const Kernel& kernel) {
  const auto known = kernel.cleanTraces.find(keyOf(call.event));
  const auto isStillClean = [&](const ptx::BufferTrace& each) {
    const GpuBuffer& buffer = call.process.buffers.all()[each.use.buffer];
    return !buffer.freed && (each.use.read - buffer.defined).empty();
  };
  if (known == kernel.cleanTraces.end() || !std::ranges::all_of(known->second.buffers, isStillClean))
    return false;
  launch.trace = known->second;
  return true;
}

void traceLaunch(Call& call, LaunchCall& launch, Kernel& kernel,
                 std::vector<std::vector<std::byte>> arguments) {
  Process& process = call.process;
  std::string site = fmt::format("{} {} {}", call.event.name, launch.grid.count(), launch.block.count());
  for (const SourcePlace& place : call.event.places) site += fmt::format(" {}", place.line);
  LaunchCounts& counts = process.launchCounts[site];

  ptx::TracedLaunch traced(
      *kernel.traced, currentContext(process).memory,
      {.grid = launch.grid,
       .block = launch.block,
       .sharedBytes = launch.sharedBytes,
       .arguments = std::move(arguments),
       .bufferAt =
           [&](CUdeviceptr address) {
             const GpuBuffer* buffer = process.findOrAdopt(address);
             return buffer == nullptr ? std::nullopt : std::optional(tracedBufferOf(*buffer));
           },
       .allBuffers =
           [&] {
             std::vector<ptx::TracedBuffer> all;
             std::ranges::transform(process.buffers.live(), std::back_inserter(all),
                                    [](const GpuBuffer* buffer) { return tracedBufferOf(*buffer); });
             return all;
           },
       .thorough = call.selected && counts.thorough++ < thoroughLaunchesOfSite,
       .seconds = process.timeoutSeconds()});
  ptx::LaunchTrace trace = traced.trace();
  if (trace.fault && trace.fault->kind == Fault::Kind::Timeout) {
    call.event.fault = trace.fault;
    throw Error(kernel.whyUntraced = "its trace took too long. --timeout allows it more than 10 seconds");
  }
  if (!trace.fault && readsGarbage(trace)) {
    // A planted value must not reach an address that is not guarded.
    const ptx::InstrumentedKernel& code = kernel.traced->code();
    const bool isGuarded = !code.mayFaultLocally && !code.hasUnknownSharedWrites;
    auto taints = isGuarded && counts.garbage++ < garbageLaunchesOfSite
                      ? followGarbage(process, traced, trace)
                      : std::nullopt;
    call.event.garbageUnfollowed = !taints;
    if (taints) launch.taints = std::move(*taints);
  }
  constexpr std::size_t mostKept = 256;
  const bool isClean = trace.coverage == Coverage::Whole && trace.hazards.empty() && !readsGarbage(trace);
  if (isClean && !kernel.traced->code().dependsOnData && kernel.cleanTraces.size() < mostKept)
    kernel.cleanTraces[keyOf(call.event)] = trace;
  launch.trace = std::move(trace);
  currentContext(process).memory.releaseIfLarge();
}

void beginLaunch(Call& call, LaunchCall launch) {
  Process& process = call.process;
  ProgramEvent& event = call.event;
  if (call.isCaptured(launch.stream)) return void(event.kind = Call::Kind::Call);
  const bool mayWait = process.openGraphCaptures == 0 && !process.hasFaulted;
  if (!mayWait) launch.obstacle = "another stream was being captured into a graph";
  Kernel& kernel = kernelOf(process, launch.function);
  event.name = kernel.name;
  event.kernelPlace = kernel.place;
  event.grid = launch.grid;
  event.block = launch.block;
  event.sharedBytes = launch.sharedBytes;
  event.coverage = kernel.isLibrary ? Coverage::Library : Coverage::Untraced;
  call.selected = !kernel.isLibrary && process.selection.selects(kernel.name);

  std::vector<std::vector<std::byte>> arguments = argumentsOf(kernel, launch);
  for (std::size_t slot = 0; const KernelParameter& parameter : kernel.parameters) {
    KernelArgument& argument =
        event.arguments.emplace_back(KernelArgument{parameter.name, parameter.type, {}, parameter.element});
    for (std::size_t part = 0; part < parameter.count && slot < arguments.size(); ++part, ++slot)
      addLinks(call, kernel, argument, arguments[slot], static_cast<int>(slot), launch.buffers);
  }
  for (GpuBuffer* buffer : launch.buffers) call.prepare(*buffer);

  launch.whyUntraced = launch.obstacle != nullptr ? launch.obstacle : kernel.whyUntraced;
  try {
    if (launch.whyUntraced.empty()) {
      const CUresult earlierWork = process.waitForGpu();
      if (process.isStalled)
        throw Error("earlier work on the GPU had not ended. --timeout waits longer for it");
      ptx::requireSuccess(earlierWork);
      if (!repeatsCleanTrace(call, launch, kernel)) traceLaunch(call, launch, kernel, std::move(arguments));
      for (const ptx::BufferTrace& each : launch.trace->buffers) {
        if (call.selected) process.sendContents(process.buffers.all()[each.use.buffer], false);
      }
    }
  } catch (const Error& error) {
    launch.whyUntraced = error.what();
    // Only a thread's own arrays are not guarded. The program's launch then fails as it would have faulted.
    if (!process.hasFaulted && process.waitForGpu() == CUDA_ERROR_ILLEGAL_ADDRESS)
      event.fault = {Fault::Kind::IllegalAddress};
    process.hasFaulted |= event.fault && event.fault->kind == Fault::Kind::IllegalAddress;
  }
  call.kept = std::move(launch);
}

/// Returns what ended the program's own launch, if it did not end well.
std::optional<Fault> waitForLaunch(Process& process) {
  const bool wasStalled = process.isStalled;
  switch (process.waitForGpu()) {
    case CUDA_ERROR_NOT_READY:
      return process.options.timeoutSeconds && !wasStalled ? std::optional(Fault{Fault::Kind::Timeout})
                                                           : std::nullopt;
    case CUDA_SUCCESS:
      return std::nullopt;
    case CUDA_ERROR_ILLEGAL_ADDRESS:
      return Fault{Fault::Kind::IllegalAddress};
    case CUDA_ERROR_MISALIGNED_ADDRESS:
      return Fault{Fault::Kind::MisalignedAddress};
    case CUDA_ERROR_ASSERT:
      return Fault{Fault::Kind::Assertion};
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
      return Fault{Fault::Kind::StackOverflow};
    case CUDA_ERROR_LAUNCH_TIMEOUT:
      return Fault{Fault::Kind::Timeout};
    default:
      return Fault{Fault::Kind::Crash};
  }
}

/// As a batched call of cuBLAS is. Only the start of each argument is looked at.
bool isGivenPointers(Process& process, const ProgramEvent& launch) {
  const auto leadsToPointer = [&](const KernelArgument::Link& link) {
    const GpuBuffer& buffer = process.buffers.all()[link.buffer];
    CUdeviceptr word = 0;
    return !buffer.freed && buffer.array == nullptr &&
           link.displacement + sizeof word <= buffer.description.bytes &&
           DRIVER(cuMemcpy)(reinterpret_cast<CUdeviceptr>(&word), buffer.address + link.displacement,
                            sizeof word) == CUDA_SUCCESS &&
           process.buffers.at(word) != nullptr;
  };
  return std::ranges::any_of(launch.arguments, [&](const KernelArgument& argument) {
    return std::ranges::any_of(argument.links, leadsToPointer);
  });
}

void recordTrace(Call& call, LaunchCall& launch) {
  Process& process = call.process;
  ptx::LaunchTrace& trace = *launch.trace;
  call.event.hazards = std::move(trace.hazards);
  call.event.coverage = trace.coverage;
  if (!trace.whyNoRaceSearch.empty()) {
    process.note(fmt::format("A launch of {}() was not searched for races, since {}.", call.event.name,
                             trace.whyNoRaceSearch));
  }
  const bool appends =
      std::ranges::any_of(trace.buffers, [](const ptx::BufferTrace& each) { return !each.atomic.empty(); });
  for (auto& [use, atomic] : trace.buffers) {
    if (use.read.empty() && use.written.empty()) continue;
    GpuBuffer& buffer = process.buffers.all()[use.buffer];
    const Footprint written = use.written;
    use.unwritten = use.unwritten - buffer.written();
    call.use(buffer, std::move(use), atomic);
    if (written.empty()) continue;
    buffer.define(written);
    buffer.mayBeList = appends;
  }
  for (const auto& [index, taint] : launch.taints) {
    GpuBuffer& buffer = process.buffers.all()[index];
    buffer.isHostVisible() ? process.reportDownload(taint.source) : buffer.taint(taint.source, taint.bytes);
  }
}

void endLaunch(Call& call) {
  if (!call.kept.has_value()) return;
  Process& process = call.process;
  ProgramEvent& event = call.event;
  auto& launch = std::any_cast<LaunchCall&>(call.kept);
  call.enqueue(launch.stream);
  const bool mayWait = process.openGraphCaptures == 0 && !process.hasFaulted;
  // The program's own launch shows whether there is a fault, and the trace shows where.
  const std::optional<Fault> traced = launch.trace ? launch.trace->fault : event.fault;
  event.fault = mayWait ? waitForLaunch(process) : std::nullopt;
  if (event.fault && traced && traced->kind == event.fault->kind) event.fault = traced;
  process.hasFaulted |= event.fault.has_value();

  // Some systems let a kernel use the host's ordinary memory.
  const auto isWild = [](const Hazard& hazard) {
    return hazard.kind == Hazard::Kind::OutOfBounds && hazard.spot.memory.empty();
  };
  int usesHostMemory = 0;
  if (launch.trace && !event.fault && std::ranges::any_of(launch.trace->hazards, isWild))
    DRIVER(cuDeviceGetAttribute)
  (&usesHostMemory, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, *process.device);
  if (usesHostMemory != 0 || (launch.trace && traced && !event.fault)) {
    launch.whyUntraced = usesHostMemory != 0 ? "it uses memory that CUDA has not allocated"
                                             : "its trace stopped where the launch itself did not";
    launch.trace.reset();
  }

  if (launch.trace) recordTrace(call, launch);
  const bool writesUnseen =
      !launch.trace || kernelOf(process, launch.function).traced->code().hasUnknownGlobalWrites;
  for (GpuBuffer* buffer : launch.buffers) {
    if (buffer->freed) continue;
    if (writesUnseen || buffer->array != nullptr) buffer->define(buffer->whole());
    // An empty use keeps the contents of a texture, or of whatever an untraced kernel is given.
    if (event.useOf(buffer->index) == nullptr) event.uses.push_back({buffer->index});
  }
  if (event.coverage == Coverage::Library &&
      (!mayWait || process.isStalled || isGivenPointers(process, event)))
    process.assumeAllWritten();
  if (event.coverage == Coverage::Untraced && !process.hasFaulted) {
    process.assumeAllWritten();
    process.note(fmt::format("{}() was recorded but not checked, since {}.", event.name, launch.whyUntraced));
  }
  if (!event.fault || event.fault->kind != Fault::Kind::Timeout) return;
  // The program would wait for ever.
  process.sendEvent(std::move(event), false);
  std::fflush(nullptr);
  _exit(EXIT_FAILURE);
}

template <typename Given>
LaunchCall launchOf(CUfunction function, const Given& given, void** parameters, void** extra = nullptr) {
  return {function,
          {given.gridDimX, given.gridDimY, given.gridDimZ},
          {given.blockDimX, given.blockDimY, given.blockDimZ},
          given.sharedMemBytes,
          given.hStream,
          parameters,
          extra};
}

LaunchCall launchOf(const cuLaunchKernelEx_params& given) {
  LaunchCall launch = launchOf(given.f, *given.config, given.kernelParams, given.extra);
  for (const CUlaunchAttribute& attribute : std::span(given.config->attrs, given.config->numAttrs)) {
    const auto& cluster = attribute.value.clusterDim;
    if (attribute.id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION && cluster.x * cluster.y * cluster.z > 1)
      launch.obstacle = "it runs in clusters of blocks";
    if (attribute.id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE && attribute.value.cooperative != 0)
      launch.obstacle = "it is a cooperative launch";
  }
  return launch;
}

LaunchCall launchOf(const cuLaunchCooperativeKernel_params& given) {
  LaunchCall launch = launchOf(given.f, given, given.kernelParams);
  launch.obstacle = "it is a cooperative launch";
  return launch;
}

}  // namespace

Handlers launchHandlers() {
  constexpr auto launches = Call::Kind::Launch;
  return {
      {"cuLaunchKernel", launches, endLaunch,
       WITH(cuLaunchKernel, beginLaunch(call, launchOf(given.f, given, given.kernelParams, given.extra)))},
      {"cuLaunchKernelEx", launches, endLaunch, WITH(cuLaunchKernelEx, beginLaunch(call, launchOf(given)))},
      {"cuLaunchCooperativeKernel", launches, endLaunch,
       WITH(cuLaunchCooperativeKernel, beginLaunch(call, launchOf(given)))},
  };
}

}  // namespace seamscope::capture
