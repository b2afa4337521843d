#pragma once

#include "base/snapshot_stream.hpp"
#include "collision/agent_store.hpp"
#include "collision/obstacle.hpp"
#include "collision/platform_moves.hpp"
#include "collision/sorted_bodies.hpp"
#include "collision/starts.hpp"
#include "collision/tile_edits.hpp"
#include "kernels/kernels.hpp"
#include "space/box_index.hpp"
#include "tiles/tile_layer.hpp"

#include <scree/bodies.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <vector>

namespace scree::detail {

/// All that can be hit: the tiles, and every body's box. Bodies write their boxes into it, and both
/// bodies and items search it, so neither needs to know the other.
///
/// A *platform* is a solid or one-way body, and the *terrain* is the tiles and the platforms.
class CollisionWorld {
public:
    CollisionWorld(const TileLayer& tiles, const Kernels& kernels)
        : tiles_(&tiles), kernels_(&kernels), lattice_(tiles.lattice()), agents_(kernels) {}

    /// For when its TileLayer has been moved to another address.
    void follow_moved_tiles(const TileLayer& tiles) { tiles_ = &tiles; }

    [[nodiscard]] const TileLayer& tiles() const { return *tiles_; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const Kernels& kernels() const { return *kernels_; }

    [[nodiscard]] BoxIndex& boxes(BodyType type) { return boxes_[static_cast<std::size_t>(type)]; }
    [[nodiscard]] const BoxIndex& boxes(BodyType type) const {
        return boxes_[static_cast<std::size_t>(type)];
    }
    [[nodiscard]] const BoxIndex& actors() const { return boxes(BodyType::actor); }
    [[nodiscard]] const BoxIndex& solids() const { return boxes(BodyType::solid); }
    [[nodiscard]] const BoxIndex& one_ways() const { return boxes(BodyType::one_way); }
    [[nodiscard]] const BoxIndex& sensors() const { return boxes(BodyType::sensor); }
    /// They are not among the actors, as they stop nothing.
    [[nodiscard]] AgentStore& agents() { return agents_; }
    [[nodiscard]] const AgentStore& agents() const { return agents_; }

    /// Of the actors and the sensors. Agents have theirs in their own arrays.
    [[nodiscard]] BodyPaths& paths() { return paths_; }
    [[nodiscard]] const BodyPaths& paths() const { return paths_; }

    /// As SortedBodies has it. A few bodies are in the caches anyway.
    [[nodiscard]] const BoxGrid* grid_for_query(BodyType type, LayerMask layers) const {
        return boxes(type).count(layers) >= 1024 ? sorted_.grid_of(boxes_, type, layers, *kernels_)
                                                 : nullptr;
    }

    /// Every layer that has a body which can stop an actor.
    [[nodiscard]] LayerMask blocking_layers() const {
        return actors().layers() | solids().layers() | one_ways().layers();
    }

    [[nodiscard]] bool has_one_way_surfaces() const {
        return tiles_->has_one_way_tiles() || one_ways().size() > 0;
    }
    template <std::invocable<const IndexedBox&> Visit> void for_each_platform(Visit visit) const {
        solids().for_each(visit);
        one_ways().for_each(visit);
    }

    [[nodiscard]] PlatformMoves& platform_moves() { return platform_moves_; }
    [[nodiscard]] const PlatformMoves& platform_moves() const { return platform_moves_; }
    [[nodiscard]] TileEdits& tile_edits() { return tile_edits_; }
    [[nodiscard]] const TileEdits& tile_edits() const { return tile_edits_; }

    [[nodiscard]] Obstacle full_tile_obstacle(Point cell) const {
        return Obstacle::of_cell(lattice_.area_of(Rect::at(cell, {1, 1})), cell,
                                 ObstacleShape::box);
    }

    /// For a cell that holds a shaped tile.
    [[nodiscard]] Obstacle shaped_obstacle(Point cell, Tile tile) const;
    /// The same, but with an empty rect if it lets a mover on those layers through.
    [[nodiscard]] Obstacle shaped_obstacle_for(Layers mover, Point cell) const;

    /// Calls `visit` for the tiles that stop a mover on those layers and whose bounds overlap
    /// `area`, until it returns false.
    template <ObstacleVisitor Visit>
    bool visit_tiles(const Rect& area, Layers mover, Visit visit) const {
        const Rect inside = area.clipped(lattice_.map);
        if (inside.is_empty()) {
            return true;
        }
        return tiles_->filled().visit_windows(
            lattice_.cells_of(inside), [&](Point first, std::uint64_t bits, std::uint64_t wanted) {
                return visit_window(first, bits & wanted, mover, [&](const Obstacle& obstacle) {
                    return !obstacle.rect.overlaps(area) || visit(obstacle);
                });
            });
    }

    /// The same for the tiles as they were when that one of the frame's PlatformMoves was made.
    bool visit_former_tiles(const Rect& area, Layers mover, std::uint32_t move,
                            VisitorRef visit) const;

    /// As many as `append_tiles` may add: those of one window of the occupancy bitmap.
    static constexpr std::size_t most_listed_tiles = 64;

    /// Lists the tiles in the cells of an area that is small and within the map, or returns false.
    [[nodiscard]] bool append_tiles(const Rect& area, Layers mover,
                                    std::vector<Obstacle>& list) const;

    /// Moves the boxes, and the frame's lists. It cannot fail.
    void scroll(Point by);
    void transfer(SnapshotStream& stream);

private:
    /// For the cells whose bits are set, in the window that starts at `first`.
    template <ObstacleVisitor Visit>
    bool visit_window(Point first, std::uint64_t bits, Layers mover, Visit visit) const {
        const std::uint64_t shaped =
            tiles_->has_shaped_tiles() ? tiles_->shaped().window(first.x, first.y) : 0;
        for (; bits != 0; bits &= bits - 1) {
            const int bit = std::countr_zero(bits);
            const Point cell{first.x + (bit & 7), first.y + (bit >> 3)};
            const Obstacle obstacle = (shaped >> bit & 1U) != 0 ? shaped_obstacle_for(mover, cell)
                                                                : full_tile_obstacle(cell);
            if (!obstacle.rect.is_empty() && !visit(obstacle)) {
                return false;
            }
        }
        return true;
    }

    const TileLayer* tiles_;
    const Kernels* kernels_;
    Lattice lattice_;
    std::array<BoxIndex, 4> boxes_; ///< By BodyType.
    AgentStore agents_;
    mutable SortedBodies sorted_;
    BodyPaths paths_;
    PlatformMoves platform_moves_;
    TileEdits tile_edits_;
};

} // namespace scree::detail
