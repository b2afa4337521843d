#pragma once

#include "load.hpp"

#include <functional>

/// The files around a Tiled map that it does not name.
namespace scree::levels::tiled {

/// Offers `take` each project file of that extension until it takes one: those that the options
/// name, or else those that are listed, or in the map's folder and the `height` folders above it. A
/// damaged one is only a warning.
void find_nearby(Load& load, const Source& map, std::string_view extension, int height,
                 const std::function<bool(Source&, Node&)>& take);

[[nodiscard]] bool is_in_project(const Load& load, const Source& map, const Source& file,
                                 const Node& project);

/// How the map would write the path that `holder` writes as `reference`.
[[nodiscard]] std::string path_from_map(const Load& load, const Source& map, const Source& holder,
                                        const std::string& reference);

/// Where a `.world` file puts the map, in pixels; (0, 0) if none has it.
[[nodiscard]] Point find_world_position(Load& load, const Source& map);

} // namespace scree::levels::tiled
