#pragma once

#include "items/step/general_path.hpp"
#include "items/step/shot.hpp"

namespace scree::detail {

/// Moves one item through a substep, under the forces of `kind` and `job`. `shot` is null unless it
/// is a shot. With `surface`, which starts as the job's rules, materials act on it.
Outcome run_path(const FlightScene& scene, const Kind& kind, const ContactJob& job,
                 GeneralItem& item, Shot* shot, ContactRules* surface);

} // namespace scree::detail
