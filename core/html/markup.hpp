#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "core/array/image.hpp"

namespace seamscope {

/// HTML. Text becomes it only by being escaped, so a user's words cannot end up as tags. It is valid UTF-8.
class Markup {
 public:
  Markup() = default;
  Markup(std::string_view text);
  Markup(const std::string& text) : Markup(std::string_view(text)) {}
  Markup(const char* text) : Markup(std::string_view(text)) {}

  /// `pattern` is the program's own HTML, with a {} for each part.
  template <std::size_t Length>
  static Markup of(const char (&pattern)[Length], const std::vector<Markup>& parts = {}) {
    return filled(pattern, parts);
  }

  Markup& operator+=(const Markup& more) {
    html_ += more.html_;
    return *this;
  }
  const std::string& html() const { return html_; }

 private:
  static Markup filled(std::string_view pattern, const std::vector<Markup>& parts);

  std::string html_;
};

/// The first row is the headings.
Markup tableOf(const std::vector<std::vector<std::string>>& table);

/// A `data:` URL.
std::string dataUrl(std::string_view mediaType, std::string_view bytes);
/// Of an RGB u8 picture.
std::string pngUrl(const Image& picture);

}  // namespace seamscope
