#pragma once

// How an item would move if it had no inertia: at once the way that its pull or a belt takes it,
// and along whatever is in the way. That depends on its place alone, and not on the step's length.

#include "collision/collision_view.hpp"
#include "collision/overlap.hpp"
#include "items/rules/kind.hpp"
#include "items/rules/media.hpp"
#include "items/rules/surfaces.hpp"

#include <concepts>
#include <cstdint>
#include <optional>

namespace scree::detail {

/// Whether `accept(normal, friction)` is true of some face that `box` lies against.
template <std::predicate<Normal, float> Accept>
bool any_contact(const CollisionView& view, const Kind& kind, const Rect& box, Accept accept) {
    return !view.visit(box.grown(1, 1), [&](const Obstacle& obstacle) {
        const std::optional<Face> face = touched_face(obstacle, box);
        // At a slope's peak, only a sweep can tell whether the slope is in the way.
        return !face ||
               (*face == Face::slope &&
                box.gap_to(obstacle.rect, side_met_by(obstacle, *face)) >= 0) ||
               !accept(normal_of(view.lattice(), obstacle, *face),
                       friction_of(view, kind,
                                   surface_met(view, box, {0, obstacle, *face, false, false})));
    });
}

class Creep {
public:
    /// `kind` is as the game made it.
    Creep(const CollisionWorld& world, const Kind& kind)
        : kind_(&kind), view_(world, kind.filter()), media_(world.tiles(), kind) {}

    [[nodiscard]] const CollisionView& view() const { return view_; }

    /// The kind, as the medium makes it for an item that stands still there.
    [[nodiscard]] Kind kind_at(const Rect& box) const;

    /// Whether one surface is enough to hold such a kind, or it has no weight.
    [[nodiscard]] bool is_held(const Kind& kind, const Rect& box) const;

    /// Where it is after about `length` subpixels. A current that it is leaving takes it as far as
    /// that flows in `seconds`, if that is further.
    [[nodiscard]] Rect move(const Rect& box, std::int64_t length, double seconds = 0) const;

private:
    [[nodiscard]] Rect slide(const Kind& kind, Rect box, std::int64_t length) const;
    [[nodiscard]] std::optional<Rect> ride_belt(const Kind& kind, const Rect& box,
                                                std::int64_t length) const;
    [[nodiscard]] Rect leave_current(const Rect& box, std::int64_t length, double seconds) const;
    [[nodiscard]] Rect drift(const Kind& before, const Rect& start, const Rect& end,
                             std::int64_t length) const;

    const Kind* kind_;
    CollisionView view_;
    Media media_;
};

} // namespace scree::detail
