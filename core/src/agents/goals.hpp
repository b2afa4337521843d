#pragma once

#include "base/byte_reader.hpp"
#include "base/slot_map.hpp"
#include "base/snapshot_stream.hpp"
#include "space/lattice.hpp"

#include <scree/agents.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

struct Goal {
    std::uint64_t id = 0;
    Point center{};
    float path_range = 0;
    std::uint32_t first_route = 0;
};

/// The agents of one kind that have one goal. Route 0 is for no goal, and ends every list. Their
/// numbers follow from history, so nothing else may.
struct Route {
    std::uint64_t goal = 0;
    std::uint32_t kind = 0;
    std::uint32_t agents = 0;
    std::uint32_t next = 0; ///< Of the same goal, or the next free one.
};

class Goals {
public:
    explicit Goals(const Lattice& lattice) : lattice_(&lattice) {}

    [[nodiscard]] const Goal* find(GoalId id) const { return goals_.find(id.bits()); }
    /// A free one has an id of zero, and no route.
    [[nodiscard]] std::span<const Goal> slots() const { return goals_.slots(); }
    [[nodiscard]] std::span<const Route> routes() const { return routes_; }

    Status check_add(const GoalDef& def) const;
    Status check_center(Vec2 center) const {
        return lattice_->check_point("the goal's center", center);
    }
    GoalId add(const GoalDef& def);
    bool set_center(GoalId id, Vec2 center);
    /// For a live one that no agent has.
    void erase(GoalId id);

    /// The route of that kind to a live goal, or to none. Making one changes nothing that is seen.
    std::uint32_t route_for(GoalId goal, std::size_t kind);
    /// Counts an agent that changes its route. Either may be 0.
    void switch_route(std::uint32_t from, std::uint32_t to) {
        --routes_[from].agents;
        ++routes_[to].agents;
    }

    Status check_scroll(Offset by) const;
    void scroll(Offset by);
    void save(ByteWriter& out) const;
    /// Into an empty one.
    Status load(ByteReader& in);
    void transfer(SnapshotStream& stream) {
        goals_.transfer(stream);
        stream(routes_, free_route_);
    }

private:
    Status check_range_of_paths(float range) const;

    const Lattice* lattice_;
    SlotMap<Goal> goals_{"goals", std::size_t{1} << 20U};
    std::vector<Route> routes_{Route{}};
    std::uint32_t free_route_ = 0;
};

} // namespace scree::detail
