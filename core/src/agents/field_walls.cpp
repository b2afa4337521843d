#include "agents/field_walls.hpp"

#include "tiles/tile_shapes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace scree::detail {
namespace {

constexpr std::uint8_t way_of(Direction direction) {
    constexpr std::array<std::uint8_t, 4> ways{up_way, left_way, right_way, down_way};
    return ways[static_cast<std::size_t>(direction)];
}

/// `blocked_way` in the byte for each set bit.
constexpr std::uint64_t spread_bits(std::uint64_t byte) {
    return ((byte * 0x0101010101010101U & 0x8040201008040201U) + 0x7F7F7F7F7F7F7F7FU) &
           0x8080808080808080U;
}

bool mark_tiles(const TileLayer& tiles, Layers layers, NodeBytes& walls) {
    const Rect cells = walls.nodes.clipped(tiles.lattice().map_cells);
    if (cells.is_empty()) {
        return false;
    }
    const auto stride = static_cast<std::size_t>(walls.nodes.width());
    bool has_one_way = false;
    tiles.filled().visit_windows(cells, [&](Point first, std::uint64_t bits, std::uint64_t wanted) {
        bits &= wanted;
        std::uint64_t singly =
            tiles.has_shaped_tiles() ? tiles.shaped().window(first.x, first.y) & bits : 0;
        if (wanted != ~std::uint64_t{0}) {
            singly = bits;
        } else if (bits != 0) {
            std::uint8_t* row = &walls.bytes[walls.offset_of(first)];
            for (int shift = 0; shift < 64; shift += 8, row += stride) {
                const std::uint64_t bytes = spread_bits(bits >> shift & 0xFFU);
                std::memcpy(row, &bytes, sizeof bytes);
            }
        }
        for (; singly != 0; singly &= singly - 1) {
            const int bit = std::countr_zero(singly);
            const Point cell{first.x + (bit & 7), first.y + (bit >> 3)};
            const Tile tile = tiles.tile_at(cell);
            const std::optional<Direction> way = way_stopped_by(tile);
            has_one_way = has_one_way || way;
            walls.bytes[walls.offset_of(cell)] = !tiles.materials().stops(tile, layers) ? 0
                                                 : way ? way_of(*way)
                                                       : std::uint8_t{blocked_way};
        }
        return true;
    });
    return has_one_way;
}

void mark_cells(const Rect& wanted, std::uint8_t bits, NodeBytes& walls) {
    const Rect cells = wanted.clipped(walls.nodes);
    for (std::int32_t row = cells.y0; row < cells.y1; ++row) {
        for (std::int32_t column = cells.x0; column < cells.x1; ++column) {
            walls.bytes[walls.offset_of({column, row})] |= bits;
        }
    }
}

/// Makes each node's block one cell longer, towards the node `step` bytes on. A one-way surface
/// counts only in the cells that are new to a block that is entered.
void lengthen_blocks(std::vector<std::uint8_t>& walls, std::size_t step, std::uint8_t forwards,
                     std::uint8_t backwards) {
    std::uint8_t* const bytes = walls.data();
    const std::size_t count = walls.size() - step;
    for (std::size_t at = 0; at < count; ++at) {
        bytes[at] =
            static_cast<std::uint8_t>((bytes[at] & ~forwards) | (bytes[at + step] & ~backwards));
    }
}

} // namespace

bool mark_walls(const CollisionWorld& world, const FieldKey& key, NodeBytes& walls) {
    const Lattice& lattice = world.lattice();
    bool has_one_way = mark_tiles(world.tiles(), key.layers, walls);
    const Rect area = lattice.area_of(walls.nodes);
    world.solids().visit(area, key.collides_with, [&](const IndexedBox& solid) {
        mark_cells(lattice.cells_of(solid.rect), blocked_way, walls);
        return true;
    });
    world.one_ways().visit(area, key.collides_with, [&](const IndexedBox& body) {
        // A top that is within a row may be under an agent that is in that row.
        const Rect& rect = body.rect;
        mark_cells(lattice.cells_of(Rect{rect.x0, rect.y0, rect.x1, rect.y0 + lattice.y.tile()}),
                   down_way, walls);
        has_one_way = true;
        return true;
    });
    for (std::int32_t cells = 1; cells < key.block.x; ++cells) {
        lengthen_blocks(walls.bytes, 1, right_way, left_way);
    }
    for (std::int32_t cells = 1; cells < key.block.y; ++cells) {
        lengthen_blocks(walls.bytes, static_cast<std::size_t>(walls.nodes.width()), down_way,
                        up_way);
    }
    return has_one_way;
}

} // namespace scree::detail
