#include "items/resting.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"
#include "collision/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace scree::detail {
namespace {

constexpr std::int64_t unbury_tiles = 8;

/// As touched_face, but a slope's peak is flat, as it is to what falls on it, and its line may be
/// off by its rounding: no lattice point touches both sides of a valley.
std::optional<Face> supporting_face(const Obstacle& obstacle, const Rect& box) {
    const std::optional<Face> touched = touched_face(obstacle, box);
    if (!obstacle.is_slope()) {
        return touched;
    }
    const std::int32_t x = obstacle.leading_x(box);
    const std::int64_t clearance = obstacle.clearance(box);
    const std::int64_t rounding = 2 * std::int64_t{obstacle.rect.width() + obstacle.rect.height()};
    const std::int32_t from_foot =
        obstacle.thickens_rightwards() ? x - obstacle.rect.x0 : obstacle.rect.x1 - x;
    if (from_foot >= 0 && from_foot < obstacle.rect.width() && clearance >= 0 &&
        clearance <= rounding) {
        return Face::slope;
    }
    const Face peak = obstacle.shape == ObstacleShape::floor_slope ? Face::top : Face::bottom;
    return touched == Face::slope ? peak : touched;
}

/// Tries one column of places at a time, and keeps the nearest.
class PlaceSearch {
public:
    PlaceSearch(const CollisionView& view, const Rect& box) : view_(&view), box_(box) {
        const Lattice& lattice = view.lattice();
        limit_ = {unbury_tiles * lattice.x.tile(), unbury_tiles * lattice.y.tile()};
    }

    [[nodiscard]] Rect area() const { return box_.grown(limit_.x + 1, limit_.y + 1); }
    [[nodiscard]] std::optional<Rect> result() const {
        return best_ ? std::optional(box_.moved(*best_)) : std::nullopt;
    }

    void try_column(std::int64_t dx) {
        const Lattice& lattice = view_->lattice();
        const Rect& map = lattice.map;
        if (std::abs(dx) > limit_.x || box_.x0 + dx < map.x0 || box_.x1 + dx > map.x1 ||
            box_.height() > map.height() || (best_ && length_of({dx, 0}) > length_of(*best_))) {
            return;
        }
        const Offset start = box_.limited_to(map, {dx, 0});
        for (const Direction direction : {Direction::up, Direction::down}) {
            const std::int64_t limit =
                best_ ? std::min(limit_.y, lattice.y.reach_of(std::sqrt(length_of(*best_))))
                      : limit_.y;
            if (const auto distance =
                    distance_to_free(*view_, box_.moved(start), direction, limit)) {
                keep({dx, start.y + towards(direction, *distance).y});
            }
        }
    }

private:
    [[nodiscard]] double length_of(Offset way) const {
        return view_->lattice().squared_length(static_cast<double>(way.x),
                                               static_cast<double>(way.y));
    }

    void keep(Offset way) {
        if (std::abs(way.y) <= limit_.y && view_->lattice().map.contains(box_.moved(way)) &&
            (!best_ || std::tuple(length_of(way), way.y, way.x) <
                           std::tuple(length_of(*best_), best_->y, best_->x))) {
            best_ = way;
        }
    }

    const CollisionView* view_;
    Rect box_;
    Offset limit_{};
    std::optional<Offset> best_;
};

} // namespace

SCREE_NOINLINE bool rests(const CollisionView& view, const Kind& kind, const Rect& box) {
    if (kind.is_weightless()) {
        return true;
    }
    // Of the touching normals, those that lean least from straight up on each side.
    std::optional<Normal> leans_left;
    std::optional<Normal> leans_right;
    const auto support = [&](Normal normal) {
        return -(normal.x * kind.down.x + normal.y * kind.down.y);
    };
    const bool unheld =
        view.visit(box.grown(support_reach, support_reach), [&](const Obstacle& obstacle) {
            const std::optional<Face> face = supporting_face(obstacle, box);
            if (!face) {
                return true;
            }
            const Normal normal = normal_of(view.lattice(), obstacle, *face);
            const double lean = normal.x * kind.down.y - normal.y * kind.down.x;
            std::optional<Normal>& side = lean < 0 ? leans_left : leans_right;
            if (!side || support(normal) > support(*side)) {
                side = normal;
            }
            return !kind.rests_on(normal);
        });
    // Two surfaces hold it between them if they span less than half a turn.
    return !unheld ||
           (leans_left && leans_right && support(*leans_left) + support(*leans_right) > 1e-9);
}

SCREE_NOINLINE std::optional<Rect> nearest_free_place(const CollisionView& view, const Rect& box) {
    const Lattice& lattice = view.lattice();
    PlaceSearch search(view, box);
    const Rect area = search.area().clipped(lattice.map);
    if (area.is_empty() || view.world().tiles().is_all_full(lattice.cells_of(area))) {
        return std::nullopt;
    }
    // The nearest place is straight above or below, or has a side against something.
    search.try_column(0);
    const std::int64_t tile = lattice.x.tile();
    const std::int64_t line = lattice.x.cell_of(box.x0) * tile;
    // The box's far side may be a whole item past the limit, and the box starts within a tile.
    for (std::int64_t away = 0; away <= unbury_tiles + Kind::max_side_in_tiles + 1; ++away) {
        for (const std::int64_t edge : {line - away * tile, line + (away + 1) * tile}) {
            search.try_column(edge - box.x0);
            search.try_column(edge - box.x1);
        }
    }
    view.visit_bodies(area, [&](const Obstacle& solid) {
        search.try_column(solid.rect.x1 - box.x0);
        search.try_column(solid.rect.x0 - box.x1);
        return true;
    });
    // Or it is straight out of a slope's line.
    view.world().visit_tiles(box, [&](const Obstacle& tile_under) {
        if (tile_under.is_slope() && tile_under.overlaps(box)) {
            const Normal normal = normal_of(lattice, tile_under, Face::slope);
            const double depth = static_cast<double>(-tile_under.clearance(box)) /
                                 tile_under.rect.width() * lattice.y.subpixel();
            search.try_column(std::llrint(depth * std::abs(normal.y) * normal.x *
                                          lattice.x.subpixels_per_unit()));
        }
        return true;
    });
    return search.result();
}

} // namespace scree::detail
