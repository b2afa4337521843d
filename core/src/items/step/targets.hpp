#pragma once

#include "collision/collision_world.hpp"
#include "kernels/item_kernels.hpp"

#include <array>

namespace scree::detail {

/// The bodies that one kind of item hits, in one substep.
class Targets {
public:
    /// With enough `shots` to repay it, the bodies are sorted into grids.
    Targets(const CollisionWorld& world, Layers layers, std::size_t shots,
            ThreadPool* pool = nullptr);

    /// Adds to `near` each item that may meet one, on a straight path between the two places.
    void find_near(Point size, const CornerLanes& from, const FlightLanes& to, std::size_t count,
                   LaneBits& near) const;

    void visit(const Rect& area, VisitorRef visit) const;

private:
    struct Source {
        const BoxIndex* index = nullptr; ///< Null if it has none of them.
        const BoxGrid* grid = nullptr;
    };

    const Kernels* kernels_ = nullptr;
    const AgentStore* agents_ = nullptr; ///< Null if none is a target.
    Layers layers_ = 0;
    std::array<Source, 2> sources_{}; ///< Actors, and sensors.
};

} // namespace scree::detail
