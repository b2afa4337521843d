#include "bodies/queries.hpp"
#include "arrays.hpp"
#include "definitions.hpp"
#include "world_handle.hpp"

using namespace scree;
using namespace scree::c;
using detail::CollisionWorld;

namespace {

detail::Status read_columns(const scree_body_columns& from, BodyColumns& to) {
    SCREE_TRY(check_struct_size<scree_body_columns>("columns", from.struct_size));
    to = {.centers = span_as<Vec2>(from.centers, from.capacity),
          .velocities = span_as<Vec2>(from.velocities, from.capacity),
          .ids = span_as<BodyId>(from.ids, from.capacity),
          .kinds = span_as<AgentKindId>(from.kinds, from.capacity),
          .user_data = span_as<std::uint64_t>(from.user_data, from.capacity),
          .tags = span_as<std::uint8_t>(from.tags, from.capacity)};
    return {};
}

bool has_no_array(const scree_body_columns& columns) {
    return columns.centers == nullptr && columns.velocities == nullptr && columns.ids == nullptr &&
           columns.kinds == nullptr && columns.user_data == nullptr && columns.tags == nullptr;
}

} // namespace

scree_status scree_world_cast_ray(const scree_world* world, scree_vec2 from, scree_vec2 motion,
                                  const scree_filter* filter, scree_cast_hit* hit) {
    return call(SCREE_NEEDS(world, hit), [&]() -> Outcome {
        const CollisionWorld& collision = world->simulation.collision();
        Filter seen;
        SCREE_TRY(read("filter", filter, seen));
        SCREE_TRY(detail::check_ray_cast(collision.lattice(), to_cpp(from), to_cpp(motion)));
        return give(detail::cast_ray(collision, to_cpp(from), to_cpp(motion), seen), hit);
    });
}

scree_status scree_world_cast_box(const scree_world* world, scree_box box, scree_vec2 motion,
                                  const scree_filter* filter, scree_cast_hit* hit) {
    return call(SCREE_NEEDS(world, hit), [&]() -> Outcome {
        const CollisionWorld& collision = world->simulation.collision();
        Filter seen;
        SCREE_TRY(read("filter", filter, seen));
        SCREE_TRY(detail::check_box_cast(collision.lattice(), to_cpp(box), to_cpp(motion)));
        return give(detail::cast_box(collision, to_cpp(box), to_cpp(motion), seen), hit);
    });
}

scree_status scree_world_nearest_body(const scree_world* world, scree_vec2 from, float range,
                                      const scree_filter* filter, scree_body_id* id) {
    return call(SCREE_NEEDS(world, id), [&]() -> Outcome {
        const CollisionWorld& collision = world->simulation.collision();
        Filter seen;
        SCREE_TRY(read("filter", filter, seen));
        SCREE_TRY(detail::check_nearest(collision.lattice(), to_cpp(from), range));
        return give(detail::nearest_body(collision, to_cpp(from), range, seen), id);
    });
}

scree_status scree_world_is_free(const scree_world* world, scree_box box,
                                 const scree_filter* filter, scree_bool* result) {
    return call(SCREE_NEEDS(world, result), [&]() -> Outcome {
        Filter seen;
        SCREE_TRY(read("filter", filter, seen));
        SCREE_TRY(detail::check_box(to_cpp(box)));
        return give(detail::is_free(world->simulation.collision(), to_cpp(box), seen), result);
    });
}

scree_status scree_world_touches(const scree_world* world, scree_box box, uint8_t tag,
                                 scree_bool* result) {
    return call(SCREE_NEEDS(world, result), [&]() -> Outcome {
        SCREE_TRY(detail::check_box(to_cpp(box)));
        return give(detail::touches(world->simulation.collision(), to_cpp(box), tag), result);
    });
}

scree_status scree_world_cast_all(const scree_world* world, scree_box box, scree_vec2 motion,
                                  const scree_filter* filter, scree_cast_hit* hits, size_t capacity,
                                  size_t* count) {
    return call(SCREE_NEEDS(world, count), [&]() -> Outcome {
        const CollisionWorld& collision = world->simulation.collision();
        ListWriter list(hits, capacity);
        Filter seen;
        SCREE_TRY(list.check("hits"));
        SCREE_TRY(read("filter", filter, seen));
        SCREE_TRY(detail::check_box_cast(collision.lattice(), to_cpp(box), to_cpp(motion)));
        detail::for_each_hit(collision, to_cpp(box), to_cpp(motion),
                             detail::Callback<const CastHit&>::to(list), seen);
        return list.finish(*count);
    });
}

scree_status scree_world_bodies_in(const scree_world* world, scree_box area,
                                   const scree_filter* filter, scree_body_id* ids, size_t capacity,
                                   size_t* count) {
    return call(SCREE_NEEDS(world, count), [&]() -> Outcome {
        ListWriter list(ids, capacity);
        Filter seen;
        SCREE_TRY(list.check("ids"));
        SCREE_TRY(read("filter", filter, seen));
        SCREE_TRY(detail::check_box(to_cpp(area)));
        detail::for_each_body(world->simulation.collision(), to_cpp(area),
                              detail::Callback<BodyId>::to(list), seen);
        return list.finish(*count);
    });
}

scree_status scree_world_read_bodies(const scree_world* world, scree_box area,
                                     const scree_body_columns* columns, float alpha,
                                     const scree_filter* filter, size_t* count) {
    return call(SCREE_NEEDS(world, columns, count), [&]() -> Outcome {
        BodyColumns spans;
        Filter seen;
        SCREE_TRY(read_columns(*columns, spans));
        SCREE_TRY(read("filter", filter, seen));
        SCREE_TRY(detail::Items::check_read(to_cpp(area), alpha));
        const std::size_t total = world->simulation.reader().read(to_cpp(area), spans, alpha, seen);
        return report_count(total, columns->capacity, has_no_array(*columns), *count);
    });
}

scree_status scree_world_find_bodies(const scree_world* world, const scree_reach* reach,
                                     const scree_body_columns* columns, const scree_filter* filter,
                                     size_t* count) {
    return call(SCREE_NEEDS(world, reach, columns, count), [&]() -> Outcome {
        const CollisionWorld& collision = world->simulation.collision();
        Reach within;
        BodyColumns spans;
        Filter seen;
        SCREE_TRY(read("reach", reach, within));
        SCREE_TRY(read_columns(*columns, spans));
        SCREE_TRY(read("filter", filter, seen));
        SCREE_TRY(detail::check_nearest(collision.lattice(), within.center, within.range));
        *count = world->simulation.reader().find(within, spans, seen);
        return SCREE_OK;
    });
}
