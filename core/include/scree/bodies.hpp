#pragma once

#include <scree/export.hpp>
#include <scree/geometry.hpp>
#include <scree/ids.hpp>
#include <scree/tiles.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace scree {
namespace detail {
class ContactLog;
} // namespace detail

enum class BodyType {
    actor,   ///< Stopped by tiles, and by the solids, one-way bodies and actors it collides with.
    solid,   ///< Goes where it is told, carries riders, pushes actors, and stops items.
    one_way, ///< A solid of which only the top counts, and only from above.
    sensor,  ///< Stops nothing, and reports the actors in its `collides_with` that overlap it.
};

/// Which way an actor stands. That decides what it snaps to, steps on and rides.
enum class Footing {
    down, ///< On floors, as in a platformer.
    up,   ///< On ceilings. `on_floor` and `floor` then mean what is above it.
    none, ///< For top-down games: all directions are alike, and a slope is a diagonal wall.
};

struct BodyDef {
    Box box{};
    BodyType type = BodyType::actor;
    Layers layers = 1;                 ///< What it is.
    Layers collides_with = all_layers; ///< What stops an actor, or what a sensor sees.
    std::uint64_t user_data = 0;
    Footing footing = Footing::down; ///< Of an actor.
    bool swept = true; ///< Of a sensor: it also sees an actor that crosses it within a frame.

    friend constexpr bool operator==(const BodyDef&, const BodyDef&) = default;
};

enum class Method {
    sweep,    ///< Exact: nothing tunnels at any speed.
    push_out, ///< Moves, then leaves each overlap along its shallower axis. Can tunnel.
    cancel,   ///< Drops the whole move if it would end in overlap. Can tunnel.
};

enum class Response {
    slide, ///< Goes on along what it hits.
    stop,  ///< Ends at the first hit.
};

/// For an actor's move. Of a platform's, only `step_up` and `corner_nudge` count, for the actors
/// that it pushes. The three distances are the largest allowed, inclusive. They, `pushes` and
/// `max_slope` need Method::sweep.
struct MoveOptions {
    Method method = Method::sweep;
    Response response = Response::slide;
    float floor_snap = 0;   ///< Follows a step down, if it stood on a floor and is not moving up.
    float step_up = 0;      ///< Climbs a ledge that it walks into.
    float corner_nudge = 0; ///< Shifts around a ceiling's corner, or into a gap in a wall.
    bool drop_through = false;   ///< Ignores the one-way surfaces that the feet start on.
    bool ignore_one_way = false; ///< Ignores every one-way surface, until its next move.
    Layers pushes = 0;           ///< Actors on these layers give way to it, and ride on it.
    /// Rise over run. A steeper floor is a wall, and the actor slides down it.
    float max_slope = forever;

    friend constexpr bool operator==(const MoveOptions&, const MoveOptions&) = default;
};

/// A surface that an actor met.
struct Contact {
    float fraction = 0; ///< How much of the move had passed, from 0 to 1.
    Vec2 normal{};      ///< Of unit length, pointing out of the surface.
    Vec2 point{};       ///< The middle of the shared edge, or the corner on a slope.
    BodyId body{};      ///< False for a tile, and for the edge of the world.
    Cell cell{};        ///< Set when `body` is false, like `tile`.
    Tile tile{};

    friend constexpr bool operator==(const Contact&, const Contact&) = default;
};

/// The first 8 surfaces that a move hit, in order: a range held by value.
class Contacts {
public:
    Contacts() : storage_() {}
    [[nodiscard]] const Contact* begin() const { return storage_.list.data(); }
    [[nodiscard]] const Contact* end() const { return begin() + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const Contact& operator[](std::size_t index) const { return begin()[index]; }
    [[nodiscard]] const Contact& front() const { return *begin(); }
    [[nodiscard]] const Contact& back() const { return *(end() - 1); }

    friend bool operator==(const Contacts& a, const Contacts& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }

private:
    friend class detail::ContactLog;

    // A union, because clearing the unused entries would cost as much as a short move.
    union Storage {
        Storage() : unused() {}
        char unused;
        std::array<Contact, 8> list;
    };

    std::uint8_t size_ = 0;
    // What `clip_velocity` needs, and the four flags do not tell.
    std::uint8_t footing_ = 0;
    std::uint8_t soft_sides_ = 0; ///< They touch only `diagonal_`, or actors that give way.
    Vec2 diagonal_{}; ///< On foot: the normal of the least steep floor that was too steep.
    Storage storage_;
};

/// The four `on_` flags mean touching where the move ended, also for zero motion.
struct MoveResult {
    Box box{};
    bool on_floor = false;
    bool on_ceiling = false;
    bool on_left_wall = false;
    bool on_right_wall = false;
    bool crushed = false; ///< A solid has trapped it, directly or through others, and still does.
    Contact floor{};      ///< When `on_floor`: the surface under most of its width.
    Contacts contacts{};

    friend bool operator==(const MoveResult&, const MoveResult&) = default;
};

/// Where World::move_bodies left a body: the `box.position` and the flags of its MoveResult.
struct BodyPlace {
    Vec2 position{};
    bool on_floor = false;
    bool on_ceiling = false;
    bool on_left_wall = false;
    bool on_right_wall = false;

    friend constexpr bool operator==(const BodyPlace&, const BodyPlace&) = default;
};

/// `velocity` without the parts that point into what the move hit or ended on.
/// A slope takes only the vertical part, unless it is too steep or the actor has no footing.
[[nodiscard]] SCREE_API Vec2 clip_velocity(Vec2 velocity, const MoveResult& result);

struct BodyEvent {
    enum class Type { crushed, entered, exited };

    Type type = Type::crushed;
    BodyId body{};  ///< The actor.
    BodyId other{}; ///< The crusher or the sensor. After `exited`, either id may be stale.

    friend constexpr bool operator==(const BodyEvent&, const BodyEvent&) = default;
};

/// What a query sees. Actors and solids count whenever their layers match.
struct Filter {
    Layers layers = all_layers; ///< Of bodies; tiles have none.
    BodyId ignore{};
    bool tiles = true;
    bool one_way = false; ///< Casts meet the side that stops; overlap tests, the whole cell or box.
    bool sensors = false;
    Layers own_layers = all_layers; ///< Matched against each tile's MaterialDef::blocks.

    friend constexpr bool operator==(const Filter&, const Filter&) = default;
};

/// A cast that starts inside something hits it at fraction 0 with a zero normal. One that starts
/// in touch hits at 0 only if it moves inwards. Grazing, and ending in touch, are no hit.
struct CastHit {
    float fraction = 0;
    Vec2 normal{};
    Vec2 point{};
    BodyId body{}; ///< False for a tile.
    Cell cell{};   ///< Set when `body` is false.

    friend constexpr bool operator==(const CastHit&, const CastHit&) = default;
};

} // namespace scree
