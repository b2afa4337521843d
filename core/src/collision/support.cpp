#include "collision/support.hpp"

#include "collision/overlap.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

PlatformPush push_by_impact(const Obstacle& platform, Offset motion, const Rect& box,
                            std::optional<Direction> down) {
    const TimeOfImpact impact = time_of_impact(platform, box, {-motion.x, -motion.y});
    if (!impact.is_hit()) {
        return {};
    }
    const Direction way = opposite(side_met_by(platform, impact.face));
    const std::int64_t gap = platform.rect.gap_to(box, way);
    if (down == opposite(way)) {
        return {towards(way, along(motion, way) - gap),
                {},
                across(motion, way).scaled(1 - impact.entry),
                {}};
    }
    // Any other face pushes until it has slid past the box, if it ever does.
    const Offset sideways = across(motion, way);
    const Direction aside = is_vertical(way) ? horizontal(motion) : vertical(motion);
    const double past = sideways.is_zero() ? 1
                                           : -box.gap_to(platform.rect, aside) /
                                                 static_cast<double>(along(sideways, aside));
    return {towards(way, along(motion.scaled(std::min(past, 1.0)), way) - gap), {}, {}, {}};
}

} // namespace

std::optional<Direction> down_of(double pull_x, double pull_y) {
    if (std::abs(pull_x) > std::abs(pull_y)) {
        return pull_x < 0 ? Direction::left : Direction::right;
    }
    return pull_y == 0 ? std::nullopt : std::optional(pull_y < 0 ? Direction::up : Direction::down);
}

SCREE_NOINLINE std::optional<Obstacle> find_support(const CollisionView& view, const Rect& box,
                                                    Direction down) {
    Support support;
    view.visit(box.grown(1, 1), [&](const Obstacle& obstacle) {
        if (const std::optional<Face> face = touched_face(obstacle, box);
            face && side_met_by(obstacle, *face) == down) {
            support.add(obstacle, *face, box, down);
        }
        return true;
    });
    const Support::Surface* const surface = support.surface();
    return surface != nullptr ? std::optional(surface->obstacle) : std::nullopt;
}

PlatformPush push_by(const Obstacle& platform, Offset motion, const Rect& box,
                     std::optional<Direction> down, Carrier carrier) {
    if (!down) {
        return push_by_impact(platform, motion, box, down);
    }
    PlatformPush push{};
    if (lies_on(platform, box, *down)) {
        const std::int64_t sinks = along(motion, *down);
        (sinks < 0 ? push.pushed : push.followed) = towards(*down, sinks);
        push.carried = across(motion, *down);
    } else {
        push = push_by_impact(platform, motion, box, down);
    }
    // Another body may have lifted the box off its carrier, earlier in the frame.
    if (carrier.id != 0) {
        const bool rides =
            carrier.id == platform.body && box.shared_width(platform.rect, *down) > 0;
        push.carried = rides ? across(motion, *down) : Offset{};
    }
    return push;
}

} // namespace scree::detail
