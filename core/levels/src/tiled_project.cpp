#include "tiled_project.hpp"

#include <algorithm>
#include <functional>
#include <set>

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

/// The path to `file` from what `reference` names, as written in `holder`.
fs::path route(const Source& holder, const std::string& reference, const Source& file) {
    return full_path(file.path).lexically_relative(full_path(path_named(holder, reference)));
}

/// Offers `take` the files of that extension in the map's folder, and then in the `height` folders
/// above it, until it takes one. The map does not name them, so a damaged one is only a warning.
void find_nearby(Load& load, const Source& map, std::string_view extension, int height,
                 const std::function<bool(const Source&, const Node&)>& take) {
    fs::path folder = full_path(map.path);
    for (int level = 0; level <= height; ++level) {
        folder = folder.parent_path();
        std::set<fs::path> files;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; entry != end;
             entry.increment(error)) {
            if (entry->path().extension() == extension && is_file(entry->path())) {
                files.insert(entry->path());
            }
        }
        for (const fs::path& path : files) {
            try {
                const Source file = load.read(path);
                if (take(file, parse_document(file))) {
                    return;
                }
            } catch (const Error& failure) {
                load.warn(map.place, std::string("a file near it was left out: ") + failure.what());
            }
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
            const fs::path way = route(file, folder.text, map_);
            return !way.empty() && *way.begin() != "..";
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
            if (route(file, entry["fileName"].text, map) == ".") {
                position = {entry.number("x", file.place, 0), entry.number("y", file.place, 0)};
                return true;
            }
        }
        return false;
    });
    return position;
}

} // namespace scree::levels::tiled
