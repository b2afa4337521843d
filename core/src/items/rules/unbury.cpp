// The nearest free place is straight above or below the item, or has a side against something. So
// only those columns are tried. In each, a word of closed rows leads past the rock, and the exact
// test then only has shaped tiles and platforms left to pass.

#include "items/rules/unbury.hpp"

#include "collision/overlap.hpp"
#include "collision/ray.hpp"
#include "collision/sweep.hpp"
#include "items/rules/cell_window.hpp"
#include "items/rules/kind.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace scree::detail {
namespace {

constexpr std::int64_t unbury_tiles = 8;
static_assert(2 * (unbury_tiles + 1) + Kind::max_side_in_tiles + 1 < CellWindow::longest_side);

/// Tries one column of places at a time, and keeps the nearest that covers no closed cell.
class PlaceSearch {
public:
    /// The straight way there must not cross `barriers`, unless that is null. It must lead against
    /// `velocity` on each axis that it moves along, unless that is zero.
    PlaceSearch(const CollisionView& view, const CellWindow& closed, const Rect& box, Vec2 velocity,
                const CollisionView* barriers)
        : view_(&view), barriers_(barriers), lattice_(&view.lattice()), closed_(&closed), box_(box),
          velocity_(velocity), limit_{unbury_tiles * lattice_->x.tile(),
                                      unbury_tiles * lattice_->y.tile()} {}

    [[nodiscard]] std::optional<Rect> run() {
        try_column(0);
        try_grid_lines();
        view_->visit_bodies(lattice_->area_of(closed_->cells), [&](const Obstacle& solid) {
            try_column(solid.rect.x1 - box_.x0);
            try_column(solid.rect.x0 - box_.x1);
            return true;
        });
        if (view_->sees_tiles() && view_->world().tiles().has_shaped_tiles()) {
            try_out_of_slopes();
        }
        return best_length_ < endless ? std::optional(box_.moved(best_)) : std::nullopt;
    }

private:
    static constexpr double endless = std::numeric_limits<double>::infinity();

    void try_grid_lines() {
        const std::int64_t tile = lattice_->x.tile();
        const std::int64_t line = lattice_->x.cell_of(box_.x0) * tile;
        // The box's far side may be a whole item past the limit, and the box starts within a tile.
        for (std::int64_t away = 0; away <= unbury_tiles + box_.width() / tile + 2; ++away) {
            for (const std::int64_t edge : {line - away * tile, line + (away + 1) * tile}) {
                try_column(edge - box_.x0);
                try_column(edge - box_.x1);
            }
        }
    }

    /// Straight out of a slope's line.
    void try_out_of_slopes() {
        view_->world().visit_tiles(box_, view_->own_layers(), [&](const Obstacle& tile) {
            if (tile.is_slope() && tile.overlaps(box_)) {
                const Normal normal = normal_of(*lattice_, tile, Face::slope);
                const double depth = static_cast<double>(-tile.clearance(box_)) /
                                     tile.rect.width() * lattice_->y.subpixel();
                try_column(std::llrint(depth * std::abs(normal.y) * normal.x *
                                       lattice_->x.subpixels_per_unit()));
            }
            return true;
        });
    }

    void try_column(std::int64_t dx) {
        const Rect& map = lattice_->map;
        if (std::abs(dx) > limit_.x || !leads_back(dx, velocity_.x) || box_.x0 + dx < map.x0 ||
            box_.x1 + dx > map.x1 || box_.height() > map.height() ||
            length_of({dx, 0}) > best_length_) {
            return;
        }
        const Offset start = box_.limited_to(map, {dx, 0});
        const std::uint32_t columns = closed_->columns_of(lattice_->cells_of(box_.moved(start)));
        std::uint32_t closed_rows = ~0U << closed_->height();
        for (std::size_t row = 0; row < closed_->height(); ++row) {
            closed_rows |= ((closed_->rows[row] & columns) != 0 ? 1U : 0U) << row;
        }
        if (~closed_rows != 0) {
            try_direction(start, Direction::up, closed_rows);
            try_direction(start, Direction::down, closed_rows);
        }
    }

    void try_direction(Offset way, Direction direction, std::uint32_t closed_rows) {
        while (std::abs(way.y) <= limit_.y && length_of(way) <= best_length_) {
            const Rect probe = box_.moved(way);
            std::optional<std::int64_t> further = distance_past(closed_rows, probe, direction);
            if (further == 0) {
                further = distance_to_free(*view_, probe, direction, 2 * limit_.y);
            }
            if (further == 0) {
                keep(way);
            }
            if (further.value_or(0) == 0) {
                return;
            }
            way.y += towards(direction, *further).y;
        }
    }

    /// How far `probe` must go to be past the closed rows that it covers, and those that follow
    /// them.
    [[nodiscard]] std::optional<std::int64_t>
    distance_past(std::uint32_t closed_rows, const Rect& probe, Direction direction) const {
        const Rect& window = closed_->cells;
        const Rect cells = lattice_->cells_of(probe);
        if (cells.y0 < window.y0 || cells.y1 > window.y1) {
            return std::nullopt;
        }
        const std::uint32_t covered =
            closed_rows & ((1U << (cells.y1 - window.y0)) - (1U << (cells.y0 - window.y0)));
        if (covered == 0) {
            return 0;
        }
        const std::int64_t tile = lattice_->y.tile();
        if (direction == Direction::up) {
            const std::uint32_t open_above = ~closed_rows & ((covered & ~(covered - 1)) - 1);
            return probe.y1 - (window.y0 + 32 - std::countl_zero(open_above)) * tile;
        }
        const int last = 31 - std::countl_zero(covered);
        return (window.y0 + last + std::countr_one(closed_rows >> last)) * tile - probe.y0;
    }

    /// Squared.
    [[nodiscard]] double length_of(Offset way) const {
        return lattice_->squared_length(static_cast<double>(way.x), static_cast<double>(way.y));
    }

    [[nodiscard]] bool leads_back(std::int64_t way, float speed) const {
        return velocity_ == Vec2{} || way == 0 || (way < 0 ? speed > 0 : speed < 0);
    }

    void keep(Offset way) {
        if (leads_back(way.y, velocity_.y) &&
            std::tuple(length_of(way), way.y, way.x) < std::tuple(best_length_, best_.y, best_.x) &&
            (barriers_ == nullptr || !barriers_->may_see_bodies() ||
             !first_hit(*barriers_, box_, way))) {
            best_ = way;
            best_length_ = length_of(way);
        }
    }

    const CollisionView* view_;
    const CollisionView* barriers_;
    const Lattice* lattice_;
    const CellWindow* closed_;
    Rect box_;
    Vec2 velocity_;
    Offset limit_;
    Offset best_{};
    double best_length_ = endless;
};

/// Not in a tile that has been set since the last step, which came to the item and not the other
/// way.
bool is_in_old_terrain(const CollisionView& view, Point point) {
    return obstacle_around(view, point) &&
           view.world().tile_edits().visit(Rect::at(view.lattice().cell_at(point), {1, 1}),
                                           [](const TileEdit&) { return false; });
}

/// Whether a moving item has come in from `behind`, and is not one that is leaving by `nearest`. In
/// doubt it is loot that pops out of a floor, and not a throw at a ceiling.
bool came_from(const Lattice& lattice, Offset behind, Offset nearest, Normal down) {
    const Normal way{static_cast<double>(behind.x), static_cast<double>(behind.y)};
    const double back = lattice.squared_length(way.x, way.y);
    const double out =
        lattice.squared_length(static_cast<double>(nearest.x), static_cast<double>(nearest.y));
    return way.dot(down) > 0 ? out < back && back <= 1.5 * 1.5 * out : back <= 4 * 4 * out;
}

} // namespace

SCREE_NOINLINE std::optional<Rect> free_place_for(const CollisionView& view, const Rect& box,
                                                  Vec2 velocity, Normal down) {
    const Lattice& lattice = view.lattice();
    const Rect area = box.grown(unbury_tiles * lattice.x.tile(), unbury_tiles * lattice.y.tile())
                          .clipped(lattice.map);
    if (area.is_empty()) {
        return std::nullopt;
    }
    const TileLayer& tiles = view.world().tiles();
    const CellWindow full = view.sees_tiles()
                                ? full_cells(tiles, view.own_layers(), lattice.cells_of(area))
                                : CellWindow{lattice.cells_of(area)};
    const bool comes_from_behind =
        velocity != Vec2{} &&
        is_in_old_terrain(view, {box.x0 + box.width() / 2, box.y0 + box.height() / 2});
    const auto search = [&](const CellWindow& closed, const CollisionView* barriers) {
        const std::optional<Rect> nearest = PlaceSearch(view, closed, box, {}, barriers).run();
        const std::optional<Rect> behind =
            nearest && comes_from_behind ? PlaceSearch(view, closed, box, velocity, barriers).run()
                                         : std::nullopt;
        return behind && came_from(lattice, box.offset_to(*behind), box.offset_to(*nearest), down)
                   ? behind
                   : nearest;
    };
    if (const std::optional<CellWindow> closed =
            !view.sees_tiles() ? std::nullopt
                               : closed_cells(tiles, view.own_layers(), view.world().tile_edits(),
                                              full, lattice.cells_of(box))) {
        CollisionView platforms = view;
        platforms.filter().tiles = false;
        for (const CollisionView* barriers :
             {&std::as_const(platforms), static_cast<const CollisionView*>(nullptr)}) {
            if (const std::optional<Rect> place = search(*closed, barriers)) {
                return place;
            }
        }
    }
    return search(full, nullptr);
}

} // namespace scree::detail
