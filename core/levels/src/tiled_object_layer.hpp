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

    /// For all but Content::marks.
    [[nodiscard]] bool holds(Content content) const;

    /// The bounds of the shapes that are marked as solid.
    [[nodiscard]] std::vector<Extent> marked_shapes() const;

    /// Adds the boxes and markers to the load, and returns the tiles of sloped outlines.
    [[nodiscard]] std::vector<Patch> add_to_level(const Grid& grid);

private:
    /// How likely it is that an object which does not collide was meant to.
    enum class Doubt { none, weak, strong };

    struct Entry {
        Object object;
        int id = 0;
        int position = 0; ///< In the layer, from 1.
        Point anchor{};
        TileRef tile{};
        bool one_way = false;
        std::optional<bool> stated{}; ///< What its properties say of collision.
    };

    [[nodiscard]] Place place_of(const Entry& entry) const;
    void inherit_from_tile(Entry& entry, TileRef tile);
    [[nodiscard]] bool is_marked(const Entry& entry) const;
    [[nodiscard]] bool could_collide(const Entry& entry) const;
    [[nodiscard]] bool is_wanted(const Entry& entry) const;
    [[nodiscard]] bool collides_by_tile(const Entry& entry) const;
    [[nodiscard]] bool is_guess(const Entry& entry) const;
    [[nodiscard]] Doubt doubt_of(const Entry& entry) const;
    bool add_tile_shapes(const Entry& entry, const Grid& grid);
    bool add_collision(const Entry& entry, const Object& object, const Outline& outline,
                       const Grid& grid, const Place& place);

    Load& load_;
    const Layer& layer_;
    Place place_;
    bool is_named_solid_ = layer_.naming == Naming::ground || mentions_collision(layer_.path) ||
                           mentions_solid(layer_.name);
    std::vector<Entry> entries_;
    std::vector<Patch> patches_;
};

} // namespace scree::levels::tiled
