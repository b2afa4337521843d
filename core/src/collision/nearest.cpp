// Searches a square around the point, and grows it until it holds the circle through the best box.

#include "collision/nearest.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

class NearestSearch {
public:
    NearestSearch(const CollisionWorld& world, Point from, double range, const Filter& filter)
        : world_(&world), from_(from), layers_(filter.layers), ignore_(filter.ignore.bits()),
          // This is past the world's far corner, and ends the doubling.
          squared_(std::min(range * range, world.lattice().squared_length(0x1p32, 0x1p32))) {}

    void search(BodyType type) {
        const BoxIndex& index = world_->boxes(type);
        if ((index.layers() & layers_) == 0) {
            return;
        }
        const Lattice& lattice = world_->lattice();
        const BoxGrid* const grid = world_->grid_for_query(type, layers_);
        // What doubles is how far it reaches into the boxes' bounds, which may be far away.
        const double outside = std::sqrt(
            squared_distance_to(grid != nullptr ? grid->bounds() : index.bounds(layers_)));
        for (double depth = lattice.shorter_tile_side() / 2;; depth *= 2) {
            const double radius = outside + depth;
            const bool is_last = squared_ <= radius * radius;
            // One more subpixel, as a box whose far edge is on the square counts.
            const Rect area =
                lattice.around(from_, is_last ? std::sqrt(squared_) : radius).grown(1, 1);
            grid != nullptr ? search(*grid, area) : search(index, area);
            if (squared_ <= radius * radius) {
                return;
            }
        }
    }

    [[nodiscard]] std::uint64_t best() const { return best_ != none ? best_ : 0; }

private:
    static constexpr std::uint64_t none = ~std::uint64_t{0};

    [[nodiscard]] double squared_distance_to(const Rect& rect) const {
        return world_->lattice().squared_length(
            std::max({rect.x0 - from_.x, from_.x - rect.x1, 0}),
            std::max({rect.y0 - from_.y, from_.y - rect.y1, 0}));
    }

    void offer(const Rect& rect, std::uint64_t id) {
        const double squared = squared_distance_to(rect);
        const bool wins =
            (squared < squared_ || (squared == squared_ && id < best_)) && id != ignore_;
        squared_ = wins ? squared : squared_;
        best_ = wins ? id : best_;
    }

    void search(const BoxGrid& grid, const Rect& area) {
        for (const GridLevel& level : grid.levels()) {
            grid.visit_ranges(level, area, [&](std::span<const GridBox> boxes, const Rect&) {
                for (const GridBox& box : boxes) {
                    offer(rect_of(box), box.id);
                }
                return true;
            });
        }
    }

    void search(const BoxIndex& index, const Rect& area) {
        index.visit(area, layers_, [&](const IndexedBox& box) {
            offer(box.rect, box.id);
            return true;
        });
    }

    const CollisionWorld* world_;
    Point from_;
    Layers layers_;
    std::uint64_t ignore_;
    double squared_; ///< Of the distance to beat.
    std::uint64_t best_ = none;
};

} // namespace

SCREE_FLATTEN std::uint64_t find_nearest(const CollisionWorld& world, Point from, double range,
                                         const Filter& filter) {
    NearestSearch nearest(world, from, range, filter);
    for (const BodyType type :
         {BodyType::actor, BodyType::solid, BodyType::one_way, BodyType::sensor}) {
        if ((type != BodyType::one_way || filter.one_way) &&
            (type != BodyType::sensor || filter.sensors)) {
            nearest.search(type);
        }
    }
    return nearest.best();
}

} // namespace scree::detail
