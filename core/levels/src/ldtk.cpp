// An LDtk project: its worlds, and the choice of a level.

#include "formats.hpp"
#include "ldtk_level.hpp"

#include <algorithm>

namespace scree::levels {
namespace {

struct LevelEntry {
    const Node* node = nullptr;
    std::string_view world{};
    Point position{}; ///< In its world.

    [[nodiscard]] const std::string& name() const { return (*node)["identifier"].text; }
};

std::string describe_levels(std::span<const LevelEntry> levels) {
    std::vector<std::string> names;
    for (const LevelEntry& level : levels) {
        const std::string world(level.world.substr(0, 100));
        const bool one_world = levels.front().world == levels.back().world;
        names.push_back(quote(one_world ? level.name() : world + '/' + level.name()));
    }
    return list(names);
}

bool is_called(const LevelEntry& level, std::string_view wanted, bool loosely) {
    const auto same = [&](std::string_view a, std::string_view b) {
        return loosely ? keyword(a) == keyword(b) : a == b;
    };
    const std::size_t slash = wanted.find('/');
    if (slash != std::string_view::npos) {
        return same(level.name(), wanted.substr(slash + 1)) &&
               same(level.world, wanted.substr(0, slash));
    }
    return same(level.name(), wanted) || (*level.node)["iid"].text == wanted;
}

Point stated_position(const Node& level, const Place& place) {
    const Point position{level.number("worldX", place, 0), level.number("worldY", place, 0)};
    return position.x == -1 && position.y == -1 ? Point{} : position;
}

/// A linear layout states no positions: its levels follow one another.
void gather_levels(const Node& world, const Place& place, std::vector<LevelEntry>& levels) {
    const std::string& layout = world["worldLayout"].text;
    Point next;
    for (const Node& level : world.entries("levels", place)) {
        levels.push_back({&level, world["identifier"].text,
                          layout.starts_with("Linear") ? next : stated_position(level, place)});
        next.x += layout == "LinearHorizontal" ? level.number("pxWid", place, 0) : 0;
        next.y += layout == "LinearVertical" ? level.number("pxHei", place, 0) : 0;
    }
}

std::vector<LevelEntry> list_levels(const Node& root, const Place& place) {
    std::vector<LevelEntry> levels;
    gather_levels(root, place, levels);
    for (const Node& world : root.entries("worlds", place)) {
        gather_levels(world, place, levels);
    }
    if (root["layerInstances"]) {
        levels.push_back({&root, {}, stated_position(root, place)});
    }
    return levels;
}

LevelEntry choose_level(Load& load, const Place& place, std::span<const LevelEntry> levels) {
    if (levels.empty()) {
        place.fail("the project has no levels");
    }
    const std::string& wanted = load.options().level;
    if (wanted.empty()) {
        if (levels.size() > 1) {
            load.warn(place, "the first level was loaded; the level option chooses from " +
                                 describe_levels(levels));
        }
        return levels.front();
    }
    for (const bool loosely : {false, true}) {
        std::vector<LevelEntry> found;
        std::copy_if(levels.begin(), levels.end(), std::back_inserter(found),
                     [&](const LevelEntry& level) { return is_called(level, wanted, loosely); });
        if (found.size() == 1) {
            return found.front();
        }
        if (!found.empty()) {
            place.fail("several levels are named " + quote(wanted) +
                       "; give the world or iid too: " + describe_levels(found));
        }
    }
    place.fail("no level is named " + quote(wanted) + "; the levels are " +
               describe_levels(levels));
}

/// A level file sits in a folder named after its project, which alone has the value names.
Node find_project(Load& load, const Source& level) {
    const std::filesystem::path folder = load.full_path(level.path).parent_path();
    for (const char* extension : {".ldtk", ".LDTK", ".json"}) {
        const std::filesystem::path path = std::filesystem::path(folder) += extension;
        File file = load.fetch(path);
        if (file.state == File::State::awaited) {
            return {};
        }
        if (file.state != File::State::missing) {
            return parse_document(load.decode(path, std::move(file)));
        }
    }
    load.warn(level.place,
              "its project was not found, so the values have no names and all are solid");
    return {};
}

TileMap read_chosen(Load& load, const Source& source, const Node& root, LevelEntry& chosen) {
    const Node& level = *chosen.node;
    if (&level == &root) {
        const Node project = find_project(load, source);
        for (const LevelEntry& entry : list_levels(project, source.place)) {
            if (level["iid"] && (*entry.node)["iid"].text == level["iid"].text) {
                chosen.position = entry.position;
            }
        }
        return ldtk::read_level(load, source.place, level, project["defs"]);
    }
    const std::string& reference = level["externalRelPath"].text;
    if (level["layerInstances"] || reference.empty()) {
        return ldtk::read_level(load, source.place, level, root.record("defs", source.place));
    }
    const std::optional<Source> file = load.read_named(source, reference);
    if (!file) {
        source.place.at("level " + quote(level["identifier"].text))
            .fail("its file " + quote(reference) + " is missing");
    }
    return ldtk::read_level(load, file->place, parse_document(*file),
                            root.record("defs", source.place));
}

} // namespace

TileMap read_ldtk(Load& load, const Source& source, const Node& root) {
    LevelEntry chosen = choose_level(load, source.place, list_levels(root, source.place));
    TileMap tiles = read_chosen(load, source, root, chosen);
    load.set_world_position(chosen.position);
    return tiles;
}

} // namespace scree::levels
