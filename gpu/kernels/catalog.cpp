#include "gpu/kernel_table.hpp"

namespace seamscope::KERNEL_BUILD {

void addConversion(KernelTable& table);
void addDiffusion(KernelTable& table);
void addGradient(KernelTable& table);
void addHeat(KernelTable& table);
void addPoison(KernelTable& table);
void addPrewitt(KernelTable& table);
void addSobel(KernelTable& table);
void addTriangular(KernelTable& table);

void addAll(KernelTable& table) {
  for (const auto add :
       {addConversion, addDiffusion, addGradient, addHeat, addPoison, addPrewitt, addSobel, addTriangular}) {
    add(table);
  }
}

#ifdef SEAMSCOPE_TRACED  // that build is a library of its own
extern "C" void seamscopeAddKernels(KernelTable& table) {
  addAll(table);
}
#endif

}  // namespace seamscope::KERNEL_BUILD
