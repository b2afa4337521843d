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
    one_way, ///< A solid of which only the top counts, and only from above. It never crushes.
    sensor,  ///< Stops nothing, and reports the actors in its `collides_with` that overlap it.
};

/// Which way an actor stands. That decides what it snaps to, steps on and rides. One-way surfaces
/// keep their sides on the screen, so an actor on ceilings stands under a Side::bottom. With
/// `none`, motion and `clip_velocity` are projected along a diagonal wall, so (4, 0) against `/`
/// becomes (2, -2), and touching that wall sets both `on_floor` and `on_right_wall`.
enum class Footing {
    down, ///< On floors, as in a platformer.
    up,   ///< On ceilings. `on_floor` and `floor` then mean what is above it.
    none, ///< For top-down games: all directions are alike, and a slope is a diagonal wall.
};

/// An edge of `box` that misses a surface only by the rounding of floats is put on that surface. So
/// `set_body(id, *body(id))` changes nothing, and the box of a resting actor `is_free`.
struct BodyDef {
    Box box{};
    BodyType type = BodyType::actor;
    Layers layers = 1;                 ///< What it is.
    Layers collides_with = all_layers; ///< What stops an actor, or what a sensor sees.
    std::uint64_t user_data = 0;
    Footing footing = Footing::down; ///< Of an actor.
    /// Of a sensor: it also sees an actor that crosses it within a frame, by any move, ride or push
    /// of either. World::set_body has no path. An actor that travels with the sensor, and begins
    /// and ends on one side of it, does not cross it. A sword that strikes with `move_body` and
    /// returns within the frame still hits an enemy that it keeps pace with, if it passes over both
    /// the enemy's first and last place, or goes in and straight back out.
    bool swept = true;

    friend constexpr bool operator==(const BodyDef&, const BodyDef&) = default;
};

/// `push_out` leaves the largest overlap first, and never across the seam between two tiles. If
/// eight pushes do not free the actor, the move is dropped.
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
    /// Follows a step down, if it stood on a floor and is not moving up. It also keeps a level move
    /// on a slope.
    float floor_snap = 0;
    /// From a floor, climbs a ledge or one-way surface that it walks into, if there is headroom.
    float step_up = 0;
    /// Shifts it around a ceiling's corner, or into a gap in a wall. At a ceiling, or with no
    /// footing, it never shifts against the motion. A falling or standing actor is lifted only into
    /// a gap with wall above it, and a rising one is lowered only into a gap with wall below it. To
    /// catch every gap in a fall, use at least half of the distance of one move.
    float corner_nudge = 0;
    /// Ignores the one-way surfaces that the feet start on, also on a sinking lift. Of more than
    /// four stacked one-way bodies, a sinking one may catch it again.
    bool drop_through = false;
    bool ignore_one_way = false; ///< Ignores every one-way surface, until its next move.
    /// Actors on these layers (crates) give way to it, whatever its `collides_with`, and ride on
    /// it. A crate pushes the next if it collides with that one, is never crushed, and gets none of
    /// the assists. A crate that gives way sets an `on_` flag, but is no contact, and
    /// `clip_velocity` ignores it. Standing on a crate pushes it down: to avoid that, make a
    /// separate vertical move without `pushes`.
    Layers pushes = 0;
    /// Rise over run. A steeper floor is a wall, with a wall's flag, and the actor slides down it
    /// by the part of its fall that lies along it. A notch between two such floors counts as a
    /// floor. An actor with no footing has no limit.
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

/// The first 8 surfaces that a move hit, in order: a range held by value. A move that ends exactly
/// against a surface has lost no motion, so it sets the flag but gives no contact.
///
/// At one instant the order is slopes, floors and ceilings, walls, and corners. Then tiles go by
/// row and column, and bodies by age. A corner counts only if the remaining motion still enters it,
/// and is then a floor or a ceiling.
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

/// The four `on_` flags mean touching where the move ended, also for zero motion. A one-way surface
/// is no floor while the actor rises through it or ignores it. An actor that is wedged between a
/// floor and a ceiling also gets that side's wall flag.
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

/// Removing a sensor or an actor in it raises `exited`. `crushed` comes in each step for as long as
/// a solid traps the actor, directly or through other stuck actors.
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

/// A cast that starts inside something hits it at fraction 0 with a zero normal. One that starts in
/// touch hits at 0 only if it moves inwards. Grazing, and ending in touch, are no hit. A ray along
/// a seam, or between two tiles that share a corner, is a hit.
struct CastHit {
    float fraction = 0;
    Vec2 normal{};
    Vec2 point{};
    BodyId body{}; ///< False for a tile.
    Cell cell{};   ///< Set when `body` is false.

    friend constexpr bool operator==(const CastHit&, const CastHit&) = default;
};

} // namespace scree
