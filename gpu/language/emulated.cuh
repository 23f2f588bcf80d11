#pragma once

// All of CUDA that the emulator has. The C library's maths must be declared first.

#include "gpu/language/cooperative_groups.cuh"
#include "gpu/language/half.cuh"
#include "gpu/language/integers.cuh"
#include "gpu/language/keywords.cuh"
#include "gpu/language/memory.cuh"
#include "gpu/language/textures.cuh"
