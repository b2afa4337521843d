#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree::levels {

/// A file, and where in it: the start of every error and warning.
class Place {
public:
    explicit Place(std::string file) : text_(std::move(file)) {}

    [[nodiscard]] Place at(const std::string& part) const { return Place(text_ + ", " + part); }
    [[nodiscard]] Place at_line(std::size_t line) const;
    [[nodiscard]] std::string say(const std::string& what) const { return text_ + ": " + what; }
    [[noreturn]] void fail(const std::string& cause) const;

private:
    std::string text_;
};

struct Line {
    std::string_view text; ///< Without its line end.
    std::size_t number = 0;
};

/// The lines that hold more than spaces, whichever way they end. Fails past the limit on rows.
[[nodiscard]] std::vector<Line> split_lines(std::string_view text, const Place& place);

/// A row of cells, and no title or note: the middle one of the lines that have no letters, or of
/// all.
[[nodiscard]] std::string_view sample_row(std::span<const Line> lines);

[[nodiscard]] constexpr bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

[[nodiscard]] std::string_view trim(std::string_view text);

/// For a message: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

inline constexpr std::size_t longest_list = 50;

/// For a message: the first `longest_list` entries, with commas between.
[[nodiscard]] std::string list(const std::vector<std::string>& entries);

/// For a message: "(1.5, 2)".
[[nodiscard]] std::string pair_text(double x, double y);

/// In lower case and without ASCII spaces or punctuation, so that "One-Way" equals "one_way".
[[nodiscard]] std::string keyword(std::string_view name);

// Both read the whole text, in any locale. "2.0" is an integer; NaN and infinity are no numbers.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

/// Whether it is a 32-bit value, signed or not.
[[nodiscard]] constexpr bool fits_cell(std::int64_t value) {
    return value >= INT32_MIN && value <= std::int64_t{UINT32_MAX};
}

} // namespace scree::levels
