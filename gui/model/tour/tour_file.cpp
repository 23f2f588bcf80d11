#include "gui/model/tour/tour_file.hpp"

#include <fmt/format.h>

#include "core/command/command_line.hpp"
#include "core/options/job_text.hpp"
#include "core/options/job_toml.hpp"

#include "core/options/recipe_file.hpp"
#include "core/options/toml_file.hpp"
#include "core/support/text_file.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/tour/built_in_tour.hpp"
#include "gui/model/tour/caption.hpp"
#include "gui/model/tour/program_keys.hpp"
#include "gui/model/tour/scene_warps.hpp"
#include "gui/model/tour/view_keys.hpp"

namespace seamscope {
namespace {

class SceneReader : TomlReader {
 public:
  SceneReader(const TomlReader& file, int version) : TomlReader(file), version_(version) {}

  TourScene read(const Node& node) {
    const toml::node_view table(node);
    if (version_ == 1) refuseNewerKeys(node);
    job_.workload = ComparedFiles(ImageFile());
    const bool hasJob = table["filter"] || table["kernel"] || table["image"] || table["reference"];
    if (table["program"] || table["capture"]) {
      readProgram(node);
    } else if (!hasJob && (table["title"] || table["text"])) {
      scene_.textOnly = true;
      readKeys(node, wordKeys());
    } else {
      readJob(node);
    }
    if (!table["code"]) scene_.viewSettings.code = !scene_.viewSettings.lines.empty();
    return scene_;
  }

 private:
  /// An older Seamscope would refuse such a file for an unknown key, and not for its version.
  void refuseNewerKeys(const Node& node) {
    Keys newer = newerKeys();
    newer.insert({{"program", {}}, {"capture", {}}});
    forEachKey(node, [&](const std::string& key, const Node& /*value*/) {
      if (newer.contains(key))
        throw Error(fmt::format("'{}' needs 'version = 2' at the top of the file.", key));
    });
  }

  Keys newerKeys() {
    Keys keys = newerViewKeys(scene_.viewSettings);
    keys.merge(textKeys());
    return keys;
  }

  Keys textKeys() {
    return {{"title", [this](const Node& node) { scene_.title = textOf(node); }},
            {"text", each([this](const Node& node) {
               scene_.text += (scene_.text.empty() ? "" : "\n") + textOf(node);
             })},
            {"marks", [this](const Node& node) { scene_.marks = choiceOf<Marks>(node, markWords); }}};
  }

  Keys wordKeys() {
    const auto caption = [this](std::string& text) {
      return [this, &text](const Node& node) { requireKnownFigures(text = textOf(node), version_); };
    };
    Keys keys{{"caption", caption(scene_.caption)}, {"emulated_caption", caption(scene_.emulatedCaption)}};
    if (version_ > 1) keys.merge(textKeys());
    return keys;
  }

  /// Those of any scene that has a picture.
  Keys shownKeys() {
    Keys keys = viewKeys(*this, scene_.viewSettings);
    keys.merge(wordKeys());
    if (version_ > 1) keys.merge(newerKeys());
    return keys;
  }

  void readProgram(const Node& node) {
    SceneProgram& program = scene_.program.emplace();
    ViewSettings& view = scene_.viewSettings;
    view.views = {View::Result};
    Keys keys = shownKeys();
    keys.merge(programKeys(*this, program));
    keys["events"] = [&](const Node& value) { view.events = flagOf(value); };
    keys.erase("loop");
    readKeys(node, keys);
    if (program.capture.empty() == program.request.sources.empty())
      throw Error("A scene has either a 'program' with at least one source, or a 'capture'.");
    if (view.times) throw Error("The view 'times' needs 'blocks' or 'variants'.");
  }

  void readJob(const Node& node) {
    // These two are read first, since the other keys depend on them or override them.
    const toml::node_view table(node);
    if (table["filter"] && table["kernel"]) throw Error("A scene runs a 'filter' or a 'kernel', not both.");
    if (const Node* kernel = table["kernel"].node()) at(*kernel, [&] { readKernel(*kernel); });
    if (const Node* filter = table["filter"].node())
      at(*filter, [&] { job_.workload = FilterWorkload(textOf(*filter)); });
    Keys keys = shownKeys();
    for (Keys more : {imageKeys(), sceneKeys(*this, job_), workloadKeys(), seriesKeys()}) keys.merge(more);
    readKeys(node, keys);
    finishImage();
    if (job_.abilities().runsKernel == (scene_.image.files.size() > 1))
      throw Error(version_ == 1
                      ? "A scene needs one of 'filter', 'kernel' and 'reference'."
                      : "A scene needs one of 'filter', 'kernel', 'reference', 'program' and 'capture', "
                        "unless it has only a 'title' or a 'text'.");
    finishJob();
  }

  void readKernel(const Node& node) {
    if (node.is_table()) {
      job_ = readRecipeTable(*this, node);
      if (recipeIn(job_)->source.empty()) throw Error("The kernel names no file; add source = \"FILE.cu\".");
      return;
    }
    const std::filesystem::path file = pathOf(node);
    job_.workload = KernelWorkload(Recipe{file});
    try {
      if (isRecipeFile(file)) job_ = loadRecipe(file);
    } catch (const Error& error) {  // another file's fault, which the other scenes need not share
      scene_.problem = error.what();
    }
  }

  Keys imageKeys() {
    const auto file = [this](std::size_t index) {
      return [this, index](const Node& node) { files_.at(index) = pathOf(node); };
    };
    return {{"image", file(0)},
            {"reference", file(1)},
            {"again", file(2)},
            {"raw", [this](const Node& node) { raw_ = parseRawFormat(textOf(node)); }},
            {"axes", [this](const Node& node) { axes_ = parseAxes(textOf(node)); }},
            {"pattern",
             [this](const Node& node) { scene_.image.pattern = choiceOf<Pattern>(node, patternWords); }},
            {"size", [this](const Node& node) {
               try {
                 scene_.image.size = {blockOf(node).width, blockOf(node).height};
               } catch (const Error&) {
                 throw Error(fmt::format("A size is WIDTHxHEIGHT, such as 640x480; not '{}'.", textOf(node)));
               }
             }}};
  }

  const Filter& filter() const {
    const auto* builtIn = job_.workload.as<FilterWorkload>();
    if (builtIn == nullptr) throw Error("This key goes with a built-in 'filter'.");
    return *builtIn->filter;
  }

  Keys workloadKeys() {
    return {{"filter", [](const Node& /*read*/) {}},
            {"kernel", [](const Node& /*read*/) {}},
            {"iteration", [this](const Node& node) { pass().iteration = parseIterations(textOf(node)); }},
            {"buffer", [this](const Node& node) { pass().intermediate = textOf(node); }}};
  }

  Pass& pass() {
    if (filter().iterationParameter.empty()) throw Error(fmt::format("{} does not iterate.", filter().name));
    return scene_.pass ? *scene_.pass : scene_.pass.emplace();
  }

  Keys seriesKeys() {
    return {{"fixed", [this](const Node& node) { scene_.fixed = flagOf(node); }},
            {"fixed_kernel",
             [this](const Node& node) {
               if (recipeIn(job_) == nullptr) throw Error("This key goes with a 'kernel'.");
               scene_.fixedKernel = pathOf(node);
             }},
            {"blocks", [this](const Node& node) { scene_.blocks = parseBlocks(itemsOf(node)); }},
            {"variants", each([this](const Node& node) {
               const std::string& name = filter().variant(textOf(node)).name;
               if (std::ranges::count(scene_.variants, name) == 0) scene_.variants.push_back(name);
             })}};
  }

  void finishImage() {
    for (std::size_t index = 0; index < files_.size(); ++index) {
      if (files_[index].empty()) continue;
      if (index > 0 && files_[index - 1].empty())
        throw Error(index == 1 ? "A 'reference' needs an 'image' to judge." : "'again' needs a 'reference'.");
      scene_.image.files.push_back({QString::fromStdString(files_[index]), raw_, axes_});
    }
    if (!files_[0].empty() && (scene_.image.pattern || scene_.image.size.isValid()))
      throw Error("An 'image' takes no 'pattern' or 'size'; 'zoom' shows a part of it.");
  }

  void finishJob() {
    if (auto* builtIn = job_.workload.as<FilterWorkload>()) builtIn->parameters = builtIn->allParameters();
    if (!scene_.blocks.empty() && !scene_.variants.empty())
      throw Error("A scene compares 'blocks' or 'variants', not both.");
    if (scene_.isSeries() && scene_.image.files.size() > 1)
      throw Error("Comparing two images runs no kernel, so it takes no 'blocks'.");
    if (scene_.viewSettings.times && !scene_.isSeries())
      throw Error("The view 'times' needs 'blocks' or 'variants'.");
    if (!scene_.viewSettings.times && scene_.blocks.size() > mostPicturesInScene)
      throw Error(
          fmt::format("A scene shows at most {} block sizes, unless as 'times'.", mostPicturesInScene));
    if (scene_.viewSettings.history && (scene_.isSeries() || !job_.abilities().runsKernel))
      throw Error("'history' goes with one run of a 'filter' or a 'kernel', or with a program.");
    if (scene_.viewSettings.memory && (scene_.viewSettings.times || scene_.blocks.size() > mostWarpsInScene))
      throw Error(fmt::format("'memory' shows at most {} block sizes, and no 'times'.", mostWarpsInScene));
    if (scene_.fixed && scene_.problem.empty() && !scene_.hasTwin())
      throw Error("'fixed' goes with a faulty variant, or with a 'fixed_kernel'.");
  }

  int version_;
  TourScene scene_;
  Job& job_ = scene_.job;

  std::array<std::filesystem::path, 3> files_;
  std::optional<RawFormat> raw_;
  std::optional<Axes> axes_;
};

std::string pathLine(std::string_view key, const std::filesystem::path& path,
                     const std::filesystem::path& folder) {
  return path.empty() ? "" : keyLine(key, proximate(path, absolute(folder / ".")).string());
}

std::string imageText(const SceneImage& image, const std::filesystem::path& folder) {
  std::string lines;
  std::string raw;
  std::string axes;
  for (qsizetype index = 0; index < image.files.size(); ++index) {
    const FileSource& file = image.files[index];
    lines += pathLine(std::array{"image", "reference", "again"}.at(index), file.path.toStdString(), folder);
    if (file.raw && raw.empty()) raw = rawFormatText(*file.raw);
    if (file.axes) axes = nameOf(*file.axes);
  }
  if (image.pattern) lines += keyLine("pattern", patternWords.at(static_cast<std::size_t>(*image.pattern)));
  if (image.size.isValid()) lines += keyLine("size", blockText({image.size.width(), image.size.height()}));
  return lines + keyLine("raw", raw) + keyLine("axes", axes);
}

std::string runText(const TourScene& scene, const std::filesystem::path& folder) {
  Job job = scene.job;
  if (!job.abilities().findsBlock) job.block = job.block.value_or(BlockSize());
  std::string lines =
      job.workload.as<FilterWorkload>() != nullptr ? keyLine("filter", job.workload->name()) : "";
  lines += sceneLines(job);
  if (!job.abilities().runsKernel) return lines;
  if (scene.pass)
    lines +=
        fmt::format("iteration = {}\n{}", scene.pass->iteration, keyLine("buffer", scene.pass->intermediate));
  if (scene.fixed) lines += "fixed = true\n";
  std::vector<std::string> blocks(scene.blocks.size());
  std::ranges::transform(scene.blocks, blocks.begin(), blockText);
  return lines + pathLine("fixed_kernel", scene.fixedKernel, folder) + keyLine("blocks", blocks) +
         keyLine("variants", scene.variants);
}

std::string wordsText(const TourScene& scene) {
  std::string lines = scene.title ? fmt::format("title = {}\n", inToml(*scene.title)) : "";
  lines += keyLine("caption", scene.caption) + keyLine("emulated_caption", scene.emulatedCaption);
  if (!scene.text.empty() || (scene.textOnly && !scene.title))
    lines += fmt::format("text = {}\n", inToml(scene.text));
  if (scene.marks != Marks::Bullets)
    lines += keyLine("marks", markWords.at(static_cast<std::size_t>(scene.marks)));
  return lines;
}

}  // namespace

Tour parseTour(std::string_view text, const std::filesystem::path& path) {
  const TomlReader file(path);
  const toml::table document = file.parse(text);
  const int version = std::clamp(document["version"].value_or(1), 1, tourVersion);
  file.requireVersion(document, "tour", version);
  Tour tour{path, path.stem()};
  file.readKeys(document,
                {{"version", [](const TomlReader::Node& /*checked*/) {}},
                 {"title", [&](const TomlReader::Node& node) { tour.title = TomlReader::textOf(node); }},
                 {"scene", file.each([&](const TomlReader::Node& node) {
                    if (std::ssize(tour.scenes) == mostScenes)
                      throw Error(fmt::format("A tour has {} scenes at most.", mostScenes));
                    tour.scenes.push_back(SceneReader(file, version).read(node));
                  })}});
  if (tour.scenes.empty()) throw Error(fmt::format("{}: The tour has no [[scene]].", path.string()));
  return tour;
}

Tour loadTour(const std::filesystem::path& path) {
  if (path.empty()) return builtInTour();
  // The path is made absolute, so that the tour's files are found wherever a dialog leaves the current
  // folder.
  return parseTour(readTextFile(path), absolute(path));
}

std::string sceneText(const TourScene& scene, const std::filesystem::path& folder) {
  std::string text = "[[scene]]\n" + wordsText(scene);
  if (scene.textOnly) return text;
  if (scene.program) return text + programText(*scene.program, folder) + viewText(scene.viewSettings);
  text += imageText(scene.image, folder) + runText(scene, folder) + viewText(scene.viewSettings);
  if (const Recipe* recipe = recipeIn(scene.job)) text += '\n' + recipeTable("scene.kernel", *recipe, folder);
  return text;
}

}  // namespace seamscope
