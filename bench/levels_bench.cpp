// Loading a level of one and of ten million cells, in each main format.

#include "benchmarks.hpp"

#include <scree/levels.hpp>

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

namespace bench {
namespace {

/// Tile ids in short runs, half of them empty, as in a cave.
struct Grid {
    std::size_t width;
    std::size_t height;
    std::vector<std::uint32_t> ids;

    explicit Grid(std::size_t count)
        : width(count > million ? 4'000 : std::min<std::size_t>(count, 1'000)),
          height(count / width) {
        std::minstd_rand random(1);
        while (ids.size() < width * height) {
            const auto id = static_cast<std::uint32_t>(random() % 2 == 0 ? 0 : 1 + random() % 40);
            ids.insert(ids.end(), 1 + random() % 8, id);
        }
        ids.resize(width * height);
    }

    /// Each id plus `shift`, with commas between.
    [[nodiscard]] std::string numbers(int shift, std::string_view row_end) const {
        std::string text;
        for (std::size_t index = 0; index < ids.size(); ++index) {
            text += index == 0 ? "" : index % width == 0 ? row_end : ",";
            text += std::to_string(static_cast<int>(ids[index]) + shift);
        }
        return text;
    }

    [[nodiscard]] std::size_t bytes() const { return ids.size() * sizeof(std::uint32_t); }
};

std::string base64(const std::vector<unsigned char>& bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const unsigned next = bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0;
        text += digits[((unsigned{bytes[bit / 8]} << 8U | next) >> (10 - bit % 8)) & 63U];
    }
    return text;
}

std::string text_grid(const Grid& grid) {
    std::string text;
    for (std::size_t index = 0; index < grid.ids.size(); ++index) {
        text += grid.ids[index] == 0 ? '.' : '#';
        text += (index + 1) % grid.width == 0 ? "\n" : "";
    }
    return text;
}

std::string csv(const Grid& grid) {
    return grid.numbers(-1, "\n");
}

std::string tmx(const Grid& grid, const std::string& attributes, const std::string& data) {
    return R"(<map tilewidth="16" tileheight="16" width=")" + std::to_string(grid.width) +
           R"(" height=")" + std::to_string(grid.height) +
           R"("><tileset firstgid="1"/><layer name="collision"><data )" + attributes + '>' + data +
           "</data></layer></map>";
}

std::string tmx_csv(const Grid& grid) {
    return tmx(grid, R"(encoding="csv")", grid.numbers(0, ",\n"));
}

std::string tmx_zlib(const Grid& grid) {
    uLongf size = compressBound(static_cast<uLong>(grid.bytes()));
    std::vector<unsigned char> packed(size);
    compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(grid.ids.data()),
              static_cast<uLong>(grid.bytes()), Z_BEST_SPEED);
    packed.resize(size);
    return tmx(grid, R"(encoding="base64" compression="zlib")", base64(packed));
}

std::string tmx_zstd(const Grid& grid) {
    std::vector<unsigned char> packed(ZSTD_compressBound(grid.bytes()));
    packed.resize(ZSTD_compress(packed.data(), packed.size(), grid.ids.data(), grid.bytes(), 3));
    return tmx(grid, R"(encoding="base64" compression="zstd")", base64(packed));
}

std::string tmj(const Grid& grid) {
    return R"({"type":"map","tilewidth":16,"tileheight":16,"width":)" + std::to_string(grid.width) +
           R"(,"height":)" + std::to_string(grid.height) +
           R"(,"tilesets":[{"firstgid":1}],"layers":[{"type":"tilelayer","data":[)" +
           grid.numbers(0, ",\n") + "]}]}";
}

std::string ldtk(const Grid& grid) {
    return R"({"levels":[{"layerInstances":[{"__type":"IntGrid","__gridSize":16,"__cWid":)" +
           std::to_string(grid.width) + R"(,"__cHei":)" + std::to_string(grid.height) +
           R"(,"intGridCsv":[)" + grid.numbers(0, ",\n") + "]}]}]}";
}

struct TemporaryFile {
    std::filesystem::path path = std::filesystem::temp_directory_path() /
                                 ("scree-bench-" + std::to_string(std::random_device{}()));

    explicit TemporaryFile(const std::string& text) {
        std::ofstream(path, std::ios::binary) << text;
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
};

bool matches(const scree::TileMap& tiles, const Grid& grid) {
    for (std::size_t index = 0; index < grid.ids.size(); ++index) {
        const scree::Cell cell{static_cast<int>(index % grid.width),
                               static_cast<int>(index / grid.width)};
        if (tiles.get(cell).is_empty() != (grid.ids[index] == 0)) {
            return false;
        }
    }
    return true;
}

struct Format {
    std::string_view name;
    std::string (*write)(const Grid&);
};

void time_loading(Run& run, Format format) {
    const Grid grid(run.count());
    const TemporaryFile file(format.write(grid));
    std::optional<scree::Level> level;
    while (run.wants_sample()) {
        level.reset();
        run.time(1, [&] { level = scree::load_level(file.path); });
    }
    expect(level && matches(level->tiles, grid), "every cell was loaded");
    run.report("bytes", static_cast<std::size_t>(std::filesystem::file_size(file.path)));
}

} // namespace

void add_levels_benchmarks(Suite& suite) {
    for (const Format format : {Format{"text", text_grid},
                                {"csv", csv},
                                {"tmx_csv", tmx_csv},
                                {"tmx_zlib", tmx_zlib},
                                {"tmx_zstd", tmx_zstd},
                                {"tmj", tmj},
                                {"ldtk", ldtk}}) {
        const auto body = [format](Run& run) { time_loading(run, format); };
        suite.add({"load", format.name, million}, body);
        suite.add({"load_huge", format.name, 10 * million}, body);
    }
}

} // namespace bench
