#include "text.hpp"

#include "limits.hpp"

#include <scree/error.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

namespace scree::levels {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

std::uint32_t byte_at(std::string_view text, std::size_t index) {
    return static_cast<unsigned char>(text[index]);
}

bool is_continuation(std::string_view text, std::size_t index) {
    return index < text.size() && (byte_at(text, index) & 0xC0U) == 0x80U;
}

void append_utf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> more) | (code >> (6 * more)));
    while (more-- > 0) {
        text += static_cast<char>(0x80U | ((code >> (6 * more)) & 0x3FU));
    }
}

bool is_utf8(std::string_view text) {
    for (std::size_t index = 0; index < text.size();) {
        const std::uint32_t lead = byte_at(text, index++);
        if (lead < 0x80) {
            continue;
        }
        if (lead < 0xC2 || lead > 0xF4) {
            return false;
        }
        for (int more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3; more > 0; --more) {
            if (!is_continuation(text, index++)) {
                return false;
            }
        }
    }
    return true;
}

std::string from_utf16(std::string_view bytes, bool big_endian, const Place& place) {
    if (bytes.size() % 2 != 0) {
        place.fail("the file starts as UTF-16 text, but ends in half a character");
    }
    const auto unit_at = [&](std::size_t index) {
        const std::uint32_t first = byte_at(bytes, index);
        const std::uint32_t second = byte_at(bytes, index + 1);
        return big_endian ? (first << 8U) | second : (second << 8U) | first;
    };
    std::string text;
    for (std::size_t index = 0; index < bytes.size(); index += 2) {
        std::uint32_t code = unit_at(index);
        if ((code & 0xFC00U) == 0xD800U && index + 2 < bytes.size()) {
            index += 2;
            code = 0x10000U + ((code & 0x3FFU) << 10U) + (unit_at(index) & 0x3FFU);
        }
        append_utf8(text, code);
    }
    return text;
}

bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

} // namespace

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
    std::size_t length = std::min<std::size_t>(text.size(), 100);
    while (length > 0 && is_continuation(text, length)) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    return '"' + shown + (length < text.size() ? "...\"" : "\"");
}

std::string list(const std::vector<std::string>& entries) {
    const std::size_t shown = std::min<std::size_t>(entries.size(), 50);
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
    std::int64_t whole = 0;
    const char* const end = text.data() + text.size();
    if (const auto read = std::from_chars(text.data(), end, whole);
        read.ec == std::errc{} && read.ptr == end) {
        return static_cast<double>(whole);
    }
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) {
        return std::nullopt;
    }
    // Apple's standard library has no from_chars for fractions.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    stream >> value;
    return !stream.fail() && stream.eof() ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    const std::optional<double> value = parse_number(text);
    if (!value || std::abs(*value) > 0x1p53 || *value != std::trunc(*value)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*value);
}

bool convert_to_utf8(std::string& bytes, const Place& place) {
    if (bytes.size() >= 2) {
        const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes[0] == '\0';
        if (big_endian || bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') {
            bytes = from_utf16(bytes, big_endian, place);
        }
    }
    if (bytes.starts_with(utf8_mark)) {
        bytes.erase(0, utf8_mark.size());
    }
    if (bytes.ends_with('\x1A')) { // The end-of-file mark of old Windows tools.
        bytes.pop_back();
    }
    if (bytes.find('\0') != std::string::npos) {
        place.fail("the file is not text: it is damaged, packed, or of a format that is not read");
    }
    if (is_utf8(bytes)) {
        return false;
    }
    std::string text;
    for (const char byte : bytes) {
        append_utf8(text, static_cast<unsigned char>(byte));
    }
    bytes = std::move(text);
    return true;
}

} // namespace scree::levels
