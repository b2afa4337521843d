#pragma once

#include "collision/collision_view.hpp"
#include "collision/time_of_impact.hpp"

#include <algorithm>
#include <concepts>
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
// 5. The *floors* of a box that a platform carries are the platforms that were no higher than that
//    one before the moves. None strikes it with a side, and it ends on the highest that is under
//    it.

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
           body.stops(down);
}

/// A frame's moves of bodies that carry, counted from 1. Zero is before them all.
using MoveNumber = std::uint32_t;

/// The support that a box had after move number `since`.
struct Carrier {
    static constexpr std::uint64_t tiles = ~std::uint64_t{0};

    std::uint64_t id = 0; ///< Zero for none.
    MoveNumber since = 0;

    [[nodiscard]] static Carrier of(const std::optional<Obstacle>& support, MoveNumber since) {
        return support ? Carrier{support->body != 0 ? support->body : tiles, since} : Carrier{};
    }
    [[nodiscard]] bool is_body() const { return id != 0 && id != tiles; }

    /// Whether it must be found anew before a body's move. One that goes sideways for the second
    /// time begins a new round of moves, as a step would.
    [[nodiscard]] bool is_stale(MoveNumber previous_move, Offset motion, Direction down) const {
        return id == 0 || (previous_move > since && !across(motion, down).is_zero());
    }
};

[[nodiscard]] std::optional<Obstacle> find_support(const CollisionView& view, const Rect& box,
                                                   Direction down);

/// What a moving body does to a box, in this order.
struct PlatformPush {
    Offset pushed;   ///< To stay ahead of the face that strikes it.
    Offset lifted;   ///< Up, to be carried onto a floor that has risen.
    Offset carried;  ///< Sideways, to ride along.
    Offset followed; ///< Down, to stay on a floor.

    [[nodiscard]] bool is_zero() const {
        return pushed.is_zero() && carried.is_zero() && followed.is_zero();
    }
};

/// `platform` is where the move starts. A box that has no carrier rides on whatever catches it.
[[nodiscard]] PlatformPush push_by(const Obstacle& platform, Offset motion, const Rect& box,
                                   std::optional<Direction> down, Carrier carrier = {});

/// The same by rule 5, if the platform is one of the box's floors. `rise_of(id)` is how far another
/// platform has come up in this round of moves, and `others` sees those.
template <std::invocable<std::uint64_t> RiseOf>
[[nodiscard]] std::optional<PlatformPush>
push_rider(const CollisionView& others, const Obstacle& platform, Offset motion, const Rect& box,
           Direction down, const Obstacle& carrier, RiseOf rise_of) {
    const auto depth_before = [&](const Obstacle& body) {
        return box.gap_to(body.rect, down) + (body.body != platform.body ? rise_of(body.body) : 0);
    };
    const std::int64_t level = depth_before(carrier);
    const auto is_floor = [&](const Obstacle& body) {
        return body.stops(down) && depth_before(body) >= level;
    };
    if (box.shared_width(carrier.rect, down) <= 0 || !is_floor(platform)) {
        return std::nullopt;
    }
    PlatformPush push{};
    push.carried = platform.body == carrier.body ? across(motion, down) : Offset{};
    const Rect end = platform.rect.moved(motion);
    const bool ends_under = box.moved(push.carried).shared_width(end, down) > 0;
    std::int64_t gap = ends_under ? box.gap_to(end, down) : max_coordinate;
    if (platform.body != carrier.body) {
        gap = std::min<std::int64_t>(
            gap, lies_on(platform, box, down) ? std::max(box.gap_to(carrier.rect, down), 0) : 0);
    }
    std::int64_t highest = std::min<std::int64_t>(gap, 0);
    push.pushed = towards(down, highest);
    if (!push.carried.is_zero()) {
        others.visit_bodies(box.swept(push.carried), [&](const Obstacle& body) {
            highest = is_floor(body) ? std::min<std::int64_t>(highest, box.gap_to(body.rect, down))
                                     : highest;
            return true;
        });
    }
    push.lifted = towards(down, highest - std::min<std::int64_t>(gap, 0));
    push.followed = towards(down, gap - highest);
    return push;
}

} // namespace scree::detail
