#include "agents/flow_field.hpp"

#include "agents/field_walls.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"
#include "base/scatter.hpp"
#include "collision/ray.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <utility>

namespace scree::detail {
namespace {

// In the search, a node's low four bits gather the ways to the front. When the front reaches it,
// one way on each axis moves to the high four, so these two values are free for other uses.
constexpr std::uint8_t closed_node = (left_way | right_way) << 4;
constexpr std::uint8_t seed_node = (up_way | down_way) << 4;

std::int32_t reach_in_cells(const Axis& axis, double range) {
    return static_cast<std::int32_t>(std::min(range / axis.tile_length(), 0x1p16)) + 1;
}

/// Those in range, on the map or in a rim by which agents can go round it, and then a closed ring.
Rect nodes_for(const Lattice& lattice, const FieldKey& key) {
    const Rect in_range = Rect::at(key.goal, {1, 1})
                              .grown(reach_in_cells(lattice.x, to_double(key.range)),
                                     reach_in_cells(lattice.y, to_double(key.range)));
    const Rect cells = in_range.clipped(lattice.map_cells.grown(1, 1));
    return cells.is_empty() ? Rect{} : cells.grown(key.block.x, key.block.y);
}

/// The most of those, wherever the goal is.
std::int64_t most_nodes(const Lattice& lattice, float range, Point margin) {
    const auto side = [range](const Axis& axis, std::int64_t cells) {
        return std::min<std::int64_t>(2 * reach_in_cells(axis, to_double(range)) + 1, cells);
    };
    return (side(lattice.x, lattice.map_cells.width()) + margin.x) *
           (side(lattice.y, lattice.map_cells.height()) + margin.y);
}

/// Closes the blocked nodes, and those out of range.
void open_search(const Lattice& lattice, const FieldKey& key, const NodeBytes& walls,
                 std::vector<std::uint8_t>& search) {
    const Rect& nodes = walls.nodes;
    const Rect inner{nodes.x0 + 1, nodes.y0 + 1, nodes.x1 - key.block.x, nodes.y1 - key.block.y};
    const double range =
        to_double(key.range) + std::max(lattice.x.tile_length(), lattice.y.tile_length());
    const double middle_x = key.goal.x - (key.block.x - 1) / 2.0;
    const double middle_y = key.goal.y - (key.block.y - 1) / 2.0;
    search.assign(walls.bytes.size(), closed_node);
    for (std::int32_t row = inner.y0; row < inner.y1; ++row) {
        const double rise = (row - middle_y) * lattice.y.tile_length();
        if (std::abs(rise) > range) {
            continue;
        }
        const double run = std::sqrt(range * range - rise * rise) / lattice.x.tile_length();
        const auto first = static_cast<std::int32_t>(
            std::clamp<double>(std::ceil(middle_x - run), inner.x0, inner.x1));
        const auto end = static_cast<std::int32_t>(
            std::clamp<double>(std::floor(middle_x + run) + 1, first, inner.x1));
        const std::size_t offset = walls.offset_of({first, row});
        std::ranges::transform(
            std::span(walls.bytes).subspan(offset, static_cast<std::size_t>(end - first)),
            &search[offset], [](std::uint8_t wall) -> std::uint8_t {
                return (wall & blocked_way) != 0 ? closed_node : 0;
            });
    }
}

/// Breadth first, from the nodes in `front`, and without a branch for each.
template <bool HasOneWay> void search_from_front(FieldScratch& scratch) {
    std::uint8_t* const nodes = scratch.search.data();
    const std::uint8_t* const walls = scratch.walls.bytes.data();
    const auto stride = static_cast<std::uint32_t>(scratch.walls.nodes.width());
    for (std::size_t count = scratch.front.size(); count > 0;) {
        grow_to_hold(scratch.next_front, 4 * count);
        std::uint32_t* const next = scratch.next_front.data();
        std::size_t added = 0;
        grow_to_hold(scratch.front, count);
        const std::uint32_t* const front = scratch.front.data();
        // All of a node's loads come before its stores, whose addresses they would wait for.
        for (std::size_t at = 0, node = front[0]; at < count; ++at) {
            const unsigned open = HasOneWay ? ~unsigned{walls[node]} : ~0U;
            const std::array<std::size_t, 4> from{node - stride, node - 1, node + 1, node + stride};
            const std::array<unsigned, 4> known{nodes[from[0]], nodes[from[1]], nodes[from[2]],
                                                nodes[from[3]]};
            node = front[at + 1];
            const auto reach = [&](std::size_t side, unsigned way) {
                nodes[from[side]] = static_cast<std::uint8_t>(known[side] | (way & open));
                next[added] = static_cast<std::uint32_t>(from[side]);
                added += known[side] == 0 && (way & open) != 0 ? 1U : 0U;
            };
            reach(0, down_way);
            reach(1, right_way);
            reach(2, left_way);
            reach(3, up_way);
        }
        scatter({reinterpret_cast<const std::int32_t*>(next), added}, [nodes](std::uint32_t,
                                                                              std::uint32_t node) {
            const unsigned ways = nodes[node];
            nodes[node] =
                static_cast<std::uint8_t>((ways & ~((ways & (left_way | up_way)) << 1U)) << 4U);
        });
        scratch.front.swap(scratch.next_front);
        count = added;
    }
}

/// Keeps ways from cutting corners, and notes the walls beside them. Compilers put it in vectors.
SCREE_NOINLINE void write_ways(const std::uint8_t* __restrict search,
                               const std::uint8_t* __restrict walls, std::ptrdiff_t count,
                               std::ptrdiff_t stride, std::uint8_t* __restrict ways) {
    using Byte = std::uint8_t;
    const auto ones_if = [](bool condition) { return static_cast<Byte>(condition ? 0xFF : 0); };
    const auto pick = [](Byte mask, Byte a, Byte b) {
        return static_cast<Byte>((a & mask) | (b & ~mask));
    };
    for (std::ptrdiff_t at = stride + 1; at < count - stride - 1; ++at) {
        const auto state = static_cast<Byte>(search[at] & 0xF0);
        const auto way = static_cast<Byte>(state >> 4 & ones_if(state != closed_node) &
                                           ones_if(state != seed_node));
        const Byte goes_left = ones_if((way & left_way) != 0);
        const Byte goes_up = ones_if((way & up_way) != 0);
        const Byte is_level = ones_if((way & (left_way | right_way)) != 0);
        const Byte is_upright = ones_if((way & (up_way | down_way)) != 0);

        const Byte* const above = walls + at - stride;
        const Byte* const below = walls + at + stride;
        const Byte ahead_above = pick(goes_left, above[-1], above[1]);
        const Byte ahead_below = pick(goes_left, below[-1], below[1]);
        // Where two routes meet, the node across may lead back to this one.
        const auto across = static_cast<Byte>(
            pick(goes_up, pick(goes_left, search[at - stride - 1], search[at - stride + 1]),
                 pick(goes_left, search[at + stride - 1], search[at + stride + 1])) &
            0xF0);
        const auto leads_on =
            static_cast<Byte>(ones_if((across & ~state) == 0) | ones_if(across == seed_node));
        const auto is_diagonal =
            static_cast<Byte>(is_level & is_upright & leads_on &
                              ones_if(pick(goes_up, ahead_above, ahead_below) == 0));
        const Byte before = pick(is_level, ahead_above | above[0],
                                 pick(goes_up, above[-1], below[-1]) | walls[at - 1]);
        const Byte after = pick(is_level, ahead_below | below[0],
                                pick(goes_up, above[1], below[1]) | walls[at + 1]);
        const auto beside = static_cast<Byte>((ones_if(before != 0) & wall_before_way) |
                                              (ones_if(after != 0) & wall_after_way));
        const auto straight = static_cast<Byte>(pick(is_level, way & (left_way | right_way), way) |
                                                (beside & (is_level | is_upright)));
        ways[at] = static_cast<Byte>(pick(is_diagonal, way, straight) | (walls[at] & blocked_way) |
                                     (ones_if(state == seed_node) & direct_way));
    }
}

/// Where the ways lead towards the source on both axes, so does a straight line, and as far as it
/// keeps to such nodes it is as short a way. That holds for all that have the goal in plain sight,
/// and it keeps a crowd in the open from draining into the goal's row and column.
void mark_direct(const Rect& source, NodeBytes& ways) {
    const Rect& nodes = ways.nodes;
    for (std::int32_t row = nodes.y0; row < nodes.y1; ++row) {
        const std::int32_t upright = row < source.y0 ? down_way : row >= source.y1 ? up_way : 0;
        const auto mark = [&](std::int32_t first, std::int32_t end, std::int32_t level) {
            const auto direct = static_cast<std::uint8_t>(upright | level);
            for (std::uint8_t& way :
                 std::span(ways.bytes)
                     .subspan(ways.offset_of({first, row}),
                              static_cast<std::size_t>(direct != 0 ? end - first : 0))) {
                way = static_cast<std::uint8_t>(way == direct ? way | direct_way : way);
            }
        };
        mark(nodes.x0, source.x0, right_way);
        mark(source.x0, source.x1, 0);
        mark(source.x1, nodes.x1, left_way);
    }
}

/// Whether a field's blocked nodes are just those.
bool has_walls(const NodeBytes& ways, const NodeBytes& walls) {
    return ways.nodes == walls.nodes &&
           (std::inner_product(ways.bytes.begin(), ways.bytes.end(), walls.bytes.begin(),
                               std::uint8_t{0}, std::bit_or<std::uint8_t>{},
                               std::bit_xor<std::uint8_t>{}) &
            blocked_way) == 0;
}

Rect block_area(const Lattice& lattice, Point node, Point block) {
    return lattice.area_of(Rect::at(node, block));
}

} // namespace

void FieldScratch::reserve_like(const FieldScratch& other) {
    walls.bytes.reserve(other.walls.bytes.capacity());
    search.reserve(other.search.capacity());
    seeds.reserve(other.seeds.capacity());
    // The search swaps these two.
    const std::size_t widest = std::max(other.front.capacity(), other.next_front.capacity());
    front.reserve(widest);
    next_front.reserve(widest);
}

std::int64_t FlowField::cell_count(const Lattice& lattice, float range) {
    return most_nodes(lattice, range, {0, 0});
}

CollisionView FlowField::terrain(const CollisionWorld& world) const {
    return CollisionView(
        world, {.layers = key_.collides_with, .own_layers = key_.layers, .world_edge = false});
}

bool FlowField::find_seeds(const CollisionWorld& world, Point goal, const NodeBytes& nodes,
                           std::vector<Point>& seeds) const {
    const Point block = key_.block;
    const Rect inner{nodes.nodes.x0 + 1, nodes.nodes.y0 + 1, nodes.nodes.x1 - block.x,
                     nodes.nodes.y1 - block.y};
    const auto add_free = [&](const Rect& wanted, auto accept) {
        const Rect area = wanted.clipped(inner);
        for (std::int32_t row = area.y0; row < area.y1; ++row) {
            for (std::int32_t column = area.x0; column < area.x1; ++column) {
                if ((nodes.at({column, row}) & blocked_way) == 0 && accept(Point{column, row})) {
                    seeds.push_back({column, row});
                }
            }
        }
    };

    // The blocks that hold the goal. One off the map is reached from the rim.
    seeds.clear();
    const Rect rim = world.lattice().map_cells.grown(1, 1);
    const Rect holding =
        Rect::at(key_.goal, {1, 1}).moved_into(rim).swept({1 - block.x, 1 - block.y});
    add_free(holding, [](Point) { return true; });
    if (!seeds.empty()) {
        return true;
    }
    // Or else the nearest around it, and if it can be, those that no wall parts from it.
    CollisionView view = terrain(world);
    view.filter().one_way = false;
    const auto is_open = [&](Point node) {
        return !first_ray_hit(
            view, goal, offset_between(goal, block_area(world.lattice(), node, block).center()));
    };
    constexpr std::int32_t deepest = 8;
    for (const bool needs_sight : {!obstacle_around(view, goal), false}) {
        for (std::int32_t depth = 1; depth <= deepest && seeds.empty(); ++depth) {
            add_free(holding.grown(depth, depth),
                     [&](Point node) { return !needs_sight || is_open(node); });
        }
    }
    return false;
}

bool FlowField::is_current(const CollisionWorld& world, const FieldKey& key, Point goal,
                           FieldScratch& scratch) const {
    if (is_stale_ || key != key_ || reaches_goal_) {
        return !is_stale_ && key == key_;
    }
    find_seeds(world, goal, ways_, scratch.seeds);
    return scratch.seeds == seeds_;
}

void FlowField::build(const CollisionWorld& world, const FieldKey& key, Point goal,
                      FieldScratch& scratch) {
    const bool keeps_key = std::exchange(is_built_, false) && key == key_;
    is_stale_ = true;
    key_ = key;
    // So that a goal which moves allocates nothing.
    const auto most = static_cast<std::size_t>(
        most_nodes(world.lattice(), key.range, {2 * key.block.x + 2, 2 * key.block.y + 2}));
    for (std::vector<std::uint8_t>* bytes : {&ways_.bytes, &scratch.walls.bytes, &scratch.search}) {
        bytes->reserve(most);
    }
    seeds_.reserve(static_cast<std::size_t>(key.block.x + 2) *
                   static_cast<std::size_t>(key.block.y + 2));
    scratch.seeds.reserve(seeds_.capacity());

    NodeBytes& walls = scratch.walls;
    walls.nodes = nodes_for(world.lattice(), key);
    walls.bytes.assign(static_cast<std::size_t>(walls.nodes.width()) *
                           static_cast<std::size_t>(walls.nodes.height()),
                       0);
    const bool had_one_way =
        std::exchange(has_one_way_, !walls.bytes.empty() && mark_walls(world, key, walls));
    reaches_goal_ = find_seeds(world, goal, walls, scratch.seeds);
    // After most rewinds, and edits such as flowing water, the walls are what they were.
    if (!keeps_key || had_one_way || has_one_way_ || scratch.seeds != seeds_ ||
        !has_walls(ways_, walls)) {
        seeds_ = scratch.seeds;
        search(world.lattice(), scratch);
    }
    is_built_ = true;
    is_stale_ = false;
}

void FlowField::search(const Lattice& lattice, FieldScratch& scratch) {
    ways_.nodes = scratch.walls.nodes;
    ways_.bytes.resize(scratch.walls.bytes.size());
    std::ranges::transform(scratch.walls.bytes, ways_.bytes.begin(), [](std::uint8_t wall) {
        return static_cast<std::uint8_t>(wall & blocked_way);
    });
    if (seeds_.empty()) {
        return;
    }
    open_search(lattice, key_, scratch.walls, scratch.search);
    scratch.front.clear();
    Rect source = nowhere;
    for (const Point seed : seeds_) {
        scratch.front.push_back(static_cast<std::uint32_t>(ways_.offset_of(seed)));
        scratch.search[scratch.front.back()] = seed_node;
        source = source.joined(Rect::at(seed, {1, 1}));
    }
    has_one_way_ ? search_from_front<true>(scratch) : search_from_front<false>(scratch);
    write_ways(scratch.search.data(), scratch.walls.bytes.data(), std::ssize(ways_.bytes),
               ways_.nodes.width(), ways_.bytes.data());
    mark_direct(source, ways_);
}

SCREE_NOINLINE std::optional<Offset>
FlowField::way_back(const CollisionWorld& world, const Rect& box, Point node, Point goal) const {
    const Lattice& lattice = world.lattice();
    struct Exit {
        double squared_length;
        Offset motion;
    };
    std::array<Exit, 9> exits;
    std::size_t count = 0;
    for (std::int32_t at = 0; at < std::ssize(exits); ++at) {
        if (const Point next{node.x + at % 3 - 1, node.y + at / 3 - 1};
            (ways_.at(next) & ~blocked_way) != 0) {
            const Rect block = block_area(lattice, next, key_.block);
            const Offset motion = box.limited_to(block, {0, 0});
            // In order, and of equal ones the first.
            const Exit exit{lattice.squared_length(static_cast<double>(motion.x),
                                                   static_cast<double>(motion.y)),
                            motion};
            std::size_t place = count++;
            for (; place > 0 && exit.squared_length < exits[place - 1].squared_length; --place) {
                exits[place] = exits[place - 1];
            }
            exits[place] = exit;
        }
    }
    const CollisionView view = terrain(world);
    const bool is_near =
        Rect::at(node, key_.block).grown(2, 2).contains(Rect::at(key_.goal, {1, 1}));
    if (count == 0 ||
        (is_near && !first_ray_hit(view, box.center(), offset_between(box.center(), goal)))) {
        return std::nullopt;
    }
    for (const Exit& exit : std::span(exits.data(), count)) {
        if (!first_hit(view, box, exit.motion)) {
            return exit.motion;
        }
    }
    return std::nullopt;
}

} // namespace scree::detail
