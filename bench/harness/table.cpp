#include "harness/markdown.hpp"
#include "harness/report.hpp"
#include "harness/rows.hpp"

#include <ostream>

namespace bench {
namespace {

/// The figure and its target, as two cells.
Line verdict(const Row& row, double value, const std::string& text) {
    if (!row.target) {
        return {text, ""};
    }
    const bool is_floor = row.figure == Figure::speed;
    const bool met = is_floor ? value >= *row.target : value <= *row.target;
    return {text,
            (is_floor ? "at least " : "at most ") + number(*row.target) + (met ? "" : ": MISSED")};
}

Line ratio_of(const Row& row, double subject, double baseline, std::size_t baseline_count) {
    if (row.figure == Figure::speed) {
        return verdict(row, baseline / subject, number(baseline / subject) + "x as fast");
    }
    if (row.figure == Figure::cost) {
        return verdict(row, subject / baseline, number(subject / baseline) + "x the cost");
    }
    const double each = subject / static_cast<double>(row.subject.count) /
                        (baseline / static_cast<double>(baseline_count));
    return verdict(row, each, number(each) + "x the cost each");
}

/// Nothing unless the subject ran, and its baseline too if it has one.
std::optional<Line> line_of(const Row& row, const Suite& suite) {
    const std::optional<double> subject = suite.result(row.subject);
    if (!subject) {
        return std::nullopt;
    }
    if (!row.baseline) {
        const Line cells =
            verdict(row, *subject,
                    row.figure == Figure::time ? duration(*subject) : number(*subject) + " bytes");
        return Line{row.what, "", "", cells[0], cells[1]};
    }
    const std::optional<double> baseline = suite.result(row.baseline->key);
    if (!baseline) {
        return std::nullopt;
    }
    const Line cells = ratio_of(row, *subject, *baseline, row.baseline->key.count);
    return Line{row.what, row.baseline->label, duration(*subject) + " / " + duration(*baseline),
                cells[0], cells[1]};
}

} // namespace

std::vector<Key> table_keys() {
    std::vector<Key> keys = matrix_keys();
    for (const Row& row : table_rows()) {
        keys.push_back(row.subject);
        if (row.baseline) {
            keys.push_back(row.baseline->key);
        }
    }
    return keys;
}

void write_table(std::ostream& out, const Suite& suite) {
    std::vector<Line> lines{{"What", "Against", "Times", "Figure", "Target"}};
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
