#include "bodies/queries.hpp"
#include "arrays.hpp"
#include "definitions.hpp"
#include "world_handle.hpp"

using namespace scree;
using namespace scree::c;
using detail::CollisionWorld;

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
