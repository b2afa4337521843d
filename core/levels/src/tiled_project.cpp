#include "tiled_project.hpp"

#include <algorithm>
#include <functional>

namespace scree::levels::tiled {
namespace {

namespace fs = std::filesystem;

/// JSON wraps each item of a list property in a record with its type.
Node without_item_types(Node value) {
    for (Node& child : value.children) {
        const bool is_item = value.kind == Node::Kind::array && child["type"] && child["value"];
        child = without_item_types(is_item ? Node(child["value"]) : std::move(child));
    }
    return value;
}

/// The path to `file` from what `reference` names, as written in `holder`. Empty if it cannot be
/// told.
fs::path route(const Load& load, const Source& holder, const std::string& reference,
               const Source& file) {
    return load.full_path(file.path).lexically_relative(
        load.full_path(path_named(holder, reference)));
}

/// The project files of that extension: those that the options name, or else those in the map's
/// folder and then in the `height` folders above it.
std::vector<fs::path> list_nearby(const Load& load, const Source& map, std::string_view extension,
                                  int height) {
    std::vector<fs::path> paths;
    if (const auto& names = load.options().project_files) {
        for (const std::string& name : *names) {
            if (name.ends_with(extension)) {
                paths.push_back(path_from_utf8(name));
            }
        }
    } else if (load.is_from_disk()) {
        fs::path folder = load.full_path(map.path);
        for (int level = 0; level <= height && folder.has_relative_path(); ++level) {
            folder = folder.parent_path();
            const std::set<fs::path> files = disk::files_in(folder, extension);
            paths.insert(paths.end(), files.begin(), files.end());
        }
    }
    return paths;
}

/// Offers `take` each of those until it takes one. The map does not name them, so a damaged one is
/// only a warning.
void find_nearby(Load& load, const Source& map, std::string_view extension, int height,
                 const std::function<bool(const Source&, const Node&)>& take) {
    for (const fs::path& path : list_nearby(load, map, extension, height)) {
        File fetched = load.fetch(path);
        try {
            const Source file = load.decode(path, std::move(fetched));
            if (take(file, parse_document(file))) {
                return;
            }
        } catch (const Error& failure) {
            load.warn(map.place, std::string("a file near it was left out: ") + failure.what());
        }
    }
}

} // namespace

Properties read_properties(const Node& properties) {
    Properties values;
    const bool is_list = properties.kind == Node::Kind::array;
    for (const Node& entry : properties.children) {
        values[is_list ? entry["name"].text : entry.key] =
            without_item_types(is_list ? entry["value"] : entry).to_text();
    }
    return values;
}

const std::string& read_class(const Node& node) {
    return node["type"].text.empty() ? node["class"].text : node["type"].text;
}

void Classes::add_defaults(const std::string& class_name, Properties& properties) {
    if (class_name.empty()) {
        return;
    }
    const auto take = [&](const Source& file, const Node& project) {
        const std::span<const Node> folders = project.entries("folders", file.place);
        const auto holds_map = [&](const Node& folder) {
            const fs::path way = route(load_, file, folder.text, map_);
            return way.empty() ? !load_.is_from_disk() : *way.begin() != "..";
        };
        if (!folders.empty() && std::none_of(folders.begin(), folders.end(), holds_map)) {
            return false;
        }
        for (const Node& type : project.entries("propertyTypes", file.place)) {
            (*defaults_)[type["name"].text] = read_properties(type["members"]);
        }
        return true;
    };
    if (!defaults_) {
        defaults_.emplace();
        if (!load_.is_from_disk() && !load_.options().project_files) {
            load_.warn(
                map_.place,
                "the class " + quote(class_name) +
                    " and any others were read without their defaults; list the map's "
                    ".tiled-project as a project file, or give an empty list if it has none");
        }
        find_nearby(load_, map_, ".tiled-project", 3, take);
    }
    if (const auto found = defaults_->find(class_name); found != defaults_->end()) {
        load_.spend_bytes(size_of(found->second), map_.place);
        properties.insert(found->second.begin(), found->second.end());
    }
}

Point find_world_position(Load& load, const Source& map) {
    Point position;
    find_nearby(load, map, ".world", 1, [&](const Source& file, const Node& world) {
        for (const Node& entry : world.entries("maps", file.place)) {
            if (route(load, file, entry["fileName"].text, map) == ".") {
                position = {entry.number("x", file.place, 0), entry.number("y", file.place, 0)};
                return true;
            }
        }
        return false;
    });
    return position;
}

} // namespace scree::levels::tiled
