#include "core/replay/program_outcome.hpp"

#include <fmt/core.h>

#include "core/array/convert.hpp"
#include "core/array/opencv.hpp"
#include "core/capture_diagnosis/detectors.hpp"
#include "core/replay/line_up.hpp"
#include "core/support/text.hpp"
#include "core/workload/compared_files.hpp"

namespace seamscope {
namespace {

using Kind = ProgramEvent::Kind;

/// The buffers that an event writes, in the order of a kernel's parameters.
std::vector<std::size_t> outputsOf(const ProgramEvent& event) {
  std::vector<std::size_t> outputs;
  const auto add = [&](std::size_t buffer) {
    if (!event.writtenIn(buffer).empty() && std::ranges::count(outputs, buffer) == 0)
      outputs.push_back(buffer);
  };
  for (const KernelArgument& argument : event.arguments) {
    for (const KernelArgument::Link& link : argument.links) add(link.buffer);
  }
  for (const BufferUse& use : event.uses) add(use.buffer);
  return outputs;
}

/// Advice on two files may name --again, which a program does not take.
std::string adviceForProgram(std::string fix) {
  const std::size_t option = fix.find("--again");
  if (option == std::string::npos) return fix;
  const std::size_t before = fix.rfind(". ", option);
  const std::size_t start = before == std::string::npos ? 0 : before + 2;
  return fix.replace(start, fix.find('.', option) - start,
                     "To tell a race, --save two runs with different values of --seed, and compare them");
}

/// Runs the ordinary comparison of two pictures. The block is that of the launch which made the first.
Outcome comparePictures(const Capture& capture, const BufferAtEvent& place, const Image& output,
                        const ImageFile& reference, Job job, Device& device) {
  const std::optional<std::size_t> writer = ProgramHistory(capture).lastWriter(place.buffer, place.event + 1);
  const ProgramEvent* launch =
      writer && capture.events[*writer].kind == Kind::Launch ? &capture.events[*writer] : nullptr;
  if (!job.block && launch != nullptr && launch->block.y > 1)
    job.block = {static_cast<int>(launch->block.x), static_cast<int>(launch->block.y)};
  job.image = output;
  job.workload = ComparedFiles(reference);
  Outcome outcome = Checker().check(job, device);
  const ProgramHistory history(capture);
  for (Finding& finding : outcome.diagnosis.findings) {
    finding.event = place.event;
    finding.buffer = capture.buffers[place.buffer].name;
    finding.fix = adviceForProgram(finding.fix);
    if (writer) history.addPlaces(finding, *writer, place.buffer, true);
    history.addPlaces(finding, place.event);
  }
  return outcome;
}

/// The buffer in the reference's size, if the event moved just that many samples; or else in its own shape.
std::optional<Image> pictureLike(const Recording& recording, const BufferAtEvent& place,
                                 const Layout& wanted) {
  const BufferUse& use = useAt(recording.capture, place);
  if (use.after.empty()) return std::nullopt;
  BufferShape shape = guessShape(recording, place.buffer);
  const auto isWanted = [&](const Image& image) { return image.layout().mask() == wanted.mask(); };
  Image image = pictureOf(recording, place.buffer, use.after, shape).image;
  const Footprint& moved = use.written.empty() ? use.read : use.written;
  const bool isWhole = moved.rows.size() == 1 && moved.begin() == 0 &&
                       2 * moved.end() > recording.capture.buffers[place.buffer].bytes;
  const std::size_t pixelBytes = moved.bytes() / wanted.pixels();
  // A packed pixel, such as an unsigned int of four bytes, is taken as the reference has it.
  if (wanted.channels > 1 && pixelBytes == 4 && shape.element.bytes == 4 && wanted.type == PixelType::U8)
    shape.element = {ElementType::Kind::Unsigned, 1};
  const std::size_t channels = pixelBytes / shape.element.bytes;
  const bool fits =
      moved.rows.size() == 1 && moved.bytes() == channels * shape.element.bytes * wanted.pixels() &&
      (channels == static_cast<std::size_t>(wanted.channels) || (channels == 4 && wanted.channels == 3));
  const bool asShaped = isWanted(image) && image.channels() >= wanted.channels &&
                        (image.channels() == 1) == (wanted.channels == 1);
  const bool isFlatCopyOfPaddedRows = fits && shape.pitch > 0 && moved.rows[0].count == 1;
  if (!(asShaped && isWhole && !isFlatCopyOfPaddedRows)) {
    if (!fits) return std::nullopt;
    // The bytes that were moved, one after another, as the host gets them.
    const std::vector<std::byte> all =
        recording.store->read(use.after.data, recording.capture.buffers[place.buffer].bytes);
    std::vector<std::byte> bytes;
    moved.forEachRun([&](std::size_t offset, std::size_t count) {
      bytes.insert(bytes.end(), &all[offset], &all[offset] + count);
    });
    image = imageOf(bytes, {BufferShape::Form::Image,
                            {shape.element.kind, shape.element.bytes, channels},
                            static_cast<std::size_t>(wanted.width),
                            static_cast<std::size_t>(wanted.height)});
  }
  return withChannels(image, wanted.channels);
}

}  // namespace

const BufferUse& useAt(const Capture& capture, const BufferAtEvent& place) {
  const std::vector<BufferUse>& uses = capture.events[place.event].uses;
  return *std::ranges::find(uses.rbegin(), uses.rend(), place.buffer, &BufferUse::buffer);
}

BufferAtEvent chooseBuffer(const Capture& capture, const BufferRequest& request) {
  if (request.event && *request.event >= capture.events.size()) {
    throw Error(capture.events.empty() ? "The program has no events."
                                       : fmt::format("There is no event {}; the last is {}.", *request.event,
                                                     capture.events.size() - 1));
  }
  const auto isNamed = [&](const ProgramEvent& event, std::size_t buffer) {
    const auto leadsThere = [&](const KernelArgument& argument) {
      return argument.name == request.name &&
             std::ranges::count(argument.links, buffer, &KernelArgument::Link::buffer) > 0;
    };
    return request.name.empty() || capture.buffers[buffer].name == request.name ||
           std::ranges::any_of(event.arguments, leadsThere);
  };
  std::optional<BufferAtEvent> best;
  std::tuple<bool, bool, std::size_t, bool, std::size_t> bestRank;
  std::vector<std::string> names;
  for (std::size_t index = request.event.value_or(0);
       index < (request.event ? *request.event + 1 : capture.events.size()); ++index) {
    const ProgramEvent& event = capture.events[index];
    for (const BufferUse& use : event.uses) {
      if (use.read.empty() && use.written.empty()) continue;
      const Allocation& buffer = capture.buffers[use.buffer];
      if (std::ranges::count(names, buffer.name) == 0 && names.size() < 20) names.push_back(buffer.name);
      // A counter that is downloaded last is seldom what is meant.
      constexpr std::size_t smallestPicture = 1024;
      const bool isDownload = event.kind == Kind::Download && request.name.empty();
      const std::tuple rank{request.event || buffer.bytes >= smallestPicture, isDownload, index,
                            isDownload == use.written.empty(), buffer.bytes};
      if (!isNamed(event, use.buffer) || (best && rank <= bestRank)) continue;
      best = {index, use.buffer};
      bestRank = rank;
    }
  }
  if (best) return *best;
  const std::string who = request.event ? fmt::format("Event {}", *request.event) : "The program";
  throw Error(names.empty()
                  ? who + " reads and writes no buffer."
                  : fmt::format("{} has no buffer '{}'; it has {}.", who, request.name, listed(names)));
}

ReadSource sourcesOf(const Capture& capture) {
  return [&capture](const std::string& file) { return std::string(textOf(capture, file)); };
}

ProgramOutcome judgeCapture(Recording recording, const std::vector<IgnoreRule>& ignored) {
  ProgramDiagnosis diagnosis = diagnoseProgram(recording.capture, ignored);
  return {std::move(recording), diagnosis.findings.empty() ? Verdict::Match : Verdict::Defect,
          std::move(diagnosis.findings), std::move(diagnosis.notes), ignored};
}

void judgeAgainst(ProgramOutcome& outcome, const ImageFile& reference, const BufferRequest& request,
                  const Job& job, Device& device) {
  const Capture& capture = outcome.capture();
  std::vector<BufferAtEvent> candidates;
  if (request.event || !request.name.empty()) candidates = {chooseBuffer(capture, request)};
  // Managed memory needs no download, so launches come next.
  for (const Kind kind :
       candidates.empty() ? std::vector{Kind::Download, Kind::Launch} : std::vector<Kind>()) {
    std::set<std::pair<std::size_t, std::size_t>> tried;
    for (std::size_t index = capture.events.size(); index-- > 0;) {
      for (const BufferUse& use : capture.events[index].kind == kind ? std::span(capture.events[index].uses)
                                                                     : std::span<const BufferUse>()) {
        const Allocation& buffer = capture.buffers[use.buffer];
        const bool isResult = kind == Kind::Download
                                  ? !use.read.empty()
                                  : !use.written.empty() && buffer.kind != Allocation::Kind::Device;
        if (isResult && buffer.bytes >= reference.image.layout().pixels() &&
            tried.emplace(use.buffer, use.read.bytes()).second)
          candidates.push_back({index, use.buffer});
      }
    }
  }
  std::optional<Image> picture;
  for (auto place = candidates.begin(); !picture && place != candidates.end(); ++place)
    picture = pictureLike(outcome.recording, outcome.compared = *place, reference.image.layout());
  if (!picture) {
    const auto isUnkept = [&](const BufferAtEvent& place) { return useAt(capture, place).after.empty(); };
    if (std::ranges::any_of(candidates, isUnkept))
      throw Error(
          "The capture did not keep the buffer to compare. --budget, --only, --skip and --count decide what "
          "it keeps.");
    const std::string problem =
        fmt::format("{} the size of {}, which is {}.",
                    request.event || !request.name.empty() ? "That buffer does not have" : "No download has",
                    reference.path.filename().string(), describe(reference.image.layout()));
    if (outcome.findings.empty() && !capture.programFailed())
      throw Error(problem + " --event and --buffer name another.");
    return outcome.notes.push_back(problem + " So nothing was compared.");
  }

  outcome.comparison = comparePictures(capture, outcome.compared, *picture, reference, job, device);
  append(outcome.notes, outcome.comparison->notes);
  const bool isExplained =
      !outcome.findings.empty() && outcome.findings.front().event <= outcome.compared.event;
  for (const Finding& finding : outcome.comparison->diagnosis.findings) {
    if (isExplained) {
      outcome.findings.front().consequences.push_back("Against the reference: " + finding.observation);
    } else if (std::ranges::any_of(outcome.ignored,
                                   [&](const IgnoreRule& rule) { return rule.covers(finding); })) {
      outcome.notes.push_back(
          fmt::format("Ignored {} in event {}: {}", nameOf(finding.cause), *finding.event, finding.message));
    } else {
      outcome.findings.push_back(finding);
    }
  }
  outcome.verdict = outcome.findings.empty()
                        ? std::min(outcome.comparison->diagnosis.verdict, Verdict::Rounding)
                        : Verdict::Defect;
}

ProgramOutcome compareCaptures(Recording first, const Recording& second, const Job& job, Device& device) {
  ProgramOutcome outcome{.recording = std::move(first), .otherRun = second.path};
  const Capture& capture = outcome.capture();
  const std::string otherName = second.path.filename();
  std::map<std::size_t, BufferShape> shapes;
  const LineUp twins = lineUp(capture, second.capture);
  if (twins.pairs.empty() && twins.onlyInFirst + twins.onlyInSecond > 0)
    throw Error("The two captures have no copy or launch in common, so they cannot be lined up.");
  std::size_t unkept = 0;
  for (const auto& [index, twin] : twins.pairs) {
    if (outcome.verdict == Verdict::Defect) break;
    const ProgramEvent& event = capture.events[index];
    const ProgramEvent& other = second.capture.events[twin];
    const auto buffersOf = [](const ProgramEvent& each) {
      return each.kind == Kind::Download && !each.uses.empty() ? std::vector{each.uses[0].buffer}
                                                               : outputsOf(each);
    };
    const std::vector<std::size_t> own = buffersOf(event);
    const std::vector<std::size_t> theirs = buffersOf(other);
    for (std::size_t place = 0;
         place < std::min(own.size(), theirs.size()) && outcome.verdict != Verdict::Defect; ++place) {
      const BufferAtEvent here{index, own[place]};
      const BufferUse& use = useAt(capture, here);
      const BufferUse& otherUse = useAt(second.capture, {twin, theirs[place]});
      unkept += use.after.empty() || otherUse.after.empty() ? 1 : 0;
      const bool readsAlike = event.kind != Kind::Download || use.read == otherUse.read;
      if (use.after.empty() || otherUse.after.empty() ||
          (use.after.data == otherUse.after.data && readsAlike))
        continue;

      if (!shapes.contains(here.buffer)) shapes[here.buffer] = guessShape(outcome.recording, here.buffer);
      const bool sameSize = capture.buffers[here.buffer].bytes == second.capture.buffers[theirs[place]].bytes;
      const auto whole = [](BufferShape shape) {  // every slice of a volume counts
        if (shape.form == BufferShape::Form::Volume)
          shape = {BufferShape::Form::Image, shape.element, shape.width, shape.rows(), 1, shape.pitch};
        return shape;
      };
      const BufferShape shape = whole(shapes[here.buffer]);
      const Image expected = pictureOf(second, theirs[place], otherUse.after,
                                       sameSize ? shape : whole(guessShape(second, theirs[place])))
                                 .image;
      const std::optional<Image> output =
          readsAlike ? pictureOf(outcome.recording, here.buffer, use.after, shape).image
                     : pictureLike(outcome.recording, here, expected.layout());
      const std::string start =
          fmt::format("This event, {}, is the first whose output differs from that in {}",
                      titleOf(event, capture), otherName);
      if (!output || output->layout().as(expected.type()) != expected.layout()) {
        Finding finding =
            inferred(Cause::Unexplained,
                     fmt::format("{}: {} has another size there.", start, capture.buffers[here.buffer].name),
                     "Compare runs on the same input, or check the sizes that this event is given.");
        finding.event = index;
        ProgramHistory(capture).addPlaces(finding, index);
        outcome.findings = {finding};
        outcome.verdict = Verdict::Defect;
        outcome.comparison.reset();
        continue;
      }
      Outcome compared = comparePictures(capture, here, *output, {second.path, expected}, job, device);
      if (compared.diagnosis.verdict <= outcome.verdict) continue;
      outcome.verdict = compared.diagnosis.verdict;
      outcome.findings = compared.diagnosis.findings;
      for (Finding& finding : outcome.findings)
        finding.message = fmt::format("{}, in {}. {}", start, finding.buffer, finding.message);
      outcome.compared = here;
      outcome.comparison = std::move(compared);
    }
  }
  if (twins.onlyInFirst > 0)
    outcome.notes.push_back(fmt::format("{} had no counterpart in {}, and could not be compared.",
                                        counted(twins.onlyInFirst, "event"), otherName));
  if (twins.onlyInSecond > 0)
    outcome.notes.push_back(
        fmt::format("{} has {} that this run lacks.", otherName, counted(twins.onlyInSecond, "event")));
  if (unkept > 0)
    outcome.notes.push_back(fmt::format("{} could not be compared, since a capture did not keep them.",
                                        counted(unkept, "buffer")));
  return outcome;
}

}  // namespace seamscope
