// Move and slide. The box goes straight to its first hit, drops the part of its motion that points
// into the surface, and goes on with the rest. A slope keeps the horizontal part instead, and bends
// it along its line. Before a wall or a ceiling counts as hit, a step or a nudge may go around it.

#include "bodies/move/slide.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"
#include "collision/sweep.hpp"

#include <algorithm>
#include <optional>

namespace scree::detail {
namespace {

/// What is left of a distance after `moved`: it only ever shrinks towards zero.
std::int64_t after_moving(std::int64_t left, std::int64_t moved) {
    constexpr std::int64_t none = 0;
    return std::clamp(left - moved, std::min(left, none), std::max(left, none));
}

/// One move as a series of straight legs, each up to the next surface.
class Slide {
public:
    Slide(const CollisionView& view, const Rect& box, Offset motion, const SlideRules& rules,
          ContactLog* log)
        : view_(&view), rules_(&rules), log_(log), box_(box), left_(motion),
          keeps_to_floor_((rules.floor_snap > 0 || rules.step_up > 0) && motion.y >= 0 &&
                          is_on_floor(view, box)) {}

    Rect run() {
        // A leg may use up an axis without moving. A corner takes a few such legs, never eight.
        for (int stalls = 0; !left_.is_zero() && stalls < 8;) {
            const std::int64_t before = std::abs(left_.x) + std::abs(left_.y);
            run_leg();
            stalls = std::abs(left_.x) + std::abs(left_.y) < before ? 0 : stalls + 1;
        }
        if (keeps_to_floor_ && rules_->floor_snap > 0) {
            box_ = box_.moved({0, drop_to_floor(*view_, box_, rules_->floor_snap)});
        }
        return box_;
    }

private:
    void run_leg() {
        const Offset leg = on_slope_ ? along_slope() : left_;
        const std::optional<SweepHit> hit = first_hit(*view_, box_, leg);
        const double leg_share =
            on_slope_ ? static_cast<double>(leg.x) / static_cast<double>(left_.x) : 1;
        done_ += (1 - done_) * leg_share * (hit ? hit->fraction : 1);
        shift(hit ? box_.offset_to(advance_to(*view_, box_, leg, *hit)) : leg);
        const bool was_on_slope = on_slope_;
        on_slope_ = false;
        if (hit && !avoid(*hit, leg)) {
            respond(*hit, was_on_slope);
        }
    }

    void shift(Offset by) {
        box_ = box_.moved(by);
        left_ = {after_moving(left_.x, by.x), after_moving(left_.y, by.y)};
    }

    void respond(const SweepHit& hit, bool was_on_slope) {
        if (log_ != nullptr) {
            log_->add(done_, hit.obstacle, hit.face, box_);
        }
        if (rules_->stop) {
            left_ = {};
        } else if (is_wall(hit.face)) {
            left_.x = 0;
        } else if (was_on_slope && hit.is_floor() != (slope_.shape == ObstacleShape::floor_slope)) {
            if (log_ != nullptr && left_.x != 0) {
                log_->wedge(box_, left_.x > 0);
            }
            left_ = {};
        } else if (hit.face == Face::slope && left_.x != 0) {
            start_along(hit.obstacle);
        } else {
            left_.y = 0;
        }
    }

    void start_along(const Obstacle& slope) {
        slope_ = slope;
        on_slope_ = along_slope().x != 0;
        const bool climbs = (left_.x > 0) == slope.thickens_rightwards();
        const bool presses = (left_.y > 0) == (slope.shape == ObstacleShape::floor_slope);
        if (presses && (climbs || !on_slope_)) {
            left_.y = 0;
        }
    }

    /// To the slope's end, or as far as the horizontal motion goes. Both ends are outside the
    /// slope's line, so the whole leg is.
    [[nodiscard]] Offset along_slope() const {
        const std::int64_t x = slope_.leading_x(box_);
        const std::int64_t end =
            left_.x > 0 ? std::max(x, std::min<std::int64_t>(x + left_.x, slope_.rect.x1))
                        : std::min(x, std::max<std::int64_t>(x + left_.x, slope_.rect.x0));
        return {end - x, slope_.line_at(end) -
                             (slope_.shape == ObstacleShape::floor_slope ? box_.y1 : box_.y0)};
    }

    /// Steps or nudges around what was hit, where the rules allow.
    bool avoid(const SweepHit& hit, Offset leg) {
        if (is_wall(hit.face)) {
            return left_.x != 0 && (rules_->step_up > 0 || rules_->corner_nudge.y > 0) &&
                   avoid_wall();
        }
        return hit.face == Face::bottom && rules_->corner_nudge.x > 0 && left_.y < 0 && leg.y < 0 &&
               avoid_ceiling();
    }

    SCREE_NOINLINE bool avoid_wall() {
        const Rect probe = box_.moved({left_.x > 0 ? 1 : -1, 0});
        const bool standing = keeps_to_floor_ || is_on_floor(*view_, box_);
        if (const auto step =
                standing ? detour(probe, Direction::up, rules_->step_up) : std::nullopt) {
            shift(*step);
            left_.y = std::min<std::int64_t>(left_.y, 0);
            return true;
        }
        // Against the fall, or up from a floor, only a real gap draws it in: not any ledge.
        const auto nudge = [&](Direction direction, bool needs_gap) -> std::optional<Offset> {
            const std::optional<Offset> way = detour(probe, direction, rules_->corner_nudge.y);
            const Offset across = towards(direction, view_->lattice().y.tile());
            return way && (!needs_gap || first_hit(*view_, probe.moved(*way), across))
                       ? way
                       : std::nullopt;
        };
        return take_shorter(nudge(Direction::up, left_.y > 0 || standing),
                            nudge(Direction::down, left_.y < 0));
    }

    /// Never against the horizontal motion, which would only walk back under the corner.
    SCREE_NOINLINE bool avoid_ceiling() {
        const Rect probe = box_.moved({0, -1});
        const std::int64_t limit = rules_->corner_nudge.x;
        return take_shorter(detour(probe, Direction::left, left_.x > 0 ? 0 : limit),
                            detour(probe, Direction::right, left_.x < 0 ? 0 : limit));
    }

    /// The free sideways shift, within `limit`, after which `probe` is free.
    [[nodiscard]] std::optional<Offset> detour(const Rect& probe, Direction direction,
                                               std::int64_t limit) const {
        const std::int64_t distance =
            limit > 0 ? distance_to_free(*view_, probe, direction, limit, box_).value_or(0) : 0;
        const Offset way = towards(direction, distance);
        return distance > 0 && !first_hit(*view_, box_, way) ? std::optional(way) : std::nullopt;
    }

    bool take_shorter(const std::optional<Offset>& first, const std::optional<Offset>& second) {
        const auto length = [](Offset way) { return std::abs(way.x + way.y); };
        const std::optional<Offset>& way =
            !first || (second && length(*second) < length(*first)) ? second : first;
        if (way) {
            shift(*way);
        }
        return way.has_value();
    }

    const CollisionView* view_;
    const SlideRules* rules_;
    ContactLog* log_;
    Rect box_;
    Offset left_;
    bool keeps_to_floor_;
    bool on_slope_ = false;
    Obstacle slope_{};
    double done_ = 0;
};

} // namespace

SCREE_FLATTEN Rect slide(const CollisionView& view, const Rect& box, Offset motion,
                         const SlideRules& rules, ContactLog* log) {
    return Slide(view, box, motion, rules, log).run();
}

} // namespace scree::detail
