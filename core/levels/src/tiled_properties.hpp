#pragma once

#include "load.hpp"

#include <map>
#include <optional>
#include <string>

namespace scree::levels::tiled {

/// `type`, which Tiled 1.9 wrote as `class`.
[[nodiscard]] const std::string& read_class(const Node& node, const Place& place);

/// Resolves properties with the classes of the map's `.tiled-project`, which is looked for on first
/// use. A class-valued property gets all its members, and a file's path starts at the map.
class Classes {
public:
    Classes(Load& load, const Source& map) : load_(load), map_(map) {}

    /// `properties` is a list in `file`, or the older form of a record.
    [[nodiscard]] Properties read(const Node& properties, const Source& file, const Place& place);

    /// Adds the defaults that `properties` lacks, if the class is for that `use`, such as "tile".
    void add_defaults(std::string_view class_name, std::string_view use, Properties& properties);

private:
    struct Value {
        const Node* node = nullptr;
        const Source* file = nullptr;
        std::string_view type{};
        std::string_view class_name{};
    };
    using Members = std::map<std::string_view, Value>;

    [[nodiscard]] Value typed(const Node& entry, const Source& file, const Place& place);
    void gather(const Node& properties, const Source& file, const Place& place, Members& members);
    [[nodiscard]] Members members_of(std::string_view class_name, std::string_view use);
    [[nodiscard]] std::string resolve(const Value& value, const Place& place, std::size_t depth);

    Load& load_;
    const Source& map_;
    bool has_looked_ = false;
    std::optional<Source> project_file_;
    Node project_;
    std::map<std::pair<std::string_view, std::string_view>, Members> by_name_and_use_;
};

} // namespace scree::levels::tiled
