#include "tracing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace scree::levels {
namespace {

/// An edge that is not upright, from left to right.
struct Edge {
    Point left;
    Point right;

    [[nodiscard]] bool is_level() const { return left.y == right.y; }
    [[nodiscard]] double y_at(double x) const {
        return std::lerp(left.y, right.y, (x - left.x) / (right.x - left.x));
    }
};

Edge edge_between(Point a, Point b) {
    return a.x < b.x ? Edge{a, b} : Edge{b, a};
}

/// Works on a chain of corners, whose last repeats the first if it is closed.
class Tracer {
public:
    Tracer(bool one_way, const Grid& grid, Load& load, const Place& place)
        : one_way_(one_way), cell_(grid.cell), bounds_(grid.bounds), load_(load), place_(place) {}

    Tracing trace(Outline chain, Bound bound) {
        if (bound != Bound::surface) {
            chain.push_back(chain.front());
        }
        chain = simplify(chain);
        straighten(chain, bound != Bound::surface);
        chain = snap_slopes(chain);
        if (bound == Bound::area) {
            fill(chain);
        } else {
            follow(std::move(chain), bound == Bound::border);
        }
        return std::move(result_);
    }

private:
    void spend(double steps) {
        load_.spend_bytes(static_cast<std::size_t>(std::min(steps * sizeof(Edge), 1e9)), place_);
    }

    void note_error(double pixels) {
        const double slip = std::min(0.5, std::min(cell_.x, cell_.y) / 32);
        result_.is_exact = result_.is_exact && std::abs(pixels) <= slip;
    }

    void move(double& coordinate, double to) {
        note_error(coordinate - to);
        coordinate = to;
    }

    /// Drops the corners of straight runs, and the slight bends that no tile could follow.
    Outline simplify(const Outline& chain) {
        Outline corners;
        for (const Point c : chain) {
            if (corners.size() >= 2) {
                const Point a = corners[corners.size() - 2];
                const Point b = corners.back();
                const Point in{b.x - a.x, b.y - a.y};
                const Point out{c.x - b.x, c.y - b.y};
                const double cross = in.x * out.y - in.y * out.x;
                const double bend =
                    cross == 0 ? 0 : std::abs(cross) / std::hypot(c.x - a.x, c.y - a.y);
                const bool is_slight = in.x * out.x > 0 && in.y * out.y > 0 && bend < cell_.y / 8 &&
                                       b.x != nearest_side(b.x);
                if (is_slight || (cross == 0 && in.x * out.x + in.y * out.y >= 0)) {
                    note_error(4 * bend); // Along a curve, they add up.
                    corners.pop_back();
                }
            }
            corners.push_back(c);
        }
        return corners;
    }

    /// Makes each edge level or upright that is too low or too narrow to be a slope.
    void straighten(Outline& chain, bool is_closed) {
        const auto align = [&](Point& point, Point with) {
            const double width = std::abs(point.x - with.x);
            const double height = std::abs(point.y - with.y);
            if (width >= cell_.x / 2 &&
                height >= std::clamp(width / 32, cell_.y / 16, cell_.y / 4)) {
                return;
            }
            if (height < width) {
                move(point.y, with.y);
            } else {
                move(point.x, with.x);
            }
        };
        const std::size_t count = chain.size() - (is_closed ? 1 : 0);
        for (std::size_t index = 1; index < count; ++index) {
            align(chain[index], chain[index - 1]);
        }
        if (is_closed) {
            align(chain[count - 1], chain.front());
        }
    }

    /// The nearest line between columns. Ties all go one way, so a slope keeps its angle.
    [[nodiscard]] double nearest_side(double x) const {
        return std::floor(x / cell_.x + 0.500001) * cell_.x;
    }

    /// A tile's slope runs from side to side of its cell. So this moves the ends of slopes, and the
    /// points where they change rows, sideways onto the grid. Neighbours then join,
    /// unless two such points land on one line.
    Outline snap_slopes(const Outline& chain) {
        std::set<double> ends;
        for (std::size_t index = 1; index < chain.size(); ++index) {
            if (const Point a = chain[index - 1], b = chain[index]; is_sloped(a, b)) {
                spend(std::abs(b.x - a.x) / cell_.x + std::abs(b.y - a.y) / cell_.y);
                ends.insert({nearest_side(a.x), nearest_side(b.x)});
            }
        }
        has_slopes_ = !ends.empty();
        Outline snapped;
        const auto add = [&](Point point, bool is_on_slope) {
            // Corners near a slope's end move with it, or edges would cross.
            if (is_on_slope || ends.contains(nearest_side(point.x))) {
                move(point.x, nearest_side(point.x));
            }
            snapped.push_back(point);
        };
        add(chain.front(), false);
        for (std::size_t index = 1; index < chain.size(); ++index) {
            const Point a = chain[index - 1];
            const Point b = chain[index];
            const double step = b.y > a.y ? 1 : -1;
            for (double line = step * (std::floor(step * a.y / cell_.y) + 1);
                 is_sloped(a, b) && step * line * cell_.y < step * b.y; line += step) {
                const double y = line * cell_.y;
                add({std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)), y}, true);
            }
            add(b, false);
        }
        return snapped;
    }

    [[nodiscard]] double row_of(Edge slope) const {
        return std::floor((slope.left.y + slope.right.y) / 2 / cell_.y);
    }

    /// The cells that an extent, given in cells, is made of, if they are whole and in the map.
    [[nodiscard]] std::optional<CellRect> to_cells(Extent cells) const {
        const auto [column, row] = cells.position;
        const auto [width, height] = cells.size;
        const auto is_whole = [](double count) { return count == std::floor(count); };
        if (!is_whole(column) || !is_whole(row) || !is_whole(width) || !is_whole(height) ||
            column < bounds_.first.column || row < bounds_.first.row ||
            column + width > bounds_.first.column + bounds_.width ||
            row + height > bounds_.first.row + bounds_.height) {
            return std::nullopt;
        }
        return CellRect{{static_cast<int>(column), static_cast<int>(row)},
                        static_cast<int>(width),
                        static_cast<int>(height)};
    }

    void add_slope(Edge slope, bool is_floor, double from, double to) {
        const double row = row_of(slope);
        const auto height_at = [&](double column) {
            const double depth = slope.y_at(column * cell_.x) / cell_.y - row;
            return static_cast<float>(std::clamp(is_floor ? 1 - depth : depth, 0.0, 1.0));
        };
        const double first = std::floor(from / cell_.x + 1e-9);
        const auto count = static_cast<int>(std::ceil(to / cell_.x - 1e-9) - first);
        spend(count);
        for (int index = 0; index < count && (is_floor || !one_way_); ++index) {
            const double column = first + index;
            const std::optional<CellRect> cell = to_cells({{column, row}, {1, 1}});
            const float left = height_at(column);
            const float right = height_at(column + 1);
            result_.is_exact = result_.is_exact && cell && !one_way_;
            if (cell) {
                result_.patches.push_back({*cell, one_way_   ? Tile::one_way()
                                                  : is_floor ? Tile::floor(left, right)
                                                             : Tile::ceiling(left, right)});
            }
        }
    }

    /// Cuts a polygon at each corner into upright strips, in which its edges pair up.
    void fill(const Outline& chain) {
        std::map<double, std::vector<Edge>> strips;
        for (const Point corner : chain) {
            strips.try_emplace(corner.x);
        }
        for (std::size_t index = 1; index < chain.size(); ++index) {
            const Edge edge = edge_between(chain[index - 1], chain[index]);
            for (auto strip = strips.find(edge.left.x); strip->first < edge.right.x; ++strip) {
                spend(1);
                strip->second.push_back(edge);
            }
        }
        for (auto strip = strips.begin(); std::next(strip) != strips.end(); ++strip) {
            const double left = strip->first;
            const double right = std::next(strip)->first;
            std::vector<Edge>& edges = strip->second;
            std::sort(edges.begin(), edges.end(), [&, x = (left + right) / 2](Edge a, Edge b) {
                return a.y_at(x) < b.y_at(x);
            });
            for (std::size_t index = 0; index + 1 < edges.size(); ++index) {
                const Edge upper = edges[index];
                const Edge lower = edges[index + 1];
                // The two cross where the outline crosses itself.
                note_error(std::max({0.0, upper.y_at(left) - lower.y_at(left),
                                     upper.y_at(right) - lower.y_at(right)}));
                if (index % 2 == 0) {
                    fill_between(upper, lower, left, right);
                }
            }
        }
        // Beside slopes, whole cells are better as tiles.
        std::erase_if(result_.boxes, [&](Extent box) {
            const std::optional<CellRect> cells =
                to_cells({{box.position.x / cell_.x, box.position.y / cell_.y},
                          {box.size.x / cell_.x, box.size.y / cell_.y}});
            if (!cells || !has_slopes_ || one_way_) {
                return false;
            }
            result_.patches.push_back({*cells, Tile::solid()});
            return true;
        });
    }

    void fill_between(Edge upper, Edge lower, double left, double right) {
        const double top = upper.is_level() ? upper.left.y : (row_of(upper) + 1) * cell_.y;
        const double bottom = lower.is_level() ? lower.left.y : row_of(lower) * cell_.y;
        if (!upper.is_level()) {
            add_slope(upper, true, left, right);
        }
        const bool shares_row = !upper.is_level() && row_of(upper) == row_of(lower);
        if (!lower.is_level() && !shares_row) {
            add_slope(lower, false, left, right);
        }
        if (one_way_ && upper.is_level() && top >= bottom && !lower.is_level()) {
            result_.boxes.push_back({{left, top}, {right - left, 1}});
        } else if (top >= bottom) {
            note_error(top - bottom); // A tile is solid as far as its cell's edge.
        } else if (!one_way_ || upper.is_level()) {
            add_box(left, right, top, bottom);
        }
    }

    /// Widens the box that ends where this one starts, if it is as tall.
    void add_box(double left, double right, double top, double bottom) {
        std::vector<Extent>& boxes = result_.boxes;
        const auto entry = open_boxes_.try_emplace({top, bottom}, OpenBox{boxes.size(), right});
        OpenBox& open = entry.first->second;
        if (entry.second || open.right != left) {
            open.index = boxes.size();
            boxes.push_back({{left, top}, {0, bottom - top}});
        }
        open.right = right;
        boxes[open.index].size.x = right - boxes[open.index].position.x;
    }

    /// Gives each edge of a line one pixel, or the rest of its cells, on the line's solid side.
    void follow(Outline chain, bool is_border) {
        const Extent extent = extent_of(chain);
        const double base = extent.position.y + extent.size.y + cell_.y;
        double area = 0;
        for (std::size_t index = 1; index < chain.size(); ++index) {
            const Point a = chain[index - 1];
            const Point b = chain[index];
            area += (b.x - a.x) * (2 * base - a.y - b.y);
        }
        // After this, the solid side is below an edge that runs to the right.
        if (area == 0 ? chain.front().y < chain.back().y : (area < 0) != is_border) {
            std::reverse(chain.begin(), chain.end());
        }
        for (std::size_t index = 1; index < chain.size(); ++index) {
            const Point a = chain[index - 1];
            const Point b = chain[index];
            if (is_sloped(a, b)) {
                add_slope(edge_between(a, b), a.x < b.x, std::min(a.x, b.x), std::max(a.x, b.x));
            } else if (a.x < b.x || (!one_way_ && (a.x != b.x || a.y != b.y))) {
                const double length = std::abs(b.x - a.x) + std::abs(b.y - a.y);
                const Point inward{(a.y - b.y) / length, (b.x - a.x) / length};
                result_.boxes.push_back(extent_of({a, {b.x + inward.x, b.y + inward.y}}));
            }
        }
    }

    struct OpenBox {
        std::size_t index;
        double right;
    };

    bool one_way_;
    Point cell_;
    CellRect bounds_;
    Load& load_;
    const Place& place_;
    bool has_slopes_ = false;
    std::map<std::pair<double, double>, OpenBox> open_boxes_; ///< By top and bottom.
    Tracing result_;
};

} // namespace

Tracing trace(Outline outline, Bound bound, bool one_way, const Grid& grid, Load& load,
              const Place& place) {
    return Tracer(one_way, grid, load, place).trace(std::move(outline), bound);
}

} // namespace scree::levels
