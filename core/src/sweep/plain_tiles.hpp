#pragma once

#include "kernels/kernels.hpp"
#include "sweep/passage.hpp"
#include "terrain/terrain.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace scree::detail {

/// first_hit's answer for a sweep among plain solid tiles.
struct PlainHit {
    enum class Type : std::uint8_t {
        unknown, ///< It is long, starts inside a tile, or passes a shaped one, or is off the map.
        none,
        hit,
    };

    Type type;
    Face face; ///< Of a hit, like `cell`.
    Point cell;
    double fraction; ///< 1 without a hit.
};

/// Finds which of some solid cells a box enters first. All times are scaled by |dx| * |dy| into
/// integers. With the tie-breaks in its low bits the first hit is then the least key, which takes
/// no branch and no division to find.
class PlainSearch {
public:
    /// Keeps the keys within 64 bits.
    static constexpr std::int64_t longest = 1 << 21;

    /// Columns and rows are counted from `first`. Every cell added must be in the sweep's bounds.
    PlainSearch(const Lattice& lattice, const Rect& box, Offset motion, Point first)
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
    bool add_path(const Terrain& terrain, const Kernels& kernels, const Rect& cells) {
        if (cells.x1 - first_.x > corridor_columns ||
            cells.height() > static_cast<std::int32_t>(corridor_rows)) [[unlikely]] {
            return false;
        }
        const CorridorJob job = corridor_through(cells, terrain.filled().stride());
        CorridorRows marked;
        const auto rows_in = [&](const Strips& strips) {
            return kernels.corridor(job, strips.window_address(first_.x, first_.y), marked);
        };
        const std::uint32_t shaped_rows =
            terrain.has_shaped_tiles() ? rows_in(terrain.shaped()) : 0;
        const int upwards = motion_.y > 0 ? 0 : -1;
        for (std::uint32_t rows = rows_in(terrain.filled()); rows != 0;) {
            const int row =
                (std::countr_zero(rows) & ~upwards) | ((31 - std::countl_zero(rows)) & upwards);
            if (key_at(y_.entry(row) * 4) > least_) {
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

    void tell(PlainHit& hit) const {
        if (least_ < time_zero || least_ == no_hit) {
            hit.type = least_ == no_hit ? PlainHit::Type::none : PlainHit::Type::unknown;
            return;
        }
        static constexpr std::array faces{Face::bottom, Face::top, Face::right, Face::left};
        const std::size_t wall = least_ >> 16U & 1U;
        const std::size_t forwards = (motion_.y > 0 ? 1U : 0U) | (motion_.x > 0 ? 2U : 0U);
        const auto time = static_cast<std::int64_t>((least_ - time_zero) >> 18U);
        hit.type = PlainHit::Type::hit;
        hit.face = faces[2 * wall + (forwards >> wall & 1U)];
        hit.cell = {first_.x + static_cast<std::int32_t>(least_ & 0xFFU),
                    first_.y + static_cast<std::int32_t>(least_ >> 8U & 0xFFU)};
        hit.fraction = static_cast<double>(time) / static_cast<double>(x_.weight * y_.weight);
    }

private:
    /// A time, above two bits that break ties, a row and a column.
    using Key = std::uint64_t;
    static constexpr Key time_zero = Key{1} << 63U;
    static constexpr Key no_hit = std::numeric_limits<Key>::max();

    [[nodiscard]] static Key key_at(std::int64_t order) {
        return time_zero + (static_cast<Key>(order) << 16U);
    }

    /// When the box enters each column or row, and how long it stays. A still axis always does.
    struct Times {
        Times(std::int32_t start, std::int32_t end, std::int64_t along, std::int64_t across,
              std::int32_t cell, std::int32_t tile)
            : weight(std::max<std::int64_t>(std::abs(across), 1)) {
            // Arithmetic on the direction, which a branch would guess wrong half the time.
            const std::int64_t backwards = (along - 1) >> 63;
            const std::int64_t signed_weight = (weight ^ backwards) - backwards;
            const std::int64_t crossing = weight * (tile + end - start);
            first = signed_weight * (cell * tile - end) - (crossing & backwards);
            per_cell = signed_weight * tile;
            stay = crossing | std::int64_t{along == 0} << 60;
        }

        [[nodiscard]] std::int64_t entry(std::int64_t cell) const {
            return first + cell * per_cell;
        }

        std::int64_t weight;
        std::int64_t first;
        std::int64_t per_cell;
        std::int64_t stay;
    };

    void add(std::int64_t column, std::int64_t row) {
        const std::int64_t lead = x_.entry(column) - y_.entry(row);
        // At equal times: floors and ceilings, then walls, then corners.
        const std::int64_t order =
            std::max(x_.entry(column) * 4 + 1, y_.entry(row) * 4) + int{lead == 0};
        const bool missed =
            static_cast<Key>(lead + x_.stay - 1) >= static_cast<Key>(x_.stay + y_.stay - 1);
        const Key key = key_at(order) + static_cast<Key>(row * 0x100 + column);
        least_ = std::min(least_, key | (0 - Key{missed}));
    }

    /// A band that holds every cell which `add` would not find missed. Its edges get half a column
    /// more, so that the kernel's rounding to nearest rounds them up.
    [[nodiscard]] CorridorJob corridor_through(const Rect& cells, std::int32_t stride) const {
        static_assert(corridor_rows <= Strips::longest_read);
        const std::int64_t backwards = x_.per_cell >> 63;
        const auto forwards = [&](std::int64_t time) { return (time ^ backwards) - backwards; };
        const std::int64_t column_time = forwards(x_.per_cell);
        const float per_time = 1 / static_cast<float>(column_time);
        const std::int64_t middle = forwards(y_.first - x_.first) + column_time / 2;
        const std::int64_t swapped = (x_.stay ^ y_.stay) & backwards;
        // More than the floats can be off by, with a box and a band of the largest size.
        const std::int64_t rounding =
            ((std::abs(middle) + 64 * (std::abs(y_.per_cell) + column_time)) >> 20) + 1;
        const std::int32_t last_strip = (cells.x1 - 1 - first_.x) >> 3;
        return {.rows = static_cast<std::size_t>(cells.height()),
                .strip_offsets = {std::min(last_strip, 1) * 2 * stride,
                                  std::min(last_strip, 2) * 2 * stride, last_strip * 2 * stride},
                .start = static_cast<float>(middle - (x_.stay ^ swapped) - rounding) * per_time,
                .end = static_cast<float>(middle + (y_.stay ^ swapped) + rounding) * per_time,
                .per_row = static_cast<float>(forwards(y_.per_cell)) * per_time,
                .first_column = static_cast<float>(cells.x0 - first_.x),
                .end_column = static_cast<float>(cells.x1 - first_.x)};
    }

    Times x_;
    Times y_;
    Point first_;
    Offset motion_;
    Key least_ = no_hit;
};

/// The common case of first_hit, straight from the occupancy bits. It sees no bodies. The answer is
/// written in place, since copying a struct that was just filled in stalls the CPU.
inline void find_plain_hit(const Terrain& terrain, const Kernels& kernels, const Rect& box,
                           Offset motion, PlainHit& hit) {
    hit.type = PlainHit::Type::unknown;
    hit.fraction = 1;
    if (std::max(std::abs(motion.x) + box.width(), std::abs(motion.y) + box.height()) >=
        PlainSearch::longest) [[unlikely]] {
        return;
    }
    const Lattice& lattice = terrain.lattice();
    Rect area = box.joined(box.moved(motion));
    if (!lattice.map.contains(area)) [[unlikely]] {
        if (!lattice.map.overlaps(area) || !lattice.world.contains(area)) {
            return;
        }
        area = area.clipped(lattice.map);
    }
    const Rect cells = lattice.cells_of(area);
    const Terrain::Window near = terrain.window_of(cells);
    if (near.plain && near.bits == 0) {
        hit.type = PlainHit::Type::none;
        return;
    }
    PlainSearch search(lattice, box, motion, {cells.x0 & ~3, cells.y0});
    if (near.plain) {
        search.add_window(near.bits);
    } else if (!search.add_path(terrain, kernels, cells)) {
        return;
    }
    search.tell(hit);
}

} // namespace scree::detail
