#pragma once

// Lists the candidates around a mover in each lane. Tiles come from windows of the occupancy
// bitmap, one set bit of every lane at a time, so a list is as long as that of its fullest lane.

#include "kernels/sweep/candidate.hpp"

#include <cstring>

namespace scree::detail {

/// Floor division by the tile, for any coordinate of the world.
template <Lanes L>
SCREE_INLINE typename L::Ints cell_at(typename L::Ints position, std::int32_t tile) {
    if (tile == 0x10000) {
        return L::round(L::to_floats(position & L::ints(~0xFFFF)) * L::floats(0x1p-16F));
    }
    const auto nearest = L::round(L::to_floats(position) * L::floats(1 / static_cast<float>(tile)));
    return nearest + L::ones_if_negative(position - L::multiply(nearest, L::ints(tile)));
}

/// A window's bits for its columns from `first` to `last` (0 to 7), in its rows up to `last_row`
/// (0 to 3). Cell (c, r) is bit 8 * r + c.
template <Lanes L>
SCREE_INLINE typename L::Ints window_mask(typename L::Ints first, typename L::Ints last,
                                          typename L::Ints last_row) {
    const auto row = (power_of_two<L>(last) << 1) - power_of_two<L>(first);
    const auto two_rows = row | row << 8;
    return (two_rows | two_rows << 16) & ((power_of_two<L>(last_row << 3) << 8) - L::ints(1));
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

template <Lanes L> class CandidateList {
public:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    /// A tile's order is its place in rows of so many, and bodies follow the tiles.
    static constexpr std::int32_t order_columns = 16;
    static constexpr float first_body_order = order_columns * 16;

    /// Starts anew with the tiles that stop the `active` movers anywhere in `span`. The others
    /// get none, and do not fit.
    SCREE_INLINE void list_tiles(const TileJob& job, const Mover<L>& mover, const Span<L>& span,
                                 Mask active) {
        count_ = 0;
        has_lines_ = false;
        locate(job, mover, span, active);
        for_each_window(job, [&](const Window& window)
                                 SCREE_INLINE_LAMBDA { list_window(job, mover, window); });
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

    /// Adds the bodies of some lanes that fit. `find(lane, area, bodies)` writes those in an area,
    /// oldest first and up to `most_near_bodies`, and returns how many there are.
    template <std::invocable<std::size_t, const Area&, NearBody*> Find>
    SCREE_INLINE void list_bodies(const Mover<L>& mover, Mask lanes, Find find) {
        const LaneValues<L, std::int32_t> edges[]{
            mover.x + L::round(covered_.left), mover.y + L::round(covered_.top),
            mover.x + L::round(covered_.right + mover.width),
            mover.y + L::round(covered_.bottom + mover.height)};
        alignas(64) std::int32_t fields[most_near_bodies][5][L::width];
        alignas(64) float counts[L::width]{};
        std::size_t most = 0;
        for_each_lane<L>(lanes, [&](std::size_t lane) SCREE_INLINE_LAMBDA {
            NearBody bodies[most_near_bodies];
            const std::size_t found = find(
                lane, {edges[0][lane], edges[1][lane], edges[2][lane], edges[3][lane]}, bodies);
            counts[lane] = static_cast<float>(found);
            for (std::size_t at = 0; at < found && found <= most_near_bodies; ++at) {
                if (at == most) {
                    std::memset(fields[most++], 0, sizeof fields[0]);
                }
                fields[at][0][lane] = bodies[at].area.min_x;
                fields[at][1][lane] = bodies[at].area.min_y;
                fields[at][2][lane] = bodies[at].area.max_x;
                fields[at][3][lane] = bodies[at].area.max_y;
                fields[at][4][lane] = bodies[at].is_one_way ? 1 : 0;
            }
        });
        fits_ = fits_ && L::load(counts) <= L::floats(most_near_bodies);
        for (std::size_t at = 0; at < most; ++at) {
            const auto edge = [&](std::size_t field, Ints origin) SCREE_INLINE_LAMBDA {
                return clamp<L>(L::to_floats(L::load(fields[at][field]) - origin), no_place);
            };
            const Floats number = L::floats(static_cast<float>(at));
            Candidate<L>& body = list_[count_++];
            body.left = L::select(number < L::load(counts), edge(0, mover.x) - mover.width,
                                  L::floats(no_place));
            body.right = L::greatest(edge(2, mover.x), body.left);
            body.top = edge(1, mover.y) - mover.height;
            body.bottom = edge(3, mover.y);
            body.only_face = L::to_floats(L::load(fields[at][4])) * L::floats(top_face);
            body.order = number + L::floats(first_body_order);
            body.has_lines = false;
        }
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

    [[nodiscard]] SCREE_INLINE bool has_lines() const { return has_lines_; }
    [[nodiscard]] SCREE_INLINE const Candidate<L>* begin() const { return list_; }
    [[nodiscard]] SCREE_INLINE const Candidate<L>* end() const { return list_ + count_; }

    /// Visits at least those within `slope_reach` of a place.
    template <std::invocable<const Candidate<L>&> Visit>
    SCREE_INLINE void visit_near(Floats /*x*/, Floats /*y*/, Visit visit) const {
        for (const Candidate<L>& candidate : *this) {
            visit(candidate);
        }
    }

private:
    static constexpr std::int32_t windows_across = 2;
    static constexpr std::int32_t windows_down = 4;
    static constexpr std::int32_t most_in_window = 8;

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
        fits_ = and_not<L>(active && last_column_ < L::floats(8 * windows_across) &&
                               last_row_ < L::floats(4 * windows_down),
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
        for (std::int32_t row = 0; any_lane<L>(number(row) <= last_row_); row += 4) {
            for (std::int32_t column = 0; any_lane<L>(number(column) <= last_column_);
                 column += 8) {
                const Ints used =
                    L::ones_where(number(row) <= last_row_ && number(column) <= last_column_);
                const auto last = [&](Floats cell, std::int32_t first,
                                      float most) SCREE_INLINE_LAMBDA {
                    return L::round(L::least(cell - number(first), L::floats(most))) & used;
                };
                const Ints strip = (column_ & L::ints(~3)) + L::ints(column);
                // Columns, rows and the stride all fit 16 bits.
                const Ints offset =
                    L::dot_pairs((strip & L::ints(0xFFFF)) | (row_ + L::ints(row)) << 16,
                                 L::ints(job.strip_stride / 4 | 1 << 16));
                const Ints cells =
                    window_mask<L>(column_ & L::ints(column == 0 ? 3 : 0),
                                   last(last_column_, column, 7), last(last_row_, row, 3));
                visit(Window{offset & used, cells & used, column, row});
            }
        }
    }

    SCREE_INLINE void list_window(const TileJob& job, const Mover<L>& mover, const Window& window) {
        const Floats tile_x = L::floats(static_cast<float>(job.tile_x));
        const Floats tile_y = L::floats(static_cast<float>(job.tile_y));
        Ints left = gather_words<L>(job.filled, window.offset) & window.cells;
        const Ints shaped =
            job.shaped != nullptr ? gather_words<L>(job.shaped, window.offset) : L::ints(0);
        for (std::int32_t listed = 0; L::nonzero_bits(left) != 0; ++listed) {
            if (listed == most_in_window) [[unlikely]] {
                fits_ = and_not<L>(fits_, is_nonzero<L>(left));
                return;
            }
            const Ints bit = left & (L::ints(0) - left);
            left = left ^ bit;
            // A float's exponent is the number of the bit, plus 127.
            const Floats power = L::to_floats(bit);
            const Ints index = (L::float_bits(power) >> 23) + L::ints(1);
            const Ints column = (index & L::ints(7)) + L::ints(window.column);
            const Ints row = (index >> 3 & L::ints(3)) + L::ints(window.row);

            Candidate<L>& tile = list_[count_++];
            const Floats x =
                L::select(power != L::floats(0), strip_x_ + L::to_floats(column) * tile_x,
                          L::floats(2 * no_place));
            const Floats y = covered_.top + L::to_floats(row) * tile_y;
            tile.left = x - mover.width;
            tile.right = x + tile_x;
            tile.top = y - mover.height;
            tile.bottom = y + tile_y;
            tile.only_face = L::floats(0);
            tile.order = L::to_floats((row << 4) + column);
            tile.has_lines = false;
            if (job.shaped != nullptr && L::nonzero_bits(bit & shaped) != 0) {
                const Ints cell = L::multiply(row_ + row, L::ints(job.columns)) +
                                  (column_ & L::ints(~3)) + column;
                cut_to_shape(job, mover, cell, is_nonzero<L>(bit & shaped), tile);
                has_lines_ = has_lines_ || tile.has_lines;
            }
        }
    }

    /// Turns the whole cell of some lanes into the tile that is there.
    SCREE_INLINE static void cut_to_shape(const TileJob& job, const Mover<L>& mover, Ints cell,
                                          Mask lanes, Candidate<L>& tile) {
        // A Tile is three words: its shape and tag, and its two heights.
        constexpr float one_way = 2;
        constexpr float ceiling = 4;
        const LaneValues<L, std::int32_t> cells(cell & L::ones_where(lanes));
        LaneValues<L, std::int32_t> starts;
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            starts[lane] = 12 * job.low[cells[lane]];
        }
        for (std::size_t lane = 0; job.high != nullptr && lane < L::width; ++lane) {
            starts[lane] += 12 * 256 * job.high[cells[lane]];
        }
        const auto word = [&](std::size_t number) SCREE_INLINE_LAMBDA {
            return gather_words<L>(static_cast<const std::uint8_t*>(job.palette) + 4 * number,
                                   starts);
        };
        const Floats zero = L::floats(0);
        const Floats tile_y = L::floats(static_cast<float>(job.tile_y));
        const auto height = [&](std::size_t number) SCREE_INLINE_LAMBDA {
            return L::select(lanes, L::to_floats(L::round(L::from_bits(word(number)) * tile_y)),
                             tile_y);
        };
        const Ints head = word(0) & L::ones_where(lanes);
        const Floats shape = L::to_floats(head & L::ints(0xFF));
        const Floats at_left = height(1);
        const Floats at_right = height(2);
        const Floats unfilled = tile_y - L::greatest(at_left, at_right);
        const Mask hangs = shape == L::floats(ceiling);

        Mask is_gone = unfilled == tile_y;
        if (job.blocks != nullptr) {
            const Ints blocks = gather_words<L>(reinterpret_cast<const std::uint8_t*>(job.blocks),
                                                head >> 6 & L::ints(0xFF << 2));
            is_gone = is_gone || and_not<L>(lanes && is_nonzero<L>(~blocks),
                                            is_nonzero<L>(blocks & mover.layers));
        }

        const Mask is_slope = and_not<L>(at_left != at_right, is_gone);
        tile.has_lines = any_lane<L>(is_slope);
        tile.line = {L::select(at_left < at_right, tile.left, tile.left + mover.width),
                     L::select(hangs, tile.bottom - tile_y + at_left, tile.top + tile_y - at_left),
                     at_left - at_right,
                     L::select(is_slope, L::select(hangs, L::floats(-1), L::floats(1)), zero)};
        tile.top = tile.top + L::select(hangs, zero, unfilled);
        tile.bottom = tile.bottom - L::select(hangs, unfilled, zero);
        tile.left = L::select(is_gone, L::floats(no_place), tile.left);
        tile.right = L::greatest(tile.right, tile.left);
        tile.only_face = L::select(shape == L::floats(one_way), L::floats(top_face), zero);
    }

    Ints column_;
    Ints row_;
    Floats last_column_; ///< From the first window, like the next. -1 in a lane with no cells.
    Floats last_row_;
    Floats strip_x_; ///< Where the first window starts.
    Span<L> covered_;
    Mask fits_;
    std::size_t count_ = 0;
    bool has_lines_ = false;
    Candidate<L> list_[windows_across * windows_down * most_in_window + most_near_bodies];
};

} // namespace scree::detail
