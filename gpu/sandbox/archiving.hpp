#pragma once

#include <cereal/types/map.hpp>

#include "core/capture/archiving.hpp"
#include "gpu/sandbox/messages.hpp"

// How each part of a message is written and read.
namespace cereal {

using namespace seamscope::sandbox;

template <typename Type, typename... Choices>
concept OneOf = (std::is_same_v<Type, Choices> || ...);

// Both processes come from one build, so plain values cross as their bytes.
template <typename Archive, OneOf<Schedule, DeviceImage, Allocate, Release, Fill, Transfer, Layout, Spacing,
                                  BufferId, TraceLimits, WarpRequest, AccessCounts>
                                Plain>
void serialize(Archive& archive, Plain& value) {
  archive(binary_data(&value, sizeof value));
}

template <typename Archive>
void serialize(Archive& archive, Image& image) {
  Layout layout = image.empty() ? Layout() : image.layout();
  archive(layout);
  if (layout.bytes() == 0) return;
  if constexpr (Archive::is_loading::value) image = Image(layout);
  archive(binary_data(image.data(), layout.bytes()));
}

SEAMSCOPE_FIELDS(Program::Entry, name, parameters, mostThreads, optedInSharedBytes)
SEAMSCOPE_FIELDS(Program::Variable, name, bytes, contents)
SEAMSCOPE_FIELDS(Program, source, files, entries, variables, build, sequential)
SEAMSCOPE_FIELDS(SourceMessage, place, text)
SEAMSCOPE_FIELDS(KernelInfo, signature, mostThreads, sharedBytes, bounded, optedInSharedBytes,
                 mostSharedBytes)
SEAMSCOPE_FIELDS(Occupancy, share, limit, blocks, registers, sharedBytes)
SEAMSCOPE_FIELDS(Packed<DeviceImage>::Link, offset, buffer, sampling, name, displacement)
SEAMSCOPE_FIELDS(Packed<DeviceImage>, bytes, links)
SEAMSCOPE_FIELDS(Packed<BufferId>::Link, offset, buffer, sampling, name, displacement)
SEAMSCOPE_FIELDS(Packed<BufferId>, bytes, links)
SEAMSCOPE_FIELDS(Launch, kernel, grid, block, sharedBytes, arguments)
SEAMSCOPE_FIELDS(Buffer, name, layout, contents, image, spacing, encoding, planes)
SEAMSCOPE_FIELDS(Output, buffer, searched, knownUnwritten, shape)
SEAMSCOPE_FIELDS(Plan, buffers, launches, outputs, repeatableFrom, program, timeoutSeconds)
SEAMSCOPE_FIELDS(Walk, memory, layout, pitch, fixedLayout, planar, buffer, step, reach, accessBytes, actor)
SEAMSCOPE_FIELDS(Reach, begin, end, read, atomic, step, ofFirstThread, written)
SEAMSCOPE_FIELDS(Trace, hazards, walks, maps, untouched, wroteAll, fault, launches, gaps, smaller, overrun,
                 reaches, kernels, threads)
SEAMSCOPE_FIELDS(ThreadMap, order, patch, block, ranks, period)
SEAMSCOPE_FIELDS(HistoryQuery, buffer, starts, bytes, launches, withReads, valueOfRun, onlyWriter)
SEAMSCOPE_FIELDS(RecordedAccess, actor, launch, memory, shared, buffer, row, column, subscript, bytes,
                 contents, flaw, writtenByBlock, indirect, depth)
SEAMSCOPE_FIELDS(MissingWrite, reason, launch, grid, block, thread, store, condition)
SEAMSCOPE_FIELDS(BufferPart, buffer, region, bytes)
SEAMSCOPE_FIELDS(ByteHistory, writes, earlierWrites, reads, contents, missing, cover, surroundings, gaps)
SEAMSCOPE_FIELDS(ExampleWarp, request, block, warp, memory, buffer, layout, pitch, picture)
SEAMSCOPE_FIELDS(LineCost, place, shared, access, counts, example)
SEAMSCOPE_FIELDS(PaddingTrial, array, row, paddedRow, isFlat, passes, paddedPasses)
SEAMSCOPE_FIELDS(KernelCost, kernel, block, launches, blocks, blocksCounted, idleThreads, input,
                 fetchesPerPixel, withAxesExchanged, paddings, lines)
SEAMSCOPE_FIELDS(MemoryCost, kernels, gaps)
SEAMSCOPE_FIELDS(Load, program, schedule)
SEAMSCOPE_FIELDS(Describe, kernel)
SEAMSCOPE_FIELDS(Occupy, launch)
SEAMSCOPE_FIELDS(Run, launches, values, schedule)
SEAMSCOPE_FIELDS(Follow, plan, limits)
SEAMSCOPE_FIELDS(Explain, slot, plan, query)
SEAMSCOPE_FIELDS(CountMemory, plan, budget)
SEAMSCOPE_FIELDS(Reply, status, messages, fault, kernel, occupancy, address, milliseconds, trace, history,
                 memory)

}  // namespace cereal
