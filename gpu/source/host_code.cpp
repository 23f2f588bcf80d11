#include "gpu/source/host_code.hpp"

#include <fmt/format.h>

#include "core/binding/names.hpp"
#include "core/recipe/expression.hpp"

namespace seamscope {
namespace {

bool isHostFunction(const Declaration& declaration) {
  return declaration.kind != Declaration::Kind::Frame && declaration.hasBody() && !declaration.isKernel() &&
         !declaration.is("__device__");
}

/// `chevrons` is the index of its `<<<`.
std::optional<LaunchSite> launchAt(const Declaration& function, std::size_t chevrons) {
  const Tokens tokens = function.tokens;
  LaunchSite site{.function = &function};
  std::size_t name = chevrons - 1;
  if (tokenAt(tokens, name) == ">") {
    while (name > 0 && !(tokens[name + 1] == "<" && closingOf(tokens, name + 1) == chevrons - 1)) --name;
    site.templateArguments = inside(tokens, name + 1);
  }
  std::size_t end = chevrons + 3;
  while (end < tokens.size() && !follows(tokens, end, {">", ">", ">", "("}))
    end = tokens[end].opens() ? closingOf(tokens, end) + 1 : end + 1;
  if (end >= tokens.size() || !tokenAt(tokens, name).isName()) return std::nullopt;
  site.kernel = &tokens[name];
  site.configuration = splitAtCommas(tokens.first(end).subspan(chevrons + 3));
  site.values = splitAtCommas(inside(tokens, end + 3));
  site.before = tokens.first(name);
  return site.configuration.size() >= 2 ? std::optional(site) : std::nullopt;
}

/// What the last call of a function whose name starts so copies to `target`.
std::string valueCopied(const std::vector<Declaration>& outline, Tokens tokens, std::string_view call,
                        const std::string& target) {
  std::string value;
  for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
    if (!tokens[index].text.starts_with(call) || tokens[index + 1] != "(") continue;
    const std::vector<Tokens> arguments = splitAtCommas(inside(tokens, index + 1));
    if (arguments.size() < 2 || arguments[0].empty() ||
        (variableIn(arguments[0]) != target && arguments[0].back() != target))
      continue;
    value = Resolver(outline, tokens.first(index)).contents(arguments[1]).value_or("");
  }
  return value;
}

/// `width * 3`, given for a width or a count, is for a colour image.
std::string withChannels(const std::string& value, SizeRole role) {
  const std::string plain = role == SizeRole::Width ? "width" : "width * height";
  const std::int64_t one = wholeValue(plain, sampleSizes()).value_or(1);
  const std::int64_t given = wholeValue(value, sampleSizes()).value_or(0);
  const bool colour =
      (role == SizeRole::Width || role == SizeRole::Count) && (given == 3 * one || given == 4 * one);
  return colour ? plain + " * channels" : value;
}

bool isHostMemory(Tokens argument, const Resolver& resolver) {
  const bool ofContainer = follows(argument, 1, {".", "data"}) || follows(argument, 1, {".", "ptr"});
  const auto definition = resolver.definitionOf(ofContainer ? argument[0].text : variableIn(argument));
  if (!definition || definition->type == "__device__") return false;
  const Tokens type = definition->before.last(std::min<std::size_t>(definition->before.size(), 6));
  if (ofContainer || tokenAt(argument, 0) == "&") {
    if (definition->type == "Mat" ||
        (definition->type == ">" && (mentions(type, "vector") || mentions(type, "array"))))
      return true;
  }
  if (definition->isArray) return tokenAt(argument, 1) != "[" && definition->type != "*";
  return !ofContainer && !definition->changed &&
         (mentions(definition->value, "malloc") || mentions(definition->value, "calloc") ||
          mentions(definition->value, "new"));
}

}  // namespace

HostCode::HostCode(const Preprocessed& source, const std::vector<Declaration>& outline)
    : source_(source), outline_(outline) {
  for (const Declaration& function : outline) {
    for (std::size_t index = 1; isHostFunction(function) && index < function.tokens.size(); ++index) {
      if (!follows(function.tokens, index, {"<", "<", "<"})) continue;
      if (const auto site = launchAt(function, index)) launches_.push_back(*site);
      index += 2;
    }
  }
}

void HostCode::describe(Function& function, const std::string& name, const LaunchSite* site) const {
  if (site == nullptr) {
    const auto drivesGpu = [](const Declaration& each) {
      return isHostFunction(each) && each.tokens[0].file == 0 &&
             (each.names == std::vector<std::string>{"main"} || mentions(each.tokens, "cudaMalloc") ||
              mentions(each.tokens, "cudaMemcpy"));
    };
    const bool launchesOtherwise = mentions(source_.tokens, "cudaLaunchKernel") ||
                                   mentions(source_.tokens, "cudaLaunchCooperativeKernel");
    if (std::ranges::any_of(outline_, drivesGpu) && !launchesOtherwise)
      function.notes.push_back(fmt::format("The file has host code, but it never launches {}.", name));
    return;
  }
  Resolver resolver(outline_, site->before);
  HostLaunch& launch = function.launch.emplace(HostLaunch{source_.placeOf(*site->kernel)});
  followValues(function, *site, resolver);

  const Tokens block = site->configuration[1];
  if (const auto sizes = resolver.sizes(block)) launch.block = fmt::to_string(fmt::join(*sizes, ", "));
  // The grid in terms of the block, so that it follows another block as the file's would.
  if (block.size() == 1 && block[0].isName()) {
    resolver.known.insert({{block[0].text + ".x", "bx"}, {block[0].text + ".y", "by"}});
    if (resolver.constant(block)) resolver.known[block[0].text] = "bx";
  }
  if (const auto sizes = resolver.sizes(site->configuration[0]))
    launch.grid = fmt::to_string(fmt::join(*sizes, ", "));
  launch.shared = site->configuration.size() > 2 ? resolver.number(site->configuration[2]).value_or("") : "0";
}

void HostCode::followValues(Function& function, const LaunchSite& site, Resolver& resolver) const {
  const std::size_t count = std::min(site.values.size(), function.parameters.size());
  const auto roleOf = [&](std::size_t index) {
    const Slot& slot = function.parameters[index];
    return slot.kind == Slot::Kind::Number && slot.scalar.kind != Scalar::Kind::Real ? sizeRoleOf(slot.name)
                                                                                     : SizeRole::None;
  };
  bool hasWidth = false;
  for (std::size_t index = 0; index < count; ++index) {
    hasWidth |= roleOf(index) == SizeRole::Width;
    const bool isSide = roleOf(index) == SizeRole::Width || roleOf(index) == SizeRole::Height;
    if (isSide && site.values[index].size() == 1)
      resolver.passedAs[site.values[index][0].text] = variableOf(roleOf(index));
  }
  for (std::size_t index = 0; index < count; ++index) {
    Slot& slot = function.parameters[index];
    const Tokens value = site.values[index];
    if (slot.kind == Slot::Kind::Pointer) followPointer(function, index, site, resolver);
    if (slot.kind != Slot::Kind::Number) continue;
    const SizeRole role = roleOf(index);
    const std::optional<std::string> text = resolver.number(value);
    const std::optional<std::int64_t> fixed = resolver.constant(value);
    if (role == SizeRole::Width) function.launch->width = fixed;
    if (role == SizeRole::Height) function.launch->height = fixed;
    // A constant for a size is that of the file's own image. A `step` of 2 or a `size` beside a width is
    // none.
    constexpr int smallestImage = 32;
    const bool noSize =
        fixed && (role == SizeRole::Pitch || (role == SizeRole::Count && hasWidth)) && *fixed < smallestImage;
    if (role == SizeRole::None || noSize) {
      slot.written = text.value_or(slot.written);
    } else if (text && !fixed && role != SizeRole::Pitch) {
      slot.written = withChannels(*text, role);
      if (value.size() == 1 && slot.written != *text) resolver.known[value[0].text] = slot.written;
    }
  }
}

void HostCode::followPointer(Function& function, std::size_t index, const LaunchSite& site,
                             const Resolver& resolver) const {
  Slot& slot = function.parameters[index];
  const Tokens value = site.values[index];
  const bool onHost = isHostMemory(value, resolver);
  if (onHost) {
    function.notes.push_back(
        fmt::format("{} hands the kernel {} for {}, which is host memory. On a GPU that is an illegal "
                    "address; copy it with cudaMalloc and cudaMemcpy.",
                    seamscope::describe(function.launch->place), spell(value), slot.name));
  }
  // A table, and not a small picture that the file tests with.
  const BufferRole role = bufferRoleOf(slot.name);
  const auto pointers = std::ranges::count(function.parameters, Slot::Kind::Pointer, &Slot::kind);
  const bool isTable =
      role == BufferRole::Weights || (role == BufferRole::None && pointers > 2 && index > 0 && !slot.stored);
  if (isTable && pointers > 1)
    slot.written = onHost ? resolver.contents(value).value_or("")
                          : valueCopied(outline_, site.before, "cudaMemcpy", variableIn(value));
}

std::string HostCode::valueCopiedTo(const std::string& variable) const {
  for (const Declaration& function : outline_) {
    std::string value = isHostFunction(function)
                            ? valueCopied(outline_, function.tokens, "cudaMemcpyToSymbol", variable)
                            : "";
    if (!value.empty()) return value;
  }
  return "";
}

std::string HostCode::textureManner() const {
  const Tokens tokens = source_.tokens;
  std::vector<std::string> words;
  for (const auto& [setting, word] : {std::pair{"cudaFilterModeLinear", "linear"},
                                      {"cudaAddressModeBorder", "border"},
                                      {"cudaAddressModeWrap", "wrap"},
                                      {"cudaAddressModeMirror", "mirror"},
                                      {"cudaReadModeNormalizedFloat", "unit"}}) {
    if (mentions(tokens, setting)) words.emplace_back(word);
  }
  if (isOneOf(tokenAt(tokens, indexOf(tokens, "normalizedCoords") + 2).text, {"1", "true"}))
    words.emplace_back("normalized");
  return fmt::to_string(fmt::join(words, ", "));
}

}  // namespace seamscope
