#pragma once

#include <scree/geometry.hpp>
#include <scree/ids.hpp>
#include <scree/tiles.hpp>

#include <cstdint>
#include <span>

namespace scree {

/// What becomes of an item that runs into a tile or a platform. A platform that runs into the item
/// counts too, unless the two were already touching. An item that starts inside a wall ends there
/// with `end`, and is first moved out with `ignore` or `report`. With `stick`, an item that is
/// added at rest against the terrain is stuck there with no hit.
enum class Impact {
    ignore, ///< It bounces, slides or stops, as its kind says, with no ItemHit.
    report, ///< The same, with an ItemHit for each impact. Sliding and resting are none.
    end,    ///< It gives an ItemHit, and ends there as `hit`.
    stick,  ///< It gives an ItemHit, and sleeps there until what holds it goes.
};

/// What a group of items shares. Lengths are in the map's units, and times in seconds. Without drag
/// and below `max_fall_speed`, an arc is the same for any length of step. Speeds are cut to 10^30.
/// A kind that accelerates or homes stays awake in the air, even at a stop.
struct ItemKindDef {
    Vec2 size{4, 4};             ///< At most 8 tiles a side.
    float gravity_scale = 1;     ///< Zero floats, and a negative one rises.
    float max_fall_speed = 1200; ///< Caps the speed along gravity. May be `forever`.
    /// The share of speed into a surface that comes back, 0 to 1. The speed along the surface is
    /// kept. Bouncing stops when a hop would be lower than 1/32 of a tile, or would land within the
    /// same step.
    float bounce = 0;
    /// The share of sliding speed lost a second. At 1 it stays where its last bounce lands, even on
    /// a slope.
    float friction = 1;
    float drag = 0;           ///< Speed decays as exp(-drag * seconds).
    float lifetime = forever; ///< From being added until `expired`.
    float pickup_delay = 0;   ///< Magnets ignore it for this long after it is added.
    Layers layers = 1;        ///< What magnets and materials select it by.
    /// While awake, it hits the actors, agents and sensors on these, also those that it starts
    /// inside or that a platform carries it through. A body is taken to go straight from where it
    /// was at the last step, even for a shot added after its move, unless `set_body` or `set_agent`
    /// put it there.
    Layers hits = 0;
    int pierce = 0; ///< How many of those it passes, 0 to 255. It ends as `hit` at the next.
    Impact on_terrain = Impact::ignore;
    float density = 2; ///< It floats in a MaterialDef of greater density. May be `forever`.
    /// Along its velocity, so it needs one to start with. A negative one slows it to a stop.
    float acceleration = 0;
    float max_speed = forever; ///< Caps its speed in any direction.
    float turn_rate = 0; ///< Radians a second, clockwise on the screen. If it homes, the most.
    /// In each step it turns towards the center of the nearest body this near that it may still
    /// hit. The range is to the nearest point of a box, and on a tie the oldest wins.
    float homing_range = 0;
    /// Those in `hits`, by `bounce` and with no friction. It then never ends at one, and each
    /// bounce is a hit, whatever `pierce` and `rehit_after` say. While it is awake, a body can
    /// knock it away.
    bool bounces_off_bodies = false;
    float rehit_after = forever;       ///< Until it can hit the same body again, in whole steps.
    Layers collides_with = all_layers; ///< The platforms that stop it.
    bool ghost = false;                ///< It passes through tiles, but feels water and lava.

    friend constexpr bool operator==(const ItemKindDef&, const ItemKindDef&) = default;
};

/// An item inside the terrain is moved out by the next step, to the nearest free place in the map
/// within 8 tiles. It prefers a way through what buried it: the platforms that it is in, and the
/// tiles that were set or closed since the last step. It crosses older walls only if there is no
/// such way.
///
/// One that is thrown from inside a wall comes out on the side that it was thrown from, unless that
/// way is over 4 times as long as the shortest. For one thrown upwards the limit is 1.5 times, so
/// that loot that pops out of a floor lands on it.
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
    /// It sleeps when it can get no further, also afloat or jammed on a belt, but never in a step
    /// of 0. An item that a belt or a current shakes within an eighth of a tile sleeps too, usually
    /// after a second or two. One that moves on stays awake, however slow it is. A sleeper rides a
    /// platform asleep. An edit, platform or blast that disturbs it wakes it at once, and a magnet
    /// or an obstacle to its ride wakes it in the next step.
    bool asleep = false;
    MagnetId chasing{}; ///< False when it is free.

    friend constexpr bool operator==(const ItemState&, const ItemState&) = default;
};

/// A few hundred items, as parallel arrays of one length. They last until the callback returns.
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
///
/// An item has `left_map` when it is beyond the map and all platforms on one side, and neither its
/// speed nor gravity leads back. A curving shot may first go the width of its circle, up to 128
/// tiles.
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
///
/// A free item that is in range at the start of a step chases the nearest magnet, or on a tie the
/// oldest, without gravity or overshoot. One whose path crosses the pickup range is collected at
/// any speed. When a chase ends early, the item loses its speed and falls. If more than eight
/// magnets reach over 128 tiles, every item that they attract costs as much as one near a magnet.
struct MagnetDef {
    Vec2 center{};
    float pull_range = 173.205F; ///< An item this near starts to chase. Loot passes through walls.
    float pickup_range = 16;     ///< An item this near is collected, even beyond the pull.
    float speed = 600;           ///< Of the chase, in units a second.
    float release_range = forever; ///< A chaser left further behind drops. Also caps the pull.
    /// `all_layers` leaves alone the kinds that have `hits` or Impact::end. Any other mask takes
    /// those too. While they chase they still hit bodies and the terrain stops them, but they
    /// neither stick nor bounce off a body.
    Layers attracts = all_layers;
    bool collects = true; ///< False: raises `arrived` once, holds the item, and the game decides.

    friend constexpr bool operator==(const MagnetDef&, const MagnetDef&) = default;
};

} // namespace scree
