// Searches a square around the point, and grows it until it holds the circle through the last box
// that is wanted.

#include "collision/nearest.hpp"

#include "base/hints.hpp"
#include "collision/ray.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace scree::detail {
namespace {

class NearestSearch {
public:
    NearestSearch(const CollisionWorld& world, Point from, double range, bool in_sight,
                  const Filter& filter, std::span<FoundBody> heap)
        : world_(&world), filter_(&filter), from_(from), in_sight_(in_sight), heap_(heap),
          // This is past the world's far corner, and ends the doubling.
          last_{std::min(range * range, world.lattice().squared_length(0x1p32, 0x1p32)),
                ~std::uint64_t{0}, no_index} {}

    void search(BodyType type) {
        const BoxIndex& index = world_->boxes(type);
        if ((index.layers() & filter_->layers) == 0) {
            return;
        }
        if (const BoxGrid* const grid = world_->grid_for_query(type, filter_->layers)) {
            grow(grid->bounds(), [&](const Rect& area) { scan(*grid, area, false); });
            return;
        }
        grow(index.bounds(filter_->layers), [&](const Rect& area) {
            index.visit(area, filter_->layers, [&](const IndexedBox& box) {
                offer(box.rect, box.id, no_index);
                return true;
            });
        });
    }

    void search_agents() {
        const AgentStore& agents = world_->agents();
        if ((agents.layers() & filter_->layers) == 0) {
            return;
        }
        const BoxGrid& grid = agents.grid();
        grow(grid.bounds(), [&](const Rect& area) { scan(grid, area, true); });
        if (grid.size() > grid.sorted_size()) {
            grow(everywhere, [&](const Rect& area) {
                agents.visit_strays(area, filter_->layers, [&](std::uint32_t index) {
                    offer(grid.rect_of(index), grid.id_of(index), index);
                    return true;
                });
            });
        }
    }

    [[nodiscard]] std::size_t finish() const {
        std::sort_heap(heap_.data(), heap_.data() + count_);
        return count_;
    }

private:
    /// `scan(area)` offers at least the boxes that overlap it. All lie within `bounds`.
    template <std::invocable<const Rect&> Scan> void grow(const Rect& bounds, Scan scan) {
        if (bounds.is_empty()) {
            return;
        }
        const Lattice& lattice = world_->lattice();
        scanned_ = nowhere;
        // What doubles is how far it reaches into the bounds, which may be far away.
        const double outside = std::sqrt(squared_distance_to(bounds));
        for (double depth = lattice.shorter_tile_side() / 2;; depth *= 2) {
            const double radius = outside + depth;
            const double needed = last_.squared_distance;
            // Once enough are found, one more square is sure to be the last.
            const bool is_last = needed <= (count_ == heap_.size() ? 4 : 1) * radius * radius;
            // One more subpixel, as a box whose far edge is on the square counts.
            const Rect area =
                lattice.around(from_, is_last ? std::sqrt(needed) : radius).grown(1, 1);
            scan(area);
            if (is_last || last_.squared_distance <= radius * radius || area.contains(bounds)) {
                return;
            }
            scanned_ = area;
        }
    }

    void scan(const BoxGrid& grid, const Rect& area, bool has_agents) {
        const Layers layers = filter_->layers;
        std::array<std::uint32_t, 32> near; // Those in the area, listed without a branch.
        std::size_t count = 0;
        const auto offer_near = [&] {
            for (const std::uint32_t index : std::span(near.data(), std::exchange(count, 0))) {
                if ((grid.shape_of(index).layers & layers) != 0) {
                    offer(grid.rect_of(index), grid.id_of(index), has_agents ? index : no_index);
                }
            }
        };
        // The rows are fetched together, as each misses the cache in every column.
        std::array<std::pair<std::uint32_t, std::uint32_t>, 8> ranges;
        std::size_t range_count = 0;
        const auto list_ranges = [&] {
            for (auto [index, end] : std::span(ranges.data(), std::exchange(range_count, 0))) {
                for (; index < end; ++index) {
                    if (count == near.size()) [[unlikely]] {
                        offer_near();
                    }
                    near[count] = index;
                    count += grid.overlaps(index, area) ? 1U : 0U;
                }
            }
        };
        for (const GridLevel& level : grid.levels()) {
            if ((level.layers & layers) == 0) {
                continue;
            }
            grid.visit_ranges(level, area, [&](std::uint32_t first, std::uint32_t end) {
                if (range_count == ranges.size()) [[unlikely]] {
                    list_ranges();
                }
                for (std::size_t column = 0; column < BoxGrid::first_added; ++column) {
                    prefetch(grid.column(column) + first);
                }
                ranges[range_count] = {first, end};
                range_count += first < end ? 1U : 0U;
                return true;
            });
        }
        list_ranges();
        offer_near();
    }

    [[nodiscard]] double squared_distance_to(const Rect& rect) const {
        return world_->lattice().squared_length(
            std::max({rect.x0 - from_.x, from_.x - rect.x1, 0}),
            std::max({rect.y0 - from_.y, from_.y - rect.y1, 0}));
    }

    void offer(const Rect& rect, std::uint64_t id, std::uint32_t agent) {
        const FoundBody found{squared_distance_to(rect), id, agent};
        if (!(found < last_) || rect.overlaps(scanned_) || id == filter_->ignore.bits() ||
            (in_sight_ && is_hidden(rect, id))) {
            return;
        }
        if (heap_.size() == 1) [[likely]] {
            last_ = heap_[0] = found;
            count_ = 1;
        } else {
            keep(found);
        }
    }

    SCREE_NOINLINE void keep(const FoundBody& found) {
        if (count_ == heap_.size()) {
            std::pop_heap(heap_.data(), heap_.data() + count_--);
        }
        heap_[count_++] = found;
        std::push_heap(heap_.data(), heap_.data() + count_);
        last_ = count_ == heap_.size() ? heap_.front() : last_;
    }

    [[nodiscard]] SCREE_NOINLINE bool is_hidden(const Rect& rect, std::uint64_t id) const {
        const CollisionView terrain(*world_, {.own_layers = filter_->own_layers,
                                              .ignore = filter_->ignore.bits(),
                                              .also_ignore = id,
                                              .tiles = filter_->tiles,
                                              .one_way = filter_->one_way,
                                              .world_edge = false});
        return first_ray_hit(terrain, from_, offset_between(from_, rect.center())) ||
               obstacle_around(terrain, from_);
    }

    const CollisionWorld* world_;
    const Filter* filter_;
    Point from_;
    bool in_sight_;
    std::span<FoundBody> heap_; ///< The furthest is first.
    std::size_t count_ = 0;
    FoundBody last_;         ///< What a body must beat.
    Rect scanned_ = nowhere; ///< Those that overlap it have been offered.
};

} // namespace

SCREE_FLATTEN std::size_t find_nearest(const CollisionWorld& world, Point from, double range,
                                       bool in_sight, const Filter& filter,
                                       std::span<FoundBody> nearest) {
    if (nearest.empty()) {
        return 0;
    }
    NearestSearch search(world, from, range, in_sight, filter, nearest);
    search.search_agents();
    for (const BodyType type :
         {BodyType::actor, BodyType::solid, BodyType::one_way, BodyType::sensor}) {
        if ((type != BodyType::one_way || filter.one_way) &&
            (type != BodyType::sensor || filter.sensors)) {
            search.search(type);
        }
    }
    return search.finish();
}

} // namespace scree::detail
