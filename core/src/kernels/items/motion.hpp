#pragma once

// An item's velocity through one substep: the one definition of bouncing, sliding and friction.
//
// It gives the next straight leg of the path, and is told what that leg hits; it never looks at the
// world. A surface that the item does not bounce off becomes a contact plane, along which it slides
// for the rest of the substep. The latest two are kept, as a corner has two.

#include "kernels/items/ballistics.hpp"
#include "kernels/lanes/lane_math.hpp"

namespace scree::detail {

/// A velocity, a distance or a direction in world units.
template <Lanes L> struct Vector {
    using Floats = typename L::Floats;

    [[nodiscard]] SCREE_INLINE static Vector zero() { return {L::floats(0), L::floats(0)}; }
    [[nodiscard]] SCREE_INLINE static Vector select(typename L::Mask mask, const Vector& a,
                                                    const Vector& b) {
        return {L::select(mask, a.x, b.x), L::select(mask, a.y, b.y)};
    }

    [[nodiscard]] SCREE_INLINE Floats dot(const Vector& other) const {
        return x * other.x + y * other.y;
    }
    [[nodiscard]] SCREE_INLINE Floats taxicab_length() const {
        return magnitude<L>(x) + magnitude<L>(y);
    }
    [[nodiscard]] SCREE_INLINE Vector times(Floats factor) const {
        return {x * factor, y * factor};
    }
    [[nodiscard]] SCREE_INLINE Vector plus(const Vector& way, Floats length) const {
        return {x + way.x * length, y + way.y * length};
    }
    [[nodiscard]] SCREE_INLINE Vector without(const Vector& normal) const {
        const Floats along = dot(normal);
        return {x - normal.x * along, y - normal.y * along};
    }
    [[nodiscard]] SCREE_INLINE Vector without_negative_zero() const {
        return {x + L::floats(0), y + L::floats(0)};
    }

    Floats x;
    Floats y;
};

/// Of a Line with this `opening` and `side`.
template <Lanes L>
SCREE_INLINE Vector<L> slope_normal(const ContactRules& rules, typename L::Floats opening,
                                    typename L::Floats side) {
    const Vector<L> normal{opening * L::floats(rules.subpixel_y), L::floats(-rules.tile_width)};
    const auto length = L::root(normal.dot(normal));
    return {L::divide(normal.x, length), L::divide(normal.y, length) * side};
}

/// SurfaceRules in each lane.
template <Lanes L> struct Surface {
    using Floats = typename L::Floats;

    [[nodiscard]] SCREE_INLINE static Surface all(const SurfaceRules& rules) {
        return {L::floats(rules.bounce), L::floats(rules.friction_at_end),
                L::floats(rules.friction_mean), L::floats(rules.grip), L::floats(rules.stop_speed)};
    }

    Floats bounce;
    Floats friction_at_end;
    Floats friction_mean;
    Floats grip;
    Floats stop_speed;
};

/// Whether a surface holds an item up, rather than being a wall or a ceiling to it.
template <Lanes L>
SCREE_INLINE typename L::Mask is_support(float down_x, float down_y, const Vector<L>& normal) {
    constexpr float cos_45_degrees = 0.7071F;
    const auto against_gravity = normal.dot({L::floats(-down_x), L::floats(-down_y)});
    // However steep it is, a slope holds what falls on it from above.
    const bool falls_vertically = down_y * down_y >= down_x * down_x;
    return L::floats(cos_45_degrees) < against_gravity ||
           (L::floats(0) < against_gravity &&
            normal.y * L::floats(falls_vertically ? down_y : 0) < L::floats(0));
}

/// A straight piece of an item's path, and its velocity at each end.
template <Lanes L> struct Leg {
    [[nodiscard]] SCREE_INLINE Vector<L> velocity_at(typename L::Floats fraction) const {
        return early.plus({late.x - early.x, late.y - early.y}, fraction);
    }

    typename L::Floats dx; ///< In subpixels, not yet rounded.
    typename L::Floats dy;
    Vector<L> early;
    Vector<L> late;
    typename L::Mask along_plane; ///< It runs along the latest contact plane,
    typename L::Mask along_older; ///< or along the one before that.
};

template <Lanes L> class ItemMotion {
public:
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;

    SCREE_INLINE ItemMotion(const Ballistics& ballistics, const ContactRules& rules, Floats vx,
                            Floats vy)
        : ballistics_(&ballistics), rules_(&rules), velocity_{vx, vy} {}

    /// After `respond`.
    [[nodiscard]] SCREE_INLINE const Vector<L>& velocity() const { return velocity_; }
    [[nodiscard]] SCREE_INLINE Floats share_left() const { return share_left_; }

    /// Whether it slides, and will end at a speed at which it may rest.
    [[nodiscard]] SCREE_INLINE Mask is_slow(const Vector<L>& velocity) const {
        return L::floats(0) < plane_.taxicab_length() && velocity.taxicab_length() <= stop_speed_;
    }

    /// Free flight for the whole substep.
    [[nodiscard]] SCREE_INLINE Leg<L> first_leg() const {
        const Flight<L> flight = integrate<L>(*ballistics_, FlightSpan<L>::whole(*ballistics_),
                                              velocity_.x, velocity_.y);
        return {
            flight.dx,     flight.dy,    {flight.early_vx, flight.early_vy}, {flight.vx, flight.vy},
            no_lanes<L>(), no_lanes<L>()};
    }

    /// Free flight for the time that is left, less what points into the contact planes, less
    /// friction. With `Planes` of 1 it is cheaper, for a motion that has no older plane.
    template <int Planes> [[nodiscard]] SCREE_INLINE Leg<L> next_leg() const {
        const Flight<L> flight = integrate<L>(
            *ballistics_, FlightSpan<L>::part(*ballistics_, rules_->seconds, share_left_),
            velocity_.x, velocity_.y);
        const Clipped path = clip<Planes>({flight.dx, flight.dy});
        const Vector<L> late = clip<Planes>({flight.vx, flight.vy}).vector;
        Mask rubs = path.along_plane && supports(plane_);
        if constexpr (Planes > 1) {
            rubs = rubs || (path.along_older && supports(older_plane_));
        }
        const Floats rubbing = L::select(rubs, share_left_, L::floats(0));
        const Vector<L> slowed = path.vector.times(L::floats(1) - friction_mean_ * rubbing);
        return {slowed.x * L::floats(rules_->subpixels_per_unit_x),
                slowed.y * L::floats(rules_->subpixels_per_unit_y),
                {flight.early_vx, flight.early_vy},
                late.times(L::floats(1) - friction_at_end_ * rubbing),
                path.along_plane,
                path.along_older};
    }

    struct Reaction {
        Mask settles; ///< It does not bounce, so the surface has become the latest contact plane.
        Mask stops;   ///< Friction has stopped it dead there.
    };

    /// `leg` has met a surface after `fraction` of its length.
    SCREE_INLINE Reaction respond(const Leg<L>& leg, const Vector<L>& normal, Floats fraction,
                                  const Surface<L>& surface,
                                  const Floats* least_rebound = nullptr) {
        const Mask is_floor = supports(normal);
        const Mask grips = L::floats(0) < surface.grip && is_floor;
        Floats rebound = any_lane<L>(L::floats(0) < surface.bounce)
                             ? rebound_speed(leg, normal, fraction, surface.bounce)
                             : L::floats(0);
        rebound = least_rebound != nullptr ? L::greatest(rebound, *least_rebound) : rebound;
        const Mask settles = rebound <= L::floats(0);
        const Vector<L> at_hit = leg.velocity_at(fraction);
        velocity_ = Vector<L>::select(grips && settles, Vector<L>::zero(), at_hit.without(normal))
                        .plus(normal, rebound);
        share_left_ = share_left_ * (L::floats(1) - fraction);

        older_plane_ = Vector<L>::select(settles, plane_, older_plane_);
        plane_ = Vector<L>::select(settles, normal, plane_);
        // Between hits, the rules of the floor hold.
        friction_at_end_ =
            L::select(settles && is_floor, surface.friction_at_end, friction_at_end_);
        friction_mean_ = L::select(settles && is_floor, surface.friction_mean, friction_mean_);
        stop_speed_ = L::select(settles && is_floor, surface.stop_speed, stop_speed_);
        return {settles, settles && grips};
    }

    /// After `respond`: whether its two contact planes form a dip, which it crosses too slowly to
    /// get further up than a hop that dies out, or than a few substeps of sliding.
    [[nodiscard]] SCREE_INLINE Mask is_caught_in_dip() const {
        const Vector<L> aside{L::floats(ballistics_->down_y), L::floats(-ballistics_->down_x)};
        const Floats lean = plane_.dot(aside);
        const Floats older_lean = older_plane_.dot(aside);
        const Floats pull =
            L::least(magnitude<L>(lean), magnitude<L>(older_lean)) * L::floats(rules_->gravity);
        const Floats gained = pull * L::floats(2 * rules_->seconds);
        return lean * older_lean < L::floats(0) &&
               velocity_.dot(velocity_) <=
                   L::greatest(pull * L::floats(2 * rules_->least_hop), gained * gained);
    }

    /// Whether it runs into that surface, rather than lying or sliding on it. Rounding lets one
    /// that slides fall a few subpixels, and turns its velocity a little. A `caution` over 1 errs
    /// towards yes.
    [[nodiscard]] SCREE_INLINE Mask is_impact(const Leg<L>& leg, const Vector<L>& normal,
                                              Floats fraction, float caution = 1) const {
        const Floats fall = L::floats(4 * (rules_->subpixel_x + rules_->subpixel_y));
        const Floats speed = impact_speed(leg, normal, fraction) * L::floats(caution);
        return L::root(L::floats(2) * pull_into(normal) * fall) < speed &&
               leg.early.taxicab_length() * L::floats(0x1p-16F) < speed;
    }

private:
    struct Clipped {
        Vector<L> vector;
        Mask along_plane;
        Mask along_older;
    };

    [[nodiscard]] SCREE_INLINE Mask supports(const Vector<L>& normal) const {
        return is_support<L>(ballistics_->down_x, ballistics_->down_y, normal);
    }

    /// Makes `vector` point into neither plane. Between two that jam it, it becomes zero.
    template <int Planes> [[nodiscard]] SCREE_INLINE Clipped clip(const Vector<L>& vector) const {
        const Mask into_plane = vector.dot(plane_) < L::floats(0);
        const Vector<L> on_plane = vector.without(plane_);
        if constexpr (Planes == 1) {
            return {Vector<L>::select(into_plane, on_plane, vector), into_plane, no_lanes<L>()};
        } else {
            const Mask into_older = vector.dot(older_plane_) < L::floats(0);
            const Vector<L> on_older = vector.without(older_plane_);
            // The two may be the same plane, which a few roundings must not make a jam.
            const Floats least = vector.taxicab_length() * L::floats(-0x1p-20F);
            const Mask along_plane = into_plane && least <= on_plane.dot(older_plane_);
            const Mask along_older =
                and_not<L>(into_older && least <= on_older.dot(plane_), along_plane);
            const Vector<L> otherwise =
                Vector<L>::select(into_plane || into_older, Vector<L>::zero(), vector);
            return {Vector<L>::select(along_plane, on_plane,
                                      Vector<L>::select(along_older, on_older, otherwise)),
                    along_plane, along_older};
        }
    }

    /// It comes from the distance fallen rather than the time, so that bouncing never gains energy.
    [[nodiscard]] SCREE_INLINE static Floats
    impact_speed(const Leg<L>& leg, const Vector<L>& normal, Floats fraction) {
        const Floats before = leg.early.dot(normal);
        const Floats after = leg.late.dot(normal);
        const Floats squared = before * before + (after - before) * (after + before) * fraction;
        // In this order, a square that overflowed to NaN gives the other operand.
        return L::least(L::root(L::greatest(L::floats(0), squared)),
                        L::greatest(magnitude<L>(before), magnitude<L>(after)));
    }

    /// The part of gravity that presses on a surface.
    [[nodiscard]] SCREE_INLINE Floats pull_into(const Vector<L>& normal) const {
        return L::greatest(
            normal.dot({L::floats(ballistics_->down_x), L::floats(ballistics_->down_y)}) *
                L::floats(-rules_->gravity),
            L::floats(0));
    }

    /// Zero for a bounce that dies out.
    [[nodiscard]] SCREE_INLINE Floats rebound_speed(const Leg<L>& leg, const Vector<L>& normal,
                                                    Floats fraction, Floats bounce) const {
        const Floats impact = impact_speed(leg, normal, fraction);
        const Floats pull = pull_into(normal);
        // A slower bounce would rise too little to see, or land within the substep: it flies for
        // 2 * speed / pull. The hundredth more keeps rounding from deciding that.
        const Floats slowest =
            L::greatest(L::greatest(L::root(pull * L::floats(2 * rules_->least_hop)),
                                    pull * L::floats(rules_->seconds * 0.51F)),
                        L::floats(rules_->rest_speed));
        const Floats rebound = impact * bounce;
        return L::select(slowest <= rebound, rebound, L::floats(0));
    }

    const Ballistics* ballistics_;
    const ContactRules* rules_;
    Vector<L> velocity_;
    Floats share_left_ = L::floats(1); ///< Of the substep.
    Vector<L> plane_ = Vector<L>::zero();
    Vector<L> older_plane_ = Vector<L>::zero();
    Floats friction_at_end_ = L::floats(rules_->surface.friction_at_end);
    Floats friction_mean_ = L::floats(rules_->surface.friction_mean);
    Floats stop_speed_ = L::floats(rules_->surface.stop_speed);
};

} // namespace scree::detail
