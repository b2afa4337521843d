#pragma once

#include <cstddef>
#include <cstdint>

/// What one load may use. docs/levels.md lists these, and the error messages quote them.
namespace scree::levels::limits {

inline constexpr std::size_t bytes = std::size_t{128} << 20U;
inline constexpr std::int64_t cells = std::int64_t{1} << 26;
inline constexpr int side = 16384;
inline constexpr int cell_index = 1 << 20;
inline constexpr std::size_t layers = 4096;
inline constexpr std::size_t nesting = 64;
/// In one file: the tags and attributes of XML, or the values of JSON other than cells and tiles.
inline constexpr std::size_t values = std::size_t{1} << 21U;
inline constexpr std::size_t json_cells = std::size_t{1} << 25U; ///< More take seconds to parse.
inline constexpr std::size_t different_tiles = std::size_t{1} << 20U;
inline constexpr std::size_t corners = std::size_t{1} << 16U; ///< Of one polygon or polyline.
inline constexpr std::size_t warnings = 1000;
inline constexpr double coordinate = 1e9;

} // namespace scree::levels::limits
