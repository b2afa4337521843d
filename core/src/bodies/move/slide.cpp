// One actor's slide, by the rules that the lanes follow. Here are the things that no lane does:
// steps, nudges, contacts, and being pushed.
//
// "Floor", "fall" and "step up" are as the actor sees them, and so upside down with Footing::up.

#include "bodies/move/slide.hpp"

#include "bodies/move/push.hpp"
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

    SinglePath(const CollisionView& view, const Body& actor, const Rect& box, Offset motion,
               const SlideRules& rules, const MoveListeners& listeners)
        : view_(&view), actor_(&actor), rules_(&rules), listeners_(listeners), start_(box),
          box_(box), asked_(motion), left_(motion), down_(floor_side(rules.footing)),
          keeps_to_floor_(rules.footing != Footing::none &&
                          (rules.floor_snap > 0 || rules.step_up > 0) && fall() >= 0 &&
                          is_on_floor(view, box, down_, rules.steepest)) {}

    [[nodiscard]] const Rect& box() const { return box_; }
    [[nodiscard]] double x() const { return box_.x0; }
    [[nodiscard]] double y() const { return box_.y0; }
    [[nodiscard]] double left_x() const { return static_cast<double>(left_.x); }
    [[nodiscard]] double left_y() const { return static_cast<double>(left_.y); }
    [[nodiscard]] std::int32_t tile() const { return view_->lattice().x.tile(); }
    [[nodiscard]] bool stops() const { return rules_->stop; }
    [[nodiscard]] double down() const { return down_ == Direction::down ? 1 : -1; }
    [[nodiscard]] float steepest() const { return rules_->steepest; }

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

    void set_left(double dx, double dy, bool is_meant) {
        left_ = is_meant ? offset_of(dx, dy) : left_;
    }

    LegHit<DoubleLane> run(double dx, double dy, bool /*is_meant*/) {
        const bool is_hit = go_until_hit(offset_of(dx, dy));
        LegHit<DoubleLane> hit{is_hit, false, 1, 0, 0, Line<DoubleLane>::none(), x(), y()};
        if (is_hit) {
            hit.fraction = hit_.fraction;
            hit.face = static_cast<double>(hit_.face);
            if (const Obstacle& slope = hit_.obstacle; slope.is_slope()) {
                const bool is_floor = slope.shape == ObstacleShape::floor_slope;
                const double side = is_floor ? 1 : -1;
                hit.line = {x() + slope.rect.x0 - slope.leading_x(box_),
                            y() + slope.left_y - (is_floor ? box_.y1 : box_.y0),
                            side * (slope.right_y - slope.left_y), side};
            }
        }
        return hit;
    }

    void log(double face, bool is_meant) {
        if (is_meant) {
            hit_.face = static_cast<Face>(static_cast<int>(face));
        }
        if (is_meant && listeners_.log != nullptr) {
            listeners_.log->add(done_, hit_.obstacle, hit_.face, box_);
        }
    }
    void log_steep(bool is_meant) {
        log(to_double(slope_face), is_meant);
        if (is_meant && listeners_.log != nullptr) {
            listeners_.log->note_steep(hit_.obstacle);
        }
    }

    void log_wedge(bool is_meant) const {
        if (is_meant && listeners_.log != nullptr) {
            listeners_.log->wedge(box_, left_.x > 0);
        }
    }

    [[nodiscard]] SCREE_NOINLINE bool stands(double down) const {
        return is_on_floor(*view_, box_, down > 0 ? Direction::down : Direction::up);
    }

    /// On foot: steps or nudges around what was hit, where the rules allow.
    bool avoid(const LegHit<DoubleLane>& /*hit*/, double dy) {
        if (is_wall(hit_.face)) {
            return left_.x != 0 && (rules_->step_up > 0 || rules_->corner_nudge.y > 0) &&
                   avoid_wall();
        }
        // Only an actor that is being pressed down is nudged off a floor.
        return ((hit_.side() != down_ && hit_.face != Face::slope) || rules_->is_pushed) &&
               rules_->corner_nudge.x > 0 && along(offset_of(0, dy), hit_.side()) > 0 &&
               nudge_around(left_);
    }

    /// The same with no footing.
    bool nudge(bool is_meant) {
        return is_meant && !rules_->corner_nudge.is_zero() && nudge_around(asked_);
    }

    /// With no footing, a push keeps its whole length, whichever way a diagonal has turned it.
    void keep_to_push(bool is_diagonal, bool was_diagonal, double& dx, double& dy) const {
        if (rules_->is_pushed && (is_diagonal || was_diagonal)) {
            const Offset made = start_.offset_to(box_);
            const Offset rest =
                asked_.x != 0 ? Offset{asked_.x - made.x, 0} : Offset{0, asked_.y - made.y};
            dx = static_cast<double>(is_diagonal ? pushed_along(hit_.obstacle, rest) : rest.x);
            dy = static_cast<double>(rest.y);
        }
    }

    /// Ends a slide on foot.
    void keep_to_floor(const Foothold<DoubleLane>& last) {
        if (keeps_to_floor_ && rules_->step_up > 0 && view_->world().has_one_way_surfaces()) {
            step_onto_one_way();
        }
        if (!(keeps_to_floor_ && drop(rules_->floor_snap)) && !stops() &&
            along(asked_, down_) > 0 && last.x != x() &&
            view_->world().tiles().has_shaped_tiles()) {
            follow_floor_from(last);
        }
    }

private:
    [[nodiscard]] static Offset offset_of(double x, double y) {
        return {static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)};
    }
    [[nodiscard]] std::int64_t fall() const {
        return down_ == Direction::down ? left_.y : -left_.y;
    }

    /// Goes down onto a floor that it can stand on, within `limit`. Returns whether it has gone.
    bool drop(std::int64_t limit) {
        const Offset way =
            towards(down_, limit > 0 ? drop_to_floor(*view_, box_, down_, limit) : 0);
        return !way.is_zero() &&
               (rules_->steepest == no_place ||
                is_on_floor(*view_, box_.moved(way), down_, rules_->steepest)) &&
               shift(way);
    }

    SCREE_NOINLINE void follow_floor_from(const Foothold<DoubleLane>& last) {
        if (stands(down()) ||
            !(last.has_landed || is_on_floor(*view_, start_, down_, rules_->steepest))) {
            return;
        }
        const Rect from = box_.moved(offset_of(last.x - x(), last.y - y()));
        if (const FloorWalk walk =
                walk_floor(*view_, from, box_.x0 - from.x0, down_, rules_->steepest);
            walk.has_slope && walk.end.x0 == box_.x0) {
            drop(along(box_.offset_to(walk.end), down_));
        }
    }

    /// All but the actors that it pushes.
    [[nodiscard]] const CollisionView& unyielding_view() const {
        return listeners_.push == nullptr ? *view_ : listeners_.push->unyielding_view();
    }

    bool go_until_hit(Offset leg) {
        std::optional<SweepHit> hit = first_hit(unyielding_view(), box_, leg);
        Offset made = hit ? box_.offset_to(advance_to(unyielding_view(), box_, leg, *hit)) : leg;
        if (listeners_.push != nullptr) [[unlikely]] {
            push_along(leg, made, hit);
        }
        // A leg along a slope may be only a part of what is left, and one down a steep slope of the
        // fall.
        const double share =
            leg.x == left_.x ? 1
            : std::abs(leg.x) < std::abs(left_.x)
                ? static_cast<double>(leg.x) / left_x()
                : std::min(std::abs(static_cast<double>(leg.y)) / std::max(std::abs(left_y()), 1.0),
                           1.0);
        done_ += (1 - done_) * share * (hit ? hit->fraction : 1);
        go(made);
        if (hit) {
            hit_ = *hit;
        }
        return hit.has_value();
    }

    /// Goes a way that is free of all but the actors that it pushes, if those give way.
    bool shift(Offset way) {
        const bool goes = listeners_.push == nullptr || !listeners_.push->attempt(box_, way);
        go(goes ? way : Offset{});
        return goes;
    }

    void go(Offset by) {
        if (listeners_.crossings != nullptr) [[unlikely]] {
            listeners_.crossings->note_actor(*actor_, box_, by);
        }
        const auto after = [](std::int64_t rest, std::int64_t moved) {
            constexpr std::int64_t none = 0;
            return std::clamp(rest - moved, std::min(rest, none), std::max(rest, none));
        };
        box_ = box_.moved(by);
        left_ = {after(left_.x, by.x), after(left_.y, by.y)};
    }

    /// Where an actor cannot give way, that is the hit, and only the way to it is pushed through.
    SCREE_NOINLINE void push_along(Offset leg, Offset& made, std::optional<SweepHit>& hit) const {
        // A shorter push may be refused too. After two such, it stays where it is, which always
        // succeeds.
        for (int tries = 0;; ++tries) {
            std::optional<SweepHit> blocker = listeners_.push->attempt(box_, made);
            if (!blocker) {
                return;
            }
            blocker->near_slope = true; // It may be: only the terrain's sweep knows.
            made = tries < 2 ? box_.offset_to(advance_to(unyielding_view(), box_, made, *blocker))
                             : Offset{};
            const Direction side = blocker->side();
            blocker->fraction = along(leg, side) > 0
                                    ? std::clamp(static_cast<double>(along(made, side)) /
                                                     static_cast<double>(along(leg, side)),
                                                 0.0, 1.0)
                                    : 0;
            hit = blocker;
        }
    }

    /// The free shift, within `limit`, after which the box could enter where it has just hit.
    [[nodiscard]] SCREE_NOINLINE std::optional<Offset> detour(Direction direction,
                                                              std::int64_t limit) const {
        if (limit == 0) {
            return std::nullopt;
        }
        // Those that it pushes will give way to a detour, unless one of them is what it must avoid.
        const bool hit_yields =
            listeners_.push != nullptr && listeners_.push->moves(hit_.obstacle.body);
        const CollisionView& view = hit_yields ? *view_ : unyielding_view();
        const Rect probe = box_.moved(towards(hit_.side(), 1));
        // A one-way surface is no obstacle to a probe, which must first be past it.
        const bool is_one_way = hit_.obstacle.shape == ObstacleShape::one_way;
        const std::int64_t past = is_one_way ? hit_.obstacle.exit_distance(probe, direction) : 0;
        const std::optional<std::int64_t> further =
            past <= limit ? distance_to_free(view, probe.moved(towards(direction, past)), direction,
                                             limit - past, box_)
                          : std::nullopt;
        const Offset way = towards(direction, further ? past + *further : 0);
        return !way.is_zero() && !first_hit(view, box_, way) &&
                       !(is_one_way && first_hit(view, box_.moved(way), towards(hit_.side(), 1)))
                   ? std::optional(way)
                   : std::nullopt;
    }

    /// Takes the shorter of two detours. It then enters by a subpixel, so that it cannot fall out
    /// again before its next move.
    SCREE_NOINLINE bool go_around(const std::optional<Offset>& first,
                                  const std::optional<Offset>& second = {}) {
        const auto length = [](Offset way) { return std::abs(way.x + way.y); };
        const std::optional<Offset>& way =
            !first || (second && length(*second) < length(*first)) ? second : first;
        if (!way || !shift(*way)) {
            return false;
        }
        // The probe may have passed a one-way surface.
        if (const Offset entry = towards(hit_.side(), 1);
            !first_hit(unyielding_view(), box_, entry)) {
            shift(entry);
        }
        return true;
    }

    /// Shifts around a corner to either side, but never against `motion`.
    SCREE_NOINLINE bool nudge_around(Offset motion) {
        const bool is_sideways = is_vertical(hit_.side());
        const std::int64_t limit = is_sideways ? rules_->corner_nudge.x : rules_->corner_nudge.y;
        const auto to = [&](Direction way) {
            return detour(way, along(motion, way) < 0 ? 0 : limit);
        };
        const Direction first = is_sideways ? Direction::left : Direction::up;
        return along(left_, hit_.side()) > 0 && go_around(to(first), to(opposite(first)));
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
        const bool standing = keeps_to_floor_ || is_on_floor(*view_, box_, down_, rules_->steepest);
        if (standing && go_around(detour(up, rules_->step_up))) {
            left_.y = fall() > 0 ? 0 : left_.y;
            return true;
        }

        // Against the fall, or up from a floor, only a real gap draws it in: not any ledge.
        const auto way_in = [&](Direction direction, bool needs_gap) -> std::optional<Offset> {
            const std::optional<Offset> way = detour(direction, rules_->corner_nudge.y);
            const Rect probe = box_.moved(towards(hit_.side(), 1));
            return way && (!needs_gap || first_hit(*view_, probe.moved(*way),
                                                   towards(direction, view_->lattice().y.tile())))
                       ? way
                       : std::nullopt;
        };
        return go_around(way_in(up, fall() > 0 || standing), way_in(down_, fall() < 0));
    }

    /// A one-way surface has no side to hit, so this looks for the highest that it has walked into.
    void step_onto_one_way() {
        const Direction up = opposite(down_);
        const std::int64_t reach = std::min<std::int64_t>(rules_->step_up, box_.height() - 1);
        std::int64_t height = 0;
        view_->visit(box_, [&](const Obstacle& obstacle) {
            const std::int64_t rise = -box_.gap_to(obstacle.rect, down_);
            if (obstacle.shape == ObstacleShape::one_way && obstacle.stops(down_) &&
                rise <= reach && !obstacle.rect.shares_columns(start_)) {
                height = std::max(height, rise);
            }
            return true;
        });
        if (const Offset step = towards(up, height);
            height > 0 && !first_hit(unyielding_view(), box_, step)) {
            shift(step);
        }
    }

    const CollisionView* view_;
    const Body* actor_;
    const SlideRules* rules_;
    MoveListeners listeners_;
    Rect start_;
    Rect box_;
    Offset asked_;
    Offset left_;     ///< Each part only ever shrinks towards zero as the box goes.
    double done_ = 0; ///< The share of the whole move.
    Direction down_;
    bool keeps_to_floor_;
    SweepHit hit_{}; ///< The last.
};

} // namespace

SCREE_NOINLINE SCREE_FLATTEN Rect slide(const CollisionView& view, const Body& actor,
                                        const Rect& box, Offset motion, const SlideRules& rules,
                                        const MoveListeners& listeners) {
    SinglePath path(view, actor, box, motion, rules, listeners);
    if (rules.footing == Footing::none) {
        SlideTopDown<SinglePath>(path, aspect_of(view.lattice())).run(true);
    } else {
        SlideOnFoot<SinglePath> on_foot(path, aspect_of(view.lattice()));
        on_foot.run(true);
        path.keep_to_floor(on_foot.foothold());
    }
    return path.box();
}

} // namespace scree::detail
