#include "text.hpp"

#include "limits.hpp"

#include <scree/error.hpp>

#include <fast_float/fast_float.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

namespace scree::levels {
Place Place::at_line(std::size_t line) const {
    return at("line " + std::to_string(line));
}

void Place::fail(const std::string& cause) const {
    throw Error(say(cause));
}

std::vector<Line> split_lines(std::string_view text, const Place& place) {
    constexpr std::size_t most_lines = limits::side + 1024; // Leaves room for titles and notes.
    const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::vector<Line> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find(line_end));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        while (line.ends_with('\r')) {
            line.remove_suffix(1);
        }
        if (trim(line).empty() && line.find('\t') == std::string_view::npos) {
            continue;
        }
        if (lines.size() == most_lines) {
            place.fail("the file has more rows than the limit of 16384");
        }
        lines.push_back({line, number});
    }
    return lines;
}

std::string_view sample_row(std::span<const Line> lines) {
    std::vector<Line> rows(lines.begin(), lines.end());
    std::erase_if(rows, [](const Line& line) {
        return std::any_of(line.text.begin(), line.text.end(),
                           [](char letter) { return letter >= 'a' && letter <= 'z'; });
    });
    return rows.empty() ? lines[lines.size() / 2].text : rows[rows.size() / 2].text;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
        text.remove_prefix(is_space(text.front()) ? 1 : 2);
    }
    while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
        text.remove_suffix(is_space(text.back()) ? 1 : 2);
    }
    return text;
}

std::string quote(std::string_view text) {
    const std::string_view start = text.substr(0, 100);
    std::string shown(start.begin(), utf8::find_invalid(start.begin(), start.end()));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    return '"' + shown + (shown.size() < text.size() ? "...\"" : "\"");
}

std::string list(const std::vector<std::string>& entries) {
    const std::size_t shown = std::min(entries.size(), longest_list);
    std::string text;
    for (std::size_t index = 0; index < shown; ++index) {
        text += (index == 0 ? "" : ", ") + entries[index];
    }
    if (shown < entries.size()) {
        text += " and " + std::to_string(entries.size() - shown) + " more";
    }
    return entries.empty() ? "none" : text;
}

std::string pair_text(double x, double y) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << '(' << x << ", " << y << ')';
    return text.str();
}

std::string keyword(std::string_view name) {
    std::string word;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z') {
            word += static_cast<char>(letter - 'A' + 'a');
        } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                   static_cast<unsigned char>(letter) >= 0x80) {
            word += letter;
        }
    }
    return word;
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    double value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
    return error == std::errc{} && stop == end && std::isfinite(value) ? std::optional(value)
                                                                       : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    const std::optional<double> value = parse_number(text);
    if (!value || std::abs(*value) > 0x1p53 || *value != std::trunc(*value)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*value);
}

} // namespace scree::levels
