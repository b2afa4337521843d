#pragma once

#include "load.hpp"

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// How people mark collision in their editors. Names are compared as keywords.
namespace scree::levels {

[[nodiscard]] bool is_named(std::string_view name, std::initializer_list<std::string_view> words);

/// What `solid`, `collides`, `collidable` or `nocollide` says, if there is one.
[[nodiscard]] std::optional<bool> solidity(const Properties& properties);

[[nodiscard]] bool is_one_way(std::string_view name, const Properties& properties = {});

/// Whether the property of that name is there, and true.
[[nodiscard]] bool has_flag(const Properties& properties, std::string_view name);

struct Layer {
    enum class Kind {
        cells,   ///< Tiled's tile layers and LDtk's IntGrid ones.
        art,     ///< Has cells, but is collision only when it is asked for.
        objects, ///< Its rectangles can be collision.
    };

    const Node* node = nullptr;
    Kind kind = Kind::cells;
    std::string name{};
    std::string path{};          ///< With its groups: "World/Walls".
    std::optional<bool> solid{}; ///< What its own or a group's name or properties say.
    bool one_way = false;
    Point offset{}; ///< In pixels, with its groups'.
    bool chosen = false;

    [[nodiscard]] Place place(const Place& file) const { return file.at("layer " + quote(path)); }
};

/// What a layer's or group's name and properties say about collision.
[[nodiscard]] std::optional<bool> layer_solidity(std::string_view name,
                                                 const Properties& properties);

/// Marks the collision layers as chosen. Fails, with a list of the layers, where that is unclear.
void choose_layers(Load& load, const Place& place, std::span<Layer> layers);

} // namespace scree::levels
