#pragma once

#include "conventions.hpp"
#include "painter.hpp"

#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace scree::levels {

/// A layer of Tiled or LDtk, as far as the choice of collision goes.
struct Layer {
    enum class Kind {
        cells,   ///< A tile layer or an IntGrid.
        picture, ///< Tiles in a level that has an IntGrid too.
        objects,
    };

    /// What of it collides.
    enum class Use { nothing, marked, all };

    const Node* node = nullptr;
    Kind kind = Kind::cells;
    std::string name{};
    std::string path{};              ///< With its groups: "World/Walls".
    Naming naming = Naming::nothing; ///< By its own and its groups' names, classes and properties.
    bool is_stated = false;          ///< A property, or a name like "Collision", leaves no doubt.
    bool one_way = false;
    Point offset{}; ///< In pixels, with its groups'.
    bool has_parallax = false;

    Use use = Use::nothing;
    bool is_guess = false;     ///< The rules took it whole, though it is not named for collision.
    bool is_never_art = false; ///< An IntGrid.

    [[nodiscard]] bool is_chosen() const { return use != Use::nothing; }

    /// Takes what a name says, after what is known.
    void read_name(std::string_view text);

    /// Completes a tile of this layer, and empties one with no mark where only marked ones collide.
    [[nodiscard]] Reading finish(Reading reading, bool is_marked) const;

    [[nodiscard]] Place place(const Place& file) const { return file.at("layer " + quote(path)); }
};

/// What a layer may hold.
enum class Content {
    anything, ///< A cell, or an object that could collide.
    marks,    ///< A tile marked as solid, or such objects that outline the level's tiles.
    shapes,   ///< A tile with a collision shape, or an object that is a shape and nothing else.
    clues,    ///< An object that does not collide, but looks as if it should.
    unknowns, ///< An object that does not collide, though nothing says what else it is.
};

/// Looks into a layer. It is asked only where a rule needs to know, since cells must be decoded.
using Holds = std::function<bool(const Layer&, Content)>;

/// Sets each layer's `use`. Fails, with a list of the layers, where the collision is unclear.
void choose_layers(Load& load, const Place& place, std::span<Layer> layers, const Holds& holds);

using Selection = std::vector<Layer*>;

template <std::predicate<const Layer&> Test>
[[nodiscard]] Selection select(std::span<Layer> layers, Test test) {
    Selection selected;
    for (Layer& layer : layers) {
        if (std::invoke(test, layer)) {
            selected.push_back(&layer);
        }
    }
    return selected;
}

/// The layers that an option names. Fails for a name that fits none, or several.
[[nodiscard]] Selection find_layers(std::span<Layer> layers, std::string_view names,
                                    const Place& place);

/// For a message: the numbers and paths of some of the layers, or of all.
[[nodiscard]] std::string describe(std::span<Layer> layers, const Selection& selected);
[[nodiscard]] std::string describe(std::span<Layer> layers);

} // namespace scree::levels
