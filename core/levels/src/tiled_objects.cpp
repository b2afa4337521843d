#include "tiled.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace scree::levels::tiled {
namespace {

using Kind = Figure::Kind;

constexpr std::array<std::pair<Kind, std::string_view>, 6> kind_names{{
    {Kind::ellipse, "ellipse"},
    {Kind::capsule, "capsule"},
    {Kind::polygon, "polygon"},
    {Kind::polyline, "polyline"},
    {Kind::point, "point"},
    {Kind::text, "text"},
}};

std::string describe(Kind kind) {
    const auto found = std::find_if(kind_names.begin(), kind_names.end(),
                                    [&](const auto& entry) { return entry.first == kind; });
    return found == kind_names.end() ? "rotated rectangle" : std::string(found->second);
}

struct Object {
    std::string name{};
    std::string class_name{};
    Properties properties{};
    Figure figure{};
    std::optional<TileRef> tile{};

    void update(const Node& node, const Tilesets& tilesets, const Place& place) {
        name = node["name"] ? node["name"].text : name;
        class_name = read_class(node).empty() ? class_name : read_class(node);
        Properties stated = read_properties(node["properties"]);
        stated.merge(properties);
        properties = std::move(stated);
        figure.update(node, place);
        if (const Node& gid = node["gid"]) {
            const std::optional<std::int64_t> bits = parse_integer(gid.text);
            if (!bits || !fits_cell(*bits)) {
                place.fail("\"gid\" is " + quote(gid.text) + ", but must be a 32-bit number");
            }
            if (const Gid value{static_cast<std::uint32_t>(*bits)}; value.id() != 0) {
                tile = tilesets.find(value);
            }
        }
    }

    [[nodiscard]] std::size_t size() const {
        return name.size() + class_name.size() + size_of(properties) +
               figure.points.size() * sizeof(Point);
    }
};

struct Template {
    Tilesets tilesets{};
    Object object{};
};

class ObjectReader {
public:
    ObjectReader(Load& load, const Source& source, const Tilesets& tilesets, TilesetFiles& files)
        : load_(load), source_(source), tilesets_(tilesets), files_(files) {}

    void read(const Layer& layer) {
        const Place in_layer = layer.place(source_.place);
        int position = 0;
        for (const Node& node : layer.node->entries("objects", in_layer)) {
            ++position;
            const int id = node.integer("id", in_layer, 0);
            const std::string& name = node["name"].text;
            const Place place = in_layer.at("object " + std::to_string(id != 0 ? id : position) +
                                            (name.empty() ? "" : ' ' + quote(name)));
            Object object = start_from_template(node["template"].text);
            load_.spend_bytes(object.size(), place);
            object.update(node, tilesets_, place);
            object.figure.origin.x += layer.offset.x;
            object.figure.origin.y += layer.offset.y;
            add(std::move(object), id, layer, place);
        }
        if (!reshaped_.empty()) {
            load_.warn(in_layer, "these markers keep only the box around them: " +
                                     list(std::exchange(reshaped_, {})));
        }
    }

private:
    Object start_from_template(const std::string& reference) {
        if (reference.empty()) {
            return {};
        }
        const auto entry = templates_.try_emplace(reference);
        Template& found = entry.first->second;
        if (!entry.second) {
            return found.object;
        }
        const std::filesystem::path path = load_.resolve(source_, reference);
        if (!is_file(path)) {
            load_.warn(source_.place, "the template " + quote(reference) +
                                          " is missing; its objects have only what the map says");
        } else {
            const Source file = load_.read(path);
            const Node root = parse_document(file);
            if (!root["object"]) {
                file.place.fail("this is named as a template, but holds no object");
            }
            if (root["tileset"]) {
                found.tilesets.add(root["tileset"], file, files_);
            }
            found.object.update(root["object"], found.tilesets, file.place);
        }
        return found.object;
    }

    /// Gives a tile object what it takes from its tile, and returns its anchor.
    Point inherit_from_tile(Object& object, const Place& place) {
        const Tileset* tileset = object.tile->tileset;
        if (tileset == nullptr) {
            return {0, 1};
        }
        const TileInfo& info = tileset->tile(object.tile->id);
        load_.spend_bytes(size_of(info.properties) + info.class_name.size(), place);
        object.class_name = object.class_name.empty() ? info.class_name : object.class_name;
        object.properties.insert(info.properties.begin(), info.properties.end());
        Point& size = object.figure.size;
        size = size.x == 0 && size.y == 0 ? info.size : size;
        const auto share = [](double offset, double side) { return side >= 1 ? offset / side : 0; };
        return {tileset->anchor.x - share(tileset->offset.x, info.size.x),
                tileset->anchor.y - share(tileset->offset.y, info.size.y)};
    }

    void add(Object object, int id, const Layer& layer, const Place& place) {
        // A tile's own mark is meant for cells: placed as an object, it is often a crate or a door.
        const std::optional<bool> stated = solidity(object.properties);
        const Point anchor = object.tile ? inherit_from_tile(object, place) : Point{};
        const Outline outline = object.figure.outline(anchor);
        Extent extent = extent_of(outline);
        const bool one_way = layer.one_way || is_one_way(object.class_name, object.properties);
        const bool by_class =
            layer.solid != false &&
            (one_way || is_named(object.class_name, {"platform", "wall", "floor", "collision"}));
        const bool collides = stated.value_or(layer.chosen || by_class);
        if (collides && make_box(object, outline, extent, place)) {
            load_.add_box({.box = load_.to_box(extent.position, extent.size),
                           .type = one_way ? BodyType::one_way : BodyType::solid,
                           .user_data = static_cast<std::uint64_t>(std::max(id, 0))});
            return;
        }
        if (!collides && !fills_extent(outline)) {
            reshaped_.push_back(describe(object.figure.kind) + ' ' +
                                (object.name.empty() ? std::to_string(id) : quote(object.name)));
        }
        load_.add_marker({std::move(object.name), std::move(object.class_name),
                          load_.to_box(extent.position, extent.size), std::move(object.properties),
                          layer.name},
                         place);
    }

    /// Whether a collision object can be a box, with a warning for whatever that changes.
    bool make_box(const Object& object, const Outline& outline, Extent& extent,
                  const Place& place) {
        constexpr double thinnest = 1e-3;
        const Kind kind = object.figure.kind;
        if (kind == Kind::point || kind == Kind::text) {
            return false;
        }
        if (std::max(extent.size.x, extent.size.y) < thinnest) {
            load_.warn(place, "it has no size, and became a marker that does not collide");
            return false;
        }
        if (kind == Kind::capsule || !fills_extent(outline)) {
            // The bounds of a hillside's outline could wall off much of a level.
            const bool is_free_form = kind == Kind::polygon || kind == Kind::polyline;
            load_.warn(place,
                       "the " + describe(kind) + " is no upright box, and became " +
                           (is_free_form ? "a marker that does not collide" : "the box around it"));
            if (is_free_form) {
                return false;
            }
        }
        if (double& side = extent.size.x < thinnest ? extent.size.x : extent.size.y;
            side < thinnest) {
            side = 1;
            load_.warn(place, "it has no width or no height, and was made one pixel thick");
        }
        if (object.tile && object.tile->tileset != nullptr &&
            !object.tile->tileset->tile(object.tile->id).shapes.empty()) {
            load_.warn(place,
                       "its tile's collision shape was left out, and the whole box collides");
        }
        return true;
    }

    Load& load_;
    const Source& source_;
    const Tilesets& tilesets_;
    TilesetFiles& files_;
    std::map<std::string, Template> templates_;
    std::vector<std::string> reshaped_; ///< The markers of this layer that are not their bounds.
};

} // namespace

void Figure::update(const Node& object, const Place& place) {
    if (object.kind != Node::Kind::object) {
        place.fail(quote(object.to_text()) + " stands where an object should");
    }
    origin = {object.number("x", place, origin.x), object.number("y", place, origin.y)};
    size = {object.number("width", place, size.x), object.number("height", place, size.y)};
    rotation = object.number("rotation", place, rotation);
    for (const auto& [candidate, name] : kind_names) {
        if (const Node& member = object[name]; !member || member.text == "false") {
            continue;
        }
        kind = candidate;
        points.clear();
        if (kind == Kind::polygon || kind == Kind::polyline) {
            for (const Node& point : object.entries(name, place)) {
                points.push_back({point.number("x", place), point.number("y", place)});
            }
        }
    }
}

Outline Figure::outline(Point anchor) const {
    const Extent extent{{-anchor.x * size.x, -anchor.y * size.y}, size};
    Outline shape = !points.empty()         ? points
                    : kind == Kind::point   ? Outline{Point{}}
                    : kind == Kind::ellipse ? ellipse(extent)
                                            : rectangle(extent);
    turn_and_move(shape, rotation, origin);
    return shape;
}

void read_objects(Load& load, const Source& source, std::span<const Layer> layers,
                  const Tilesets& tilesets, TilesetFiles& files) {
    ObjectReader reader(load, source, tilesets, files);
    for (const Layer& layer : layers) {
        if (layer.kind == Layer::Kind::objects) {
            reader.read(layer);
        }
    }
}

} // namespace scree::levels::tiled
