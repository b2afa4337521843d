#pragma once

// Plain values, from C++ to C and back. An enumeration has the same numbers in both, and the core
// checks its range.

#include "base/checks.hpp"
#include "call.hpp"
#include "tiles/tile_shapes.hpp"

#include <scree/agents.hpp>
#include <scree/bodies.hpp>
#include <scree/items.hpp>

#include <optional>
#include <type_traits>

namespace scree::c {

inline scree_bool to_c(bool flag) {
    return flag ? 1 : 0;
}
template <class Enum>
requires std::is_enum_v<Enum> std::uint8_t to_c(Enum value) {
    return static_cast<std::uint8_t>(value);
}
template <class Tag, class Bits> Bits to_c(detail::Id<Tag, Bits> id) {
    return id.bits();
}

inline scree_vec2 to_c(Vec2 v) {
    return {v.x, v.y};
}
inline Vec2 to_cpp(scree_vec2 v) {
    return {v.x, v.y};
}
inline scree_box to_c(Box box) {
    return {to_c(box.position), to_c(box.size)};
}
inline Box to_cpp(scree_box box) {
    return {to_cpp(box.position), to_cpp(box.size)};
}
inline scree_cell to_c(Cell cell) {
    return {cell.column, cell.row};
}
inline Cell to_cpp(scree_cell cell) {
    return {cell.column, cell.row};
}
inline scree_cell_rect to_c(CellRect cells) {
    return {to_c(cells.first), cells.width, cells.height};
}
inline CellRect to_cpp(scree_cell_rect cells) {
    return {to_cpp(cells.first), cells.width, cells.height};
}

inline scree_tile to_c(Tile tile) {
    return {to_c(tile.shape()), tile.tag(), {}, tile.left_height(), tile.right_height()};
}

/// A C tile may hold anything, and a C++ one may not.
inline detail::Status read(const scree_tile& from, Tile& tile) {
    const auto shape = static_cast<Tile::Shape>(from.shape);
    SCREE_TRY(
        detail::check_enum("the tile's shape", shape, Tile::Shape::one_way_right, "tile shape"));
    if (shape == Tile::Shape::floor || shape == Tile::Shape::ceiling) {
        SCREE_TRY(detail::check_tile_heights(from.left_height, from.right_height));
    }
    tile = detail::tile_of(shape, from.left_height, from.right_height).with_tag(from.tag);
    return {};
}

inline scree_hit to_c(const Hit& hit) {
    return {hit.fraction, to_c(hit.normal), to_c(hit.point)};
}

inline scree_cast_hit to_c(const CastHit& hit) {
    return {.fraction = hit.fraction,
            .normal = to_c(hit.normal),
            .point = to_c(hit.point),
            .padding = {},
            .body = to_c(hit.body),
            .cell = to_c(hit.cell)};
}

inline scree_item_state to_c(const ItemState& item) {
    return {.center = to_c(item.center),
            .velocity = to_c(item.velocity),
            .kind = to_c(item.kind),
            .asleep = to_c(item.asleep),
            .padding = {},
            .user_data = item.user_data,
            .chasing = to_c(item.chasing)};
}

inline scree_item_event to_c(const ItemEvent& event) {
    return {.type = to_c(event.type),
            .padding = {},
            .kind = to_c(event.kind),
            .item = to_c(event.item),
            .user_data = event.user_data,
            .center = to_c(event.center),
            .magnet = to_c(event.magnet)};
}

inline scree_item_hit to_c(const ItemHit& hit) {
    return {.item = to_c(hit.item),
            .kind = to_c(hit.kind),
            .padding = {},
            .user_data = hit.user_data,
            .center = to_c(hit.center),
            .velocity = to_c(hit.velocity),
            .normal = to_c(hit.normal),
            .body = to_c(hit.body),
            .cell = to_c(hit.cell),
            .body_user_data = hit.body_user_data};
}

inline scree_body_event to_c(const BodyEvent& event) {
    return {.type = to_c(event.type),
            .padding = {},
            .body = to_c(event.body),
            .other = to_c(event.other)};
}

inline scree_agent_state to_c(const AgentState& agent) {
    return {.center = to_c(agent.center),
            .velocity = to_c(agent.velocity),
            .kind = to_c(agent.kind),
            .on_floor = to_c(agent.on_floor),
            .on_ceiling = to_c(agent.on_ceiling),
            .on_left_wall = to_c(agent.on_left_wall),
            .on_right_wall = to_c(agent.on_right_wall),
            .goal = to_c(agent.goal),
            .heading = to_c(agent.heading),
            .user_data = agent.user_data};
}

/// Hands a result to the caller, if there is one.
template <class Value, class Out> scree_status give(const Value& value, Out* out) {
    *out = to_c(value);
    return SCREE_OK;
}
template <class Value, class Out> scree_status give(const std::optional<Value>& value, Out* out) {
    return value ? give(*value, out) : SCREE_NONE;
}

} // namespace scree::c
