#pragma once

#include "kernels/lanes/lane_math.hpp"
#include "kernels/sweep_kernels.hpp"

namespace scree::detail {

struct RowNumbers {
    float numbers[corridor_rows];
};

inline constexpr RowNumbers row_numbers = [] {
    RowNumbers table{};
    for (std::size_t row = 0; row < corridor_rows; ++row) {
        table.numbers[row] = static_cast<float>(row);
    }
    return table;
}();

/// A lane is a row of the map, and its bits are the columns.
template <Lanes L>
std::uint32_t corridor(const CorridorJob& shared_job, const std::uint8_t* bitmap,
                       CorridorRows& marked) {
    using Ints = typename L::Ints;
    const CorridorJob job = shared_job; // A local copy cannot alias the stores.
    std::uint32_t rows = 0;
    // A fixed count suits the widest lanes, where a loop's end would be guessed wrong.
    const std::size_t count = L::width >= 16 ? corridor_rows : job.rows;
    for (std::size_t at = 0; at < count; at += L::width) {
        const auto drift = L::load(row_numbers.numbers + at) * L::floats(job.per_row);

        const auto bit_at = [&](float column) SCREE_INLINE_LAMBDA {
            const auto within =
                L::least(L::greatest(drift + L::floats(column), L::floats(job.first_column)),
                         L::floats(job.end_column));
            return power_of_two<L>(L::round(within));
        };
        const Ints cells = L::load_bytes(bitmap + at) |
                           L::load_bytes(bitmap + job.strip_offsets[0] + at) << 8 |
                           L::load_bytes(bitmap + job.strip_offsets[1] + at) << 16 |
                           L::load_bytes(bitmap + job.strip_offsets[2] + at) << 24;
        const Ints passed = cells & (bit_at(job.end) - bit_at(job.start));
        L::store(marked.columns + at, passed);
        rows |= L::nonzero_bits(passed) << at;
    }
    return rows & ~0U >> (corridor_rows - job.rows);
}

} // namespace scree::detail
