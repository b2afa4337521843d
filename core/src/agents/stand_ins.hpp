#pragma once

#include "agents/agent_kinds.hpp"
#include "bodies/body_store.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// A Body for each of the few agents that something has moved since the last step, or that a solid
/// traps. With it they are carried, pushed and crushed by the very code that does so for actors.
class StandIns {
public:
    StandIns(AgentStore& agents, const AgentKinds& kinds, BodyStore& bodies)
        : agents_(&agents), kinds_(&kinds), bodies_(&bodies) {}

    /// The agent's own if it has one, and otherwise a new one that is not kept.
    [[nodiscard]] Body body_for(std::uint32_t index) const;
    /// Makes one if it has none.
    Body& keep(std::uint32_t index);
    /// Puts an agent where its stand-in is, and returns its new index. The store must have room.
    std::uint32_t follow(std::uint32_t index, const Body& body);

    /// Those of the agents that a platform's move may meet. After the move, `commit` must follow,
    /// which cannot fail.
    [[nodiscard]] std::span<Body* const> gather(const Body& platform, Offset motion);
    void commit();

    /// For an agent that is removed, or set to another place or kind.
    void erase(std::uint64_t id);

    /// After a step has moved the agents. Their paths for drawing then start before the platforms'
    /// moves. It lists those that are crushed, and forgets the others.
    void end_step(std::vector<BodyEvent>& crushes);
    /// Once the step cannot fail. Until then a crush is kept, for the next step to list again.
    void end_frame();

    void scroll(Offset by);
    void save(ByteWriter& out) const;
    /// Into an empty one, after the agents.
    Status load(ByteReader& in);
    void transfer(SnapshotStream& stream);

private:
    struct Entry {
        Body body;
        Point start;            ///< Its corner after the last step.
        bool is_listed = false; ///< In `off_carrier_`.
    };

    [[nodiscard]] std::uint32_t place_of(std::uint64_t id) const {
        const std::uint32_t place = slot_of(id) < places_.size() ? places_[slot_of(id)] : no_index;
        return place < entries_.size() && entries_[place].body.id == id ? place : no_index;
    }
    void index_entries();

    AgentStore* agents_;
    const AgentKinds* kinds_;
    BodyStore* bodies_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> places_;      ///< By slot. One counts if the id is there.
    std::vector<std::uint64_t> off_carrier_; ///< As BodyStore has them.

    // Of the move under way.
    std::vector<std::uint32_t> near_;
    std::vector<Body*> gathered_;
};

} // namespace scree::detail
