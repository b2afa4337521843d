#pragma once

#include "base/hints.hpp"
#include "collision/collision_world.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <span>

namespace scree::detail {

/// Which obstacles one mover or query sees.
struct CollisionFilter {
    static constexpr std::int32_t no_front = std::numeric_limits<std::int32_t>::min();

    /// From now on, the one-way surfaces that are level with that side of `box` do not stop it.
    void pass_one_way(const Rect& box, Direction side) {
        passing_fronts[static_cast<std::size_t>(side)] = box.front(side);
    }
    [[nodiscard]] bool passes(const Obstacle& surface) const {
        return !one_way || passing_fronts[static_cast<std::size_t>(surface.stopped_way)] ==
                               -surface.rect.front(opposite(surface.stopped_way));
    }

    LayerMask layers = every_box;
    Layers own_layers = all_layers; ///< They decide which tiles stop it.
    std::uint64_t ignore = 0;
    std::uint64_t also_ignore = 0;
    bool tiles = true;
    bool one_way = true;
    bool world_edge = true;
    /// By Direction: the `Rect::front` of a box that passes the one-way surfaces against that side.
    std::array<std::int32_t, directions.size()> passing_fronts{no_front, no_front, no_front,
                                                               no_front};
    bool actors = false;
    bool agents = false;
    bool sensors = false;

    /// Actors on these layers give way. They are seen whatever `layers` says, or not at all.
    Layers yielding = 0;
    bool sees_yielding = true;
    Layers unseen_actors = 0; ///< Those on any of these layers.
    /// The terrain is as it was just before this one of the frame's PlatformMoves.
    std::uint32_t before_move = no_index;
    std::span<const std::uint64_t> passed{}; ///< More bodies to ignore.
    std::span<const Obstacle> added{};       ///< More bodies to see.
};

/// The CollisionWorld as one mover or query sees it. Cheap to make, and safe on any thread.
class CollisionView {
public:
    /// By default it sees the terrain, as items do.
    explicit CollisionView(const CollisionWorld& world, const CollisionFilter& filter = {})
        : world_(&world), filter_(filter) {}

    [[nodiscard]] const CollisionWorld& world() const { return *world_; }
    [[nodiscard]] const Lattice& lattice() const { return world_->lattice(); }
    [[nodiscard]] Layers own_layers() const { return filter_.own_layers; }
    [[nodiscard]] bool sees_tiles() const { return filter_.tiles; }

    /// Remembered obstacles are not filtered again, except by `one_way` and `passing_fronts`.
    [[nodiscard]] CollisionFilter& filter() { return filter_; }

    /// From now on, queries within `area` take their bodies from this list, not the indexes. With
    /// `has_tiles` it holds the tiles too, and `area` is within the map.
    void remember(const Rect& area, std::span<const Obstacle> obstacles, bool has_tiles) {
        remembered_area_ = area;
        remembered_ = obstacles;
        remembers_tiles_ = has_tiles;
    }
    void forget() { remember({1, 1, 0, 0}, {}, false); }

    /// Calls `visit` for each obstacle whose bounds overlap `area`, until it returns false.
    template <ObstacleVisitor Visit> SCREE_INLINE bool visit(const Rect& area, Visit visit) const {
        const auto seen = [&](const Obstacle& obstacle) {
            return (obstacle.shape == ObstacleShape::one_way && filter_.passes(obstacle)) ||
                   visit(obstacle);
        };
        return remembers_all_in(area) ? visit_listed(remembered_, area, seen) : search(area, seen);
    }

    [[nodiscard]] std::size_t remembered_count() const { return remembered_.size(); }
    [[nodiscard]] bool remembers_all_in(const Rect& area) const {
        return remembers_tiles_ && remembered_area_.contains(area);
    }

    /// A quick test for a small area: true is certain, and false only means maybe not.
    [[nodiscard]] bool is_surely_empty(const Rect& area) const {
        return !may_see_bodies() && lattice().map.contains(area) &&
               world_->tiles().is_empty_window(lattice().cells_of(area));
    }

    [[nodiscard]] bool may_see_bodies() const {
        const LayerMask present = world_->solids().layers() | world_->one_ways().layers() |
                                  (filter_.actors ? world_->actors().layers() : 0U) |
                                  (filter_.agents ? world_->agents().layers() : 0U) |
                                  (filter_.sensors ? world_->sensors().layers() : 0U);
        return ((present & filter_.layers) | filter_.yielding) != 0 ||
               filter_.before_move != no_index || !filter_.added.empty();
    }

    /// The bodies alone, straight from the indexes.
    template <ObstacleVisitor Visit> bool visit_bodies(const Rect& area, Visit visit) const {
        return search_bodies(area, VisitorRef::to(visit));
    }

private:
    bool search_bodies(const Rect& area, VisitorRef visit) const;
    [[nodiscard]] bool ignores(std::uint64_t body) const;
    [[nodiscard]] bool has_changed_since(std::uint64_t body) const;
    /// Each platform that has changed since, as its first change from then on found it.
    bool visit_former_places(const Rect& area, VisitorRef visit) const;
    bool visit_world_edges(const Rect& area, VisitorRef visit) const;

    template <ObstacleVisitor Visit>
    static bool visit_listed(std::span<const Obstacle> list, const Rect& area, Visit visit) {
        for (const Obstacle& obstacle : list) {
            if (obstacle.rect.overlaps(area) && !visit(obstacle)) {
                return false;
            }
        }
        return true;
    }

    template <ObstacleVisitor Visit>
    SCREE_NOINLINE SCREE_FLATTEN bool search(Rect area, Visit visit) const {
        const bool looks_back = filter_.before_move != no_index && !world_->tile_edits().empty();
        if (filter_.tiles &&
            !(looks_back ? world_->visit_former_tiles(area, filter_.own_layers, filter_.before_move,
                                                      VisitorRef::to(visit))
                         : world_->visit_tiles(area, filter_.own_layers, visit))) {
            return false;
        }
        if (remembered_area_.contains(area) ? !visit_listed(remembered_, area, visit)
                                            : may_see_bodies() && !visit_bodies(area, visit)) {
            return false;
        }
        return !filter_.world_edge || lattice().world.contains(area) ||
               visit_world_edges(area, VisitorRef::to(visit));
    }

    const CollisionWorld* world_;
    CollisionFilter filter_;
    Rect remembered_area_{1, 1, 0, 0};
    std::span<const Obstacle> remembered_;
    bool remembers_tiles_ = false;
};

} // namespace scree::detail
