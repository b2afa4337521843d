#pragma once

#include "kernels/actors/sweep_actors.hpp"
#include "kernels/agents/pick.hpp"
#include "kernels/agents/settle.hpp"
#include "kernels/agents/steer.hpp"
#include "kernels/corridor.hpp"
#include "kernels/items/brief_sweep.hpp"
#include "kernels/items/chase.hpp"
#include "kernels/items/fly.hpp"
#include "kernels/items/full_sweep.hpp"
#include "kernels/items/glide.hpp"
#include "kernels/items/pick.hpp"
#include "kernels/items/read.hpp"
#include "kernels/kernels.hpp"
#include "kernels/rank.hpp"
#include "kernels/repel.hpp"
#include "kernels/shots/aims.hpp"
#include "kernels/shots/marks.hpp"
#include "kernels/shots/near_boxes.hpp"
#include "kernels/shots/steer.hpp"

namespace scree::detail {

/// Every kernel, built for one model of `Lanes`. A vector model lives in an anonymous namespace,
/// so that none of its code can be linked into another path.
template <Lanes L>
inline constexpr Kernels kernel_table{{fly<L>, glide<L>, sweep_fully<L>, sweep_briefly<L>,
                                       find_marked<L>, find_other_tags<L>, chase<L>, pick<L>,
                                       to_world<L>, interpolate<L>},
                                      {rank<L>, corridor<L>, sweep_actors<L>},
                                      {bound_corners<L>, find_buckets<L>, repel<L>, cut_pushes<L>},
                                      {steer<L>, find_aims<L>, home<L>, find_box_windows<L>,
                                       flag_marked<L>, pack_corners<L>, find_near_boxes<L>},
                                      {pick_agents<L>, steer_agents<L>, settle_agents<L>}};

} // namespace scree::detail
