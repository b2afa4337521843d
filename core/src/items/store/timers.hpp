#pragma once

#include "items/store/age_lists.hpp"
#include "items/store/cooldowns.hpp"

namespace scree::detail {

/// The items' clock, and the deadlines that are set by it.
struct Timers {
    Timers(Arena& arena, const Kinds& kinds) : ages(arena, kinds) {}

    /// Whether a magnet attracts an item, and no pickup delay or cooldown keeps it from taking that
    /// now. The id is a cache miss, and is only read if need be.
    [[nodiscard]] bool allow(const ItemId& item, const Kind& kind, const Magnet& magnet) const {
        return kind.is_attracted_by(magnet.def.attracts) &&
               (kind.pickup_delay == 0 || ages.born(slot_of(item)) + kind.pickup_delay <= now) &&
               (cooldowns.empty() || !cooldowns.contains({slot_of(item), magnet.id}));
    }

    Ticks now = 0;
    AgeLists ages;
    Cooldowns cooldowns;
};

} // namespace scree::detail
