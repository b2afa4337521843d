#include "references/plain_level.hpp"

#include <scenes/cave.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace bench::reference {

using scree::Vec2;

ShapedGrid::ShapedGrid(const scree::TileMap& tiles)
    : width_(tiles.bounds().width), size_(scenes::map_box(tiles).size) {
    using Shape = scree::Tile::Shape;
    for (int i = 0; i < width_ * tiles.bounds().height; ++i) {
        const scree::Tile source = tiles.get({i % width_, i / width_});
        unsigned code = empty;
        if (source.shape() == Shape::floor) {
            const float left = source.left_height();
            const float fall = left - source.right_height();
            code = first_slope + static_cast<unsigned>(64 * left + 8 * source.right_height());
            surfaces_.at(code) = {(1 - left) * side, fall, Vec2{fall, -1} / std::hypot(fall, 1.0F)};
        } else if (!source.is_empty()) {
            code = source.shape() == Shape::solid ? solid : one_way;
        }
        code |= source.tag() == scenes::pond_tag ? water : empty;
        tiles_.push_back(static_cast<std::uint8_t>(code));
    }
}

Vec2 ShapedGrid::keep_inside(scree::Box box) const {
    return {std::clamp(box.position.x, side, size_.x - side - box.size.x),
            std::clamp(box.position.y, side, size_.y - side - box.size.y)};
}

BlockGrid::BlockGrid(const scree::TileMap& tiles, std::span<const scree::Box> areas, Vec2 margin)
    : width_(tiles.bounds().width / 4 + 1), starts_(1) {
    const int height = tiles.bounds().height / 4 + 1;
    std::vector<std::vector<std::uint16_t>> blocks(static_cast<std::size_t>(width_ * height));
    for (std::size_t index = 0; index < areas.size(); ++index) {
        const Vec2 low = areas[index].position - margin;
        const Vec2 high = areas[index].position + areas[index].size + margin;
        const int last_row = std::min(block_of(high.y), height - 1);
        const int last_column = std::min(block_of(high.x), width_ - 1);
        for (int row = std::max(block_of(low.y), 0); row <= last_row; ++row) {
            for (int column = std::max(block_of(low.x), 0); column <= last_column; ++column) {
                blocks.data()[row * width_ + column].push_back(static_cast<std::uint16_t>(index));
            }
        }
    }
    for (const std::vector<std::uint16_t>& block : blocks) {
        indexes_.insert(indexes_.end(), block.begin(), block.end());
        starts_.push_back(static_cast<std::uint16_t>(indexes_.size()));
    }
}

} // namespace bench::reference
