#pragma once

#include "collision/collision_world.hpp"

#include <scree/bodies.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace scree::detail {

struct FoundBody {
    double squared_distance;
    std::uint64_t id;
    std::uint32_t agent; ///< Its index, or `no_index`.

    friend constexpr bool operator<(const FoundBody& a, const FoundBody& b) {
        return a.squared_distance < b.squared_distance ||
               (a.squared_distance == b.squared_distance && a.id < b.id);
    }
};

/// Fills `nearest`, as far as it can, with the bodies that the filter sees whose boxes are within
/// `range`, in order. Returns how many those are.
[[nodiscard]] std::size_t find_nearest(const CollisionWorld& world, Point from, double range,
                                       bool in_sight, const Filter& filter,
                                       std::span<FoundBody> nearest);

} // namespace scree::detail
