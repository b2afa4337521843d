#pragma once

// Finds the cells around a mover in each lane. A *window* is one load from an occupancy bitmap:
// four rows of eight columns.

#include "kernels/lanes/lane_math.hpp"
#include "kernels/sweep/sweep_job.hpp"

namespace scree::detail {

/// Floor division by the tile, for any coordinate of the world.
template <Lanes L>
SCREE_INLINE typename L::Ints cell_at(typename L::Ints position, std::int32_t tile) {
    if (tile == 0x10000) {
        return position >> 16 | (L::width == 1 ? L::ones_if_negative(position) << 16 : L::ints(0));
    }
    const auto nearest = L::round(L::to_floats(position) * L::floats(1 / static_cast<float>(tile)));
    return nearest + L::ones_if_negative(position - L::multiply(nearest, L::ints(tile)));
}

/// A window's bits for its columns from `first` to `last` (0 to 7), in its rows up to `last_row`
/// (0 to 3). Cell (c, r) is bit 8 * r + c.
template <Lanes L>
SCREE_INLINE typename L::Ints window_mask(typename L::Ints first, typename L::Ints last,
                                          typename L::Ints last_row) {
    if constexpr (ShiftingLanes<L>) {
        // Borrows between the bytes cancel out.
        return (L::shift_left(L::ints(0x02020202), last) -
                L::shift_left(L::ints(0x01010101), first)) &
               ~L::shift_left(L::ints(~0xFF), last_row << 3);
    } else {
        const auto row = (power_of_two<L>(last) << 1) - power_of_two<L>(first);
        const auto two_rows = row | row << 8;
        return (two_rows | two_rows << 16) & ((power_of_two<L>(last_row << 3) << 8) - L::ints(1));
    }
}

/// Where in a bitmap the window with that cell starts. Columns, rows and the stride fit 16 bits.
template <Lanes L>
SCREE_INLINE typename L::Ints window_offset(const TileJob& job, typename L::Ints column,
                                            typename L::Ints row) {
    return L::dot_pairs((column & L::ints(0xFFFC)) | row << 16,
                        L::ints(job.strip_stride / 4 | 1 << 16));
}

/// A box in each lane. Its corner is the origin of a list's places.
template <Lanes L> struct Mover {
    typename L::Ints x;
    typename L::Ints y;
    typename L::Floats width;
    typename L::Floats height;
    typename L::Ints layers;
};

/// The places, from a list's origin, that a mover's corner may take. Both ends are included.
template <Lanes L> struct Span {
    using Floats = typename L::Floats;

    [[nodiscard]] SCREE_INLINE static Span of_leg(Floats x, Floats y, Floats dx, Floats dy) {
        const Floats zero = L::floats(0);
        return {x + L::least(dx, zero), y + L::least(dy, zero), x + L::greatest(dx, zero),
                y + L::greatest(dy, zero)};
    }
    [[nodiscard]] SCREE_INLINE Span grown(Floats x, Floats y) const {
        return {left - x, top - y, right + x, bottom + y};
    }
    [[nodiscard]] SCREE_INLINE typename L::Mask contains(const Span& inner) const {
        return left <= inner.left && inner.right <= right && top <= inner.top &&
               inner.bottom <= bottom;
    }

    Floats left;
    Floats top;
    Floats right;
    Floats bottom;
};

/// The cells that a span covers, as up to so many windows.
template <Lanes L, int Across = 2, int Down = 4> class Windows {
public:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    struct Window {
        Ints offset;         ///< In a bitmap, and safe to read in every lane.
        Ints cells;          ///< The bits that are wanted.
        std::int32_t column; ///< From the first window.
        std::int32_t row;
    };

    SCREE_INLINE void locate(const TileJob& job, const Mover<L>& mover, const Span<L>& span,
                             Mask active) {
        const auto edge = [](Ints origin, Floats place) SCREE_INLINE_LAMBDA {
            return origin + L::round(clamp<L>(place, no_place));
        };
        const Ints min_x = edge(mover.x, span.left);
        const Ints min_y = edge(mover.y, span.top);
        const Ints max_x = edge(mover.x, span.right + mover.width);
        const Ints max_y = edge(mover.y, span.bottom + mover.height);
        const Ints outside =
            L::ones_if_negative((min_x - L::ints(job.min_x)) | (L::ints(job.max_x) - max_x) |
                                (min_y - L::ints(job.min_y)) | (L::ints(job.max_y) - max_y));
        column_ = cell_at<L>(min_x & ~outside, job.tile_x);
        row_ = cell_at<L>(min_y & ~outside, job.tile_y);
        const Ints strip = column_ & L::ints(~3);
        last_column_ = L::to_floats(cell_at<L>(max_x - L::ints(1), job.tile_x) - strip);
        last_row_ = L::to_floats(cell_at<L>(max_y - L::ints(1), job.tile_y) - row_);
        fits_ = and_not<L>(active && last_column_ < L::floats(8 * Across) &&
                               last_row_ < L::floats(4 * Down),
                           is_nonzero<L>(outside));
        last_column_ = L::select(fits_, last_column_, L::floats(-1));
        last_row_ = L::select(fits_, last_row_, L::floats(-1));

        const Floats tile_x = L::floats(static_cast<float>(job.tile_x));
        const Floats tile_y = L::floats(static_cast<float>(job.tile_y));
        strip_x_ = L::to_floats(L::multiply(strip, L::ints(job.tile_x)) - mover.x);
        const Floats top = L::to_floats(L::multiply(row_, L::ints(job.tile_y)) - mover.y);
        covered_ = {strip_x_ + L::to_floats(column_ - strip) * tile_x, top,
                    strip_x_ + (last_column_ + L::floats(1)) * tile_x - mover.width,
                    top + (last_row_ + L::floats(1)) * tile_y - mover.height};
    }

    template <std::invocable<const Window&> Visit>
    SCREE_INLINE void for_each_window(const TileJob& job, Visit visit) const {
        const auto number = [](std::int32_t value) SCREE_INLINE_LAMBDA {
            return L::floats(static_cast<float>(value));
        };
        const auto reaches = [&](std::int32_t first, Floats last, int limit) SCREE_INLINE_LAMBDA {
            return first == 0 || (first < limit && any_lane<L>(number(first) <= last));
        };
        for (std::int32_t row = 0; reaches(row, last_row_, 4 * Down); row += 4) {
            for (std::int32_t column = 0; reaches(column, last_column_, 8 * Across); column += 8) {
                const Ints used =
                    L::ones_where(number(row) <= last_row_ && number(column) <= last_column_);
                const auto last = [&](Floats cell, std::int32_t first,
                                      float most) SCREE_INLINE_LAMBDA {
                    return L::round(L::least(cell - number(first), L::floats(most))) & used;
                };
                const Ints offset =
                    window_offset<L>(job, column_ + L::ints(column), row_ + L::ints(row));
                const Ints cells =
                    window_mask<L>(column_ & L::ints(column == 0 ? 3 : 0),
                                   last(last_column_, column, 7), last(last_row_, row, 3));
                visit(Window{offset & used, cells & used, column, row});
            }
        }
    }

    /// Starts to load the tiles of the last row, which mostly holds the floor.
    SCREE_INLINE void prefetch_tiles(const TileJob& job) const {
        const std::int32_t top_row = job.map_min_y / job.tile_y;
        const LaneValues<L, std::int32_t> cells(
            (L::multiply(row_ + L::round(last_row_), L::ints(job.columns)) + column_) &
            L::ones_where(fits_ && L::floats(static_cast<float>(top_row)) <= L::to_floats(row_)));
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            L::prefetch(job.low + cells[lane]);
        }
    }

    /// The lanes that fit, and have a set cell of another bitmap of the map among their cells.
    [[nodiscard]] SCREE_INLINE Mask has_marks(const TileJob& job,
                                              const std::uint8_t* bitmap) const {
        Ints marks = L::ints(0);
        for_each_window(job, [&](const Window& window) SCREE_INLINE_LAMBDA {
            marks = marks | (gather_words<L>(bitmap, window.offset) & window.cells);
        });
        return is_nonzero<L>(marks) && fits_;
    }

    /// False where the span was off the map, or too large or too full. That lane's list is void.
    [[nodiscard]] SCREE_INLINE Mask fits() const { return fits_; }

    /// Where the list holds all that a mover can overlap: the span, out to whole cells.
    [[nodiscard]] SCREE_INLINE const Span<L>& covered() const { return covered_; }

    /// The first of those cells. A tile's order counts from its row, and from its column & ~3.
    [[nodiscard]] SCREE_INLINE Ints first_column() const { return column_; }
    [[nodiscard]] SCREE_INLINE Ints first_row() const { return row_; }

    /// Whether the cells are at most 5 x 4, and so always within one window.
    [[nodiscard]] SCREE_INLINE Mask is_small() const {
        return last_column_ - L::to_floats(column_ & L::ints(3)) < L::floats(5) &&
               last_row_ < L::floats(4);
    }

    /// The last of the rows, counted from the first. It is -1 where the span does not fit.
    [[nodiscard]] SCREE_INLINE Floats last_row() const { return last_row_; }

protected:
    Ints column_;
    Ints row_;
    Floats last_column_; ///< From the first window, like the next. -1 in a lane with no cells.
    Floats last_row_;
    Floats strip_x_; ///< Where the first window starts.
    Span<L> covered_;
    Mask fits_;
};

} // namespace scree::detail
