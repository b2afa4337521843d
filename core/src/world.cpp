#include "bodies/queries.hpp"
#include "items/float_mode.hpp"
#include "kernels/dispatch.hpp"
#include "saving/saving.hpp"
#include "terrain/checks.hpp"
#include "world_state.hpp"

#include <scree/world.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <utility>

namespace scree {

using detail::ActorMover;
using detail::Body;
using detail::BodyStore;
using detail::DefaultFloatMode;
using detail::fail;
using detail::Items;
using detail::Rect;
using detail::WorldState;

namespace {

WorldState& readable(const std::unique_ptr<WorldState>& state) {
    if (!state) [[unlikely]] {
        fail("this World has been moved from");
    }
    return *state;
}

WorldState& writable(const std::unique_ptr<WorldState>& state) {
    if (readable(state).visitors.load(std::memory_order_relaxed) > 0) [[unlikely]] {
        fail("the world cannot be changed inside for_each_item_batch or for_each_body");
    }
    return *state;
}

Items& items_of(WorldState& state) {
    return state.population->items;
}

BodyStore& bodies_of(WorldState& state) {
    return state.population->bodies.store;
}

/// Locks the world against changes while a callback runs.
class VisitLock {
public:
    explicit VisitLock(WorldState& state) : state_(&state) { ++state_->visitors; }
    ~VisitLock() { --state_->visitors; }
    VisitLock(const VisitLock&) = delete;
    VisitLock& operator=(const VisitLock&) = delete;

private:
    WorldState* state_;
};

const detail::Kernels* checked_kernels(Isa isa) {
    const detail::Kernels* const kernels = detail::kernels_for(isa);
    if (kernels == nullptr) {
        std::string supported;
        for (const Isa other : supported_isas()) {
            supported += " " + std::string(isa_name(other));
        }
        fail("the isa is " + std::string(isa_name(isa)) + ", but this CPU and build run only" +
             supported);
    }
    return kernels;
}

/// Throws for whatever is wrong with a move.
SCREE_NOINLINE void check_move(const BodyStore& bodies, BodyId id, Vec2 motion,
                               const MoveOptions& options) {
    detail::check_finite("the motion", motion);
    if (options.method < Method::sweep || options.method > Method::cancel) {
        fail("the move's method is " + std::to_string(static_cast<int>(options.method)) +
             ", which is no Method");
    }
    if (options.response < Response::slide || options.response > Response::stop) {
        fail("the move's response is " + std::to_string(static_cast<int>(options.response)) +
             ", which is no Response");
    }
    detail::check_range("the move's floor_snap", options.floor_snap, 0, detail::largest_float);
    detail::check_range("the move's step_up", options.step_up, 0, detail::largest_float);
    detail::check_range("the move's corner_nudge", options.corner_nudge, 0, detail::largest_float);
    if (!bodies.registry.contains(id.bits())) {
        fail("the body id " + std::to_string(id.bits()) + " is stale, or not of this world");
    }
}

/// Whether the options are valid, and ask for a sweep that slides.
bool is_sliding_sweep(const MoveOptions& options) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    return options.method == Method::sweep && options.response == Response::slide &&
           std::max({bits(options.floor_snap), bits(options.step_up), bits(options.corner_nudge)}) <
               bits(forever);
}

/// Runs `change`, which turns the body `before` into `after` (either may be null) and returns its
/// id, and lets the items know if that alters the terrain.
template <std::invocable Change>
std::uint64_t change_body(WorldState& state, const Body* before, const Body* after, Change change) {
    std::array<Rect, 2> areas{};
    std::size_t count = 0;
    for (const Body* body : {before, after}) {
        if (body != nullptr && body->is_terrain()) {
            areas[count++] = body->rect;
        }
    }
    if (count == 0 ||
        (count == 2 && before->rect == after->rect && before->type() == after->type())) {
        return change();
    }
    Items& items = items_of(state);
    items.expect_change({areas.data(), count});
    const std::uint64_t id = change();
    items.platform_replaced(id, after != nullptr && after->is_terrain() ? std::optional(after->rect)
                                                                        : std::nullopt);
    return id;
}

SCREE_NOINLINE void move_unstoppable(WorldState& state, Body& body, Vec2 motion) {
    const detail::Lattice& lattice = state.terrain.lattice();
    const detail::Offset offset =
        body.rect.limited_to(lattice.world, lattice.to_motion(motion).offset);
    if (!body.is_terrain()) {
        bodies_of(state).move(body, body.rect.moved(offset));
    } else if (!offset.is_zero()) {
        Items& items = items_of(state);
        const detail::Obstacle before = body.obstacle();
        items.journeys.reserve(body.id);
        items.expect_change(std::array{body.rect.swept(offset)});
        state.population->bodies.platforms.move(bodies_of(state), body, offset);
        items.platform_moved(before, offset);
    }
}

SCREE_NOINLINE void move_checked(WorldState& state, BodyId id, Vec2 motion,
                                 const MoveOptions& options, ActorMover::Attempt attempt,
                                 MoveResult& result) {
    BodyStore& bodies = bodies_of(state);
    if (attempt == ActorMover::Attempt::untried || !detail::is_finite(motion.x + motion.y)) {
        check_move(bodies, id, motion, options);
    }
    Body& body = bodies.registry[id.bits()];
    if (body.type() == BodyType::actor) {
        state.population->bodies.actors.move(bodies, body, motion, options, attempt, result);
    } else {
        move_unstoppable(state, body, motion);
    }
    result.box = bodies.box_of(body);
}

} // namespace

WorldState::WorldState(TileMap tiles, const WorldDef& def)
    : isa(def.isa.value_or(supported_isas().back())), kernels(checked_kernels(isa)),
      terrain(std::move(tiles)),
      population(std::make_unique<Population>(terrain, *kernels, def.gravity)) {
    if (def.threads < 1 || def.threads > 256) {
        fail("threads is " + std::to_string(def.threads) + ", but must be from 1 to 256");
    }
    pool.start(def.threads);
}

World::World(TileMap tiles, WorldDef def) {
    const DefaultFloatMode mode;
    state_ = std::make_unique<WorldState>(std::move(tiles), def);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Isa World::isa() const {
    return readable(state_).isa;
}

const TileMap& World::tiles() const {
    return readable(state_).terrain.tiles();
}

void World::set_tile(Cell cell, Tile tile) {
    fill_tiles({cell, 1, 1}, tile);
}

void World::fill_tiles(CellRect cells, Tile tile) {
    WorldState& state = writable(state_);
    state.terrain.grid().check_writable(cells);
    if (cells.width == 0 || cells.height == 0) {
        return;
    }
    const Rect range = state.terrain.lattice().cells_of(cells);
    items_of(state).expect_change(std::array{state.terrain.lattice().area_of(range)});
    if (state.terrain.fill(cells, tile)) {
        items_of(state).tiles_changed(range, !tile.is_empty());
    }
}

void World::step(float dt) {
    WorldState& state = writable(state_);
    const DefaultFloatMode mode;
    detail::check_range("dt", dt, 0, 10);
    detail::Bodies& bodies = state.population->bodies;
    items_of(state).clear_events();
    bodies.events.sample(bodies.store);
    items_of(state).step(dt, state.pool);
    bodies.events.publish(bodies.store);
}

std::span<const ItemEvent> World::item_events() const {
    return items_of(readable(state_)).events();
}

std::span<const BodyEvent> World::body_events() const {
    return readable(state_).population->bodies.events.events();
}

ItemKindId World::add_item_kind(const ItemKindDef& def) {
    const DefaultFloatMode mode;
    return ItemKindId::from_bits(items_of(writable(state_)).store.add_kind(def));
}

ItemId World::add_item(const ItemDef& def) {
    ItemId id;
    add_items({&def, 1}, {&id, 1});
    return id;
}

void World::add_items(std::span<const ItemDef> defs, std::span<ItemId> ids) {
    const DefaultFloatMode mode;
    items_of(writable(state_)).add(defs, ids);
}

std::optional<ItemState> World::item(ItemId id) const {
    return items_of(readable(state_)).state_of(id);
}

bool World::set_item(ItemId id, const ItemDef& def) {
    const DefaultFloatMode mode;
    return items_of(writable(state_)).set(id, def);
}

bool World::remove(ItemId id) {
    return items_of(writable(state_)).remove(id);
}

bool World::release_item(ItemId id, float seconds) {
    return items_of(writable(state_)).release(id, seconds);
}

void World::blast_items(Vec2 center, float radius, float speed) {
    const DefaultFloatMode mode;
    items_of(writable(state_)).blast(center, radius, speed);
}

std::size_t World::item_count() const {
    return items_of(readable(state_)).store.table.size();
}

std::size_t World::awake_item_count() const {
    return item_count() - items_of(*state_).store.sleepers.size();
}

void World::visit_items(Box area, detail::Callback<const ItemBatch&> visit) const {
    const VisitLock lock(readable(state_));
    items_of(*state_).for_each_batch(area, visit);
}

MagnetId World::add_magnet(const MagnetDef& def) {
    const DefaultFloatMode mode;
    return items_of(writable(state_)).add_magnet(def);
}

bool World::remove(MagnetId id) {
    return items_of(writable(state_)).remove(id);
}

bool World::set_magnet(MagnetId id, const MagnetDef& def) {
    const DefaultFloatMode mode;
    return items_of(writable(state_)).set_magnet(id, def);
}

bool World::set_magnet_center(MagnetId id, Vec2 center) {
    const DefaultFloatMode mode;
    return items_of(writable(state_)).set_magnet_center(id, center);
}

BodyId World::add_body(const BodyDef& def) {
    WorldState& state = writable(state_);
    BodyStore& bodies = bodies_of(state);
    const Body shaped = bodies.shape(def, nullptr);
    state.population->bodies.reserve_moves();
    return BodyId::from_bits(
        change_body(state, nullptr, &shaped, [&] { return bodies.add(shaped, def.user_data); }));
}

bool World::remove(BodyId id) {
    BodyStore& bodies = bodies_of(writable(state_));
    if (!bodies.registry.contains(id.bits())) {
        return false;
    }
    change_body(*state_, &bodies.registry[id.bits()], nullptr, [&] {
        bodies.erase(id.bits());
        return id.bits();
    });
    return true;
}

std::optional<BodyDef> World::body(BodyId id) const {
    const BodyStore& bodies = bodies_of(readable(state_));
    return bodies.registry.contains(id.bits())
               ? std::optional(bodies.def_of(bodies.registry[id.bits()]))
               : std::nullopt;
}

bool World::set_body(BodyId id, const BodyDef& def) {
    BodyStore& bodies = bodies_of(writable(state_));
    const Body* const old =
        bodies.registry.contains(id.bits()) ? &bodies.registry[id.bits()] : nullptr;
    const Body shaped = bodies.shape(def, old);
    if (old != nullptr) {
        change_body(*state_, old, &shaped, [&] {
            bodies.replace(id.bits(), shaped, def.user_data);
            return id.bits();
        });
    }
    return old != nullptr;
}

SCREE_FLATTEN MoveResult World::move_body(BodyId id, Vec2 motion, const MoveOptions& options) {
    WorldState& state = writable(state_);
    BodyStore& bodies = bodies_of(state);
    MoveResult result;
    auto attempt = ActorMover::Attempt::untried;
    if (bodies.registry.contains(id.bits()) && is_sliding_sweep(options)) [[likely]] {
        if (Body& body = bodies.registry[id.bits()]; body.type() == BodyType::actor) [[likely]] {
            attempt = ActorMover::try_glide(bodies, body, motion, options, result);
            if (attempt == ActorMover::Attempt::done) [[likely]] {
                result.box = bodies.box_of(body);
                return result;
            }
        }
    }
    move_checked(state, id, motion, options, attempt, result);
    return result;
}

std::optional<CastHit> World::cast_ray(Vec2 from, Vec2 motion, const Filter& filter) const {
    return detail::cast_ray(bodies_of(readable(state_)), from, motion, filter);
}

std::optional<CastHit> World::cast_box(Box box, Vec2 motion, const Filter& filter) const {
    return detail::cast_box(bodies_of(readable(state_)), box, motion, filter);
}

bool World::is_free(Box box, const Filter& filter) const {
    return detail::is_free(bodies_of(readable(state_)), box, filter);
}

void World::visit_bodies(Box area, detail::Callback<BodyId> visit, const Filter& filter) const {
    const VisitLock lock(readable(state_));
    detail::for_each_body(bodies_of(*state_), area, visit, filter);
}

std::uint64_t World::state_hash() const {
    return detail::state_hash(readable(state_));
}

void World::save(std::vector<std::byte>& bytes) const {
    detail::save(readable(state_), bytes);
}

void World::restore(std::span<const std::byte> bytes) {
    const DefaultFloatMode mode;
    detail::restore(writable(state_), bytes);
}

} // namespace scree
