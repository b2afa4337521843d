// A world's life, its tiles and its step.

#include "arrays.hpp"
#include "definitions.hpp"
#include "map_handle.hpp"
#include "world_handle.hpp"

using namespace scree;
using namespace scree::c;

scree_status scree_supported_isas(scree_isa* isas, size_t capacity, size_t* count) {
    return call(SCREE_NEEDS(count),
                [&] { return write_list(supported_isas(), "isas", isas, capacity, *count); });
}

const char* scree_isa_name(scree_isa isa) {
    return isa_name(static_cast<Isa>(isa)).data(); // Each is a whole literal.
}

scree_status scree_world_create(const scree_tile_map* tiles, const scree_world_def* def,
                                scree_world** world) {
    return call(SCREE_NEEDS(tiles, world), [&]() -> Outcome {
        WorldDef setup;
        SCREE_TRY(read("def", def, setup));
        const Isa isa = setup.isa.value_or(supported_isas().back());
        SCREE_TRY(detail::Simulation::check_setup(isa, setup.threads, setup.gravity));
        *world = new scree_world{{map_of(tiles), isa, setup.threads, setup.gravity}};
        return SCREE_OK;
    });
}

void scree_world_destroy(scree_world* world) {
    delete world;
}

scree_status scree_world_isa(const scree_world* world, scree_isa* isa) {
    return call(SCREE_NEEDS(world, isa), [&] { return give(world->simulation.isa(), isa); });
}

scree_status scree_world_extent(const scree_world* world, scree_box* extent) {
    return call(SCREE_NEEDS(world, extent),
                [&] { return give(world->simulation.tiles().lattice().extent(), extent); });
}

scree_status scree_world_gravity(const scree_world* world, scree_vec2* gravity) {
    return call(SCREE_NEEDS(world, gravity),
                [&] { return give(world->simulation.items().gravity(), gravity); });
}

scree_status scree_world_set_gravity(scree_world* world, scree_vec2 gravity) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(detail::check_gravity(to_cpp(gravity)));
        world->simulation.items().set_gravity(to_cpp(gravity));
        return SCREE_OK;
    });
}

scree_status scree_world_tiles(const scree_world* world, const scree_tile_map** tiles) {
    return call(SCREE_NEEDS(world, tiles), [&] {
        *tiles = handle_of(world->simulation.tiles().map());
        return SCREE_OK;
    });
}

scree_status scree_world_set_tile(scree_world* world, scree_cell cell, scree_tile tile) {
    return scree_world_fill_tiles(world, {cell, 1, 1}, tile);
}

scree_status scree_world_fill_tiles(scree_world* world, scree_cell_rect cells, scree_tile tile) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        Tile filling;
        SCREE_TRY(read(tile, filling));
        SCREE_TRY(world->simulation.tiles().grid().check_fill(to_cpp(cells), filling));
        SCREE_TRY(world->simulation.write_tiles({to_cpp(cells), {&filling, 1}}));
        return SCREE_OK;
    });
}

scree_status scree_world_set_tiles(scree_world* world, scree_cell_rect cells,
                                   const scree_tile* tiles, size_t count) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(check_array("tiles", tiles, count));
        world->tiles.resize(count);
        for (std::size_t index = 0; index < count; ++index) {
            SCREE_TRY(read(tiles[index], world->tiles[index]));
        }
        SCREE_TRY(world->simulation.check_set_tiles(to_cpp(cells), world->tiles));
        SCREE_TRY(world->simulation.write_tiles({to_cpp(cells), world->tiles}));
        return SCREE_OK;
    });
}

scree_status scree_world_set_material(scree_world* world, uint8_t tag,
                                      const scree_material_def* def) {
    return call(SCREE_NEEDS(world, def), [&]() -> Outcome {
        MaterialDef material;
        SCREE_TRY(read("def", def, material));
        SCREE_TRY(detail::check_material(material));
        SCREE_TRY(world->simulation.set_material(tag, material));
        return SCREE_OK;
    });
}

scree_status scree_world_material(const scree_world* world, uint8_t tag, scree_material_def* def) {
    return call(SCREE_NEEDS(world, def), [&] {
        return give_def(std::optional(world->simulation.tiles().materials()[tag]), def);
    });
}

scree_status scree_world_scroll(scree_world* world, scree_cell by) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(world->simulation.check_scroll(to_cpp(by)));
        world->simulation.scroll(to_cpp(by));
        return SCREE_OK;
    });
}

scree_status scree_world_step(scree_world* world, float dt) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(detail::check_step(dt));
        world->simulation.step(dt);
        return SCREE_OK;
    });
}

scree_status scree_world_item_events(const scree_world* world, scree_item_event* events,
                                     size_t capacity, size_t* count) {
    return call(SCREE_NEEDS(world, count), [&] {
        return write_list(world->simulation.items().events(), "events", events, capacity, *count);
    });
}

scree_status scree_world_body_events(const scree_world* world, scree_body_event* events,
                                     size_t capacity, size_t* count) {
    return call(SCREE_NEEDS(world, count), [&] {
        return write_list(world->simulation.bodies().events(), "events", events, capacity, *count);
    });
}

scree_status scree_world_item_hits(const scree_world* world, scree_item_hit* hits, size_t capacity,
                                   size_t* count) {
    return call(SCREE_NEEDS(world, count), [&] {
        return write_list(world->simulation.items().hits(), "hits", hits, capacity, *count);
    });
}
