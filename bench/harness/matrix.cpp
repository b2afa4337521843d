#include "harness/markdown.hpp"
#include "harness/report.hpp"
#include "mixes.hpp"

#include <ostream>

namespace bench {
namespace {

/// The bare scene's time, or the ratio to it. Empty unless both ran.
std::string matrix_cell(const Suite& suite, const MoverScene& scene, const Mix& mix,
                        scree::Isa isa) {
    const std::optional<double> bare = suite.result(mix_key(scene, mixes.front(), isa));
    const std::optional<double> mixed = suite.result(mix_key(scene, mix, isa));
    if (!bare || !mixed) {
        return "";
    }
    if (mix.ingredients == 0) {
        return duration(*bare);
    }
    return number(*mixed / *bare) + (*mixed / *bare <= mix.target ? "" : " MISSED");
}

void write_matrix(std::ostream& out, const Suite& suite, scree::Isa isa) {
    std::vector<Line> lines{{"With"}};
    for (const MoverScene& scene : mover_scenes) {
        lines.front().emplace_back(scene.name);
    }
    lines.front().emplace_back("Target");
    for (const Mix& mix : mixes) {
        Line line{std::string(mix.what)};
        bool any_ran = false;
        for (const MoverScene& scene : mover_scenes) {
            line.push_back(matrix_cell(suite, scene, mix, isa));
            any_ran = any_ran || !line.back().empty();
        }
        line.push_back(mix.ingredients == 0 ? "" : "at most " + number(mix.target));
        if (any_ran) {
            lines.push_back(line);
        }
    }
    if (lines.size() > 1) {
        out << "\nThe cost of a frame as a multiple of the bare scene's, on one thread with "
            << scree::isa_name(isa) << ".\n\n";
        write_markdown(out, lines);
    }
}

} // namespace

std::vector<Key> matrix_keys() {
    std::vector<Key> keys;
    for (const MoverScene& scene : mover_scenes) {
        for (const Mix& mix : mixes) {
            keys.push_back(mix_key(scene, mix, widest_isa()));
        }
    }
    return keys;
}

void write_matrices(std::ostream& out, const Suite& suite) {
    for (const scree::Isa isa : scree::supported_isas()) {
        write_matrix(out, suite, isa);
    }
}

} // namespace bench
