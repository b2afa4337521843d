#pragma once

#include <scree/agents.hpp>
#include <scree/bodies.hpp>
#include <scree/callback.hpp>
#include <scree/export.hpp>
#include <scree/geometry.hpp>
#include <scree/ids.hpp>
#include <scree/isa.hpp>
#include <scree/items.hpp>
#include <scree/materials.hpp>
#include <scree/snapshot.hpp>
#include <scree/tiles.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace scree {
namespace detail {
class Simulation;
} // namespace detail

struct WorldDef {
    Vec2 gravity{0, 980};     ///< On items and agents, in units a second squared.
    std::optional<Isa> isa{}; ///< One of supported_isas(); none means the widest.
    /// For steps and large batches, the caller's included: 1 to 256. No call uses more than the
    /// process has cores. Items of many kinds use the pool sooner than items of one.
    int threads = 1;

    friend constexpr bool operator==(const WorldDef&, const WorldDef&) = default;
};

SCREE_BEGIN_EXPORTED_CLASS
/// A tile map with its items, magnets and bodies. It reaches 16,000 tiles from the map's middle.
///
/// Bad input throws Error and changes nothing. A stale id is no error where a call returns bool or
/// optional. Const calls may run on several threads at once; any other needs the world to itself. A
/// moved-from world can be assigned to or destroyed, and otherwise throws Error.
///
/// After std::bad_alloc the world is unchanged, except as `step`, `move_body`, `move_bodies` and
/// `separate_bodies` say. Over 2^22 changes to platforms, or 2^24 edits to runs of tiles in a row,
/// between two steps throw Error; `step(0)` makes room again.
///
/// A CPU that is set to flush tiny floats to zero does not change a world's future: each call that
/// it could affect switches the thread to the default mode and back. An actor's move and the calls
/// that only read do not switch, and may then report or check a number below 10^-38 as 0.
class SCREE_API World {
public:
    explicit World(TileMap tiles, WorldDef def = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    [[nodiscard]] Isa isa() const;

    /// All that the world reaches. Reading this area gives every item.
    [[nodiscard]] Box extent() const;

    [[nodiscard]] Vec2 gravity() const;
    /// Wakes the items that no longer rest.
    void set_gravity(Vec2 gravity);

    /// The reference lasts as long as the world, and follows every change to the tiles.
    [[nodiscard]] const TileMap& tiles() const;
    void set_tile(Cell cell, Tile tile);
    void fill_tiles(CellRect cells, Tile tile);
    /// `tiles` holds one for each cell, row by row.
    void set_tiles(CellRect cells, std::span<const Tile> tiles);

    /// Gives the tiles with that tag their physics, and wakes the items that no longer rest. It
    /// scans the part of the map that holds the tag if it changes `blocks`, or turns an effect on
    /// or off. Otherwise it checks only the sleepers there.
    void set_material(std::uint8_t tag, const MaterialDef& def);
    [[nodiscard]] MaterialDef material(std::uint8_t tag) const;

    /// Moves everything by whole tiles, up to 16,000 each way, and keeps the bounds. Tiles that
    /// leave are dropped, and new cells are empty. Items that leave end as `left_map`, with the
    /// next step's events. A body, magnet or goal that would leave the world's extent throws Error.
    /// So does a platform that was that far out earlier in this frame.
    ///
    /// Ages, sleep, chases and sensor overlaps are kept. An item leaves if its center is then past
    /// a side that it moved towards, and its id is stale at once. The last step's events and hits
    /// are not shifted, so read them first.
    void scroll(Cell by);

    /// Ends the frame: advances agents and then items by `dt` (0 to 10 seconds), samples sensors,
    /// and publishes events.
    ///
    /// A long step is cut into equal substeps: of at most 1/16 s for items, and 1/25 s for agents.
    /// Those of agents shrink, down to 1/480 s, if a kind that follows a path would cross about a
    /// tile in one. An agent moves at most 32 tiles in a substep.
    ///
    /// Items replay the frame's platform moves in order, with the terrain as it was at each. An
    /// item misses the moves made before it was added or put in a new place.
    ///
    /// After std::bad_alloc some agents and items may have advanced. Their events and hits come
    /// with the next step that succeeds. A save made in between holds those events, but not those
    /// hits.
    void step(float dt);

    /// The last step's events, ordered by id. Valid until the next `step`, `restore` or `rewind`.
    [[nodiscard]] std::span<const ItemEvent> item_events() const;
    [[nodiscard]] std::span<const BodyEvent> body_events() const;
    /// What items hit in the last step, ordered by item and then by time. Valid for as long.
    [[nodiscard]] std::span<const ItemHit> item_hits() const;

    /// A world holds up to 65,535 kinds. Only `restore` and `rewind` take one away.
    ItemKindId add_item_kind(const ItemKindDef& def);
    [[nodiscard]] std::optional<ItemKindDef> item_kind(ItemKindId id) const;
    ItemId add_item(const ItemDef& def);

    /// Adds all or none. `ids` is empty, or as long as `defs` to receive the new ids.
    void add_items(std::span<const ItemDef> defs, std::span<ItemId> ids = {});
    [[nodiscard]] std::optional<ItemState> item(ItemId id) const;

    /// Wakes the item and ends its chase. Its age restarts only if the kind changes. With a new
    /// kind or a new center, it can hit the same bodies again. Given a sleeper's own state it never
    /// moves it, and one that was being shaken sleeps on.
    bool set_item(ItemId id, const ItemDef& def);

    /// Wakes them and ends their chases, as `set_item` does. Stale ids are skipped.
    void set_item_velocities(std::span<const ItemId> ids, std::span<const Vec2> velocities);

    /// Wakes nothing, and ends no chase.
    bool set_item_user_data(ItemId id, std::uint64_t user_data);

    /// Raises no event.
    bool remove(ItemId id);

    /// A chasing item drops, and ignores that magnet for `seconds` (may be `forever`).
    /// False if the item is stale or chases nothing.
    bool release_item(ItemId id, float seconds);

    /// Adds `speed`, straight away from `center`, to each free item within `radius`.
    void blast_items(Vec2 center, float radius, float speed, const BlastOptions& options = {});

    [[nodiscard]] std::size_t item_count() const;

    /// Those that fly, slide or chase.
    [[nodiscard]] std::size_t awake_item_count() const;

    /// Visits every item that overlaps `area`, and maybe more, once. Order and batch size are
    /// unspecified. Changing the world from `visit` throws Error.
    template <std::invocable<const ItemBatch&> Visit>
    void for_each_item_batch(Box area, Visit&& visit) const {
        auto call = [&visit](const ItemBatch& batch) { (void)std::invoke(visit, batch); };
        visit_items(area, detail::Callback<const ItemBatch&>::to(call));
    }

    /// Writes the items on `layers` that overlap `area` into each column that is not empty, as far
    /// as the shortest of those reaches. Returns how many items there are, which may be more.
    /// Centers are `alpha` (0 to 1) of the way through the last step. The order is unspecified, but
    /// one index is one item. `area` is tested against where items are now, so with an `alpha`
    /// under 1 grow it by one step's motion.
    ///
    /// A read or a blast scans the awake items. With at least 4,096 of those, the eighth call
    /// between two steps on an area of up to about 64 x 64 tiles files them by place, for about the
    /// cost of a step. Each such call then costs only what lies near its area, unless that is a
    /// dense heap.
    std::size_t read_items(Box area, const ItemColumns& columns, float alpha = 1,
                           Layers layers = all_layers) const;

    MagnetId add_magnet(const MagnetDef& def);
    [[nodiscard]] std::optional<MagnetDef> magnet(MagnetId id) const;

    /// Its chasers drop where they are.
    bool remove(MagnetId id);

    /// Its chasers stay, unless it no longer attracts them.
    bool set_magnet(MagnetId id, const MagnetDef& def);
    bool set_magnet_center(MagnetId id, Vec2 center);

    BodyId add_body(const BodyDef& def);
    bool remove(BodyId id);
    [[nodiscard]] std::optional<BodyDef> body(BodyId id) const;

    /// Teleports, resizes, or changes type or layers. It carries and pushes nothing.
    /// An agent throws Error: see `set_agent`.
    bool set_body(BodyId id, const BodyDef& def);

    /// Changes nothing else.
    bool set_body_user_data(BodyId id, std::uint64_t user_data);

    /// Moves a body now, by a distance. Only an actor can be stopped. A stale id throws Error.
    ///
    /// An actor that starts inside the terrain first goes to the nearest free place: at most its
    /// own size away on each axis, through no other wall, and not over the map's border. Ties go
    /// up, left, right, down. If there is none, or it is being crushed, it can move towards the
    /// open, but neither deeper nor through. It leaves another actor in that way only if each
    /// collides with the other. Inside more than 64 actors of one layer it passes through that
    /// layer, which keeps a pile cheap.
    ///
    /// A platform's moves add up without drift. A solid pushes the actors in its way and those in
    /// front of them, but tiles always win. A platform carries its riders and whatever stands on
    /// them by swept moves, so a wall scrapes them off. Items and actors ride by these rules:
    /// - Down is given by an actor's footing, or the axis nearest to an item's gravity. With
    ///   neither, nothing carries it.
    /// - The support is the surface under most of its width. All tiles count as one surface, which
    ///   wins a tie. Between bodies, the older wins.
    /// - A sideways move carries a rider only if the platform was its support before the frame's
    ///   platforms moved. A second sideways move without a `step` finds the supports anew.
    /// - A rider ends on the highest platform then under it, whichever moved first. One that began
    ///   level with its support, or lower, never strikes it with a side.
    /// - An actor that lands is carried in that frame only if the platform moves after it, and one
    ///   that leaves only if the platform moved before it.
    /// - Move the parts of one lift with no actor's move in between, or their seam is a ledge.
    ///
    /// After std::bad_alloc, a move that pushes or carries actors may be partly made, if they cross
    /// more than about four swept sensors each.
    MoveResult move_body(BodyId id, Vec2 motion, const MoveOptions& options = {});

    /// The same as `move_body` on each in order, but faster. Bad input throws before any has moved.
    /// `motions` is as long as `ids`, and so is `places` unless it is empty. An id may come twice,
    /// and may be of any type of body. After std::bad_alloc, the moves before the failed one have
    /// been made and their places written.
    ///
    /// A move costs what `move_body` does unless all of these hold:
    /// - It uses Method::sweep, and is one of at least four actors in a row in the list. So keep
    ///   platforms and sensors together.
    /// - Its path spans at most 13 x 16 cells, all inside the map.
    /// - At most eight bodies that would stop it are near, and it stands on none of them.
    /// - No swept sensor's edge is near, and no actor that gives way to it or may move in the same
    ///   batch.
    /// - It starts inside nothing, and no step or nudge may act on it.
    void move_bodies(std::span<const BodyId> ids, std::span<const Vec2> motions,
                     std::span<BodyPlace> places = {}, const MoveOptions& options = {});

    /// Overlapping plain actors on `layers` push each other apart, from their positions at the
    /// call:
    /// 1. Each pair needs the move along the line between their centers that would just part them.
    ///    For oblong boxes that line is turned towards the short way out. Two whose feet or heads
    ///    are level are parted sideways only. Where that gives no direction, their ids give one.
    /// 2. The smaller gives way more: with a quarter of the other's area, by four fifths of the
    ///    move.
    /// 3. An actor adds up its n shares, and if n is over 1 divides the sum by 0.25 + 0.45 n.
    /// 4. The push is cut to `max_push`, and made as a sliding move that none of the crowd stops.
    /// 5. At a wall, an actor with no footing may make a second move: aside if it was pushed square
    ///    into the wall, and away if its pushes nearly cancel.
    ///
    /// One call parts a lone pair, if `max_push` allows and neither must go over 64 tiles. A crowd
    /// takes many, so a deep one that walks into a wall is squeezed. In a pile of over about 16,
    /// each is pushed by a sample of the others, so the cost stays linear. After std::bad_alloc,
    /// some pushes may have been made.
    void separate_bodies(Layers layers, float max_push);

    /// A world holds up to 65,535 kinds. Only `restore` and `rewind` take one away.
    AgentKindId add_agent_kind(const AgentKindDef& def);
    [[nodiscard]] std::optional<AgentKindDef> agent_kind(AgentKindId id) const;

    /// Queries, shots and sensors see it as an actor, and `body`, `move_body` and `remove` take its
    /// id. It stops no other body.
    BodyId add_agent(const AgentDef& def);
    /// Adds all or none. `ids` is empty, or as long as `defs` to receive the new ids.
    void add_agents(std::span<const AgentDef> defs, std::span<BodyId> ids = {});
    /// Nothing for a stale id, or a body that is no agent.
    [[nodiscard]] std::optional<AgentState> agent(BodyId id) const;
    /// A body that is no agent throws Error, here and in the next two.
    bool set_agent(BodyId id, const AgentDef& def);
    /// Gives each its heading, and ends its goal. Stale ids are skipped, here and in the next.
    void steer_agents(std::span<const BodyId> ids, std::span<const Vec2> headings);
    /// Adds to each one's velocity: knock-back, or a jump.
    void push_agents(std::span<const BodyId> ids, std::span<const Vec2> velocities);

    GoalId add_goal(const GoalDef& def);
    bool set_goal_center(GoalId id, Vec2 center);
    /// Its agents are left with no goal and no heading.
    bool remove(GoalId id);

    /// As `read_items`, for the bodies that overlap `area`. Only an agent's center is `alpha` of
    /// the way through the last step: any other body is where the game has put it.
    std::size_t read_bodies(Box area, const BodyColumns& columns, float alpha = 1,
                            const Filter& filter = {}) const;
    /// Writes the bodies within reach, nearest first and on a tie the oldest, as far as the
    /// shortest column that is not empty reaches. Returns how many it wrote, and costs only that.
    std::size_t find_bodies(Reach reach, const BodyColumns& columns,
                            const Filter& filter = {}) const;

    /// The first thing in the way. See CastHit for casts that start in touch or inside.
    [[nodiscard]] std::optional<CastHit> cast_ray(Vec2 from, Vec2 motion,
                                                  const Filter& filter = {}) const;
    [[nodiscard]] std::optional<CastHit> cast_box(Box box, Vec2 motion,
                                                  const Filter& filter = {}) const;

    /// Visits every body that a cast meets, in order, and then the tile that ends it, if any.
    /// Changing the world from `visit` throws Error. Solids do not end it: for a door to stop a
    /// laser, ignore the hits after the door.
    template <std::invocable<const CastHit&> Visit>
    void for_each_hit(Box box, Vec2 motion, Visit&& visit, const Filter& filter = {}) const {
        auto call = [&visit](const CastHit& hit) { (void)std::invoke(visit, hit); };
        visit_hits(box, motion, detail::Callback<const CastHit&>::to(call), filter);
    }

    /// Measures to a box's nearest point, through walls, and on a tie takes the oldest. `range` is
    /// inclusive, and may be `forever`.
    [[nodiscard]] std::optional<BodyId> nearest_body(Vec2 from, float range,
                                                     const Filter& filter = {}) const;

    /// Whether `box` overlaps nothing that the filter sees.
    [[nodiscard]] bool is_free(Box box, const Filter& filter = {}) const;

    /// Whether `box` overlaps a cell with that tag, or lies against a filled one with more than a
    /// corner: in water, or on spikes. All of a cell counts, whatever its shape.
    [[nodiscard]] bool touches(Box box, std::uint8_t tag) const;

    /// Visits the bodies that overlap `area`, oldest first. Changing the world from `visit`
    /// throws Error.
    template <std::invocable<BodyId> Visit>
    void for_each_body(Box area, Visit&& visit, const Filter& filter = {}) const {
        auto call = [&visit](BodyId id) { (void)std::invoke(visit, id); };
        visit_bodies(area, detail::Callback<BodyId>::to(call), filter);
    }

    /// A digest of all that decides the world's future. Compare it within one version of scree. It
    /// costs a pass over the items and bodies, but none over the tiles.
    [[nodiscard]] std::uint64_t state_hash() const;

    /// Replaces the contents of `bytes`, and keeps its capacity. Every later version opens it.
    void save(std::vector<std::byte>& bytes) const;

    /// Replaces everything but this world's instruction set and threads, and clears the events. It
    /// allocates, and so may the first steps after it. A checksum finds accidental damage, but
    /// cannot show who made a save, so every field is checked too.
    void restore(std::span<const std::byte> bytes);

    /// As `save`, but in memory, and at a cost that ignores the map's area. It reuses the
    /// snapshot's memory. It works at any moment of a frame. A `scroll` counts as a change to every
    /// tile.
    void take_snapshot(Snapshot& snapshot);

    /// As `restore`, for any snapshot of this world. An empty one, or another world's, throws
    /// Error. Unlike `restore`, it keeps what `read_items` needs to draw between two steps. Once
    /// the snapshots have grown to fit, it allocates only if the set of released items has changed,
    /// or a `restore` has brought another map.
    void rewind(const Snapshot& snapshot);

private:
    void visit_items(Box area, detail::Callback<const ItemBatch&> visit) const;
    void visit_bodies(Box area, detail::Callback<BodyId> visit, const Filter& filter) const;
    void visit_hits(Box box, Vec2 motion, detail::Callback<const CastHit&> visit,
                    const Filter& filter) const;

    std::unique_ptr<detail::Simulation> state_;
};
SCREE_END_EXPORTED_CLASS

} // namespace scree
