#pragma once

// The vector sweep: a box in each lane against full tiles, for items and actors alike.
//
// One 32-bit window of the occupancy bitmap holds every cell that a short move can meet. The sweep
// takes the grid lines that the box crosses in order of time, as a DDA does. At each, the column or
// row that it enters is tested against those that the box then covers, with a few ANDs:
//
//           rear  covered  front
//            |   /       \   |
//            v  v         v  v
//          +----+----+----+----+
//          |  +-|----|-+  |####|      gap:   from the leading edge to `front`
//          |  | |    | |->|####|      trail: from the trailing edge to the end of `rear`
//          +----+----+----+----+
//
// Times are distances times the other axis's length, so they need no division. A product is rounded
// correctly, and so unequal times are always in their true order. Equal ones are a true tie below
// 2^24, and above that the lane is left undecided. So the result is exact, and that of `first_hit`.

#include "kernels/lanes/lane_math.hpp"
#include "kernels/sweep/listing.hpp"
#include "kernels/tile_grid_job.hpp"

namespace scree::detail {

template <Lanes L>
SCREE_INLINE typename L::Mask is_on_grid_line(typename L::Ints position, std::int32_t tile) {
    return L::to_floats(position - L::multiply(cell_at<L>(position, tile), L::ints(tile))) ==
           L::floats(0);
}

/// A row of a window is a byte, and its columns are the bits of that.
enum class WindowAxis { x, y };

/// Places along one axis of a window, in subpixels from its first cell. They are whole numbers, and
/// floats hold them exactly.
template <Lanes L, WindowAxis Along> struct WindowLines {
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    static constexpr int shift = Along == WindowAxis::x ? 1 : 8;

    SCREE_INLINE explicit WindowLines(std::int32_t tile_subpixels)
        : tile(L::floats(static_cast<float>(tile_subpixels))),
          per_tile(L::floats(1 / static_cast<float>(tile_subpixels))) {}

    /// The middle of a subpixel is far enough from a grid line for floats to tell its side.
    [[nodiscard]] SCREE_INLINE Ints index_at(Floats place) const {
        return L::round((place + L::floats(0.5F)) * per_tile - L::floats(0.5F));
    }

    /// The bits of one whole column or row.
    [[nodiscard]] SCREE_INLINE static Ints line(Ints index) {
        if constexpr (Along == WindowAxis::x) {
            const Ints two_rows = power_of_two<L>(index) | power_of_two<L>(index) << 8;
            return two_rows | two_rows << 16;
        } else {
            const Ints first_bit = power_of_two<L>(index << 3);
            return (first_bit << 8) - first_bit;
        }
    }

    /// The bits of two lines and those between them. Borrows between the bytes cancel out.
    [[nodiscard]] SCREE_INLINE static Ints between(Ints first_line, Ints last_line) {
        if constexpr (Along == WindowAxis::x) {
            return (last_line << 1) - first_line;
        } else {
            return (last_line - (first_line & L::ints(0x01010101))) +
                   (last_line & L::ints(0x01010101));
        }
    }

    /// The bits of the lines that the subpixels from `start` up to `end` lie in.
    [[nodiscard]] SCREE_INLINE Ints covering(Floats start, Floats end) const {
        return between(line(index_at(start)), line(index_at(end - L::floats(1))));
    }

    Floats tile;
    Floats per_tile;
};

/// The cells around each lane's move: cell (c, r) of the window is bit 8 * r + c.
template <Lanes L> struct TileWindow {
    typename L::Ints filled;
    typename L::Ints origin_x; ///< In subpixels.
    typename L::Ints origin_y;
    /// False where the area is off the map, is over 5 x 4 cells, or holds a cell to avoid.
    typename L::Mask usable;
};

/// Where each lane's window is.
template <Lanes L> struct WindowPlace {
    typename L::Ints offset; ///< In a bitmap, and safe to read in every lane.
    typename L::Ints origin_x;
    typename L::Ints origin_y;
    typename L::Ints unusable; ///< All ones where the area is off the map, or over 5 x 4 cells.
};

/// For an area whose far edges are exclusive. Any numbers are safe.
template <Lanes L>
SCREE_INLINE WindowPlace<L> locate_window(const TileGridJob& grid, typename L::Ints min_x,
                                          typename L::Ints min_y, typename L::Ints max_x,
                                          typename L::Ints max_y) {
    using Ints = typename L::Ints;
    // All ones where the area is not inside the map, or has wrapped around.
    const Ints outside = L::ones_if_negative(
        (min_x - L::ints(grid.min_x)) | (L::ints(grid.max_x) - max_x) | (max_x - min_x) |
        (min_y - L::ints(grid.min_y)) | (L::ints(grid.max_y) - max_y) | (max_y - min_y));
    const Ints column = cell_at<L>(min_x & ~outside, grid.tile_x);
    const Ints row = cell_at<L>(min_y & ~outside, grid.tile_y);
    const Ints strip = column & L::ints(~3);
    // Columns, rows and the stride all fit 16 bits.
    const Ints offset = L::dot_pairs((strip & L::ints(0xFFFF)) | row << 16,
                                     L::ints(grid.strip_stride / 4 | 1 << 16));
    const Ints origin_y = L::multiply(row, L::ints(grid.tile_y));
    return {offset, L::multiply(strip, L::ints(grid.tile_x)), origin_y,
            outside | L::ones_if_negative(
                          (L::multiply(column + L::ints(5), L::ints(grid.tile_x)) - max_x) |
                          (origin_y + L::ints(4 * grid.tile_y) - max_y))};
}

/// Locates a window, and reads it.
template <Lanes L>
SCREE_INLINE TileWindow<L> load_window(const TileGridJob& grid, typename L::Ints min_x,
                                       typename L::Ints min_y, typename L::Ints max_x,
                                       typename L::Ints max_y) {
    using Ints = typename L::Ints;
    const WindowPlace<L> place = locate_window<L>(grid, min_x, min_y, max_x, max_y);
    TileWindow<L> window{gather_words<L>(grid.filled, place.offset), place.origin_x, place.origin_y,
                         no_lanes<L>()};
    Ints unusable = place.unusable;
    if (grid.avoided[0] != nullptr || grid.avoided[1] != nullptr || grid.avoided[2] != nullptr) {
        const Ints area = WindowLines<L, WindowAxis::x>(grid.tile_x)
                              .covering(L::to_floats(min_x - window.origin_x),
                                        L::to_floats(max_x - window.origin_x)) &
                          WindowLines<L, WindowAxis::y>(grid.tile_y)
                              .covering(L::floats(0), L::to_floats(max_y - window.origin_y));
        for (const std::uint8_t* bitmap : grid.avoided) {
            if (bitmap != nullptr) {
                unusable = unusable | (gather_words<L>(bitmap, place.offset) & area);
            }
        }
    }
    window.usable = L::to_floats(unusable) == L::floats(0);
    return window;
}

/// One axis of a box that crosses a window.
template <Lanes L, WindowAxis Along> struct SweptAxis {
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;
    using Lines = WindowLines<L, Along>;

    /// `start` is counted from the window's origin. All three are whole numbers of subpixels.
    SCREE_INLINE SweptAxis(const Lines& lines, Floats start, Floats size, Floats motion)
        : tile(lines.tile), forward(L::floats(0) < motion), length(magnitude<L>(motion)),
          hit(no_lanes<L>()) {
        const Floats end = start + size;
        const Ints first = lines.index_at(start);
        const Ints last = lines.index_at(end - L::floats(1));
        const Floats before = start - L::to_floats(first) * tile;
        const Floats after = L::to_floats(last) * tile + tile - end;
        gap = L::select(forward, after, before);
        trail = tile - L::select(forward, before, after);
        const Ints first_line = Lines::line(first);
        const Ints last_line = Lines::line(last);
        covered = Lines::between(first_line, last_line);
        front = advanced(select_ints<L>(forward, last_line, first_line));
        rear = select_ints<L>(forward, first_line, last_line);
    }

    /// The next line in the direction of travel.
    [[nodiscard]] SCREE_INLINE Ints advanced(Ints line) const {
        constexpr std::int32_t without_sign_copies = 0x7FFFFFFF >> (Lines::shift - 1);
        return select_ints<L>(forward, line << Lines::shift,
                              line >> Lines::shift & L::ints(without_sign_copies));
    }

    SCREE_INLINE void enter_where(Mask lanes) {
        covered = covered | (front & L::ones_where(lanes));
        front = select_ints<L>(lanes, advanced(front), front);
        gap = L::select(lanes, gap + tile, gap);
    }

    SCREE_INLINE void leave_where(Mask lanes) {
        covered = covered & ~(rear & L::ones_where(lanes));
        rear = select_ints<L>(lanes, advanced(rear), rear);
        trail = L::select(lanes, trail + tile, trail);
    }

    SCREE_INLINE void stop_where(Mask lanes) {
        hit = hit || lanes;
        length = L::select(lanes, gap, length);
    }

    Floats tile;
    Mask forward;
    Floats length; ///< Of the motion. A hit cuts it to the distance that was free.
    Mask hit;
    Floats gap;   ///< From the start until the box enters `front`.
    Floats trail; ///< From the start until it has left `rear`.
    Ints covered; ///< The lines that the box is in.
    Ints front;
    Ints rear;
};

enum class AfterHit {
    stop,  ///< Only the first hit is found. The other axis keeps its whole `length`.
    slide, ///< The other axis goes on, and may hit too.
};

/// Sweeps the `active` lanes, which must lie within their windows and start inside no filled cell.
/// Returns those that it could not decide.
template <Lanes L, AfterHit Rule>
SCREE_INLINE typename L::Mask sweep_window(typename L::Ints filled, SweptAxis<L, WindowAxis::x>& x,
                                           SweptAxis<L, WindowAxis::y>& y,
                                           typename L::Mask active) {
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;
    const Floats x_weight = L::greatest(y.length, L::floats(1));
    const Floats y_weight = L::greatest(x.length, L::floats(1));
    const Floats later_than_all = L::floats(0x1p60F);
    Mask undecided = no_lanes<L>();
    for (;;) {
        const Mask x_crosses = active && x.gap < x.length;
        const Mask y_crosses = active && y.gap < y.length;
        if (!any_lane<L>(x_crosses || y_crosses)) {
            return undecided;
        }
        const Floats x_time = L::select(x_crosses, x.gap * x_weight, later_than_all);
        const Floats y_time = L::select(y_crosses, y.gap * y_weight, later_than_all);
        const Floats now = L::least(x_time, y_time);
        const Mask x_enters = x_crosses && x_time == now;
        const Mask y_enters = y_crosses && y_time == now;

        const Floats x_leaves = L::select(x.trail <= x.length, x.trail * x_weight, later_than_all);
        const Floats y_leaves = L::select(y.trail <= y.length, y.trail * y_weight, later_than_all);
        const Mask tied =
            (y_enters && (x_enters || x_leaves == now)) || (x_enters && y_leaves == now);
        undecided = undecided || (tied && L::floats(0x1p24F) <= now);
        x.leave_where(x_leaves <= now);
        y.leave_where(y_leaves <= now);

        // In the order of tie_rank: a floor or a ceiling, a wall, and a corner, which counts as the
        // first.
        const Mask flat = y_enters && is_nonzero<L>(filled & y.front & x.covered);
        const Mask wall = x_enters && is_nonzero<L>(filled & x.front & y.covered);
        const Mask corner = x_enters && y_enters && is_nonzero<L>(filled & x.front & y.front);
        const Mask y_hits = flat || and_not<L>(corner, wall);
        const Mask x_hits = Rule == AfterHit::slide ? wall : and_not<L>(wall, flat);
        x.stop_where(x_hits);
        y.stop_where(y_hits);
        x.enter_where(and_not<L>(x_enters, x_hits));
        y.enter_where(and_not<L>(y_enters, y_hits));
        if constexpr (Rule == AfterHit::stop) {
            active = and_not<L>(active, x_hits || y_hits);
        }
    }
}

} // namespace scree::detail
