#pragma once

#include "core/job/checker.hpp"
#include "gui/display/frame.hpp"
#include "gui/display/pyramids.hpp"
#include "gui/display/texture_pool.hpp"

namespace seamscope {

/// Turns a check's pictures into textures as they appear, on the checker's thread, whose shared context must
/// be current for as long as this lives. The devices outlive it.
class FrameBuilder final : public CheckObserver {
 public:
  using Listener = std::function<void(const Frame&)>;

  /// Call it before each check. The listener gets a frame whenever there is more to show.
  void begin(const Job& job, const DeviceInfo& device, Listener listener);

  void inputReady(const Image& input) override;
  void resultReady(Device& device, const DeviceResult& result) override;
  void waitingForReference() override;
  void referenceReady(const Reference& reference) override;

 private:
  std::shared_ptr<Texture> bringToScreen(Device& device, const DeviceImage& image);
  void publish(View newest);

  TexturePool pool_;
  Pyramids pyramids_;
  Listener listener_;
  Frame frame_;
  BlockSize block_;
  /// What the frame's textures were made from, so that they are made again only when it changes.
  Image input_;
  Image reference_;
  std::shared_ptr<Texture> unwritten_;
  std::shared_ptr<Texture> undecided_;
  /// Why, for each device that has refused once.
  std::map<std::string, std::string> noInterop_;
};

}  // namespace seamscope
