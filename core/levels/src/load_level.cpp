#include "conventions.hpp"
#include "formats.hpp"

#include <scree/levels.hpp>

namespace scree {
namespace levels {
namespace {

void warn_if_set(Load& load, const Place& place, const std::string& option,
                 const std::string& value) {
    if (!value.empty()) {
        load.warn(place, "this format has no " + option + "s, so the " + option + " " +
                             quote(value) + " was not looked for");
    }
}

std::string extension_of(const Source& source) {
    const std::u8string extension = source.path.extension().u8string();
    return {extension.begin(), extension.end()};
}

bool starts_as_document(std::string_view text) {
    return text.starts_with('<') || text.starts_with('{');
}

/// Each line has a vote, so that a title cannot decide. The extension breaks a tie.
bool is_csv(const Source& source, std::span<const Line> lines) {
    const bool named_csv = is_named(extension_of(source), {"csv", "tsv"});
    int votes = named_csv ? 1 : 0;
    for (const Line& line : lines) {
        const std::string_view text = trim(line.text).substr(0, 200);
        const auto has = [&](std::string_view any) {
            return text.find_first_of(any) != std::string_view::npos;
        };
        const auto only = [&](std::string_view allowed) {
            return text.find_first_not_of(allowed) == std::string_view::npos;
        };
        if (text.empty()) {
            continue;
        }
        if (only(std::string(grid_letters) + ' ')) {
            votes -= 4;
        } else if (only("0123456789-\",;|\t ")) {
            votes += named_csv || has(",;|\t ") ? 4 : -1;
        } else {
            votes += has(",;\t") || named_csv ? 1 : -1;
        }
    }
    return votes > 0;
}

TileMap read_document(Load& load, const Source& source) {
    const Node root = parse_document(source);
    const std::string& type = root["type"].text;
    if (type == "map" || (type.empty() && root["layers"] && root["tilewidth"])) {
        warn_if_set(load, source.place, "level", load.options().level);
        return read_tiled(load, source, root);
    }
    if (root["defs"] || root["levels"] || root["worlds"] || root["layerInstances"]) {
        return read_ldtk(load, source, root);
    }
    if (type == "tileset" || type == "template" || type == "world") {
        source.place.fail("this is a Tiled " + type + ", not a map; load one of the maps instead");
    }
    if (root["uniqueIdentifer"]) { // LDtk's own spelling.
        source.place.fail("this is LDtk's simplified export; load a layer's CSV or the project");
    }
    source.place.fail("this is neither a Tiled map nor an LDtk project or level");
}

TileMap read_any(Load& load, const Source& source) {
    if (starts_as_document(trim(source.text)) ||
        is_named(extension_of(source), {"tmx", "tmj", "json", "ldtk", "ldtkl"})) {
        return read_document(load, source);
    }
    warn_if_set(load, source.place, "layer", load.options().layer);
    warn_if_set(load, source.place, "level", load.options().level);
    std::vector<Line> lines = split_lines(source.text, source.place);
    if (trim(lines.front().text) == "return {") {
        source.place.fail("this is a Lua export, which is not read; load the .tmx or .tmj map");
    }
    if (is_csv(source, lines)) {
        return read_csv(load, source.place, lines);
    }
    std::erase_if(lines, [](const Line& line) { return trim(line.text).empty(); });
    return read_text_grid(load, source.place, lines);
}

} // namespace
} // namespace levels

Level load_level(const std::filesystem::path& file, const LevelOptions& options) {
    levels::Load load(options);
    return load.finish(levels::read_any(load, load.read(file)));
}

} // namespace scree
