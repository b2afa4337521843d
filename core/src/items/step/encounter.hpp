#pragma once

// The one rule for when a shot meets a body: both go straight, and at the same time.

#include "collision/earliest_hits.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace scree::detail {

/// A stretch of time, as shares of the step.
struct StepPart {
    double from;
    double to;
};

/// A body that shots hit. It goes from `start`, by `motion` over the whole step.
struct Target {
    [[nodiscard]] static Target ending_at(const Rect& end, Point from, std::uint64_t id) {
        const Offset way = offset_between(from, end.corner());
        return {end.moved(-way), way, id};
    }

    [[nodiscard]] Offset motion_until(double share) const {
        return share == 0 ? Offset{} : share == 1 ? motion : motion.scaled(share);
    }

    Rect start;
    Offset motion;
    std::uint64_t id;
};

/// Where a leg meets a target.
struct TargetHit {
    [[nodiscard]] bool precedes(const TargetHit& other) const {
        return std::tie(fraction, rank, body) < std::tie(other.fraction, other.rank, other.body);
    }

    double fraction; ///< It is `starts_inside` if so, and 1 if there is no hit.
    std::uint64_t body;
    int rank; ///< By `tie_rank`.
    Face face;
};

/// A target as a leg starts, and the leg's motion as that sees it.
struct Encounter {
    SCREE_INLINE Encounter(const Target& target, Offset motion, StepPart time) : id(target.id) {
        const Offset before = target.motion_until(time.from);
        const Offset after = target.motion_until(time.to);
        rect = target.start.moved(before);
        relative = {motion.x - after.x + before.x, motion.y - after.y + before.y};
    }

    /// As `meeting_with`, but with no branch that a shot's direction decides.
    [[nodiscard]] SCREE_INLINE TargetHit hit_by(const Rect& box) const {
        const Times x(rect.x0 - box.x1, rect.x1 - box.x0, relative.x);
        const Times y(rect.y0 - box.y1, rect.y1 - box.y0, relative.y);
        const double entry = std::max(x.entry, y.entry) + 0.0;
        const int is_wall = int{x.entry > y.entry};
        const int goes_back = (is_wall & int{relative.x <= 0}) | (~is_wall & int{relative.y <= 0});
        const auto face = static_cast<Face>(static_cast<int>(Face::top) + 2 * is_wall + goes_back);
        if (rect.overlaps(box)) [[unlikely]] {
            return {starts_inside, id, 0, face};
        }
        const bool is_hit = (int{entry >= 0} & int{entry < std::min({x.exit, y.exit, 1.0})}) != 0;
        return {is_hit ? entry : 1, id, 1 + is_wall + 3 * int{x.entry == y.entry}, face};
    }

    Rect rect{};
    Offset relative{};
    std::uint64_t id;

private:
    /// They overlap on an axis while the distance moved is between `low` and `high`.
    struct Times {
        SCREE_INLINE Times(std::int32_t low, std::int32_t high, std::int64_t distance) {
            // On a still axis, half a subpixel takes longer than any leg.
            const bool is_still = distance == 0;
            const double inset = is_still ? 0.5 : 0;
            const double length = is_still ? 0x1p-60 : static_cast<double>(distance);
            const double a = (low + inset) / length;
            const double b = (high - inset) / length;
            entry = std::min(a, b);
            exit = std::max(a, b);
        }

        double entry;
        double exit;
    };
};

} // namespace scree::detail
