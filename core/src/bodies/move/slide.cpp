// One actor's slide, by the rules that the lanes follow. Here are the things that no lane does:
// steps, nudges, contacts, and being pushed.
//
// "Floor", "fall" and "step up" are as the actor sees them, and so upside down with Footing::up.

#include "bodies/move/slide.hpp"

#include "collision/overlap.hpp"
#include "kernels/actors/slide_on_foot.hpp"
#include "kernels/actors/slide_top_down.hpp"
#include "kernels/lanes/scalar_lanes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <utility>

namespace scree::detail {
namespace {

/// One lane of doubles, which hold any place and any motion exactly.
struct DoubleLane : ScalarLanes {
    using Floats = double;

    static double floats(float value) { return to_double(value); }
    static Ints round(double value) { return static_cast<Ints>(std::llrint(value)); }
    static double to_floats(Ints value) { return static_cast<std::int32_t>(value); }
    static double least(double a, double b) { return a < b ? a : b; }
    static double greatest(double a, double b) { return a > b ? a : b; }
    static double divide(double a, double b) { return a / b; }
    static double select(bool mask, double a, double b) { return mask ? a : b; }
};

/// The `SlidePath` of one actor.
class SinglePath {
public:
    using Numbers = DoubleLane;
    using Singles = ScalarLanes;

    SinglePath(MovePath& path, const SlideRules& rules)
        : path_(&path), rules_(&rules), start_(path.box()), asked_(path.left),
          down_(floor_side(rules.footing)),
          keeps_to_floor_(rules.footing != Footing::none &&
                          (rules.floor_snap > 0 || rules.step_up > 0) && fall() >= 0 &&
                          is_on_floor(view(), box(), down_)) {}

    [[nodiscard]] double x() const { return box().x0; }
    [[nodiscard]] double y() const { return box().y0; }
    [[nodiscard]] double left_x() const { return static_cast<double>(left().x); }
    [[nodiscard]] double left_y() const { return static_cast<double>(left().y); }
    [[nodiscard]] std::int32_t tile() const { return view().lattice().x.tile(); }
    [[nodiscard]] bool stops() const { return rules_->stop; }

    [[nodiscard]] static float to_singles(double value) { return static_cast<float>(value); }
    [[nodiscard]] static double to_whole(float value) {
        return static_cast<double>(std::llrint(value));
    }
    [[nodiscard]] double gap_after(const Line<DoubleLane>& line, double dx) const {
        const Offset factors = offset_of(x() + dx - line.x, line.opening);
        const std::int64_t rise = factors.x * factors.y;
        const std::int64_t whole =
            tile() == 1 << 16 ? rise >> 16 : rise / tile() - int{rise % tile() < 0};
        return static_cast<double>(whole) + line.side * (line.y - y());
    }

    void set_left(double dx, double dy, bool is_meant) const {
        left() = is_meant ? offset_of(dx, dy) : left();
    }

    LegHit<DoubleLane> run(double dx, double dy, bool /*is_meant*/) {
        const bool is_hit = path_->run(offset_of(dx, dy), hit_);
        LegHit<DoubleLane> hit{is_hit, false, 1, 0, 0, Line<DoubleLane>::none(), x(), y()};
        if (is_hit) {
            hit.fraction = hit_.fraction;
            hit.face = static_cast<double>(hit_.face);
            if (const Obstacle& slope = hit_.obstacle; slope.is_slope()) {
                const bool is_floor = slope.shape == ObstacleShape::floor_slope;
                const double side = is_floor ? 1 : -1;
                hit.line = {x() + slope.rect.x0 - slope.leading_x(box()),
                            y() + slope.left_y - (is_floor ? box().y1 : box().y0),
                            side * (slope.right_y - slope.left_y), side};
            }
        }
        return hit;
    }

    void log(double face, bool is_meant) {
        if (is_meant) {
            hit_.face = static_cast<Face>(static_cast<int>(face));
            path_->log(hit_);
        }
    }
    void log_wedge(bool is_meant) const {
        if (is_meant) {
            path_->log_wedge(left().x > 0);
        }
    }

    [[nodiscard]] SCREE_NOINLINE bool stands(double down) const {
        return is_on_floor(view(), box(), down > 0 ? Direction::down : Direction::up);
    }

    /// On foot: steps or nudges around what was hit, where the rules allow.
    bool avoid(const LegHit<DoubleLane>& /*hit*/, double dy) {
        if (is_wall(hit_.face)) {
            return left().x != 0 && (rules_->step_up > 0 || rules_->corner_nudge.y > 0) &&
                   avoid_wall();
        }
        // Only an actor that is being pressed down is nudged off a floor.
        return ((hit_.side() != down_ && hit_.face != Face::slope) || rules_->is_pushed) &&
               rules_->corner_nudge.x > 0 && along(offset_of(0, dy), hit_.side()) > 0 &&
               path_->nudge(hit_, rules_->corner_nudge, left());
    }

    /// The same with no footing.
    bool nudge(bool is_meant) {
        return is_meant && !rules_->corner_nudge.is_zero() &&
               path_->nudge(hit_, rules_->corner_nudge, asked_);
    }

    /// With no footing, a push keeps its whole length, whichever way a diagonal has turned it.
    void keep_to_push(bool is_diagonal, bool was_diagonal, double& dx, double& dy) const {
        if (rules_->is_pushed && (is_diagonal || was_diagonal)) {
            const Offset made = start_.offset_to(box());
            const Offset rest =
                asked_.x != 0 ? Offset{asked_.x - made.x, 0} : Offset{0, asked_.y - made.y};
            dx = static_cast<double>(is_diagonal ? pushed_along(hit_.obstacle, rest) : rest.x);
            dy = static_cast<double>(rest.y);
        }
    }

    /// Ends a slide on foot.
    void keep_to_floor() {
        if (keeps_to_floor_ && rules_->step_up > 0 && down_ == Direction::down &&
            view().world().has_one_way_surfaces()) {
            step_onto_one_way();
        }
        if (keeps_to_floor_ && rules_->floor_snap > 0) {
            if (const std::int64_t drop = drop_to_floor(view(), box(), down_, rules_->floor_snap);
                drop > 0) {
                path_->shift(towards(down_, drop));
            }
        }
    }

private:
    [[nodiscard]] static Offset offset_of(double x, double y) {
        return {static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)};
    }
    [[nodiscard]] const CollisionView& view() const { return path_->view(); }
    [[nodiscard]] const Rect& box() const { return path_->box(); }
    [[nodiscard]] Offset& left() const { return path_->left; }
    [[nodiscard]] std::int64_t fall() const {
        return down_ == Direction::down ? left().y : -left().y;
    }

    /// The horizontal part of a push along a diagonal. One that is nearly square to it jams.
    [[nodiscard]] static std::int64_t pushed_along(const Obstacle& slope, Offset push) {
        const std::int64_t run = slope.rect.width();
        const std::int64_t rise = slope.right_y - slope.left_y;
        const std::int64_t ahead = push.x != 0 ? run : rise;
        const std::int64_t aside = push.x != 0 ? rise : run;
        if (std::abs(aside) > 2 * std::abs(ahead) + 2) {
            return 0;
        }
        if (push.y == 0) {
            return push.x;
        }
        // Only at 45 degrees is the line never rounded.
        const std::int64_t rounding = std::abs(ahead) == aside ? 0 : push.y > 0 ? 2 : -2;
        return (push.y + rounding) * aside / ahead;
    }

    SCREE_NOINLINE bool avoid_wall() {
        const Direction up = opposite(down_);
        const bool standing = keeps_to_floor_ || is_on_floor(view(), box(), down_);
        if (standing && path_->go_around(hit_, path_->detour(hit_, up, rules_->step_up))) {
            left().y = fall() > 0 ? 0 : left().y;
            return true;
        }

        // Against the fall, or up from a floor, only a real gap draws it in: not any ledge.
        const auto way_in = [&](Direction direction, bool needs_gap) -> std::optional<Offset> {
            const std::optional<Offset> way =
                path_->detour(hit_, direction, rules_->corner_nudge.y);
            const Rect probe = box().moved(towards(hit_.side(), 1));
            return way && (!needs_gap || first_hit(view(), probe.moved(*way),
                                                   towards(direction, view().lattice().y.tile())))
                       ? way
                       : std::nullopt;
        };
        return path_->go_around(hit_, way_in(up, fall() > 0 || standing),
                                way_in(down_, fall() < 0));
    }

    /// A one-way surface has no side to hit, so this looks for the highest that it has walked into.
    void step_onto_one_way() {
        const std::int32_t highest =
            saturate(std::max<std::int64_t>(box().y1 - rules_->step_up, box().y0 + 1));
        std::int32_t top = box().y1;
        view().visit({box().x0, highest, box().x1, box().y1}, [&](const Obstacle& obstacle) {
            if (obstacle.shape == ObstacleShape::one_way && obstacle.rect.y0 >= highest &&
                !obstacle.rect.shares_columns(start_)) {
                top = std::min(top, obstacle.rect.y0);
            }
            return true;
        });
        if (const Offset step{0, top - box().y1};
            step.y < 0 && !first_hit(path_->unyielding_view(), box(), step)) {
            path_->shift(step);
        }
    }

    MovePath* path_;
    const SlideRules* rules_;
    Rect start_;
    Offset asked_;
    Direction down_;
    bool keeps_to_floor_;
    SweepHit hit_{}; ///< The last.
};

} // namespace

SCREE_NOINLINE SCREE_FLATTEN Rect slide(const CollisionView& view, const Body& actor,
                                        const Rect& box, Offset motion, const SlideRules& rules,
                                        const MoveListeners& listeners) {
    MovePath way(view, actor, box, motion, listeners);
    SinglePath path(way, rules);
    if (rules.footing == Footing::none) {
        SlideTopDown<SinglePath>(path, aspect_of(view.lattice())).run(true);
    } else {
        SlideOnFoot<SinglePath>(path).run(true);
        path.keep_to_floor();
    }
    return way.box();
}

} // namespace scree::detail
