#include "outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace scree::levels {
namespace {

// Shares of a cell's area by which a tile may differ from the drawn shape.
constexpr double unnoticed_error = 0.02;
constexpr double tolerable_error = 0.15;

/// A shape is measured along this many vertical lines.
constexpr std::size_t probe_count = 64;

/// A stretch of a probe, in shares of the cell's height from its top.
struct Stretch {
    double top = 0;
    double bottom = 0;
};
using Probe = std::vector<Stretch>;
using Probes = std::array<Probe, probe_count>;

double probe_position(std::size_t index) {
    return (static_cast<double>(index) + 0.5) / probe_count;
}

/// Where the vertical line at `x` is inside any outline, in order and without overlap.
Probe probe_at(std::span<const Outline> outlines, double x, double height) {
    Probe inside;
    std::vector<double> crossings;
    for (const Outline& outline : outlines) {
        crossings.clear();
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const Point a = outline[index];
            const Point b = outline[(index + 1) % outline.size()];
            if ((a.x <= x) != (b.x <= x)) {
                const double y = a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
                crossings.push_back(std::clamp(y / height, 0.0, 1.0));
            }
        }
        std::sort(crossings.begin(), crossings.end());
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
            inside.push_back({crossings[index], crossings[index + 1]});
        }
    }
    std::sort(inside.begin(), inside.end(), [](Stretch a, Stretch b) { return a.top < b.top; });
    Probe merged;
    for (const Stretch stretch : inside) {
        if (!merged.empty() && stretch.top <= merged.back().bottom) {
            merged.back().bottom = std::max(merged.back().bottom, stretch.bottom);
        } else if (stretch.top < stretch.bottom) {
            merged.push_back(stretch);
        }
    }
    return merged;
}

/// A floor or ceiling, with its heights at the two sides.
struct Ramp {
    bool is_floor = true;
    double left = 1;
    double right = 1;
};

/// The share of the cell that only one of the ramp and the shape covers.
double error_of(Ramp ramp, const Probes& probes) {
    double error = 0;
    for (std::size_t index = 0; index < probe_count; ++index) {
        const double height = std::lerp(ramp.left, ramp.right, probe_position(index));
        const Stretch filled = ramp.is_floor ? Stretch{1 - height, 1} : Stretch{0, height};
        error += height;
        for (const Stretch drawn : probes[index]) {
            const double shared =
                std::min(drawn.bottom, filled.bottom) - std::max(drawn.top, filled.top);
            error += drawn.bottom - drawn.top - 2 * std::max(shared, 0.0);
        }
    }
    return error / probe_count;
}

/// The least-squares line along the shape's top, for a floor, or along its underside.
Ramp fit_ramp(bool is_floor, const Probes& probes) {
    double mean = 0;
    double covariance = 0;
    double variance = 0;
    for (std::size_t index = 0; index < probe_count; ++index) {
        const Probe& probe = probes[index];
        const double height = probe.empty() ? 0
                              : is_floor    ? 1 - probe.front().top
                                            : probe.back().bottom;
        const double x = probe_position(index) - 0.5;
        mean += height / probe_count;
        covariance += x * height;
        variance += x * x;
    }
    const double half_rise = covariance / variance / 2;
    return {is_floor, std::clamp(mean - half_rise, 0.0, 1.0),
            std::clamp(mean + half_rise, 0.0, 1.0)};
}

/// Puts a height that is within `reach` of the cell's edge on it, so that neighbours join.
double snap(double height, double reach) {
    const double edge = std::round(height);
    return std::abs(height - edge) < reach ? edge : std::round(height * 0x1p32) * 0x1p-32;
}

} // namespace

Outline rectangle(Extent extent) {
    const Point a = extent.position;
    const Point b{a.x + extent.size.x, a.y + extent.size.y};
    return {a, {b.x, a.y}, b, {a.x, b.y}};
}

Outline rounded(Extent extent, Point radius) {
    constexpr int steps = 8;
    Outline outline;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point center{quarter % 3 == 0 ? extent.size.x - radius.x : radius.x,
                           quarter < 2 ? extent.size.y - radius.y : radius.y};
        for (int step = 0; step <= steps; ++step) {
            const double angle = std::numbers::pi / 2 * (quarter * steps + step) / steps;
            outline.push_back({extent.position.x + center.x + radius.x * std::cos(angle),
                               extent.position.y + center.y + radius.y * std::sin(angle)});
        }
    }
    return outline;
}

void turn_and_move(Outline& outline, double degrees, Point origin) {
    const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
    const bool is_right_angle = std::fmod(degrees, 90) == 0;
    const double sine = is_right_angle ? std::round(std::sin(angle)) : std::sin(angle);
    const double cosine = is_right_angle ? std::round(std::cos(angle)) : std::cos(angle);
    for (Point& point : outline) {
        point = {origin.x + point.x * cosine - point.y * sine,
                 origin.y + point.x * sine + point.y * cosine};
    }
}

Extent extent_of(const Outline& outline) {
    Point least = outline.front();
    Point most = least;
    for (const Point point : outline) {
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    return {least, {most.x - least.x, most.y - least.y}};
}

bool fills_extent(const Outline& outline) {
    const Extent extent = extent_of(outline);
    double twice_area = 0;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Point a = outline[index];
        const Point b = outline[(index + 1) % outline.size()];
        twice_area += (b.x - a.x) * (a.y + b.y - 2 * extent.position.y);
    }
    // One that crosses itself may count some of its area twice.
    const double whole = extent.size.x * extent.size.y;
    return std::abs(std::abs(twice_area) / 2 - whole) <= whole * 1e-6;
}

Fit fit_tile(std::span<const Outline> outlines, Point cell) {
    constexpr double slip = 0.5; // In pixels: how far a point drawn with a mouse may be off.
    Fit fit{Tile::solid(), false, false};
    for (const Outline& outline : outlines) {
        const Extent extent = extent_of(outline);
        fit.sticks_out = fit.sticks_out ||
                         std::min(extent.position.x, extent.position.y) < -2 * slip ||
                         extent.position.x + extent.size.x > cell.x + 2 * slip ||
                         extent.position.y + extent.size.y > cell.y + 2 * slip;
    }
    Probes probes;
    for (std::size_t index = 0; index < probe_count; ++index) {
        probes[index] = probe_at(outlines, probe_position(index) * cell.x, cell.y);
    }

    const Ramp floor = fit_ramp(true, probes);
    const Ramp ceiling = fit_ramp(false, probes);
    Ramp ramp = error_of(floor, probes) <= error_of(ceiling, probes) ? floor : ceiling;
    const bool is_straight = error_of(ramp, probes) < 1e-6;
    const double reach = is_straight ? std::min(slip / cell.y, 1.0 / 32) : 1.0 / 16;
    ramp = {ramp.is_floor, snap(ramp.left, reach), snap(ramp.right, reach)};

    const double error = error_of(ramp, probes);
    const double area = (ramp.left + ramp.right) / 2;
    // A shape that is nearly the whole cell is better as a solid tile than as a slight slope.
    const bool is_block = !is_straight && error_of(Ramp{}, probes) < 2 * error;
    if (area > 0 && error <= std::min(tolerable_error, area / 2) && !is_block) {
        const auto left = static_cast<float>(ramp.left);
        const auto right = static_cast<float>(ramp.right);
        fit.tile = ramp.is_floor ? Tile::floor(left, right) : Tile::ceiling(left, right);
        fit.is_faithful = is_straight || error <= unnoticed_error;
    } else {
        fit.is_faithful = error_of(Ramp{}, probes) <= unnoticed_error;
    }
    return fit;
}

} // namespace scree::levels
