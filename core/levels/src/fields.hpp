#pragma once

#include <boost/tokenizer.hpp>

#include <string>
#include <string_view>

namespace scree::levels {

template <class Separator> using Fields = boost::tokenizer<Separator, std::string_view::iterator>;

/// The entries of a list that has commas or white space between them.
[[nodiscard]] inline Fields<boost::char_separator<char>> split_list(std::string_view text) {
    return {text, boost::char_separator<char>(", \t\r\n")};
}

/// The fields of one line of a CSV, without their quotes.
[[nodiscard]] inline Fields<boost::escaped_list_separator<char>> split_row(std::string_view line,
                                                                           char separator) {
    const char* const mark = line.starts_with('\'') ? "'" : "\"";
    return {line, boost::escaped_list_separator<char>("", std::string(1, separator), mark)};
}

} // namespace scree::levels
