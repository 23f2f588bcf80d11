#pragma once

#include "core/trace/warp_request.hpp"
#include "gpu/memory/control_flow.hpp"

namespace seamscope::memory {

struct SeenRequest {
  /// A lane in another memory than the first lane's has an offset far outside that one.
  WarpRequest request;
  const Memory* memory = nullptr;
  const tracer::Site* site = nullptr;
};

/// The emulator runs one thread after another. This walks the paths of 32 of them together as a GPU would,
/// parting at a branch and meeting again after it, and so finds the requests that their warp makes.
class Lockstep {
 public:
  using Sink = std::function<void(const SeenRequest&)>;

  Lockstep(const ThreadPaths& threads, const ControlFlow& flow, tracer::Sites& sites, Sink sink)
      : threads_(threads), flow_(flow), sites_(sites), sink_(std::move(sink)) {}

  /// `ranks` are the threads of its lanes.
  void runWarp(std::span<const std::size_t> ranks);

 private:
  std::uint32_t nextOf(int lane) const {
    return next_[lane] == ends_[lane] ? ThreadPaths::exitNode : next_[lane]->node;
  }
  std::uint32_t lanesAt(std::uint32_t node, std::uint32_t lanes) const;
  void runUntil(std::uint32_t join, std::uint32_t lanes);
  void execute(std::uint32_t node, std::uint32_t lanes);
  /// Whether it is another field of the struct that the parts are of.
  bool continuesParts(std::uint32_t node, const SeenRequest& seen) const;
  void deliverParts();

  const ThreadPaths& threads_;
  const ControlFlow& flow_;
  tracer::Sites& sites_;
  Sink sink_;
  std::array<const Step*, lanesPerWarp> next_{};
  std::array<const Step*, lanesPerWarp> ends_{};
  /// The last requests, and their nodes, while they may be one access that g++ has taken apart.
  std::vector<std::pair<std::uint32_t, SeenRequest>> parts_;
};

}  // namespace seamscope::memory
