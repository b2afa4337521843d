#include "benchmarks.hpp"
#include "harness/report.hpp"

#include <algorithm>
#include <iomanip>
#include <ostream>
#include <sstream>

namespace bench {
namespace {

using scree::Isa;

enum class Figure {
    speed,     ///< The fastest baseline's time over the subject's. The target is a floor.
    cost,      ///< The subject's time over the baseline's. From here on, the target is a ceiling.
    cost_each, ///< The same, for each item or actor.
    time,
    bytes,
};

struct Row {
    std::string what;
    Key subject;
    Figure figure;
    std::optional<double> target{};
    std::string against{};
    std::vector<Key> baselines{};
};

using Rows = std::vector<Row>;
using Line = std::array<std::string, 6>;

void add_rain_rows(Rows& rows) {
    const Key loop = reference_key("rain", million);
    const Key rain = scree_key("rain", million);
    const auto beside_loop = [&](const std::string& what, Key key, std::optional<double> target) {
        rows.push_back({what, key, Figure::speed, target, "the reference loop", {loop}});
    };
    beside_loop("`rain`, 1M, AVX-512", scree_key("rain", million, Isa::avx512), 4);
    beside_loop("`rain`, 1M, AVX2", scree_key("rain", million, Isa::avx2), 3);
    beside_loop("`rain`, 1M, SSE2", scree_key("rain", million, Isa::sse2), 1.5);
    beside_loop("`rain`, 1M, NEON", scree_key("rain", million, Isa::neon), {});
    beside_loop("`rain`, 1M, scalar", scree_key("rain", million, Isa::scalar), {});
    beside_loop("The streaming limit, 1M", {"rain", "streaming", million}, {});
    rows.push_back({"`rain`, 1,000",
                    scree_key("rain", 1'000),
                    Figure::speed,
                    {},
                    "the reference loop",
                    {reference_key("rain", 1'000)}});
    rows.push_back({"`rain`, 100,000",
                    scree_key("rain", 100'000),
                    Figure::speed,
                    500,
                    "the faster of Box2D and Chipmunk2D",
                    {{"rain", "box2d", 100'000}, {"rain", "chipmunk", 100'000}}});

    const auto beside_rain = [&](const std::string& what, std::string_view scene,
                                 std::optional<double> target) {
        rows.push_back(
            {what, scree_key(scene, million), Figure::cost, target, "`rain`, 1M", {rain}});
    };
    beside_rain("`rain`, a tenth of the slabs sloped", "rain_slopes", 1.5);
    beside_rain("`rain`, 16 kinds", "rain_kinds", 1.5);
    beside_rain("`rain`, 1,000 magnets", "rain_magnets", 2);
    beside_rain("`rain`, tiles of 24", "rain_tiles_of_24", {});
    beside_rain("Worst frame: 1M land at once", "worst_landing", {});
    beside_rain("Worst frame: 1M expire at once", "worst_expiry", {});
    beside_rain("Worst frame: a blast in a pile of 1M", "worst_blast", {});
    beside_rain("Worst frame: growing to 1M", "worst_growth", {});
    rows.push_back({"`rain`, 10M",
                    scree_key(rain_name(10 * million), 10 * million),
                    Figure::cost_each,
                    2,
                    "`rain`, 1M",
                    {rain}});
}

void add_item_rows(Rows& rows) {
    const auto beside_loop = [&](std::string_view scene, double target) {
        rows.push_back({'`' + std::string(scene) + "`, 1M",
                        scree_key(scene, million),
                        Figure::speed,
                        target,
                        "the reference loop",
                        {reference_key(scene, million)}});
    };
    beside_loop("settled", 1000);
    beside_loop("fountain", 30);
    beside_loop("vacuum", 3);

    const auto beside_a_tenth = [&](const std::string& what, std::string_view scene,
                                    Figure figure) {
        rows.push_back({what,
                        scree_key(scene, million),
                        figure,
                        2,
                        "the same with 100,000",
                        {scree_key(scene, million / 10)}});
    };
    beside_a_tenth("1M dropped on one tile", "pile", Figure::cost_each);
    beside_a_tenth("One tile edit among 1M", "tile_edit", Figure::cost);
    beside_a_tenth("Reading one screen among 1M", "screen", Figure::cost);
    rows.push_back({"Reading one screen, 900,000 flying elsewhere",
                    scree_key("screen_others_fly", million),
                    Figure::cost,
                    {},
                    "the same without them",
                    {scree_key("screen", million / 10)}});

    const auto two_threads = [&](const std::string& what, std::size_t count, double target) {
        rows.push_back({what,
                        scree_key("rain_two_threads", count),
                        Figure::speed,
                        target,
                        "one thread",
                        {scree_key("rain", count)}});
    };
    two_threads("`rain`, 1M, two threads", million, 1.5);
    // A small world must be no slower. The twentieth allows for noise.
    two_threads("`rain`, 10,000, two threads", 10'000, 0.95);
    two_threads("`rain`, 1,000, two threads", 1'000, 0.95);
}

void add_actor_rows(Rows& rows) {
    const Key walk = scree_key("walk", 10'000);
    rows.push_back(
        {"`walk`", walk, Figure::speed, 1, "the reference sweep", {reference_key("walk", 10'000)}});
    rows.push_back({"`dash`",
                    scree_key("dash", 10'000),
                    Figure::speed,
                    2.5,
                    "the reference sweep",
                    {reference_key("dash", 10'000)}});
    rows.push_back({"`crowd`", scree_key("crowd", 10'000), Figure::cost, 3, "`walk`", {walk}});
    rows.push_back({"`crowd`, 100,000",
                    scree_key("crowd", 100'000),
                    Figure::cost_each,
                    2,
                    "`crowd`, 1,000",
                    {scree_key("crowd", 1'000)}});
    rows.push_back({"Worst frame: a huge solid in `crowd`", scree_key("huge_solid", 10'000),
                    Figure::time, 1000});
    rows.push_back({"Worst frame: 10,000 actors on one spot", scree_key("one_spot", 10'000),
                    Figure::time, 1000});
    for (const std::size_t count : candidate_counts) {
        rows.push_back({"Test and sort " + std::to_string(count) + " candidates",
                        scree_key("candidates", count),
                        Figure::speed,
                        {},
                        "scalar code, `std::sort`",
                        {reference_key("candidates", count)}});
    }
}

void add_state_rows(Rows& rows) {
    rows.push_back({"Save and restore, 10,000 items, 1,000 actors",
                    scree_key("rollback", 10'000),
                    Figure::cost,
                    10,
                    "a frame of that world",
                    {scree_key("rollback_frame", 10'000)}});
    rows.push_back({"Save, 1M items", scree_key("save", million), Figure::time});
    rows.push_back({"Restore, 1M items", scree_key("restore", million), Figure::time});
    rows.push_back(
        {"Memory an item, `rain`", scree_key("memory_rain", million), Figure::bytes, 96});
    rows.push_back(
        {"Memory an item, `settled`", scree_key("memory_settled", million), Figure::bytes, 96});
    rows.push_back(
        {"Memory a tile, 8,400 x 2,400", scree_key("memory_tiles", 8'400), Figure::bytes, 3});
}

void add_level_rows(Rows& rows) {
    for (const char* format : {"text", "csv", "tmx_csv", "tmx_zlib", "tmx_zstd", "tmj", "ldtk"}) {
        rows.push_back({"Loading 10M cells, `" + std::string(format) + '`',
                        {"load_huge", format, 10 * million},
                        Figure::cost_each,
                        {},
                        "1M cells",
                        {{"load", format, million}}});
    }
}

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

std::string suffix_of(Figure figure) {
    constexpr std::array suffixes{"x as fast", "x the cost", "x the cost each", " ms", " bytes"};
    return suffixes.at(static_cast<std::size_t>(figure));
}

/// The least of the baselines. Nothing unless all of them ran.
std::optional<double> baseline_of(const Row& row, const Suite& suite) {
    std::optional<double> least;
    for (const Key& key : row.baselines) {
        const std::optional<double> seconds = suite.result(key);
        if (!seconds) {
            return std::nullopt;
        }
        least = std::min(least.value_or(*seconds), *seconds);
    }
    return least;
}

std::optional<double> figure_of(const Row& row, std::optional<double> subject,
                                std::optional<double> baseline) {
    if (subject && row.baselines.empty()) {
        return *subject * (row.figure == Figure::time ? 1e3 : 1);
    }
    if (!subject || !baseline) {
        return std::nullopt;
    }
    if (row.figure == Figure::cost_each) {
        return *subject / static_cast<double>(row.subject.count) /
               (*baseline / static_cast<double>(row.baselines.front().count));
    }
    return row.figure == Figure::speed ? *baseline / *subject : *subject / *baseline;
}

/// Nothing for a row that was filtered out. A target that this machine cannot run still shows.
std::optional<Line> line_of(const Row& row, const Suite& suite) {
    const std::optional<double> subject = suite.result(row.subject);
    const std::optional<double> baseline = baseline_of(row, suite);
    const bool out_of_reach = row.target && baseline && !suite.offers(row.subject);
    if (!subject && !out_of_reach) {
        return std::nullopt;
    }
    const std::optional<double> figure = figure_of(row, subject, baseline);
    const bool is_floor = row.figure == Figure::speed;
    std::string times;
    std::string target;
    std::string verdict;
    if (subject && baseline) {
        times = duration(*subject) + " / " + duration(*baseline);
    }
    if (row.target) {
        target = (is_floor ? "at least " : "at most ") + number(*row.target);
    }
    if (!figure) {
        verdict = "not measured";
    } else if (row.target) {
        verdict = (is_floor ? *figure >= *row.target : *figure <= *row.target) ? "met" : "missed";
    }
    return Line{row.what, row.against, times, figure ? number(*figure) + suffix_of(row.figure) : "",
                target,   verdict};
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

void write_table(std::ostream& out, const Suite& suite) {
    Rows rows;
    add_rain_rows(rows);
    add_item_rows(rows);
    add_actor_rows(rows);
    add_state_rows(rows);
    add_level_rows(rows);

    std::vector<Line> lines{{"What", "Against", "Times", "Figure", "Target", "Verdict"}};
    for (const Row& row : rows) {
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
