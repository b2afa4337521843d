#pragma once

#include "base/status.hpp"
#include "collision/sweep.hpp"
#include "items/rules/ticks.hpp"
#include "kernels/item_kernels.hpp"
#include "space/lattice.hpp"

#include <scree/items.hpp>
#include <scree/materials.hpp>

#include <cmath>
#include <cstdint>

namespace scree::detail {

using KindIndex = std::uint16_t;

/// Speeds are cut to this, which crosses the world in any step and keeps all sums finite.
inline constexpr double top_speed = 1e30;

[[nodiscard]] Vec2 limited_velocity(double x, double y);
[[nodiscard]] inline Vec2 limited_velocity(Vec2 velocity) {
    return std::abs(velocity.x) + std::abs(velocity.y) < static_cast<float>(top_speed / 2)
               ? velocity
               : limited_velocity(to_double(velocity.x), to_double(velocity.y));
}
/// Sliding speed decays as exp(-rate * seconds). For a friction under 1.
[[nodiscard]] double friction_rate(float friction);

/// Zero if the two points are one.
[[nodiscard]] Vec2 velocity_towards(const Lattice& lattice, Point from, Point to, float speed);

Status check_gravity(Vec2 gravity);
Status check_kind(const ItemKindDef& def, const Lattice& lattice);

/// The forces on a free item: those of the medium that its center is in, or of that one's surface.
struct Immersion {
    MaterialIndex medium = no_material;
    bool is_afloat = false;

    friend constexpr bool operator==(const Immersion&, const Immersion&) = default;
};

/// A checked ItemKindDef, made ready for one world. A copy may stand for it among materials.
struct Kind {
    static constexpr int max_side_in_tiles = 8;
    static constexpr int most_pierced = 255;

    Kind() = default;
    Kind(const ItemKindDef& definition, Vec2 gravity_of_world, const Lattice& lattice);
    void set_gravity(Vec2 gravity_of_world);

    /// With its center in that medium. One that is afloat at the surface neither rises nor sinks.
    [[nodiscard]] Kind in_medium(const MaterialDef& medium, bool is_afloat = false) const;
    /// Its acceleration in that medium, from a standstill.
    [[nodiscard]] Normal pull_in(const MaterialDef& medium) const;

    /// The terrain that stops it.
    [[nodiscard]] CollisionFilter filter() const {
        return {.layers = platforms(), .own_layers = def.layers, .tiles = !def.ghost};
    }
    [[nodiscard]] LayerMask platforms() const { return chosen_by(def.collides_with); }
    [[nodiscard]] bool is_on(Layers layers) const {
        return is_among(def.layers, chosen_by(layers));
    }

    [[nodiscard]] Ballistics ballistics(double seconds, const Lattice& lattice) const;
    [[nodiscard]] ContactRules contact_rules(double seconds, const Lattice& lattice) const;

    [[nodiscard]] SurfaceRules surface_rules(double seconds, const MaterialDef& surface = {}) const;

    [[nodiscard]] Normal pull() const { return {down.x * gravity, down.y * gravity}; }
    [[nodiscard]] bool is_weightless() const { return gravity == 0; }

    [[nodiscard]] bool falls_straight_down() const { return down.x == 0 && down.y > 0; }
    /// One that sticks needs the general flight, which flags those at a standstill.
    [[nodiscard]] bool is_upright() const {
        return def.drag == 0 && falls_straight_down() && !sticks();
    }
    [[nodiscard]] bool sticks() const { return def.on_terrain == Impact::stick; }
    [[nodiscard]] bool stops_at_impact() const { return def.on_terrain >= Impact::end; }
    [[nodiscard]] bool homes() const { return def.homing_range > 0; }
    /// It never sleeps in the air.
    [[nodiscard]] bool is_powered() const { return def.acceleration != 0 || homes(); }
    [[nodiscard]] bool is_timed() const { return lifetime != never || pickup_delay > 0; }
    /// It has hits to report, on bodies or on the terrain.
    [[nodiscard]] bool is_shot() const { return def.hits != 0 || def.on_terrain != Impact::ignore; }

    /// A shot that is no loot: walls stop it even while it chases, and a magnet must name its
    /// layers.
    [[nodiscard]] bool is_projectile() const {
        return def.hits != 0 || def.on_terrain == Impact::end;
    }
    [[nodiscard]] bool is_attracted_by(Layers attracts) const {
        return (def.layers & attracts) != 0 && !(attracts == all_layers && is_projectile());
    }

    /// Whether a surface holds the item up, rather than being a wall or ceiling to it.
    [[nodiscard]] bool is_supported_by(Normal normal) const;

    /// Whether it stays on that surface alone, from a standstill.
    [[nodiscard]] bool rests_on(Normal normal, float friction) const;

    [[nodiscard]] Rect box_at(Point center) const {
        return Rect::at({center.x - (size.x >> 1), center.y - (size.y >> 1)}, size);
    }
    [[nodiscard]] Point center_of(Point corner) const {
        return {corner.x + (size.x >> 1), corner.y + (size.y >> 1)};
    }

    ItemKindDef def;
    Point size{};
    Vec2 world_gravity{};
    double buoyancy = 1;   ///< A medium's factor on its weight.
    double gravity = 0;    ///< The strength of its weight and a medium's flow together,
    Normal down{};         ///< and their direction.
    Normal fall{};         ///< The direction of its weight alone.
    double rest_speed = 0; ///< Friction and drag stop an item that is slower.
    double least_hop = 0;  ///< A bounce that would rise less dies out.
    Ticks lifetime = never;
    Ticks pickup_delay = 0;
    Ticks rehit_after = never;

private:
    [[nodiscard]] Normal weight() const;
    void set_pull(Normal pull);
    [[nodiscard]] double buoyancy_in(const MaterialDef& medium) const;
};

} // namespace scree::detail
