#include "draw/canvas.hpp"
#include "stages/site.hpp"

#include <scenes/cave.hpp>
#include <scree/error.hpp>

#ifdef SCREE_DEMO_HAS_LEVELS
#include <scree/levels.hpp>
#endif

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace demo {
namespace {

using scree::Cell;

/// A box that stands on the middle of a cell's bottom edge.
Box standing_in(const scree::TileMap& tiles, Cell cell, Vec2 size) {
    const Box box = tiles.box_of(cell);
    return {box.position + Vec2{(box.size.x - size.x) / 2, box.size.y - size.y}, size};
}

std::optional<Vec2> free_place_near(const scree::World& world, Vec2 size, Vec2 wish) {
    if (world.is_free(box_around(wish, size))) {
        return wish - size / 2;
    }
    const Cell middle = world.tiles().cell_at(wish);
    for (int distance = 0; distance <= 8; ++distance) {
        for (int down = -distance; down <= distance; ++down) {
            const int across = distance - std::abs(down);
            for (const Cell offset : {Cell{across, down}, Cell{-across, down}}) {
                const Box box = standing_in(world.tiles(), middle + offset, size);
                if (world.is_free(box)) {
                    return box.position;
                }
            }
        }
    }
    return std::nullopt;
}

/// The lowest floor with `room` above it, in the first column that has one.
std::optional<Vec2> first_floor(const scree::World& world, Vec2 size, Vec2 room) {
    const scree::CellRect bounds = world.tiles().bounds();
    const Box map = scenes::map_box(world.tiles());
    const float bottom = map.position.y + map.size.y;
    const float pace = world.tiles().tile_size().y;
    for (int tried = 0; tried < bounds.width; ++tried) {
        // The first two columns come last, since one step there may be a fall off the map.
        const int column = (tried + 2) % bounds.width;
        std::optional<Vec2> lowest;
        Box probe = standing_in(world.tiles(), bounds.first + Cell{column, 0}, size);
        while (probe.position.y < bottom) {
            const float drop = bottom - probe.position.y;
            const auto floor = world.cast_box(probe, {0, drop}, {.one_way = true});
            if (!floor) {
                break;
            }
            probe.position.y += drop * floor->fraction;
            const Vec2 corner = probe.position + Vec2{(size.x - room.x) / 2, size.y - room.y - 1};
            if (floor->normal.y < 0 && world.is_free({corner, room})) {
                lowest = probe.position;
            }
            probe.position.y += pace / 2;
        }
        if (lowest) {
            return lowest;
        }
    }
    return std::nullopt;
}

#ifdef SCREE_DEMO_HAS_LEVELS
std::optional<Vec2> marked_start(const scree::Level& level) {
    const Box map = scenes::map_box(level.tiles);
    for (const std::string_view word : {"player", "hero", "start", "spawn"}) {
        for (const scree::Marker& marker : level.markers) {
            std::string words = marker.name + ' ' + marker.class_name;
            for (char& letter : words) {
                letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
            }
            const Vec2 center = marker.box.center();
            if (words.find(word) != std::string::npos &&
                scree::overlaps(box_around(center, {32, 32}), map)) {
                return center;
            }
        }
    }
    return std::nullopt;
}
#endif

} // namespace

Site load_site(const LevelRequest& request) {
#ifdef SCREE_DEMO_HAS_LEVELS
    scree::LevelOptions options{.layer = request.layer,
                                .level = request.name,
                                .csv_empty = request.csv_empty,
                                .one_way_layer = request.one_way_layer};
    scree::Level level = scree::load_level(request.file, options);
    // These speak in the file's own units.
    std::vector<std::string> warnings = std::move(level.warnings);
    const Vec2 tile = level.tiles.tile_size();
    if (const float side = std::min(tile.x, tile.y); side != 16) {
        options.tile_size = tile * 16 / side;
        level = scree::load_level(request.file, options);
    }
    const std::optional<Vec2> start = marked_start(level);
    return {std::move(level.tiles), std::move(level.boxes), start, std::move(warnings)};
#else
    throw scree::Error("cannot load " + request.file + ": built with SCREE_BUILD_LEVELS off");
#endif
}

Vec2 find_start(const scree::World& world, Vec2 size, std::optional<Vec2> wish) {
    std::optional<Vec2> start = wish ? free_place_near(world, size, *wish) : std::nullopt;
    for (const Vec2 room : {Vec2{40, 40}, size - Vec2{0, 1}}) {
        start = start ? start : first_floor(world, size, room);
    }
    const Box map = scenes::map_box(world.tiles());
    return start.value_or(Vec2{map.center().x, map.position.y - size.y});
}

} // namespace demo
