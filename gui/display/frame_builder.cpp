#include "gui/display/frame_builder.hpp"

#include <fmt/core.h>

#include "core/support/text.hpp"
#include "gui/display/opengl.hpp"

namespace seamscope {
namespace {

std::string whyTooLarge(const Layout& layout) {
  GLint longestSide = 0;
  gl().glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longestSide);
  if (std::max(layout.width, layout.height) <= longestSide) return "";
  return fmt::format(
      "This display shows images of up to {} pixels a side. The verdict and saving still work.",
      grouped(longestSide));
}

}  // namespace

void FrameBuilder::begin(const Job& job, const DeviceInfo& device, Listener listener) {
  block_ = job.block;
  frame_.device = device;
  listener_ = std::move(listener);
}

void FrameBuilder::inputReady(const Image& input) {
  if (!input_.isSameAs(input)) {
    input_ = reference_ = {};
    unwritten_ = undecided_ = nullptr;
    frame_ = {.input = input.layout(), .device = frame_.device, .whyNotShown = whyTooLarge(input.layout())};
    pool_.dropOtherSizes(input.layout());
    if (frame_.whyNotShown.empty()) {
      frame_[View::Input] = {pool_.copyOf(input), displayRange(input)};
      pyramids_.average(*frame_[View::Input].texture);
    }
    input_ = input;
  }
  pool_.dropIdle();
  frame_[View::Input].block = block_;
  publish(View::Input);
}

void FrameBuilder::resultReady(Device& device, const DeviceResult& result) {
  if (!frame_.whyNotShown.empty()) return;
  pool_.dropOtherSizes(frame_.input);  // the views have let go of the last image by now
  // The result is seen in the reference's range. Until that is known, the last one is the best guess.
  const bool likeLast = !reference_.empty() && reference_.layout() == result.output.layout;
  const DisplayRange range = frame_[likeLast ? View::Reference : View::Input].range;
  frame_[View::Result] = {bringToScreen(device, result.output), range, block_};
  pyramids_.average(*frame_[View::Result].texture);
  unwritten_ = result.unwritten ? bringToScreen(device, *result.unwritten) : nullptr;
}

// Only now, so that a result whose heatmap follows at once costs the window one repaint and not two.
void FrameBuilder::waitingForReference() {
  if (frame_.whyNotShown.empty()) publish(View::Result);
}

void FrameBuilder::referenceReady(const Reference& reference) {
  if (!frame_.whyNotShown.empty()) return;
  Picture& expected = frame_[View::Reference];
  if (!reference_.isSameAs(reference.image)) {
    reference_ = {};
    expected = {pool_.copyOf(reference.image), displayRange(reference.image)};
    pyramids_.average(*expected.texture);
    undecided_ = reference.undecided.empty() ? nullptr : pool_.copyOf(reference.undecided);
    reference_ = reference.image;
  }
  expected.block = block_;
  frame_[View::Result].range = expected.range;

  const std::shared_ptr<Texture> errors = pool_.take(Pyramids::errorLayout(frame_.input));
  const double largest = pyramids_.compare({*frame_[View::Result].texture, *expected.texture,
                                            unwritten_.get(), undecided_.get(), reference.tolerance},
                                           *errors);
  frame_[View::Heatmap] = {errors, {reference.tolerance, largest}, block_};
  publish(View::Heatmap);
}

std::shared_ptr<Texture> FrameBuilder::bringToScreen(Device& device, const DeviceImage& image) {
  std::string& refusal = noInterop_[device.info().id];
  if (refusal.empty()) {
    try {
      frame_.whyReadBack.clear();
      return pool_.copyOf(device, image);
    } catch (const InteropUnavailable& error) {
      refusal = error.what();
    }
  }
  frame_.whyReadBack = refusal;
  return pool_.copyOf(download(device, image));
}

void FrameBuilder::publish(View newest) {
  gl().glFinish();  // here, so that no view ever waits for a texture
  frame_.newest = newest;
  listener_(frame_);
}

}  // namespace seamscope
