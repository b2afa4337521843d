#pragma once

#include "bodies/body_store.hpp"
#include "bodies/move/general_move.hpp"

#include <scree/bodies.hpp>

#include <cstddef>
#include <span>

namespace scree::detail {

/// The checked arguments of World::move_bodies.
struct MoveList {
    std::span<const BodyId> ids;
    std::span<const Vec2> motions;
    std::span<BodyPlace> places;
    MoveOptions options;

    void report(std::size_t index, const MoveResult& moved) const {
        if (!places.empty()) {
            places[index] = {moved.box.position, moved.on_floor, moved.on_ceiling,
                             moved.on_left_wall, moved.on_right_wall};
        }
    }
};

/// Makes the moves from `first` on, up to that of a body that is no actor, and returns where it
/// stopped.
[[nodiscard]] std::size_t move_actors(BodyStore& store, const MoveList& moves, std::size_t first,
                                      MoveScratch& scratch, ThreadPool& pool);

} // namespace scree::detail
