#pragma once

// Lists the candidates around a mover in each lane. Tiles come from windows of the occupancy
// bitmap, one set bit of every lane at a time, so a list is as long as that of its fullest lane.

#include "kernels/sweep/candidate.hpp"
#include "kernels/sweep/windows.hpp"

#include <cstring>

namespace scree::detail {

/// The tile in each lane's cell, which is row * columns + column.
template <Lanes L> struct TileLanes {
    SCREE_INLINE TileLanes(const TileJob& job, typename L::Ints cell) {
        const LaneValues<L, std::int32_t> cells(cell);
        const auto* const palette = static_cast<const std::uint8_t*>(job.palette);
        const auto read = [&](auto index_at) SCREE_INLINE_LAMBDA {
            SCREE_UNROLL
            for (std::size_t lane = 0; lane < L::width; ++lane) {
                const std::uint8_t* const tile = palette + 12 * index_at(cells[lane]);
                std::memcpy(&head[lane], tile, 4);
                std::memcpy(&left[lane], tile + 4, 4);
                std::memcpy(&right[lane], tile + 8, 4);
            }
        };
        const auto low = [&](std::int32_t at)
                             SCREE_INLINE_LAMBDA { return std::size_t{job.low[at]}; };
        if (job.high == nullptr) [[likely]] {
            read(low);
        } else {
            read([&](std::int32_t at)
                     SCREE_INLINE_LAMBDA { return low(at) | std::size_t{job.high[at]} << 8U; });
        }
    }

    LaneValues<L, std::int32_t> head; ///< Its shape is the lowest byte, and its tag the next.
    LaneValues<L, std::int32_t> left; ///< The bits of its heights.
    LaneValues<L, std::int32_t> right;
};

template <Lanes L, int Across = 2, int Down = 4, std::size_t MostTiles = 64>
class CandidateList : public Windows<L, Across, Down> {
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
        this->locate(job, mover, span, active);
        list_tiles(job, mover);
    }

    /// The same after `locate`.
    SCREE_INLINE void list_tiles(const TileJob& job, const Mover<L>& mover) {
        count_ = 0;
        has_lines_ = false;
        this->for_each_window(job, [&](const Window& window)
                                       SCREE_INLINE_LAMBDA { list_window(job, mover, window); });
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

    /// Takes out the one-way surfaces for which the mask `is_passed(surface)` is set.
    template <std::invocable<const Candidate<L>&> IsPassed>
    SCREE_INLINE void pass_one_way(IsPassed is_passed) {
        for (std::size_t at = 0; at < count_; ++at) {
            Candidate<L>& surface = list_[at];
            surface.left = L::select(surface.only_face != L::floats(0) && is_passed(surface),
                                     L::floats(no_place), surface.left);
            surface.right = L::greatest(surface.right, surface.left);
        }
    }

    /// The cell of the tile with that order.
    [[nodiscard]] SCREE_INLINE Ints column_of(Floats order) const {
        return (column_ & L::ints(~3)) + (L::round(order) & L::ints(order_columns - 1));
    }
    [[nodiscard]] SCREE_INLINE Ints row_of(Floats order) const {
        return row_ + (L::round(order) >> 4);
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
    using Base = Windows<L, Across, Down>;
    using Window = typename Base::Window;
    using Base::column_;
    using Base::covered_;
    using Base::fits_;
    using Base::row_;
    using Base::strip_x_;

    SCREE_INLINE void list_window(const TileJob& job, const Mover<L>& mover, const Window& window) {
        const Floats tile_x = L::floats(static_cast<float>(job.tile_x));
        const Floats tile_y = L::floats(static_cast<float>(job.tile_y));
        Ints left = gather_words<L>(job.filled, window.offset) & window.cells;
        const Ints shaped =
            job.shaped != nullptr ? gather_words<L>(job.shaped, window.offset) : L::ints(0);
        while (L::nonzero_bits(left) != 0) {
            if (count_ == MostTiles) [[unlikely]] {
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
        constexpr float one_way = 2;
        constexpr float ceiling = 4;
        const TileLanes<L> found(job, cell & L::ones_where(lanes));
        const Floats zero = L::floats(0);
        const Floats tile_y = L::floats(static_cast<float>(job.tile_y));
        const auto height = [&](Ints bits) SCREE_INLINE_LAMBDA {
            return L::select(lanes, L::to_floats(L::round(L::from_bits(bits) * tile_y)), tile_y);
        };
        const Ints head = found.head.load() & L::ones_where(lanes);
        const Floats shape = L::to_floats(head & L::ints(0xFF));
        const Floats at_left = height(found.left.load());
        const Floats at_right = height(found.right.load());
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
        // The one-way shapes after the ceiling are in the order of their faces.
        tile.only_face =
            L::select(L::floats(ceiling) < shape, shape - L::floats(ceiling - top_face),
                      L::select(shape == L::floats(one_way), L::floats(top_face), zero));
    }

    std::size_t count_ = 0;
    bool has_lines_ = false;
    Candidate<L> list_[MostTiles + most_near_bodies];
};

} // namespace scree::detail
