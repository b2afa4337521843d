#include "simulation.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "base/hints.hpp"
#include "kernels/dispatch.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace scree::detail {

Status Simulation::check_setup(Isa isa, int threads, Vec2 gravity) {
    SCREE_TRY(check_isa(isa));
    SCREE_TRY(check_gravity(gravity));
    if (threads < 1 || threads > static_cast<int>(ThreadPool::most_threads)) {
        return Status::failure("threads is " + std::to_string(threads) +
                               ", but must be from 1 to 256");
    }
    return {};
}

SCREE_NOINLINE Status Simulation::reject_locked() {
    return Status::failure(
        "the world cannot be changed inside for_each_item_batch, for_each_body or "
        "for_each_hit");
}

Simulation::Simulation(TileMap map, Isa isa, int threads, Vec2 gravity)
    : isa_(isa), tiles_(std::move(map)),
      contents_(std::make_unique<Contents>(tiles_, *kernels_for(isa), gravity)) {
    pool_.start(threads);
}

// The items are found first, as that allocates: once the edit is made, nothing may fail.
template <std::invocable Edit>
void Simulation::change_terrain(const TerrainChange& change, Edit edit) {
    if (change.subject == TerrainChange::Subject::nothing) {
        edit();
        return;
    }
    // Only items replay the list, and only a move needs to know what changed after it.
    PlatformMoves& moves = contents_->collision.platform_moves();
    const bool is_listed =
        change.subject == TerrainChange::Subject::platform &&
        (moves.size() > 0 || (items().count() > 0 && !change.move.motion.is_zero()));
    if (is_listed) {
        moves.reserve(change.move.start.body);
    }
    const Disturbance disturbance = items().disturbance_by(change);
    edit();
    if (is_listed) {
        moves.add({change.move.start, change.move.motion, items().gravity(), change.move.layers});
    }
    items().wake(disturbance);
}

Status Simulation::check_set_tiles(CellRect cells, std::span<const Tile> tiles) const {
    if (const std::int64_t count = std::int64_t{cells.width} * cells.height;
        cells.width >= 0 && cells.height >= 0 && count != std::ssize(tiles)) {
        return Status::failure("there are " + std::to_string(tiles.size()) + " tiles for " +
                               describe(cells) + ", which is " + std::to_string(count) + " cells");
    }
    return tiles_.grid().check_patch({cells, tiles});
}

Status Simulation::write_tiles(const TilePatch& patch) {
    const TileLayer::Survey survey = tiles_.survey(patch);
    if (survey.changed.is_empty()) {
        return {};
    }
    if (survey.changed != survey.physical) {
        items().note_new_tags(tiles_.lattice().area_of(survey.changed));
    }
    TerrainChange change;
    if (survey.physical_runs > 0) {
        change.subject = TerrainChange::Subject::tiles;
        (survey.fills ? change.entered : change.vacated) =
            tiles_.lattice().area_of(survey.physical);
    }
    // Only items read the list: those that a tile may bury, and those with moves to replay.
    TileEdits& edits = contents_->collision.tile_edits();
    const std::uint32_t moves = collision().platform_moves().size();
    const bool is_listed = moves > 0 || (survey.fills && items().count() > 0);
    SCREE_TRY(edits.reserve(is_listed ? survey.physical_runs : 0));
    auto note = [&](const std::pair<Rect, Tile>& run) {
        if (is_listed) {
            edits.add({run.first, run.second, moves});
        }
    };
    change_terrain(change, [&] {
        tiles_.write(patch, survey, Callback<const std::pair<Rect, Tile>&>::to(note));
    });
    if (survey.physical_runs > 0) {
        agents().paths().note_tiles(survey.physical);
    }
    return {};
}

Status Simulation::list_as_new(std::uint8_t tag) {
    const Lattice& lattice = tiles_.lattice();
    const auto for_each_wall = [&](const auto& visit) {
        if (const Rect cells = tiles_.cells_tagged(tag); !cells.is_empty()) {
            tiles_.grid().for_each_run(lattice.map_cells_of(cells), [&](CellRect run, Tile tile) {
                if (tile.tag() == tag && !tile.is_empty()) {
                    visit(lattice.cells_of(run));
                }
            });
        }
    };
    TileEdits& edits = contents_->collision.tile_edits();
    std::size_t count = 0;
    for_each_wall([&](const Rect&) { ++count; });
    SCREE_TRY(edits.reserve(count));
    for_each_wall([&](const Rect& cells) { edits.add({cells, Tile{}, 0}); });
    return {};
}

Status Simulation::set_material(std::uint8_t tag, const MaterialDef& def) {
    if (def == tiles_.materials()[tag]) {
        return {};
    }
    Materials materials = tiles_.materials();
    materials.set(tag, def);
    tiles_.reserve_materials(materials);
    const Disturbance disturbance = items().disturbance_by_material(tag, materials);
    if (const Layers blocked = tiles_.materials()[tag].blocks;
        (def.blocks & ~blocked) != 0 && items().count() > 0) {
        SCREE_TRY(list_as_new(tag));
    }
    if (def.blocks != tiles_.materials()[tag].blocks) {
        agents().paths().forget();
    }
    tiles_.set_materials(materials);
    items().wake_for_forces(disturbance);
    return {};
}

Status Simulation::check_scroll(Cell by) const {
    constexpr int furthest = Axis::world_reach_in_tiles;
    if (std::min(by.column, by.row) < -furthest || std::max(by.column, by.row) > furthest) {
        return Status::failure("the scroll is by " + describe(by) +
                               ", but must be at most 16000 tiles each way");
    }
    const Offset motion = tiles_.lattice().offset_of({by.column, by.row});
    SCREE_TRY(bodies().check_scroll(motion));
    SCREE_TRY(agents().check_scroll(motion));
    SCREE_TRY(items().magnets().check_scroll(motion));
    return tiles_.check_scroll();
}

void Simulation::scroll(Cell by) {
    if (by == Cell{}) {
        return;
    }
    const Point cells{by.column, by.row};
    const Disturbance disturbance = items().prepare_scroll(cells);
    tiles_.reserve_scroll();

    tiles_.scroll(cells);
    contents_->collision.scroll(cells);
    contents_->bodies.scroll(tiles_.lattice().offset_of(cells));
    agents().scroll(tiles_.lattice().offset_of(cells));
    items().scroll(cells, disturbance);
}

SCREE_NOINLINE Status Simulation::check_room_for(std::span<const BodyId> ids,
                                                 const BodyDef& def) const {
    const PlatformMoves& moves = collision().platform_moves();
    if (moves.size() + ids.size() < PlatformMoves::limit ||
        (moves.size() == 0 && items().count() == 0)) {
        return {};
    }
    const auto count = std::ranges::count_if(
        ids, [&](BodyId id) { return bodies().find(id) != nullptr && bodies()[id].is_platform(); });
    return moves.check_room(static_cast<std::size_t>(count) +
                            (def.type == BodyType::solid || def.type == BodyType::one_way ? 1 : 0));
}

Status Simulation::check_add_body(const BodyDef& def) const {
    SCREE_TRY(bodies().check_add(def));
    return check_room_for({}, def);
}

Status Simulation::check_set_body(BodyId id, const BodyDef& def) const {
    if (agents().contains(id)) {
        return Status::failure("the body " + std::to_string(id.bits()) +
                               " is an agent: use set_agent");
    }
    SCREE_TRY(bodies().check_def(def));
    SCREE_TRY(check_room_for({}, def));
    return check_room_for({&id, 1});
}

Status Simulation::check_moves(const MoveList& moves) const {
    SCREE_TRY(bodies().check_moves(moves));
    return check_room_for(moves.ids);
}

BodyId Simulation::add_body(const BodyDef& def) {
    const Body placed = bodies().place(def, nullptr);
    BodyId id;
    change_terrain(bodies().change_between(nullptr, &placed),
                   [&] { id = contents_->bodies.add(placed, def.user_data); });
    agents().paths().note_body(nullptr, &placed);
    return id;
}

bool Simulation::set_body(BodyId id, const BodyDef& def) {
    const Body* const old = bodies().find(id);
    if (old != nullptr) {
        const Body placed = bodies().place(def, old);
        agents().paths().note_body(old, &placed);
        change_terrain(bodies().change_between(old, &placed),
                       [&] { contents_->bodies.replace(placed, def.user_data); });
    }
    return old != nullptr;
}

bool Simulation::remove_body(BodyId id) {
    const Body* const old = bodies().find(id);
    if (old != nullptr) {
        agents().paths().note_body(old, nullptr);
        change_terrain(bodies().change_between(old, nullptr),
                       [&] { contents_->bodies.remove(id); });
    }
    return old != nullptr || agents().remove(id);
}

MoveResult Simulation::move_body(BodyId id, Vec2 motion, const MoveOptions& options) {
    MoveResult result;
    if (const Body* const body = bodies().find(id); body == nullptr) [[unlikely]] {
        move_agent(id, motion, options, result);
    } else if (body->type() == BodyType::actor) [[likely]] {
        contents_->bodies.move_actor(*body, motion, options, result);
    } else {
        move_unstoppable(*body, motion, options, result);
    }
    return result;
}

SCREE_NOINLINE void Simulation::move_agent(BodyId id, Vec2 motion, const MoveOptions& options,
                                           MoveResult& result) {
    const DefaultFloatMode mode;
    agents().move(id, motion, options, result);
}

SCREE_NOINLINE void Simulation::move_unstoppable(const Body& body, Vec2 motion,
                                                 const MoveOptions& options, MoveResult& result) {
    // Not in World::move_body, so that an actor's move does not pay for it.
    const DefaultFloatMode mode;
    const Body before = body;
    const TerrainChange change = bodies().change_by_moving(body, motion);
    const bool meets_agents = !change.move.motion.is_zero() && collision().agents().size() > 0;
    const auto near = meets_agents ? agents().stand_ins().gather(body, change.move.motion)
                                   : std::span<Body* const>{};
    change_terrain(
        change, [&] { contents_->bodies.move_unstoppable(body, motion, options, near, result); });
    if (meets_agents) {
        agents().stand_ins().commit();
    }
    agents().paths().note_body(&before, &body);
}

void Simulation::move_bodies(const MoveList& moves) {
    if (collision().agents().size() > 0 && !bodies().store().contains_all(moves.ids)) {
        for (std::size_t index = 0; index < moves.ids.size(); ++index) {
            moves.report(index, move_body(moves.ids[index], moves.motions[index], moves.options));
        }
        return;
    }
    for (std::size_t index = 0; index < moves.ids.size();) {
        if (const Body& body = bodies()[moves.ids[index]]; body.type() == BodyType::actor) {
            index = contents_->bodies.move_actors(moves, index, pool_);
        } else {
            MoveResult moved;
            move_unstoppable(body, moves.motions[index], moves.options, moved);
            moves.report(index++, moved);
        }
    }
}

// After a failed step, a hit may name a body that is gone.
void Simulation::add_user_data(std::span<ItemHit> hits) const {
    const BodyStore& store = bodies().store();
    const AgentStore& agents = collision().agents();
    for (ItemHit& hit : hits) {
        hit.body_user_data =
            store.user_data_or_zero(hit.body) | agents.user_data_or_zero(hit.body.bits());
    }
}

void Simulation::step(float seconds) {
    items().clear_events();
    contents_->bodies.clear_events();
    agents().step(seconds, items().gravity(), pool_);
    contents_->bodies.sample_sensors(agents().crushes().size());
    auto complete = [this](std::span<ItemHit> hits) { add_user_data(hits); };
    items().step(seconds, pool_, Callback<std::span<ItemHit>>::to(complete));
    agents().end_frame();
    contents_->bodies.publish_events(agents().crushes());
}

} // namespace scree::detail
