#include "core/report/json_report.hpp"

#include <set>
#include "core/filters/filter.hpp"
#include "core/plan/launches.hpp"
#include "core/recipe/recipe.hpp"
#include "core/report/json_parts.hpp"
#include "core/report/sweep_memory.hpp"
#include "core/report/sweep_report.hpp"
#include "core/trace/trace.hpp"
#include "core/workload/compared_files.hpp"
#include "core/workload/kernel_workload.hpp"

namespace seamscope {

Json toJson(const Layout& layout) {
  return {{"width", layout.width},
          {"height", layout.height},
          {"channels", layout.channels},
          {"type", nameOf(layout.type)}};
}

Json toJson(const Difference& difference, double tolerance) {
  return {{"pixels", difference.defective()},        {"max", difference.largest},
          {"psnr", orNull(difference.psnr)},         {"tolerance", tolerance},
          {"rounding", difference.rounding.count},   {"unwritten", difference.unwritten.count},
          {"non_finite", difference.nonFinite.count}};
}

Json toJson(const Finding& finding) {
  std::set<int> lines;
  Json places = Json::array();
  for (const Finding::Place& place : finding.places) {
    lines.insert(place.source.line);
    places.push_back(
        {{"file", place.source.file}, {"line", place.source.line}, {"message", finding.textAt(place)}});
  }
  Json object{
      {"cause", nameOf(finding.cause)},
      {"evidence", finding.proven ? "proven" : "pattern"},
      {"message", finding.message},
      {"fix", finding.fix},
      {"lines", lines},
      {"period",
       {{"x", orNull(finding.period.x)}, {"y", orNull(finding.period.y)}, {"z", orNull(finding.period.z)}}},
      {"places", places},
      {"example", finding.example ? Json{{"x", finding.example->x}, {"y", finding.example->y}} : Json()},
      {"consequences", finding.consequences}};
  if (finding.event) object["event"] = *finding.event;
  return object;
}

std::string jsonText(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) +
         '\n';  // a file's name may not be UTF-8
}

namespace {

using seamscope::toJson;

Json toJson(const Parameter& parameter, const ParameterValue& value) {
  if (parameter.kind == Parameter::Kind::Choice || parameter.kind == Parameter::Kind::Grid)
    return parameter.format(value);
  return parameter.kind == Parameter::Kind::Integer ? Json(static_cast<int>(value)) : Json(double{value});
}

Json toJson(const Filter& filter, const Parameters& values) {
  Json object = Json::object();
  for (const auto& [name, value] : values) object[name] = toJson(filter.parameter(name), value);
  return object;
}

Json toJson(const Trace& trace, const Layout& image) {
  const Layout traced = trace.smaller.value_or(image);
  return {{"complete", trace.gaps.empty()}, {"width", traced.width}, {"height", traced.height}};
}

Json toJson(const Parameter& parameter) {
  constexpr std::array types{"choice", "integer", "real", "grid"};
  Json object{{"name", parameter.name},
              {"summary", parameter.summary},
              {"type", types.at(static_cast<std::size_t>(parameter.kind))},
              {"default", toJson(parameter, parameter.initial)}};
  if (parameter.kind == Parameter::Kind::Choice) {
    object["choices"] = parameter.choices;
  } else if (parameter.kind != Parameter::Kind::Grid) {
    object["min"] = toJson(parameter, parameter.lowest);
    object["max"] = toJson(parameter, parameter.highest);
  }
  return object;
}

Json toJson(const Filter& filter) {
  Json variants = Json::array();
  for (const Variant& variant : filter.variants) {
    variants.push_back({{"name", variant.name},
                        {"faulty", variant.faulty()},
                        {"summary", variant.summary},
                        {"fixed_twin", variant.faulty() ? Json(variant.fixedTwin) : Json()},
                        {"defaults", toJson(filter, variant.initial)}});
  }
  Json parameters = Json::array();
  for (const Parameter& parameter : filter.parameters) parameters.push_back(toJson(parameter));
  return {
      {"name", filter.name}, {"summary", filter.summary}, {"variants", variants}, {"parameters", parameters}};
}

Json toJson(const Region& region) {
  return {{"x", region.x}, {"y", region.y}, {"width", region.width}, {"height", region.height}};
}

Json toJson(const Occupancy& occupancy) {
  return {{"share", occupancy.share},
          {"limit", occupancy.limit},
          {"blocks", occupancy.blocks},
          {"registers", occupancy.registersPerThread},
          {"shared_bytes", occupancy.sharedBytesPerBlock}};
}

Json toJson(const std::vector<BoundValue>& values) {
  Json list = Json::array();
  for (const auto& [name, type, value, guessed, trial] : values)
    list.push_back(
        {{"name", name}, {"type", type}, {"value", value}, {"guessed", guessed}, {"trial", trial}});
  return list;
}

Json toJson(const BoundStep& step) {
  const auto sides = [](const Extent& extent) { return Json{extent.x, extent.y, extent.z}; };
  const auto& fixed = step.correction;
  return {
      {"entry", step.entry},
      {"line", step.place.line},
      {"arguments", toJson(step.arguments)},
      {"grid", sides(step.launch.grid)},
      {"block", sides(step.launch.block)},
      {"shared_bytes", step.launch.sharedBytes},
      {"times", step.times},
      {"launch", std::array{"given", "file", "covering", "file"}.at(static_cast<std::size_t>(step.origin))},
      {"corrected", fixed ? Json{{"block", blockText(fixed->block)}, {"grid", fixed->grid}} : Json()}};
}

Json toJson(const KernelSummary& summary, const Recipe& recipe) {
  Json steps = Json::array();
  for (const BoundStep& step : summary.steps) steps.push_back(toJson(step));
  const std::optional<BoundCall>& call = summary.call;
  Json ladder = Json::array();
  for (const BuildStep& step : summary.builds)
    ladder.push_back({{"optimize", nameOf(step.build)}, {"changed_pixels", step.changedPixels}});
  return {
      {"file", recipe.source.string()},
      {"called",
       call ? Json{{"entry", call->entry}, {"line", call->place.line}, {"arguments", toJson(call->arguments)}}
            : Json()},
      {"steps", steps},
      {"constants", toJson(summary.constants)},
      {"iterations", recipe.iterations},
      {"optimize", optimizationText(recipe)},
      {"against", summary.against},
      {"ladder", ladder},
      {"printed", summary.printed}};
}

Json toJson(const Outcome& outcome) {
  const Job& job = outcome.job;
  const Variation& variation = outcome.variation;
  Json findings = Json::array();
  for (const Finding& finding : outcome.diagnosis.findings) findings.push_back(toJson(finding));
  const UsedSettings& used = outcome.used;
  const auto* builtIn = job.workload.as<FilterWorkload>();
  Json document{
      {"schema", jsonSchema},
      {"verdict", nameOf(outcome.diagnosis.verdict)},
      {"device", outcome.device.id},
      {"device_name", outcome.device.name},
      {"filter", builtIn ? Json(builtIn->filter->name) : Json()},
      {"variant", builtIn ? Json(builtIn->variant->name) : Json()},
      {"parameters", builtIn ? toJson(*builtIn->filter, builtIn->allParameters()) : Json::object()},

      {"block", used.blockKnown
                    ? Json(blockText(job.block ? used.block : BlockSize{used.block.width, used.block.height}))
                    : Json()},
      {"shake", used.shake},
      {"seed", job.abilities().runsKernel ? Json(used.seed) : Json()},
      {"milliseconds", orNull(outcome.milliseconds())},
      {"image", toJson(outcome.input.layout())},
      {"noise", used.noise},
      {"output", toJson(outcome.evidence.comparison.output.layout())},
      {"slices", outcome.slices()},
      {"judged", toJson(outcome.evidence.comparison.judgedRegion())},
      {"difference", toJson(outcome.evidence.difference, used.tolerance)},
      {"variation",
       {{"runs", variation.runs},
        {"defective_runs", variation.defectiveRuns},
        {"changed_pixels", variation.changedPixels}}},
      {"trace", outcome.evidence.trace ? toJson(*outcome.evidence.trace, outcome.input.layout()) : Json()},
      {"findings", findings},
      {"notes", outcome.notes}};
  if (const auto* files = job.workload.as<ComparedFiles>())
    document["reference"] = files->reference.path.string();
  if (const auto* own = job.workload.as<KernelWorkload>())
    document["kernel"] = toJson(outcome.kernel.value(), own->recipe);
  if (outcome.explanation) document["history"] = toJson(*outcome.explanation);
  if (outcome.memory) addMemoryCost(document, *outcome.memory);
  return document;
}

Json toJson(const SweptBlock& swept) {
  Json run = toJson(swept.outcome);
  run.update({{"timing", nullptr}, {"bandwidth", nullptr}, {"occupancy", nullptr}});
  if (const auto& performance = swept.outcome.performance) {
    const Timing& time = performance->time;
    run["timing"] = {{"low", time.low}, {"high", time.high}, {"samples", time.samples}};
    if (swept.shareOfCopy)
      run["bandwidth"] = {{"gigabytes_per_second", performance->gigabytesPerSecond()},
                          {"share_of_copy", *swept.shareOfCopy}};
    if (performance->occupancy) run["occupancy"] = toJson(*performance->occupancy);
  }
  return run;
}

}  // namespace

std::string jsonReport(const Outcome& outcome) {
  return jsonText(toJson(outcome));
}

std::string jsonSweepReport(const Sweep& sweep) {
  Json fastest = Json::array();
  for (const BlockSize block : fastestCorrect(sweep)) fastest.push_back(blockText(block));
  Json runs = Json::array();
  for (const SweptBlock& swept : sweep) runs.push_back(toJson(swept));
  return jsonText({{"schema", jsonSchema},
                   {"verdict", nameOf(verdictOf(sweep))},
                   {"summary", sweepSummary(sweep)},
                   {"memory_summary", sweepMemorySummary(sweep)},
                   {"fastest", fastest},
                   {"runs", runs}});
}

std::string jsonFilterList() {
  Json filters = Json::array();
  for (const Filter& filter : builtInFilters()) filters.push_back(toJson(filter));
  return jsonText({{"schema", jsonSchema}, {"filters", filters}});
}

}  // namespace seamscope
