#pragma once

#include "items/step/substep.hpp"

namespace scree::detail {

/// Ends the substep of an item that the sweep has not ended, and whose `result` it gave: it may be
/// caught at a medium's surface, fall asleep or be lost. `start` is the item before the substep.
[[nodiscard]] Outcome settle(const Substep& substep, const KindJob& job, const FlyingItem& start,
                             std::int32_t result, FlyingItem& item);

} // namespace scree::detail
