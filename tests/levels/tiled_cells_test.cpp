// Tiled: encodings and tilesets.

#include "support.hpp"

#include <zlib.h>
#include <zstd.h>

#include <bitset>
#include <cstdint>

namespace levels_test {
namespace {

std::string base64(std::string_view bytes) {
    std::string bits;
    for (const char byte : bytes) {
        bits += std::bitset<8>(static_cast<unsigned char>(byte)).to_string();
    }
    std::string text;
    for (std::size_t at = 0; at < bits.size(); at += 6) {
        const unsigned long digit = std::bitset<6>(bits.substr(at, 6) + "0000", 0, 6).to_ulong();
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string pack(std::string bytes, const std::string& compression) {
    std::string packed(bytes.size() * 2 + 100, '\0');
    if (compression == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
        return packed;
    }
    if (compression.empty()) {
        return bytes;
    }
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string binary_layer(const std::string& packed, const std::string& compression) {
    return R"(<layer name="a"><data encoding="base64" compression=")" + compression + "\">\n  " +
           base64(packed) + "\n </data></layer>";
}

std::string tmj(const std::string& data, int width, int height) {
    return R"({"type":"map","tilewidth":16,"tileheight":16,"width":)" + std::to_string(width) +
           R"(,"height":)" + std::to_string(height) +
           R"(,"tilesets":[{"firstgid":1}],"layers":[{"type":"tilelayer",)" + data + "}]}";
}

/// The same cells in every encoding of both formats.
std::vector<std::string> every_encoding(const std::vector<std::uint32_t>& cells, int width) {
    const int height = static_cast<int>(cells.size()) / width;
    std::string numbers;
    std::string elements;
    std::string bytes;
    for (const std::uint32_t cell : cells) {
        numbers += (numbers.empty() ? "" : ",") + std::to_string(cell);
        elements += cell == 0 ? "<tile/>" : "<tile gid=\"" + std::to_string(cell) + "\"/>";
        for (unsigned shift = 0; shift < 32; shift += 8) {
            bytes += static_cast<char>(cell >> shift);
        }
    }
    std::vector<std::string> maps{
        tmx(tileset() + layer("a", numbers), width, height),
        tmx(tileset() + "<layer><data>" + elements + "</data></layer>", width, height),
        tmj("\"data\":[" + numbers + ']', width, height)};
    for (const std::string compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string packed = pack(bytes, compression);
        maps.push_back(tmx(tileset() + binary_layer(packed, compression), width, height));
        maps.push_back(tmj(R"("encoding":"base64","compression":")" + compression +
                               R"(","data":")" + base64(packed) + '"',
                           width, height));
    }
    return maps;
}

TEST(TiledCells, SurviveEveryEncoding) {
    std::mt19937 random(5);
    const auto tag_with_flips = [](const SourceTile& source) {
        return Tile::solid().with_tag(static_cast<std::uint8_t>(
            source.id << 3 | source.flipped_horizontally << 2 | source.flipped_vertically << 1 |
            int{source.flipped_diagonally}));
    };
    for (const CellRect bounds : {CellRect{{}, 1, 1}, {{}, 2, 1}, {{}, 7, 3}, {{}, 128, 129}}) {
        TileMap expected(bounds, {16, 16});
        std::vector<std::uint32_t> cells;
        for (int index = 0; index < bounds.width * bounds.height; ++index) {
            const auto id = static_cast<std::uint32_t>(random() % 4);
            const auto flags = static_cast<std::uint32_t>(random() % 16);
            cells.push_back(flags << 28U | id);
            const auto tag = static_cast<std::uint8_t>((id - 1) << 3U | flags >> 1U);
            expected.set({index % bounds.width, index / bounds.width},
                         id == 0 ? Tile{} : Tile::solid().with_tag(tag));
        }
        for (const std::string& map : every_encoding(cells, bounds.width)) {
            EXPECT_EQ(load(map, {.classify = tag_with_flips}).tiles, expected)
                << map.substr(0, 250);
        }
    }
}

TEST(TiledCells, MustFillTheLayerExactly) {
    for (const std::string& map : every_encoding({1, 2, 3, 4, 5, 6, 7}, 7)) {
        const std::string width = map[0] == '<' ? "width=\"" : "\"width\":";
        for (const char wrong : {'6', '8'}) {
            expect_mentions(error_of(replaced(map, width + '7', width + wrong)),
                            {"level, layer", "cells", std::string(1, wrong)});
        }
    }
}

TEST(TiledCells, AreRefusedWhenDamaged) {
    for (const std::string compression : {"zlib", "gzip", "zstd"}) {
        const std::string packed = pack(std::string(400, '\1'), compression);
        const auto error_for = [&](const std::string& bytes) {
            return error_of(tmx(binary_layer(bytes, compression), 100));
        };
        expect_mentions(error_for(packed.substr(0, packed.size() - 3)), {"\"a\"", "cut short"});
        expect_mentions(error_for("junk" + packed), {"damaged"});
        expect_mentions(error_for(pack(std::string(1 << 20, '\0'), compression)), {"more than"});
    }
    expect_mentions(error_of(tmx(binary_layer("1234", "lzma"), 1)), {"lzma"});
    expect_mentions(error_of(replaced(tmx(binary_layer("1234", ""), 1), "MTIz", "MT!z")),
                    {"base64"});
    expect_mentions(error_of(replaced(tmx(binary_layer("1234", ""), 1), "MTIz", "MT=Iz")),
                    {"base64"});
    expect_mentions(error_of(tmx(layer("a", "1,x"), 2)), {"entry 2", "\"x\""});
    expect_mentions(error_of(tmj("\"data\":[1,2.5]", 2, 1)), {"2.5"});
    expect_mentions(error_of(tmj("\"data\":[1,4294967296]", 2, 1)), {"4294967296"});
    expect_mentions(error_of(tmj("\"name\":\"a\"", 2, 1)), {"missing"});
}

TEST(TiledCells, KeepTheirNumbersInAnInfiniteMap) {
    for (const char* name : {"infinite.tmx", "infinite.tmj"}) {
        const Level level = load_level(fixture(name));
        EXPECT_EQ(level.tiles.bounds(), (CellRect{{-4, -2}, 6, 4}));
        EXPECT_EQ(picture(level), "#..... .#.... .....# ....##");
    }
    const std::string far = replaced(read_fixture("infinite.tmx"), "x=\"-4\"", "x=\"-900000\"");
    expect_mentions(error_of(far), {"16384"});
}

TEST(TiledCells, StayPutUnderAnOffset) {
    const std::string shifted = replaced(layer("a", "0,1"), "<layer", R"(<layer offsetx="100")");
    const Level level = load(
        tmx(tileset() + R"(<group name="g" offsetx="-50" offsety="3">)" + shifted + "</group>", 2));
    EXPECT_EQ(picture(level), ".#");
    expect_mentions(warnings_of(level), {"g/a", "offset of (50, 3)"});
}

TEST(TiledCells, MayBeBase64InLinesOrWithoutPadding) {
    const std::string map = tmx(binary_layer(std::string("\0\0\0\0\1\0\0\0", 8), ""), 2);
    EXPECT_EQ(picture(load(replaced(map, "AAAAAAEAAAA=", "AAAA\r\n AAEA\nAAA"))), ".#");
}

TEST(TiledCells, WarnOfTheirGroupsParallax) {
    const Level level = load(
        tmx(tileset() + R"(<group name="far" parallaxy="2">)" + layer("a", "1") + "</group>", 1));
    expect_mentions(warnings_of(level), {"far/a", "parallax"});
}

TEST(TiledMap, MustBeOrthogonal) {
    for (const char* orientation : {"isometric", "staggered", "hexagonal", "oblique"}) {
        expect_mentions(error_of(replaced(tmx(layer("a", "1"), 1), "orthogonal", orientation)),
                        {orientation});
    }
}

TEST(Tilesets, AreReadFromFilesOfEitherFormat) {
    Scratch scratch;
    scratch.write(u8"s\u00E4tze/a.tsx", tileset(R"(<tile id="1" type="ice"/>)"));
    scratch.write("maps/b.json", R"({"name":"old","tilewidth":16,"tileheight":16,
        "tiles":{"2":{"type":"mud"}},"tileproperties":{"2":{"solid":false}}})");
    const std::string map = tmx("<tileset firstgid=\"11\" source=\"moved/b.json\"/>"
                                "<tileset firstgid=\"1\" source=\"..\\s\xC3\xA4tze\\a.tsx\"/>"
                                "<tileset firstgid=\"21\" source=\"gone.tsx\"/>" +
                                    layer("a", "2,13,21,2"),
                                4);
    std::vector<SourceTile> asked;
    const Level level = load_level(scratch.write("maps/map.tmx", map), recording(asked));
    EXPECT_EQ(picture(level), "#.##");
    std::vector<SourceTile> expected{{1, "ice", {}, Tile::solid(), "set"},
                                     {2, "mud", {{"solid", "false"}}, {}, "old"},
                                     {0, "", {}, Tile::solid(), "gone.tsx"}};
    for (SourceTile& source : expected) {
        source.layer = "a";
    }
    EXPECT_EQ(asked, expected);
    expect_mentions(warnings_of(level), {"\"gone.tsx\" is missing", "\"moved/b.json\" is missing"});

    scratch.write("maps/gone.tsx", "<tileset");
    EXPECT_THROW((void)load_level(scratch.write("maps/map.tmx", map)), Error);
}

} // namespace
} // namespace levels_test
