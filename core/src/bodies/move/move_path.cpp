#include "bodies/move/move_path.hpp"

#include "bodies/move/push.hpp"
#include "collision/overlap.hpp"

#include <cstdlib>

namespace scree::detail {

SCREE_NOINLINE std::optional<Offset> MovePath::detour(const SweepHit& hit, Direction direction,
                                                      std::int64_t limit) const {
    if (limit == 0) {
        return std::nullopt;
    }
    // Those that it pushes will give way to a detour, unless one of them is what it must avoid.
    const CollisionView& view =
        listeners_.push != nullptr && !listeners_.push->moves(hit.obstacle.body) ? pushing_view()
                                                                                 : *view_;
    const Rect probe = box_.moved(towards(hit.side(), 1));
    const Offset way =
        towards(direction, distance_to_free(view, probe, direction, limit, box_).value_or(0));
    return !way.is_zero() && !first_hit(view, box_, way) ? std::optional(way) : std::nullopt;
}

SCREE_NOINLINE bool MovePath::go_around(const SweepHit& hit, const std::optional<Offset>& first,
                                        const std::optional<Offset>& second) {
    const auto length = [](Offset way) { return std::abs(way.x + way.y); };
    const std::optional<Offset>& way =
        !first || (second && length(*second) < length(*first)) ? second : first;
    if (!way || !shift(*way)) {
        return false;
    }
    // A one-way surface is no obstacle to a probe.
    if (const Offset entry = towards(hit.side(), 1); !first_hit(unyielding_view(), box_, entry)) {
        shift(entry);
    }
    return true;
}

SCREE_NOINLINE bool MovePath::nudge(const SweepHit& hit, Offset limits, Offset motion) {
    const bool is_sideways = is_vertical(hit.side());
    const auto to = [&](Direction direction) {
        return detour(hit, direction,
                      along(motion, direction) < 0 ? 0
                      : is_sideways                ? limits.x
                                                   : limits.y);
    };
    const Direction first = is_sideways ? Direction::left : Direction::up;
    return along(left, hit.side()) > 0 && go_around(hit, to(first), to(opposite(first)));
}

SCREE_NOINLINE const CollisionView& MovePath::pushing_view() const {
    return listeners_.push->unyielding_view();
}

SCREE_NOINLINE bool MovePath::make_way(Offset way) const {
    return !listeners_.push->attempt(box_, way);
}

// Where an actor cannot give way, that is the hit, and only the part before it is pushed through.
SCREE_NOINLINE void MovePath::push_along(Offset leg, Offset& made,
                                         std::optional<SweepHit>& hit) const {
    // A shorter push may be refused too. After two such, it stays where it is, which always
    // succeeds.
    for (int tries = 0;; ++tries) {
        std::optional<SweepHit> blocker = listeners_.push->attempt(box_, made);
        if (!blocker) {
            return;
        }
        blocker->near_slope = true; // It may be: only the terrain's sweep knows.
        made =
            tries < 2 ? box_.offset_to(advance_to(pushing_view(), box_, made, *blocker)) : Offset{};
        const Direction side = blocker->side();
        blocker->fraction = along(leg, side) > 0
                                ? std::clamp(static_cast<double>(along(made, side)) /
                                                 static_cast<double>(along(leg, side)),
                                             0.0, 1.0)
                                : 0;
        hit = blocker;
    }
}

} // namespace scree::detail
