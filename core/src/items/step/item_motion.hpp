#pragma once

#include "base/exp_log.hpp"
#include "base/hints.hpp"
#include "collision/sweep.hpp"
#include "items/kind.hpp"
#include "kernels/ballistics.hpp"
#include "kernels/lanes/scalar_lanes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace scree::detail {

/// A velocity or a distance in world units.
struct Vector {
    double x;
    double y;

    [[nodiscard]] double along(Normal normal) const { return x * normal.x + y * normal.y; }
    [[nodiscard]] Vector plus(Normal normal, double length) const {
        return {x + normal.x * length, y + normal.y * length};
    }
    [[nodiscard]] Vector times(double share) const { return {x * share, y * share}; }
    [[nodiscard]] Vector without(Normal normal) const { return plus(normal, -along(normal)); }
};

/// A straight piece of an item's path, and its velocity at each end.
struct Leg {
    RoundedMotion motion;
    Vector early;
    Vector late;

    [[nodiscard]] Vector velocity_at(double fraction) const {
        return {early.x + (late.x - early.x) * fraction, early.y + (late.y - early.y) * fraction};
    }
};

/// A surface that the item slides along for the rest of the substep.
struct ContactPlane {
    Normal normal;
    Obstacle obstacle;
    bool is_slope;
};

/// One item's velocity through a substep. It gives the next leg of the path, and is told what that
/// leg hits. It never looks at the world.
class ItemMotion {
public:
    ItemMotion(const Kind& kind, const Ballistics& ballistics, const Lattice& lattice,
               double seconds, Vec2 velocity)
        : kind_(&kind), ballistics_(&ballistics),
          lattice_(&lattice), velocity_{to_double(velocity.x), to_double(velocity.y)},
          seconds_(seconds), seconds_left_(seconds) {}

    [[nodiscard]] Vec2 velocity() const {
        return {static_cast<float>(velocity_.x), static_cast<float>(velocity_.y)};
    }
    [[nodiscard]] double speed_sum() const { return std::abs(velocity_.x) + std::abs(velocity_.y); }
    [[nodiscard]] bool is_sliding() const { return plane_count_ > 0; }

    /// Whether friction has stopped it dead.
    [[nodiscard]] bool is_gripped() const { return gripped_; }

    /// Free flight for the whole substep, as the kernel has it.
    [[nodiscard]] Leg first_leg() const {
        const Flight<ScalarLanes> flight = integrated(*ballistics_);
        return {Lattice::round_motion(to_double(flight.dx), to_double(flight.dy)),
                {to_double(flight.early_vx), to_double(flight.early_vy)},
                {to_double(flight.vx), to_double(flight.vy)}};
    }

    /// For a leg that hit nothing.
    void finish(const Leg& leg) { velocity_ = leg.late; }

    /// Free flight for the time that is left, less what points into the planes, less friction.
    [[nodiscard]] Leg next_leg(const Rect& box) const {
        const Flight<ScalarLanes> flight = integrated(for_time_left());
        Vector path = path_of(flight);
        Vector velocity{to_double(flight.vx), to_double(flight.vy)};
        const ContactPlane* const plane = keep_outside(path);
        keep_outside(velocity);
        if (plane != nullptr && kind_->friction_rate > 0 && kind_->is_supported_by(plane->normal)) {
            const Decay decay = decay_by(kind_->friction_rate * seconds_left_);
            path = path.times(decay.mean);
            velocity = velocity.times(decay.at_end);
        }
        RoundedMotion motion = to_subpixels(path);
        if (plane != nullptr && plane->is_slope) {
            // Rounding must not turn the leg back into the slope.
            const Obstacle& line = plane->obstacle;
            motion.offset.y = line.line_at(line.leading_x(box) + motion.offset.x) -
                              (line.shape == ObstacleShape::floor_slope ? box.y1 : box.y0);
        }
        return {motion, {to_double(flight.early_vx), to_double(flight.early_vy)}, velocity};
    }

    /// Sets the velocity after a hit. Returns false if the item has stopped dead.
    bool respond(const Leg& leg, const SweepHit& hit) {
        const Normal normal = normal_of(*lattice_, hit.obstacle, hit.face);
        const bool grips = kind_->def.friction == 1 && kind_->is_supported_by(normal);
        const double fraction = hit.fraction * leg.motion.share;
        const double rebound = kind_->def.bounce > 0 ? rebound_speed(leg, normal, hit.fraction) : 0;
        const Vector at_hit = leg.velocity_at(fraction);
        velocity_ = (grips ? Vector{0, 0} : at_hit.without(normal)).plus(normal, rebound);
        seconds_left_ *= 1 - fraction;
        if (rebound > 0) {
            return true;
        }
        gripped_ = grips;
        if (plane_count_ == planes_.size()) {
            planes_[0] = planes_[--plane_count_];
        }
        planes_[plane_count_++] = {normal, hit.obstacle, hit.face == Face::slope};
        return !grips;
    }

private:
    [[nodiscard]] Flight<ScalarLanes> integrated(const Ballistics& ballistics) const {
        const auto vx = static_cast<float>(velocity_.x);
        const auto vy = static_cast<float>(velocity_.y);
        return ballistics.upright ? integrate<ScalarLanes, true>(ballistics, vx, vy)
                                  : integrate<ScalarLanes, false>(ballistics, vx, vy);
    }

    [[nodiscard]] Ballistics for_time_left() const {
        if (kind_->def.drag > 0) {
            return kind_->ballistics(seconds_left_, *lattice_);
        }
        Ballistics ballistics = *ballistics_;
        const auto share = static_cast<float>(seconds_left_ / seconds_);
        ballistics.delta_vx *= share;
        ballistics.delta_vy *= share;
        ballistics.travel_x *= share;
        ballistics.travel_y *= share;
        return ballistics;
    }

    [[nodiscard]] Vector path_of(const Flight<ScalarLanes>& flight) const {
        return {to_double(flight.dx) * lattice_->x.subpixel(),
                to_double(flight.dy) * lattice_->y.subpixel()};
    }
    [[nodiscard]] RoundedMotion to_subpixels(Vector path) const {
        return Lattice::round_motion(path.x * lattice_->x.subpixels_per_unit(),
                                     path.y * lattice_->y.subpixels_per_unit());
    }

    /// Makes `vector` point into no plane, and returns the one that it then runs along. Between
    /// two that jam it, it becomes zero.
    const ContactPlane* keep_outside(Vector& vector) const {
        bool pressed = false;
        for (std::size_t index = plane_count_; index-- > 0;) {
            if (vector.along(planes_[index].normal) < 0) {
                pressed = true;
                const Vector along = vector.without(planes_[index].normal);
                const double rounding = 1e-9 * (std::abs(vector.x) + std::abs(vector.y));
                if (plane_count_ == 1 || along.along(planes_[1 - index].normal) >= -rounding) {
                    vector = along;
                    return &planes_[index];
                }
            }
        }
        vector = pressed ? Vector{0, 0} : vector;
        return nullptr;
    }

    /// Zero for a bounce that dies out. The speed of impact comes from the distance fallen rather
    /// than the time, so that bouncing never gains energy.
    [[nodiscard]] SCREE_NOINLINE double rebound_speed(const Leg& leg, Normal normal,
                                                      double fraction) const {
        const double before = leg.early.along(normal);
        const double after = leg.late.along(normal);
        const Vector path{static_cast<double>(leg.motion.offset.x) * lattice_->x.subpixel(),
                          static_cast<double>(leg.motion.offset.y) * lattice_->y.subpixel()};
        const double gained = 2 * (after - before) / seconds_left_ * path.along(normal) * fraction;
        const double impact = std::min(std::sqrt(std::max(before * before + gained, 0.0)),
                                       std::max(std::abs(before), std::abs(after)));
        const double pull =
            std::max(-Vector{kind_->down.x, kind_->down.y}.along(normal) * kind_->gravity, 0.0);
        // A slower bounce would rise too little to see, or land within the substep: it flies
        // for 2 * speed / pull. The hundredth more keeps rounding from deciding that.
        const double slowest = std::max(
            {std::sqrt(2 * pull * kind_->least_hop), pull * seconds_ * 0.51, kind_->rest_speed});
        const double rebound = impact * to_double(kind_->def.bounce);
        return rebound >= slowest ? rebound : 0;
    }

    const Kind* kind_;
    const Ballistics* ballistics_;
    const Lattice* lattice_;
    Vector velocity_;
    double seconds_;
    double seconds_left_;
    std::array<ContactPlane, 2> planes_;
    std::size_t plane_count_ = 0;
    bool gripped_ = false;
};

} // namespace scree::detail
