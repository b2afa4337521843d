#include "agents/paths.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace scree::detail {

void Paths::note_change(const Rect& cells, LayerMask platform) {
    for (const Order& used : used_) {
        if (FlowField& field = fields_[used.field];
            is_among(used.key.collides_with, platform) && field.ways().nodes.overlaps(cells)) {
            field.make_stale();
        }
    }
}

void Paths::note_body(const Body* before, const Body* after) {
    if (used_.empty()) {
        return;
    }
    // All that a field knows of a body.
    const auto footprint = [&](const Body* body) {
        if (body == nullptr || !body->is_platform()) {
            return std::tuple(Rect{}, Layers{0}, BodyType::actor);
        }
        Rect rect = body->rect;
        rect.y1 =
            body->type() == BodyType::one_way ? rect.y0 + world_->lattice().y.tile() : rect.y1;
        return std::tuple(world_->lattice().cells_of(rect), body->layers, body->type());
    };
    const auto was = footprint(before);
    const auto is = footprint(after);
    if (was != is) {
        for (const auto& [cells, layers, type] : {was, is}) {
            note_change(cells, layers);
        }
    }
}

void Paths::forget() {
    for (const Order& used : used_) {
        fields_[used.field].make_stale();
    }
}

void Paths::plan(const Goal& goal, std::span<const Route> routes, const AgentKinds& kinds) {
    const Lattice& lattice = world_->lattice();
    const auto platforms =
        static_cast<Layers>(world_->solids().layers() | world_->one_ways().layers());
    const std::size_t first_used = used_.size();
    for (std::uint32_t route = goal.first_route; route != 0; route = routes[route].next) {
        const AgentKind& kind = kinds[routes[route].kind];
        const auto to_node = [](std::int32_t size, std::int32_t cells, const Axis& axis) {
            return (size - (cells - 1) * axis.tile()) / 2;
        };
        Guide& guide = guides_[route] = {
            .target = {goal.center.x - kind.size.x / 2, goal.center.y - kind.size.y / 2},
            .to_node = {to_node(kind.size.x, kind.cells.x, lattice.x),
                        to_node(kind.size.y, kind.cells.y, lattice.y)}};
        has_goals_ = has_goals_ || routes[route].agents > 0;
        if (routes[route].agents == 0 || !kind.finds_paths() || goal.path_range == 0) {
            continue;
        }
        fastest_ = std::max(fastest_, kind.def.speed);
        const FieldKey key{
            kind.cells, world_->tiles().materials().has_selective() ? kind.def.layers : 0,
            kind.def.collides_with & platforms, lattice.cell_at(goal.center), goal.path_range};
        const std::span known = std::span(used_).subspan(first_used);
        const auto same = std::ranges::find(known, key, &Order::key);
        guide.field = same != known.end() ? same->field : route;
        if (same == known.end()) {
            used_.push_back({route, key, goal.center});
        }
    }
}

void Paths::update(const Goals& goals, const AgentKinds& kinds, ThreadPool& pool) {
    const std::span<const Route> routes = goals.routes();
    grow_to_hold(guides_, routes.size() - 1);
    grow_to_hold(fields_, routes.size() - 1);
    grow_to_hold(scratch_, pool.cores() - 1);
    reserve_for(used_, routes.size());
    reserve_for(orders_, routes.size());

    orders_.swap(used_);
    used_.clear();
    has_goals_ = false;
    fastest_ = 0;
    for (const Goal& goal : goals.slots()) {
        plan(goal, routes, kinds);
    }
    // One that has fallen out of use hears of no change.
    for (const Order& old : orders_) {
        if (old.field >= routes.size() || routes[old.field].goal == 0 ||
            guides_[old.field].field != old.field) {
            fields_[old.field].make_stale();
        }
    }

    orders_.clear();
    for (const Order& used : used_) {
        if (!fields_[used.field].is_current(*world_, used.key, used.goal, scratch_.front())) {
            orders_.push_back(used);
        }
    }
    auto build = [&](TaskRange range) {
        const Order& order = orders_[range.first];
        // Not by thread, so that few fields need little scratch, however many threads there are.
        FieldScratch& scratch = scratch_[range.first % pool.cores()];
        fields_[order.field].build(*world_, order.key, order.goal, scratch);
    };
    auto finish = [](TaskRange) {}; // With one, the ranges take turns, and the loop may throw.
    pool.run(
        {orders_.size(), 1, Callback<TaskRange>::to(build), Callback<TaskRange>::to(finish), 2});
    // Next time, any of these may get the largest field.
    const std::span shared = std::span(scratch_).first(std::min(used_.size(), pool.cores()));
    for (const FieldScratch& scratch : shared) {
        shared.front().reserve_like(scratch);
    }
    for (FieldScratch& scratch : shared) {
        scratch.reserve_like(shared.front());
    }

    for (std::size_t route = 1; route < routes.size(); ++route) {
        if (Guide& guide = guides_[route]; routes[route].goal != 0 && guide.field != 0) {
            const NodeBytes& ways = fields_[guide.field].ways();
            guide.first_node = ways.nodes.corner();
            guide.columns = static_cast<std::uint32_t>(ways.nodes.width());
            guide.rows = static_cast<std::uint32_t>(ways.nodes.height());
            guide.ways = ways.bytes.data();
            guide.ends_short = !fields_[guide.field].reaches_goal();
        }
    }
}

// It heads for a node as it would for a goal that is as far off as its own.
SCREE_NOINLINE void Paths::lead_back(std::size_t index, const Guide& guide, std::size_t lane,
                                     Ways& ways) const {
    const Rect box = world_->agents().grid().rect_of(index);
    const Point goal = Rect::at(guide.target, {box.width(), box.height()}).center();
    const Point node =
        world_->lattice().cell_at({box.x0 + guide.to_node.x, box.y0 + guide.to_node.y});
    const std::optional<Offset> back = fields_[guide.field].way_back(*world_, box, node, goal);
    if (back && !back->is_zero()) {
        const Lattice& lattice = world_->lattice();
        const Offset to = back->scaled(std::sqrt(
            lattice.squared_length(ways.to_x[lane], ways.to_y[lane]) /
            lattice.squared_length(static_cast<double>(back->x), static_cast<double>(back->y))));
        ways.to_x[lane] = saturate(to.x);
        ways.to_y[lane] = saturate(to.y);
    }
}

SCREE_FLATTEN void Paths::find_courses(std::size_t first, std::size_t end,
                                       std::int32_t* courses) const {
    const BoxGrid& grid = world_->agents().grid();
    const std::int32_t* const xs = grid.column(BoxGrid::x);
    const std::int32_t* const ys = grid.column(BoxGrid::y);
    const std::int32_t* const statuses = grid.column(AgentStore::status);
    world_->lattice().with_axes([&](const auto& x, const auto& y) {
        for (std::size_t index = first; index < end; ++index) {
            const Guide& guide = guide_for(statuses[index]);
            const auto column = static_cast<std::uint32_t>(x.cell_of(xs[index] + guide.to_node.x) -
                                                           guide.first_node.x);
            const auto row = static_cast<std::uint32_t>(y.cell_of(ys[index] + guide.to_node.y) -
                                                        guide.first_node.y);
            if (column >= guide.columns || row >= guide.rows) {
                courses[index] = 0;
                continue;
            }
            // With no branch on the way, so that the cache misses overlap.
            const std::int32_t way = guide.ways[row * guide.columns + column];
            courses[index] = way | (int{way == 0} | int{guide.ends_short}) * lost_course;
        }
    });
}

void Paths::find_ways(std::size_t first, std::size_t count, const std::int32_t* courses,
                      Ways& ways) const {
    const BoxGrid& grid = world_->agents().grid();
    const std::int32_t* const xs = grid.column(BoxGrid::x) + first;
    const std::int32_t* const ys = grid.column(BoxGrid::y) + first;
    const std::int32_t* const statuses = grid.column(AgentStore::status) + first;
    const std::size_t padded = (count + widest_lanes - 1) / widest_lanes * widest_lanes;
    SCREE_UNROLL
    for (std::size_t lane = 0; lane < padded; ++lane) {
        const Point target = guide_for(statuses[lane]).target;
        ways.to_x[lane] = target.x - xs[lane];
        ways.to_y[lane] = target.y - ys[lane];
    }
    const std::size_t guided = courses != nullptr ? count : 0;
    std::int32_t all = 0;
    for (std::size_t lane = 0; lane < guided; ++lane) {
        ways.way[lane] = courses[first + lane] & ~lost_course;
        all |= ways.way[lane];
    }
    std::fill(ways.way + guided, ways.way + padded, 0);
    for (std::size_t lane = 0; (all & blocked_way) != 0 && lane < guided; ++lane) {
        if (ways.way[lane] == blocked_way) {
            lead_back(first + lane, guide_for(statuses[lane]), lane, ways);
        }
    }
}

} // namespace scree::detail
