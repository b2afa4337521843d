#pragma once

// What saving and restoring agree on. docs/determinism.md gives the layout. A released version's
// layout and codes never change: a change takes a new version, and restore keeps reading the old.

#include "terrain/rect.hpp"

#include <scree/items.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace scree::detail {

/// "SCREESAV" as little-endian bytes.
inline constexpr std::uint64_t save_magic = 0x5641534545524353U;
inline constexpr std::uint32_t save_version = 1;
inline constexpr std::size_t save_header_size = 28;

/// Stored as its own bytes, which are little-endian on every CPU that scree builds for.
template <class T>
concept SavedField = (std::is_arithmetic_v<T> && !std::same_as<T, bool>) || std::same_as<T, Vec2> ||
                     std::same_as<T, Point> || std::same_as<T, Rect> || std::same_as<T, CellRect>;

template <class Def>
concept KindDefLike = std::same_as<std::remove_const_t<Def>, ItemKindDef>;
template <class Def>
concept MagnetDefLike = std::same_as<std::remove_const_t<Def>, MagnetDef>;

/// Passes a definition's saved fields, in order, to a writer or a reader.
template <class Stream, KindDefLike Def> void transfer(Stream& stream, Def& def) {
    stream(def.size, def.gravity_scale, def.max_fall_speed, def.bounce, def.friction, def.drag,
           def.lifetime, def.pickup_delay, def.layers);
}
template <class Stream, MagnetDefLike Def> void transfer(Stream& stream, Def& def) {
    stream(def.center, def.pull_range, def.pickup_range, def.speed, def.release_range,
           def.attracts);
    stream.flag(def.collects);
}

} // namespace scree::detail
