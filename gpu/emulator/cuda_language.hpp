#pragma once

// What nvcc gives a built-in kernel, for the host's compiler.

#include <math.h>
#include <stdlib.h>

#include "gpu/emulator/shared_memory.hpp"
#include "gpu/language/emulated.cuh"
