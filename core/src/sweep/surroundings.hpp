#pragma once

#include "hints.hpp"
#include "kernels/kernels.hpp"
#include "terrain/terrain.hpp"

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <span>

namespace scree::detail {

/// Which obstacles one mover or query sees.
struct Sight {
    LayerMask layers = every_box;
    std::uint64_t ignore = 0;
    std::uint64_t also_ignore = 0;
    bool tiles = true;
    bool one_way = true;
    bool world_edge = true;
    /// One-way surfaces at this height are being dropped through.
    std::int32_t dropped_level = std::numeric_limits<std::int32_t>::min();
    const BoxIndex* actors = nullptr;
    const BoxIndex* sensors = nullptr;
};

template <class Visit>
concept ObstacleVisitor = std::predicate<Visit, const Obstacle&>;

/// The terrain and bodies as one mover sees them. Cheap to make, and safe on any thread.
class Surroundings {
public:
    Surroundings(const Terrain& terrain, const Kernels& kernels, const Sight& sight)
        : terrain_(&terrain), kernels_(&kernels), sight_(sight) {}

    [[nodiscard]] const Terrain& terrain() const { return *terrain_; }
    [[nodiscard]] const Lattice& lattice() const { return terrain_->lattice(); }
    [[nodiscard]] const Kernels& kernels() const { return *kernels_; }

    void drop_through(std::int32_t level) { sight_.dropped_level = level; }

    /// From now on, queries within `area` take their bodies from this list, not the indexes.
    void remember_bodies(const Rect& area, std::span<const Obstacle> bodies) {
        remembered_area_ = area;
        remembered_ = bodies;
    }

    /// Calls `visit` for each obstacle whose bounds overlap `area`, until it returns false.
    template <ObstacleVisitor Visit> bool visit(const Rect& area, Visit visit) const {
        const auto seen = [&](const Obstacle& obstacle) {
            return (obstacle.form == Form::one_way &&
                    (!sight_.one_way || obstacle.rect.y0 == sight_.dropped_level)) ||
                   visit(obstacle);
        };
        if (sight_.tiles && !terrain_->visit_tiles(area, seen)) {
            return false;
        }
        if (remembered_area_.contains(area)) {
            for (const Obstacle& body : remembered_) {
                if (body.rect.overlaps(area) && !seen(body)) {
                    return false;
                }
            }
        } else if (may_see_bodies() && !visit_bodies(area, seen)) {
            return false;
        }
        if (sight_.world_edge && !lattice().world.contains(area)) [[unlikely]] {
            for (const Obstacle& edge : world_edges()) {
                if (edge.rect.overlaps(area) && !visit(edge)) {
                    return false;
                }
            }
        }
        return true;
    }

    /// A quick test for a small area: true is certain, and false only means maybe not.
    [[nodiscard]] bool is_surely_empty(const Rect& area) const {
        return !may_see_bodies() && lattice().map.contains(area) &&
               terrain_->is_empty_window(lattice().cells_of(area));
    }

    [[nodiscard]] bool may_see_bodies() const {
        const LayerMask present = terrain_->solids.layers() | terrain_->one_ways.layers() |
                                  (sight_.actors != nullptr ? sight_.actors->layers() : 0U) |
                                  (sight_.sensors != nullptr ? sight_.sensors->layers() : 0U);
        return (present & sight_.layers) != 0;
    }

    /// The bodies alone, straight from the indexes.
    template <ObstacleVisitor Visit>
    SCREE_NOINLINE SCREE_FLATTEN bool visit_bodies(const Rect& area, Visit visit) const {
        const BoxIndex* const one_ways = sight_.one_way ? &terrain_->one_ways : nullptr;
        for (const BoxIndex* index : {&terrain_->solids, one_ways, sight_.actors, sight_.sensors}) {
            const Form form = index == one_ways ? Form::one_way : Form::box;
            const auto seen = [&](const IndexedBox& box) {
                return box.id == sight_.ignore || box.id == sight_.also_ignore ||
                       visit(Obstacle::of_body(box.rect, box.id, form));
            };
            if (index != nullptr && !index->visit(area, sight_.layers, seen)) {
                return false;
            }
        }
        return true;
    }

private:
    [[nodiscard]] std::array<Obstacle, 4> world_edges() const {
        const Rect& world = lattice().world;
        constexpr std::int32_t past = Axis::world_reach_in_tiles;
        return {Obstacle::of_cell({-farthest, -farthest, farthest, world.y0}, {0, -past - 1},
                                  Form::box),
                Obstacle::of_cell({-farthest, -farthest, world.x0, farthest}, {-past - 1, 0},
                                  Form::box),
                Obstacle::of_cell({world.x1, -farthest, farthest, farthest}, {past, 0}, Form::box),
                Obstacle::of_cell({-farthest, world.y1, farthest, farthest}, {0, past}, Form::box)};
    }

    const Terrain* terrain_;
    const Kernels* kernels_;
    Sight sight_;
    Rect remembered_area_{1, 1, 0, 0};
    std::span<const Obstacle> remembered_;
};

} // namespace scree::detail
