#pragma once

// The interface of the kernels that search a BoxGrid. The rules of kernels.hpp hold here.

#include "kernels/item_kernels.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

struct alignas(32) GridBox {
    std::int32_t min_x; ///< The far edges are exclusive.
    std::int32_t min_y;
    std::int32_t max_x;
    std::int32_t max_y;
    std::uint64_t id;
    std::uint32_t bucket; ///< Within its level.
};

/// Added to a coordinate before it is cut into cells, so that none is negative.
inline constexpr std::int32_t grid_bias = 1 << 30;

/// The boxes of one size in a BoxGrid. Each is in the cell of its top-left corner, and a cell is in
/// bucket (row * stride + column) & mask.
struct GridLevel {
    const GridBox* boxes;
    const std::uint32_t* starts; ///< Bucket b holds the boxes from starts[b] up to starts[b + 1].
    std::uint32_t mask;
    std::uint32_t stride;
    std::int32_t shift; ///< A cell's side is 2^shift subpixels, and no box is larger.
    std::int32_t largest_x;
    std::int32_t largest_y;
    std::uint32_t fullest; ///< No bucket has more boxes.
};

/// No more of a bucket's boxes than this push others. In a fuller one, a *pile*, they also stand in
/// for the rest, up to `heaviest_pile` in all.
inline constexpr std::uint32_t most_pushers = 16;
inline constexpr std::uint32_t heaviest_pile = 512;

inline constexpr std::size_t push_lanes = 256;

/// What each box gets from those that overlap it. They are whole numbers, so no order matters.
struct alignas(64) PushSums {
    std::int32_t x[push_lanes]; ///< In subpixels.
    std::int32_t y[push_lanes];
    std::int32_t contacts[push_lanes]; ///< Times `most_pushers`.
};

struct RepelJob {
    float subpixel_x; ///< In the game's units, like `max_push`.
    float subpixel_y;
    float aspect; ///< The square of a subpixel's height over its width.
    float max_push;
};

struct alignas(64) Pushes {
    float x[push_lanes]; ///< In the game's units.
    float y[push_lanes];
    LaneList pushed;
};

struct CrowdKernels {
    /// For `count` boxes from `first` on: adds what their own level does to `sums`, and turns those
    /// into pushes. Lists the lanes that have one.
    std::size_t (*repel)(const RepelJob& job, const GridLevel& level, std::uint32_t first,
                         std::size_t count, const PushSums& sums, Pushes& pushes);

    /// Sets the bit of each item of that size whose straight path may meet a box of the level, and
    /// of few others.
    void (*aim)(const GridLevel& level, std::int32_t width, std::int32_t height,
                const FlightLanes& from, const FlightLanes& to, std::size_t count,
                std::uint8_t* near);
};

} // namespace scree::detail
