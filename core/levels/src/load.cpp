#include "load.hpp"

#include "encoding.hpp"
#include "limits.hpp"

#include <utf8.h>

#include <algorithm>

namespace scree::levels {

namespace fs = std::filesystem;

namespace {

/// Resolves `.` and `..`, but keeps a start such as `./`, `//` or `res://`, which a caller's names
/// have.
std::string tidy(const fs::path& path) {
    const std::string text = to_utf8(path);
    const std::size_t scheme = text.find("://");
    const std::size_t start = scheme != std::string::npos                        ? scheme + 3
                              : text.starts_with("./") || text.starts_with("//") ? 2
                                                                                 : 0;
    const std::u8string rest =
        path_from_utf8(text.substr(start)).lexically_normal().generic_u8string();
    return text.substr(0, start).append(rest.begin(), rest.end());
}

} // namespace

void check_bounds(CellRect cells, const Place& place) {
    const auto sides = [&] {
        return std::to_string(cells.width) + " x " + std::to_string(cells.height) + " cells";
    };
    if (std::min(cells.width, cells.height) < 1 ||
        std::max(cells.width, cells.height) > limits::side) {
        place.fail("the size is " + sides() + ", but a side must be from 1 to the limit of 16384");
    }
    if (std::int64_t{cells.width} * cells.height > limits::cells) {
        place.fail("the size is " + sides() + ", more than the limit of 2^26 cells");
    }
    if (std::max(std::abs(cells.first.column), std::abs(cells.first.row)) > limits::cell_index) {
        place.fail("the first cell is " + pair_text(cells.first.column, cells.first.row) +
                   ", past the limit of +-2^20");
    }
}

fs::path path_written(std::string text) {
    std::replace(text.begin(), text.end(), '\\', '/');
    return path_from_utf8(text);
}

fs::path path_named(const Source& holder, const std::string& reference) {
    return fs::path(holder.path).replace_filename(path_written(reference));
}

Node parse_document(const Source& source) {
    const std::string_view text = trim(source.text);
    return text.starts_with('<') || text.ends_with('>') ? parse_tmx(source.text, source.place)
                                                        : parse_json(source.text, source.place);
}

fs::path Load::full_path(const fs::path& path) const {
    return is_from_disk() ? disk::absolute(path).lexically_normal() : path_from_utf8(tidy(path));
}

File Load::fetch(const fs::path& path) const {
    if (is_from_disk()) {
        return disk::read(path);
    }
    // A name that is not text cannot reach another language whole, so it would be wanted for ever.
    const std::string name = tidy(path);
    return utf8::is_valid(name) && name.find('\0') == name.npos ? given_.read(name) : File{};
}

Source Load::decode(const fs::path& path, File file) {
    Source source{path, Place(path.empty() ? "\"\"" : to_utf8(path)), std::move(file.bytes)};
    if (file.state == File::State::unreadable) {
        source.place.fail("cannot read the file: it is locked, or access is denied");
    }
    if (file.state != File::State::present) {
        source.place.fail("cannot read the file: it is missing, or is a folder");
    }
    if (file.size > limits::bytes) {
        source.place.fail("the file has " + std::to_string(file.size) +
                          " bytes, more than the limit of 128 MiB");
    }
    spend_bytes(source.text.size(), source.place);
    if (convert_to_utf8(source.text, source.place)) {
        warn(source.place, "the text is not UTF-8, and was read as Latin-1");
    }
    if (trim(source.text).empty()) {
        source.place.fail("the file is empty");
    }
    return source;
}

std::optional<Source> Load::read_named(const Source& holder, const std::string& reference) {
    const fs::path named = path_named(holder, reference);
    const fs::path beside = fs::path(holder.path).replace_filename(named.filename());
    File file = fetch(named);
    const bool looks_beside = file.state == File::State::missing && beside != named;
    if (looks_beside) {
        file = fetch(beside);
    }
    if (file.state == File::State::missing || file.state == File::State::awaited) {
        return std::nullopt;
    }
    if (looks_beside) {
        warn(holder.place,
             quote(reference) + " is missing; the file of that name in this folder was read");
    }
    return decode(looks_beside ? beside : named, std::move(file));
}

void Load::warn(const Place& place, const std::string& what, const std::string& subject) {
    const std::string warning = place.say(what);
    if (!subjects_.contains(warning)) {
        if (warnings_.size() == limits::warnings) {
            ++unlisted_warnings_;
            return;
        }
        warnings_.push_back(warning);
    }
    std::vector<std::string>& subjects = subjects_[warning];
    const auto shown =
        subjects.begin() + std::min(std::ssize(subjects), std::ptrdiff_t{longest_list});
    if (!subject.empty() && std::find(subjects.begin(), shown, subject) == shown) {
        subjects.push_back(subject);
    }
}

void Load::spend_bytes(std::size_t count, const Place& place) {
    if (count > limits::bytes - bytes_) {
        place.fail(
            "the level's files, names, properties and traced outlines pass the limit of 128 MiB");
    }
    bytes_ += count;
}

void Load::spend_cells(CellRect cells, const Place& place) {
    check_bounds(cells, place);
    cells_ += std::int64_t{cells.width} * cells.height;
    if (cells_ > limits::cells) {
        place.fail("the layers together pass the limit of 2^26 cells");
    }
}

void Load::set_cell_size(Point pixels, const Place& place) {
    if (std::min(pixels.x, pixels.y) < 0x1p-10) {
        place.fail("the cell size is " + pair_text(pixels.x, pixels.y) + ", but must be positive");
    }
    if (options_.tile_size) {
        scale_ = {static_cast<double>(tile_size_.x) / pixels.x,
                  static_cast<double>(tile_size_.y) / pixels.y};
    } else {
        tile_size_ = {static_cast<float>(pixels.x), static_cast<float>(pixels.y)};
    }
}

TileMap Load::make_map(CellRect bounds, const Place& place) const {
    check_bounds(bounds, place);
    try {
        return {bounds, tile_size_};
    } catch (const Error& error) {
        place.fail(error.what());
    }
}

Box Load::to_box(Point position, Point size) const {
    return {to_units(position), to_units(size)};
}

Vec2 Load::to_units(Point point) const {
    return {static_cast<float>(point.x * scale_.x), static_cast<float>(point.y * scale_.y)};
}

void Load::add_marker(Marker marker, const Place& place) {
    spend_bytes(marker.name.size() + marker.class_name.size() + marker.layer.size() +
                    size_of(marker.properties),
                place);
    markers_.push_back(std::move(marker));
}

Level Load::finish(TileMap tiles) {
    for (std::string& warning : warnings_) {
        const std::vector<std::string>& subjects = subjects_[warning];
        warning += subjects.empty() ? "" : ": " + list(subjects);
    }
    if (unlisted_warnings_ > 0) {
        warnings_.push_back(std::to_string(unlisted_warnings_) + " more warnings are not listed");
    }
    return {std::move(tiles), std::move(boxes_), std::move(markers_), std::move(warnings_),
            world_position_};
}

std::size_t size_of(const Properties& properties) {
    std::size_t size = 0;
    for (const auto& property : properties) {
        size += sizeof(property) + property.first.size() + property.second.size();
    }
    return size;
}

CellRect enclose(CellRect a, CellRect b) {
    if (a.width == 0 || b.width == 0) {
        return a.width == 0 ? b : a;
    }
    const Cell first{std::min(a.first.column, b.first.column), std::min(a.first.row, b.first.row)};
    return {first, std::max(a.first.column + a.width, b.first.column + b.width) - first.column,
            std::max(a.first.row + a.height, b.first.row + b.height) - first.row};
}

void warn_of_offset(Load& load, const Place& layer, Point pixels) {
    if (pixels.x != 0 || pixels.y != 0) {
        load.warn(layer, "its offset of " + pair_text(pixels.x, pixels.y) +
                             " pixels was left out: cells keep their columns and rows");
    }
}

void warn_of_parallax(Load& load, const Place& layer) {
    load.warn(layer, "its parallax was left out: collision does not scroll");
}

} // namespace scree::levels
