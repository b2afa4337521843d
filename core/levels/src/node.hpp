#pragma once

#include "text.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree::levels {

/// A JSON value. Tiled's XML is read into the shape of its JSON, so one reader serves both.
/// Unlike a general JSON tree, it keeps a layer's cells at four bytes each.
struct Node {
    enum class Kind : std::uint8_t { null, literal, string, array, object };

    Kind kind = Kind::null;
    std::string key{};  ///< Its name in the object that holds it.
    std::string text{}; ///< A string, or the spelling of a number, true or false.
    std::vector<Node> children{};

    /// The whole numbers of a `data` or `intGridCsv` array. For LDtk's `gridTiles` and
    /// `autoLayerTiles`, four for each tile: x, y, id and flips.
    std::vector<std::uint32_t> cells{};

    /// The member of that name, or a null node.
    [[nodiscard]] const Node& operator[](std::string_view name) const;
    [[nodiscard]] explicit operator bool() const { return kind != Kind::null; }

    /// Tells a member that is written as null from one that is missing.
    [[nodiscard]] bool is_stated() const { return kind != Kind::null || !key.empty(); }
    [[noreturn]] void reject(std::string_view name, std::string_view wanted,
                             const Place& place) const;

    /// Its own value, which an error calls `name`.
    [[nodiscard]] double to_number(std::string_view name, const Place& place) const;

    // These read a member. They fail if it is null or malformed, or missing with no fallback.
    [[nodiscard]] double number(std::string_view name, const Place& place,
                                std::optional<double> fallback = {}) const;
    [[nodiscard]] int integer(std::string_view name, const Place& place,
                              std::optional<int> fallback = {}) const;

    // These do too, but read a missing one as false or empty. A record or a list may also be null,
    // which is how many serialisers write one that is absent.
    [[nodiscard]] bool flag(std::string_view name, const Place& place) const;
    [[nodiscard]] const std::string& string(std::string_view name, const Place& place) const;
    [[nodiscard]] const Node& record(std::string_view name, const Place& place) const;
    [[nodiscard]] std::span<const Node> entries(std::string_view name, const Place& place) const;

    /// `cells`, once it is known that the array holds nothing else, and `count` of them.
    [[nodiscard]] std::span<const std::uint32_t> checked_cells(std::size_t count,
                                                               const Place& place) const;

    /// A string as it is, and anything else as JSON.
    [[nodiscard]] std::string to_text() const;
    [[nodiscard]] std::string to_json() const;
};

/// In quotes, and escaped as JSON.
[[nodiscard]] std::string json_string(const std::string& text);

[[nodiscard]] Node parse_json(std::string_view text, const Place& place);

/// A Tiled map, tileset or template. Its `type` is the name of the root element.
[[nodiscard]] Node parse_tmx(std::string_view text, const Place& place);

} // namespace scree::levels
