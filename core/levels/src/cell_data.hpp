#pragma once

#include "text.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace scree::levels {

/// Tiled's 32-bit cell: an id under four flag bits. The fourth only concerns hexagonal maps.
struct Gid {
    std::uint32_t bits = 0;

    [[nodiscard]] int id() const { return static_cast<int>(bits & 0x0FFFFFFFU); }
    [[nodiscard]] bool horizontal() const { return (bits & 0x80000000U) != 0; }
    [[nodiscard]] bool vertical() const { return (bits & 0x40000000U) != 0; }
    [[nodiscard]] bool diagonal() const { return (bits & 0x20000000U) != 0; }
};

/// Exactly `count` cells from the text of a Tiled layer or chunk. Memory grows with what the text
/// really holds, and never past `count`.
[[nodiscard]] std::vector<std::uint32_t> decode_cells(std::string_view text,
                                                      std::string_view encoding,
                                                      std::string_view compression,
                                                      std::size_t count, const Place& place);

/// A whole number of 32 bits, signed or not.
[[nodiscard]] std::optional<std::uint32_t> parse_cell(std::string_view text);

void check_cell_count(std::size_t found, std::size_t expected, const Place& place);
[[noreturn]] void reject_cell(std::string_view text, const Place& place);

} // namespace scree::levels
