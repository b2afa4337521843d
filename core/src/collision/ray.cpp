#include "collision/ray.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

class RaySearch {
public:
    RaySearch(const CollisionView& view, Point from, Offset motion)
        : view_(&view), spot_(Rect::at(from, {0, 0})), motion_(motion) {}

    void add(const Obstacle& obstacle, const Rect& area) {
        if (const TimeOfImpact inside = time_of_impact(obstacle, spot_, motion_); inside.is_hit()) {
            keep(obstacle, inside, false);
        } else if (obstacle.shape == ObstacleShape::one_way) {
            // A seam between two one-way surfaces must not leak either.
            const TimeOfImpact edge = time_of_impact<Grazing::counts>(obstacle, spot_, motion_);
            if (edge.entry >= 0 && edge.entry <= edge.exit) {
                keep_if_pinched(obstacle, {edge.entry, edge.entry, edge.face, edge.corner}, area);
            }
        } else if (const std::optional<TimeOfImpact> graze = grazing(obstacle)) {
            keep_if_pinched(obstacle, *graze, area);
        }
    }

    [[nodiscard]] const std::optional<SweepHit>& best() const { return best_; }

private:
    [[nodiscard]] std::optional<TimeOfImpact> grazing(const Obstacle& obstacle) const {
        const TimeOfImpact impact = time_of_impact<Grazing::counts>(obstacle, spot_, motion_);
        const bool leaving = impact.exit <= 0 && obstacle.shape != ObstacleShape::one_way;
        return impact.entry <= impact.exit && !leaving ? std::optional(impact) : std::nullopt;
    }

    /// Which side of the ray a grazed obstacle is on, told by a point well inside it.
    [[nodiscard]] bool is_on_left(const Obstacle& obstacle) const {
        const Rect& rect = obstacle.rect;
        const double depth = obstacle.shape == ObstacleShape::floor_slope     ? 0.75
                             : obstacle.shape == ObstacleShape::ceiling_slope ? 0.25
                                                                              : 0.5;
        const double x = rect.x0 - spot_.x0 + rect.width() * 0.5;
        const double y = rect.y0 - spot_.y0 + rect.height() * depth;
        return x * static_cast<double>(motion_.y) > y * static_cast<double>(motion_.x);
    }

    /// Stops the ray where `obstacle` begins, if another is then grazed on the other side.
    void keep_if_pinched(const Obstacle& obstacle, TimeOfImpact graze, const Rect& area) {
        graze.entry = std::max(graze.entry, 0.0);
        if (graze.entry >= 1 || (best_ && best_->fraction < graze.entry)) {
            return;
        }
        const bool open =
            view_->visit(obstacle.rect.grown(1, 1).clipped(area), [&](const Obstacle& other) {
                const std::optional<TimeOfImpact> beside = grazing(other);
                return !beside || beside->entry > graze.entry || beside->exit < graze.entry ||
                       is_on_left(other) == is_on_left(obstacle);
            });
        if (!open) {
            keep(obstacle, graze, true);
        }
    }

    void keep(const Obstacle& obstacle, const TimeOfImpact& impact, bool pinched) {
        const SweepHit hit{impact.entry, obstacle, impact.face, impact.corner, false};
        // At one instant, entering something comes before being pinched.
        const bool by_pinch = best_ && hit.fraction == best_->fraction && pinched != pinched_;
        if (!best_ || (by_pinch ? pinched_ : hit.precedes(*best_))) {
            best_ = hit;
            pinched_ = pinched;
        }
    }

    const CollisionView* view_;
    Rect spot_;
    Offset motion_;
    std::optional<SweepHit> best_;
    bool pinched_ = false;
};

} // namespace

std::optional<Obstacle> obstacle_around(const CollisionView& view, Point from) {
    const Rect spot = Rect::at(from, {0, 0});
    std::optional<Obstacle> first;
    unsigned covered = 0;
    view.visit(spot.grown(1, 1), [&](const Obstacle& obstacle) {
        if (obstacle.shape == ObstacleShape::one_way ||
            (obstacle.is_slope() && obstacle.clearance(spot) >= 0)) {
            return true;
        }
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const Point corner{from.x - quadrant % 2, from.y - quadrant / 2};
            covered |= obstacle.rect.overlaps(Rect::at(corner, {1, 1})) ? 1U << quadrant : 0U;
        }
        if (!first || obstacle.precedes(*first)) {
            first = obstacle;
        }
        return true;
    });
    return covered == 0xF ? first : std::nullopt;
}

std::optional<SweepHit> first_ray_hit(const CollisionView& view, Point from, Offset motion) {
    if (motion.is_zero()) {
        return std::nullopt;
    }
    RaySearch search(view, from, motion);
    for_each_segment(view.lattice(), Rect::at(from, {0, 0}), motion,
                     [&](const Rect& segment, double until) {
                         const Rect area = segment.grown(1, 1);
                         view.visit(area, [&](const Obstacle& obstacle) {
                             search.add(obstacle, area);
                             return true;
                         });
                         return !search.best() || search.best()->fraction >= until;
                     });
    return search.best();
}

} // namespace scree::detail
