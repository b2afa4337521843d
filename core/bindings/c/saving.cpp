#include "arrays.hpp"
#include "saving/save_file.hpp"
#include "world_handle.hpp"

#include <algorithm>

using namespace scree;
using namespace scree::c;
using detail::Simulation;

scree_status scree_world_state_hash(const scree_world* world, uint64_t* hash) {
    return call(SCREE_NEEDS(world, hash), [&] {
        const Simulation& simulation = world->simulation;
        *hash = detail::hash_state(simulation.tiles(), simulation.bodies(), simulation.items(),
                                   simulation.agents());
        return SCREE_OK;
    });
}

scree_status scree_world_save(const scree_world* world, uint8_t* bytes, size_t capacity,
                              size_t* count) {
    return call(SCREE_NEEDS(world, count), [&]() -> Outcome {
        SCREE_TRY(check_array("bytes", bytes, capacity));
        const Simulation& simulation = world->simulation;
        std::vector<std::byte> save; // Not kept in the world, as const calls may run at once.
        detail::write_save(simulation.tiles(), simulation.bodies(), simulation.items(),
                           simulation.agents(), save);
        std::copy_n(save.begin(), std::min(save.size(), capacity),
                    span_as<std::byte>(bytes, capacity).begin());
        return report_count(save.size(), capacity, bytes == nullptr, *count);
    });
}

scree_status scree_world_restore(scree_world* world, const uint8_t* bytes, size_t count) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(check_array("bytes", bytes, count));
        SCREE_TRY(world->simulation.restore(span_as<const std::byte>(bytes, count)));
        return SCREE_OK;
    });
}

scree_status scree_snapshot_create(scree_snapshot** snapshot) {
    return call(SCREE_NEEDS(snapshot), [&] {
        *snapshot = new scree_snapshot{};
        return SCREE_OK;
    });
}

void scree_snapshot_destroy(scree_snapshot* snapshot) {
    delete snapshot;
}

scree_status scree_world_take_snapshot(scree_world* world, scree_snapshot* snapshot) {
    return call(SCREE_NEEDS(world, snapshot), [&] {
        world->simulation.take_snapshot(snapshot->data);
        return SCREE_OK;
    });
}

scree_status scree_world_rewind(scree_world* world, const scree_snapshot* snapshot) {
    return call(SCREE_NEEDS(world, snapshot), [&]() -> Outcome {
        SCREE_TRY(world->simulation.check_rewind(&snapshot->data));
        world->simulation.rewind(snapshot->data);
        return SCREE_OK;
    });
}
