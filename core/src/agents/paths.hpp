#pragma once

#include "agents/agent_kinds.hpp"
#include "agents/flow_field.hpp"
#include "agents/goals.hpp"
#include "base/thread_pool.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// Leads agents to their goals. Its flow fields are only a cache of what the world says, which is
/// kept until a goal changes cell or the terrain in its range changes.
class Paths {
public:
    explicit Paths(const CollisionWorld& world) : world_(&world) {}

    // Each follows a change, and cannot fail.
    void note_tiles(const Rect& cells) { note_change(cells, every_box); }
    /// Either may be null.
    void note_body(const Body* before, const Body* after);
    void forget();

    /// Comes first in a step.
    void update(const Goals& goals, const AgentKinds& kinds, ThreadPool& pool);
    [[nodiscard]] bool has_goals() const { return has_goals_; }
    [[nodiscard]] bool has_fields() const { return !used_.empty(); }
    /// The speed of the fastest kind that follows a field.
    [[nodiscard]] float fastest() const { return fastest_; }

    // These two are safe side by side.
    /// Writes the courses of some of the store's agents into a column.
    void find_courses(std::size_t first, std::size_t end, std::int32_t* courses) const;
    /// For a batch of them, and its padding. `courses` is null if there are no fields.
    void find_ways(std::size_t first, std::size_t count, const std::int32_t* courses,
                   Ways& ways) const;

private:
    /// What a route's agents read in a step.
    struct Guide {
        Point target{};  ///< Their corner, with their center at the goal.
        Point to_node{}; ///< From a corner to a point in the cell of its node.
        Point first_node{};
        std::uint32_t columns = 0; ///< Zero with no field.
        std::uint32_t rows = 0;
        const std::uint8_t* ways = nullptr;
        std::uint32_t field = 0;
        bool ends_short = false;
    };

    struct Order {
        std::uint32_t field;
        FieldKey key;
        Point goal;
    };

    void note_change(const Rect& cells, LayerMask platform);
    /// Gives each of a goal's routes its guide, and orders the fields that must be built.
    void plan(const Goal& goal, std::span<const Route> routes, const AgentKinds& kinds);
    [[nodiscard]] const Guide& guide_for(std::int32_t status) const {
        return guides_[static_cast<std::uint32_t>(status) >> route_shift];
    }
    void lead_back(std::size_t index, const Guide& guide, std::size_t lane, Ways& ways) const;

    const CollisionWorld* world_;
    std::vector<Guide> guides_;         ///< By route, like the next.
    std::vector<FlowField> fields_;     ///< Routes that can share one use that of the first.
    std::vector<Order> used_;           ///< All fields but these are stale.
    std::vector<Order> orders_;         ///< Those to build.
    std::vector<FieldScratch> scratch_; ///< Enough for the fields that are built at once.
    bool has_goals_ = false;
    float fastest_ = 0;
};

} // namespace scree::detail
