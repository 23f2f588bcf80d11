#include "gui/files/file_watch.hpp"

namespace seamscope {

FileWatch::FileWatch() {
  poll_.setInterval(200);
  connect(&poll_, &QTimer::timeout, this, &FileWatch::look);
}

void FileWatch::follow(const Document& document) {
  path_ = document.path;
  known_ = lastSeen_ = document.stamp;
  path_.isEmpty() ? poll_.stop() : poll_.start();
}

void FileWatch::look() {
  const FileStamp stamp = FileStamp::of(path_);
  const bool atRest = std::exchange(lastSeen_, stamp) == stamp;
  if (paused_ || !atRest || stamp == known_ || stamp.bytes == 0) return;
  known_ = stamp;
  emit changed(path_);
}

}  // namespace seamscope
