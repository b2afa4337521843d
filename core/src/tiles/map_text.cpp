#include "tiles/map_text.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace scree::detail {
namespace {

constexpr std::string_view tile_letters = ".#=/\\";

std::string describe_letter(char letter) {
    const bool printable = letter > ' ' && letter <= '~';
    return printable ? std::string{'\'', letter, '\''}
                     : "byte " + std::to_string(static_cast<unsigned char>(letter));
}

} // namespace

Status MapText::split_rows(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    for (std::size_t start = text.find_first_not_of(space); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(space, start);
        rows_.push_back(text.substr(start, end - start));
        if (std::max(rows_.size(), rows_.back().size()) > TileGrid::max_side) {
            return Status::failure("the map text has more than 16384 rows or columns");
        }
        start = text.find_first_not_of(space, end);
    }
    return rows_.empty() ? Status::failure("the map text has no tiles") : Status{};
}

Status MapText::parse(std::string_view text) {
    SCREE_TRY(split_rows(text));
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (rows_[row].size() != rows_[0].size()) {
            return Status::failure("row " + std::to_string(row) + " of the map text has " +
                                   std::to_string(rows_[row].size()) + " cells, but row 0 has " +
                                   std::to_string(rows_[0].size()));
        }
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (const std::size_t column = rows_[row].find_first_not_of(tile_letters);
            column != std::string_view::npos) {
            return Status::failure("the map text has " + describe_letter(rows_[row][column]) +
                                   " at cell " +
                                   describe(Cell{static_cast<int>(column), static_cast<int>(row)}) +
                                   ", but a tile is one of . # = / \\");
        }
    }
    return {};
}

CellRect MapText::bounds() const {
    return {{0, 0}, static_cast<int>(rows_[0].size()), static_cast<int>(rows_.size())};
}

void MapText::write_to(TileGrid& grid) const {
    const std::array<Tile, tile_letters.size()> tiles{Tile{}, Tile::solid(), Tile::one_way(),
                                                      Tile::floor(0, 1), Tile::floor(1, 0)};
    std::size_t offset = 0;
    for (const std::string_view row : rows_) {
        for (const char letter : row) {
            grid.write(offset++, 1, grid.intern(tiles[tile_letters.find(letter)]));
        }
    }
}

} // namespace scree::detail
