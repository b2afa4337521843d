#include "formats.hpp"

#include <algorithm>

namespace scree::levels {
namespace {

bool is_grid_letter(char letter) {
    return grid_letters.find(letter) != std::string_view::npos;
}

std::string_view trim_end(std::string_view text) {
    const std::string_view core = trim(text);
    return text.substr(0, static_cast<std::size_t>(core.data() - text.data()) + core.size());
}

/// A title is mostly not tiles, and unlike a row in length. `classify` may know any letter.
bool is_title(const Load& load, const Line& line, const Line& sample) {
    const std::string_view text = trim(line.text);
    const auto others = std::count_if(text.begin(), text.end(), [](char letter) {
        return letter != ' ' && !is_grid_letter(letter);
    });
    const bool is_prose = others > std::count_if(text.begin(), text.end(), is_grid_letter);
    const bool fits =
        text.size() == trim(sample.text).size() || line.text.size() == sample.text.size();
    const bool sample_is_plain = trim(sample.text).find_first_not_of(grid_letters) == text.npos;
    const bool has_words = text.find(' ') != text.npos;
    return is_prose && (load.options().classify ? !fits && sample_is_plain : !fits || has_words);
}

/// Whether every other character is a space, as in "# . . #".
bool is_spaced_out(std::string_view text) {
    for (std::size_t index = 0; index < text.size(); ++index) {
        if ((text[index] == ' ') != (index % 2 == 1)) {
            return false;
        }
    }
    return true;
}

/// The rows as they are meant: without indent or padding, and with `.` for each empty cell.
std::vector<std::string> clean_rows(Load& load, const Place& place, std::span<const Line> lines) {
    bool spaced_out = true;
    bool has_gaps = false;
    std::size_t indent = std::string_view::npos;
    std::size_t width = 0;
    for (const Line& line : lines) {
        const std::string_view text = trim(line.text);
        spaced_out = spaced_out && is_spaced_out(text);
        has_gaps = has_gaps || text.find(' ') != std::string_view::npos;
        indent = std::min(indent, trim_end(line.text).size() - text.size());
        width = std::max(width, trim_end(line.text).size());
    }
    const auto has_dot = [](const Line& line) { return line.text.find('.') != line.text.npos; };
    const auto is_uneven = [&](const Line& line) {
        return trim(line.text).size() != trim(lines.front().text).size();
    };
    const auto is_shifted = [&](const Line& line) {
        return line.text.find_first_not_of(' ') > indent;
    };
    const bool uses_dots = std::any_of(lines.begin(), lines.end(), has_dot);
    spaced_out = spaced_out && uses_dots && std::none_of(lines.begin(), lines.end(), is_uneven);
    const bool spaces_are_cells =
        !spaced_out &&
        (has_gaps || (!uses_dots && std::any_of(lines.begin(), lines.end(), is_shifted)));
    if (spaces_are_cells) {
        load.warn(place, "spaces, and the ends of short rows, were read as empty cells");
    }

    const std::size_t longest = spaces_are_cells ? width - indent : trim(lines[0].text).size();
    const std::size_t columns = spaced_out ? (longest + 1) / 2 : longest;
    load.spend_cells({{}, static_cast<int>(columns), static_cast<int>(lines.size())}, place);
    std::vector<std::string> rows;
    for (const Line& line : lines) {
        std::string row(spaces_are_cells ? trim_end(line.text).substr(indent) : trim(line.text));
        if (spaces_are_cells) {
            std::replace(row.begin(), row.end(), ' ', '.');
            row.resize(columns, '.');
        } else {
            std::erase(row, ' ');
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

void check_letters(const Load& load, const Place& place, const Line& line) {
    const std::string_view text = trim(line.text);
    const auto is_known = [&](char letter) {
        return load.options().classify ? letter >= ' ' && letter <= '~'
                                       : letter == ' ' || is_grid_letter(letter);
    };
    const auto unknown = std::find_if_not(text.begin(), text.end(), is_known);
    if (unknown != text.end()) {
        const auto column = static_cast<std::size_t>(unknown - text.begin());
        place.at_line(line.number)
            .fail("cell " + std::to_string(column) + ", at " + quote(text.substr(column)) +
                  ", is none of . # = / \\ (the classify option can explain other ASCII letters)");
    }
}

} // namespace

std::optional<Reading> read_grid_letter(char letter) {
    if (letter == '.') {
        return std::nullopt;
    }
    const std::string name(1, letter);
    const Tile tile = is_grid_letter(letter) ? TileMap::from_text(name, {1, 1}).get({}) : Tile{};
    return Reading{{.id = letter, .name = name, .tile = tile}};
}

TileMap read_text_grid(Load& load, const Place& place, std::span<const Line> lines) {
    const Line sample = lines.back();
    while (lines.size() > 1 && is_title(load, lines.front(), sample) &&
           !is_title(load, sample, sample)) {
        load.warn(place.at_line(lines.front().number),
                  quote(trim(lines.front().text)) + " was skipped as a title");
        lines = lines.subspan(1);
    }
    for (const Line& line : lines) {
        check_letters(load, place, line);
    }
    const std::vector<std::string> rows = clean_rows(load, place, lines);
    const auto width = static_cast<int>(rows.front().size());
    TileMap map = load.make_map({{}, width, static_cast<int>(rows.size())}, place);
    Painter painter(load, map, place,
                    [](std::uint32_t code) { return read_grid_letter(static_cast<char>(code)); });
    std::vector<std::uint32_t> codes;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].size() != rows.front().size()) {
            place.at_line(lines[row].number)
                .fail("the row has " + std::to_string(rows[row].size()) +
                      " cells, but the first has " + std::to_string(width));
        }
        codes.assign(rows[row].begin(), rows[row].end());
        painter.paint({{0, static_cast<int>(row)}, width, 1}, codes);
    }
    return map;
}

} // namespace scree::levels
