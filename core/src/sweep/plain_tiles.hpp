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
        unknown, ///< It is long, starts inside a tile, or is near a shaped one or the map's edge.
        none,
        hit,
    };

    Type type;
    Face face;
    Point cell;
    double fraction;
};

/// The common case of first_hit, straight from the occupancy bits. It sees no bodies.
///
/// All times are scaled by |dx| * |dy| into integers. With the tie-breaks in its low bits, the
/// first hit is then the least key, which takes no branch and no division to find.
[[nodiscard]] PlainHit first_plain_hit(const Terrain& terrain, const Rect& box, Offset motion) {
    const Lattice& lattice = terrain.lattice();
    const std::int64_t tile_x = lattice.x.tile();
    const std::int64_t tile_y = lattice.y.tile();
    const std::int64_t length_x = std::abs(motion.x);
    const std::int64_t length_y = std::abs(motion.y);
    constexpr std::int64_t longest = 1 << 21;
    if (std::max(length_x + box.width(), length_y + box.height()) >= longest) {
        return {};
    }
    const Rect area = box.joined(box.moved(motion));
    if (!lattice.map.contains(area)) {
        return {};
    }
    const Rect cells = lattice.cells_of(area);

    // Entry times are linear in the column and the row. A still axis is always inside.
    const Rect first = lattice.area_of(Rect::at(cells.corner(), {1, 1}));
    const std::int64_t weight_x = std::max<std::int64_t>(length_y, 1);
    const std::int64_t weight_y = std::max<std::int64_t>(length_x, 1);
    const std::int64_t first_x = weight_x * (motion.x > 0 ? first.x0 - box.x1 : box.x0 - first.x1);
    const std::int64_t first_y = weight_y * (motion.y > 0 ? first.y0 - box.y1 : box.y0 - first.y1);
    const std::int64_t per_column = weight_x * (motion.x > 0 ? tile_x : -tile_x);
    const std::int64_t per_row = weight_y * (motion.y > 0 ? tile_y : -tile_y);
    constexpr std::int64_t no_hit = std::numeric_limits<std::int64_t>::max();
    const std::int64_t stay_x = motion.x == 0 ? no_hit : weight_x * (tile_x + box.width());
    const std::int64_t stay_y = motion.y == 0 ? no_hit : weight_y * (tile_y + box.height());

    std::int64_t least = no_hit;
    const bool plain = terrain.filled().visit_windows(
        cells, [&](Point window, std::uint64_t bits, std::uint64_t wanted) {
            bits &= wanted;
            if (terrain.has_shaped_tiles() &&
                (terrain.shaped().window(window.x, window.y) & bits) != 0) {
                return false;
            }
            for (; bits != 0; bits &= bits - 1) {
                const int bit = std::countr_zero(bits);
                const std::int64_t column = window.x - cells.x0 + (bit & 7);
                const std::int64_t row = window.y - cells.y0 + (bit >> 3);
                const std::int64_t entry_x = first_x + column * per_column;
                const std::int64_t entry_y = first_y + row * per_row;
                const std::int64_t entry = std::max(entry_x, entry_y);
                const std::int64_t order = 2 * int{entry_x == entry_y} + int{entry_x > entry_y};
                const std::int64_t key = (entry * 4 + order) * 0x10000 + row * 0x100 + column;
                const std::int64_t inside =
                    ((entry - entry_x - stay_x) & (entry - entry_y - stay_y)) >> 63;
                least = std::min(least, (key & inside) | (no_hit & ~inside));
            }
            return true;
        });
    if (!plain || least < 0) {
        return {};
    }
    if (least == no_hit) {
        return {PlainHit::Type::none, Face::top, {}, 1};
    }
    const bool wall = (least & 0x10000) != 0;
    return {PlainHit::Type::hit,
            wall ? (motion.x > 0 ? Face::left : Face::right)
                 : (motion.y > 0 ? Face::top : Face::bottom),
            {cells.x0 + static_cast<std::int32_t>(least & 0xFF),
             cells.y0 + static_cast<std::int32_t>(least >> 8 & 0xFF)},
            static_cast<double>(least >> 18) / static_cast<double>(weight_x * weight_y)};
}

} // namespace scree::detail
