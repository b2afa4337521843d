#pragma once

// The interface of the kernels that steer shots and find their targets. The rules of kernels.hpp
// hold here.

#include "kernels/crowd_kernels.hpp"
#include "kernels/item_kernels.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// A turn, clockwise on the screen. The cosine of a small angle would round to 1.
struct Turn {
    float sine;
    float cosine_less_one;
};

/// What half a substep does to one kind's velocities.
struct SteerJob {
    bool turns;
    bool changes_speed;
    Turn turn;
    float gain; ///< In speed.
    float max_speed;
};

/// Lengths are in subpixels of x on both axes.
struct HomingJob {
    std::int32_t center_x; ///< Of an item, from its corner.
    std::int32_t center_y;
    float aspect; ///< A subpixel's height over its width.
    float range_squared;
    std::uint32_t layers;
    Turn most;         ///< In a substep,
    bool is_unlimited; ///< unless that is half a circle or more.

    bool has_rivals; ///< Another search follows, which needs the aims' ids for its ties.

    LaneBits has_pierced; ///< The other items may hit every body.
    void* context;
    bool (*may_hit)(void* context, std::size_t lane, std::uint64_t body);
};

/// The nearest body of each item so far.
struct alignas(64) Aims {
    float x[flight_lanes]; ///< To its center, or zero.
    float y[flight_lanes];
    float distance_squared[flight_lanes]; ///< To its box. At first, the range's.
    std::uint64_t body[flight_lanes];     ///< At first, all ones.
};

/// Straight paths of items of one size. They are padded to a multiple of `widest_lanes`.
struct ShotPaths {
    struct alignas(64) Corners {
        std::int32_t x[flight_lanes + widest_lanes];
        std::int32_t y[flight_lanes + widest_lanes];
    };

    Corners from;
    Corners to;
    std::size_t count;
    std::int32_t width;
    std::int32_t height;
};

/// Some neighbours in a grid that may meet one item: a bit for each, from `first` on.
struct NearBoxes {
    std::uint32_t first;
    std::uint16_t bits;
    std::uint16_t lane;
};

inline constexpr std::size_t most_near_boxes = 4 * flight_lanes;

struct ShotKernels {
    void (*steer)(const SteerJob& job, FlightLanes& items, std::size_t count);

    /// Improves the aims with the boxes of a level. Of two that are equally near, the older counts.
    void (*find_aims)(const HomingJob& job, const GridBoxes& boxes, const GridLevel& level,
                      const FlightLanes& items, std::size_t count, Aims& aims);

    /// Turns the velocities towards their aims.
    void (*home)(const HomingJob& job, const Aims& aims, FlightLanes& items, std::size_t count);

    /// Writes the window of the cells that each of some boxes has passed over. If those fit none,
    /// or are at the map's edge, it is `large` and gets an empty window in the map's middle.
    void (*find_box_windows)(const TileJob& tiles, const GridBoxes& boxes, const Trails& trails,
                             std::size_t first, std::size_t count, PathWindows& windows,
                             LaneBits& large);

    /// Adds the paths whose window has a set cell in a bitmap.
    void (*flag_marked)(const std::uint8_t* bitmap, const PathWindows& paths, std::size_t count,
                        LaneBits& flagged);

    /// Writes the coarse corners that `find_near_boxes` reads. Returns the longest way that any of
    /// the boxes has gone on either axis.
    std::int32_t (*pack_corners)(const Trails& trails, std::size_t count, std::int32_t* corners);

    /// The shots' broad phase. Lists the boxes of a level that come within `reach` of each path's
    /// bounds, and returns how many entries that took. A path that is too long, or has too many, is
    /// added to `unlisted`.
    std::size_t (*find_near_boxes)(const GridBoxes& boxes, const GridLevel& level,
                                   const std::int32_t* corners, std::int32_t reach,
                                   const ShotPaths& paths, NearBoxes* near, LaneBits& unlisted);
};

} // namespace scree::detail
