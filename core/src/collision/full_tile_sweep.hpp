#pragma once

// The common case of first_hit, straight from the occupancy bitmap: a box among full tiles.
//
// A whole motion is given the length |dx| * |dy|, so that the box reaches every grid line at a
// whole time. Each tile gets a key of its time of impact above its tie-breaks. The first hit is
// then the least key, which takes no branch and no division to find.

#include "collision/collision_world.hpp"
#include "collision/time_of_impact.hpp"
#include "kernels/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace scree::detail {

/// first_hit's answer for a sweep among full tiles.
struct FullTileHit {
    enum class Type : std::uint8_t {
        undecided, ///< It is long, starts inside a tile, passes a shaped one, or is off the map.
        none,
        hit,
    };

    Type type;
    Face face; ///< Of a hit, like `cell`.
    Point cell;
    double fraction; ///< 1 without a hit.
};

/// Finds which of some full tiles a box enters first.
class FullTileSearch {
public:
    /// Of a motion plus the box's size. It keeps the keys within 64 bits.
    static constexpr std::int64_t longest = 1 << 21;

    /// Columns and rows are counted from `first`. Every cell added must be in the sweep's bounds.
    FullTileSearch(const Lattice& lattice, const Rect& box, Offset motion, Point first)
        : x_(box.x0, box.x1, motion.x, motion.y, first.x, lattice.x.tile()),
          y_(box.y0, box.y1, motion.y, motion.x, first.y, lattice.y.tile()), first_(first),
          motion_(motion) {}

    void add_window(std::uint64_t bits) {
        do {
            const std::int64_t bit = std::countr_zero(bits);
            add(bit & 7, bit >> 3);
        } while ((bits &= bits - 1) != 0);
    }

    /// Adds the cells along the path through `cells`, row by row in the order of travel, until a
    /// hit comes before the rest. Returns false if it is too long, or meets a shaped cell.
    bool add_path(const TileLayer& tiles, const Kernels& kernels, const Rect& cells) {
        if (cells.x1 - first_.x > corridor_columns ||
            cells.height() > static_cast<std::int32_t>(corridor_rows)) [[unlikely]] {
            return false;
        }
        const CorridorJob job = corridor_through(cells, tiles.filled().stride());
        CorridorRows marked;
        const auto rows_in = [&](const OccupancyBitmap& bitmap) {
            return kernels.corridor(job, bitmap.window_address(first_.x, first_.y), marked);
        };
        const std::uint32_t shaped_rows = tiles.has_shaped_tiles() ? rows_in(tiles.shaped()) : 0;
        const int upwards = motion_.y > 0 ? 0 : -1;
        for (std::uint32_t rows = rows_in(tiles.filled()); rows != 0;) {
            const int row =
                (std::countr_zero(rows) & ~upwards) | ((31 - std::countl_zero(rows)) & upwards);
            if (key_at(y_.entry(row) * ranks) > least_) {
                break;
            }
            if ((shaped_rows >> row & 1U) != 0) {
                return false;
            }
            auto columns = static_cast<std::uint32_t>(marked.columns[row]);
            do {
                add(std::countr_zero(columns), row);
            } while ((columns &= columns - 1) != 0);
            rows ^= 1U << row;
        }
        return true;
    }

    void write_result(FullTileHit& hit) const {
        if (least_ < time_zero || least_ == no_hit) {
            hit.type = least_ == no_hit ? FullTileHit::Type::none : FullTileHit::Type::undecided;
            return;
        }
        static constexpr std::array faces{Face::bottom, Face::top, Face::right, Face::left};
        const Key order = (least_ - time_zero) >> 16U;
        const std::size_t wall = order % ranks == wall_rank ? 1 : 0;
        const std::size_t forwards = (motion_.y > 0 ? 1U : 0U) | (motion_.x > 0 ? 2U : 0U);
        const auto time = static_cast<std::int64_t>(order / ranks);
        hit.type = FullTileHit::Type::hit;
        hit.face = faces[2 * wall + (forwards >> wall & 1U)];
        hit.cell = {first_.x + static_cast<std::int32_t>(least_ & 0xFFU),
                    first_.y + static_cast<std::int32_t>(least_ >> 8U & 0xFFU)};
        hit.fraction = static_cast<double>(time) / static_cast<double>(x_.weight * y_.weight);
        if (std::max(x_.weight, y_.weight) <= longest_leg) {
            hit.fraction = to_double(static_cast<float>(hit.fraction));
        }
    }

private:
    ///     63             19 18      16 15     8 7      0
    ///     | time + 2^44    | tie_rank |  row   | column |
    using Key = std::uint64_t;
    static constexpr Key time_zero = Key{1} << 63U;
    static constexpr Key no_hit = std::numeric_limits<Key>::max();

    static constexpr int ranks = 8;
    static constexpr int floor_rank = tie_rank(Face::top, false);
    static constexpr int wall_rank = tie_rank(Face::left, false);
    static constexpr int corner_rank = tie_rank(Face::top, true);

    /// `order` is a time times `ranks`, plus a rank.
    [[nodiscard]] static Key key_at(std::int64_t order) {
        return time_zero + (static_cast<Key>(order) << 16U);
    }

    /// `value`, negated if `mask` is all ones. A branch on a direction is guessed wrong half the
    /// time.
    [[nodiscard]] static std::int64_t negate_if(std::int64_t mask, std::int64_t value) {
        return (value ^ mask) - mask;
    }

    /// When the box enters each column or row, and how long it stays. On a still axis, for ever.
    struct Times {
        Times(std::int32_t start, std::int32_t end, std::int64_t motion, std::int64_t other_motion,
              std::int32_t cell, std::int32_t tile)
            : weight(std::max<std::int64_t>(std::abs(other_motion), 1)) {
            const std::int64_t backwards = (motion - 1) >> 63; // All ones unless it moves on.
            const std::int64_t signed_weight = negate_if(backwards, weight);
            const std::int64_t crossing = weight * (tile + end - start);
            first = signed_weight * (cell * tile - end) - (crossing & backwards);
            per_cell = signed_weight * tile;
            stay = crossing | std::int64_t{motion == 0} << 60; // Later than any time.
        }

        [[nodiscard]] std::int64_t entry(std::int64_t cell) const {
            return first + cell * per_cell;
        }

        std::int64_t weight; ///< The time that one subpixel takes.
        std::int64_t first;
        std::int64_t per_cell;
        std::int64_t stay;
    };

    /// The box meets a cell if it is in its column and its row at once: if the lead of one entry
    /// over the other is above -x.stay and below y.stay.
    void add(std::int64_t column, std::int64_t row) {
        const std::int64_t lead = x_.entry(column) - y_.entry(row);
        const bool missed =
            static_cast<Key>(lead + x_.stay - 1) >= static_cast<Key>(x_.stay + y_.stay - 1);
        const std::int64_t order =
            std::max(x_.entry(column) * ranks + wall_rank, y_.entry(row) * ranks + floor_rank) +
            int{lead == 0} * (corner_rank - wall_rank);
        const Key key = key_at(order) + static_cast<Key>(row * 0x100 + column);
        least_ = std::min(least_, key | (0 - Key{missed}));
    }

    /// The condition of `add`, solved for the column: in each row, the columns that are met lie
    /// between two bounds, which both move by the same amount from one row to the next.
    ///
    ///     row 0   . [ . . ] . . . .
    ///     row 1   . . . [ . . ] . .
    ///     row 2   . . . . . [ . . ]
    [[nodiscard]] CorridorJob corridor_through(const Rect& cells, std::int32_t stride) const {
        static_assert(corridor_rows <= OccupancyBitmap::longest_read);
        // Going left, time runs against the columns, so the bounds are negated and change places.
        const std::int64_t leftwards = x_.per_cell >> 63;
        const std::int64_t swap = (x_.stay ^ y_.stay) & leftwards;
        const std::int64_t stay_before = x_.stay ^ swap;
        const std::int64_t stay_after = y_.stay ^ swap;
        const std::int64_t column_time = negate_if(leftwards, x_.per_cell);
        const std::int64_t row_time = negate_if(leftwards, y_.per_cell);

        // Half a column more turns the kernel's rounding to nearest into rounding up.
        const std::int64_t middle = negate_if(leftwards, y_.first - x_.first) + column_time / 2;
        // The kernel works in floats. No value there exceeds `largest`, as a path has at most 32
        // rows and a box spans as many, and their few roundings stay under one part in 2^20.
        const std::int64_t largest = std::abs(middle) + 64 * (std::abs(row_time) + column_time);
        const std::int64_t margin = (largest >> 20) + 1;

        const float columns_per_time = 1 / static_cast<float>(column_time);
        const auto in_columns = [&](std::int64_t time) {
            return static_cast<float>(time) * columns_per_time;
        };
        // Eight columns on is two strips on. No strip past the path's last is read.
        const std::int32_t last_byte = (cells.x1 - 1 - first_.x) >> 3;
        const auto strip_of = [&](std::int32_t byte) {
            return std::min(byte, last_byte) * 2 * stride;
        };
        return {.rows = static_cast<std::size_t>(cells.height()),
                .strip_offsets = {strip_of(1), strip_of(2), strip_of(3)},
                .start = in_columns(middle - stay_before - margin),
                .end = in_columns(middle + stay_after + margin),
                .per_row = in_columns(row_time),
                .first_column = static_cast<float>(cells.x0 - first_.x),
                .end_column = static_cast<float>(cells.x1 - first_.x)};
    }

    Times x_;
    Times y_;
    Point first_;
    Offset motion_;
    Key least_ = no_hit;
};

/// It sees no bodies. The answer is written in place, since copying a struct that was just filled
/// in stalls the CPU.
inline void sweep_full_tiles(const CollisionWorld& world, const Rect& box, Offset motion,
                             FullTileHit& hit) {
    hit.type = FullTileHit::Type::undecided;
    hit.fraction = 1;
    if (std::max(std::abs(motion.x) + box.width(), std::abs(motion.y) + box.height()) >=
        FullTileSearch::longest) [[unlikely]] {
        return;
    }
    const Lattice& lattice = world.lattice();
    Rect area = box.joined(box.moved(motion));
    if (!lattice.map.contains(area)) [[unlikely]] {
        if (!lattice.map.overlaps(area) || !lattice.world.contains(area)) {
            return;
        }
        area = area.clipped(lattice.map);
    }
    const Rect cells = lattice.cells_of(area);
    const TileLayer::Window near = world.tiles().window_of(cells);
    if (near.only_full && near.bits == 0) {
        hit.type = FullTileHit::Type::none;
        return;
    }
    FullTileSearch search(lattice, box, motion, {cells.x0 & ~3, cells.y0});
    if (near.only_full) {
        search.add_window(near.bits);
    } else if (!search.add_path(world.tiles(), world.kernels(), cells)) {
        return;
    }
    search.write_result(hit);
}

} // namespace scree::detail
