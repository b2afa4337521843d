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
    return to_utf8(source.path.extension());
}

bool starts_as_document(std::string_view text) {
    return text.starts_with('<') || text.starts_with('{');
}

/// Whether a row is of a CSV, and not of a text grid.
bool is_csv(const Source& source, std::string_view row) {
    const auto has = [&](std::string_view any) { return row.find_first_of(any) != row.npos; };
    const auto only = [&](std::string_view all) { return row.find_first_not_of(all) == row.npos; };
    if (has(grid_letters) && only(std::string(grid_letters) + ' ')) {
        return false;
    }
    return is_named(extension_of(source), {"csv", "tsv"}) || has(",;\t") ||
           (has("| ") && only("0123456789-\"| "));
}

/// Names the files that people take for levels, and says what to load instead.
void refuse_other_formats(const Node& root, const Place& place) {
    const std::string& type = root["type"].text;
    if (type == "tileset" || type == "template" || type == "world") {
        place.fail("this is a Tiled " + type + ", not a map; load one of the maps instead");
    }
    if (root["uniqueIdentifer"]) { // LDtk's own spelling.
        place.fail("this is LDtk's simplified export; load a layer's CSV or the project");
    }
    // The XML of Ogmo's first two versions has no such mark, only its root element.
    if (root["ogmoVersion"] || type == "level" || type == "project") {
        place.fail("this is from Ogmo Editor, which is not read; import the project into LDtk and "
                   "load the .ldtk file, or export the collision grid as a CSV");
    }
    if (root["tileSize"] && root["mapWidth"] && root["layers"]) {
        place.fail("this is Sprite Fusion's JSON export, which is not read; export the map as TMX "
                   "for Tiled instead");
    }
}

/// Tiled's Lua export is one table.
bool is_lua(const Source& source) {
    const std::string_view text = trim(source.text);
    return is_named(extension_of(source), {"lua"})
               ? text.find('{') != std::string_view::npos
               : text.starts_with("return") && trim(text.substr(6)).starts_with('{');
}

TileMap read_document(Load& load, const Source& source) {
    const Node root = parse_document(source);
    refuse_other_formats(root, source.place);
    const std::string& type = root["type"].text;
    if (type == "map" || (type.empty() && root["layers"] && root["tilewidth"])) {
        warn_if_set(load, source.place, "level", load.options().level);
        return read_tiled(load, source, root);
    }
    if (root["defs"] || root["levels"] || root["worlds"] || root["layerInstances"]) {
        return read_ldtk(load, source, root);
    }
    source.place.fail("this is neither a Tiled map nor an LDtk project or level");
}

TileMap read_any(Load& load, const Source& source) {
    if (is_lua(source)) {
        source.place.fail("this is Tiled's Lua export, which is not read; load the .tmx map, or "
                          "export it as JSON");
    }
    if (starts_as_document(trim(source.text)) ||
        is_named(extension_of(source), {"tmx", "tmj", "json", "ldtk", "ldtkl"})) {
        return read_document(load, source);
    }
    warn_if_set(load, source.place, "layer", load.options().layer);
    warn_if_set(load, source.place, "layer", load.options().one_way_layer);
    warn_if_set(load, source.place, "level", load.options().level);
    std::vector<Line> lines = split_lines(source.text, source.place);
    if (is_csv(source, trim(sample_row(lines)))) {
        return read_csv(load, source.place, lines);
    }
    std::erase_if(lines, [](const Line& line) { return trim(line.text).empty(); });
    return read_text_grid(load, source.place, lines);
}

} // namespace

Level read_level(const std::filesystem::path& file, const LevelOptions& options,
                 const GivenFiles& given) {
    for (const std::string& name : options.project_files.value_or(std::vector<std::string>{})) {
        if (!name.ends_with(".tiled-project") && !name.ends_with(".world")) {
            Place(name).fail("a project file must be a .tiled-project or a .world");
        }
    }
    Load load(options, given);
    const std::filesystem::path path = given.read ? path_written(to_utf8(file)) : file;
    return load.finish(read_any(load, load.decode(path, load.fetch(path))));
}

} // namespace levels

Level load_level(const std::filesystem::path& file, const LevelOptions& options) {
    using levels::File;
    const auto from_caller = [&](const std::string& path) {
        std::optional<std::string> bytes = options.read_file(path);
        return bytes ? File{File::State::present, bytes->size(), std::move(*bytes)} : File{};
    };
    return levels::read_level(
        file, options, options.read_file ? levels::GivenFiles{from_caller} : levels::GivenFiles{});
}

} // namespace scree
