#include "core/binding/buffer_table.hpp"

#include <fmt/core.h>

#include <cstring>
#include <numeric>

#include "core/binding/values.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

/// A block with no bounds guard runs this far past the image, and must hit the guard band, not a neighbour.
constexpr std::size_t ownGuardRows = 72;

/// As cudaMallocPitch rounds, but never to no padding: a kernel that ignores its pitch must show it.
std::size_t paddedPitch(std::size_t rowBytes, std::size_t elementBytes) {
  const std::size_t unit = std::lcm<std::size_t>(512, elementBytes);
  return (rowBytes / unit + 1) * unit;
}

NamedBuffer definitionOf(const std::string& name, const Recipe& recipe) {
  using enum NamedBuffer::Start;
  if (name == "in" || name == "inout") return {Input};
  if (name == "zeroed") return {Zero};
  if (const auto named = recipe.buffers.find(name); named != recipe.buffers.end()) return named->second;
  if (name == "out" || name.starts_with("scratch")) return {Poison};
  std::vector<std::string> known{"in", "out", "zeroed", "inout", "scratch"};
  for (const auto& each : recipe.buffers) known.push_back(each.first);
  known.emplace_back("a list such as [1, 2, 1]");
  throw Error(fmt::format("There is no buffer '{}'; choose {}.", name, alternatives(known)));
}

void resize(Layout& layout, const std::string& size) {
  const std::vector<Number> sides =
      numbersOf("[" + size + "]", {{"width", layout.width}, {"height", layout.height}});
  const double height = sides.size() > 1 ? sides[1].real : 1;
  if (sides.size() > 2 || !(sides[0].real >= 1 && height >= 1 && sides[0].real * height <= mostPixels))
    throw Error(fmt::format("'{}' is no size for a buffer of 1 to {}.", size, counted(mostPixels, "pixel")));
  layout.width = static_cast<int>(sides[0].real);
  layout.height = static_cast<int>(height);
}

}  // namespace

BufferUse BufferUse::parse(const std::string& value) {
  const std::vector<Token> tokens = tokenize(value);
  const bool withManner = tokenAt(tokens, 1) == "(" && closingOf(tokens, 1) + 1 == tokens.size();
  if (!tokenAt(tokens, 0).isName() || (tokens.size() > 1 && !withManner))
    throw Error(fmt::format("'{}' is no buffer, such as in or out, and no list, such as [1, 2, 1].", value));
  BufferUse use{tokens[0].text};
  const std::vector<std::string> words{"wrap", "clamp",  "mirror", "border",     "gray", "rgb",
                                       "rgba", "packed", "linear", "normalized", "unit"};
  for (const Tokens item : splitAtCommas(inside(tokens, 1))) {
    const std::string word = spell(item);
    const auto index = std::ranges::find(words, word) - words.begin();
    if (index == std::ssize(words))
      throw Error(fmt::format("A buffer cannot be '{}'; choose {}.", word, alternatives(words)));
    if (index < 4) use.sampling.outside = static_cast<Sampling::Outside>(index);
    if (index >= 4 && index < 8) use.channels = word == "gray" ? 1 : word == "rgb" ? 3 : 4;
    use.packed |= word == "packed";
    use.sampling.linear |= word == "linear";
    use.sampling.normalized |= word == "normalized";
    use.sampling.unitRange |= word == "unit";
  }
  return use;
}

void BufferTable::use(const Leaf& leaf) {
  const BufferUse use = BufferUse::parse(leaf.value);
  if (!has(use.name))
    entries_[use.name] = {plan_.add(make(use, leaf.slot)), leaf.slot.scalar.bytes * leaf.slot.lanes};
  Entry& entry = entries_[use.name];
  entry.textured |= leaf.slot.kind == Slot::Kind::Texture;
  Buffer& buffer = bufferOf(entry);
  const bool mayChange = !leaf.slot.constant && leaf.slot.kind != Slot::Kind::Texture;
  if (buffer.contents == Contents::Input && mayChange) buffer.contents = Contents::Copy;
  if (first_.empty() || (isOneOf(use.name, {"in", "inout"}) && !isOneOf(first_, {"in", "inout"})))
    first_ = use.name;
}

Buffer BufferTable::make(const BufferUse& use, const Slot& slot) {
  using enum NamedBuffer::Start;
  const NamedBuffer definition = definitionOf(use.name, context_.recipe);
  const Image& source = definition.start == File ? definition.file.image : context_.image;
  Buffer buffer{use.name, source.layout(), definition.start == Zero ? Contents::Zero : Contents::Poison};
  if (!definition.size.empty()) resize(buffer.layout, definition.size);
  const bool likeImage = buffer.layout.mask() == context_.image.layout().mask();
  const int plain = isOneOf(use.name, {"out", "zeroed"}) ? context_.outputChannels : context_.inputChannels;
  buffer.layout.channels = use.channels > 0 ? use.channels
                           : slot.lanes > 1 ? static_cast<int>(slot.lanes)
                           : likeImage      ? plain
                                            : 1;
  std::tie(buffer.layout.type, buffer.encoding) = storageOf(slot.scalar);
  // People hold bytes in a `char`, and a texture that gives 0 to 1 holds integers.
  const bool asBytes =
      use.packed || (slot.scalar.bytes == 1 && slot.type.find("signed") == std::string::npos &&
                     slot.type.find("int8") == std::string::npos);
  if (asBytes || use.sampling.unitRange) {
    buffer.layout.type = !asBytes && source.type() == PixelType::U16 ? PixelType::U16 : PixelType::U8;
    buffer.encoding = Encoding::Plain;
  }
  buffer.spacing = {buffer.layout.rowBytes(), ownGuardRows};
  if (definition.start != Input && definition.start != File) return buffer;

  if (buffer.layout.channels == 2 || buffer.layout.channels > 4)
    throw Error(
        fmt::format("An image has 1, 3 or 4 channels, not {}; write {}(gray).", slot.lanes, use.name));
  const Converted converted =
      context_.conversions.get(source, buffer.layout.channels, buffer.layout.type, buffer.encoding);
  if (definition.start == Input && !input_) input_ = converted;
  buffer.contents = Contents::Input;
  buffer.image = converted.stored;
  return buffer;
}

std::vector<const BufferTable::Entry*> BufferTable::sharingOnePitch(
    const std::set<std::string>& namesInUse) const {
  std::vector<const Entry*> sharing;
  if (!namesInUse.contains("pitch") && !namesInUse.contains("stride")) return sharing;
  for (const auto& [name, entry] : entries_) {
    const bool hasOwn = namesInUse.contains(name + "_pitch") || namesInUse.contains(name + "_stride");
    if (name == first_ || (!hasOwn && bufferOf(entry).layout.mask() == context_.image.layout().mask()))
      sharing.push_back(&entry);
  }
  return sharing;
}

void BufferTable::space(const std::set<std::string>& namesInUse) {
  for (const auto& [name, entry] : entries_) {
    if (entry.textured || namesInUse.contains(name + "_pitch") || namesInUse.contains(name + "_stride"))
      bufferOf(entry).spacing.pitch = paddedPitch(bufferOf(entry).layout.rowBytes(), entry.elementBytes);
  }
  // One number must serve them all: the same bytes for a pitch, the same elements for a stride.
  const std::vector<const Entry*> sharing = sharingOnePitch(namesInUse);
  const bool inBytes = namesInUse.contains("pitch");
  std::size_t longest = 0;
  std::size_t unit = 1;
  std::size_t smallest = SIZE_MAX;
  for (const Entry* entry : sharing) {
    longest = std::max(longest, bufferOf(*entry).layout.rowBytes() / (inBytes ? 1 : entry->elementBytes));
    unit = std::lcm(unit, entry->elementBytes);
    smallest = std::min(smallest, entry->elementBytes);
  }
  for (const Entry* entry : sharing) {
    bufferOf(*entry).spacing.pitch =
        inBytes ? paddedPitch(longest, unit)
                : paddedPitch(longest * smallest, smallest) / smallest * entry->elementBytes;
  }
}

BufferId BufferTable::addArray(const std::string& name, const std::vector<std::byte>& bytes) {
  Image image(Layout{static_cast<int>(bytes.size()), 1});
  std::memcpy(image.data(), bytes.data(), bytes.size());
  return plan_.add({name, image.layout(), Contents::Copy, image, {bytes.size(), 2}});
}

BufferId BufferTable::find(const std::string& name) const {
  if (!has(name)) throw Error(fmt::format("No kernel is given the buffer '{}'.", name));
  return entries_.at(name).id;
}

void BufferTable::allowSwap(const std::string& first, const std::string& second) {
  Buffer& one = plan_.buffers[find(first).index];
  Buffer& other = plan_.buffers[find(second).index];
  if (one.layout != other.layout) {
    throw Error(fmt::format("'{}' is {} and '{}' is {}, so they cannot be swapped.", first,
                            describe(one.layout), second, describe(other.layout)));
  }
  for (Buffer* buffer : {&one, &other}) {
    if (buffer->contents == Contents::Input) buffer->contents = Contents::Copy;
    buffer->spacing.pitch = std::max(one.spacing.pitch, other.spacing.pitch);
  }
}

Variables BufferTable::variables() const {
  Variables all{{"width", context_.image.width()}, {"height", context_.image.height()}, {"channels", 1}};
  for (const auto& [name, entry] : entries_) {
    const Buffer& buffer = bufferOf(entry);
    const auto pitch = static_cast<std::int64_t>(buffer.spacing.pitch);
    for (const std::string& prefix : {name + "_", name == first_ ? "" : name + "_"}) {
      all[prefix + "pitch"] = pitch;
      all[prefix + "stride"] = pitch / static_cast<std::int64_t>(entry.elementBytes);
      all[prefix + "channels"] = buffer.layout.channels;
    }
    all[name + "_width"] = buffer.layout.width;
    all[name + "_height"] = buffer.layout.height;
  }
  return all;
}

Converted BufferTable::input() const {
  if (input_) return *input_;
  return context_.conversions.get(context_.image, context_.image.channels(), context_.image.type());
}

}  // namespace seamscope
