#include "harness/markdown.hpp"

#include <algorithm>
#include <iomanip>
#include <ostream>
#include <sstream>

namespace bench {

std::string number(double value) {
    std::ostringstream text;
    text << (value < 999 ? std::defaultfloat : std::fixed) << std::setprecision(value < 999 ? 3 : 0)
         << value;
    return text.str();
}

std::string duration(double seconds) {
    if (seconds < 1e-6) {
        return number(seconds * 1e9) + " ns";
    }
    return seconds < 1e-3 ? number(seconds * 1e6) + " us" : number(seconds * 1e3) + " ms";
}

void write_markdown(std::ostream& out, std::vector<Line> lines) {
    Line rule(lines.front().size());
    for (const Line& line : lines) {
        for (std::size_t i = 0; i < rule.size(); ++i) {
            rule[i].resize(std::max(rule[i].size(), line[i].size()), '-');
        }
    }
    lines.insert(lines.begin() + 1, rule);
    for (const Line& line : lines) {
        for (std::size_t i = 0; i < rule.size(); ++i) {
            out << "| " << line[i] << std::string(rule[i].size() - line[i].size() + 1, ' ');
        }
        out << "|\n";
    }
}

} // namespace bench
