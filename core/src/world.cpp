// Each call checks its arguments, turns a failure into an Error, and forwards.

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "base/hints.hpp"
#include "bodies/queries.hpp"
#include "saving/save_file.hpp"
#include "simulation.hpp"

#include <scree/world.hpp>

#include <utility>

namespace scree {

using detail::Agents;
using detail::DefaultFloatMode;
using detail::Items;
using detail::require;
using detail::Simulation;

namespace {

const Simulation& readable(const std::unique_ptr<Simulation>& state) {
    if (!state) [[unlikely]] {
        detail::raise_error("this World has been moved from");
    }
    return *state;
}

Simulation& writable(const std::unique_ptr<Simulation>& state) {
    require(readable(state).check_unlocked());
    return *state;
}

} // namespace

World::World(TileMap tiles, WorldDef def) {
    const DefaultFloatMode mode;
    const Isa isa = def.isa.value_or(supported_isas().back());
    require(Simulation::check_setup(isa, def.threads, def.gravity));
    state_ = std::make_unique<Simulation>(std::move(tiles), isa, def.threads, def.gravity);
}

World::World(World&& other) noexcept = default;

World& World::operator=(World&& other) noexcept {
    Simulation::retire(std::exchange(state_, std::move(other.state_)));
    return *this;
}

World::~World() {
    Simulation::retire(std::move(state_));
}

Isa World::isa() const {
    return readable(state_).isa();
}

Box World::extent() const {
    return readable(state_).tiles().lattice().extent();
}

Vec2 World::gravity() const {
    return readable(state_).items().gravity();
}

void World::set_gravity(Vec2 gravity) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(detail::check_gravity(gravity));
    items.set_gravity(gravity);
}

const TileMap& World::tiles() const {
    return readable(state_).tiles().map();
}

void World::set_tile(Cell cell, Tile tile) {
    fill_tiles({cell, 1, 1}, tile);
}

void World::fill_tiles(CellRect cells, Tile tile) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(simulation.tiles().grid().check_fill(cells, tile));
    require(simulation.write_tiles({cells, {&tile, 1}}));
}

void World::set_tiles(CellRect cells, std::span<const Tile> tiles) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(simulation.check_set_tiles(cells, tiles));
    require(simulation.write_tiles({cells, tiles}));
}

void World::set_material(std::uint8_t tag, const MaterialDef& def) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(detail::check_material(def));
    require(simulation.set_material(tag, def));
}

MaterialDef World::material(std::uint8_t tag) const {
    return readable(state_).tiles().materials()[tag];
}

void World::scroll(Cell by) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(simulation.check_scroll(by));
    simulation.scroll(by);
}

void World::step(float dt) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(detail::check_step(dt));
    simulation.step(dt);
}

std::span<const ItemEvent> World::item_events() const {
    return readable(state_).items().events();
}

std::span<const ItemHit> World::item_hits() const {
    return readable(state_).items().hits();
}

std::span<const BodyEvent> World::body_events() const {
    return readable(state_).bodies().events();
}

ItemKindId World::add_item_kind(const ItemKindDef& def) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(items.check_add_kind(def));
    return items.add_kind(def);
}

std::optional<ItemKindDef> World::item_kind(ItemKindId id) const {
    return readable(state_).items().kind_def(id);
}

ItemId World::add_item(const ItemDef& def) {
    ItemId id;
    add_items({&def, 1}, {&id, 1});
    return id;
}

void World::add_items(std::span<const ItemDef> defs, std::span<ItemId> ids) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(items.check_add(defs, ids));
    items.add(defs, ids);
}

std::optional<ItemState> World::item(ItemId id) const {
    return readable(state_).items().state_of(id);
}

bool World::set_item(ItemId id, const ItemDef& def) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(items.check_def(def));
    return items.set(id, def);
}

void World::set_item_velocities(std::span<const ItemId> ids, std::span<const Vec2> velocities) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(detail::check_vectors("the velocity", ids.size(), velocities));
    items.set_velocities(ids, velocities);
}

bool World::set_item_user_data(ItemId id, std::uint64_t user_data) {
    return writable(state_).items().set_user_data(id, user_data);
}

bool World::remove(ItemId id) {
    return writable(state_).items().remove(id);
}

bool World::release_item(ItemId id, float seconds) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(Items::check_release(seconds));
    return items.release(id, seconds);
}

void World::blast_items(Vec2 center, float radius, float speed, const BlastOptions& options) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(items.check_blast(center, radius, speed));
    items.blast(center, radius, speed, options);
}

std::size_t World::item_count() const {
    return readable(state_).items().count();
}

std::size_t World::awake_item_count() const {
    return readable(state_).items().awake_count();
}

void World::visit_items(Box area, detail::Callback<const ItemBatch&> visit) const {
    const Items& items = readable(state_).items();
    require(detail::check_box(area));
    const Simulation::VisitLock lock(*state_);
    items.for_each_batch(area, visit);
}

std::size_t World::read_items(Box area, const ItemColumns& columns, float alpha,
                              Layers layers) const {
    const Items& items = readable(state_).items();
    require(Items::check_read(area, alpha));
    return items.read(area, columns, alpha, layers);
}

MagnetId World::add_magnet(const MagnetDef& def) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(items.magnets().check_add(def));
    return items.add_magnet(def);
}

std::optional<MagnetDef> World::magnet(MagnetId id) const {
    return readable(state_).items().magnet_def(id);
}

bool World::remove(MagnetId id) {
    return writable(state_).items().remove(id);
}

bool World::set_magnet(MagnetId id, const MagnetDef& def) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(items.magnets().check_def(def));
    return items.set_magnet(id, def);
}

bool World::set_magnet_center(MagnetId id, Vec2 center) {
    const DefaultFloatMode mode;
    Items& items = writable(state_).items();
    require(items.magnets().check_center(center));
    return items.set_magnet_center(id, center);
}

BodyId World::add_body(const BodyDef& def) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(simulation.check_add_body(def));
    return simulation.add_body(def);
}

bool World::remove(BodyId id) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(simulation.check_remove_body(id));
    return simulation.remove_body(id);
}

std::optional<BodyDef> World::body(BodyId id) const {
    const std::optional<BodyDef> plain = readable(state_).bodies().def_of(id);
    return plain ? plain : state_->agents().def_of(id);
}

bool World::set_body(BodyId id, const BodyDef& def) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(simulation.check_set_body(id, def));
    return simulation.set_body(id, def);
}

bool World::set_body_user_data(BodyId id, std::uint64_t user_data) {
    return writable(state_).set_body_user_data(id, user_data);
}

SCREE_FLATTEN MoveResult World::move_body(BodyId id, Vec2 motion, const MoveOptions& options) {
    Simulation& simulation = writable(state_);
    require(simulation.check_move(id, motion, options));
    return simulation.move_body(id, motion, options);
}

void World::move_bodies(std::span<const BodyId> ids, std::span<const Vec2> motions,
                        std::span<BodyPlace> places, const MoveOptions& options) {
    const DefaultFloatMode mode; // Unused lanes may raise exceptions that a host traps.
    Simulation& simulation = writable(state_);
    const detail::MoveList moves{ids, motions, places, options};
    require(simulation.check_moves(moves));
    simulation.move_bodies(moves);
}

void World::separate_bodies(Layers layers, float max_push) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(detail::Bodies::check_separate(max_push));
    simulation.separate_bodies(layers, max_push);
}

AgentKindId World::add_agent_kind(const AgentKindDef& def) {
    const DefaultFloatMode mode;
    detail::AgentKinds& kinds = writable(state_).agents().kinds();
    require(kinds.check_add(def));
    return AgentKindId::from_bits(static_cast<std::uint32_t>(kinds.add(def)));
}

std::optional<AgentKindDef> World::agent_kind(AgentKindId id) const {
    const detail::AgentKinds& kinds = readable(state_).agents().kinds();
    return id.bits() < kinds.size() ? std::optional(kinds[id.bits()].def) : std::nullopt;
}

BodyId World::add_agent(const AgentDef& def) {
    BodyId id;
    add_agents({&def, 1}, {&id, 1});
    return id;
}

void World::add_agents(std::span<const AgentDef> defs, std::span<BodyId> ids) {
    const DefaultFloatMode mode;
    Agents& agents = writable(state_).agents();
    require(agents.check_add(defs, ids));
    agents.add(defs, ids);
}

std::optional<AgentState> World::agent(BodyId id) const {
    return readable(state_).agents().state_of(id);
}

bool World::set_agent(BodyId id, const AgentDef& def) {
    const DefaultFloatMode mode;
    Agents& agents = writable(state_).agents();
    require(agents.check_set(id, def));
    return agents.set(id, def);
}

void World::steer_agents(std::span<const BodyId> ids, std::span<const Vec2> headings) {
    Agents& agents = writable(state_).agents();
    require(agents.check_batch(ids, headings, "the heading"));
    agents.steer(ids, headings);
}

void World::push_agents(std::span<const BodyId> ids, std::span<const Vec2> velocities) {
    const DefaultFloatMode mode;
    Agents& agents = writable(state_).agents();
    require(agents.check_batch(ids, velocities, "the velocity"));
    agents.push(ids, velocities);
}

GoalId World::add_goal(const GoalDef& def) {
    const DefaultFloatMode mode;
    detail::Goals& goals = writable(state_).agents().goals();
    require(goals.check_add(def));
    return goals.add(def);
}

bool World::set_goal_center(GoalId id, Vec2 center) {
    const DefaultFloatMode mode;
    detail::Goals& goals = writable(state_).agents().goals();
    require(goals.check_center(center));
    return goals.set_center(id, center);
}

bool World::remove(GoalId id) {
    return writable(state_).agents().remove(id);
}

std::size_t World::read_bodies(Box area, const BodyColumns& columns, float alpha,
                               const Filter& filter) const {
    const Simulation& simulation = readable(state_);
    require(Items::check_read(area, alpha));
    return simulation.reader().read(area, columns, alpha, filter);
}

std::size_t World::find_bodies(Reach reach, const BodyColumns& columns,
                               const Filter& filter) const {
    const Simulation& simulation = readable(state_);
    require(detail::check_nearest(simulation.collision().lattice(), reach.center, reach.range));
    return simulation.reader().find(reach, columns, filter);
}

std::optional<CastHit> World::cast_ray(Vec2 from, Vec2 motion, const Filter& filter) const {
    const detail::CollisionWorld& collision = readable(state_).collision();
    require(detail::check_ray_cast(collision.lattice(), from, motion));
    return detail::cast_ray(collision, from, motion, filter);
}

std::optional<CastHit> World::cast_box(Box box, Vec2 motion, const Filter& filter) const {
    const detail::CollisionWorld& collision = readable(state_).collision();
    require(detail::check_box_cast(collision.lattice(), box, motion));
    return detail::cast_box(collision, box, motion, filter);
}

void World::visit_hits(Box box, Vec2 motion, detail::Callback<const CastHit&> visit,
                       const Filter& filter) const {
    const detail::CollisionWorld& collision = readable(state_).collision();
    require(detail::check_box_cast(collision.lattice(), box, motion));
    const Simulation::VisitLock lock(*state_);
    detail::for_each_hit(collision, box, motion, visit, filter);
}

std::optional<BodyId> World::nearest_body(Vec2 from, float range, const Filter& filter) const {
    const detail::CollisionWorld& collision = readable(state_).collision();
    require(detail::check_nearest(collision.lattice(), from, range));
    return detail::nearest_body(collision, from, range, filter);
}

bool World::is_free(Box box, const Filter& filter) const {
    const detail::CollisionWorld& collision = readable(state_).collision();
    require(detail::check_box(box));
    return detail::is_free(collision, box, filter);
}

bool World::touches(Box box, std::uint8_t tag) const {
    const detail::CollisionWorld& collision = readable(state_).collision();
    require(detail::check_box(box));
    return detail::touches(collision, box, tag);
}

void World::visit_bodies(Box area, detail::Callback<BodyId> visit, const Filter& filter) const {
    const detail::CollisionWorld& collision = readable(state_).collision();
    require(detail::check_box(area));
    const Simulation::VisitLock lock(*state_);
    detail::for_each_body(collision, area, visit, filter);
}

std::uint64_t World::state_hash() const {
    const DefaultFloatMode mode;
    const Simulation& simulation = readable(state_);
    return detail::hash_state(simulation.tiles(), simulation.bodies(), simulation.items(),
                              simulation.agents());
}

void World::save(std::vector<std::byte>& bytes) const {
    const DefaultFloatMode mode;
    const Simulation& simulation = readable(state_);
    detail::write_save(simulation.tiles(), simulation.bodies(), simulation.items(),
                       simulation.agents(), bytes);
}

void World::restore(std::span<const std::byte> bytes) {
    const DefaultFloatMode mode;
    require(writable(state_).restore(bytes));
}

void World::take_snapshot(Snapshot& snapshot) {
    Simulation& simulation = writable(state_);
    if (!snapshot.data_) {
        snapshot.data_ = std::make_unique<detail::SnapshotData>();
    }
    simulation.take_snapshot(*snapshot.data_);
}

void World::rewind(const Snapshot& snapshot) {
    const DefaultFloatMode mode;
    Simulation& simulation = writable(state_);
    require(simulation.check_rewind(snapshot.data_.get()));
    simulation.rewind(*snapshot.data_);
}

} // namespace scree
