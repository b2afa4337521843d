#pragma once

#include "load.hpp"

#include <map>
#include <optional>
#include <string>

/// What a Tiled map takes from the files around it that it does not name.
namespace scree::levels::tiled {

/// The `properties` of a map part, as a list or in the older form of a record.
[[nodiscard]] Properties read_properties(const Node& properties);

/// `type`, which Tiled 1.9 wrote as `class`.
[[nodiscard]] const std::string& read_class(const Node& node);

/// The classes of the `.tiled-project` that a map belongs to. It is looked for on first use.
class Classes {
public:
    Classes(Load& load, const Source& map) : load_(load), map_(map) {}

    /// Adds the defaults that `properties` lacks.
    void add_defaults(const std::string& class_name, Properties& properties);

private:
    Load& load_;
    const Source& map_;
    std::optional<std::map<std::string, Properties>> defaults_;
};

/// Where a `.world` file puts the map, in pixels; (0, 0) if none lists it.
[[nodiscard]] Point find_world_position(Load& load, const Source& map);

} // namespace scree::levels::tiled
