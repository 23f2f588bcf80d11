#include "core/html/markup.hpp"

#include <fmt/format.h>
#include <cereal/external/base64.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include "core/array/opencv.hpp"
#include "core/support/text.hpp"

namespace seamscope {

Markup::Markup(std::string_view text) {
  const std::string valid = validUtf8(text);
  text = valid;
  for (std::size_t special = 0; (special = text.find_first_of("&<>\"'")) != std::string_view::npos;) {
    html_ += fmt::format("{}&#{};", text.substr(0, special), int{text[special]});
    text.remove_prefix(special + 1);
  }
  html_ += text;
}

Markup Markup::filled(std::string_view pattern, const std::vector<Markup>& parts) {
  Markup whole;
  for (const Markup& part : parts) {
    const std::size_t place = pattern.find("{}");
    whole.html_ += pattern.substr(0, place);
    whole += part;
    pattern = pattern.substr(place).substr(2);
  }
  whole.html_ += pattern;
  return whole;
}

Markup tableOf(const std::vector<std::vector<std::string>>& table) {
  Markup rows;
  for (const std::vector<std::string>& row : table) {
    Markup cells;
    for (const std::string& cell : row)
      cells += rows.html().empty() ? Markup::of("<th>{}</th>", {cell}) : Markup::of("<td>{}</td>", {cell});
    rows += Markup::of("<tr>{}</tr>", {cells});
  }
  return Markup::of(R"(<div class="scroll"><table>{}</table></div>)", {rows});
}

std::string dataUrl(std::string_view mediaType, std::string_view bytes) {
  return fmt::format(
      "data:{};base64,{}", mediaType,
      cereal::base64::encode(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
}

std::string pngUrl(const Image& picture) {
  cv::Mat bgr;
  cv::cvtColor(asMat(picture), bgr, cv::COLOR_RGB2BGR);
  std::vector<unsigned char> bytes;
  cv::imencode(".png", bgr, bytes, {cv::IMWRITE_PNG_COMPRESSION, 3});
  return dataUrl("image/png", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace seamscope
