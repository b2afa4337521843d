#include "arrays.hpp"
#include "definitions.hpp"
#include "world_handle.hpp"

using namespace scree;
using namespace scree::c;
using detail::Items;

namespace {

Outcome add_items(scree_world& world, const scree_item_def* defs, std::size_t count,
                  scree_item_id* ids, std::size_t id_count) {
    SCREE_TRY(check_array("defs", defs, count));
    SCREE_TRY(check_array("ids", ids, id_count));
    world.item_defs.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        SCREE_TRY(read("an item's definition", &defs[index], world.item_defs[index]));
    }
    Items& items = world.simulation.items();
    SCREE_TRY(items.check_add(world.item_defs, span_as<ItemId>(ids, id_count)));
    items.add(world.item_defs, span_as<ItemId>(ids, id_count));
    return SCREE_OK;
}

} // namespace

scree_status scree_world_add_item_kind(scree_world* world, const scree_item_kind_def* def,
                                       scree_item_kind_id* id) {
    return call(SCREE_NEEDS(world, def, id), [&]() -> Outcome {
        ItemKindDef kind;
        SCREE_TRY(read("def", def, kind));
        SCREE_TRY(world->simulation.items().check_add_kind(kind));
        return give(world->simulation.items().add_kind(kind), id);
    });
}

scree_status scree_world_item_kind(const scree_world* world, scree_item_kind_id id,
                                   scree_item_kind_def* def) {
    return call(SCREE_NEEDS(world, def), [&] {
        return give_def(world->simulation.items().kind_def(ItemKindId::from_bits(id)), def);
    });
}

scree_status scree_world_add_item(scree_world* world, const scree_item_def* def,
                                  scree_item_id* id) {
    return call(SCREE_NEEDS(world, def),
                [&] { return add_items(*world, def, 1, id, id != nullptr ? 1 : 0); });
}

scree_status scree_world_add_items(scree_world* world, const scree_item_def* defs, size_t count,
                                   scree_item_id* ids, size_t id_count) {
    return call(SCREE_NEEDS(world), [&] { return add_items(*world, defs, count, ids, id_count); });
}

scree_status scree_world_item(const scree_world* world, scree_item_id id, scree_item_state* state) {
    return call(SCREE_NEEDS(world, state), [&] {
        return give(world->simulation.items().state_of(ItemId::from_bits(id)), state);
    });
}

scree_status scree_world_set_item(scree_world* world, scree_item_id id, const scree_item_def* def) {
    return call(SCREE_NEEDS(world, def), [&]() -> Outcome {
        ItemDef item;
        SCREE_TRY(read("def", def, item));
        SCREE_TRY(world->simulation.items().check_def(item));
        return ok_or_none(world->simulation.items().set(ItemId::from_bits(id), item));
    });
}

scree_status scree_world_set_item_velocities(scree_world* world, const scree_item_id* ids,
                                             size_t count, const scree_vec2* velocities,
                                             size_t velocity_count) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(check_array("ids", ids, count));
        SCREE_TRY(check_array("velocities", velocities, velocity_count));
        const auto values = span_as<const Vec2>(velocities, velocity_count);
        SCREE_TRY(detail::check_vectors("the velocity", count, values));
        world->simulation.items().set_velocities(span_as<const ItemId>(ids, count), values);
        return SCREE_OK;
    });
}

scree_status scree_world_set_item_user_data(scree_world* world, scree_item_id id,
                                            uint64_t user_data) {
    return call(SCREE_NEEDS(world), [&] {
        Items& items = world->simulation.items();
        return ok_or_none(items.set_user_data(ItemId::from_bits(id), user_data));
    });
}

scree_status scree_world_remove_item(scree_world* world, scree_item_id id) {
    return call(SCREE_NEEDS(world), [&] {
        return ok_or_none(world->simulation.items().remove(ItemId::from_bits(id)));
    });
}

scree_status scree_world_release_item(scree_world* world, scree_item_id id, float seconds) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(Items::check_release(seconds));
        return ok_or_none(world->simulation.items().release(ItemId::from_bits(id), seconds));
    });
}

scree_status scree_world_blast_items(scree_world* world, scree_vec2 center, float radius,
                                     float speed) {
    const scree_blast_options options = to_c(BlastOptions{});
    return scree_world_blast_items_with(world, center, radius, speed, &options);
}

scree_status scree_world_blast_items_with(scree_world* world, scree_vec2 center, float radius,
                                          float speed, const scree_blast_options* options) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        BlastOptions chosen;
        SCREE_TRY(read("options", options, chosen));
        SCREE_TRY(world->simulation.items().check_blast(to_cpp(center), radius, speed));
        world->simulation.items().blast(to_cpp(center), radius, speed, chosen);
        return SCREE_OK;
    });
}

scree_status scree_world_item_count(const scree_world* world, size_t* count) {
    return call(SCREE_NEEDS(world, count), [&] {
        *count = world->simulation.items().count();
        return SCREE_OK;
    });
}

scree_status scree_world_awake_item_count(const scree_world* world, size_t* count) {
    return call(SCREE_NEEDS(world, count), [&] {
        *count = world->simulation.items().awake_count();
        return SCREE_OK;
    });
}

scree_status scree_world_read_items(const scree_world* world, scree_box area,
                                    const scree_item_columns* columns, float alpha, size_t* count) {
    return scree_world_read_items_on(world, area, columns, alpha, all_layers, count);
}

scree_status scree_world_read_items_on(const scree_world* world, scree_box area,
                                       const scree_item_columns* columns, float alpha,
                                       scree_layers layers, size_t* count) {
    return call(SCREE_NEEDS(world, columns, count), [&]() -> Outcome {
        SCREE_TRY(check_struct_size<scree_item_columns>("columns", columns->struct_size));
        const scree_item_columns& to = *columns;
        SCREE_TRY(Items::check_read(to_cpp(area), alpha));
        const ItemColumns spans{.centers = span_as<Vec2>(to.centers, to.capacity),
                                .velocities = span_as<Vec2>(to.velocities, to.capacity),
                                .kinds = span_as<ItemKindId>(to.kinds, to.capacity),
                                .ids = span_as<ItemId>(to.ids, to.capacity),
                                .user_data = span_as<std::uint64_t>(to.user_data, to.capacity)};
        const bool only_counts = to.centers == nullptr && to.velocities == nullptr &&
                                 to.kinds == nullptr && to.ids == nullptr &&
                                 to.user_data == nullptr;
        const std::size_t total =
            world->simulation.items().read(to_cpp(area), spans, alpha, layers);
        return report_count(total, to.capacity, only_counts, *count);
    });
}
