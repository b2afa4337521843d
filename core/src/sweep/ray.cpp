#include "sweep/ray.hpp"

#include <tuple>

namespace scree::detail {
namespace {

class RaySearch {
public:
    RaySearch(const Surroundings& around, Point from, Offset motion)
        : around_(&around), spot_(Rect::at(from, {0, 0})), motion_(motion) {}

    void add(const Obstacle& obstacle, const Rect& area) {
        if (const Passage inside = passage_through(obstacle, spot_, motion_); inside.is_hit()) {
            keep(obstacle, inside, false);
        } else if (obstacle.form == Form::one_way) {
            // A seam between two one-way surfaces must not leak either.
            const Passage edge = passage_through<Grazing::counts>(obstacle, spot_, motion_);
            if (edge.entry >= 0 && edge.entry <= edge.exit) {
                keep_if_pinched(obstacle, {edge.entry, edge.entry, edge.face, edge.corner}, area);
            }
        } else if (const std::optional<Passage> graze = grazing(obstacle)) {
            keep_if_pinched(obstacle, *graze, area);
        }
    }

    [[nodiscard]] const std::optional<SweepHit>& best() const { return best_; }

private:
    [[nodiscard]] std::optional<Passage> grazing(const Obstacle& obstacle) const {
        const Passage passage = passage_through<Grazing::counts>(obstacle, spot_, motion_);
        const bool leaving = passage.exit <= 0 && obstacle.form != Form::one_way;
        return passage.entry <= passage.exit && !leaving ? std::optional(passage) : std::nullopt;
    }

    /// Which side of the ray a grazed obstacle is on, told by a point well inside it.
    [[nodiscard]] bool is_on_left(const Obstacle& obstacle) const {
        const Rect& rect = obstacle.rect;
        const double depth = obstacle.form == Form::floor_slope     ? 0.75
                             : obstacle.form == Form::ceiling_slope ? 0.25
                                                                    : 0.5;
        const double x = rect.x0 - spot_.x0 + rect.width() * 0.5;
        const double y = rect.y0 - spot_.y0 + rect.height() * depth;
        return x * static_cast<double>(motion_.y) > y * static_cast<double>(motion_.x);
    }

    /// Stops the ray where `obstacle` begins, if another is then grazed on the other side.
    void keep_if_pinched(const Obstacle& obstacle, Passage graze, const Rect& area) {
        graze.entry = std::max(graze.entry, 0.0);
        if (graze.entry >= 1 || (best_ && best_->fraction < graze.entry)) {
            return;
        }
        const bool open =
            around_->visit(obstacle.rect.grown(1, 1).clipped(area), [&](const Obstacle& other) {
                const std::optional<Passage> beside = grazing(other);
                return !beside || beside->entry > graze.entry || beside->exit < graze.entry ||
                       is_on_left(other) == is_on_left(obstacle);
            });
        if (!open) {
            keep(obstacle, graze, true);
        }
    }

    void keep(const Obstacle& obstacle, const Passage& passage, bool pinched) {
        const auto rank = std::tie(passage.entry, pinched, passage.corner, passage.face);
        if (best_) {
            const auto best = std::tie(best_->fraction, pinched_, best_->corner, best_->face);
            if (rank > best || (rank == best && !obstacle.precedes(best_->obstacle))) {
                return;
            }
        }
        best_ = SweepHit{passage.entry, obstacle, passage.face, passage.corner, false};
        pinched_ = pinched;
    }

    const Surroundings* around_;
    Rect spot_;
    Offset motion_;
    std::optional<SweepHit> best_;
    bool pinched_ = false;
};

} // namespace

std::optional<Obstacle> obstacle_around(const Surroundings& around, Point from) {
    const Rect spot = Rect::at(from, {0, 0});
    std::optional<Obstacle> first;
    unsigned covered = 0;
    around.visit(spot.grown(1, 1), [&](const Obstacle& obstacle) {
        if (obstacle.form == Form::one_way ||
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

std::optional<SweepHit> first_ray_hit(const Surroundings& around, Point from, Offset motion) {
    if (motion.is_zero()) {
        return std::nullopt;
    }
    RaySearch search(around, from, motion);
    for_each_stretch(around.lattice(), Rect::at(from, {0, 0}), motion,
                     [&](const Rect& stretch, double until) {
                         const Rect area = stretch.grown(1, 1);
                         around.visit(area, [&](const Obstacle& obstacle) {
                             search.add(obstacle, area);
                             return true;
                         });
                         return !search.best() || search.best()->fraction >= until;
                     });
    return search.best();
}

} // namespace scree::detail
