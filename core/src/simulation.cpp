#include "simulation.hpp"

#include "base/hints.hpp"
#include "kernels/dispatch.hpp"
#include "saving/save_file.hpp"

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
        moves.add({change.move.start, change.move.motion, items().gravity()});
    }
    items().wake(disturbance);
}

void Simulation::fill_tiles(CellRect cells, Tile tile) {
    if (cells.width == 0 || cells.height == 0) {
        return;
    }
    TerrainChange change;
    const std::size_t runs = tiles_.count_reshaped_runs(cells, tile);
    if (runs > 0) {
        const Lattice& lattice = tiles_.lattice();
        change.subject = TerrainChange::Subject::tiles;
        (tile.is_empty() ? change.vacated : change.entered) =
            lattice.area_of(lattice.cells_of(cells));
    }
    // Only items read the list: those that a tile may bury, and those with moves to replay.
    TileEdits& edits = contents_->collision.tile_edits();
    const std::uint32_t moves = collision().platform_moves().size();
    const bool is_listed = moves > 0 || (!tile.is_empty() && items().count() > 0);
    edits.reserve(is_listed ? runs : 0);
    auto note = [&](const std::pair<Rect, Tile>& run) {
        if (is_listed) {
            edits.add({run.first, run.second, moves});
        }
    };
    change_terrain(change, [&] {
        tiles_.fill(cells, tile, Callback<const std::pair<Rect, Tile>&>::to(note));
    });
}

BodyId Simulation::add_body(const BodyDef& def) {
    const Body placed = bodies().place(def, nullptr);
    BodyId id;
    change_terrain(bodies().change_between(nullptr, &placed),
                   [&] { id = contents_->bodies.add(placed, def.user_data); });
    return id;
}

bool Simulation::set_body(BodyId id, const BodyDef& def) {
    const Body* const old = bodies().find(id);
    if (old != nullptr) {
        const Body placed = bodies().place(def, old);
        change_terrain(bodies().change_between(old, &placed),
                       [&] { contents_->bodies.replace(placed, def.user_data); });
    }
    return old != nullptr;
}

bool Simulation::remove_body(BodyId id) {
    const Body* const old = bodies().find(id);
    if (old != nullptr) {
        change_terrain(bodies().change_between(old, nullptr),
                       [&] { contents_->bodies.remove(id); });
    }
    return old != nullptr;
}

MoveResult Simulation::move_body(BodyId id, Vec2 motion, const MoveOptions& options) {
    MoveResult result;
    if (const Body& body = bodies()[id]; body.type() == BodyType::actor) [[likely]] {
        contents_->bodies.move_actor(body, motion, options, result);
    } else {
        move_unstoppable(body, motion, options, result);
    }
    return result;
}

SCREE_NOINLINE void Simulation::move_unstoppable(const Body& body, Vec2 motion,
                                                 const MoveOptions& options, MoveResult& result) {
    change_terrain(bodies().change_by_moving(body, motion),
                   [&] { contents_->bodies.move_unstoppable(body, motion, options, result); });
}

void Simulation::move_bodies(const MoveList& moves) {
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

void Simulation::step(float seconds) {
    items().clear_events();
    contents_->bodies.sample_sensors();
    items().step(seconds, pool_);
    contents_->bodies.publish_events();
}

Status Simulation::restore(std::span<const std::byte> bytes) {
    SaveReader save;
    SCREE_TRY(save.open(bytes));
    // A map of the same layout is patched, which is far cheaper than building it anew. Loading
    // bodies and items needs only the layout, so the tiles are left alone until all else has
    // succeeded.
    std::optional<TileLayer> rebuilt;
    if (!tiles_.can_revert_to(save.tiles())) {
        rebuilt.emplace(save.tiles());
    }
    auto contents = std::make_unique<Contents>(rebuilt ? *rebuilt : tiles_, collision().kernels(),
                                               save.gravity());
    SCREE_TRY(save.load(contents->bodies, contents->items));
    if (rebuilt) {
        tiles_ = std::move(*rebuilt);
        contents->collision.follow_moved_tiles(tiles_);
    } else {
        tiles_.revert_to(save.tiles());
    }
    contents_ = std::move(contents);
    return {};
}

} // namespace scree::detail
