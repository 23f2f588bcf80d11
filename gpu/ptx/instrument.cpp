#include "gpu/ptx/instrument.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <span>

#include "gpu/ptx/accesses.hpp"
#include "gpu/ptx/data_flow.hpp"

namespace seamscope::ptx {
namespace {

/// The rewritten barriers need these.
constexpr int oldestVersion = 63;
constexpr int oldestTarget = 75;
/// A loop looks at the time once in so many iterations.
constexpr int iterationsBetweenLooks = 1024;

constexpr const char* registersOfEachFunction =
    ".reg .b64 %seamscope_address, %seamscope_value, %seamscope_variable;\n"
    ".reg .b32 %seamscope_word, %seamscope_high, %seamscope_iterations;\n"
    ".reg .pred %seamscope_test;\n"
    ".local .align 16 .b8 seamscope_stored[16];\n"
    "mov.u32 %seamscope_iterations, 0;\n"
    "cvta.local.u64 %seamscope_value, seamscope_stored;\n";

/// A call of one of the checks. Each argument, and the result, is a type and an operand.
using Typed = std::pair<std::string, std::string>;
std::string call(std::string_view hook, const std::vector<Typed>& arguments, const Typed& result = {}) {
  std::string text = "{\n";
  std::vector<std::string> names;
  for (const auto& [type, operand] : arguments) {
    names.push_back(fmt::format("seamscope_argument{}", names.size()));
    text += fmt::format(".param .{0} {1};\nst.param.{0} [{1}], {2};\n", type, names.back(), operand);
  }
  if (result.first.empty())
    return text + fmt::format("call seamscope_{}, ({});\n}}\n", hook, fmt::join(names, ", "));
  return text + fmt::format(
                    ".param .{0} seamscope_result;\ncall (seamscope_result), seamscope_{1}, ({2});\n"
                    "ld.param.{0} {3}, [seamscope_result];\n}}\n",
                    result.first, hook, fmt::join(names, ", "), result.second);
}

template <typename Value>
Typed word(const Value& value) {
  return {"b32", fmt::to_string(value)};
}

class Instrumenter {
 public:
  Instrumenter(const Module& module, const Function& kernel) : module_(module) { reach(kernel.name); }

  InstrumentedKernel run() {
    // Statics here are never destroyed, since a program's static destructors may launch kernels.
    static const auto& checks = *new Module(readModule(checksText()));
    std::string declarations;
    std::string bodies;
    for (const Function* function : functions_) {
      if (!function->isKernel) declarations += headOf(*function) + ";\n";
      bodies += headOf(*function) + "\n" + bodyOf(*function);
    }
    if (result_.sites.size() > mostSites) throw Error("it has too many memory accesses");

    std::string& text = result_.text;
    const int version = std::max(module_.version, oldestVersion);
    text = fmt::format(
        ".version {}.{}\n.target {}\n.address_size 64\n", version / 10, version % 10,
        std::atoi(&module_.target[3]) < oldestTarget ? fmt::format("sm_{}", oldestTarget) : module_.target);
    for (const Function& hook : checks.functions)
      text += ".extern " + hook.head.substr(hook.head.find(".func")) + ";\n";
    text +=
        fmt::format(".visible .const .align 8 .u64 seamscope_variables[{}];\n", result_.variables.size() + 1);
    text += declarations;
    static const auto& linkage =
        *new std::regex(R"(^(\.(visible|weak|common|global|const|attribute\([^)]*\))\s*)+)");
    for (const Variable& variable : module_.variables) {
      if (!reached_.contains(variable.name)) continue;
      // Only the start is searched, since an initialiser may be long.
      const std::size_t length = std::min<std::size_t>(variable.text.size(), 64);
      text += variable.space == Variable::Space::Shared
                  ? variable.text
                  : std::regex_replace(variable.text.substr(0, length), linkage, ".visible .global ") +
                        variable.text.substr(length);
      text += ";\n";
    }
    text += bodies;
    return std::move(result_);
  }

 private:
  /// Keeps the function or variable, and all that it names.
  void reach(std::string_view name) {
    // The checks need room on the stack too, and could overflow it where the kernel itself does not.
    if (callers_.contains(name)) throw Error("it is recursive");
    if (name.starts_with('%') || !seen_.emplace(name).second) return;
    if (const Variable* variable = module_.variable(name)) {
      reached_.emplace(name);
      addVariable(*variable);
      for (const std::string_view other : namesIn(variable->text)) reach(other);
    } else if (const Function* function = module_.function(name)) {
      if (name == "vprintf" || name == "__assertfail") return;
      if (function->body.empty()) throw Error(fmt::format("it calls {}(), which is not in its PTX", name));
      functions_.push_back(function);
      callers_.insert(name);
      result_.dependsOnData |= accessesDependOnData(*function);
      result_.mayFaultLocally |= mayFaultLocally(*function);
      polls_ |= pollsMemory(*function);
      for (const Statement& statement : function->body) {
        result_.hasBarriers |= isBlockBarrier(statement);
        if (statement.text.starts_with(".callprototype") || statement.text.starts_with(".calltargets"))
          throw Error("it calls a function through a pointer");
        for (const std::string& operand : statement.operands) {
          for (const std::string_view other : namesIn(operand)) reach(other);
        }
      }
      callers_.erase(name);
    }
  }

  void addVariable(const Variable& variable) {
    if (variable.space == Variable::Space::Other) throw Error("it uses a texture or surface reference");
    if (variable.space != Variable::Space::Shared) {
      if (variable.text.starts_with(".extern"))
        throw Error(fmt::format("its variable {} is in another module", variable.name));
      return result_.variables.push_back(variable);
    }
    if (variable.bytes > 0 || std::ranges::count(result_.sharedArrays, 0U, &Variable::bytes) == 0)
      result_.sharedArrays.push_back(variable);
  }

  /// The checks need registers of their own, so the kernel's wishes for those are left out.
  static std::string headOf(const Function& function) {
    static const auto& wishes = *new std::regex(
        R"(\.(maxnreg|minnctapersm|maxnctapersm)\s+\d+|\.maxntid\s+\d+(\s*,\s*\d+)*|\.noreturn)");
    if (function.head.find("cluster") != std::string::npos &&
        std::regex_search(function.head, std::regex(R"(\s\.\w*cluster)")))
      throw Error("it runs in clusters of blocks");
    return std::regex_replace(function.head, wishes, "");
  }

  Typed siteOf(const Statement& statement, Site site, Origins origins = {}) {
    std::vector<SourcePlace> places = module_.placesOf(statement.location);
    const bool hasLine = !places.empty() && module_.locations[statement.location].line > 0;
    // An access that the compiler has moved or merged has no line, and is shown where its address is
    // computed.
    for (const Statement& other : places.empty() && statement.location >= 0 ? std::span(function_->body)
                                                                            : std::span<const Statement>()) {
      const auto isAddress = [&](const std::string& operand) {
        return operand.starts_with('[') && splitAddress(operand).first == other.operands[0];
      };
      if (places.empty() && !other.operands.empty() && std::ranges::any_of(statement.operands, isAddress))
        places = module_.placesOf(other.location);
    }
    site.line = hasLine ? places.back().line : 0;
    // With no lines, instructions are told apart by their order.
    const int place =
        hasLine ? statement.location : -1 - (site.action == Site::Barrier ? unplaced_++ : unplaced_++ % 512);
    const auto [known, isNew] = siteNumbers_.try_emplace(
        {place, site.action, site.space, site.manner, site.bytes, origins}, result_.sites.size());
    if (isNew) result_.sites.push_back({site, places, std::move(origins)});
    result_.sites[known->second].site.loads |= site.loads;
    return word(known->second);
  }

  std::string bodyOf(const Function& function) {
    function_ = &function;
    const OriginMap origins(module_, function);
    const LoadedValues values(function);
    const std::string ending = function.isKernel && result_.hasBarriers ? call("end", {}) : "";
    std::string text = std::string("{\n") + registersOfEachFunction;
    if (function.isKernel && !result_.sharedArrays.empty()) {
      for (int index = 0; const Variable& array : result_.sharedArrays) {
        text += fmt::format("mov.u32 %seamscope_word, {};\n", array.name) +
                call("begin_shared", {word(index++), word("%seamscope_word")});
      }
      text += "barrier.sync 0;\n";
    }

    std::set<std::string_view> labels;
    for (const Statement& statement : std::span(function.body).subspan(1, function.body.size() - 2)) {
      if (statement.kind == Statement::Kind::Label) labels.insert(statement.text);
      Statement bare = statement;
      bare.guard.clear();
      const bool loops =
          statement.is("brx") || (statement.is("bra") && labels.contains(statement.operands.at(0)));
      if (loops) text += lookAtTime(statement);
      const std::string rewritten = statement.kind != Statement::Kind::Instruction ? ""
                                    : statement.is("ret") && !ending.empty()
                                        ? ending + bare.written()
                                        : rewrite(bare, origins, values.of(statement));
      if (rewritten.empty() || statement.guard.empty()) {
        text += rewritten.empty() ? statement.written() : rewritten;
        continue;
      }
      const std::string opposite =
          statement.guard[0] == '!' ? statement.guard.substr(1) : "!" + statement.guard;
      text +=
          fmt::format("@{0} bra seamscope_past{1};\n{2}seamscope_past{1}:\n", opposite, labels_++, rewritten);
    }
    return text + ending + "}\n";
  }

  std::string lookAtTime(const Statement& branch) {
    return fmt::format(
        "add.u32 %seamscope_iterations, %seamscope_iterations, 1;\n"
        "and.b32 %seamscope_word, %seamscope_iterations, {0};\nsetp.ne.u32 %seamscope_test, %seamscope_word, "
        "0;\n"
        "@%seamscope_test bra seamscope_past{1};\n{2}seamscope_past{1}:\n",
        iterationsBetweenLooks - 1, labels_++, call("loop", {siteOf(branch, {})}));
  }

  /// Empty for an instruction that stays as it is.
  std::string rewrite(Statement& statement, const OriginMap& origins, LoadBits loads) {
    if (std::optional<Access> access = accessOf(statement)) {
      access->site.loads = loads;
      return checkAccess(statement, *access, origins);
    }
    if (isBlockBarrier(statement)) {
      // Unlike the aligned form, this one cannot hang where threads come to different barriers.
      statement.opcode[0] = "barrier";
      std::erase(statement.opcode, "aligned");
      const Typed site = siteOf(statement, {Site::Barrier});
      return call("arrive", {site}) + statement.written() + call("depart", {site});
    }
    if (const std::optional<UnknownAccess> unknown = unknownAccessOf(statement)) {
      result_.unchecked.insert(unknown->name);
      if (unknown->usesTexture)
        result_.textures.merge(
            origins.of(namesIn(statement.operands.at(unknown->mayWriteGlobal ? 0 : 1)).at(0)));
      result_.hasUnknownOrder |= unknown->ordersThreads;
      result_.hasUnknownSharedWrites |= unknown->writesShared;
      result_.hasUnknownGlobalWrites |= unknown->mayWriteGlobal && !unknown->usesTexture;
      if (unknown->mayWriteGlobal) return "\n";
    }
    if (isWarpMeeting(statement)) {
      if (statement.is("shfl")) return checkShuffle(statement, loads);
      return call("meet", {word(statement.operands.back()), word(loads)}, word("%seamscope_word")) +
             statement.written();
    }
    if (statement.is("membar") || statement.is("fence")) {
      const auto manner = static_cast<std::uint8_t>(statement.has("cta") ? Site::BlockScoped : 0);
      return statement.written() +
             call("fence", {siteOf(statement, {.action = Site::Barrier, .manner = manner})});
    }
    if (statement.is("exit")) return (result_.hasBarriers ? call("end", {}) : "") + statement.written();
    if (statement.is("trap") || statement.is("brkpt")) return stop(statement, Outcome::Trap);
    if (statement.is("call")) return replaceCall(statement);
    if (statement.is("setmaxnreg")) throw Error("it changes its number of registers");
    return replaceNames(statement);
  }

  std::string stop(const Statement& statement, Outcome::Stop reason) {
    return call("stop", {word(static_cast<int>(reason)), siteOf(statement, {})}) + "exit;\n";
  }

  /// The program's own launch does the printing. The call itself stays, since its arguments have been stored.
  std::string replaceCall(Statement& statement) {
    for (std::string& operand : statement.operands) {
      if (operand != "vprintf" && operand != "__assertfail") continue;
      const bool prints = operand == "vprintf";
      operand = prints ? "seamscope_print" : "seamscope_print_assertion";
      return statement.written() + (prints ? "" : stop(statement, Outcome::Assertion));
    }
    return "";
  }

  /// Puts the address of a global or constant variable into %seamscope_variable. Empty for any other name.
  std::string loadVariable(std::string_view name) const {
    const auto variable = std::ranges::find(result_.variables, name, &Variable::name);
    if (variable == result_.variables.end()) return "";
    return fmt::format("ld.const.u64 %seamscope_variable, [seamscope_variables+{}];\n",
                       8 * (variable - result_.variables.begin()));
  }

  /// For the block's index and the grid's size, and the addresses of variables.
  std::string replaceNames(Statement& statement) {
    std::string before;
    const bool convertsConstant = statement.is("cvta") && statement.has("const");
    if (convertsConstant) statement.opcode = {"mov", statement.opcode.back()};
    for (std::string& operand :
         std::span(statement.operands).subspan(std::min<std::size_t>(statement.operands.size(), 1))) {
      const bool isIndex = operand.starts_with("%ctaid");
      if (isIndex || operand.starts_with("%nctaid")) {
        const int axis = operand.back() - 'x';
        if (axis < 0 || axis > 2 || !before.empty())
          throw Error("it reads its block's index in an unusual way");
        before = call(isIndex ? "block_index" : "grid_size", {word(axis)}, word("%seamscope_word"));
        operand = "%seamscope_word";
        if (statement.is("mov") && bytesOfType(statement.opcode.back()) == 2)
          statement.opcode = {"cvt", "u16", "u32"};
      } else if (operand.starts_with("%cluster") || operand.starts_with("%ncluster")) {
        throw Error("it runs in clusters of blocks");
      } else if (const auto [name, offset] = splitAddress(operand);
                 !operand.starts_with('[') && !loadVariable(name).empty()) {
        before += loadVariable(name) +
                  fmt::format("add.s64 %seamscope_variable, %seamscope_variable, {};\n", offset);
        operand = "%seamscope_variable";
      }
    }
    return before.empty() && !convertsConstant ? "" : before + statement.written();
  }

  std::string checkAccess(const Statement& statement, Access access, const OriginMap& origins) {
    std::string& address = access.generic.operands[access.address];
    auto [base, offset] = splitAddress(address);
    const Variable* variable = module_.variable(base);
    if (variable != nullptr && variable->space == Variable::Space::Shared) access.site.space = Site::Shared;
    if (polls_ && access.site.space != Site::Shared && (access.site.manner & Site::Volatile) != 0)
      access.site.manner |= Site::Ordered;
    if (access.site.action == Site::Write && accumulates(*function_, statement))
      access.site.manner |= Site::Accumulates;
    const Typed site = siteOf(statement, access.site, origins.of(address));

    std::string text = loadVariable(base);
    if (!text.empty()) base = "%seamscope_variable";
    if (access.site.space == Site::Shared && variable == nullptr && std::isdigit(base[0]) == 0) {
      text +=
          fmt::format("cvt.u64.u32 %seamscope_address, {};\n", base);  // the register may have either size
    } else {
      text += fmt::format("mov.u64 %seamscope_address, {};\n", base);
    }
    if (offset != 0) text += fmt::format("add.s64 %seamscope_address, %seamscope_address, {};\n", offset);
    if (access.site.action == Site::Write)
      text += fmt::format("st.local{} [seamscope_stored], {};\n", access.type, access.generic.operands.at(1));
    address = "[%seamscope_address]";
    return text +
           call("access", {{"b64", "%seamscope_address"}, site, {"b64", "%seamscope_value"}},
                {"b64", "%seamscope_address"}) +
           access.generic.written();
  }

  std::string checkShuffle(const Statement& statement, LoadBits loads) {
    const std::vector<std::string>& operands = statement.operands;
    const int mode = statement.has("up") ? 0 : statement.has("down") ? 1 : statement.has("bfly") ? 2 : 3;
    return call("shuffle",
                {word(operands.at(4)), word(mode), word(operands[2]), word(operands[3]),
                 siteOf(statement, {.action = Site::Shuffle, .loads = loads})},
                {"b64", "%seamscope_address"}) +
           statement.written() +
           fmt::format(
               "mov.b64 {{%seamscope_word, %seamscope_high}}, %seamscope_address;\n"
               "setp.ne.u32 %seamscope_test, %seamscope_high, 0;\n@%seamscope_test mov.b32 {}, "
               "%seamscope_word;\n",
               operands[0].substr(0, operands[0].find('|')));
  }

  const Module& module_;
  InstrumentedKernel result_;
  std::set<std::string, std::less<>> seen_;
  /// The variables among those.
  std::set<std::string> reached_;
  std::vector<const Function*> functions_;
  /// The functions whose calls are being followed.
  std::set<std::string_view> callers_;
  std::map<std::tuple<int, Site::Action, Site::Space, int, int, Origins>, std::size_t> siteNumbers_;
  /// The one that is being rewritten.
  const Function* function_ = nullptr;
  bool polls_ = false;
  int unplaced_ = 0;
  int labels_ = 0;
};

}  // namespace

InstrumentedKernel instrument(const Module& module, std::string_view kernel) {
  const Function* function = module.function(kernel);
  if (function == nullptr || function->body.empty()) throw Error("it is not in its module's PTX");
  return Instrumenter(module, *function).run();
}

}  // namespace seamscope::ptx
