#pragma once

#include <dlfcn.h>

#include <string>

#include "core/support/error.hpp"

namespace seamscope::cuda {

/// A library that is opened when first needed, so that the programs start where it is missing. It stays open.
class SharedLibrary {
 public:
  /// `missing` is the message of the Error when none of the names opens.
  SharedLibrary(std::initializer_list<const char*> names, const std::string& missing) {
    for (const char* name : names) {
      if (handle_ == nullptr) handle_ = dlopen(name, RTLD_NOW);
    }
    if (handle_ == nullptr) throw Error(missing);
  }

  template <typename Function>
  Function* find(const char* name) const {
    void* function = dlsym(handle_, name);
    if (function == nullptr)
      throw Error(std::string("This CUDA installation is too old: it has no ") + name + ".");
    return reinterpret_cast<Function*>(function);
  }

 private:
  void* handle_ = nullptr;
};

}  // namespace seamscope::cuda

// The name goes through two macros, since CUDA's headers rename some functions to a later version of them.
#define SEAMSCOPE_QUOTED(name) #name
#define FUNCTION_IN(library, name) (library).find<decltype(name)>(SEAMSCOPE_QUOTED(name))
