#pragma once

#include <scree/geometry.hpp>
#include <scree/ids.hpp>
#include <scree/tiles.hpp>

#include <cstdint>
#include <span>

namespace scree {

/// What becomes of an item that runs into a tile or a platform.
enum class Impact {
    ignore, ///< It bounces, slides or stops, as its kind says, with no ItemHit.
    report, ///< The same, with an ItemHit for each impact. Sliding and resting are none.
    end,    ///< It gives an ItemHit, and ends there as `hit`.
    stick,  ///< It gives an ItemHit, and sleeps there until what holds it goes.
};

/// What a group of items shares. Lengths are in the map's units, and times in seconds.
struct ItemKindDef {
    Vec2 size{4, 4};             ///< At most 8 tiles a side.
    float gravity_scale = 1;     ///< Zero floats, and a negative one rises.
    float max_fall_speed = 1200; ///< Caps the speed along gravity. May be `forever`.
    float bounce = 0;            ///< The share of speed into a surface that comes back, 0 to 1.
    float friction = 1;       ///< The share of sliding speed lost a second. At 1 it never slides.
    float drag = 0;           ///< Speed decays as exp(-drag * seconds).
    float lifetime = forever; ///< From being added until `expired`.
    float pickup_delay = 0;   ///< Magnets ignore it for this long after it is added.
    Layers layers = 1;        ///< What magnets and materials select it by.
    Layers hits = 0;          ///< While awake, it hits the actors, agents and sensors on these.
    int pierce = 0; ///< How many of those it passes, 0 to 255. It ends as `hit` at the next.
    Impact on_terrain = Impact::ignore;
    float density = 2;         ///< It floats in a MaterialDef of greater density. May be `forever`.
    float acceleration = 0;    ///< Along its velocity. A negative one slows it to a stop.
    float max_speed = forever; ///< Caps its speed in any direction.
    float turn_rate = 0;    ///< Radians a second, clockwise on the screen. If it homes, the most.
    float homing_range = 0; ///< It turns towards the nearest body this near that it may still hit.
    bool bounces_off_bodies = false;   ///< Those in `hits`, by `bounce`. It then never ends at one.
    float rehit_after = forever;       ///< Until it can hit the same body again.
    Layers collides_with = all_layers; ///< The platforms that stop it.
    bool ghost = false;                ///< It passes through tiles.

    friend constexpr bool operator==(const ItemKindDef&, const ItemKindDef&) = default;
};

struct ItemDef {
    Vec2 center{};
    Vec2 velocity{};   ///< Units a second.
    ItemKindId kind{}; ///< None means a default ItemKindDef, cut to 8 tiles a side.
    std::uint64_t user_data = 0;

    friend constexpr bool operator==(const ItemDef&, const ItemDef&) = default;
};

struct ItemState {
    Vec2 center{};
    Vec2 velocity{};
    ItemKindId kind{};
    std::uint64_t user_data = 0;
    bool asleep = false;
    MagnetId chasing{}; ///< False when it is free.

    friend constexpr bool operator==(const ItemState&, const ItemState&) = default;
};

/// Some items, as parallel arrays of one length. The spans last until the callback returns.
struct ItemBatch {
    std::span<const float> x{}; ///< Centers.
    std::span<const float> y{};
    std::span<const ItemKindId> kinds{};
    std::span<const ItemId> ids{};
    std::span<const std::uint64_t> user_data{};
    /// Centers before the last step, to draw at previous + (now - previous) * alpha. They equal
    /// x and y for an item that was added, set or restored since. For drawing only.
    std::span<const float> previous_x{};
    std::span<const float> previous_y{};
};

/// The game's own arrays, for World::read_items to fill. An empty span is left out.
struct ItemColumns {
    std::span<Vec2> centers{};
    std::span<Vec2> velocities{};
    std::span<ItemKindId> kinds{};
    std::span<ItemId> ids{};
    std::span<std::uint64_t> user_data{};
};

/// Every type but `arrived` is the item's end: its id is stale when the event is read.
struct ItemEvent {
    enum class Type { collected, arrived, expired, buried, left_map, hit, destroyed };

    Type type = Type::collected;
    ItemId item{};
    ItemKindId kind{};
    std::uint64_t user_data = 0;
    Vec2 center{};
    MagnetId magnet{}; ///< Set for `collected` and `arrived`.

    friend constexpr bool operator==(const ItemEvent&, const ItemEvent&) = default;
};

/// An item met a body that its kind `hits`, or terrain that it reports.
struct ItemHit {
    ItemId item{}; ///< Stale if the item has ended.
    ItemKindId kind{};
    std::uint64_t user_data = 0;
    Vec2 center{};   ///< Of the item, at that moment.
    Vec2 velocity{}; ///< Just before it.
    Vec2 normal{};   ///< Out of what it hit, or zero if it started inside that.
    BodyId body{};   ///< False for a tile.
    Cell cell{};     ///< Set when `body` is false.
    std::uint64_t body_user_data = 0;

    friend constexpr bool operator==(const ItemHit&, const ItemHit&) = default;
};

/// Which items World::blast_items throws.
struct BlastOptions {
    Layers layers = all_layers;
    bool in_sight = false; ///< Leaves out those whose center a tile or a solid hides.

    friend constexpr bool operator==(const BlastOptions&, const BlastOptions&) = default;
};

/// Pulls items in and picks them up. Ranges are center to center, inclusive, and may be `forever`.
struct MagnetDef {
    Vec2 center{};
    float pull_range = 173.205F; ///< An item this near starts to chase. Loot passes through walls.
    float pickup_range = 16;     ///< An item this near is collected, even beyond the pull.
    float speed = 600;           ///< Of the chase, in units a second.
    float release_range = forever; ///< A chaser left further behind drops. Also caps the pull.
    /// `all_layers` leaves alone the kinds that have `hits` or Impact::end.
    Layers attracts = all_layers;
    bool collects = true; ///< False: raises `arrived` once, holds the item, and the game decides.

    friend constexpr bool operator==(const MagnetDef&, const MagnetDef&) = default;
};

} // namespace scree
