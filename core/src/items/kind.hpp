#pragma once

#include "items/paged.hpp"
#include "kernels/kernels.hpp"
#include "sweep/sweep.hpp"
#include "terrain/lattice.hpp"

#include <scree/items.hpp>

#include <cstdint>
#include <limits>

namespace scree::detail {

/// Game time in nanoseconds, so that deadlines do not drift as a game runs.
using Ticks = std::int64_t;
inline constexpr Ticks never = std::numeric_limits<Ticks>::max() / 2;

/// A delay as ticks, a millionth short: ten steps of 0.1F last as long as 1.0F.
[[nodiscard]] Ticks delay_ticks(float seconds);

/// Speeds are cut to this, which crosses the world in any step and keeps all sums finite.
inline constexpr double top_speed = 1e30;
inline constexpr float top_gravity = 1e12F;

[[nodiscard]] Vec2 limited_velocity(double x, double y);

/// What share of a speed survives a time at a rate of decay, and its mean over that time.
struct Decay {
    double at_end;
    double mean;
};

/// For exp(-exponent). The same bits everywhere, which the standard library does not promise.
[[nodiscard]] Decay decay_by(double exponent);

/// An ItemKindDef made ready for one world.
struct Kind {
    /// Throws Error for a bad `definition`.
    Kind(const ItemKindDef& definition, Vec2 world_gravity, const Lattice& lattice);

    [[nodiscard]] Ballistics ballistics(double seconds, const Lattice& lattice) const;

    [[nodiscard]] bool is_weightless() const { return gravity == 0; }
    [[nodiscard]] bool is_timed() const { return lifetime != never || pickup_delay > 0; }

    /// Whether a surface holds the item up, rather than being a wall or ceiling to it.
    [[nodiscard]] bool is_held_by(Normal normal) const;

    [[nodiscard]] Rect box_at(Point center) const {
        return Rect::at({center.x - size.x / 2, center.y - size.y / 2}, size);
    }
    [[nodiscard]] Point center_of(Point corner) const {
        return {corner.x + size.x / 2, corner.y + size.y / 2};
    }

    ItemKindDef def;
    Point size{};
    double gravity = 0; ///< Its strength; `down` is its direction.
    Normal down{};
    bool stops_dead = false; ///< On a surface that holds it.
    double friction_rate = 0;
    double rest_speed = 0; ///< Friction and drag stop an item that is slower.
    double least_hop = 0;  ///< A bounce that would rise less dies out.
    Ticks lifetime = never;
    Ticks pickup_delay = 0;

    /// On its own cache line: it changes while other threads read the rest.
    alignas(64) PageStack flying;

    /// A timed kind's items in order of age, which is also the order of their deadlines.
    std::uint32_t oldest = nowhere;
    std::uint32_t youngest = nowhere;
    std::uint32_t next_to_ripen = nowhere; ///< The oldest that magnets may still be ignoring.
};

} // namespace scree::detail
