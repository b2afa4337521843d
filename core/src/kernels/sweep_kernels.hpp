#pragma once

// The interface of the kernels that sweep boxes. The rules of kernels.hpp hold here.

#include "kernels/sweep/sweep_job.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

inline constexpr std::size_t max_candidates = 256;

/// Obstacles' bounding boxes. Entries up to the next multiple of 16 must be initialised.
struct alignas(64) CandidateLanes {
    std::int32_t min_x[max_candidates];
    std::int32_t min_y[max_candidates];
    std::int32_t max_x[max_candidates];
    std::int32_t max_y[max_candidates];
};

struct SweepJob {
    std::int32_t min_x; ///< The mover.
    std::int32_t min_y;
    std::int32_t max_x;
    std::int32_t max_y;
    float motion_x;
    float motion_y;
};

/// A key's low byte is a candidate's index. The rest, read as a float, is never later than the
/// fraction at which the mover enters that candidate.
struct alignas(64) HitKeys {
    std::int32_t keys[max_candidates];
};

inline constexpr std::size_t corridor_rows = 32;
/// 2^30 is the largest power of two that a float converts to in a signed lane.
inline constexpr std::int32_t corridor_columns = 30;

/// A slanted band across the bitmap. In row r it covers the columns from `start + r * per_row` up
/// to `end + r * per_row`, both rounded, and cut to those from `first_column` up to `end_column`.
struct CorridorJob {
    std::size_t rows;
    std::int32_t strip_offsets[3]; ///< Of columns 8, 16 and 24, or of any strip if not needed.
    float start;
    float end;
    float per_row;
    float first_column;
    float end_column;
};

struct alignas(64) CorridorRows {
    std::int32_t columns[corridor_rows];
};

/// Their bodies' cache lines are still in the L1 cache when the moves are committed.
inline constexpr std::size_t actor_lanes = 256;

/// The layout of a CellMarks: strips of 64 columns, each with a word for each row.
inline constexpr int mark_shift = 17; ///< A cell's side is two tiles, or a little more.
inline constexpr std::int32_t mark_columns = 512;
inline constexpr std::int32_t mark_rows = 256;
inline constexpr std::int32_t mark_reach = 2 << mark_shift; ///< The longest side of a small area.
inline constexpr std::int32_t large_area_mark = mark_columns * mark_rows; ///< It is always set.

/// One axis of the lattice, as `Axis` converts it.
struct AxisJob {
    double subpixels_per_unit;
    double subpixel;
    double origin;
};

/// What all the moves of one call share.
struct ActorJob {
    TileJob tiles;
    AxisJob x;
    AxisJob y;
    float aspect;     ///< A subpixel's height over its width.
    float floor_snap; ///< In subpixels, like the next.
    float step_up;
    float steepest; ///< The most that a floor may rise over a tile, or `no_place`.
    bool nudges;
    bool stops; ///< At the first hit, rather than slide.
    bool drops_through;
    bool reads_boxes; ///< Or else the moves are given in subpixels.
    bool wants_areas;
    bool wants_positions;
};

/// The bits of `ActorLanes::outcomes`. Each flag has a byte, as in a BodyPlace.
inline constexpr std::int32_t on_floor_bit = 1;
inline constexpr std::int32_t on_ceiling_bit = 1 << 8;
inline constexpr std::int32_t on_left_wall_bit = 1 << 16;
inline constexpr std::int32_t on_right_wall_bit = 1 << 24;
inline constexpr std::int32_t unsolved_outcome = -1;

/// The bits of `ActorLanes::flags`. The first two are values of `Footing`.
inline constexpr std::int32_t hangs_flag = 1;
inline constexpr std::int32_t top_down_flag = 2;
inline constexpr std::int32_t ignores_one_way_flag = 4;
inline constexpr std::int32_t ghost_flag = 8; ///< No tile stops it. It must not meet bodies.

/// Actors and their moves. Entries up to a multiple of `widest_lanes` must be initialised.
struct alignas(64) ActorLanes {
    std::int32_t boxes[actor_lanes][4]; ///< Each a Rect.
    float motions[actor_lanes][2];      ///< In the game's units, and finite.

    // The same moves, in whole subpixels.
    std::int32_t x[actor_lanes];
    std::int32_t y[actor_lanes];
    float width[actor_lanes];
    float height[actor_lanes];
    float dx[actor_lanes];
    float dy[actor_lanes];

    std::int32_t flags[actor_lanes];
    std::int32_t layers[actor_lanes];

    // The results. The rest mean nothing where the outcome is `unsolved_outcome`.
    std::int32_t outcomes[actor_lanes];
    std::int32_t made_x[actor_lanes];
    std::int32_t made_y[actor_lanes];
    float positions[actor_lanes][2]; ///< Where their corners end, in the game's units.

    // No body outside this area has a say in a solved move.
    std::int32_t min_x[actor_lanes];
    std::int32_t min_y[actor_lanes];
    std::int32_t max_x[actor_lanes];
    std::int32_t max_y[actor_lanes];
    std::int32_t mark_bits[actor_lanes]; ///< Of that area, in any CellMarks.
};

struct NearBodyList {
    std::size_t count;
    NearBody bodies[most_near_bodies];
};

/// Some lanes of an ActorLanes, and the bodies in the area of each.
struct BodiesNearActors {
    std::size_t count;
    std::uint8_t lanes[actor_lanes];
    NearBodyList lists[actor_lanes];
};

struct SweepKernels {
    /// Gives a key, sorted, for every candidate that the mover may enter, and few others.
    std::size_t (*rank)(const SweepJob& job, const CandidateLanes& candidates, std::size_t count,
                        HitKeys& sorted);

    /// Finds the marked cells in a band: a bit for each row that has any, and in `marked` a bit for
    /// each of them. `bitmap` is at the band's row 0 and column 0, and has `corridor_rows` to read.
    std::uint32_t (*corridor)(const CorridorJob& job, const std::uint8_t* bitmap,
                              CorridorRows& marked);

    /// Solves short moves among the tiles. Given `bodies`, it solves their lanes anew, among both.
    void (*sweep_actors)(const ActorJob& job, ActorLanes& actors, std::size_t count,
                         const BodiesNearActors* bodies);
};

} // namespace scree::detail
