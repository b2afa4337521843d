#include "tiled_object_layer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::levels::tiled {
namespace {

constexpr double thinnest = 1e-3;

bool is_ceiling(const Patch& patch) {
    return patch.tile.shape() == Tile::Shape::ceiling;
}

/// What an outline bounds, or nothing if the box around it must do.
std::optional<Bound> bound_of(const Object& object, const Outline& outline, const Grid& grid) {
    const Extent extent = extent_of(outline);
    if (object.kind == Object::Kind::polyline) {
        const Point gap{outline.back().x - outline.front().x, outline.back().y - outline.front().y};
        if (outline.size() < 4 || std::hypot(gap.x / grid.cell.x, gap.y / grid.cell.y) > 0.25) {
            return Bound::surface;
        }
        if (extent.size.x > 0.75 * grid.map_size.x && extent.size.y > 0.75 * grid.map_size.y) {
            return Bound::border;
        }
    }
    if (object.kind == Object::Kind::polygon && outline.size() == 2) {
        return Bound::surface;
    }
    const bool has_slope =
        is_sloped(outline.back(), outline.front()) ||
        std::adjacent_find(outline.begin(), outline.end(), is_sloped) != outline.end();
    const bool is_round =
        object.kind == Object::Kind::ellipse || object.kind == Object::Kind::capsule;
    if (fills_extent(outline) || is_round || object.gid.id() != 0 ||
        (has_slope && extent.size.x < 0.75 * grid.cell.x)) {
        return std::nullopt;
    }
    return Bound::area;
}

} // namespace

ObjectLayer::ObjectLayer(Load& load, const Source& source, const Layer& layer,
                         const Tilesets& tilesets, Files& files)
    : load_(load), layer_(layer), place_(layer.place(source.place)) {
    std::map<const Template*, Tilesets> of_templates;
    for (const Node& node : layer.node->entries("objects", place_)) {
        Entry entry{.object = {.name = node["name"].text},
                    .id = node.integer("id", place_, 0),
                    .position = static_cast<int>(entries_.size()) + 1};
        Object& object = entry.object;
        object = files.templates().read(node, source, place_of(entry));
        object.origin = {object.origin.x + layer.offset.x, object.origin.y + layer.offset.y};
        // A tile's mark is meant for cells: placed as an object, it is often a crate or a door.
        entry.stated = solidity(object.properties);
        const bool has_own_class = !object.class_name.empty();
        if (object.gid.id() != 0) {
            const Template* from = parse_cell(node["gid"].text).value_or(0) != 0
                                       ? nullptr
                                       : files.templates().find(node, source, place_);
            if (from != nullptr && from->tileset && !of_templates.contains(from)) {
                of_templates[from].add(from->tileset, from->file, files);
            }
            inherit_from_tile(entry,
                              (from != nullptr ? of_templates[from] : tilesets).find(object.gid));
        }
        Properties defaults;
        files.classes().add_defaults(object.class_name, "object", defaults);
        entry.stated = entry.stated || !has_own_class ? entry.stated : solidity(defaults);
        object.properties.merge(defaults);
        entry.one_way = is_one_way(object.class_name, object.properties);
        entries_.push_back(std::move(entry));
    }
}

Place ObjectLayer::place_of(const Entry& entry) const {
    const std::string& name = entry.object.name;
    return place_.at("object " + std::to_string(entry.id != 0 ? entry.id : entry.position) +
                     (name.empty() ? "" : ' ' + quote(name)));
}

void ObjectLayer::inherit_from_tile(Entry& entry, TileRef tile) {
    entry.anchor = {0, 1};
    if (tile.tileset == nullptr) {
        return;
    }
    Object& object = entry.object;
    const Tileset& tileset = *tile.tileset;
    const TileInfo& info = tileset.tile(tile.id);
    load_.spend_bytes(size_of(info.own) + info.class_name.size(), place_);
    object.class_name = object.class_name.empty() ? info.class_name : object.class_name;
    object.properties.insert(info.own.begin(), info.own.end());
    object.size = object.size.x == 0 && object.size.y == 0 ? info.size : object.size;
    const auto share = [](double offset, double side) { return side >= 1 ? offset / side : 0; };
    entry.anchor = {tileset.anchor.x - share(tileset.offset.x, info.size.x),
                    tileset.anchor.y - share(tileset.offset.y, info.size.y)};
    entry.hides_tile_shape = !info.shapes.empty();
}

bool ObjectLayer::is_marked(const Entry& entry) const {
    return entry.stated.value_or(layer_.naming != Naming::passable &&
                                 (entry.one_way || is_solid_thing(entry.object.class_name)));
}

bool ObjectLayer::could_collide(const Entry& entry) const {
    const Object& object = entry.object;
    // A lift among the platforms is the game's to move, so it stays a marker.
    const bool is_gameplay =
        layer_.naming == Naming::terrain && naming_of(object.class_name) == Naming::gameplay;
    return object.is_shape() && entry.stated.value_or(!is_gameplay);
}

bool ObjectLayer::holds(Content content) const {
    return std::any_of(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        const Object& object = entry.object;
        const bool is_tile = object.gid.id() != 0;
        const bool has_size =
            is_tile || !object.points.empty() || object.size.x + object.size.y != 0;
        const bool is_bare = !is_tile && object.name.empty() && object.class_name.empty() &&
                             object.properties.empty();
        return has_size && could_collide(entry) && (content == Content::anything || is_bare);
    });
}

std::vector<Extent> ObjectLayer::marked_shapes() const {
    std::vector<Extent> shapes;
    for (const Entry& entry : entries_) {
        if (is_marked(entry) && !entry.one_way && entry.object.is_shape() &&
            entry.object.gid.id() == 0) {
            shapes.push_back(extent_of(entry.object.outline()));
        }
    }
    return shapes;
}

std::vector<Patch> ObjectLayer::add_to_level(const Grid& grid) {
    std::vector<std::string> reshaped;
    for (Entry& entry : entries_) {
        Object& object = entry.object;
        const Outline outline = object.outline(entry.anchor);
        const bool is_wanted = layer_.use == Layer::Use::all || is_marked(entry);
        if (is_wanted && could_collide(entry) && add_collision(entry, outline, grid)) {
            continue;
        }
        std::vector<Vec2> points;
        for (const Point corner : object.points.empty() ? Outline{} : outline) {
            points.push_back(load_.to_units(corner));
        }
        if (points.empty() && !fills_extent(outline)) {
            reshaped.push_back(
                object.describe_kind() + ' ' +
                (object.name.empty() ? std::to_string(entry.id) : quote(object.name)));
        }
        const Extent extent = extent_of(outline);
        load_.add_marker({std::move(object.name), std::move(object.class_name),
                          load_.to_box(extent.position, extent.size), std::move(object.properties),
                          layer_.name, entry.id == 0 ? "" : std::to_string(entry.id),
                          std::move(points)},
                         place_);
    }
    if (!reshaped.empty()) {
        load_.warn(place_, "these markers keep only the box around them: " + list(reshaped));
    }
    return std::move(patches_);
}

/// Whether the object can collide, with a warning for whatever that changes.
bool ObjectLayer::add_collision(const Entry& entry, const Outline& outline, const Grid& grid) {
    const Object& object = entry.object;
    const Place place = place_of(entry);
    Extent extent = extent_of(outline);
    if (std::max(extent.size.x, extent.size.y) < thinnest) {
        load_.warn(place, "it has no size, and became a marker that does not collide");
        return false;
    }
    if (const std::optional<Bound> bound = bound_of(object, outline, grid)) {
        const Tracing tracing =
            trace(outline, *bound, layer_.one_way || entry.one_way, grid, load_, place);
        if (!tracing.boxes.empty() || !tracing.patches.empty()) {
            for (const Extent box : tracing.boxes) {
                add_box(entry, box);
            }
            patches_.insert(patches_.end(), tracing.patches.begin(), tracing.patches.end());
            if (bound == Bound::border) {
                load_.warn(place,
                           "the loop spans the map, and was taken as its border: it is hollow");
            }
            if (bound == Bound::surface &&
                std::any_of(tracing.patches.begin(), tracing.patches.end(), is_ceiling)) {
                load_.warn(place, "the line curls round, so its inside was taken to be solid, and "
                                  "its lower slopes to be ceilings");
            }
            if (!tracing.is_exact) {
                load_.warn(place, "the " + object.describe_kind() + " was approximated by the " +
                                      "boxes and tiles that the map's grid allows");
            }
            return true;
        }
    }
    if (object.kind == Object::Kind::capsule || !fills_extent(outline)) {
        load_.warn(place, "the " + object.describe_kind() +
                              " is no upright box, and became the box around it");
    }
    if (double& side = extent.size.x < thinnest ? extent.size.x : extent.size.y; side < thinnest) {
        side = 1;
        load_.warn(place, "it has no width or no height, and was made one pixel thick");
    }
    if (entry.hides_tile_shape) {
        load_.warn(place, "its tile's collision shape was left out, and the whole box collides");
    }
    add_box(entry, extent);
    return true;
}

void ObjectLayer::add_box(const Entry& entry, Extent extent) {
    load_.add_box({.box = load_.to_box(extent.position, extent.size),
                   .type = layer_.one_way || entry.one_way ? BodyType::one_way : BodyType::solid,
                   .user_data = static_cast<std::uint64_t>(std::max(entry.id, 0))});
}

} // namespace scree::levels::tiled
