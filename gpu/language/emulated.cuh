#pragma once

// All of CUDA that the emulator has. The C library's maths must be declared first.

#include "gpu/language/half.cuh"
#include "gpu/language/integers.cuh"
#include "gpu/language/keywords.cuh"
#include "gpu/language/memory.cuh"
#include "gpu/language/textures.cuh"
#include "gpu/language/warps.cuh"

// This one is written in the CUDA that those give.
#include "gpu/language/cooperative_groups.cuh"
