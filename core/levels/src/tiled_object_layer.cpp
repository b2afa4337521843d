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

bool has_size(const Object& object) {
    return object.gid.id() != 0 || !object.points.empty() || object.size.x + object.size.y != 0;
}

bool is_bare(const Object& object) {
    return object.gid.id() == 0 && object.name.empty() && object.class_name.empty() &&
           object.properties.empty();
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
    if (fills_extent(outline) || object.is_round() || object.gid.id() != 0 ||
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
    entry.tile = tile;
}

bool ObjectLayer::is_marked(const Entry& entry) const {
    return entry.stated.value_or(layer_.naming != Naming::passable &&
                                 (entry.one_way || is_solid_thing(entry.object.class_name)));
}

bool ObjectLayer::could_collide(const Entry& entry) const {
    const Object& object = entry.object;
    // A lift among the platforms is the game's to move, so it stays a marker.
    const bool is_gameplay =
        (layer_.naming == Naming::terrain || layer_.naming == Naming::collision) &&
        naming_of(object.class_name) >= Naming::gameplay;
    return object.is_shape() && entry.stated.value_or(!is_gameplay);
}

bool ObjectLayer::is_wanted(const Entry& entry) const {
    return (layer_.use == Layer::Use::all || is_marked(entry)) && could_collide(entry);
}

/// Whether it collides by its tile's shapes, where nothing else makes it collide.
bool ObjectLayer::collides_by_tile(const Entry& entry) const {
    const TileInfo* info = entry.tile.info();
    return info != nullptr && !info->bodies.empty() && load_.options().layer.empty() &&
           layer_.naming <= Naming::scenery && info->solid != false &&
           entry.stated.value_or(naming_of(entry.object.class_name) < Naming::gameplay);
}

/// Whether the file leaves room for doubt about one that collides.
bool ObjectLayer::is_guess(const Entry& entry) const {
    const Object& object = entry.object;
    const TileInfo* info = entry.tile.info();
    // A shape may be the hit box of a player, a chest or a gem.
    const bool is_among_things =
        layer_.naming == Naming::nothing && !has_word(layer_.name, "object*");
    const bool is_something = !is_wanted(entry) && (is_among_things || !object.properties.empty() ||
                                                    !(object.name + object.class_name).empty());
    return !is_marked(entry) &&
           (is_something || may_not_be_solid(object.name) ||
            !find_label(object.class_name, object.properties, may_not_be_solid).empty() ||
            (info != nullptr && (info->solid == false || !info->doubtful_name.empty())));
}

ObjectLayer::Doubt ObjectLayer::doubt_of(const Entry& entry) const {
    const Object& object = entry.object;
    const Naming own = naming_of(object.name, naming_of(object.class_name));
    if (!object.is_shape() || !has_size(object) || is_wanted(entry) || collides_by_tile(entry) ||
        own == Naming::passable || solidity(object.properties) == false) {
        return Doubt::none;
    }
    const TileInfo* info = entry.tile.info();
    if (is_named_solid_ || mentions_solid(object.name) ||
        !find_label(object.class_name, object.properties, mentions_solid).empty() ||
        (info != nullptr &&
         (info->solid == true || (!info->bodies.empty() && is_art(layer_.naming))))) {
        return Doubt::strong;
    }
    const bool is_entity = (!object.class_name.empty() && !object.properties.empty()) ||
                           (!is_bare(object) && has_word(layer_.name, "entit*"));
    return is_entity || std::max(own, layer_.naming) > Naming::collision ? Doubt::none
           : is_bare(object)                                             ? Doubt::strong
                                                                         : Doubt::weak;
}

bool ObjectLayer::holds(Content content) const {
    const auto is_unknown_shape = [&](const Entry& entry) {
        return entry.object.gid.id() == 0 && entry.object.properties.empty() &&
               doubt_of(entry) == Doubt::weak;
    };
    // Points, sprites, properties or gameplay names show that a layer is for the game's things.
    if (content == Content::clues && !entries_.empty() &&
        std::all_of(entries_.begin(), entries_.end(), is_unknown_shape)) {
        return true;
    }
    return std::any_of(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        if (content == Content::clues || content == Content::unknowns) {
            return doubt_of(entry) == (content == Content::clues ? Doubt::strong : Doubt::weak);
        }
        return has_size(entry.object) && could_collide(entry) &&
               (content == Content::anything || is_bare(entry.object));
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
    for (Entry& entry : entries_) {
        Object& object = entry.object;
        const Outline outline = object.outline(entry.anchor);
        const std::string called = object.name.empty()
                                       ? std::to_string(entry.id != 0 ? entry.id : entry.position)
                                       : quote(object.name);
        const bool is_solid = is_wanted(entry);
        if ((is_solid || collides_by_tile(entry)) && is_guess(entry)) {
            load_.warn(place_, "these objects were made solid as a guess, which a mark can change",
                       called);
        }
        if (is_solid && (add_tile_shapes(entry, grid) ||
                         add_collision(entry, object, outline, grid, place_of(entry)))) {
            continue;
        }
        if (collides_by_tile(entry)) {
            add_tile_shapes(entry, grid); // It stays a marker too, since the game has to draw it.
        }
        if (layer_.is_chosen() && doubt_of(entry) != Doubt::none) {
            load_.warn(place_, "these objects could be collision too, but became markers", called);
        }
        std::vector<Vec2> points;
        for (const Point corner : object.points.empty() ? Outline{} : outline) {
            points.push_back(load_.to_units(corner));
        }
        if (points.empty() && !fills_extent(outline)) {
            load_.warn(place_, "these markers keep only the box around them",
                       object.describe_kind() + ' ' + called);
        }
        const Extent extent = extent_of(outline);
        load_.add_marker({std::move(object.name), std::move(object.class_name),
                          load_.to_box(extent.position, extent.size), std::move(object.properties),
                          layer_.name, entry.id == 0 ? "" : std::to_string(entry.id),
                          std::move(points)},
                         place_);
    }
    return std::move(patches_);
}

/// Whether its tile has shapes. They are scaled, flipped and turned with the object.
bool ObjectLayer::add_tile_shapes(const Entry& entry, const Grid& grid) {
    if (entry.tile.tileset == nullptr) {
        return false;
    }
    const Object& object = entry.object;
    const Tileset& tileset = *entry.tile.tileset;
    const TileInfo& info = *entry.tile.info();
    const Place place =
        place_.at("tile " + std::to_string(entry.tile.id) + " of tileset " + quote(tileset.name));
    const Point picture = std::min(info.size.x, info.size.y) >= 1 ? info.size : grid.cell;
    for (const Object& body : info.bodies) {
        Outline outline =
            tileset.as_drawn(body.outline(), picture, object.size, object.gid, object.size.y);
        load_.spend_bytes(sizeof(body) + outline.size() * sizeof(Point) + size_of(body.properties),
                          place);
        turn_and_move(outline, 0,
                      {-tileset.anchor.x * object.size.x, -tileset.anchor.y * object.size.y});
        turn_and_move(outline, object.rotation, object.origin);
        add_collision(entry, body, outline, grid, place);
    }
    return !info.bodies.empty();
}

/// Whether the object can collide, with a warning for whatever that changes. `object` is the
/// entry's own, or a shape of its tile.
bool ObjectLayer::add_collision(const Entry& entry, const Object& object, const Outline& outline,
                                const Grid& grid, const Place& place) {
    const bool one_way =
        layer_.one_way || entry.one_way ||
        (&object != &entry.object && is_one_way(object.class_name, object.properties));
    const auto add_box = [&](Extent box) {
        load_.add_box({.box = load_.to_box(box.position, box.size),
                       .type = one_way ? BodyType::one_way : BodyType::solid,
                       .user_data = static_cast<std::uint64_t>(std::max(entry.id, 0))});
    };
    if (layer_.has_parallax) {
        warn_of_parallax(load_, place_);
    }
    Extent extent = extent_of(outline);
    if (std::max(extent.size.x, extent.size.y) < thinnest) {
        load_.warn(place, "it has no size, and became a marker that does not collide");
        return false;
    }
    if (const std::optional<Bound> bound = bound_of(object, outline, grid)) {
        const Tracing tracing = trace(outline, *bound, one_way, grid, load_, place);
        if (!tracing.boxes.empty() || !tracing.patches.empty()) {
            std::for_each(tracing.boxes.begin(), tracing.boxes.end(), add_box);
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
    if (!fills_extent(outline)) {
        load_.warn(place, "the " + object.describe_kind() +
                              " is no upright box, and became the box around it");
    }
    if (double& side = extent.size.x < thinnest ? extent.size.x : extent.size.y; side < thinnest) {
        side = 1;
        load_.warn(place, "it has no width or no height, and was made one pixel thick");
    }
    add_box(extent);
    return true;
}

} // namespace scree::levels::tiled
