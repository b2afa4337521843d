#include "harness/report.hpp"
#include "harness/rows.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <ostream>
#include <sstream>

namespace bench {
namespace {

using Line = std::array<std::string, 4>;

/// Three significant digits, and never an exponent for a large number.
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

std::string ratio_of(Figure figure, double subject, double baseline, double count_ratio) {
    if (figure == Figure::speed) {
        return number(baseline / subject) + "x as fast";
    }
    return figure == Figure::cost ? number(subject / baseline) + "x the cost"
                                  : number(subject / baseline / count_ratio) + "x the cost each";
}

/// Nothing unless the subject ran, and its baseline too if it has one.
std::optional<Line> line_of(const Row& row, const Suite& suite) {
    const std::optional<double> subject = suite.result(row.subject);
    if (!subject) {
        return std::nullopt;
    }
    if (!row.baseline) {
        return Line{row.what, "", "",
                    row.figure == Figure::time ? duration(*subject) : number(*subject) + " bytes"};
    }
    const std::optional<double> baseline = suite.result(row.baseline->key);
    if (!baseline) {
        return std::nullopt;
    }
    const double count_ratio =
        static_cast<double>(row.subject.count) / static_cast<double>(row.baseline->key.count);
    return Line{row.what, row.baseline->label, duration(*subject) + " / " + duration(*baseline),
                ratio_of(row.figure, *subject, *baseline, count_ratio)};
}

/// Padded, so that it also reads well in a terminal.
void write_markdown(std::ostream& out, std::vector<Line> lines) {
    Line rule;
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

} // namespace

std::vector<Key> table_keys() {
    std::vector<Key> keys;
    for (const Row& row : table_rows()) {
        keys.push_back(row.subject);
        if (row.baseline) {
            keys.push_back(row.baseline->key);
        }
    }
    return keys;
}

void write_table(std::ostream& out, const Suite& suite) {
    std::vector<Line> lines{{"What", "Against", "Times", "Figure"}};
    for (const Row& row : table_rows()) {
        if (const std::optional<Line> line = line_of(row, suite)) {
            lines.push_back(*line);
        }
    }
    if (lines.size() > 1) {
        out << "\nOn one thread with " << scree::isa_name(widest_isa())
            << ", unless a row says otherwise.\n\n";
        write_markdown(out, lines);
    }
}

} // namespace bench
