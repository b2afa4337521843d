#pragma once

#include "file.hpp"
#include "node.hpp"
#include "text.hpp"

#include <scree/levels.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace scree::levels {

struct Point {
    double x = 0;
    double y = 0;
};

/// A file that has been read.
struct Source {
    std::filesystem::path path;
    Place place;
    std::string text; ///< UTF-8.
};

/// From UTF-8 with either slash.
[[nodiscard]] std::filesystem::path path_written(std::string text);

/// The path that `reference` names from inside `holder`.
[[nodiscard]] std::filesystem::path path_named(const Source& holder, const std::string& reference);

/// Reads XML or JSON, whichever the text is.
[[nodiscard]] Node parse_document(const Source& source);

/// What one call of load_level has gathered so far, and what it may still use.
class Load {
public:
    Load(const LevelOptions& options, const GivenFiles& given) : options_(options), given_(given) {}

    [[nodiscard]] const LevelOptions& options() const { return options_; }
    [[nodiscard]] bool is_from_disk() const { return !given_.read; }
    [[nodiscard]] const std::vector<std::string>& listed_files() const { return given_.listed; }

    /// Without `.` and `..`, and on the disk from its root, so that two paths can be compared.
    [[nodiscard]] std::filesystem::path full_path(const std::filesystem::path& path) const;

    [[nodiscard]] File fetch(const std::filesystem::path& path) const;

    /// Fails unless the file is there, within the limits, and holds text.
    [[nodiscard]] Source decode(const std::filesystem::path& path, File file);

    /// Reads what path_named gives. If that file is missing, one of the same name beside `holder`,
    /// with a warning, or else nothing.
    [[nodiscard]] std::optional<Source> read_named(const Source& holder,
                                                   const std::string& reference);

    /// Drops repeats. Warnings that differ only in `subject` become one, which lists them.
    void warn(const Place& place, const std::string& what, const std::string& subject = {});

    /// Counts towards the limit on bytes, so that a small file cannot expand without bound.
    void spend_bytes(std::size_t count, const Place& place);

    /// Checks a layer's or chunk's cells against the limits.
    void spend_cells(CellRect cells, const Place& place);

    /// Sets the size of a cell in the file's pixels. Comes before make_map and to_box.
    void set_cell_size(Point pixels, const Place& place);
    [[nodiscard]] TileMap make_map(CellRect bounds, const Place& place) const;

    /// From the file's pixels to the map's units.
    [[nodiscard]] Box to_box(Point position, Point size) const;
    [[nodiscard]] Vec2 to_units(Point point) const;
    void set_world_position(Point pixels) { world_position_ = to_units(pixels); }
    void add_marker(Marker marker, const Place& place);
    void add_box(const BodyDef& box) { boxes_.push_back(box); }

    [[nodiscard]] Level finish(TileMap tiles);

private:
    const LevelOptions& options_;
    const GivenFiles& given_;
    std::size_t bytes_ = 0;
    std::int64_t cells_ = 0;
    Vec2 tile_size_ = options_.tile_size.value_or(Vec2{16, 16});
    Point scale_{1, 1};
    Vec2 world_position_{};
    std::vector<BodyDef> boxes_;
    std::vector<Marker> markers_;
    std::vector<std::string> warnings_;
    std::unordered_map<std::string, std::vector<std::string>> subjects_; ///< By warning.
    std::size_t unlisted_warnings_ = 0;
};

[[nodiscard]] std::size_t size_of(const Properties& properties);

[[nodiscard]] inline std::size_t cell_count(CellRect cells) {
    return static_cast<std::size_t>(cells.width) * static_cast<std::size_t>(cells.height);
}

/// Fails if the cells are too many for a map, or too far out.
void check_bounds(CellRect cells, const Place& place);

/// The smallest rectangle around both; one of no width counts as nothing.
[[nodiscard]] CellRect enclose(CellRect a, CellRect b);

/// A map has no offset, so a collision layer's is left out.
void warn_of_offset(Load& load, const Place& layer, Point pixels);
void warn_of_parallax(Load& load, const Place& layer);

} // namespace scree::levels
