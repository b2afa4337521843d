#pragma once

#include "scratch.hpp"

#include <scree/levels.hpp>

#include <gtest/gtest.h>

#include <initializer_list>
#include <sstream>
#include <string>
#include <vector>

namespace levels_test {

using namespace scree;

inline std::filesystem::path fixture(std::string_view name) {
    return std::filesystem::path(FIXTURES) / name;
}

inline std::string read_fixture(std::string_view name) {
    std::ostringstream text;
    text << std::ifstream(fixture(name), std::ios::binary).rdbuf();
    return text.str();
}

inline Level load(std::string_view text, const LevelOptions& options = {},
                  const std::filesystem::path& name = "level") {
    return load_level(Scratch().write(name, text), options);
}

/// The message that loading ends with.
inline std::string error_of(std::string_view text, const LevelOptions& options = {},
                            const std::filesystem::path& name = "level") {
    try {
        (void)load(text, options, name);
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

/// The rows, with spaces between. `f` is a floor, `c` a ceiling and `t` an empty tile with a tag.
inline std::string picture(const Level& level) {
    const CellRect bounds = level.tiles.bounds();
    std::string text;
    for (int row = 0; row < bounds.height; ++row) {
        text += row == 0 ? "" : " ";
        for (int column = 0; column < bounds.width; ++column) {
            const Tile tile = level.tiles.get(bounds.first + Cell{column, row});
            text +=
                tile.is_empty() && tile.tag() != 0 ? 't' : ".#=fc"[static_cast<int>(tile.shape())];
        }
    }
    return text;
}

inline std::string warnings_of(const Level& level) {
    std::string text;
    for (const std::string& warning : level.warnings) {
        text += warning + '\n';
    }
    return text;
}

inline void expect_mentions(const std::string& text,
                            std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) {
        EXPECT_NE(text.find(part), std::string::npos) << "no <" << part << "> in: " << text;
    }
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline std::string repeated(std::string_view text, int count) {
    std::string whole;
    for (int index = 0; index < count; ++index) {
        whole += text;
    }
    return whole;
}

/// A map of cells of 16 x 16, one row high by default.
inline std::string tmx(const std::string& contents, int width, int height = 1) {
    return R"(<map orientation="orthogonal" tilewidth="16" tileheight="16" width=")" +
           std::to_string(width) + R"(" height=")" + std::to_string(height) + R"(">)" + contents +
           "</map>";
}

inline std::string tileset(const std::string& tiles = "") {
    return R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">)" + tiles +
           "</tileset>";
}

inline std::string layer(const std::string& name, const std::string& cells,
                         const std::string& more = "") {
    return R"(<layer name=")" + name + R"(">)" + more + R"(<data encoding="csv">)" + cells +
           "</data></layer>";
}

inline std::string property(const std::string& name, const std::string& value) {
    return R"(<properties><property name=")" + name + R"(" value=")" + value +
           R"("/></properties>)";
}

inline std::string objects(const std::string& layer_name, const std::string& contents) {
    return R"(<objectgroup name=")" + layer_name + R"(">)" + contents + "</objectgroup>";
}

inline std::string polygon(const std::string& points) {
    return R"(<object><polygon points=")" + points + R"("/></object>)";
}

/// Options whose `classify` keeps the defaults, and records what it is asked.
inline LevelOptions recording(std::vector<SourceTile>& asked) {
    return {.classify = [&asked](const SourceTile& source) {
        asked.push_back(source);
        return source.tile;
    }};
}

} // namespace levels_test
