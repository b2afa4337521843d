#pragma once

#include "base/snapshot_stream.hpp"
#include "bodies/body_events.hpp"
#include "bodies/body_store.hpp"
#include "bodies/move/actor_batch.hpp"
#include "bodies/move/actor_move.hpp"
#include "bodies/move/separation.hpp"
#include "collision/terrain_change.hpp"

#include <scree/bodies.hpp>

#include <algorithm>
#include <bit>
#include <optional>
#include <span>

namespace scree::detail {

/// The body half of World. Each call that changes a body needs its check to have passed, and
/// changes nothing if it throws. Those that can alter the terrain say beforehand how they will.
class Bodies {
public:
    explicit Bodies(CollisionWorld& world) : store_(world) {}

    /// For the agents, which take their ids from it and move among its bodies.
    [[nodiscard]] BodyStore& store() { return store_; }
    [[nodiscard]] const BodyStore& store() const { return store_; }

    Status check_def(const BodyDef& def) const;
    Status check_add(const BodyDef& def) const;
    Status check_move(BodyId id, Vec2 motion, const MoveOptions& options) const {
        return is_usual_motion(motion, options) && find(id) != nullptr
                   ? Status{}
                   : check_unusual_move(id, motion, options);
    }
    Status check_moves(const MoveList& moves) const;

    /// Null for a stale id.
    [[nodiscard]] const Body* find(BodyId id) const { return store_.find(id.bits()); }
    [[nodiscard]] const Body& operator[](BodyId id) const { return store_[id.bits()]; }
    [[nodiscard]] std::optional<BodyDef> def_of(BodyId id) const;

    /// The body that `def` describes, to add or to take the place of `old`.
    [[nodiscard]] Body place(const BodyDef& def, const Body* old) const;

    /// Of turning one body into another. Either may be null.
    [[nodiscard]] TerrainChange change_between(const Body* before, const Body* after) const;
    BodyId add(const Body& placed, std::uint64_t user_data);
    void replace(const Body& placed, std::uint64_t user_data) { store_.replace(placed, user_data); }
    bool set_user_data(BodyId id, std::uint64_t user_data);
    void remove(BodyId id) { store_.erase(id.bits()); }

    [[nodiscard]] TerrainChange change_by_moving(const Body& body, Vec2 motion) const;

    /// Both write into a fresh `result`.
    void move_actor(const Body& actor, Vec2 motion, const MoveOptions& options,
                    MoveResult& result) {
        detail::move_actor(store_, actor, motion, options, scratch_, MoveReport::whole, result);
    }
    void move_unstoppable(const Body& body, Vec2 motion, const MoveOptions& options,
                          std::span<Body* const> agents, MoveResult& result);

    /// From `first` up to a body that is no actor, whose index it returns. If it throws, the moves
    /// before that one have been made.
    [[nodiscard]] std::size_t move_actors(const MoveList& moves, std::size_t first,
                                          ThreadPool& pool);

    static Status check_separate(float max_push);
    /// If it throws, some of the pushes may have been made.
    void separate(Layers layers, float max_push, ThreadPool& pool) {
        separation_.run(store_, layers, max_push, scratch_, pool);
    }

    [[nodiscard]] MoveCounts move_counts() const { return scratch_.counts; }

    /// The parts of a step, of which the last cannot fail.
    void clear_events() { events_.clear(); }
    void sample_sensors(std::size_t agent_events) { events_.sample(store_, agent_events); }
    void publish_events(std::span<const BodyEvent> of_agents) {
        events_.publish(store_, of_agents);
    }
    [[nodiscard]] std::span<const BodyEvent> events() const { return events_.events(); }

    void save(ByteWriter& out) const;

    /// Into one that has no bodies.
    Status load(ByteReader& in, Vec2 gravity);

    Status check_scroll(Offset by) const { return store_.check_scroll(by); }
    void scroll(Offset by) { store_.scroll(by); }
    void transfer(SnapshotStream& stream);

private:
    /// True only if they are good. It takes a few instructions, which a short move notices.
    [[nodiscard]] static bool is_usual_motion(Vec2 motion, const MoveOptions& options) {
        // As unsigned bits, negative numbers and NaN are all above infinity.
        const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
        return is_finite(motion.x + motion.y) && options.method == Method::sweep &&
               static_cast<unsigned>(options.response) <= static_cast<unsigned>(Response::stop) &&
               std::max({bits(options.floor_snap), bits(options.step_up),
                         bits(options.corner_nudge)}) < bits(forever) &&
               bits(options.max_slope) <= bits(forever);
    }
    Status check_unusual_move(BodyId id, Vec2 motion, const MoveOptions& options) const;

    struct ExactMotion {
        Offset whole;
        Vec2 remainder;
    };
    /// Of a platform or a sensor, within the world. What rounding leaves is added to its next move.
    [[nodiscard]] ExactMotion exact_motion(const Body& body, Vec2 motion) const;

    BodyStore store_;

    BodyEvents events_;
    MoveScratch scratch_;
    Separation separation_;
};

} // namespace scree::detail
