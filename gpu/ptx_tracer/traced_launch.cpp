#include "gpu/ptx_tracer/traced_launch.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "core/support/text.hpp"
#include "gpu/ptx_tracer/hazards.hpp"
#include "gpu/ptx_tracer/planes.hpp"

namespace seamscope::ptx {
namespace {

CUdeviceptr wordAt(const std::vector<std::byte>& argument, std::size_t offset) {
  CUdeviceptr word = 0;
  if (offset + sizeof word <= argument.size()) std::memcpy(&word, &argument[offset], sizeof word);
  return word;
}

template <typename Value>
std::vector<Value> valuesAt(const std::vector<std::byte>& bytes, std::size_t offset, std::size_t count) {
  std::vector<Value> values(count);
  std::memcpy(static_cast<void*>(values.data()), &bytes[offset], count * sizeof(Value));
  return values;
}

}  // namespace

TracedLaunch::TracedLaunch(const TracedKernel& kernel, TracerMemory& memory, LaunchRequest request)
    : kernel_(kernel), code_(kernel.code()), memory_(memory), request_(std::move(request)) {
  if (request_.grid.count() == 0 || request_.grid.count() > INT32_MAX) throw Error("its grid is too large");
  for (const std::vector<std::byte>& argument : request_.arguments) {
    for (std::size_t offset = 0; offset < argument.size(); offset += sizeof(CUdeviceptr)) {
      if (auto buffer = request_.bufferAt(wordAt(argument, offset))) addBuffer(std::move(*buffer));
    }
  }
  for (std::size_t index = 0; index < code_.variables.size(); ++index) {
    const CUdeviceptr address = kernel.variables()[index];
    const std::optional<TracedBuffer> known = request_.bufferAt(address);
    addBuffer(known && known->address == address ? *known
                                                 : TracedBuffer{address, code_.variables[index].bytes});
  }
}

bool TracedLaunch::addBuffer(TracedBuffer buffer) {
  const auto place = std::ranges::lower_bound(buffers_, buffer.address, {}, &TracedBuffer::address);
  if (place != buffers_.end() && place->address == buffer.address) return false;
  buffers_.insert(place, std::move(buffer));
  return true;
}

/// Each region that one of the origins leads to, with the pointer; none if they may lead anywhere.
std::vector<std::pair<std::int32_t, CUdeviceptr>> TracedLaunch::regionsOf(const Origins& origins) const {
  std::map<std::int32_t, CUdeviceptr> regions;
  for (const Origin& origin : origins) {
    if (origin.isUnknown()) return {};
    const auto variable = std::ranges::find(code_.variables, origin.variable, &Variable::name);
    if (origin.parameter < 0 && variable == code_.variables.end()) {
      auto array = std::ranges::find(code_.sharedArrays, origin.variable, &Variable::name);
      if (array == code_.sharedArrays.end())
        array = std::ranges::find(code_.sharedArrays, 0U, &Variable::bytes);
      regions[static_cast<std::int32_t>(array - code_.sharedArrays.begin())] = 0;
      continue;
    }
    const CUdeviceptr address = origin.parameter < 0
                                    ? kernel_.variables()[variable - code_.variables.begin()]
                                    : wordAt(request_.arguments.at(origin.parameter), origin.offset);
    const auto after = std::ranges::upper_bound(buffers_, address, {}, &TracedBuffer::address);
    if (after != buffers_.begin() && address - after[-1].address <= after[-1].bytes)
      regions[static_cast<std::int32_t>(pass_.sharedRegions + (after - 1 - buffers_.begin()))] = address;
  }
  return {regions.begin(), regions.end()};
}

void TracedLaunch::layOut() {
  // A block's arrays lie side by side, and it is given memory in steps.
  std::size_t sharedMargin = request_.sharedBytes + 1024;
  for (const Variable& array : code_.sharedArrays) sharedMargin += array.bytes;
  const Extent& grid = request_.grid;
  const auto narrow = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
  pass_ = {.grid = {narrow(grid.x), narrow(grid.y), narrow(grid.z)},
           .mostNanoseconds = static_cast<std::uint64_t>(1e9 * request_.seconds),
           .hasBarriers = code_.hasBarriers,
           .hasUnknownOrder = code_.hasUnknownOrder,
           .hasUnknownWrites = code_.hasUnknownSharedWrites,
           .sharedRegions = narrow(code_.sharedArrays.size()),
           .allRegions = narrow(code_.sharedArrays.size() + buffers_.size())};
  sites_.clear();
  for (const SiteSource& source : code_.sites) {
    const auto regions = regionsOf(source.origins);
    sites_.push_back(source.site);
    if (regions.size() == 1 && !looseOrigins_.contains(source.origins))
      sites_.back().region = regions[0].first;
  }

  PartOffsets parts;
  pass_.outcome = parts.add(sizeof(Outcome));
  pass_.uses = parts.add(pass_.allRegions * sizeof(RegionUse));
  pass_.siteFacts = parts.add(sites_.size() * sizeof(std::uint32_t));
  pass_.incidents = parts.add(mostIncidents * sizeof(Incident));
  reportBytes_ = parts.end();
  pass_.loadUses = parts.add(request_.thorough ? grid.count() * request_.block.count() * sizeof(LoadUse) : 0);
  if (request_.result) {
    if (grid.count() * request_.block.count() >= UINT32_MAX) throw Error("its grid is too large");
    pass_.width = request_.result->width;
    pass_.height = request_.result->height;
    pass_.owners = parts.add(request_.result->pixels() * sizeof(std::uint32_t));
    pass_.strayMarks = parts.add(request_.result->pixels());
    pass_.taints = parts.add(grid.count() * request_.block.count());
  }
  regions_.clear();
  for (const Variable& array : code_.sharedArrays)
    regions_.push_back(
        {.bytes = array.bytes > 0 ? array.bytes : request_.sharedBytes, .margin = sharedMargin});
  for (const TracedBuffer& buffer : buffers_) {
    const std::size_t words = 2 * planeWordsFor(buffer.bytes);
    regions_.push_back({.begin = buffer.address,
                        .bytes = buffer.bytes,
                        .planes = parts.add(4 * words * PlaneCount),
                        .planeWords = words,
                        .margin = buffer.margin,
                        .pitch = narrow(buffer.pitch),
                        .rowBytes = narrow(buffer.rowBytes)});
  }
  surveyBytes_ = parts.end();
  pass_.sites = parts.add(sites_.size() * sizeof(Site));
  pass_.regions = parts.add(regions_.size() * sizeof(Region));
  for (std::size_t index = pass_.sharedRegions; index < regions_.size(); ++index) {
    Region& region = regions_[index];
    const std::size_t undefined = bufferOf(index).undefined.bytes();
    region.allUndefined = undefined == region.bytes ? 1 : 0;
    if (undefined > 0 && undefined < region.bytes) region.undefined = parts.add(4 * region.planeWords);
    // The copy is aligned as the buffer is.
    region.copy = parts.add(region.bytes + 256) + region.begin % 256;
  }

  const CUdeviceptr base = memory_.survey.reserve(parts.end());
  for (std::uint64_t* offset : {&pass_.outcome, &pass_.uses, &pass_.siteFacts, &pass_.incidents,
                                &pass_.loadUses, &pass_.sites, &pass_.regions})
    *offset += base;
  if (!request_.thorough) pass_.loadUses = 0;
  for (std::uint64_t* offset : {&pass_.owners, &pass_.strayMarks, &pass_.taints})
    *offset += request_.result ? base : 0;
  for (std::size_t index = pass_.sharedRegions; index < regions_.size(); ++index) {
    Region& region = regions_[index];
    region.planes += base;
    region.copy += base;
    if (region.undefined == 0) continue;
    region.undefined += base;
    upload<std::uint64_t>(region.undefined, planeOf(bufferOf(index).undefined, region.bytes));
  }
}

/// Only what the survey saw written can be raced on.
bool TracedLaunch::layOutCells(const Report& survey, const std::vector<BufferTrace>& traces) {
  constexpr std::size_t mostSlotBytes = std::size_t{256} << 20;
  PartOffsets parts;
  PartOffsets slot;
  parts.add(request_.grid.count() * 2 * sizeof(std::uint32_t));
  slot.add(sizeof(BlockState) + request_.block.count() * wordsPerThread * sizeof(std::uint64_t));
  for (std::size_t index = 0; index < regions_.size(); ++index) {
    Region& region = regions_[index];
    const bool shared = index < pass_.sharedRegions;
    const Footprint written =
        shared ? Footprint::of(0, region.bytes) : traces[index - pass_.sharedRegions].use.written;
    if (written.empty() || survey.uses[index].sizes == 0) continue;
    region.shift = std::countr_zero(survey.uses[index].sizes);
    // A wide access may start before the first byte that is written.
    region.firstPiece = written.begin() / widestAccess * widestAccess >> region.shift;
    region.pieces = ((written.end() + widestAccess) >> region.shift) - region.firstPiece;
    region.cells = (shared ? slot : parts).add(region.pieces * sizeof(Cell));
  }
  cellBytes_ = parts.end();
  pass_.slotBytes = slot.end();
  blocksInBatch_ =
      std::min<std::uint64_t>(request_.grid.count(), std::max<std::size_t>(mostSlotBytes / slot.end(), 256));
  try {
    pass_.releases = memory_.thorough.reserve(cellBytes_ + blocksInBatch_ * slot.end());
  } catch (const OutOfMemory& error) {
    skipThoroughPass(error.what());
    return false;
  }
  pass_.slots = pass_.releases + cellBytes_;
  for (Region& region : std::span(regions_).subspan(pass_.sharedRegions)) region.cells += pass_.releases;
  return true;
}

void TracedLaunch::skipThoroughPass(std::string reason) {
  request_.thorough = false;
  whyNoRaceSearch_ = std::move(reason);
}

TracedLaunch::Report TracedLaunch::run(bool thorough, const PlantedGarbage& garbage) {
  const auto valueFor = [&](const std::string& name) {
    return garbage.names.contains(name) ? std::to_integer<std::uint8_t>(garbage.value) : std::uint8_t{0};
  };
  for (std::size_t index = 0; index < regions_.size(); ++index) {
    Region& region = regions_[index];
    if (index < pass_.sharedRegions) {
      region.garbage = valueFor(nameOfSharedArray(code_.sharedArrays[index].name));
    } else if (const auto planted = garbage.bytes.find(bufferOf(index).index.value_or(SIZE_MAX));
               planted != garbage.bytes.end()) {
      std::vector<std::byte> contents = download<std::byte>(region.begin, region.bytes);
      planted->second.forEachRun([&](std::size_t offset, std::size_t bytes) {
        std::fill_n(&contents[offset], bytes, garbage.value);
      });
      upload<std::byte>(region.copy, contents);
    } else if (region.bytes > 0) {
      requireSuccess(DRIVER(cuMemcpyAsync)(region.copy, region.begin, region.bytes, nullptr));
    }
  }
  for (std::size_t number = 0; number < sites_.size(); ++number) {
    if (sites_[number].action == Site::Shuffle) sites_[number].garbage = valueFor(nameOfShuffle(number));
  }
  upload<Site>(pass_.sites, sites_);
  upload<Region>(pass_.regions, regions_);
  clearOnDevice(pass_.outcome, thorough ? reportBytes_ : surveyBytes_);
  if (thorough) clearOnDevice(pass_.releases, cellBytes_);

  Pass pass = pass_;
  pass.thorough = thorough ? 1 : 0;
  const std::uint64_t blocks = request_.grid.count();
  for (const std::uint64_t batch = thorough ? blocksInBatch_ : blocks; pass.firstBlock < blocks;
       pass.firstBlock += batch) {
    const std::uint64_t count = std::min(batch, blocks - pass.firstBlock);
    if (thorough) clearOnDevice(pass.slots, count * pass.slotBytes);
    kernel_.launch(pass, count, request_.block, request_.sharedBytes, request_.arguments);
  }

  const std::vector<std::byte> head = download<std::byte>(pass.outcome, pass.incidents - pass.outcome);
  Report report{valuesAt<Outcome>(head, 0, 1)[0],
                valuesAt<RegionUse>(head, pass.uses - pass.outcome, regions_.size()),
                valuesAt<std::uint32_t>(head, pass.siteFacts - pass.outcome, sites_.size())};
  if (report.outcome.incidents > 0) report.incidents = download<Incident>(pass.incidents, mostIncidents);
  std::erase_if(report.incidents, [](const Incident& incident) { return incident.key.used == 0; });
  return report;
}

bool TracedLaunch::followStrays(const Report& survey) {
  std::vector<TracedBuffer> more;
  bool changed = false;
  for (const Incident& stray : survey.incidents) {
    if (stray.key.kind != Incident::OutOfBounds ||
        (stray.key.region != 0 && stray.key.region <= pass_.sharedRegions))
      continue;
    const std::int64_t offset = stray.examples[0].offset;
    const CUdeviceptr start = stray.key.region == 0 ? 0 : regions_[stray.key.region - 1].begin;
    const std::optional<TracedBuffer> target = request_.bufferAt(start + offset);
    if (!target || target->address == start) continue;
    const Origins& origins = code_.sites[stray.key.site].origins;
    if (sites_[stray.key.site].region < 0) {
      if (more.empty()) more = request_.allBuffers();
      more.push_back(*target);
      continue;
    }
    // A pointer to a buffer's end, or to before its start, lies in the buffer beside it, and never hits that.
    bool hits = false;
    for (std::size_t number = 0; number < sites_.size(); ++number)
      hits |= code_.sites[number].origins == origins && (survey.siteFacts[number] & HitsRegion) != 0;
    if (hits || (offset >= 0 && regionsOf(origins).at(0).second == start)) continue;
    changed |= looseOrigins_.insert(origins).second;
    more.push_back(*target);
  }
  for (TracedBuffer& buffer : more) changed |= addBuffer(std::move(buffer));
  return changed;
}

BufferTrace TracedLaunch::traceOf(std::size_t index, const RegionUse& use) const {
  const Region& region = regions_[index];
  const std::size_t begin = std::size_t{~use.notFirstStep} << RegionUse::rangeShift;
  const std::size_t end =
      std::min<std::size_t>(std::size_t{use.endStep} << RegionUse::rangeShift, region.bytes);
  const auto bytesIn = [&](Plane plane) {
    if (use.sites[plane] == 0) return Footprint();
    const CUdeviceptr start = region.planes + 4 * region.planeWords * plane + begin / 8;
    return footprintOf(download<std::uint64_t>(start, planeWordsFor(end - begin)), begin);
  };
  const auto placeOf = [&](Plane plane, Plane otherwise) {
    return ProgramEvent{.places = code_.sites[use.sites[use.sites[plane] != 0 ? plane : otherwise]].places}
        .place();
  };
  const Footprint read = bytesIn(ReadPlane);
  const Footprint written = bytesIn(WritePlane);
  const Footprint atomic = bytesIn(AtomicPlane);
  return {{.buffer = bufferOf(index).index.value_or(SIZE_MAX),
           .read = read | atomic,
           .written = written | atomic,
           .unwritten = bytesIn(UndefinedReadPlane),
           .firstBlock = request_.thorough ? bytesIn(FirstBlockPlane) : Footprint(),
           .accessBytes = std::bit_floor(use.sizes),
           .readPlace = placeOf(ReadPlane, AtomicPlane),
           .writePlace = placeOf(WritePlane, AtomicPlane),
           .unwrittenPlace = placeOf(UndefinedReadPlane, UndefinedReadPlane)},
          atomic - read - written};
}

std::vector<Hazard> TracedLaunch::hazardsIn(const Report& report, const Report& survey) const {
  std::vector<NamedRegion> named;
  for (std::size_t index = 0; index < regions_.size(); ++index) {
    named.push_back({.bytes = regions_[index].bytes,
                     .narrowestAccess = survey.uses[index].sizes & -survey.uses[index].sizes});
    if (index < pass_.sharedRegions) named.back().array = &code_.sharedArrays[index];
    if (index >= pass_.sharedRegions) named.back().buffer = bufferOf(index).index;
  }
  return hazardsOf({code_.sites, named, request_.grid, request_.block, report.siteFacts}, report.incidents);
}

LaunchTrace TracedLaunch::trace() {
  if (request_.thorough && request_.grid.count() > mostBlocks)
    skipThoroughPass(fmt::format("its grid has more than {} blocks", grouped(mostBlocks)));
  Report survey;
  for (int tries = 0; tries == 0 || followStrays(survey); ++tries) {
    if (tries == 8) throw Error("it follows pointers into more and more memory");
    try {
      layOut();
    } catch (const OutOfMemory& error) {
      // A large grid's LoadUses can take gigabytes, and bounds can be checked without them.
      if (!request_.thorough) throw;
      skipThoroughPass(error.what());
      layOut();
    }
    survey = run(false);
  }
  LaunchTrace trace{.hazards = hazardsIn(survey, survey), .fault = faultOf(survey.outcome, code_.sites)};
  for (std::size_t index = pass_.sharedRegions; index < regions_.size(); ++index)
    trace.buffers.push_back(traceOf(index, survey.uses[index]));

  if (request_.thorough && !trace.fault && layOutCells(survey, trace.buffers)) {
    Report thorough = run(true);
    if (thorough.outcome.usedExcusedLoad != 0) {
      pass_.loadUses = 0;
      thorough = run(true);
    }
    std::ranges::move(hazardsIn(thorough, survey), std::back_inserter(trace.hazards));
    const bool isWhole = thorough.outcome.stop == Outcome::None && thorough.outcome.clockOverflowed == 0;
    trace.coverage = isWhole ? ProgramEvent::Coverage::Whole : ProgramEvent::Coverage::InPart;
  }
  trace.whyNoRaceSearch = whyNoRaceSearch_;
  std::erase_if(trace.buffers, [](const BufferTrace& buffer) { return buffer.use.buffer == SIZE_MAX; });
  return trace;
}

std::optional<std::map<std::size_t, std::vector<std::byte>>> TracedLaunch::resultsWith(
    const PlantedGarbage& garbage) {
  // Garbage may be a loop's count.
  pass_.mostNanoseconds = std::min<std::uint64_t>(pass_.mostNanoseconds, 1'000'000'000);
  if (run(false, garbage).outcome.stop != Outcome::None) return std::nullopt;
  std::map<std::size_t, std::vector<std::byte>> results;
  for (std::size_t index = pass_.sharedRegions; index < regions_.size(); ++index) {
    if (const std::optional<std::size_t> number = bufferOf(index).index)
      results[*number] = download<std::byte>(regions_[index].copy, regions_[index].bytes);
  }
  return results;
}

PixelOwners TracedLaunch::pixelOwners() const {
  return {download<std::uint32_t>(pass_.owners, request_.result->pixels()),
          download<std::uint8_t>(pass_.strayMarks, request_.result->pixels()),
          download<std::uint8_t>(pass_.taints, request_.grid.count() * request_.block.count())};
}

void TracedLaunch::runWith(const PlantedGarbage& garbage) {
  request_.thorough = false;
  layOut();
  run(false, garbage);
}

void TracedLaunch::keepResults() const {
  for (const Region& region : std::span(regions_).subspan(pass_.sharedRegions))
    requireSuccess(DRIVER(cuMemcpyAsync)(region.begin, region.copy, region.bytes, nullptr));
}

}  // namespace seamscope::ptx
