#pragma once

#include "agents/agents.hpp"
#include "agents/body_reading.hpp"
#include "base/status.hpp"
#include "base/thread_pool.hpp"
#include "bodies/bodies.hpp"
#include "collision/collision_world.hpp"
#include "items/items.hpp"
#include "saving/snapshot_data.hpp"
#include "tiles/tile_layer.hpp"

#include <scree/isa.hpp>

#include <atomic>
#include <concepts>
#include <memory>
#include <span>

namespace scree::detail {

/// A world's tiles, bodies, agents and items, and the calls that concern more than one of them.
/// Each needs its check to have passed, and each but `step` changes nothing if it throws.
class Simulation {
public:
    static Status check_setup(Isa isa, int threads, Vec2 gravity);
    Simulation(TileMap map, Isa isa, int threads, Vec2 gravity);

    /// Locks the world against changes while a callback runs.
    class VisitLock {
    public:
        explicit VisitLock(const Simulation& simulation) : simulation_(&simulation) {
            ++simulation.visitors_;
        }
        ~VisitLock() {
            if (--simulation_->visitors_ == 0 && simulation_->retired_) {
                const std::unique_ptr<Simulation> last = std::move(simulation_->retired_);
            }
        }
        VisitLock(const VisitLock&) = delete;
        VisitLock& operator=(const VisitLock&) = delete;

    private:
        const Simulation* simulation_;
    };

    /// Destroys it, if any. From inside a callback of its own, that waits until the visit ends.
    static void retire(std::unique_ptr<Simulation> simulation) {
        if (simulation && simulation->visitors_ > 0) {
            std::unique_ptr<Simulation>& keeper = simulation->retired_;
            keeper = std::move(simulation);
        }
    }

    /// Comes before every change.
    Status check_unlocked() const {
        return visitors_.load(std::memory_order_relaxed) == 0 ? Status{} : reject_locked();
    }

    [[nodiscard]] Isa isa() const { return isa_; }
    [[nodiscard]] const TileLayer& tiles() const { return tiles_; }
    [[nodiscard]] const CollisionWorld& collision() const { return contents_->collision; }
    [[nodiscard]] const Bodies& bodies() const { return contents_->bodies; }
    [[nodiscard]] const Agents& agents() const { return contents_->agents; }
    [[nodiscard]] Agents& agents() { return contents_->agents; }
    [[nodiscard]] const BodyReader& reader() const { return contents_->reader; }
    [[nodiscard]] const Items& items() const { return contents_->items; }
    [[nodiscard]] Items& items() { return contents_->items; }

    Status check_set_tiles(CellRect cells, std::span<const Tile> tiles) const;
    /// Both fail, and change nothing, if the frame has had too many edits.
    Status write_tiles(const TilePatch& patch);
    Status set_material(std::uint8_t tag, const MaterialDef& def);

    Status check_scroll(Cell by) const;
    void scroll(Cell by);

    // These add the limit on a frame's changes to platforms to the checks of Bodies.
    Status check_add_body(const BodyDef& def) const;
    Status check_set_body(BodyId id, const BodyDef& def) const;
    Status check_remove_body(BodyId id) const { return check_room_for({&id, 1}); }
    Status check_move(BodyId id, Vec2 motion, const MoveOptions& options) const {
        SCREE_TRY(bodies().check_move(id, motion, options));
        const Body* const body = bodies().find(id);
        return body == nullptr || body->type() == BodyType::actor ? Status{}
                                                                  : check_room_for({&id, 1});
    }
    Status check_moves(const MoveList& moves) const;

    BodyId add_body(const BodyDef& def);
    bool set_body(BodyId id, const BodyDef& def);
    bool set_body_user_data(BodyId id, std::uint64_t user_data) {
        return contents_->bodies.set_user_data(id, user_data) ||
               agents().set_user_data(id, user_data);
    }
    bool remove_body(BodyId id);
    MoveResult move_body(BodyId id, Vec2 motion, const MoveOptions& options);

    /// If one of these two throws, some of its moves may have been made.
    void move_bodies(const MoveList& moves);
    void separate_bodies(Layers layers, float max_push) {
        contents_->bodies.separate(layers, max_push, pool_);
    }

    void step(float seconds);

    /// Checks the save as it reads it, and changes nothing if that fails.
    Status restore(std::span<const std::byte> bytes);

    void take_snapshot(SnapshotData& snapshot);
    /// Null is an empty one.
    Status check_rewind(const SnapshotData* snapshot) const;
    void rewind(const SnapshotData& snapshot);

private:
    /// All that lives on the tiles. `restore` builds a new one.
    struct Contents {
        Contents(const TileLayer& tiles, const Kernels& kernels, Vec2 gravity)
            : collision(tiles, kernels), bodies(collision), agents(collision, bodies.store()),
              reader(bodies.store()), items(collision, gravity) {}

        /// Returns how many bytes it took.
        std::size_t transfer(SnapshotStream::Pass pass, std::span<std::byte> bytes);

        CollisionWorld collision;
        Bodies bodies;
        Agents agents;
        BodyReader reader;
        Items items;
    };

    static Status reject_locked();
    void add_user_data(std::span<ItemHit> hits) const;
    /// For a change to each of those bodies, and to one more platform if `def` is of one.
    Status check_room_for(std::span<const BodyId> ids, const BodyDef& def = {}) const;

    /// Runs `edit`, which makes `change`, and wakes the items that it disturbs.
    template <std::invocable Edit> void change_terrain(const TerrainChange& change, Edit edit);
    void move_agent(BodyId id, Vec2 motion, const MoveOptions& options, MoveResult& result);
    void move_unstoppable(const Body& body, Vec2 motion, const MoveOptions& options,
                          MoveResult& result);

    /// Lets an item that the tiles with this tag bury leave through them, as if they were just set.
    Status list_as_new(std::uint8_t tag);

    /// For new contents, which were made for `tiles`. It cannot fail.
    void replace(TileLayer&& tiles, std::unique_ptr<Contents> contents);

    std::shared_ptr<const WorldIdentity> identity_ = std::make_shared<WorldIdentity>();
    Isa isa_;
    TileLayer tiles_; ///< It stays in place, because World::tiles() refers into it.
    std::unique_ptr<Contents> contents_;
    ThreadPool pool_;
    mutable std::atomic<int> visitors_ = 0;       ///< The `for_each` calls under way.
    mutable std::unique_ptr<Simulation> retired_; ///< Itself, once its World has let it go.
};

} // namespace scree::detail
