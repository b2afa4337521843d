#pragma once

#include "layer.hpp"
#include "tiled_tilesets.hpp"
#include "tracing.hpp"

#include <vector>

namespace scree::levels::tiled {

/// The objects of one layer, which become boxes, tiles or markers once the collision is chosen.
class ObjectLayer {
public:
    ObjectLayer(Load& load, const Source& source, const Layer& layer, const Tilesets& tilesets,
                Files& files);

    /// For Content::anything and Content::shapes.
    [[nodiscard]] bool holds(Content content) const;

    /// The bounds of the shapes that are marked as solid.
    [[nodiscard]] std::vector<Extent> marked_shapes() const;

    /// Adds the boxes and markers to the load, and returns the tiles of sloped outlines.
    [[nodiscard]] std::vector<Patch> add_to_level(const Grid& grid);

private:
    struct Entry {
        Object object;
        int id = 0;
        int position = 0; ///< In the layer, from 1.
        Point anchor{};
        bool hides_tile_shape = false;
        bool one_way = false;
        std::optional<bool> stated{}; ///< What its properties say of collision.
    };

    [[nodiscard]] Place place_of(const Entry& entry) const;
    void inherit_from_tile(Entry& entry, TileRef tile);
    [[nodiscard]] bool is_marked(const Entry& entry) const;
    [[nodiscard]] bool could_collide(const Entry& entry) const;
    [[nodiscard]] bool add_collision(const Entry& entry, const Outline& outline, const Grid& grid);
    void add_box(const Entry& entry, Extent extent);

    Load& load_;
    const Layer& layer_;
    Place place_;
    std::vector<Entry> entries_;
    std::vector<Patch> patches_;
};

} // namespace scree::levels::tiled
