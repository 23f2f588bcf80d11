#include "gpu/emulator/library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include <bit>
#include <boost/core/demangle.hpp>
#include <span>

#include "core/plan/program.hpp"

// The C library's way to a library's thread-local storage.
extern "C" void* __tls_get_addr(std::size_t* moduleAndOffset);  // NOLINT(bugprone-reserved-identifier)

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

}  // namespace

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

}  // namespace seamscope::emulator
