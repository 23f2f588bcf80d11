#include "gpu/sandbox/messages.hpp"

#include <sys/mman.h>

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

namespace cereal {

using namespace seamscope;
using namespace seamscope::sandbox;

template <typename Type, typename... Choices>
concept OneOf = (std::is_same_v<Type, Choices> || ...);

// Both processes come from one build, so plain values cross as their bytes.
template <typename Archive,
          OneOf<Schedule, Extent, DeviceImage, Sampling, Allocate, Release, Fill, Transfer> Plain>
void serialize(Archive& archive, Plain& value) {
  archive(binary_data(&value, sizeof value));
}

#define FIELDS(Type, ...)                                                                                \
  template <typename Archive>                                                                            \
  void serialize(Archive& archive, Type& value) { /* NOLINT(bugprone-macro-parentheses): it is a type */ \
    auto& [__VA_ARGS__] = value;                                                                         \
    archive(__VA_ARGS__);                                                                                \
  }
FIELDS(Program::Entry, name, parameters, mostThreads)
FIELDS(Program::Variable, name, bytes, contents)
FIELDS(Program, source, files, entries, variables, build, sequential)
FIELDS(SourcePlace, file, line)
FIELDS(SourceMessage, place, text)
FIELDS(KernelInfo, signature, mostThreads, sharedBytes, bounded)
FIELDS(Occupancy, share, limit, blocks, registers, sharedBytes)
FIELDS(Packed<DeviceImage>::Link, offset, buffer, sampling, name)
FIELDS(Packed<DeviceImage>, bytes, links)
FIELDS(Load, program, schedule)
FIELDS(Describe, kernel)
FIELDS(Occupy, launch)
FIELDS(Run, launches, values, schedule)
FIELDS(Reply, status, messages, fault, kernel, occupancy, address, milliseconds)
#undef FIELDS

template <typename Archive>
void serialize(Archive& archive, Launch& launch) {
  archive(launch.kernel, launch.grid, launch.block, launch.sharedBytes);
}

}  // namespace cereal

namespace seamscope::sandbox {
namespace {

template <typename Message>
bool sendMessage(const Descriptor& socket, const Message& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(message);
  const std::size_t count = stream.view().size();
  return socket.send(&count, sizeof count) && socket.send(stream.view().data(), count);
}

template <typename Message>
bool receiveMessage(const Descriptor& socket, Message& message) {
  std::size_t count = 0;
  if (!socket.receive(&count, sizeof count)) return false;
  std::string bytes(count, '\0');
  if (!socket.receive(bytes.data(), count)) return false;
  std::istringstream stream(std::move(bytes));
  cereal::BinaryInputArchive{stream}(message);
  return true;
}

}  // namespace

bool send(const Descriptor& socket, const Request& request) {
  return sendMessage(socket, request);
}

bool send(const Descriptor& socket, const Reply& reply) {
  return sendMessage(socket, reply);
}

bool receive(const Descriptor& socket, Request& request) {
  return receiveMessage(socket, request);
}

bool receive(const Descriptor& socket, Reply& reply) {
  return receiveMessage(socket, reply);
}

void Unmap::operator()(Board* board) const {
  munmap(board, sizeof(Board));
}

std::unique_ptr<Board, Unmap> mapBoard(const Descriptor& memory) {
  void* address = mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED, memory.number(), 0);
  if (address == MAP_FAILED) throw OutOfMemory("There is not enough memory for a child process.");
  return std::unique_ptr<Board, Unmap>(static_cast<Board*>(address));
}

}  // namespace seamscope::sandbox
