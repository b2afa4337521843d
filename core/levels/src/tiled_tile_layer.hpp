#pragma once

#include "layer.hpp"
#include "tiled_tilesets.hpp"

#include <vector>

namespace scree::levels::tiled {

/// What all the layers of a map share.
struct MapFrame {
    Point cell{};    ///< In pixels.
    CellRect size{}; ///< As the map states it.
    bool is_infinite = false;
    Tilesets tilesets{};
};

/// The cells of one layer, which are decoded on first use.
class TileLayer {
public:
    TileLayer(Load& load, const Place& file, const Layer& layer, const MapFrame& frame);

    [[nodiscard]] CellRect bounds() const;

    /// Counts the cells towards the limits, once, which must come before they are decoded.
    void spend();

    [[nodiscard]] bool holds(Content content);
    [[nodiscard]] bool has_tile_at(Point pixel);
    void paint(TileMap& tiles, bool overlay);

private:
    /// A finite layer's cells, or one chunk of an infinite layer.
    struct Block {
        const Node* data = nullptr;
        CellRect area{};
        bool is_chunk = false;
        std::vector<std::uint32_t> decoded{};
    };

    [[nodiscard]] Place place_of(const Block& block) const;
    [[nodiscard]] std::span<const std::uint32_t> cells_of(Block& block);

    Load& load_;
    const Layer& layer_;
    const MapFrame& frame_;
    Place place_;
    std::vector<Block> blocks_;
    bool is_spent_ = false;
};

} // namespace scree::levels::tiled
