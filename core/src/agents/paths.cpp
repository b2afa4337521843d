#include "agents/paths.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace scree::detail {

void Paths::note_change(const Rect& cells, LayerMask platform) {
    for (const Order& used : used_) {
        if (FlowField& field = fields_[used.field];
            ((used.key.collides_with | every_box) & platform) != 0 &&
            field.ways().nodes.overlaps(cells)) {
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
    grow_to_hold(scratch_, pool.size() - 1);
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
        fields_[order.field].build(*world_, order.key, order.goal, scratch_[range.thread]);
    };
    auto finish = [](TaskRange) {}; // With one, the loop may throw.
    pool.run(
        {orders_.size(), 1, Callback<TaskRange>::to(build), Callback<TaskRange>::to(finish), 2});

    for (std::size_t route = 1; route < routes.size(); ++route) {
        if (Guide& guide = guides_[route]; routes[route].goal != 0 && guide.field != 0) {
            const NodeBytes& ways = fields_[guide.field].ways();
            guide.first_node = ways.nodes.corner();
            guide.columns = static_cast<std::uint32_t>(ways.nodes.width());
            guide.rows = static_cast<std::uint32_t>(ways.nodes.height());
            guide.ways = ways.bytes.data();
        }
    }
}

// It heads for a node as it would for a goal that is as far off as its own.
SCREE_NOINLINE void Paths::lead_back(std::size_t index, const Guide& guide, Point node,
                                     std::size_t lane, Ways& ways) const {
    const Rect box = world_->agents().grid().rect_of(index);
    const Point goal = Rect::at(guide.target, {box.width(), box.height()}).center();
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

SCREE_FLATTEN void Paths::find_ways(std::size_t first, std::size_t count, Ways& ways) const {
    const BoxGrid& grid = world_->agents().grid();
    const std::int32_t* const xs = grid.column(BoxGrid::x) + first;
    const std::int32_t* const ys = grid.column(BoxGrid::y) + first;
    const std::int32_t* const statuses = grid.column(AgentStore::status) + first;
    const Guide* const guides = guides_.data();
    const auto guide_at = [&](std::size_t lane) -> const Guide& {
        return guides[static_cast<std::uint32_t>(statuses[lane]) >> route_shift];
    };
    SCREE_UNROLL
    for (std::size_t lane = 0; lane < count; ++lane) {
        const Point target = guide_at(lane).target;
        ways.to_x[lane] = target.x - xs[lane];
        ways.to_y[lane] = target.y - ys[lane];
    }
    if (used_.empty()) {
        std::fill_n(ways.way, count, 0);
        return;
    }

    // In two loops, so that the cache misses overlap.
    static constexpr std::uint8_t no_way = 0;
    std::array<const std::uint8_t*, actor_lanes> places;
    const auto node_at = [&](std::size_t lane, const auto& x, const auto& y) {
        const Point to_node = guide_at(lane).to_node;
        return Point{x.cell_of(xs[lane] + to_node.x), y.cell_of(ys[lane] + to_node.y)};
    };
    const Lattice& lattice = world_->lattice();
    lattice.with_axes([&](const auto& x, const auto& y) {
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Guide& guide = guide_at(lane);
            const Point node = node_at(lane, x, y);
            const auto column = static_cast<std::uint32_t>(node.x - guide.first_node.x);
            const auto row = static_cast<std::uint32_t>(node.y - guide.first_node.y);
            places[lane] = column < guide.columns && row < guide.rows
                               ? guide.ways + (row * guide.columns + column)
                               : &no_way;
            prefetch(places[lane]);
        }
    });
    for (std::size_t lane = 0; lane < count; ++lane) {
        ways.way[lane] = *places[lane];
        if (ways.way[lane] == blocked_way) [[unlikely]] {
            lead_back(first + lane, guide_at(lane), node_at(lane, lattice.x, lattice.y), lane,
                      ways);
        }
    }
}

} // namespace scree::detail
