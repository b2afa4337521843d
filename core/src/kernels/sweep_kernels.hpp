#pragma once

// The interface of the kernels that sweep boxes. The rules of kernels.hpp hold here.

#include "kernels/tile_grid_job.hpp"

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

inline constexpr std::size_t widest_lanes = 16;
/// Their bodies' cache lines are still in the L1 cache when the moves are committed.
inline constexpr std::size_t actor_lanes = 128;

/// One axis of the lattice, as `Axis` converts it.
struct AxisJob {
    double subpixels_per_unit;
    double subpixel;
    double origin;
};

/// The full tiles of the materials that stop only these layers.
struct WallPlane {
    const std::uint8_t* bitmap;
    std::uint32_t blocks;
};
inline constexpr std::size_t most_wall_planes = 4;

/// What all the moves of one call share.
struct ActorJob {
    TileGridJob grid;                  ///< Only the first of its bitmaps to avoid is read.
    WallPlane walls[most_wall_planes]; ///< Their cells are not avoided.
    std::size_t wall_count;
    AxisJob x;
    AxisJob y;
    bool stops;        ///< At the first hit, rather than slide.
    bool steps;        ///< It has a `step_up`,
    bool nudges;       ///< or a `corner_nudge`.
    bool snaps_a_tile; ///< The floor snap reaches from one grid line to the next.
};

/// The bits of `ActorLanes::outcomes`. Each flag has a byte, as in a BodyPlace.
inline constexpr std::int32_t on_floor_bit = 1;
inline constexpr std::int32_t on_ceiling_bit = 1 << 8;
inline constexpr std::int32_t on_left_wall_bit = 1 << 16;
inline constexpr std::int32_t on_right_wall_bit = 1 << 24;
inline constexpr std::int32_t unsolved_outcome = -1;

/// Two values of `Footing`.
inline constexpr float footing_up = 1;
inline constexpr float footing_none = 2;

/// Actors and their moves. Entries up to a multiple of `widest_lanes` must be initialised.
struct alignas(64) ActorLanes {
    std::int32_t boxes[actor_lanes][4]; ///< Each a Rect.
    float motions[actor_lanes][2];      ///< In the game's units, and finite.
    std::uint8_t footings[actor_lanes];
    std::uint32_t layers[actor_lanes]; ///< Only read if the job has walls.

    // The results. The rest mean nothing where the outcome is `unsolved_outcome`.
    std::int32_t outcomes[actor_lanes];
    std::int32_t ends[actor_lanes][4]; ///< Each a Rect.
    float positions[actor_lanes][2];   ///< Their corners, in the game's units.
};

struct SweepKernels {
    /// Gives a key, sorted, for every candidate that the mover may enter, and few others.
    std::size_t (*rank)(const SweepJob& job, const CandidateLanes& candidates, std::size_t count,
                        HitKeys& sorted);

    /// Finds the marked cells in a band: a bit for each row that has any, and in `marked` a bit for
    /// each of them. `bitmap` is at the band's row 0 and column 0, and has `corridor_rows` to read.
    std::uint32_t (*corridor)(const CorridorJob& job, const std::uint8_t* bitmap,
                              CorridorRows& marked);

    /// Solves the moves that are short and near no tiles but full ones. It sees no bodies.
    void (*sweep_actors)(const ActorJob& job, ActorLanes& actors, std::size_t count);
};

} // namespace scree::detail
