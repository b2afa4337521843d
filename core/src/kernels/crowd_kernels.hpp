#pragma once

// The interface of the kernels that search a BoxGrid. The rules of kernels.hpp hold here.

#include "kernels/item_kernels.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// The `weight` of a box that stands for itself alone.
inline constexpr std::int32_t unit_weight = 16;

struct alignas(32) GridBox {
    std::int32_t min_x; ///< The far edges are exclusive.
    std::int32_t min_y;
    std::int32_t max_x;
    std::int32_t max_y;
    std::uint64_t id;
    std::uint32_t bucket; ///< Within its level. Until the grid is sorted, it is the size class.
    std::int32_t weight;  ///< How many boxes it pushes for. Those with none are last in a bucket.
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
    std::uint32_t fullest; ///< No bucket of any level has more boxes.
};

/// A bucket with more boxes than this is *crowded*, and only a sample of them has weight.
inline constexpr std::uint32_t roomy_bucket = 16;
inline constexpr std::uint32_t largest_sample = 64;

inline constexpr std::size_t push_lanes = 256;

/// What each box gets from those that overlap it. They are whole numbers, so no order matters.
struct alignas(64) PushSums {
    std::int32_t x[push_lanes]; ///< In subpixels.
    std::int32_t y[push_lanes];
    std::int32_t contacts[push_lanes]; ///< The sum of their weights.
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
    float contacts[push_lanes]; ///< How many boxes push it.
    LaneList pushed;
};

struct CrowdKernels {
    /// For `count` boxes from `first` on: adds what their own level does to `sums`, and turns those
    /// into pushes. Lists the lanes that have one.
    std::size_t (*repel)(const RepelJob& job, const GridLevel& level, std::uint32_t first,
                         std::size_t count, const PushSums& sums, Pushes& pushes);

    /// The shots' broad phase. Sets the bit of each item of that size whose straight path may meet
    /// a box of the level, and of few others.
    void (*cull_paths)(const GridLevel& level, std::int32_t width, std::int32_t height,
                       const CornerLanes& from, const FlightLanes& to, std::size_t count,
                       std::uint8_t* near);
};

} // namespace scree::detail
