#pragma once

#include "kernels/sweep/first_hit.hpp"

#include <concepts>
#include <cstdint>

namespace scree::detail {

/// What the rules of a slide steer: an actor's corner on its way, and the motion that it has left.
/// `LanePath` has an actor in each lane, and `SinglePath` one that goes any distance. Each call
/// acts on the lanes of its mask alone.
template <class Path>
concept SlidePath = Lanes<typename Path::Numbers> &&
    requires(Path path, typename Path::Numbers::Floats length, typename Path::Numbers::Mask lanes,
             const Line<typename Path::Numbers>& line) {
    { path.x() + path.y() + path.left_x() + path.left_y() } -> std::same_as<decltype(length)>;
    path.set_left(length, length, lanes);
    // Goes along a leg as far as its first hit. Each part of what is left only shrinks.
    { path.run(length, length, lanes) } -> std::same_as<LegHit<typename Path::Numbers>>;
    // `Line::gap`, after a motion along x.
    { path.gap_after(line, length) } -> std::same_as<decltype(length)>;
    path.log(length, lanes); // The last hit counts, on that face.
    { path.tile() } -> std::same_as<std::int32_t>;
    { path.stops() } -> std::same_as<bool>;
    { path.down() } -> std::same_as<decltype(length)>;
    { path.steepest() } -> std::same_as<float>; // `no_place` if any floor will do.
};

/// A leg may use up an axis without moving. A corner takes a few such legs, never so many.
inline constexpr float most_stalls = 8;

/// Those of some lanes that have another leg to go.
template <SlidePath Path, Lanes L = typename Path::Numbers>
SCREE_INLINE typename L::Mask still_going(const Path& path, typename L::Floats stalls,
                                          typename L::Mask lanes) {
    return lanes && stalls < L::floats(most_stalls) &&
           (path.left_x() != L::floats(0) || path.left_y() != L::floats(0));
}

/// 1 where a hit is below the actor, and -1 where it is above. Not for a wall.
template <Lanes L> SCREE_INLINE typename L::Floats vertical_side(const LegHit<L>& hit) {
    return L::select(hit.face == L::floats(slope_face), hit.line.side,
                     L::select(hit.face == L::floats(top_face), L::floats(1), L::floats(-1)));
}

} // namespace scree::detail
