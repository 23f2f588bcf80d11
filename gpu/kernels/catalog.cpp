#include "gpu/kernel_table.hpp"

namespace seamscope::KERNEL_BUILD {

void addBilateral(KernelTable& table);
void addBox(KernelTable& table);
void addConversion(KernelTable& table);
void addConvolution(KernelTable& table);
void addDiffusion(KernelTable& table);
void addGaussian(KernelTable& table);
void addGradient(KernelTable& table);
void addHeat(KernelTable& table);
void addLaplacian(KernelTable& table);
void addMedian(KernelTable& table);
void addMorphology(KernelTable& table);
void addPoison(KernelTable& table);
void addPrewitt(KernelTable& table);
void addSobel(KernelTable& table);
void addTriangular(KernelTable& table);

void addAll(KernelTable& table) {
  for (const auto add : {addConversion, addConvolution, addDiffusion, addGradient, addHeat, addPrewitt,
                         addSobel, addTriangular})
    add(table);
#ifndef SEAMSCOPE_WATCHED  // that build runs only faulty variants, and these files have none
  for (const auto add :
       {addBilateral, addBox, addGaussian, addLaplacian, addMedian, addMorphology, addPoison})
    add(table);
#endif
}

#ifdef SEAMSCOPE_TRACED  // that build is a library of its own
extern "C" void seamscopeAddKernels(KernelTable& table) {
  addAll(table);
}
#endif

}  // namespace seamscope::KERNEL_BUILD
