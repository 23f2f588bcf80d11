#pragma once

#include <list>

#include "core/plan/device.hpp"
#include "gui/display/texture.hpp"

namespace seamscope {

/// Owns the worker's textures, and reuses those that no frame holds: making one and registering it with CUDA
/// takes far longer than filling it. The worker's context must be current for every call.
class TexturePool {
 public:
  /// Its contents are undefined.
  std::shared_ptr<Texture> take(const Layout& layout);

  /// A texture filled on the device. Throws InteropUnavailable.
  std::shared_ptr<Texture> copyOf(Device& device, const DeviceImage& image);
  std::shared_ptr<Texture> copyOf(const Image& image);

  // These delete only textures that no frame holds.
  void dropOtherSizes(const Layout& current);
  /// Once for each job: those that several jobs have passed over.
  void dropIdle();

 private:
  struct Entry {
    explicit Entry(const Layout& layout) : texture(std::make_shared<Texture>(layout)) {}
    ~Entry() {
      links.clear();
      texture->destroy();
    }
    bool isFree() const { return texture.use_count() == 1; }

    std::shared_ptr<Texture> texture;
    /// One for each part.
    std::vector<std::unique_ptr<TextureLink>> links;
    const Device* linkedTo = nullptr;
    int idleJobs = 0;
  };

  Entry& freeEntry(const Layout& layout);

  std::list<Entry> entries_;
};

}  // namespace seamscope
