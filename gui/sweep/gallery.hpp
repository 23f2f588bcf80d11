#pragma once

#include "gui/display/picture_worker.hpp"
#include "gui/inspect/inspection.hpp"
#include "gui/sweep/sweep_model.hpp"
#include "gui/sweep/tile.hpp"

namespace seamscope {

/// A tile for each block size, with one camera and one scale of heat.
class Gallery : public QWidget {
  Q_OBJECT

 public:
  /// Each tile holds a full picture in graphics memory.
  static constexpr std::size_t mostTiles = 24;

  struct Showing {
    /// Result or Heatmap.
    View view = View::Heatmap;
    /// The tile whose result stands in for the CPU reference.
    std::optional<std::size_t> against;
    DifferenceStyle style;
    bool operator==(const Showing&) const = default;
  };

  Gallery(const SweepModel& model, Session& session, const Inspection& inspection, PictureWorker& pictures);
  ~Gallery() override;

  Camera& camera() { return camera_; }
  /// The style is the inspection's.
  void setShowing(View view, std::optional<std::size_t> against);

  /// Whether every finished block has its picture.
  bool isUpToDate() const;

 signals:
  /// The current job is to be seen in the views.
  void opened();
  /// What one legend says of all tiles.
  void scaleChanged(const seamscope::Picture& picture);

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { arrange(); }
  void showEvent(QShowEvent* /*event*/) override { refresh(); }

 private:
  /// The picture of one block, and of those that share its pixels.
  struct Drawing {
    Image output;
    Picture picture;
    std::uint64_t differing = 0;
    PictureWorker::Ticket ticket;
  };

  void makeTiles();
  void arrange();
  void choose(std::size_t index);
  void dropTiles();
  void refresh();
  std::shared_ptr<Drawing> drawingFor(const SweptBlock& swept);
  void aim();
  void present();
  Tile::Caption captionOf(std::size_t index, const std::vector<BlockSize>& fastest) const;

  const SweepModel& model_;
  Session& session_;
  const Inspection& inspection_;
  PictureWorker& pictures_;
  Camera camera_;
  Showing showing_;

  std::vector<BlockSize> tiled_;
  QList<Tile*> tiles_;
  /// For the first so many blocks; null for one that did not launch.
  std::vector<std::shared_ptr<Drawing>> drawings_;
  QSize imageSize_;
  /// Until the user moves the camera, it goes to the first defect.
  bool aiming_ = true;
};

}  // namespace seamscope
