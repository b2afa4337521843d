#pragma once

#include <cstdint>

namespace scree::detail {

/// The bits of a *way*, which is what a flow field says of one cell. With none, it goes straight.
inline constexpr std::int32_t left_way = 1;
inline constexpr std::int32_t right_way = 2;
inline constexpr std::int32_t up_way = 4;
inline constexpr std::int32_t down_way = 8;
inline constexpr std::int32_t direction_bits = left_way | right_way | up_way | down_way;
/// Beside a way along one axis there is a wall, above or left of it, or below or right of it.
inline constexpr std::int32_t wall_before_way = 16;
inline constexpr std::int32_t wall_after_way = 32;
inline constexpr std::int32_t direct_way = 64; ///< Straight at the goal is as good.
inline constexpr std::int32_t blocked_way = 128;

/// An agent's *course* is its way, and this bit if its field does not take it right to its goal.
inline constexpr std::int32_t lost_course = 256;

} // namespace scree::detail
