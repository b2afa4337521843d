#pragma once

#include "collision/collision_view.hpp"
#include "collision/time_of_impact.hpp"

#include <scree/geometry.hpp>

#include <array>
#include <concepts>
#include <optional>
#include <utility>

namespace scree::detail {

struct SweepHit {
    double fraction;
    Obstacle obstacle;
    Face face;
    bool corner;
    bool near_slope; ///< Rounding the place of the hit could end inside a slope.

    [[nodiscard]] Direction side() const { return side_met_by(obstacle, face); }
    [[nodiscard]] bool is_floor() const { return side() == Direction::down; }

    /// Whether this is the one that counts, of two hits of one motion.
    [[nodiscard]] bool precedes(const SweepHit& other) const {
        const auto order = std::pair(fraction, tie_rank(face, corner));
        const auto other_order = std::pair(other.fraction, tie_rank(other.face, other.corner));
        return order < other_order || (order == other_order && obstacle.precedes(other.obstacle));
    }
};

/// A segment of this length, under a small box, reads about one window of the occupancy bitmap.
inline constexpr std::int64_t segment_tiles = 6;

/// Cuts a motion into segments of a few tiles, so that a long one reads only what is along its
/// path. Calls `visit(area, fraction at its end)` for each, until that returns false.
template <std::predicate<Rect, double> Visit>
void for_each_segment(const Lattice& lattice, const Rect& box, Offset motion, Visit visit) {

    const std::int64_t longest_x =
        std::max<std::int64_t>(segment_tiles * lattice.x.tile(), box.width());
    const std::int64_t longest_y =
        std::max<std::int64_t>(segment_tiles * lattice.y.tile(), box.height());
    if (std::abs(motion.x) <= longest_x && std::abs(motion.y) <= longest_y) {
        visit(box.swept(motion), 1.0);
        return;
    }
    const auto dx = static_cast<double>(motion.x);
    const auto dy = static_cast<double>(motion.y);
    const double share = 1 / std::max(std::abs(dx) / static_cast<double>(longest_x),
                                      std::abs(dy) / static_cast<double>(longest_y));
    Rect from = box;
    for (double count = 1; lattice.world.grown(1, 1).overlaps(from); ++count) {
        const double until = std::min(count * share, 1.0);
        const Rect to = box.moved_far(motion.scaled(until));
        if (!visit(from.joined(to).grown(1, 1), until) || until == 1) {
            return;
        }
        from = to;
    }
}

/// The first obstacle that `box` would enter. Those that it starts inside do not count.
[[nodiscard]] std::optional<SweepHit> first_hit(const CollisionView& view, const Rect& box,
                                                Offset motion);

/// The part of a motion before a hit. A short one is scaled in floats, as the kernels do it, which
/// is still too fine to round past a grid line.
[[nodiscard]] inline Offset motion_until(Offset motion, double fraction) {
    if (std::max(std::abs(motion.x), std::abs(motion.y)) > longest_leg) {
        return motion.scaled(fraction);
    }
    const auto share = static_cast<float>(fraction);
    return {std::lrint(static_cast<float>(motion.x) * share),
            std::lrint(static_cast<float>(motion.y) * share)};
}

/// Where `box` stops at its first hit: on the lattice, and inside nothing new.
[[nodiscard]] Rect advance_to(const CollisionView& view, const Rect& box, Offset motion,
                              const SweepHit& hit);

/// Where `box` ends if it stops at the first thing in its way.
[[nodiscard]] Rect move_until_hit(const CollisionView& view, const Rect& box, Offset motion);

/// How far `box` must go `down`, which may be up, to stand on a floor, or zero if that is more than
/// `limit`.
[[nodiscard]] std::int64_t drop_to_floor(const CollisionView& view, const Rect& box, Direction down,
                                         std::int64_t limit);

struct FloorWalk {
    Rect end;
    bool has_slope; ///< On its way.
};

/// Where a box that stands on a floor is after `dx`, or where that floor breaks off. No slope on
/// the way rises by more than `steepest`.
[[nodiscard]] FloorWalk walk_floor(const CollisionView& view, Rect box, std::int64_t dx,
                                   Direction down, float steepest);

struct Normal {
    double x;
    double y;

    [[nodiscard]] double dot(Normal other) const { return x * other.x + y * other.y; }
    [[nodiscard]] Vec2 to_vec2() const { return {static_cast<float>(x), static_cast<float>(y)}; }
};

/// The part of a vector that lies along a surface.
[[nodiscard]] inline Normal along_surface(Normal vector, Normal normal) {
    const double into = vector.dot(normal);
    return {vector.x - normal.x * into, vector.y - normal.y * into};
}

/// For any face but a slope.
[[nodiscard]] inline Normal flat_normal(Face face) {
    static constexpr std::array<Normal, 4> normals{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    return normals[static_cast<std::size_t>(face) - 1];
}

/// Of unit length in world units, pointing out of the obstacle.
[[nodiscard]] Normal normal_of(const Lattice& lattice, const Obstacle& obstacle, Face face);

/// Where a box that touches a face meets it: the middle of the shared edge, or its corner.
[[nodiscard]] Vec2 contact_point(const Lattice& lattice, const Obstacle& obstacle, Face face,
                                 const Rect& box);

} // namespace scree::detail
