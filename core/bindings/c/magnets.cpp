#include "definitions.hpp"
#include "world_handle.hpp"

using namespace scree;
using namespace scree::c;

scree_status scree_world_add_magnet(scree_world* world, const scree_magnet_def* def,
                                    scree_magnet_id* id) {
    return call(SCREE_NEEDS(world, def, id), [&]() -> Outcome {
        MagnetDef magnet;
        SCREE_TRY(read("def", def, magnet));
        SCREE_TRY(world->simulation.items().magnets().check_add(magnet));
        return give(world->simulation.items().add_magnet(magnet), id);
    });
}

scree_status scree_world_magnet(const scree_world* world, scree_magnet_id id,
                                scree_magnet_def* def) {
    return call(SCREE_NEEDS(world, def), [&] {
        return give_def(world->simulation.items().magnet_def(MagnetId::from_bits(id)), def);
    });
}

scree_status scree_world_set_magnet(scree_world* world, scree_magnet_id id,
                                    const scree_magnet_def* def) {
    return call(SCREE_NEEDS(world, def), [&]() -> Outcome {
        MagnetDef magnet;
        SCREE_TRY(read("def", def, magnet));
        SCREE_TRY(world->simulation.items().magnets().check_def(magnet));
        return ok_or_none(world->simulation.items().set_magnet(MagnetId::from_bits(id), magnet));
    });
}

scree_status scree_world_set_magnet_center(scree_world* world, scree_magnet_id id,
                                           scree_vec2 center) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        detail::Items& items = world->simulation.items();
        SCREE_TRY(items.magnets().check_center(to_cpp(center)));
        return ok_or_none(items.set_magnet_center(MagnetId::from_bits(id), to_cpp(center)));
    });
}

scree_status scree_world_remove_magnet(scree_world* world, scree_magnet_id id) {
    return call(SCREE_NEEDS(world), [&] {
        return ok_or_none(world->simulation.items().remove(MagnetId::from_bits(id)));
    });
}
