#include "gui/model/tour/program_keys.hpp"

#include "core/recipe/recipe.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

// In the order of BufferShape::Form, and of a volume's axes.
const std::vector<std::string> formWords{"image", "planar", "nv12", "volume", "table"};
const std::vector<std::string> axisWords{"x", "y", "z"};

std::size_t wholeNumberOf(const TomlReader::Node& node, std::size_t lowest, std::size_t highest = INT32_MAX) {
  const std::string text = TomlReader::textOf(node);
  if (const auto number = parseWholeNumber(text, lowest, highest)) return *number;
  throw Error(
      fmt::format("This takes a whole number from {} to {}, not '{}'.", lowest, grouped(highest), text));
}

void readSampleType(const TomlReader::Node& node, ElementType& element) {
  using enum ElementType::Kind;
  std::vector<ElementType> types;
  std::vector<std::string> names;
  for (const ElementType::Kind kind : {Unsigned, Signed, Real}) {
    for (std::size_t bytes = kind == Real ? 2 : 1; bytes <= 8; bytes *= 2) {
      types.push_back({kind, bytes, element.lanes});
      names.push_back(nameOf(ElementType{kind, bytes}));
    }
  }
  element = types.at(TomlReader::choiceOf<std::size_t>(node, names));
}

BufferShape readShape(const TomlReader& file, const TomlReader::Node& table) {
  using Node = TomlReader::Node;
  BufferShape shape{.form = BufferShape::Form::Image};
  const auto side = [](std::size_t& size) {
    return [&size](const Node& node) { size = wholeNumberOf(node, 1); };
  };
  file.readKeys(
      table,
      {{"form",
        [&](const Node& node) { shape.form = TomlReader::choiceOf<BufferShape::Form>(node, formWords); }},
       {"type", [&](const Node& node) { readSampleType(node, shape.element); }},
       {"channels", [&](const Node& node) { shape.element.lanes = wholeNumberOf(node, 1, 4); }},
       {"width", side(shape.width)},
       {"height", side(shape.height)},
       {"depth", side(shape.depth)},
       {"pitch", [&](const Node& node) { shape.pitch = wholeNumberOf(node, 0); }}});
  return shape;
}

std::string shapeLine(const BufferShape& shape) {
  return fmt::format(
      R"(shape = {{ form = "{}", type = "{}", channels = {}, width = {}, height = {}, depth = {}, pitch = {} }})"
      "\n",
      formWords.at(static_cast<std::size_t>(shape.form)),
      nameOf(ElementType{shape.element.kind, shape.element.bytes}), shape.element.lanes, shape.width,
      shape.height, shape.depth, shape.pitch);
}

}  // namespace

TomlReader::Keys programKeys(const TomlReader& file, SceneProgram& program) {
  using Node = TomlReader::Node;
  ProgramRequest& request = program.request;
  program.folder = absolute(file.path()).parent_path();
  const auto paths = [&file](std::vector<std::string>& list) {
    return file.each([&](const Node& node) { list.push_back(absolute(file.pathOf(node))); });
  };
  return {{"program", paths(request.sources)},
          {"include", paths(request.includeFolders)},
          {"defines", file.each([&](const Node& node) {
             request.defines.push_back(parseDefine(TomlReader::textOf(node)));
           })},
          {"arguments",
           file.each([&](const Node& node) { request.arguments.push_back(TomlReader::textOf(node)); })},
          {"capture", [&](const Node& node) { program.capture = file.pathOf(node); }},
          {"ignore", file.each([&](const Node& node) {
             program.ignored.push_back(parseIgnoreRule(TomlReader::textOf(node), "'ignore'"));
           })},
          {"event", [&](const Node& node) { program.place.event = wholeNumberOf(node, 0); }},
          {"buffer", [&](const Node& node) { program.place.name = TomlReader::textOf(node); }},
          {"shape", [&](const Node& node) { program.shape = readShape(file, node); }},
          {"slice", [&](const Node& node) { program.slice.index = wholeNumberOf(node, 0); }},
          {"slice_axis",
           [&](const Node& node) { program.slice.axis = TomlReader::choiceOf<int>(node, axisWords); }}};
}

std::string programText(const SceneProgram& program, const std::filesystem::path& folder) {
  const auto near = [&](const std::filesystem::path& path) {
    return proximate(path, absolute(folder / ".")).string();
  };
  const auto allNear = [&](std::vector<std::string> paths) {
    std::ranges::transform(paths, paths.begin(), near);
    return paths;
  };
  const ProgramRequest& request = program.request;
  std::string lines = !program.capture.empty()
                          ? keyLine("capture", near(program.capture))
                          : keyLine("program", allNear(request.sources)) +
                                keyLine("include", allNear(request.includeFolders)) +
                                keyLine("defines", request.defines) + keyLine("arguments", request.arguments);
  std::vector<std::string> ignored;
  ignored.reserve(program.ignored.size());
  for (const IgnoreRule& rule : program.ignored) ignored.push_back(describe(rule));
  lines += keyLine("ignore", ignored);
  if (program.place.event) lines += fmt::format("event = {}\n", *program.place.event);
  lines += keyLine("buffer", program.place.name);
  if (program.shape) lines += shapeLine(*program.shape);
  if (program.slice.index) lines += fmt::format("slice = {}\n", *program.slice.index);
  if (program.slice.axis != VolumeSlice().axis)
    lines += keyLine("slice_axis", axisWords.at(program.slice.axis));
  return lines;
}

}  // namespace seamscope
