#include "gui/stage/show.hpp"

namespace seamscope {
namespace {

/// From the current scene, the most urgent first.
constexpr std::array preparedDistances{0, 1, -1, 2, 3, 4};

}  // namespace

Show::Show(Tour tour, int index, const std::string& device, bool wraps)
    : tour_(std::move(tour)), wraps_(wraps), crew_(device) {
  pause_.setSingleShot(true);
  pause_.setInterval(300);
  connect(&pause_, &QTimer::timeout, this, &Show::schedule);
  goTo(index);
}

std::optional<int> Show::neighbour(int distance) const {
  const int index = wraps_ ? ((index_ + distance) % count() + count()) % count() : index_ + distance;
  return index >= 0 && index < count() ? std::optional(index) : std::nullopt;
}

std::shared_ptr<const Take> Show::prepared(int index) const {
  return prepared_.contains(index) ? prepared_.at(index) : nullptr;
}

void Show::goTo(int index) {
  index_ = index;
  scene_ = tour_.scenes.at(index);
  reframed_ = edited_ = false;
  std::erase_if(prepared_, [this](const auto& entry) {
    return std::ranges::none_of(preparedDistances, [&](int distance) {
      return neighbour(distance) == entry.first || neighbour(-distance) == entry.first;
    });
  });
  if (!prepared_.contains(index) && !(progress() != nullptr && preparing_ == index)) prepare(index);
  adopt(prepared(index));
}

void Show::reframe(const std::function<void(Framing&)>& change) {
  change(scene_.framing);
  reframed_ = true;
  emit changed();
  schedule();
}

void Show::edit(const std::function<void(TourScene&)>& change) {
  if (take_ && take_->failure.isEmpty()) scene_.image.open = take_->document;
  scene_.outcome = nullptr;
  change(scene_);
  edited_ = true;
  shootCurrent(nullptr);
  adopt(nullptr);
}

void Show::adopt(std::shared_ptr<const Take> take) {
  take_ = std::move(take);
  pause_.start();
  emit changed();
  schedule();
}

void Show::schedule() {
  if (progress() != nullptr || !take_) return;
  const bool loops = scene_.framing.loop && take_->failure.isEmpty() && !scene_.isSeries();
  for (const int distance : preparedDistances) {
    const std::optional<int> index = neighbour(distance);
    // A loop waits for the next scene alone, or it would stand still when it is first seen.
    if (index && !prepared_.contains(*index) && (loops ? distance == 1 : distance != 0))
      return prepare(*index);
  }
  if (loops && !pause_.isActive()) shootCurrent(take_);
}

void Show::prepare(int index) {
  preparing_ = index;
  crew_.shoot(tour_.scenes.at(index), nullptr, [this, index](const std::shared_ptr<const Take>& take) {
    prepared_[index] = take;
    if (index == index_ && !take_) return adopt(take);
    emit preparedAhead();
    schedule();
  });
}

void Show::shootCurrent(const std::shared_ptr<const Take>& earlier) {
  preparing_.reset();
  if (earlier) edited_ = true;
  crew_.shoot(scene_, earlier, [this](const std::shared_ptr<const Take>& take) {
    edited_ ? adopt(take) : schedule();  // or else the presenter has stepped on
  });
}

}  // namespace seamscope
