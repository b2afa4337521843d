#pragma once

#include "kernels/actor_sweep.hpp"
#include "kernels/corridor.hpp"
#include "kernels/rank.hpp"
#include "kernels/sweep_kernels.hpp"

namespace scree::detail {

template <Lanes L> inline constexpr SweepKernels sweep_table{rank<L>, corridor<L>, sweep_actors<L>};

} // namespace scree::detail
