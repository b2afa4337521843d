#include "benchmarks.hpp"
#include "harness/report.hpp"

#include <benchmark/benchmark.h>

#include <fstream>
#include <iostream>
#include <span>
#include <sstream>
#include <stdexcept>

namespace {

struct Options {
    bool smoke = false;
    bool table_only = false;
    std::string chart;
};

void print_help() {
    std::cout << "scree-bench [--chart=FILE] [--smoke] [--table] [Google Benchmark's flags]\n"
                 "  --chart=FILE  write the cost of rain against its item count, as SVG\n"
                 "  --smoke       check each benchmark's work at a small count; the times mean "
                 "nothing\n"
                 "  --table       run only the benchmarks that the table needs\n\n"
              << std::flush;
    benchmark::PrintDefaultHelp();
}

/// Reads the arguments that Google Benchmark has left.
Options read_options(std::span<char*> arguments) {
    constexpr std::string_view chart_flag = "--chart=";
    Options options;
    for (const std::string_view argument : arguments) {
        if (argument == "--smoke") {
            options.smoke = true;
        } else if (argument == "--table") {
            options.table_only = true;
        } else if (argument.starts_with(chart_flag) && argument != chart_flag) {
            options.chart = argument.substr(chart_flag.size());
        } else {
            throw std::runtime_error("unknown argument '" + std::string(argument) +
                                     "'; see --help");
        }
    }
    return options;
}

/// The filter is a regular expression, but a + between two letters is one in a name: loot+slopes.
std::string filter() {
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    std::string text = benchmark::GetBenchmarkFilter();
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        if (text[i] == '+' && is_letter(text[i - 1]) && is_letter(text[i + 1])) {
            text.replace(i, 1, "[+]");
        }
    }
    return text;
}

void add_benchmarks(bench::Suite& suite) {
    bench::add_cavern_benchmarks(suite);
    bench::add_dungeon_benchmarks(suite);
    bench::add_barrage_benchmarks(suite);
    bench::add_ingredient_benchmarks(suite);
    bench::add_frame_benchmarks(suite);
    bench::add_item_benchmarks(suite);
    bench::add_contact_benchmarks(suite);
    bench::add_stress_benchmarks(suite);
    bench::add_cliff_benchmarks(suite);
    bench::add_actor_benchmarks(suite);
    bench::add_horde_benchmarks(suite);
    bench::add_shot_benchmarks(suite);
    bench::add_explosion_benchmarks(suite);
    bench::add_recipe_benchmarks(suite);
    bench::add_material_benchmarks(suite);
    bench::add_scrolling_benchmarks(suite);
    bench::add_state_benchmarks(suite);
#ifdef SCREE_BENCH_KERNELS
    bench::add_candidate_benchmarks(suite);
#endif
#ifdef SCREE_BENCH_LEVELS
    bench::add_levels_benchmarks(suite);
#endif
#ifdef SCREE_BENCH_BOX2D
    bench::add_box2d_benchmarks(suite);
#endif
#ifdef SCREE_BENCH_CHIPMUNK
    bench::add_chipmunk_benchmarks(suite);
#endif
}

void save_chart(const std::string& path, const bench::Suite& suite) {
    // Drawn first, so that a run with nothing to chart leaves an older file alone.
    std::ostringstream chart;
    bench::write_chart(chart, suite);
    if (!(std::ofstream(path) << chart.str() << std::flush)) {
        throw std::runtime_error("cannot write the chart to '" + path + "'");
    }
}

void run(const Options& options) {
    bench::Suite suite(options.smoke);
    if (options.table_only) {
        suite.limit_to(bench::table_keys());
    }
    add_benchmarks(suite);
    benchmark::AddCustomContext("scree build type", SCREE_BENCH_BUILD_TYPE);
#ifdef SCREE_BENCH_BOX2D
    benchmark::AddCustomContext("Box2D version", SCREE_BENCH_BOX2D);
#endif
    benchmark::BenchmarkReporter* display = benchmark::CreateDefaultDisplayReporter();
    if (benchmark::RunSpecifiedBenchmarks(display, filter()) == 0) {
        throw std::runtime_error("no benchmark ran; see --benchmark_list_tests");
    }

    // The table stays out of JSON and CSV.
    const bool is_console = dynamic_cast<benchmark::ConsoleReporter*>(display) != nullptr;
    std::ostream& out = is_console ? std::cout : std::cerr;
    bench::write_table(out, suite);
    bench::write_matrices(out, suite);
    if (options.smoke) {
        out << "\nThis was a smoke run at small counts: its figures mean nothing.\n";
    }
    if (!options.chart.empty()) {
        save_chart(options.chart, suite);
    }
    if (suite.any_failed()) {
        throw std::runtime_error("a benchmark failed its check; see the errors above");
    }
}

} // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, print_help);
    try {
        run(read_options(std::span(argv, static_cast<std::size_t>(argc)).subspan(1)));
    } catch (const std::exception& error) {
        std::cerr << "scree-bench: " << error.what() << '\n';
        return 1;
    }
    benchmark::Shutdown();
    return 0;
}
