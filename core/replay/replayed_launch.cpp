#include "core/replay/replayed_launch.hpp"

#include <fmt/core.h>

#include "core/capture/descriptions.hpp"
#include "core/compare/tolerance.hpp"
#include "core/plan/launches.hpp"
#include "core/source/source_file.hpp"
#include "core/support/text_file.hpp"
#include "core/workload/preparation.hpp"

namespace seamscope {
namespace {

namespace fs = std::filesystem;

PixelType storedTypeOf(const ElementType& element) {
  const bool isReal = element.kind == ElementType::Kind::Real;
  return element.bytes == 1             ? PixelType::U8
         : element.bytes == 2           ? PixelType::U16
         : element.bytes == 8 && isReal ? PixelType::F64
         : isReal                       ? PixelType::F32
                                        : PixelType::I32;
}

/// All of the buffer as rows, padding too: the shape is a guess, and must not make an access a stray one.
Layout layoutOver(const BufferShape& shape, std::size_t bytes) {
  const PixelType type = storedTypeOf(shape.element);
  const std::size_t pitch =
      bytes % shape.rowStep() == 0 && shape.rowStep() % sampleBytes(type) == 0 ? shape.rowStep() : bytes;
  const std::size_t lanes = shape.pixelBytes() / sampleBytes(type);
  const std::size_t channels = (lanes == 3 || lanes == 4) && pitch % shape.pixelBytes() == 0 ? lanes : 1;
  return {static_cast<int>(pitch / sampleBytes(type) / channels), static_cast<int>(bytes / pitch),
          static_cast<int>(channels), type};
}

/// Where a file of the capture lies below `root`. A name cannot lead out of it.
fs::path placeBelow(const fs::path& root, const Capture& capture, const std::string& file) {
  return root / (fs::path("/") / capture.folder / file).lexically_normal().relative_path();
}

}  // namespace

struct ReplayedLaunch::Source {
  std::mutex mutex;
  std::map<std::pair<std::size_t, bool>, Buffer> buffers;
  /// For the emulator, and for a GPU.
  std::map<bool, Unit> units;
};

ReplayedLaunch::ReplayedLaunch(std::shared_ptr<const Recording> recording, BufferAtEvent result)
    : recording_(std::move(recording)), result_(result), source_(std::make_shared<Source>()) {
  const Capture& capture = recording_->capture;
  const auto refuse = [&](std::string_view reason) {
    throw Error(fmt::format("Event {} cannot be replayed: {}.", result_.event, reason));
  };
  if (event().kind != ProgramEvent::Kind::Launch) refuse("it is not a launch");
  if (event().writtenIn(result_.buffer).empty() || capture.buffers[result_.buffer].isSymbol())
    refuse("it writes no buffer to look at");
  const std::string& file = event().kernelPlace.file;
  if (capture.request.sources.empty() && (file.empty() || file.ends_with(".py")))
    refuse("its kernel has no known C++ source file, which takes a .cu file that is built with -lineinfo");
  if (event().name.find("{lambda") != std::string::npos)
    refuse("it is given a lambda, whose type has no name outside the host's code");
  for (const BufferUse& use : event().uses) {
    if (use.before.empty()) refuse("the capture did not keep its buffers");
    bool isGiven = capture.buffers[use.buffer].isSymbol();
    for (const KernelArgument& argument : event().arguments) {
      for (const KernelArgument::Link& link : argument.links) {
        isGiven |= link.buffer == use.buffer;
        if (link.surface ||
            (link.sampling && (capture.buffers[link.buffer].pitch == 0 ||
                               capture.buffers[link.buffer].depth > 1 || argument.element.lanes == 2)))
          refuse("only 2D textures of one or four channels can be made again, and no surfaces");
      }
    }
    if (!isGiven)
      refuse(fmt::format("it reaches {} through a pointer that is stored in memory",
                         capture.buffers[use.buffer].name));
  }
}

std::string ReplayedLaunch::name() const {
  return fmt::format("{}, event {}", event().name, result_.event);
}

std::optional<std::string> ReplayedLaunch::sourceText(const std::string& file) const {
  return std::string(textOf(recording_->capture, file));
}

std::vector<std::string> ReplayedLaunch::options() const {
  return {"--event", std::to_string(result_.event), "--buffer",
          recording_->capture.buffers[result_.buffer].name};
}

Image ReplayedLaunch::input() const {
  const BufferUse& largest =
      *std::ranges::max_element(event().uses, {}, [](const BufferUse& use) { return use.read.bytes(); });
  return pictureOf(*recording_, largest.buffer, largest.before, guessShape(*recording_, largest.buffer))
      .image;
}

std::vector<std::size_t> ReplayedLaunch::buffers() const {
  std::vector<std::size_t> all{result_.buffer};
  for (const KernelArgument& argument : event().arguments) {
    for (const KernelArgument::Link& link : argument.links) {
      if (std::ranges::count(all, link.buffer) == 0) all.push_back(link.buffer);
    }
  }
  return all;
}

Image ReplayedLaunch::contentsAfter(std::size_t planBuffer) const {
  const std::scoped_lock lock(source_->mutex);
  return bufferOf(buffers().at(planBuffer), true).image;
}

Plan ReplayedLaunch::emulatorPlan(Device& emulator, Progress& progress) const {
  const Image none;
  WorkloadCaches caches;
  Preparation work;
  prepare({.image = none, .device = emulator, .caches = caches, .progress = progress}, work);
  if (work.onEmulator) return work.onEmulator().plan;
  throw Error(
      fmt::format("Event {} cannot be replayed: its kernel has what only a GPU runs, such as inline PTX.",
                  result_.event));
}

Buffer ReplayedLaunch::bufferOf(std::size_t buffer, bool after) const {
  const auto [known, isNew] = source_->buffers.try_emplace({buffer, after});
  if (!isNew) return known->second;
  const Allocation& allocation = recording_->capture.buffers[buffer];
  const BufferShape shape = guessShape(*recording_, buffer);
  const auto isSampled = [&](const KernelArgument& argument) {
    return std::ranges::any_of(argument.links, [&](const KernelArgument::Link& link) {
      return link.buffer == buffer && link.sampling;
    });
  };
  Layout layout = layoutOver(shape, allocation.bytes);
  const std::size_t pitch = layout.rowBytes();
  // A texture needs its own width, and rows that a GPU accepts.
  const bool isTexture = std::ranges::any_of(event().arguments, isSampled);
  if (isTexture) layout.width = static_cast<int>(allocation.rowBytes / layout.pixelBytes());

  Image image(layout);
  const BufferUse* use = event().useOf(buffer);
  const std::vector<std::byte> bytes =
      use == nullptr ? std::vector<std::byte>(allocation.bytes)
                     : recording_->store->read((after ? use->after : use->before).data, allocation.bytes);
  for (int y = 0; y < layout.height; ++y)
    std::copy_n(&bytes[y * pitch], layout.rowBytes(), image.row<std::byte>(y));
  const bool isSmall = shape.element.bytes <= 2;
  const Encoding encoding = isSmall && shape.element.kind == ElementType::Kind::Signed ? Encoding::Signed
                            : isSmall && shape.element.kind == ElementType::Kind::Real ? Encoding::Half
                                                                                       : Encoding::Plain;
  constexpr std::size_t guardBytes = std::size_t{1} << 20;
  return known->second = {
             allocation.name,
             layout,
             Contents::Copy,
             image,
             {isTexture && allocation.kind == Allocation::Kind::Array ? 0 : pitch, guardBytes / pitch + 1},
             encoding};
}

Launch ReplayedLaunch::launchOf(const Function& function, std::optional<BlockSize> block,
                                const std::vector<std::size_t>& buffers) const {
  Launch launch{"::" + function.entry, event().grid, event().block, event().sharedBytes};
  if (block) {  // the same threads, in other blocks
    const bool isRow = launch.block.y * launch.grid.y == 1;
    const auto width = static_cast<std::uint64_t>(isRow ? block->width * block->height : block->width);
    const auto height = static_cast<std::uint64_t>(isRow ? 1 : block->height);
    launch.grid.x = (launch.grid.x * launch.block.x + width - 1) / width;
    launch.grid.y = (launch.grid.y * launch.block.y + height - 1) / height;
    launch.block = {width, height, launch.block.z};
  }
  if (function.parameters.size() != event().arguments.size())
    throw Error(fmt::format("The source has another {}() than the one that ran.", event().name));
  for (const KernelArgument& argument : event().arguments) {
    Packed<BufferId> packed{argument.bytes};
    packed.bytes.resize(function.parameters[launch.arguments.size()].bytes);
    for (const KernelArgument::Link& link : argument.links) {
      const auto index = static_cast<std::size_t>(std::ranges::find(buffers, link.buffer) - buffers.begin());
      if (link.offset + sizeof(void*) <= packed.bytes.size())
        packed.links.push_back({link.offset, {index}, link.sampling, argument.name, link.displacement});
    }
    launch.arguments.emplace_back(std::move(packed));
  }
  return launch;
}

void ReplayedLaunch::prepare(const PrepareRequest& request, Preparation& work) const {
  const std::scoped_lock lock(source_->mutex);
  const Capture& capture = recording_->capture;
  const bool emulated = request.device.info().emulated;
  if (!source_->units.contains(emulated)) {
    request.progress.begin(Phase::Compiling);
    Sandbox& sandbox = request.device.sandbox();
    const fs::path root = sandbox.tempFolder().folder() / "capture";
    std::map<std::string, std::string> shownNames;
    for (const auto& [file, text] : capture.files) {
      const fs::path path = placeBelow(root, capture, file);
      create_directories(path.parent_path());
      writeScratchFile(path, text);
      shownNames[path] = file;
    }
    // The kernel may lie in a header, which needs the file that launches it.
    const std::vector<std::string>& sources = capture.request.sources;
    const auto isSource = [&](const std::string& file) {
      return file.ends_with(".cu") && std::ranges::count(sources, file) > 0;
    };
    const std::string& kernelFile = event().kernelPlace.file;
    const auto caller = std::ranges::find_if(event().places, isSource, &SourcePlace::file);
    Recipe recipe{
        placeBelow(root, capture,
                   isSource(kernelFile) || caller == event().places.end() ? kernelFile : caller->file),
        capture.request.defines};
    for (const std::string& folder : capture.request.includeFolders) {
      if (is_directory(placeBelow(root, capture, folder)))
        recipe.includeFolders.push_back(placeBelow(root, capture, folder));
    }
    Unit unit = SourceFile(recipe, {sandbox.tempFolder(), sandbox.architecture(), emulated}, request.progress)
                    .unitOf({event().name}, false, PixelType::U8, request.progress);
    for (std::string& file : unit.program.files) {
      if (const auto shown = shownNames.find(fs::path(file).lexically_normal()); shown != shownNames.end())
        file = shown->second;
    }
    for (Program::Variable& variable : unit.program.variables) {
      for (const BufferUse& use : event().uses) {
        const Allocation& symbol = capture.buffers[use.buffer];
        if (symbol.isSymbol() && symbol.bytes == variable.bytes &&
            ("::" + variable.name).ends_with("::" + symbol.name))
          variable.contents = recording_->store->read(use.before.data, symbol.bytes);
      }
    }
    source_->units[emulated] = std::move(unit);
  }

  const Unit& unit = source_->units[emulated];
  const std::vector<std::size_t> buffers = this->buffers();
  work.plan = {.launches = {launchOf(unit.functions.at(0), request.block, buffers)},
               .outputs = {{BufferId{0}}},
               .program = unit.program};
  if (event().sharedBytes > LaunchLimits().sharedBytes) work.plan.allowSharedBytesOf(work.plan.launches[0]);
  for (const std::size_t buffer : buffers) work.plan.add(bufferOf(buffer, false));
  work.plan.timeoutSeconds = defaultTimeoutSeconds(work.plan.resultBuffer().layout, emulated);
  work.input = request.image;
  const Extent& block = work.plan.launches[0].block;
  work.block = {static_cast<int>(block.x), static_cast<int>(block.y)};
  work.watched = true;
  work.toleranceIsEstimate = true;
  const Buffer recorded = bufferOf(result_.buffer, true);
  work.reference = [recorded, &work](const Image& /*output*/) {
    return withDefaultTolerance({decoded(recorded.image, recorded.encoding)}, recorded.encoding, work.input);
  };
  work.notes = {"The reference is what this launch wrote in the capture."};
  for (const BufferUse& use : event().uses) {
    if (use.unwritten.empty()) continue;
    work.notes.push_back(
        fmt::format("It reads bytes of {} that nothing had written. A replay takes them as they were "
                    "recorded, so only the whole capture's findings tell whether that matters.",
                    capture.buffers[use.buffer].name));
  }
  if (request.block && event().sharedBytes > 0)
    work.notes.emplace_back("The dynamic shared memory keeps the size that the program gave it.");
  if (unit.emulatedSource.empty()) return;
  work.onEmulator = [&work, source = unit.emulatedSource] {
    Plan plan = work.plan;
    plan.program->source = source;
    return TraceRequest{plan};
  };
}

}  // namespace seamscope
