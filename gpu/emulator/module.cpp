#include "gpu/emulator/module.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <fmt/format.h>
#include <link.h>

#include <bit>
#include <boost/core/demangle.hpp>
#include <span>

#include "core/source/host_compiler.hpp"
#include "core/support/tokens.hpp"

namespace seamscope::emulator {
namespace {

[[noreturn]] void refuseLibrary(const std::string& reason) {
  const std::string mark = "undefined symbol: ";
  const std::size_t place = reason.find(mark);
  if (place == std::string::npos)
    throw Error(fmt::format("The compiled kernel cannot be loaded: {}.", reason));
  std::vector<SourceMessage> errors(1);
  errors[0].text = fmt::format("{} is declared, but defined neither in the file nor in its headers",
                               boost::core::demangle(reason.c_str() + place + mark.size()));
  throw CompileError(errors);
}

std::string moduleSource(const Program& program) {
  std::string source = hostPrelude(program) + "#include \"gpu/language/module.cuh\"\n" + program.source +
                       "\n#line 1 \"entries\"\nSEAMSCOPE_EXPORT void* const seamscopeEntries[]{";
  for (const Program::Entry& entry : program.entries)
    source += fmt::format("(void*)seamscope::module::call<&{}>, ", entry.name);
  source += "};\nSEAMSCOPE_EXPORT void* const seamscopeVariables[]{";
  for (const Program::Variable& variable : program.variables)
    source += fmt::format("(void*)&::{}, ", variable.name);
  return source + "nullptr};\nSEAMSCOPE_SHARED_MARGIN(seamscopeAfter)\n";
}

/// Only then can an access be misaligned. Elsewhere the checks would just hold the optimiser back.
bool castsPointers(Tokens tokens) {
  const auto endsCast = [](const Token& first, const Token& second) {
    return isOneOf(first.text, {"*", "&"}) && isOneOf(second.text, {")", ">"});
  };
  return std::ranges::adjacent_find(tokens, endsCast) != tokens.end();
}

/// Only a hook can make a thread that spins on a volatile flag let the others run.
bool maySpinOnFlag(Tokens tokens) {
  const auto endsLoopWithoutStep = [](const Token& first, const Token& second) {
    return first == ";" && second == ")";
  };
  return mentions(tokens, "volatile") &&
         (mentions(tokens, "while") || mentions(tokens, "goto") ||
          std::ranges::adjacent_find(tokens, endsLoopWithoutStep) != tokens.end());
}

bool copiesMemory(Tokens tokens) {
  return std::ranges::any_of(tokens, [](const Token& token) {
    const auto has = [&](const char* name) { return token.text.find(name) != std::string::npos; };
    return has("memcpy") || has("memmove") || has("memset");
  });
}

std::vector<std::string> moduleOptions(const Program& program, Module::Hooks hooks) {
  const bool traced = hooks >= Module::Hooks::Traced;
  std::vector<std::string> options = traced ? tracedOptions() : kernelOptions();
  // g++ may make a branch for an index of INT_MAX, whose offset into a __shared__ array the linker cannot
  // encode. No correct kernel takes that branch, so the library is wanted all the same.
  options.insert(options.end(), {"-shared", "-fvisibility=hidden", "-Wl,--noinhibit-exec"});
  // What it calls is in this process already. Nor may -ffast-math's start-up code change the rounding of it
  // all.
  if (!program.sequential) options.emplace_back("-nostdlib");
  if (hooks == Module::Hooks::TracedWithComparisons) options.emplace_back("-fsanitize-coverage=trace-cmp");
  if (traced) {
    options.emplace_back("-DSEAMSCOPE_TRACED");
    return options;
  }
  options.emplace_back(
      std::array{"-O0", "-O0", "-O1", "-O2", "-O3", "-O3"}.at(static_cast<std::size_t>(program.build)));
  if (program.build == Build::FastMath) options.emplace_back("-ffast-math");
  const std::vector<Token> tokens = tokenize(program.source);
  // Active lanes are those that come to the same instruction, so calls must be neither merged nor copied.
  if (mentions(tokens, "__activemask")) {
    options.insert(options.end(),
                   {"-fno-tree-tail-merge", "-fno-crossjumping", "-fno-thread-jumps", "-fno-unswitch-loops",
                    "-fno-split-paths", "-fno-split-loops", "-fno-optimize-sibling-calls"});
  }
  if (hooks == Module::Hooks::Watched || (!program.sequential && maySpinOnFlag(tokens)))
    options.insert(options.end(), {"-fsanitize=thread", "--param=tsan-distinguish-volatile=1"});
#ifdef __x86_64__  // see __x86_return_thunk in fiber.cpp
  if (hooks == Module::Hooks::Watched && program.build >= Build::Level1)
    options.insert(options.end(), {"-mfunction-return=thunk-extern", "-fno-optimize-sibling-calls"});
#endif
  if (hooks == Module::Hooks::None) return options;
  options.insert(options.end(),
                 {"-DSEAMSCOPE_WATCHED", "-fno-tree-vectorize", "-fsanitize=float-cast-overflow"});
  if (castsPointers(tokens)) options.emplace_back("-fsanitize=alignment");
  return options;
}

std::filesystem::path compile(const Program& program, Module::Hooks hooks,
                              const std::filesystem::path& folder) {
  Progress unreported;  // a parent that loses patience ends this whole process
  return compileOnHost({.folder = folder}, program,
                       {moduleSource(program), moduleOptions(program, hooks), std::string(moduleSuffix)},
                       unreported);
}

}  // namespace

// The C library's way to a library's thread-local storage.
extern "C" void* __tls_get_addr(std::size_t* moduleAndOffset);  // NOLINT(bugprone-reserved-identifier)

Library::Library(std::filesystem::path path)
    : path_(std::move(path)), handle_(dlopen(path_.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (!handle_) refuseLibrary(dlerror());
  link_map* loaded = nullptr;
  dlinfo(handle_.get(), RTLD_DI_LINKMAP, &loaded);
  base_ = std::bit_cast<const std::byte*>(loaded->l_addr);
  const auto& header = *reinterpret_cast<const ElfW(Ehdr)*>(base_);
  for (const auto& part :
       std::span(reinterpret_cast<const ElfW(Phdr)*>(base_ + header.e_phoff), header.e_phnum)) {
    if (part.p_type == PT_LOAD) segments_.push_back({base_ + part.p_vaddr, part.p_memsz});
    if (part.p_type == PT_TLS) sharedBytes_ = part.p_memsz;
  }
}

void Library::Close::operator()(void* handle) const {
  dlclose(handle);
}

void* Library::symbol(const char* name) const {
  return dlsym(handle_.get(), name);
}

AddressRange Library::shared() const {
  std::array<std::size_t, 2> storage{};
  dlinfo(handle_.get(), RTLD_DI_TLS_MODID, storage.data());
  return {sharedBytes_ > 0 ? __tls_get_addr(storage.data()) : nullptr, sharedBytes_};
}

Module::Module(const Program& program, Hooks hooks, const std::filesystem::path& folder)
    : library_(compile(program, hooks, folder)),
      hooksSeeAll_(program.build >= Build::Level1 && !copiesMemory(tokenize(program.source))) {
  for (std::size_t index = 0; index < program.variables.size(); ++index) {
    const auto* first = static_cast<const std::byte*>(table("seamscopeVariables")[index]);
    firstValues_.emplace_back(first, first + program.variables[index].bytes);
  }
}

KernelEntry Module::entry(std::size_t index) const {
  return {.runThread = std::bit_cast<decltype(KernelEntry::runThread)>(table("seamscopeEntries")[index])};
}

void Module::resetVariables(const Program& program) const {
  for (std::size_t index = 0; index < firstValues_.size(); ++index) {
    const std::vector<std::byte>& given = program.variables[index].contents;
    std::ranges::copy(given.empty() ? firstValues_[index] : given,
                      static_cast<std::byte*>(table("seamscopeVariables")[index]));
  }
}

}  // namespace seamscope::emulator
