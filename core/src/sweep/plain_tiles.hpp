#pragma once

#include "hints.hpp"
#include "sweep/passage.hpp"
#include "terrain/terrain.hpp"

#include <algorithm>
#include <bit>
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
    Face face;
    Point cell;
    double fraction;
};

/// Finds which of some solid cells a box enters first. All times are scaled by |dx| * |dy| into
/// integers. With the tie-breaks in its low bits the first hit is then the least key, which takes
/// no branch and no division to find.
class PlainSearch {
public:
    /// Keeps the keys within 64 bits, and the cells within 256 of the first.
    static constexpr std::int64_t longest = 1 << 21;

    /// `first` is the top-left cell of the sweep's bounds, which must hold every cell added.
    PlainSearch(const Lattice& lattice, const Rect& box, Offset motion, Point first)
        : x_(box.x0, box.x1, motion.x, motion.y, first.x, lattice.x.tile()),
          y_(box.y0, box.y1, motion.y, motion.x, first.y, lattice.y.tile()), first_(first),
          motion_(motion) {}

    void add_window(Point window, std::uint64_t bits) {
        for (; bits != 0; bits &= bits - 1) {
            const int bit = std::countr_zero(bits);
            const std::int64_t column = window.x - first_.x + (bit & 7);
            const std::int64_t row = window.y - first_.y + (bit >> 3);
            const std::int64_t entry_x = x_.first + column * x_.per_cell;
            const std::int64_t entry_y = y_.first + row * y_.per_cell;
            const std::int64_t lead = entry_x - entry_y;
            const std::int64_t order = 2 * int{lead == 0} + int{lead > 0};
            const std::int64_t key =
                (std::max(entry_x, entry_y) * 4 + order) * 0x10000 + row * 0x100 + column;
            const std::int64_t missed = ~((-lead - x_.stay) & (lead - y_.stay)) >> 63;
            least_ = std::min(least_, (key | missed) & (no_hit | ~missed));
        }
    }

    /// Adds the cells along the path through `cells`. Returns false if it meets a shaped one.
    SCREE_NOINLINE SCREE_FLATTEN bool add_path(const Terrain& terrain, const Rect& cells) {
        if (motion_.x != 0 && motion_.y != 0) {
            // Nearly all of a diagonal's bounds are off its path.
            const bool steep = std::abs(y_.per_cell) < std::abs(x_.per_cell);
            const std::int64_t cell_time = std::abs(steep ? x_.per_cell : y_.per_cell);
            if (x_.stay + y_.stay < cell_time * 49 / 10) {
                return steep ? add_lines<true>(terrain, cells) : add_lines<false>(terrain, cells);
            }
        }
        return terrain.filled().visit_windows(
            cells, [&](Point window, std::uint64_t bits, std::uint64_t wanted) {
                add_window(window, bits & wanted);
                return terrain.are_plain(window, bits & wanted);
            });
    }

    [[nodiscard]] PlainHit result() const {
        if (least_ < 0 || least_ == no_hit) {
            return {least_ < 0 ? PlainHit::Type::unknown : PlainHit::Type::none, Face::top, {}, 1};
        }
        const Face wall = motion_.x > 0 ? Face::left : Face::right;
        const Face vertical = motion_.y > 0 ? Face::top : Face::bottom;
        return {PlainHit::Type::hit,
                (least_ & 0x10000) != 0 ? wall : vertical,
                {first_.x + static_cast<std::int32_t>(least_ & 0xFF),
                 first_.y + static_cast<std::int32_t>(least_ >> 8 & 0xFF)},
                static_cast<double>(least_ >> 18) / static_cast<double>(x_.weight * y_.weight)};
    }

private:
    static constexpr std::int64_t no_hit = std::numeric_limits<std::int64_t>::max();

    /// When the box enters each column or row, and how long it stays. A still axis always does.
    struct Times {
        Times(std::int32_t start, std::int32_t end, std::int64_t along, std::int64_t across,
              std::int32_t cell, std::int32_t tile)
            : weight(std::max<std::int64_t>(std::abs(across), 1)),
              first(weight * (along > 0 ? cell * tile - end : start - (cell + 1) * tile)),
              per_cell(weight * (along > 0 ? tile : -tile)),
              stay(along == 0 ? no_hit / 2 : weight * (tile + end - start)) {}

        std::int64_t weight;
        std::int64_t first;
        std::int64_t per_cell;
        std::int64_t stay;
    };

    /// Reads, in the order of travel, the five cells of each row (or column) that the box may pass,
    /// and stops once no later line can be reached before the best hit.
    template <bool Rows> bool add_lines(const Terrain& terrain, const Rect& cells) {
        const Times& along = Rows ? y_ : x_;
        const Times& across = Rows ? x_ : y_;
        const std::int32_t lines = Rows ? cells.height() : cells.width();
        const std::int32_t breadth = Rows ? cells.width() : cells.height();
        const std::int32_t stride = along.per_cell > 0 ? 1 : -1;
        std::int32_t line = stride > 0 ? 0 : lines - 1;
        std::int64_t entry = along.first + line * along.per_cell;

        // The first of the five, in 16.16 fixed point, rounded so as to leave none out.
        const double per_time = 0x1p16 / static_cast<double>(across.per_cell);
        const std::int64_t earliest =
            across.per_cell > 0 ? entry - across.stay : entry + along.stay;
        std::int64_t low =
            std::llrint(static_cast<double>(earliest - across.first) * per_time) + 0xFF00;
        const std::int64_t low_step =
            std::llrint(static_cast<double>(std::abs(along.per_cell)) * per_time);

        for (std::int32_t left = lines; left > 0;
             --left, line += stride, low += low_step, entry += std::abs(along.per_cell)) {
            const auto first =
                static_cast<std::int32_t>(std::clamp<std::int64_t>(low >> 16, 0, breadth - 1));
            const std::int32_t count = std::min(breadth - first, 5);
            const Point cell = Rows ? Point{cells.x0 + first, cells.y0 + line}
                                    : Point{cells.x0 + line, cells.y0 + first};
            const std::uint64_t mask = Rows ? (1U << count) - 1 : 0x0101010101U >> (40 - 8 * count);
            if (const std::uint64_t bits =
                    terrain.filled().window(cell.x, cell.y) & mask << (cell.x & 3);
                bits != 0) {
                if (entry > least_ >> 18) {
                    break;
                }
                if (!terrain.are_plain(cell, bits)) {
                    return false;
                }
                add_window({cell.x & ~3, cell.y}, bits);
            }
        }
        return true;
    }

    Times x_;
    Times y_;
    Point first_;
    Offset motion_;
    std::int64_t least_ = no_hit;
};

/// The common case of first_hit, straight from the occupancy bits. It sees no bodies.
[[nodiscard]] inline PlainHit first_plain_hit(const Terrain& terrain, const Rect& box,
                                              Offset motion) {
    if (std::max(std::abs(motion.x) + box.width(), std::abs(motion.y) + box.height()) >=
        PlainSearch::longest) {
        return {};
    }
    const Lattice& lattice = terrain.lattice();
    const Rect area = box.joined(box.moved(motion));
    const Rect inside = area.clipped(lattice.map);
    if (inside.is_empty() || !lattice.world.contains(area)) {
        return {};
    }
    const Rect cells = lattice.cells_of(inside);
    const Terrain::Window near = terrain.window_of(cells);
    if (near.plain && near.bits == 0) {
        return {PlainHit::Type::none, Face::top, {}, 1};
    }
    PlainSearch search(lattice, box, motion, cells.corner());
    if (near.plain) {
        search.add_window({cells.x0 & ~3, cells.y0}, near.bits);
        return search.result();
    }
    return search.add_path(terrain, cells) ? search.result() : PlainHit{};
}

} // namespace scree::detail
