#include "tiled_project.hpp"

#include "fields.hpp"

#include <algorithm>
#include <regex>

namespace scree::levels::tiled {
namespace {

namespace fs = std::filesystem;

/// The path to `file` from what `reference` names, as written in `holder`. Empty if it cannot be
/// told.
fs::path route(const Load& load, const Source& holder, const std::string& reference,
               const Source& file) {
    return load.full_path(file.path).lexically_relative(
        load.full_path(path_named(holder, reference)));
}

std::vector<fs::path> ending_in(const std::vector<std::string>& names, std::string_view extension) {
    std::vector<fs::path> paths;
    for (const std::string& name : names) {
        if (name.ends_with(extension)) {
            paths.push_back(path_written(name));
        }
    }
    return paths;
}

std::vector<fs::path> list_named(const Load& load, std::string_view extension) {
    return ending_in(load.options().project_files.value_or(std::vector<std::string>{}), extension);
}

std::vector<fs::path> list_nearby(const Load& load, const Source& map, std::string_view extension,
                                  int height) {
    std::vector<fs::path> paths = list_named(load, extension);
    if (!load.is_from_disk()) {
        return paths.empty() ? ending_in(load.listed_files(), extension) : paths;
    }
    fs::path folder = load.options().project_files ? fs::path() : load.full_path(map.path);
    for (int level = 0; level <= height && folder.has_relative_path(); ++level) {
        folder = folder.parent_path();
        const std::set<fs::path> files = disk::files_in(folder, extension);
        paths.insert(paths.end(), files.begin(), files.end());
    }
    return paths;
}

/// Whether std::regex can be trusted with it: it writes out each counted repeat, recurses, and
/// starts afresh at each lookahead.
bool is_small(std::string_view pattern) {
    double size = static_cast<double>(pattern.size());
    for (std::size_t end = 0; (end = pattern.find('}', end + 1)) != pattern.npos;) {
        const std::size_t start = pattern.find_last_not_of("0123456789,", end - 1) + 1;
        double count = 1;
        for (const std::string& bound : split_list(pattern.substr(start, end - start))) {
            count = std::max(count, parse_number(bound).value_or(1));
        }
        size *= count;
    }
    return pattern.size() <= 256 && size <= 8192 && pattern.find("(?=") == pattern.npos &&
           pattern.find("(?!") == pattern.npos;
}

/// Where one of a world's `patterns` puts the map of that file name, if it matches.
std::optional<Point> match(Load& load, const Node& pattern, const std::string& name,
                           const Place& world) {
#ifdef __GLIBCXX__
    constexpr auto syntax = std::regex::ECMAScript | std::regex_constants::__polynomial;
#else
    constexpr auto syntax = std::regex::ECMAScript; // Throws if a match takes too many steps.
#endif
    const std::string& text = pattern.string("regexp", world);
    const Place place = world.at("pattern " + quote(text));
    load.spend_bytes(4096 * name.size(), place); // For the time that it may take.
    std::smatch found;
    try {
        // One search from the start, since each has its own allowance of steps.
        const std::regex regex(is_small(text) ? ".*?(?:" + text + ')' : "", syntax);
        if (regex.mark_count() != 2) {
            load.warn(place, "it is too complex or does not capture two numbers, and was left out");
        } else if (std::regex_search(name, found, regex, std::regex_constants::match_continuous)) {
            const auto along = [&](std::size_t group, const std::string& axis) {
                return static_cast<double>(parse_integer(found.str(group)).value_or(0)) *
                           pattern.number("multiplier" + axis, place, 1) +
                       pattern.number("offset" + axis, place, 0);
            };
            return Point{along(1, "X"), along(2, "Y")};
        }
    } catch (const std::regex_error&) {
        load.warn(place, "it is too complex or is no ECMAScript expression, and was left out");
    }
    return std::nullopt;
}

} // namespace

void find_nearby(Load& load, const Source& map, std::string_view extension, int height,
                 const std::function<bool(Source&, Node&)>& take) {
    for (const fs::path& path : list_nearby(load, map, extension, height)) {
        File fetched = load.fetch(path);
        try {
            Source file = load.decode(path, std::move(fetched));
            if (Node root = parse_document(file); take(file, root)) {
                return;
            }
        } catch (const Error& failure) {
            load.warn(map.place, std::string("a file near it was left out: ") + failure.what());
        }
    }
}

bool is_in_project(const Load& load, const Source& map, const Source& file, const Node& project) {
    // A game's files are often moved to be served or packed, so the one that it names is trusted.
    if (list_named(load, ".tiled-project").size() == 1) {
        return true;
    }
    const std::span<const Node> folders = project.entries("folders", file.place);
    return folders.empty() || std::any_of(folders.begin(), folders.end(), [&](const Node& folder) {
               const fs::path way = route(load, file, folder.text, map);
               return way.empty() ? !load.is_from_disk() : *way.begin() != "..";
           });
}

std::string path_from_map(const Load& load, const Source& map, const Source& holder,
                          const std::string& reference) {
    if (reference.empty() || reference.starts_with('/') || reference.find(':') != reference.npos) {
        return reference; // No file, one from the root or a drive, or a URL.
    }
    const fs::path target = load.full_path(path_named(holder, reference));
    const fs::path way = target.lexically_relative(load.full_path(map.path).parent_path());
    const std::u8string text = (way.empty() ? target : way).generic_u8string();
    return {text.begin(), text.end()};
}

Point find_world_position(Load& load, const Source& map) {
    Point position;
    find_nearby(load, map, ".world", 1, [&](const Source& file, const Node& world) {
        for (const Node& entry : world.entries("maps", file.place)) {
            if (route(load, file, entry.string("fileName", file.place), map) == ".") {
                position = {entry.number("x", file.place, 0), entry.number("y", file.place, 0)};
                return true;
            }
        }
        const fs::path name = map.path.filename();
        if (route(load, file, to_utf8(name), map) == ".") { // Patterns are for the world's folder.
            for (const Node& pattern : world.entries("patterns", file.place)) {
                if (const auto found = match(load, pattern, to_utf8(name), file.place)) {
                    position = *found;
                    return true;
                }
            }
        }
        return false;
    });
    return position;
}

} // namespace scree::levels::tiled
