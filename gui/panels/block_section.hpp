#pragma once

#include "gui/panels/section.hpp"

class QLabel;
class QSpinBox;
class QToolButton;

namespace seamscope {

/// The block's shape. An illegal one can be entered: its launch then says what the device allows.
class BlockSection : public Section {
  Q_OBJECT

 public:
  explicit BlockSection(const Job& job);

  void store(Job& job) const override { job.block = block(); }
  void load(const Job& job) override { setBlock(job.block); }

 private:
  BlockSize block() const;
  void setBlock(BlockSize block);
  void describeBlock();

  QSpinBox* width_;
  QSpinBox* height_;
  QLabel* threads_;
  std::vector<std::pair<BlockSize, QToolButton*>> presets_;
};

}  // namespace seamscope
