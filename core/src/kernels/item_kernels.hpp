#pragma once

// The interface of the kernels that step and read items. The rules of kernels.hpp hold here.

#include "kernels/tile_grid_job.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// Lanes in a page of free items. A lane's index fits a byte, and a page fits the L1 cache.
inline constexpr std::size_t flight_lanes = 256;
/// Lanes in a page of chasers or riders. Each magnet or platform has its own, so they are small.
inline constexpr std::size_t chase_lanes = 64;

/// Room for a list of lanes, which is written up to 16 entries at a time.
struct LaneList {
    std::uint8_t lanes[flight_lanes + 16];
};

/// One kind's free flight over one span of time.
struct Ballistics {
    bool upright;   ///< Gravity points straight down and there is no drag: the cheap formula.
    float delta_vx; ///< The velocity that gravity and wind add.
    float delta_vy;
    float damping; ///< The share of velocity that drag leaves.
    float down_x;  ///< The direction of gravity and wind together, or zero.
    float down_y;
    float fall_x; ///< That of gravity alone, along which the speed is capped.
    float fall_y;
    float fall_cap;
    float late_weight; ///< The final velocity's share in the mean: a half without drag.
    float travel_x;    ///< Subpixels travelled per unit of mean velocity.
    float travel_y;
    float still_speed_squared; ///< At or under this a weightless item stops; else negative.
};

/// How one kind meets surfaces over one substep. Lengths and speeds are in world units.
struct ContactRules {
    float seconds;
    float subpixel_x;
    float subpixel_y;
    float subpixels_per_unit_x;
    float subpixels_per_unit_y;
    float tile_width;
    float gravity; ///< Its strength.
    float bounce;
    float least_hop;       ///< A bounce that would rise less dies out,
    float rest_speed;      ///< and so does a slower one.
    float stop_speed;      ///< At or under this, an item that slides may come to rest.
    bool grips;            ///< Friction stops it dead.
    float friction_at_end; ///< The share of its speed that a whole substep of sliding takes,
    float friction_mean;   ///< and the share of its distance.
    std::int32_t belt_dx;  ///< Subpixels that the surface carries it in the substep.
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

struct ContactJob {
    Ballistics ballistics;
    ContactRules rules;
    TileGridJob grid;
    std::int32_t width; ///< Of the items.
    std::int32_t height;
    const FlagCircle* circles; ///< Around magnets.
    std::size_t circle_count;
};

/// What the contact kernel made of an item's substep.
enum class ContactEnd : std::int32_t {
    undecided, ///< The item is unchanged, and must take the general path.
    flew_freely,
    diverted,
    slides, ///< It ended along a floor.
    sleeps,
};

struct alignas(64) ContactEnds {
    std::int32_t ends[flight_lanes];
};

/// For sliding items: the FloorRun under each, field by field.
struct alignas(64) RunLanes {
    std::int32_t min_x[flight_lanes];
    std::int32_t max_x[flight_lanes];
    std::int32_t left_foot[flight_lanes];
    std::int32_t right_foot[flight_lanes];
    std::int32_t rise[flight_lanes];
    std::int32_t previous_x[flight_lanes]; ///< The corner before the last substep.
    std::int32_t previous_y[flight_lanes];
};

/// A coordinate in world units is (subpixels + origin) * subpixel.
struct WorldScale {
    double origin;
    double subpixel;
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

    /// Plays the whole substep of `count` items among full tiles, hits and all.
    void (*collide)(const ContactJob& job, FlightLanes& items, std::size_t count,
                    ContactEnds& ends);

    /// Moves `count` items along their runs. Lists, in rising order, and leaves unchanged, those
    /// that need a closer look: at the end of a run, slow, near a magnet, or with their `recheck`
    /// bit set.
    std::size_t (*slide)(const ContactJob& job, FlightLanes& items, RunLanes& runs,
                         std::size_t count, const std::uint8_t* recheck, LaneList& flagged);

    /// Moves `count` items straight at a target, without overshoot.
    ChaseResult (*chase)(const ChaseJob& job, ChaseLanes& items, std::size_t count,
                         const ChaseLanes& upcoming, ChaseLanes& before);

    /// Lists the points in a range. The arrays are padded to a multiple of 16.
    std::size_t (*pick)(const PointRange& range, const std::int32_t* x, const std::int32_t* y,
                        std::size_t count, LaneList& picked);

    /// Converts coordinates as Axis::to_world does. Both arrays are padded to a multiple of 16.
    void (*to_world)(WorldScale scale, const std::int32_t* subpixels, std::size_t count,
                     float* world);

    /// Takes each item's last move in free flight off `x` and `y`, which are padded likewise.
    /// The ballistics travel in world units.
    void (*retrace)(const Ballistics& ballistics, const FlightLanes& items, std::size_t count,
                    float* x, float* y);
};

} // namespace scree::detail
