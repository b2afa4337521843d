#include "cell_data.hpp"
#include "conventions.hpp"
#include "fields.hpp"
#include "formats.hpp"
#include "limits.hpp"

#include <algorithm>

namespace scree::levels {
namespace {

constexpr std::uint32_t blank = 0;
constexpr std::size_t nowhere = std::string_view::npos;

/// A field's text. Rows hold indexes of these, so each different one is examined once.
struct Token {
    std::string text;
    std::optional<std::int64_t> value;
    bool is_word = false;
    std::size_t first_line = 0;
    std::size_t last_line = 0;
};

struct Row {
    Line line;
    std::vector<std::uint32_t> fields;
    std::size_t used = 0; ///< The fields up to the last that is not blank.
};

/// A spreadsheet's separator follows its user's language. A line with none is parted by spaces.
char separator_in(std::string_view line) {
    for (const char separator : {';', '|', ',', '\t'}) {
        if (line.find(separator) != nowhere) {
            return separator;
        }
    }
    return ' ';
}

/// Whether the second could follow the first in a row of column names: "A" and "B", "x1" and "x2".
bool counts_up(std::string_view first, std::string_view second) {
    return !first.empty() && first.size() == second.size() && first.back() + 1 == second.back() &&
           second.starts_with(first.substr(0, first.size() - 1));
}

/// Tells a tile's name from a spoiled number: "(1)", "#REF!", "NaN", full-width digits.
bool could_be_name(std::string_view text) {
    const char first = text.front();
    const bool starts_well = first == '_' || (first > '9' && !keyword({&first, 1}).empty()) ||
                             (static_cast<unsigned char>(first) >= 0x80 && first != '\xEF');
    return starts_well && !is_named(text, {"nan", "na", "inf", "infinity", "null"});
}

class CsvReader {
public:
    CsvReader(Load& load, const Place& place) : load_(load), place_(place) {}

    TileMap read(std::span<const Line> lines) {
        const char separator = separator_in(sample_row(lines));
        for (const Line& line : lines) {
            if (separator == '\t' || !trim(line.text).empty()) {
                split(line, separator);
            }
        }
        drop_notes();
        square_off();
        warn_of_numbering();
        const CellRect bounds{{}, static_cast<int>(width_), static_cast<int>(rows_.size())};
        load_.spend_cells(bounds, place_);
        TileMap map = load_.make_map(bounds, place_);
        const std::int64_t empty = find_empty_value();
        Painter painter(load_, map, place_,
                        [&](std::uint32_t code) { return explain(tokens_[code], empty); });
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            painter.paint({{0, static_cast<int>(row)}, bounds.width, 1}, rows_[row].fields);
        }
        painter.warn_if_full();
        return map;
    }

private:
    void split(const Line& line, char separator) {
        Row row{line, {}};
        row.fields.reserve(rows_.empty() ? 0 : rows_.back().fields.size());
        std::uint32_t code = blank;
        for (const std::string& padded : split_row(line.text, separator)) {
            const std::string_view field = trim(padded);
            if (field.empty() && separator == ' ') {
                continue;
            }
            code = field == tokens_[code].text ? code : code_for(std::string(field), line);
            tokens_[code].last_line = line.number;
            row.fields.push_back(code);
            row.used = code == blank ? row.used : row.fields.size();
            if (row.fields.size() > limits::side + 1024) {
                place_.at_line(line.number).fail("the row has more cells than the limit of 16384");
            }
        }
        rows_.push_back(std::move(row));
    }

    std::uint32_t code_for(const std::string& text, const Line& line) {
        const auto entry = codes_.try_emplace(text, static_cast<std::uint32_t>(tokens_.size()));
        if (entry.second) {
            if (tokens_.size() > limits::different_tiles) {
                place_.fail("the file has more different tiles than the limit of 2^20");
            }
            // Spreadsheets in the Nordic languages write a true minus sign.
            const std::string plain =
                text.starts_with("\xE2\x88\x92") ? '-' + text.substr(3) : text;
            const bool is_word = plain.find_first_not_of("0123456789+-.,eE \t") != nowhere ||
                                 plain.find_first_of("0123456789") == nowhere;
            tokens_.push_back({text, parse_integer(plain), is_word, line.number});
        }
        return entry.first->second;
    }

    /// Tiled writes a named tile as its name, so words alone do not make a row a note.
    [[nodiscard]] bool is_note(const Row& row, std::size_t usual_width, bool is_first) const {
        const auto fields = std::span(row.fields).first(row.used);
        const auto first = std::find_if(fields.begin(), fields.end(),
                                        [](std::uint32_t code) { return code != blank; });
        if (first == fields.end() || !tokens_[*first].is_word) {
            return false;
        }
        const auto is_unique_word = [&](std::uint32_t code) {
            const Token& token = tokens_[code];
            return code == blank || (token.is_word && token.first_line == token.last_line);
        };
        if (row.used != usual_width) {
            return is_unique_word(*first);
        }
        if (!is_first || !std::all_of(fields.begin(), fields.end(), is_unique_word)) {
            return false;
        }
        const bool is_from_tiled = codes_.contains("-1");
        return fields.size() == 1 ||
               (is_from_tiled ? counts_up(tokens_[fields[0]].text, tokens_[fields[1]].text)
                              : fields[0] != fields[1]);
    }

    /// Drops the titles, column names and notes that stand above and below the numbers.
    void drop_notes() {
        std::vector<std::size_t> widths;
        for (const Row& row : rows_) {
            if (row.used > 0 && !tokens_[row.fields[0]].is_word) {
                widths.push_back(row.used);
            }
        }
        if (widths.empty()) {
            return;
        }
        std::sort(widths.begin(), widths.end());
        const std::size_t usual_width = widths[widths.size() / 2];
        const auto drop_from = [&](auto row, auto end, bool is_first) {
            for (; row != end && (row->used == 0 || is_note(*row, usual_width, is_first)); ++row) {
                if (row->used > 0) {
                    load_.warn(place_.at_line(row->line.number),
                               quote(trim(row->line.text)) + " was skipped as a title or note");
                    row->fields.clear();
                    row->used = 0;
                }
            }
        };
        drop_from(rows_.begin(), rows_.end(), true);
        drop_from(rows_.rbegin(), rows_.rend(), false);
        std::erase_if(rows_, [](const Row& row) { return row.fields.empty(); });
    }

    /// Makes every row `width_` long. Blank fields are cells only in a sheet that has some between
    /// its numbers; otherwise blank rows and last columns are padding.
    void square_off() {
        for (const Row& row : rows_) {
            width_ = std::max(width_, row.used);
        }
        if (width_ == 0) {
            place_.fail("the file has no cells");
        }
        const auto has_blank_cell = [&](const Row& row) {
            const auto cells = std::span(row.fields).first(row.used);
            return std::find(cells.begin(), cells.end(), blank) != cells.end();
        };
        const auto sparse = std::find_if(rows_.begin(), rows_.end(), has_blank_cell);
        const bool is_sparse = sparse != rows_.end();
        if (is_sparse) {
            load_.warn(place_.at_line(sparse->line.number),
                       "blank fields, here and below, were read as empty cells");
        } else {
            std::erase_if(rows_, [](const Row& row) { return row.used == 0; });
        }
        ends_like_ldtk_ = rows_.size() > 1 && rows_.back().fields.size() == width_ &&
                          rows_.front().fields.size() == width_ + 1;
        const auto widest = std::find_if(rows_.begin(), rows_.end(),
                                         [&](const Row& row) { return row.used == width_; });
        for (Row& row : rows_) {
            if (const std::size_t count = is_sparse ? row.fields.size() : row.used;
                count < width_) {
                place_.at_line(row.line.number)
                    .fail("the row has " + std::to_string(count) + " cells, but line " +
                          std::to_string(widest->line.number) + " has " + std::to_string(width_));
            }
            row.fields.resize(width_);
        }
    }

    /// A table library may number the columns, which looks just like a row of tiles.
    void warn_of_numbering() {
        const std::vector<std::uint32_t>& first = rows_.front().fields;
        const auto breaks_count = [&](std::uint32_t left, std::uint32_t right) {
            const std::optional<std::int64_t> before = tokens_[left].value;
            return !before || tokens_[right].value != *before + 1;
        };
        if (first.size() > 4 &&
            std::adjacent_find(first.begin() + 1, first.end(), breaks_count) == first.end()) {
            load_.warn(place_.at_line(rows_.front().line.number),
                       "the row counts up as column numbers do, but was read as tiles");
        }
    }

    std::int64_t find_empty_value() {
        if (load_.options().csv_empty) {
            return *load_.options().csv_empty;
        }
        const auto has = [&](std::int64_t least, std::int64_t most) {
            return std::any_of(tokens_.begin(), tokens_.end(), [&](const Token& token) {
                return token.value && *token.value >= least && *token.value <= most &&
                       token.last_line >= rows_.front().line.number &&
                       token.first_line <= rows_.back().line.number;
            });
        };
        if (has(-1, -1)) {
            return -1;
        }
        if (!has(0, 0) || ends_like_ldtk_) {
            return 0;
        }
        if (has(INT32_MIN, least_plain_id - 1)) {
            load_.warn(place_, "0 was read as a tile, since the file has Tiled's flipped ids; set "
                               "csv_empty to 0 if it means an empty cell");
            return -1;
        }
        load_.warn(place_, "0 was read as an empty cell, since the file has no -1; set csv_empty "
                           "to -1 if 0 is a tile");
        return 0;
    }

    [[nodiscard]] std::optional<Reading> explain(const Token& token, std::int64_t empty) const {
        if (token.is_word) {
            if (token.text.size() == 1 && grid_letters.find(token.text[0]) != nowhere) {
                return read_grid_letter(token.text[0]);
            }
            // Only Tiled writes names. In any other file, a word is more likely a slip.
            if (!could_be_name(token.text) || (empty != -1 && !load_.options().classify)) {
                reject_cell(token.text, place_.at_line(token.first_line));
            }
            return Reading{.source = {.id = -1, .name = token.text, .tile = Tile::solid()},
                           .doubtful_name =
                               quote(token.text) + " on line " + std::to_string(token.first_line)};
        }
        if (!token.value || !fits_cell(*token.value)) {
            reject_cell(token.text, place_.at_line(token.first_line));
        }
        if (*token.value == empty) {
            return std::nullopt;
        }
        const bool is_plain = *token.value < 0 && *token.value >= least_plain_id;
        const Gid gid{is_plain ? 0 : static_cast<std::uint32_t>(*token.value)};
        return Reading{.source = {.id = is_plain ? static_cast<int>(*token.value) : gid.id(),
                                  .tile = Tile::solid(),
                                  .flipped_diagonally = gid.diagonal(),
                                  .flipped_horizontally = gid.horizontal(),
                                  .flipped_vertically = gid.vertical()},
                       .is_guess = !load_.options().csv_empty};
    }

    /// Numbers below this are ids with flip bits, written signed.
    static constexpr std::int64_t least_plain_id = -(1 << 20);

    Load& load_;
    const Place& place_;
    std::vector<Token> tokens_{Token{}};
    std::unordered_map<std::string, std::uint32_t> codes_{{"", blank}};
    std::vector<Row> rows_;
    std::size_t width_ = 0;
    bool ends_like_ldtk_ = false;
};

} // namespace

TileMap read_csv(Load& load, const Place& place, std::span<const Line> lines) {
    return CsvReader(load, place).read(lines);
}

} // namespace scree::levels
