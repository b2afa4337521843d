#pragma once

// The interface of the kernels that sort and search a BoxGrid. The rules of kernels.hpp hold here.

#include "kernels/item_kernels.hpp"
#include "kernels/sweep/sweep_job.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// What some boxes of a grid share.
struct GridShape {
    std::int32_t width;
    std::int32_t height;
    float lightness; ///< One over its mass, in any unit.
    std::uint32_t layers;
    std::uint32_t crowds_with; ///< Two boxes push each other if each names a layer of the other.
    std::int32_t is_sideways;  ///< It is pushed along x only.
    std::uint32_t count;       ///< Of its boxes.
    std::int32_t level;        ///< Which the last sort gave them.
};

/// An entry of `GridBoxes::shape` has an index in these bits. Above them is its *weight*, how many
/// boxes it pushes for, exclusive-or `unit_weight`. Those with none are last in their bucket.
inline constexpr std::int32_t shape_bits = 0xFFFFFF;
inline constexpr std::int32_t unit_weight = 4;

/// The x of an entry that holds no box. It is past the world, so no search meets it.
inline constexpr std::int32_t hole_x = (1 << 30) - 1;

/// A grid's arrays. Each may be read for `widest_lanes` entries past its last box.
struct GridBoxes {
    const std::int32_t* x; ///< Of the top-left corner.
    const std::int32_t* y;
    const std::int32_t* shape;
    const std::int32_t* id; ///< The low half.
    const std::int32_t* id_high;
    const GridShape* shapes;
    std::size_t shape_count;
    std::size_t only_shape;      ///< That all the boxes have, or `shape_count`.
    const std::uint32_t* starts; ///< Bucket b holds the boxes from starts[b] up to starts[b + 1].
    std::int32_t slack;          ///< No box has gone further, on either axis, since it was sorted.
};

/// Cuts one axis into cells: see `grid_cell`.
struct GridAxis {
    std::int32_t origin; ///< The least coordinate of a corner, when they were sorted.
    std::int32_t length; ///< From there to the greatest.
    std::int32_t shift;
    std::int32_t scale;
};

/// The boxes of like size in a grid. Each is in the cell of its top-left corner, and no box is
/// larger than a cell. A cell is in bucket `table + ((row * stride + column) & mask)`.
struct GridLevel {
    GridAxis x;
    GridAxis y;
    std::uint32_t table;
    std::uint32_t buckets;
    std::uint32_t mask; ///< All ones if every cell has a bucket to itself.
    std::uint32_t stride;
    std::int32_t largest_x;
    std::int32_t largest_y;
    std::uint32_t layers; ///< Of any of its boxes.
    std::uint32_t roomy;  ///< In a bucket with more boxes than this, only a sample has weight.
    bool crowds;          ///< Its boxes push others.
    bool has_piles;       ///< Some bucket is not roomy.
};

inline constexpr std::size_t push_lanes = 256;

/// What each box gets from those that overlap it. They are whole numbers, so no order matters.
struct alignas(64) PushSums {
    std::int32_t x[push_lanes + widest_lanes]; ///< In subpixels.
    std::int32_t y[push_lanes + widest_lanes];
    std::int32_t pressure_x[push_lanes + widest_lanes]; ///< The same, of their magnitudes.
    std::int32_t pressure_y[push_lanes + widest_lanes];
    std::int32_t contacts[push_lanes + widest_lanes]; ///< The sum of their weights.
};

struct RepelJob {
    float subpixel_x; ///< In the game's units.
    float subpixel_y;
    float aspect;                ///< The square of a subpixel's height over its width.
    bool has_layers;             ///< Some boxes that push others do not push each other.
    const std::int32_t* courses; ///< A column beside the grid's, or null: see ways.hpp.
};

struct alignas(64) Pushes {
    float x[push_lanes]; ///< In the game's units.
    float y[push_lanes];
    LaneList pushed;
};

struct CrowdKernels {
    /// Of the corners of the entries that are no holes. Its far edges are inclusive.
    Area (*bound_corners)(const GridBoxes& boxes, std::size_t count);

    /// Writes the bucket of each entry from `first` up to `end`, and `spare` for a hole.
    void (*find_buckets)(const GridBoxes& boxes, const GridLevel* levels, std::size_t level_count,
                         std::int32_t spare, std::size_t first, std::size_t end,
                         std::int32_t* buckets);

    /// Adds what their own level does to `count` boxes from `first` on, from that lane of `sums`.
    void (*repel)(const RepelJob& job, const GridBoxes& boxes, const GridLevel& level,
                  std::uint32_t first, std::size_t count, std::size_t lane, PushSums& sums);

    /// Turns sums into pushes of at most `max_push`, and lists the lanes that have one.
    std::size_t (*cut_pushes)(const RepelJob& job, float max_push, const PushSums& sums,
                              std::size_t count, Pushes& pushes);
};

} // namespace scree::detail
