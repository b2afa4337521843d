#pragma once

// The kernels' interface: plain arrays in, plain arrays out, lengths in subpixels.
//
// Files built for wider instruction sets include this. The linker may keep their copy of any
// inline function that they share with baseline code, so these structs have no constructors,
// member initialisers or std::array.

#include "kernels/agent_kernels.hpp"
#include "kernels/crowd_kernels.hpp"
#include "kernels/item_kernels.hpp"
#include "kernels/shot_kernels.hpp"
#include "kernels/sweep_kernels.hpp"

namespace scree::detail {

struct Kernels : ItemKernels, SweepKernels, CrowdKernels, ShotKernels, AgentKernels {};

// Each is null where this build has no such kernels.
const Kernels* scalar_kernels();
const Kernels* sse2_kernels();
const Kernels* avx2_kernels();
const Kernels* avx512_kernels();
const Kernels* neon_kernels();
const Kernels* wasm_kernels();

} // namespace scree::detail
