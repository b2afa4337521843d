// The agents' part of a save, of a snapshot, and of a scroll.

#include "agents/agents.hpp"

#include <string>

namespace scree::detail {

Status Agents::check_scroll(Offset by) const {
    const BoxGrid& grid = store_->grid();
    for (std::size_t index = 0; index < grid.size(); ++index) {
        if (grid.id_of(index) != 0 &&
            !world_->lattice().world.contains(grid.rect_of(index).moved_far(by))) {
            return Status::failure("the scroll would take agent " +
                                   std::to_string(grid.id_of(index)) +
                                   " over 16000 tiles from the map's middle");
        }
    }
    return goals_.check_scroll(by);
}

void Agents::scroll(Offset by) {
    goals_.scroll(by);
    stand_ins_.scroll(by);
    paths_.forget();
}

void Agents::save(ByteWriter& out) const {
    kinds_.save(out);
    goals_.save(out);
    out.count(store_->size());
    store_->for_each_by_slot([&](std::uint32_t index) {
        const std::uint64_t id = store_->grid().id_of(index);
        out(id, store_->point(BoxGrid::x, index), store_->vector(AgentStore::velocity_x, index),
            static_cast<std::uint16_t>(store_->grid().shape_index(index)),
            goals_.routes()[route_of(index)].goal, store_->vector(AgentStore::heading_x, index),
            store_->user_data(id), static_cast<std::uint8_t>(store_->status_of(index)));
    });
    stand_ins_.save(out);
}

Status Agents::load_agent(ByteReader& in, std::uint32_t& next_slot) {
    std::uint64_t id = 0;
    Point corner{};
    std::uint16_t kind = 0;
    std::uint64_t goal = 0;
    std::uint8_t status = 0;
    AgentDef def;
    in(id, corner, def.velocity, kind, goal, def.heading, def.user_data, status);
    def.kind = AgentKindId::from_bits(kind);
    def.goal = GoalId::from_bits(goal);
    const std::uint64_t serial = id >> id_slot_bits;
    SCREE_TRY(in.expect(slot_of(id) >= next_slot && serial > 0 &&
                            serial <= bodies_->last_serial() && bodies_->find(id) == nullptr,
                        "an agent's id is out of order or in use"));
    SCREE_TRY(in.expect(kind < kinds_.size() && (goal == 0 || goals_.find(def.goal) != nullptr),
                        "an agent has an unknown kind or goal"));
    const Rect spot = Rect::at(corner, {0, 0});
    const Rect& world = world_->lattice().world;
    SCREE_TRY(in.expect(spot.clipped(world) == spot &&
                            world.contains(Rect::at(corner, kinds_[kind].size)),
                        "an agent is outside the world"));
    SCREE_TRY(in.expect(is_finite(def.velocity.x) && is_finite(def.velocity.y) &&
                            is_finite(def.heading.x) && is_finite(def.heading.y) &&
                            status < 2 * jumped_status,
                        "an agent has an impossible motion"));
    next_slot = slot_of(id) + 1;
    store_->reserve(1, 0, next_slot);
    const std::uint32_t index = store_->add(id, corner, kind);
    store_->status_of(index) = status;
    write(index, def);

    return {};
}

Status Agents::load(ByteReader& in) {
    constexpr std::size_t saved_agent_size = 51;
    if (in.version() < 4) {
        return {};
    }
    SCREE_TRY(kinds_.load(in));
    SCREE_TRY(goals_.load(in));
    const std::uint32_t count = in.count(saved_agent_size, AgentStore::limit);
    if (count > 0) {
        store_->reserve(count);
    }
    std::uint32_t next_slot = 0;
    for (std::uint32_t left = count; left > 0; --left) {
        SCREE_TRY(load_agent(in, next_slot));
    }
    store_->tidy();
    return stand_ins_.load(in);
}

void Agents::transfer(SnapshotStream& stream) {
    kinds_.transfer(stream);
    goals_.transfer(stream);
    stand_ins_.transfer(stream);
    if (stream.is_reading()) {
        paths_.forget();
    }
}

} // namespace scree::detail
