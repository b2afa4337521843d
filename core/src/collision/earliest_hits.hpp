#pragma once

#include "collision/sweep.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

namespace scree::detail {

/// The fraction of a hit on something that the box starts inside. It comes before all others.
inline constexpr double starts_inside = -1;

/// Where a moving box meets an obstacle, which it may start inside.
[[nodiscard]] inline std::optional<SweepHit> meeting_with(const Obstacle& obstacle, const Rect& box,
                                                          Offset motion) {
    if (obstacle.is_penetrated_by(box)) {
        return SweepHit{starts_inside, obstacle, Face::top, false, false};
    }
    const TimeOfImpact impact = time_of_impact(obstacle, box, motion);
    return impact.is_hit()
               ? std::optional(SweepHit{impact.entry, obstacle, impact.face, impact.corner, false})
               : std::nullopt;
}

/// The first few bodies that a box passes through, in order. It needs no allocation. A `Hit` has a
/// `fraction`, and `precedes` another unless both are of one body.
template <class Hit> class EarliestHits {
public:
    static constexpr std::size_t capacity = 256;

    /// Keeps up to `wanted` of the hits that `accept` takes, and that are no later than `until`.
    /// `search(area, offer)` offers at least the hits that happen in an area.
    template <class Search, std::predicate<const Hit&> Accept>
    EarliestHits(const Lattice& lattice, const Rect& box, Offset motion, double until,
                 std::size_t wanted, Search search, Accept accept)
        : wanted_(wanted) {
        for_each_segment(lattice, box, motion, [&](const Rect& area, double reached) {
            search(area, [&](const Hit& hit) {
                if (hit.fraction <= until && (!is_full() || hit.precedes(last())) && accept(hit)) {
                    insert(hit);
                }
            });
            return reached <= until && !(is_full() && last().fraction < reached);
        });
    }

    [[nodiscard]] std::span<const Hit> list() const { return {hits_.data(), count_}; }
    [[nodiscard]] bool is_full() const { return count_ == wanted_; }
    [[nodiscard]] const Hit& last() const { return hits_[count_ - 1]; }

private:
    /// A body that spans two segments is found in both.
    void insert(const Hit& hit) {
        Hit* const end = hits_.data() + count_;
        Hit* const place = std::partition_point(
            hits_.data(), end, [&](const Hit& kept) { return kept.precedes(hit); });
        if (place == end || hit.precedes(*place)) {
            count_ = std::min(count_ + 1, wanted_);
            std::copy_backward(place, hits_.data() + count_ - 1, hits_.data() + count_);
            *place = hit;
        }
    }

    std::size_t wanted_;
    std::size_t count_ = 0;
    std::array<Hit, capacity> hits_;
};

} // namespace scree::detail
