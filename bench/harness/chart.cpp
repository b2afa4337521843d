#include "benchmarks.hpp"
#include "harness/report.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <ostream>
#include <stdexcept>

namespace bench {
namespace {

// The plot's edges, in a picture of 800 by 460.
constexpr double left = 70;
constexpr double right = 640;
constexpr double top = 50;
constexpr double bottom = 410;

struct Style {
    std::string_view subject;
    std::string_view label;
    std::string_view colour;
    bool dashed; ///< Whatever is not scree.
};

constexpr std::array<Style, 9> styles{{{"box2d", "Box2D", "#882255", true},
                                       {"chipmunk", "Chipmunk2D", "#cc6677", true},
                                       {"reference", "reference loop", "#222222", true},
                                       {"scalar", "scree, scalar", "#b8860b", false},
                                       {"sse2", "scree, SSE2", "#117733", false},
                                       {"neon", "scree, NEON", "#117733", false},
                                       {"avx2", "scree, AVX2", "#0066cc", false},
                                       {"avx512", "scree, AVX-512", "#332288", false},
                                       {"streaming", "streaming limit", "#888888", true}}};

/// Both are powers of ten: the item count, and the nanoseconds that each costs.
struct Point {
    double count;
    double cost;
};

struct Series {
    Style style;
    std::vector<Point> points;
};

std::vector<Series> measured_series(const Suite& suite) {
    std::vector<Series> all;
    for (const Style& style : styles) {
        Series series{style, {}};
        for (const std::size_t count : rain_counts) {
            if (const auto seconds = suite.result({rain_name(count), style.subject, count})) {
                const auto items = static_cast<double>(count);
                series.points.push_back({std::log10(items), std::log10(*seconds * 1e9 / items)});
            }
        }
        if (!series.points.empty()) {
            all.push_back(series);
        }
    }
    return all;
}

class Plot {
public:
    Plot(std::ostream& out, const std::vector<Series>& all) : out_(out) {
        for (const Series& series : all) {
            for (const Point& point : series.points) {
                lowest_ = std::min(lowest_, static_cast<int>(std::floor(point.cost)));
                highest_ = std::max(highest_, static_cast<int>(std::ceil(point.cost)));
            }
        }
    }

    void draw_axes() const {
        draw_text(left, 28, "start", "rain: nanoseconds an item a step (lower is better)");
        draw_text((left + right) / 2, bottom + 40, "middle", "items");
        constexpr std::array names{"1,000", "10,000", "100,000", "1M", "10M"};
        for (std::size_t i = 0; i < names.size(); ++i) {
            const double x = x_of(std::log10(static_cast<double>(rain_counts.at(i))));
            out_ << "<path stroke='#ddd' d='M" << x << ' ' << top << 'V' << bottom << "'/>\n";
            draw_text(x, bottom + 20, "middle", names.at(i));
        }
        for (int power = lowest_; power <= highest_; ++power) {
            const std::string zeros(static_cast<std::size_t>(power < 0 ? -power - 1 : power), '0');
            out_ << "<path stroke='#ddd' d='M" << left << ' ' << y_of(power) << 'H' << right
                 << "'/>\n";
            draw_text(left - 8, y_of(power) + 4, "end",
                      power < 0 ? "0." + zeros + '1' : '1' + zeros);
        }
    }

    /// The line, and its entry in the legend at `legend_y`.
    void draw(const Series& series, double legend_y) const {
        const Style& style = series.style;
        out_ << "<g fill='none' stroke-width='2' stroke='" << style.colour
             << (style.dashed ? "' stroke-dasharray='6 4" : "") << "'>\n<path d='M" << right + 16
             << ' ' << legend_y << "h26'/>\n<polyline points='";
        for (const Point& point : series.points) {
            out_ << x_of(point.count) << ',' << y_of(point.cost) << ' ';
        }
        out_ << "'/>\n</g>\n<g fill='" << style.colour << "'>\n";
        for (const Point& point : series.points) {
            out_ << "<circle r='3' cx='" << x_of(point.count) << "' cy='" << y_of(point.cost)
                 << "'/>\n";
        }
        draw_text(right + 48, legend_y + 4, "start", style.label);
        out_ << "</g>\n";
    }

private:
    static double x_of(double count) { return std::lerp(left, right, (count - 3) / 4); }
    [[nodiscard]] double y_of(double cost) const {
        return std::lerp(bottom, top, (cost - lowest_) / (highest_ - lowest_));
    }

    void draw_text(double x, double y, std::string_view anchor, std::string_view text) const {
        out_ << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "'>" << text
             << "</text>\n";
    }

    std::ostream& out_;
    int lowest_ = 0;
    int highest_ = 1;
};

} // namespace

void write_chart(std::ostream& out, const Suite& suite) {
    const std::vector<Series> all = measured_series(suite);
    if (all.empty()) {
        throw std::runtime_error("there is nothing to chart, because no rain benchmark ran");
    }
    out << std::fixed << std::setprecision(1)
        << "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='460' viewBox='0 0 800 460'"
           " font-family='sans-serif' font-size='13'>\n"
           "<rect width='800' height='460' fill='white'/>\n";
    const Plot plot(out, all);
    plot.draw_axes();
    double legend_y = top;
    for (const Series& series : all) {
        plot.draw(series, legend_y);
        legend_y += 24;
    }
    out << "</svg>\n";
}

} // namespace bench
