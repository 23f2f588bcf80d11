#include "gpu/ptx/data_flow.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <set>
#include <span>

#include "gpu/ptx/accesses.hpp"

namespace seamscope::ptx {
namespace {

/// The registers that it sets.
std::vector<std::string_view> resultsOf(const Statement& statement) {
  const bool setsNone = statement.operands.size() < 2 || statement.operands[0].starts_with('[');
  return setsNone ? std::vector<std::string_view>() : namesIn(statement.operands[0]);
}

/// The registers that get a value from the sources, in whatever order the statements run. Each has the marks
/// of all its sources. Where they need not be told apart, a source's mark is just `true`.
class Dependents {
 public:
  Dependents(std::span<const Statement> statements, const std::function<LoadBits(const Statement&)>& markOf) {
    for (bool changed = true; std::exchange(changed, false);) {
      for (const Statement& statement : statements) {
        const std::vector<std::string_view> results = resultsOf(statement);
        const LoadBits marks = results.empty() ? 0 : markOf(statement) | inInputsOf(statement);
        if (marks == 0) continue;
        for (const std::string_view name : results) {
          LoadBits& known = marks_[name];
          changed |= (marks & ~known) != 0;
          known |= marks;
        }
      }
    }
  }

  LoadBits operator()(std::string_view operand) const {
    LoadBits marks = 0;
    for (const std::string_view name : namesIn(operand)) {
      if (const auto found = marks_.find(name); found != marks_.end()) marks |= found->second;
    }
    return marks;
  }

  LoadBits inInputsOf(const Statement& statement) const {
    LoadBits marks = (*this)(statement.guard);
    for (const std::string& input :
         std::span(statement.operands).subspan(resultsOf(statement).empty() ? 0 : 1))
      marks |= (*this)(input);
    return marks;
  }

 private:
  std::unordered_map<std::string_view, LoadBits> marks_;
};

bool hasAddress(const Statement& statement) {
  return std::ranges::any_of(statement.operands,
                             [](const std::string& operand) { return operand.starts_with('['); });
}

bool varies(const Statement& statement) {
  constexpr std::array registers{"%clock", "%globaltimer", "%smid", "%warpid", "%gridid"};
  // A carry flag passes a value on unseen.
  return (hasAddress(statement) && !statement.has("param")) || statement.is("addc") || statement.is("subc") ||
         statement.is("madc") || std::ranges::any_of(registers, [&](const char* name) {
           return statement.operands[1].starts_with(name);
         });
}

bool isLoad(const Statement& statement) {
  const std::optional<Access> access = accessOf(statement);
  return access && access->site.action == Site::Read;
}

/// Whether all that it does is to set registers of its own thread.
bool onlyComputes(const Statement& statement) {
  constexpr std::array others{"atom", "bar", "barrier", "brx", "call", "shfl", "vote"};
  return !resultsOf(statement).empty() && std::ranges::count(others, statement.opcode[0]) == 0 &&
         !statement.has("sync") && !statement.has("cc") && !unknownAccessOf(statement);
}

/// The registers whose values decide what a thread does, or go where they are not followed.
std::set<std::string_view> unfollowedRegisters(const Function& function) {
  std::set<std::string_view> names;
  const auto add = [&](std::string_view text) {
    for (const std::string_view name : namesIn(text)) names.insert(name);
  };
  for (const Statement& statement : function.body) {
    if (onlyComputes(statement)) continue;
    add(statement.guard);
    if (!accessOf(statement) && !isWarpMeeting(statement)) std::ranges::for_each(statement.operands, add);
  }
  for (std::size_t known = 0; std::exchange(known, names.size()) != names.size();) {
    for (auto statement = function.body.rbegin(); statement != function.body.rend(); ++statement) {
      if (std::ranges::none_of(resultsOf(*statement), [&](auto name) { return names.contains(name); }))
        continue;
      add(statement->guard);
      std::for_each(statement->operands.begin() + 1, statement->operands.end(), add);
    }
  }
  return names;
}

}  // namespace

LoadedValues::LoadedValues(const Function& function) {
  if (!function.isKernel) return;
  const std::set<std::string_view> unfollowed = unfollowedRegisters(function);
  // Loads from one place in the source share a bit, as do all once the bits run out. That can only keep a
  // race.
  constexpr int ownBits = std::numeric_limits<LoadBits>::digits - 1;
  std::map<int, std::size_t> numbers;
  for (const Statement& statement : function.body) {
    if (!isLoad(statement) ||
        std::ranges::any_of(resultsOf(statement), [&](auto name) { return unfollowed.contains(name); }))
      continue;
    const int place = statement.location >= 0 ? statement.location : -1 - static_cast<int>(bits_.size());
    bits_[&statement] =
        static_cast<LoadBits>(2U << numbers.try_emplace(place, numbers.size()).first->second % ownBits);
  }
  const Dependents values(function.body,
                          [&](const Statement& each) { return bits_.contains(&each) ? of(each) : 0; });
  for (const Statement& statement : function.body) {
    if (!isLoad(statement)) bits_[&statement] = anyLoad | values.inInputsOf(statement);
  }
}

LoadBits LoadedValues::of(const Statement& statement) const {
  const auto found = bits_.find(&statement);
  return found != bits_.end() ? found->second : anyLoad;
}

bool accessesDependOnData(const Function& function) {
  const Dependents depends(function.body, varies);
  return std::ranges::any_of(function.body, [&](const Statement& statement) {
    if (statement.is("call") || statement.is("brx") || statement.is("activemask") || statement.is("match"))
      return true;
    const bool acts = hasAddress(statement) || statement.operands.size() < 2 || statement.has("sync");
    const auto steers = [&](const std::string& operand) {
      return operand.starts_with('[') && depends(operand);
    };
    const bool choosesLane =
        statement.is("shfl") &&
        std::any_of(statement.operands.begin() + 2, statement.operands.end(), std::cref(depends));
    return (acts && depends(statement.guard)) || choosesLane ||
           std::ranges::any_of(statement.operands, steers) ||
           (statement.has("sync") && !statement.operands.empty() && depends(statement.operands.back()));
  });
}

bool pollsMemory(const Function& function) {
  const auto isVolatileLoad = [](const Statement& statement) {
    const std::optional<Access> access = accessOf(statement);
    return access && access->site.action == Site::Read && access->site.space != Site::Shared &&
           (access->site.manner & Site::Volatile) != 0;
  };
  std::map<std::string_view, std::size_t> labels;
  for (std::size_t index = 0; index < function.body.size(); ++index) {
    const Statement& statement = function.body[index];
    if (statement.kind == Statement::Kind::Label) labels[statement.text] = index;
    if (!statement.is("bra") || !labels.contains(statement.operands.at(0))) continue;
    const std::size_t start = labels[statement.operands[0]];
    const std::span loop = std::span(function.body).subspan(start, index + 1 - start);
    if (std::ranges::any_of(loop, [](const Statement& each) { return each.is("st") && !each.has("local"); }))
      continue;
    const Dependents depends(loop, isVolatileLoad);
    if (std::ranges::any_of(loop,
                            [&](const Statement& each) { return each.is("bra") && depends(each.guard); }))
      return true;
  }
  return false;
}

bool accumulates(const Function& function, const Statement& store) {
  const auto loadsThere = [&](const Statement& each) {
    return each.is("ld") && each.operands.at(1) == store.operands.at(0);
  };
  if (std::ranges::none_of(function.body, loadsThere)) return false;
  // A maximum, a mask or a constant gives the same however often it is applied.
  constexpr std::array changes{"add", "sub", "mul", "mad", "fma", "div", "xor", "neg", "not", "shl", "shr"};
  const Dependents fromOld(function.body, loadsThere);
  const Dependents changed(function.body, [&](const Statement& each) {
    return std::ranges::count(changes, each.opcode[0]) > 0 &&
           std::any_of(each.operands.begin() + 1, each.operands.end(), std::cref(fromOld));
  });
  return changed(store.operands.at(1));
}

bool mayFaultLocally(const Function& function) {
  return std::ranges::any_of(function.body,
                             [](const Statement& statement) { return statement.text.starts_with(".local"); });
}

}  // namespace seamscope::ptx
