#pragma once

// The interface of the kernels that sweep boxes. The rules of kernels.hpp hold here.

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

struct SweepKernels {
    /// Gives a key, sorted, for every candidate that the mover may enter, and few others.
    std::size_t (*rank)(const SweepJob& job, const CandidateLanes& candidates, std::size_t count,
                        HitKeys& sorted);

    /// Finds the marked cells in a band: a bit for each row that has any, and in `marked` a bit for
    /// each of them. `bitmap` is at the band's row 0 and column 0, and has `corridor_rows` to read.
    std::uint32_t (*corridor)(const CorridorJob& job, const std::uint8_t* bitmap,
                              CorridorRows& marked);
};

} // namespace scree::detail
