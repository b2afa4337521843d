// Move and slide, for an actor with a footing. The box goes straight to its first hit, drops the
// part of its motion that points into the surface, and goes on with the rest. A slope keeps the
// horizontal part instead, and bends it along its line. Before a wall or a ceiling counts as hit, a
// step or a nudge may go around it.
//
// "Floor", "fall" and "step up" are as the actor sees them, and so upside down with Footing::up.

#include "bodies/move/slide.hpp"
#include "collision/overlap.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

namespace scree::detail {
namespace {

/// One move as a series of straight legs, each up to the next surface.
class SlideOnFoot {
public:
    SlideOnFoot(MovePath& path, const SlideRules& rules)
        : path_(&path), rules_(&rules), down_(floor_side(rules.footing)),
          keeps_to_floor_((rules.floor_snap > 0 || rules.step_up > 0) && fall() >= 0 &&
                          stands(down_)) {}

    void run() {
        const Rect start = box();
        run_legs();
        if (met_slope_ && dropped_.motion != 0 && dropped_.x == box().x0) [[unlikely]] {
            resume_dropped();
        }
        if (keeps_to_floor_ && rules_->step_up > 0 && down_ == Direction::down &&
            view().world().has_one_way_surfaces()) {
            step_onto_one_way(start);
        }
        if (keeps_to_floor_ && rules_->floor_snap > 0) {
            if (const std::int64_t drop = drop_to_floor(view(), box(), down_, rules_->floor_snap);
                drop > 0) {
                path_->shift(towards(down_, drop));
            }
        }
    }

private:
    [[nodiscard]] const CollisionView& view() const { return path_->view(); }
    [[nodiscard]] const Rect& box() const { return path_->box(); }
    [[nodiscard]] Offset& left() const { return path_->left; }
    [[nodiscard]] std::int64_t fall() const {
        return down_ == Direction::down ? left().y : -left().y;
    }
    [[nodiscard]] bool stands(Direction side) const { return is_on_floor(view(), box(), side); }

    void run_legs() {
        // A leg may use up an axis without moving. A corner takes a few such legs, never eight.
        for (int stalls = 0; !left().is_zero() && stalls < 8;) {
            const std::int64_t before = std::abs(left().x) + std::abs(left().y);
            const bool was_on_slope = std::exchange(on_slope_, false);
            const Offset leg = was_on_slope ? along_slope() : left();
            const std::optional<SweepHit> hit = path_->run(
                leg, was_on_slope ? static_cast<double>(leg.x) / static_cast<double>(left().x) : 1);
            if (hit && !avoid(*hit, leg)) {
                respond(*hit, was_on_slope);
            }
            stalls = std::abs(left().x) + std::abs(left().y) < before ? 0 : stalls + 1;
        }
    }

    void respond(const SweepHit& hit, bool was_on_slope) {
        path_->log(hit);
        if (rules_->stop) {
            left() = {};
        } else if (is_wall(hit.face)) {
            left().x = 0;
        } else if (was_on_slope && hit.is_floor() != (slope_.shape == ObstacleShape::floor_slope)) {
            if (left().x != 0) {
                path_->log_wedge(left().x > 0);
            }
            left().x = 0;
            drop_vertical();
        } else if (hit.face == Face::slope && left().x != 0) {
            start_along(hit.obstacle);
        } else {
            drop_vertical();
        }
    }

    void drop_vertical() {
        if (left().y != 0) {
            dropped_ = {std::exchange(left().y, 0), box().x0};
        }
    }

    /// A corner or a slope's lip has stopped its fall, and a wedge has then kept it from getting
    /// onto that. So nothing holds it after all.
    SCREE_NOINLINE void resume_dropped() {
        if (!stands(dropped_.motion > 0 ? Direction::down : Direction::up)) {
            left() = {0, dropped_.motion};
            on_slope_ = false;
            run_legs();
        }
    }

    void start_along(const Obstacle& slope) {
        slope_ = slope;
        met_slope_ = true;
        on_slope_ = along_slope().x != 0;
        const bool climbs = (left().x > 0) == slope.thickens_rightwards();
        const bool presses = (left().y > 0) == (slope.shape == ObstacleShape::floor_slope);
        if (presses && (climbs || !on_slope_)) {
            drop_vertical();
        }
    }

    /// To the slope's end, or as far as the horizontal motion goes. Both ends are outside the
    /// slope's line, so the whole leg is.
    [[nodiscard]] Offset along_slope() const {
        const std::int64_t x = slope_.leading_x(box());
        const std::int64_t end =
            left().x > 0 ? std::max(x, std::min<std::int64_t>(x + left().x, slope_.rect.x1))
                         : std::min(x, std::max<std::int64_t>(x + left().x, slope_.rect.x0));
        return {end - x, slope_.line_at(end) -
                             (slope_.shape == ObstacleShape::floor_slope ? box().y1 : box().y0)};
    }

    /// Steps or nudges around what was hit, where the rules allow.
    bool avoid(const SweepHit& hit, Offset leg) {
        if (is_wall(hit.face)) {
            return left().x != 0 && (rules_->step_up > 0 || rules_->corner_nudge.y > 0) &&
                   avoid_wall(hit);
        }
        // Only an actor that is being pressed down is nudged off a floor.
        return (hit.side() != down_ || rules_->is_pushed) &&
               (hit.face != Face::slope || rules_->is_pushed) && rules_->corner_nudge.x > 0 &&
               along(leg, hit.side()) > 0 && path_->nudge(hit, rules_->corner_nudge, left());
    }

    SCREE_NOINLINE bool avoid_wall(const SweepHit& hit) {
        const Direction up = opposite(down_);
        const bool standing = keeps_to_floor_ || stands(down_);
        if (standing && path_->go_around(hit, path_->detour(hit, up, rules_->step_up))) {
            left().y = fall() > 0 ? 0 : left().y;
            return true;
        }

        // Against the fall, or up from a floor, only a real gap draws it in: not any ledge.
        const auto nudge = [&](Direction direction, bool needs_gap) -> std::optional<Offset> {
            const std::optional<Offset> way = path_->detour(hit, direction, rules_->corner_nudge.y);
            const Rect probe = box().moved(towards(hit.side(), 1));
            return way && (!needs_gap || first_hit(view(), probe.moved(*way),
                                                   towards(direction, view().lattice().y.tile())))
                       ? way
                       : std::nullopt;
        };
        return path_->go_around(hit, nudge(up, fall() > 0 || standing), nudge(down_, fall() < 0));
    }

    /// A one-way surface has no side to hit, so this looks for the highest that it has walked into.
    void step_onto_one_way(const Rect& start) {
        const std::int32_t highest =
            saturate(std::max<std::int64_t>(box().y1 - rules_->step_up, box().y0 + 1));
        std::int32_t top = box().y1;
        view().visit({box().x0, highest, box().x1, box().y1}, [&](const Obstacle& obstacle) {
            if (obstacle.shape == ObstacleShape::one_way && obstacle.rect.y0 >= highest &&
                !obstacle.rect.shares_columns(start)) {
                top = std::min(top, obstacle.rect.y0);
            }
            return true;
        });
        if (const Offset step{0, top - box().y1};
            step.y < 0 && !first_hit(path_->unyielding_view(), box(), step)) {
            path_->shift(step);
        }
    }

    /// The vertical motion that a hit took away last, and where.
    struct Dropped {
        std::int64_t motion = 0;
        std::int32_t x = 0;
    };

    MovePath* path_;
    const SlideRules* rules_;
    Direction down_;
    bool keeps_to_floor_;
    bool on_slope_ = false;
    bool met_slope_ = false;
    Obstacle slope_{};
    Dropped dropped_;
};

} // namespace

SCREE_FLATTEN void slide_on_foot(MovePath& path, const SlideRules& rules) {
    SlideOnFoot(path, rules).run();
}

} // namespace scree::detail
