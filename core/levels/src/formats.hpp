#pragma once

#include "painter.hpp"

#include <span>

/// One reader for each format. Each gives the tiles, and adds the rest of the level to `load`.
namespace scree::levels {

[[nodiscard]] TileMap read_tiled(Load& load, const Source& source, const Node& map);

/// `root` is a project, or a level that was saved in a file of its own.
[[nodiscard]] TileMap read_ldtk(Load& load, const Source& source, const Node& root);

[[nodiscard]] TileMap read_csv(Load& load, const Place& place, std::span<const Line> lines);
[[nodiscard]] TileMap read_text_grid(Load& load, const Place& place, std::span<const Line> lines);

/// The characters that TileMap::from_text knows.
inline constexpr std::string_view grid_letters = ".#=/\\";

/// What a character of a text grid stands for; nothing for `.`. An unknown one is an empty tile.
[[nodiscard]] std::optional<Reading> read_grid_letter(char letter);

} // namespace scree::levels
