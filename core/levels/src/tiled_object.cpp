#include "tiled_object.hpp"

#include "fields.hpp"
#include "limits.hpp"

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

void Object::update(const Node& node, Classes& classes, const Source& file, const Place& place) {
    if (node.kind != Node::Kind::object) {
        place.fail(quote(node.to_json()) + " stands where an object should");
    }
    // As in Tiled, an empty name, class, tile or size leaves the template's.
    name = node.string("name", place).empty() ? name : node["name"].text;
    class_name = read_class(node, place).empty() ? class_name : read_class(node, place);
    Properties stated = classes.read(node["properties"], file, place);
    if (const Node& text = node.record("text", place)["text"]) {
        stated.try_emplace("text", text.text);
    }
    stated.merge(properties);
    properties = std::move(stated);
    if (const Node& number = node["gid"]; number.is_stated()) {
        const std::optional<std::uint32_t> bits = parse_cell(number.text);
        if (!bits) {
            number.reject("gid", "a 32-bit number", place);
        }
        gid = *bits == 0 ? gid : Gid{*bits};
    }
    origin = {node.number("x", place, origin.x), node.number("y", place, origin.y)};
    const Point own{node.number("width", place, 0), node.number("height", place, 0)};
    size = {own.x == 0 ? size.x : own.x, own.y == 0 ? size.y : own.y};
    rotation = node.number("rotation", place, rotation);
    for (const auto& [candidate, tag] : kind_names) {
        const bool has_points = candidate == Kind::polygon || candidate == Kind::polyline;
        if (has_points || candidate == Kind::text ? static_cast<bool>(node[tag])
                                                  : node.flag(tag, place)) {
            kind = candidate;
            points = has_points ? read_points(node, tag, place) : Outline{};
        }
    }
}

Outline Object::outline(Point anchor) const {
    const Extent extent{{-anchor.x * size.x, -anchor.y * size.y}, size};
    const double radius = std::min(size.x, size.y) / 2;
    Outline shape = !points.empty()         ? points
                    : kind == Kind::point   ? Outline{Point{}}
                    : kind == Kind::ellipse ? rounded(extent, {size.x / 2, size.y / 2})
                    : kind == Kind::capsule ? rounded(extent, {radius, radius})
                                            : rectangle(extent);
    turn_and_move(shape, rotation, origin);
    return shape;
}

std::string Object::describe_kind() const {
    const auto found = std::find_if(kind_names.begin(), kind_names.end(),
                                    [&](const auto& entry) { return entry.first == kind; });
    return found == kind_names.end() ? "rotated rectangle" : std::string(found->second);
}

const Template* Templates::find(const Node& object, const Source& holder, const Place& place) {
    const std::string& reference = object.string("template", place);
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
    found->object.update(root["object"], classes_, found->file, found->file.place);
    return &*found;
}

Object Templates::read(const Node& object, const Source& holder, const Place& place) {
    const Template* start = find(object, holder, place);
    Object result = start != nullptr ? start->object : Object{};
    result.update(object, classes_, holder, place);
    // A short line of the file may have copied a long template.
    load_.spend_bytes(result.name.size() + result.class_name.size() +
                          (start != nullptr ? size_of(start->object.properties) : 0) +
                          result.points.size() * sizeof(Point),
                      place);
    return result;
}

} // namespace scree::levels::tiled
