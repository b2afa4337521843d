#pragma once

// A flow field has a *node* for each place of a block of cells that just holds an agent, named by
// the block's top-left cell. A search from the goal gives each node a way: see ways.hpp.

#include "collision/collision_view.hpp"
#include "collision/collision_world.hpp"
#include "kernels/agent_kernels.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace scree::detail {

/// All that a field follows from, beside the terrain. Agents that agree in it share one.
struct FieldKey {
    Point block;          ///< In cells.
    Layers layers;        ///< They decide which tiles stop it.
    Layers collides_with; ///< And these, which platforms.
    Point goal;           ///< A cell.
    float range;

    friend constexpr bool operator==(const FieldKey&, const FieldKey&) = default;
};

/// A byte for each node of a rectangle, row by row.
struct NodeBytes {
    Rect nodes{};
    std::vector<std::uint8_t> bytes;

    [[nodiscard]] bool has(Point node) const { return nodes.contains(Rect::at(node, {1, 1})); }
    [[nodiscard]] std::size_t offset_of(Point node) const {
        return static_cast<std::size_t>(node.y - nodes.y0) *
                   static_cast<std::size_t>(nodes.width()) +
               static_cast<std::size_t>(node.x - nodes.x0);
    }
    /// Zero outside.
    [[nodiscard]] std::uint8_t at(Point node) const {
        return has(node) ? bytes[offset_of(node)] : 0;
    }
};

/// What building a field needs. One serves any number of fields, one after the other.
struct FieldScratch {
    /// After this, it builds without allocating whatever the other has built.
    void reserve_like(const FieldScratch& other);

    NodeBytes walls;
    std::vector<std::uint8_t> search;
    std::vector<std::uint32_t> front;
    std::vector<std::uint32_t> next_front;
    std::vector<Point> seeds;
};

class FlowField {
public:
    /// The cells of the map that a field of that range covers, at most.
    [[nodiscard]] static std::int64_t cell_count(const Lattice& lattice, float range);

    [[nodiscard]] const NodeBytes& ways() const { return ways_; }
    /// False if it leads only near the goal, where its block does not fit.
    [[nodiscard]] bool reaches_goal() const { return reaches_goal_; }

    void make_stale() { is_stale_ = true; }

    /// Whether it is what `build` would make. `goal` is in subpixels.
    [[nodiscard]] bool is_current(const CollisionWorld& world, const FieldKey& key, Point goal,
                                  FieldScratch& scratch) const;
    void build(const CollisionWorld& world, const FieldKey& key, Point goal, FieldScratch& scratch);

    /// For an agent whose node is blocked, as it has its center in a cell that is partly free: the
    /// motion to the nearest node that has a way. Nothing if it should go straight.
    [[nodiscard]] std::optional<Offset> way_back(const CollisionWorld& world, const Rect& box,
                                                 Point node, Point goal) const;

private:
    [[nodiscard]] CollisionView terrain(const CollisionWorld& world) const;
    /// The nodes at which the search starts. Returns whether their blocks hold the goal, in which
    /// case they follow from its cell alone.
    bool find_seeds(const CollisionWorld& world, Point goal, const NodeBytes& nodes,
                    std::vector<Point>& seeds) const;

    /// From `seeds_`, among the scratch's walls.
    void search(const Lattice& lattice, FieldScratch& scratch);

    FieldKey key_{};
    NodeBytes ways_;
    std::vector<Point> seeds_;
    bool reaches_goal_ = false;
    bool has_one_way_ = false;
    bool is_built_ = false; ///< For `key_`, and the terrain as it then was.
    bool is_stale_ = true;
};

} // namespace scree::detail
