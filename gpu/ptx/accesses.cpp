#include "gpu/ptx/accesses.hpp"

#include <algorithm>

namespace seamscope::ptx {
namespace {

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::count(choices, word) > 0;
}

bool isPlainAccess(const Statement& statement) {
  return isAnyOf(statement.opcode[0], {"ld", "ldu", "st", "atom", "red"});
}

bool isPrivate(const Statement& statement) {
  return statement.has("param") || statement.has("local");
}

}  // namespace

std::optional<Access> accessOf(const Statement& statement) {
  if (statement.opcode.empty() || !isPlainAccess(statement) || isPrivate(statement)) return std::nullopt;
  Access access{.address = statement.is("st") || statement.is("red") ? 0U : 1U, .generic = statement};
  Site& site = access.site;
  site.action = statement.is("st")                      ? Site::Write
                : statement.opcode[0].starts_with("ld") ? Site::Read
                                                        : Site::Atomic;

  std::size_t bytes = 1;
  access.generic.opcode = {statement.is("ldu") ? "ld" : statement.opcode[0]};
  for (std::size_t index = 1; index < statement.opcode.size(); ++index) {
    const std::string& part = statement.opcode[index];
    if (isAnyOf(part, {"async", "bulk", "mmio", "shared::cluster"})) return std::nullopt;
    const bool isSpace = isAnyOf(part, {"global", "const", "shared", "shared::cta"});
    if (isSpace) site.space = part.starts_with("shared") ? Site::Shared : Site::Global;
    if (part == "L2::cache_hint") access.generic.operands.pop_back();
    if (isSpace || part.starts_with("L1::") || part.starts_with("L2::") ||
        isAnyOf(part, {"nc", "ca", "cs", "lu", "wb"}))
      continue;
    access.generic.opcode.push_back(part);

    // Code from before PTX had memory orders bypasses the cache, to the same end.
    if (isAnyOf(part, {"volatile", "cv"})) site.manner |= Site::Volatile;
    if (site.action != Site::Atomic && isAnyOf(part, {"relaxed", "acquire", "release"}))
      site.manner |= Site::Ordered;
    if (isAnyOf(part, {"release", "acq_rel"})) site.manner |= Site::Releases;
    if (part == "cta") site.manner |= Site::BlockScoped;
    if (isAnyOf(part, {"cas", "exch"})) site.manner |= Site::Swaps;
    const std::size_t factor = isAnyOf(part, {"v2", "v4", "v8"}) ? part[1] - '0' : bytesOfType(part);
    if (factor == 0) continue;
    bytes *= factor;
    access.type += "." + part;
  }
  if (access.type.empty() || bytes > widestAccess || access.address >= statement.operands.size())
    return std::nullopt;
  site.bytes = static_cast<std::uint8_t>(bytes);
  return access;
}

bool isBlockBarrier(const Statement& statement) {
  if (!(statement.is("bar") || statement.is("barrier")) || statement.has("warp")) return false;
  const std::vector<std::string>& operands = statement.operands;
  // With one more operand it counts its threads, and so may be for a part of the block.
  return statement.has("red") ? operands.size() == 3 && operands[1] == "0"
                              : statement.has("sync") && operands.size() == 1 && operands[0] == "0";
}

bool isWarpMeeting(const Statement& statement) {
  return statement.has("sync") &&
         (isAnyOf(statement.opcode[0], {"shfl", "vote", "match", "redux", "elect"}) ||
          (statement.is("bar") && statement.has("warp")));
}

std::optional<UnknownAccess> unknownAccessOf(const Statement& statement) {
  if (statement.opcode.empty() || (isPlainAccess(statement) && isPrivate(statement))) return std::nullopt;
  const std::string& first = statement.opcode[0];
  if (isAnyOf(first, {"mbarrier", "bar", "barrier"})) {
    if (isBlockBarrier(statement) || statement.has("warp")) return std::nullopt;
    return UnknownAccess{first == "mbarrier" ? first : "named barriers", true, true};
  }
  const bool hasAddress = std::ranges::any_of(
      statement.operands, [](const std::string& operand) { return operand.starts_with('['); });
  if (first == "wgmma") return UnknownAccess{first};
  if (!hasAddress ||
      isAnyOf(first, {"prefetch", "prefetchu", "txq", "suq", "createpolicy", "applypriority", "fence"}))
    return std::nullopt;

  UnknownAccess access{.name = first,
                       .usesTexture = isAnyOf(first, {"tex", "tld4", "suld", "sust", "sured"})};
  if (first == "cp" || first == "wmma" || isPlainAccess(statement))
    access.name += "." + statement.opcode.at(1);
  if (isAnyOf(first, {"tex", "tld4", "suld", "ldmatrix", "ld"}) || statement.has("load")) return access;
  // Its destination's space is the first that it names.
  const auto space = std::ranges::find_if(statement.opcode, [](const std::string& part) {
    return part == "global" || part.starts_with("shared");
  });
  const bool namesSpace = space != statement.opcode.end();
  access.writesShared = !access.usesTexture && (!namesSpace || *space != "global");
  access.mayWriteGlobal = first != "stmatrix" && (!namesSpace || *space == "global");
  return access;
}

}  // namespace seamscope::ptx
