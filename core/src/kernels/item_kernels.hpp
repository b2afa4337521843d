#pragma once

// The interface of the kernels that step and read items. The rules of kernels.hpp hold here.

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// Lanes in a page of free items. A lane's index fits a byte, and a page fits the L1 cache.
inline constexpr std::size_t flight_lanes = 256;
/// Lanes in a page of chasing items. Each magnet has its own pages, so they are small.
inline constexpr std::size_t chase_lanes = 64;

/// Room for a list of lanes, which is written up to 16 entries at a time.
struct LaneList {
    std::uint8_t lanes[flight_lanes + 16];
};

/// One kind's free flight over one span of time.
struct Ballistics {
    bool upright;   ///< Gravity points straight down and there is no drag: the cheap formula.
    float delta_vx; ///< The velocity that gravity adds.
    float delta_vy;
    float damping; ///< The share of velocity that drag leaves.
    float down_x;  ///< Gravity's direction, or zero.
    float down_y;
    float fall_cap;
    float late_weight; ///< The final velocity's share in the mean: a half without drag.
    float travel_x;    ///< Subpixels travelled per unit of mean velocity.
    float travel_y;
    float still_speed_squared; ///< At or under this a weightless item stops; else negative.
};

struct alignas(64) FlightLanes {
    std::int32_t x[flight_lanes]; ///< The top-left corner.
    std::int32_t y[flight_lanes];
    float vx[flight_lanes];
    float vy[flight_lanes];
};

/// A cell as two signed halves, so that one 16-bit vector operation works on both:
///
///     31      16 15       0
///     |   row   |  column  |
using PackedCell = std::int32_t;

/// Items whose path starts in a cell nearer than this to `center` are always flagged.
struct FlagCircle {
    PackedCell center;
    std::int32_t radius_squared;
};

struct FlightJob {
    Ballistics ballistics;
    /// Positions become 16.16 fixed-point cells: exactly when a tile has 2^16 subpixels, and else
    /// as position * to_cells - cell_margin, which is never past the true value.
    bool whole_cells;
    float to_cells_x;
    float to_cells_y;
    std::int32_t cell_margin;
    std::int32_t
        extent_x; ///< From that to the item's last subpixel, never short of the true value.
    std::int32_t extent_y;
    PackedCell least_cell; ///< Of the marked ring around the map.
    PackedCell greatest_cell;
    std::int32_t top_row; ///< Of the map. Above it, only upright items are sure to come back.
    std::int32_t
        strip_stride; ///< Bytes from one strip of the bitmap to the next: see OccupancyBitmap.
    const std::uint8_t* tile_bitmap;  ///< OccupancyBitmap::origin() of the tiles,
    const std::uint8_t* extra_bitmap; ///< and of other marks, or null.
    const FlagCircle* circles;
    std::size_t circle_count;
};

struct FlightResult {
    FlightLanes before; ///< `vx` is only written when the ballistics are not upright.
    LaneList flagged;
};

struct alignas(64) ChaseLanes {
    std::int32_t x[chase_lanes]; ///< The center.
    std::int32_t y[chase_lanes];
};

struct ChaseJob {
    std::int32_t target_x;
    std::int32_t target_y;
    float subpixel_x; ///< World units per subpixel. The three distances are in world units.
    float subpixel_y;
    float travel;
    float arrival_range; ///< Both ranges are tested before the move.
    float release_range;
};

/// A bit for each lane; those past the count are meaningless.
struct ChaseResult {
    std::uint64_t arrived;
    std::uint64_t released;
};

/// Inclusive at both ends.
struct PointRange {
    std::int32_t min_x;
    std::int32_t min_y;
    std::int32_t max_x;
    std::int32_t max_y;
};

struct ItemKernels {
    /// Moves `count` items as if nothing were in their way. Lists, in rising order, those that
    /// need a closer look: in a FlagCircle, come to a stop, too big or fast for one window, or
    /// over a marked cell. Only lanes that cross a grid line, or whose `recheck` bit is set,
    /// read the bitmap. `upcoming` is fetched into the cache meanwhile.
    std::size_t (*fly)(const FlightJob& job, FlightLanes& items, std::size_t count,
                       const std::uint8_t* recheck, const FlightLanes& upcoming,
                       FlightResult& result);

    /// Moves `count` items straight at a target, without overshoot.
    ChaseResult (*chase)(const ChaseJob& job, ChaseLanes& items, std::size_t count,
                         const ChaseLanes& upcoming, ChaseLanes& before);

    /// Lists the points in a range. The arrays are padded to a multiple of 16.
    std::size_t (*pick)(const PointRange& range, const std::int32_t* x, const std::int32_t* y,
                        std::size_t count, LaneList& picked);
};

} // namespace scree::detail
