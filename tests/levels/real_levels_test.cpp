// Checks the levels that expected.tsv lists in SCREE_REAL_LEVELS: see docs/building.md.

#include "support.hpp"

#include <cstdlib>
#include <map>

namespace levels_test {
namespace {

using Row = std::map<std::string, std::string>;

/// Each row by column name, with "-" read as nothing.
std::vector<Row> read_table(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::vector<std::string> names;
    std::vector<Row> rows;
    for (std::string line; std::getline(file, line);) {
        std::istringstream fields(line.substr(0, line.find('\r')));
        const bool is_header = names.empty();
        Row row;
        for (std::string field; std::getline(fields, field, '\t');) {
            if (is_header) {
                names.push_back(field);
            } else {
                row.emplace(names.at(row.size()), field == "-" ? "" : field);
            }
        }
        if (!row.empty()) {
            rows.push_back(row);
        }
    }
    return rows;
}

void check_row(const std::filesystem::path& folder, Row row) {
    const std::filesystem::path file =
        folder / std::u8string(row["file"].begin(), row["file"].end());
    SCOPED_TRACE(row["file"] + ' ' + row["level"]);
    ASSERT_TRUE(std::filesystem::exists(file));
    const LevelOptions options{.layer = row["layer"],
                               .level = row["level"],
                               .classify = [](const SourceTile&) { return Tile::solid(); }};
    if (row["filled"] == "refuse") {
        EXPECT_THROW((void)load_level(file, options), Error);
        return;
    }
    const TileMap tiles = load_level(file, options).tiles;
    const CellRect bounds = tiles.bounds();
    std::map<std::string, double> found{{"columns", bounds.width},
                                        {"rows", bounds.height},
                                        {"tile_width", tiles.tile_size().x},
                                        {"tile_height", tiles.tile_size().y},
                                        {"filled", 0},
                                        {"checksum", 0}};
    for (int index = 0; index < bounds.width * bounds.height; ++index) {
        const Cell cell = bounds.first + Cell{index % bounds.width, index / bounds.width};
        if (!tiles.get(cell).is_empty()) {
            found["filled"] += 1;
            found["checksum"] += 31 * cell.column + 17 * cell.row;
        }
    }
    for (const auto& column : found) {
        if (const std::string& expected = row[column.first]; !expected.empty()) {
            EXPECT_EQ(column.second, std::stod(expected)) << column.first;
        }
    }
}

void check_folder(const std::filesystem::path& folder) {
    const std::vector<Row> rows = read_table(folder / "expected.tsv");
    ASSERT_FALSE(rows.empty()) << "no expected.tsv in " << folder;
    for (const Row& row : rows) {
        check_row(folder, row);
    }
}

TEST(LevelFolder, OfFixturesMatchesItsTable) {
    check_folder(FIXTURES);
}

TEST(LevelFolder, OfRealLevelsMatchesItsTable) {
    const char* folder = std::getenv("SCREE_REAL_LEVELS");
    if (folder == nullptr) {
        GTEST_SKIP() << "SCREE_REAL_LEVELS names no folder";
    }
    check_folder(folder);
}

} // namespace
} // namespace levels_test
