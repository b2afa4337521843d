#pragma once

#include "collision/collision_view.hpp"
#include "collision/time_of_impact.hpp"

#include <cstdint>
#include <optional>

// What supports a box and what carries it: one rule, for actors and for items.
//
// 1. A box has a *down*, from its footing or its gravity. With none, nothing supports it.
// 2. Of the surfaces that its down side touches, the one under most of that side is its *support*.
//    All tiles count as one surface, which wins a tie. Between bodies, the older wins.
// 3. Any moving body pushes a box out of its way, and takes one that lies on it down with it.
// 4. Only its *carrier* takes a box sideways. That is the support which it had before the frame's
//    moves, so their order does not matter.

namespace scree::detail {

/// The axis that a pull is nearest to. A tie is vertical.
[[nodiscard]] std::optional<Direction> down_of(double pull_x, double pull_y);

/// Picks the support among the surfaces that one side of a box touches.
class Support {
public:
    void add(const Obstacle& obstacle, Face face, const Rect& box, Direction down) {
        // A slope meets the box in one point.
        const bool is_point = obstacle.is_slope() && side_met_by(obstacle, Face::slope) == down;
        const std::int32_t width = is_point ? 0 : box.shared_width(obstacle.rect, down);
        Surface& best = obstacle.body == 0 ? tile_ : body_;
        tiles_width_ += obstacle.body == 0 ? width : 0;
        if (width > best.width || (width == best.width && obstacle.precedes(best.obstacle))) {
            best = {obstacle, face, width};
        }
    }

    struct Surface {
        Obstacle obstacle;
        Face face;
        std::int32_t width = -1;
    };
    /// Of tiles, the widest. Null if the side touches nothing.
    [[nodiscard]] const Surface* surface() const {
        return body_.width > tiles_width_ ? &body_ : has_tiles() ? &tile_ : nullptr;
    }
    [[nodiscard]] bool has_tiles() const { return tile_.width >= 0; }

private:
    Surface tile_;
    Surface body_;
    std::int32_t tiles_width_ = 0;
};

/// Whether the down side of `box` touches a face of a body.
[[nodiscard]] inline bool lies_on(const Obstacle& body, const Rect& box, Direction down) {
    return box.gap_to(body.rect, down) == 0 && box.shared_width(body.rect, down) > 0 &&
           (body.shape != ObstacleShape::one_way || down == Direction::down);
}

/// A frame's moves of bodies that carry, counted from 1. Zero is before them all.
using MoveNumber = std::uint32_t;

/// The support that a box had after move number `since`.
struct Carrier {
    static constexpr std::uint64_t tiles = ~std::uint64_t{0};

    std::uint64_t id = 0; ///< Zero for none.
    MoveNumber since = 0;

    [[nodiscard]] bool is_body() const { return id != 0 && id != tiles; }

    /// Whether it must be found anew before a body's move. One that goes sideways for the second
    /// time begins a new round of moves, as a step would.
    [[nodiscard]] bool is_stale(MoveNumber previous_move, Offset motion, Direction down) const {
        return id == 0 || (previous_move > since && !across(motion, down).is_zero());
    }
};

[[nodiscard]] Carrier find_carrier(const CollisionView& view, const Rect& box, Direction down,
                                   MoveNumber since);

/// What a moving body does to a box. Each part follows the sign of its motion.
struct PlatformPush {
    Offset pushed;   ///< To stay ahead of the face that strikes it.
    Offset carried;  ///< Sideways, to ride along.
    Offset followed; ///< Down, to stay on it.

    [[nodiscard]] bool is_zero() const {
        return pushed.is_zero() && carried.is_zero() && followed.is_zero();
    }
};

/// `platform` is where the move starts. A box that has no carrier rides on whatever catches it.
[[nodiscard]] PlatformPush push_by(const Obstacle& platform, Offset motion, const Rect& box,
                                   std::optional<Direction> down, Carrier carrier = {});

} // namespace scree::detail
