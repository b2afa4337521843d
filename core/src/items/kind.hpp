#pragma once

#include "base/status.hpp"
#include "collision/sweep.hpp"
#include "items/ticks.hpp"
#include "kernels/kernels.hpp"
#include "space/lattice.hpp"

#include <scree/items.hpp>

#include <cstdint>

namespace scree::detail {

using KindIndex = std::uint16_t;

/// Speeds are cut to this, which crosses the world in any step and keeps all sums finite.
inline constexpr double top_speed = 1e30;

[[nodiscard]] Vec2 limited_velocity(double x, double y);

Status check_gravity(Vec2 gravity);
Status check_kind(const ItemKindDef& def, const Lattice& lattice);

/// A checked ItemKindDef, made ready for one world.
struct Kind {
    static constexpr int max_side_in_tiles = 8;
    static constexpr int most_pierced = 255;

    Kind(const ItemKindDef& definition, Vec2 world_gravity, const Lattice& lattice);
    void set_gravity(Vec2 world_gravity);

    [[nodiscard]] Ballistics ballistics(double seconds, const Lattice& lattice) const;
    [[nodiscard]] ContactRules contact_rules(double seconds, const Lattice& lattice) const;

    [[nodiscard]] bool is_weightless() const { return gravity == 0; }

    /// Gravity points straight down, and there is no drag.
    [[nodiscard]] bool is_upright() const { return def.drag == 0 && down.x == 0 && down.y > 0; }
    [[nodiscard]] bool is_timed() const { return lifetime != never || pickup_delay > 0; }
    /// It has hits to report, on bodies or on the terrain.
    [[nodiscard]] bool is_shot() const { return def.hits != 0 || def.on_terrain != Impact::ignore; }

    /// Whether a surface holds the item up, rather than being a wall or ceiling to it.
    [[nodiscard]] bool is_supported_by(Normal normal) const;

    /// Whether it stays on that surface alone, from a standstill.
    [[nodiscard]] bool rests_on(Normal normal) const;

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
    bool slides = false; ///< It is upright, and friction does not stop it dead.
    double friction_rate = 0;
    double rest_speed = 0; ///< Friction and drag stop an item that is slower.
    double least_hop = 0;  ///< A bounce that would rise less dies out.
    Ticks lifetime = never;
    Ticks pickup_delay = 0;
};

} // namespace scree::detail
