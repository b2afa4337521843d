#include "tiled_object.hpp"

#include "fields.hpp"
#include "limits.hpp"
#include "tiled_project.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace scree::levels::tiled {
namespace {

constexpr std::array<std::pair<Object::Kind, std::string_view>, 6> kind_names{{
    {Object::Kind::ellipse, "ellipse"},
    {Object::Kind::capsule, "capsule"},
    {Object::Kind::polygon, "polygon"},
    {Object::Kind::polyline, "polyline"},
    {Object::Kind::point, "point"},
    {Object::Kind::text, "text"},
}};

/// JSON has a list of records, and XML one string: "0,0 16,8".
Outline read_points(const Node& object, std::string_view name, const Place& place) {
    Outline points;
    const auto add = [&](Point point) {
        if (points.size() == limits::corners) {
            place.fail("the " + std::string(name) + " has more corners than the limit of 2^16");
        }
        points.push_back(point);
    };
    if (object[name].kind != Node::Kind::string) {
        for (const Node& point : object.entries(name, place)) {
            add({point.number("x", place), point.number("y", place)});
        }
        return points;
    }
    std::optional<double> x;
    for (const std::string& field : split_list(object[name].text)) {
        const double number =
            Node{.kind = Node::Kind::string, .text = field}.to_number(x ? "y" : "x", place);
        if (x) {
            add({*x, number});
        }
        x = x ? std::nullopt : std::optional(number);
    }
    if (x) {
        place.fail("the last corner has no \"y\"");
    }
    return points;
}

} // namespace

void Object::update(const Node& node, const Place& place) {
    if (node.kind != Node::Kind::object) {
        place.fail(quote(node.to_text()) + " stands where an object should");
    }
    name = node["name"] ? node["name"].text : name;
    class_name = read_class(node).empty() ? class_name : read_class(node);
    Properties stated = read_properties(node["properties"]);
    if (const Node& text = node["text"]["text"]) {
        stated.try_emplace("text", text.text);
    }
    stated.merge(properties);
    properties = std::move(stated);
    if (const Node& number = node["gid"]) {
        const std::optional<std::uint32_t> bits = parse_cell(number.text);
        if (!bits) {
            place.fail("\"gid\" is " + quote(number.text) + ", but must be a 32-bit number");
        }
        gid = {*bits};
    }
    origin = {node.number("x", place, origin.x), node.number("y", place, origin.y)};
    size = {node.number("width", place, size.x), node.number("height", place, size.y)};
    rotation = node.number("rotation", place, rotation);
    for (const auto& [candidate, tag] : kind_names) {
        if (const Node& member = node[tag]; member && member.text != "false") {
            kind = candidate;
            const bool has_points = kind == Kind::polygon || kind == Kind::polyline;
            points = has_points ? read_points(node, tag, place) : Outline{};
        }
    }
}

Outline Object::outline(Point anchor) const {
    const Extent extent{{-anchor.x * size.x, -anchor.y * size.y}, size};
    Outline shape = !points.empty()         ? points
                    : kind == Kind::point   ? Outline{Point{}}
                    : kind == Kind::ellipse ? ellipse(extent)
                                            : rectangle(extent);
    turn_and_move(shape, rotation, origin);
    return shape;
}

std::string Object::describe_kind() const {
    const auto found = std::find_if(kind_names.begin(), kind_names.end(),
                                    [&](const auto& entry) { return entry.first == kind; });
    return found == kind_names.end() ? "rotated rectangle" : std::string(found->second);
}

const Template* Templates::find(const Node& object, const Source& holder) {
    const std::string& reference = object["template"].text;
    if (reference.empty()) {
        return nullptr;
    }
    const auto [entry, is_new] = files_.try_emplace(path_named(holder, reference));
    std::optional<Template>& found = entry->second;
    if (!is_new) {
        return found ? &*found : nullptr;
    }
    std::optional<Source> file = load_.read_named(holder, reference);
    if (!file) {
        load_.warn(holder.place, "the template " + quote(reference) +
                                     " is missing; its objects have only what this file says");
        return nullptr;
    }
    const Node root = parse_document(*file);
    if (!root["object"]) {
        file->place.fail("this is named as a template, but holds no object");
    }
    found = Template{std::move(*file), root["tileset"], {}};
    found->object.update(root["object"], found->file.place);
    return &*found;
}

Object Templates::read(const Node& object, const Source& holder, const Place& place) {
    const Template* start = find(object, holder);
    Object result = start != nullptr ? start->object : Object{};
    result.update(object, place);
    // A short line of the file may have copied a long template.
    load_.spend_bytes(result.name.size() + result.class_name.size() +
                          (start != nullptr ? size_of(start->object.properties) : 0) +
                          result.points.size() * sizeof(Point),
                      place);
    return result;
}

} // namespace scree::levels::tiled
