#pragma once

#include "agents/agent_kinds.hpp"
#include "agents/goals.hpp"
#include "agents/paths.hpp"
#include "agents/stand_ins.hpp"
#include "bodies/move/crowd.hpp"
#include "bodies/move/general_move.hpp"

#include <scree/agents.hpp>

#include <optional>
#include <span>
#include <vector>

namespace scree::detail {

/// The agents' part of World. Each call that changes one needs its check to have passed, and each
/// but `step` changes nothing if it throws.
class Agents {
public:
    Agents(CollisionWorld& world, BodyStore& bodies)
        : world_(&world), store_(&world.agents()), bodies_(&bodies), kinds_(world),
          goals_(world.lattice()), paths_(world), stand_ins_(world.agents(), kinds_, bodies) {}
    Agents(const Agents&) = delete;
    Agents& operator=(const Agents&) = delete;

    [[nodiscard]] bool contains(BodyId id) const { return store_->contains(id.bits()); }
    [[nodiscard]] AgentKinds& kinds() { return kinds_; }
    [[nodiscard]] const AgentKinds& kinds() const { return kinds_; }
    [[nodiscard]] Goals& goals() { return goals_; }
    /// It must hear of each change to the terrain.
    [[nodiscard]] Paths& paths() { return paths_; }
    /// For a platform's move.
    [[nodiscard]] StandIns& stand_ins() { return stand_ins_; }

    Status check_add(std::span<const AgentDef> defs, std::span<const BodyId> ids) const;
    Status check_set(BodyId id, const AgentDef& def) const;
    /// For `steer` and `push`. `name` is that of one value.
    Status check_batch(std::span<const BodyId> ids, std::span<const Vec2> values,
                       const char* name) const;

    void add(std::span<const AgentDef> defs, std::span<BodyId> ids);
    [[nodiscard]] std::optional<AgentState> state_of(BodyId id) const;
    [[nodiscard]] std::optional<BodyDef> def_of(BodyId id) const;
    bool set(BodyId id, const AgentDef& def);
    bool set_user_data(BodyId id, std::uint64_t user_data);
    bool remove(BodyId id);
    bool remove(GoalId id);
    void steer(std::span<const BodyId> ids, std::span<const Vec2> headings);
    void push(std::span<const BodyId> ids, std::span<const Vec2> velocities);
    /// It writes into a fresh `result`.
    void move(BodyId id, Vec2 motion, const MoveOptions& options, MoveResult& result);

    // These two are in agent_step.cpp.
    void step(float seconds, Vec2 gravity, ThreadPool& pool);
    /// Of that step.
    [[nodiscard]] std::span<const BodyEvent> crushes() const { return crushes_; }
    /// Once those are sure to be published.
    void end_frame() { stand_ins_.end_frame(); }

    // And the rest in agent_saving.cpp.
    Status check_scroll(Offset by) const;
    /// After the CollisionWorld has moved their boxes.
    void scroll(Offset by);
    void save(ByteWriter& out) const;
    /// Into one that has none, after the bodies.
    Status load(ByteReader& in);
    void transfer(SnapshotStream& stream);

private:
    struct alignas(64) Worker {
        MoveScratch scratch;
        float furthest = 0;
    };

    Status check_def(const AgentDef& def) const;
    Status check_is_no_plain_body(BodyId id) const;
    [[nodiscard]] Point corner_for(const AgentDef& def) const;
    [[nodiscard]] std::uint32_t route_of(std::uint32_t index) const {
        return static_cast<std::uint32_t>(store_->status_of(index)) >> route_shift;
    }
    void set_route(std::uint32_t index, std::uint32_t route);
    /// All of it but the place and the kind. Its route has been made.
    void write(std::uint32_t index, const AgentDef& def);
    void substep(float seconds, Vec2 gravity, bool is_first, bool is_last, ThreadPool& pool);
    Status load_agent(ByteReader& in, std::uint32_t& next_slot);

    CollisionWorld* world_;
    AgentStore* store_;
    BodyStore* bodies_;
    AgentKinds kinds_;
    Goals goals_;
    Paths paths_;
    StandIns stand_ins_;
    Crowd crowd_;
    std::vector<Worker> workers_; ///< By thread.
    std::vector<BodyEvent> crushes_;
};

} // namespace scree::detail
