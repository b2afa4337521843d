#include "agents/goals.hpp"

#include "agents/flow_field.hpp"
#include "base/checks.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace scree::detail {

Status Goals::check_range_of_paths(float range) const {
    constexpr std::int64_t most_cells = std::int64_t{1} << 24;
    const auto longest =
        static_cast<float>(Axis::world_reach_in_tiles * lattice_->shorter_tile_side());
    SCREE_TRY(
        check_range("the goal's path_range", range, 0, std::max(longest, GoalDef{}.path_range)));
    return FlowField::cell_count(*lattice_, range) <= most_cells
               ? Status{}
               : reject("the goal's path_range", range,
                        "short enough to cover at most 2^24 cells of this map");
}

Status Goals::check_add(const GoalDef& def) const {
    SCREE_TRY(check_center(def.center));
    SCREE_TRY(check_range_of_paths(def.path_range));
    return goals_.check_room();
}

GoalId Goals::add(const GoalDef& def) {
    Goal& goal = goals_.add();
    goal.center = lattice_->to_point(def.center);
    goal.path_range = def.path_range;
    return GoalId::from_bits(goal.id);
}

bool Goals::set_center(GoalId id, Vec2 center) {
    const bool is_live = find(id) != nullptr;
    if (is_live) {
        goals_[id.bits()].center = lattice_->to_point(center);
    }
    return is_live;
}

void Goals::erase(GoalId id) {
    for (std::uint32_t route = goals_[id.bits()].first_route; route != 0;) {
        const std::uint32_t next = routes_[route].next;
        routes_[route] = {.next = free_route_};
        free_route_ = std::exchange(route, next);
    }
    goals_.erase(id.bits());
}

std::uint32_t Goals::route_for(GoalId goal, std::size_t kind) {
    if (!goal) {
        return 0;
    }
    std::uint32_t& first = goals_[goal.bits()].first_route;
    for (std::uint32_t route = first; route != 0; route = routes_[route].next) {
        if (routes_[route].kind == kind) {
            return route;
        }
    }
    if (free_route_ == 0) {
        routes_.emplace_back();
        free_route_ = static_cast<std::uint32_t>(routes_.size() - 1);
    }
    const std::uint32_t route = std::exchange(free_route_, routes_[free_route_].next);
    routes_[route] = {goal.bits(), static_cast<std::uint32_t>(kind), 0, first};
    return first = route;
}

Status Goals::check_scroll(Offset by) const {
    for (const Goal& goal : slots()) {
        if (goal.id != 0 &&
            !lattice_->world.contains(Rect::at(goal.center, {0, 0}).moved_far(by))) {
            return Status::failure("the scroll would take goal " + std::to_string(goal.id) +
                                   " over 16000 tiles from the map's middle");
        }
    }
    return {};
}

void Goals::scroll(Offset by) {
    for (const Goal& goal : slots()) {
        if (goal.id != 0) {
            goals_[goal.id].center = Rect::at(goal.center, {0, 0}).moved(by).corner();
        }
    }
}

void Goals::save(ByteWriter& out) const {
    goals_.save(out, [&](const Goal& goal) { out(goal.center, goal.path_range); });
}

Status Goals::load(ByteReader& in) {
    return goals_.load(in, [&](Goal& goal) {
        in(goal.center, goal.path_range);
        const Rect spot = Rect::at(goal.center, {0, 0});
        SCREE_TRY(in.expect(spot.clipped(lattice_->world) == spot, "a goal is outside the world"));
        return check_range_of_paths(goal.path_range);
    });
}

} // namespace scree::detail
