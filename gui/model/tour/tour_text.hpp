#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace seamscope {

/// A tour's file as its author wrote it, cut into scenes. A change leaves all other text as it is, and the
/// comments directly above a scene go where it goes. The result need not be a valid tour.
class TourText {
 public:
  /// Throws an Error unless it is TOML in which each scene has a [[scene]] line.
  TourText(const std::string& text, std::filesystem::path path);

  std::string text() const;
  /// Without the comments above it.
  std::string scene(int index) const { return scenes_.at(index).body; }

  /// `value` is TOML. An empty one removes the key.
  void setKey(int index, const std::string& key, const std::string& value);
  void insert(int index, const std::string& scene);
  void replace(int index, const std::string& scene);
  void remove(int index);
  void move(int from, int to);

 private:
  struct Scene {
    std::string comments;
    std::string body;
  };

  std::string withOwnLineEnds(const std::string& lines) const;
  /// Puts one empty line between each scene and the next.
  void separateScenes();

  std::filesystem::path path_;
  std::string lineEnd_;
  std::string head_;
  std::vector<Scene> scenes_;
};

/// The text with that number as its version. Throws an Error unless it is TOML.
std::string withVersion(const std::string& text, int version, const std::filesystem::path& path);

}  // namespace seamscope
