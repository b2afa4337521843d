#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace bench {

/// The cells of one line of a table.
using Line = std::vector<std::string>;

/// Three significant digits, and never an exponent for a large number.
[[nodiscard]] std::string number(double value);

/// In ns, us or ms.
[[nodiscard]] std::string duration(double seconds);

/// The first line is the heading. It is padded, so that it also reads well in a terminal.
void write_markdown(std::ostream& out, std::vector<Line> lines);

} // namespace bench
