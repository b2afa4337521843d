// Searches a square around the point, and grows it until it holds the circle through the last box
// that is wanted.

#include "collision/nearest.hpp"

#include "base/hints.hpp"
#include "collision/ray.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace scree::detail {
namespace {

class NearestSearch {
public:
    NearestSearch(const CollisionWorld& world, Point from, double range, bool in_sight,
                  const Filter& filter, std::span<FoundBody> heap)
        : world_(&world), filter_(&filter), from_(from), in_sight_(in_sight), heap_(heap),
          // This is past the world's far corner, and ends the growth.
          last_{std::min(range * range, world.lattice().squared_length(0x1p32, 0x1p32)),
                ~std::uint64_t{0}, no_index} {}

    SCREE_NOINLINE SCREE_FLATTEN void search(BodyType type) {
        const BoxIndex& index = world_->boxes(type);
        if (const BoxGrid* const grid = world_->grid_for_query(type, filter_->layers)) {
            search(*grid, false);
            return;
        }
        grow(index.bounds(filter_->layers), half_tile(), [&](const Rect& area) {
            index.visit(area, filter_->layers, [&](const IndexedBox& box) {
                offer(squared_distance_to(box.rect), box.rect, box.id, no_index);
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
        search(grid, true);
        if (grid.size() > grid.sorted_size()) {
            grow(everywhere, half_tile(), [&](const Rect& area) {
                agents.visit_strays(area, filter_->layers, [&](std::uint32_t index) {
                    const Rect rect = grid.rect_of(index);
                    offer(squared_distance_to(rect), rect, grid.id_of(index), index);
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
    static constexpr std::size_t most_listed = 64;

    [[nodiscard]] double half_tile() const { return world_->lattice().shorter_tile_side() / 2; }

    /// In a crowd, the first square is likely to be the last.
    void search(const BoxGrid& grid, bool has_agents) {
        if (!grid.levels().empty()) {
            const GridLevel& finest = grid.levels().back();
            const double side = std::min(finest.largest_x * world_->lattice().x.subpixel(),
                                         finest.largest_y * world_->lattice().y.subpixel());
            grow(grid.bounds(), 0.7 * side,
                 [&](const Rect& area) { scan(grid, area, has_agents); });
        }
    }

    /// `scan(area)` offers at least the boxes that overlap it. All lie within `bounds`.
    template <std::invocable<const Rect&> Scan>
    void grow(const Rect& bounds, double depth, Scan scan) {
        if (bounds.is_empty()) {
            return;
        }
        const Lattice& lattice = world_->lattice();
        scanned_ = nowhere;
        // What grows is how far it reaches into the bounds, which may be far away.
        const double outside =
            bounds.contains(Rect::at(from_, {1, 1})) ? 0 : std::sqrt(squared_distance_to(bounds));
        for (;; depth *= 4 * count_ < heap_.size() ? 3 : 2) {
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

    /// Most rows hold a few boxes, which are listed without a look at them, or a branch.
    void scan(const BoxGrid& grid, const Rect& area, bool has_agents) {
        constexpr std::uint32_t short_row = 8;
        std::array<std::uint32_t, most_listed> listed;
        std::size_t count = 0;
        const auto flush = [&] {
            offer_listed(grid, area, has_agents, {listed.data(), std::exchange(count, 0)});
        };
        const auto list = [&](std::uint32_t first, std::uint32_t end) {
            for (std::size_t column = 0; column < BoxGrid::first_added; ++column) {
                prefetch(grid.column(column) + first);
            }
            if (end - first <= short_row && count < most_listed - short_row) [[likely]] {
                std::iota(&listed[count], &listed[count] + short_row, first);
                count += end - first;
                return true;
            }
            for (; first < end; ++first) {
                if (count == most_listed) {
                    flush();
                }
                listed[count] = first;
                count += grid.overlaps(first, area) ? 1U : 0U;
            }
            return true;
        };
        for (const GridLevel& level : grid.levels()) {
            if ((level.layers & filter_->layers) != 0) {
                grid.visit_ranges(level, area, list);
            }
        }
        flush();
    }

    /// The nearest goes first, which mostly rules out the rest.
    void offer_listed(const BoxGrid& grid, const Rect& area, bool has_agents,
                      std::span<const std::uint32_t> listed) {
        std::array<double, most_listed> distances;
        std::size_t nearest = 0;
        double least = std::numeric_limits<double>::infinity();
        double second = least;
        for (std::size_t at = 0; at < listed.size(); ++at) {
            const double distance = distances[at] = squared_distance_to(grid.rect_of(listed[at]));
            nearest += (at - nearest) * static_cast<std::size_t>(distance < least);
            second = std::min(second, std::max(least, distance));
            least = std::min(least, distance);
        }
        const auto offer_at = [&](std::size_t at) {
            if (const std::uint32_t index = listed[at];
                grid.overlaps(index, area) &&
                (grid.shape_of(index).layers & filter_->layers) != 0) {
                offer(distances[at], grid.rect_of(index), grid.id_of(index),
                      has_agents ? index : no_index);
            }
        };
        if (least <= last_.squared_distance) {
            offer_at(nearest);
        }
        for (std::size_t at = 0; second <= last_.squared_distance && at < listed.size(); ++at) {
            if (distances[at] <= last_.squared_distance && at != nearest) {
                offer_at(at);
            }
        }
    }

    [[nodiscard]] double squared_distance_to(const Rect& rect) const {
        return world_->lattice().squared_length(
            std::max({rect.x0 - from_.x, from_.x - rect.x1, 0}),
            std::max({rect.y0 - from_.y, from_.y - rect.y1, 0}));
    }

    void offer(double distance, const Rect& rect, std::uint64_t id, std::uint32_t agent) {
        if (!(FoundBody{distance, id, agent} < last_) || rect.overlaps(scanned_) ||
            id == filter_->ignore.bits() || (in_sight_ && is_hidden(rect, id))) {
            return;
        }
        if (heap_.size() == 1) [[likely]] {
            last_ = {distance, id, agent};
            heap_[0] = {distance, id, agent};
            count_ = 1;
        } else {
            keep({distance, id, agent});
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
    SCREE_UNROLL
    for (const BodyType type :
         {BodyType::actor, BodyType::solid, BodyType::one_way, BodyType::sensor}) {
        if ((world.boxes(type).layers() & filter.layers) != 0 &&
            (type != BodyType::one_way || filter.one_way) &&
            (type != BodyType::sensor || filter.sensors)) {
            search.search(type);
        }
    }
    return search.finish();
}

} // namespace scree::detail
