#include "tiled_properties.hpp"

#include "limits.hpp"
#include "tiled_project.hpp"

#include <algorithm>
#include <utility>

namespace scree::levels::tiled {

const std::string& read_class(const Node& node, const Place& place) {
    return node.string(node.string("type", place).empty() ? "class" : "type", place);
}

Properties Classes::read(const Node& properties, const Source& file, const Place& place) {
    Members members;
    gather(properties, file, place, members);
    Properties values;
    for (const auto& [name, value] : members) {
        values.emplace(name, resolve(value, place, 0));
    }
    return values;
}

void Classes::add_defaults(std::string_view class_name, std::string_view use,
                           Properties& properties) {
    for (const auto& [name, value] : members_of(class_name, use)) {
        properties.emplace(name, resolve(value, value.file->place, 0));
    }
}

Classes::Value Classes::typed(const Node& entry, const Source& file, const Place& place) {
    load_.spend_bytes(entry.children.size(), place);
    const std::string& type = entry["type"].text;
    if (!entry["value"] && (type == "bool" || type == "int" || type == "float")) {
        place.fail("the property " + quote(entry["name"].text) + " has no value");
    }
    // A project spells it with a capital.
    return {&entry["value"], &file, type,
            entry[entry["propertytype"] ? "propertytype" : "propertyType"].text};
}

/// A record states no types, so its members keep those that `members` has for them.
void Classes::gather(const Node& properties, const Source& file, const Place& place,
                     Members& members) {
    if (properties && properties.kind < Node::Kind::array) {
        properties.reject(properties.key, "a list of properties", place);
    }
    for (const Node& entry : properties.children) {
        if (properties.kind == Node::Kind::object) {
            members[entry.key].node = &entry;
            members[entry.key].file = &file;
        } else if (entry["name"]) {
            members[entry.string("name", place)] = typed(entry, file, place);
        } else {
            place.fail("the property " + quote(entry.to_json()) + " has no \"name\"");
        }
    }
}

Classes::Members Classes::members_of(std::string_view class_name, std::string_view use) {
    const auto take = [&](Source& file, Node& project) {
        if (!is_in_project(load_, map_, file, project)) {
            return false;
        }
        const Source& kept = project_file_.emplace(std::move(file));
        project_ = std::move(project);
        decltype(by_name_and_use_) found;
        for (const Node& type : project_.entries("propertyTypes", kept.place)) {
            const std::span<const Node> uses = type.entries("useAs", kept.place);
            for (const std::string_view own : {"property", "layer", "object", "tile"}) {
                const auto is_own = [&](const Node& entry) { return entry.text == own; };
                if (type["members"] &&
                    (!type["useAs"] || std::any_of(uses.begin(), uses.end(), is_own))) {
                    gather(type["members"], kept, kept.place, found[{type["name"].text, own}]);
                }
            }
        }
        by_name_and_use_ = std::move(found);
        return true;
    };
    if (!class_name.empty() && !std::exchange(has_looked_, true)) {
        find_nearby(load_, map_, ".tiled-project", 3, take);
        const auto& named = load_.options().project_files;
        const auto is_project = [](const std::string& name) {
            return name.ends_with(".tiled-project");
        };
        if (!project_file_ && (named ? std::any_of(named->begin(), named->end(), is_project)
                                     : !load_.is_from_disk())) {
            load_.warn(map_.place, "the class " + quote(class_name) +
                                       " and any others were read without their defaults; name "
                                       "the map's own .tiled-project as a project file, or give an "
                                       "empty list if it has none");
        }
    }
    const auto found = by_name_and_use_.find({class_name, use});
    if (found == by_name_and_use_.end()) {
        return {};
    }
    for (const auto& member : found->second) {
        load_.spend_bytes(sizeof(member) + member.first.size(), map_.place);
    }
    return found->second;
}

/// As JSON, but for a string that is not within a list or a class.
std::string Classes::resolve(const Value& value, const Place& place, std::size_t depth) {
    if (depth > limits::nesting) {
        place.fail("a class holds itself, or is nested deeper than the limit of 64");
    }
    const Node& node = *value.node;
    std::string text;
    if (value.type == "class" || node.kind == Node::Kind::object) {
        Members members = members_of(value.class_name, "property");
        if (node) {
            gather(node, *value.file, place, members);
        }
        for (const auto& [name, member] : members) {
            text += (text.empty() ? "" : ",") + json_string(std::string(name)) + ':' +
                    resolve(member, place, depth + 1);
        }
        text = '{' + text + '}';
    } else if (node.kind == Node::Kind::array && node.cells.empty()) {
        for (const Node& child : node.children) {
            const Value item = child["type"] && child["value"] ? typed(child, *value.file, place)
                                                               : Value{&child, value.file};
            text += (text.empty() ? "" : ",") + resolve(item, place, depth + 1);
        }
        text = '[' + text + ']';
    } else if (value.type == "file" && value.file != &map_) {
        text = path_from_map(load_, map_, *value.file, node.text);
        text = depth == 0 ? text : json_string(text);
    } else {
        text = depth == 0 ? node.to_text() : node.to_json();
    }
    // What the project gives may be repeated without end; the rest was counted with its file.
    if (depth > 0 || (project_file_ && value.file == &*project_file_)) {
        load_.spend_bytes(text.size() + node.children.size(), place);
    }
    return text;
}

} // namespace scree::levels::tiled
