#include "arrays.hpp"
#include "bodies/move/contact_log.hpp"
#include "definitions.hpp"
#include "world_handle.hpp"

#include <iterator>

using namespace scree;
using namespace scree::c;
using detail::ContactLog;

namespace {

scree_contact contact_to_c(const Contact& contact) {
    return {.fraction = contact.fraction,
            .normal = to_c(contact.normal),
            .point = to_c(contact.point),
            .tile = to_c(contact.tile),
            .cell = to_c(contact.cell),
            .body = to_c(contact.body)};
}

/// In place, because clearing the unused contacts would cost as much as a short move.
void write_result(const MoveResult& from, scree_move_result& to) {
    to.box = to_c(from.box);
    to.on_floor = to_c(from.on_floor);
    to.on_ceiling = to_c(from.on_ceiling);
    to.on_left_wall = to_c(from.on_left_wall);
    to.on_right_wall = to_c(from.on_right_wall);
    to.crushed = to_c(from.crushed);
    to.floor = contact_to_c(from.floor);
    to.contacts.count = static_cast<std::uint32_t>(from.contacts.size());
    to.contacts.internal_footing = to_c(ContactLog::footing_of(from));
    to.contacts.internal_soft_sides = ContactLog::soft_sides_of(from);
    to.contacts.internal_diagonal = to_c(ContactLog::diagonal_of(from));
    std::ranges::transform(from.contacts, std::begin(to.contacts.list), contact_to_c);
}

/// As much of it as `clip_velocity` looks at.
detail::Status read_result(const scree_move_result& from, MoveResult& to) {
    const scree_contacts& contacts = from.contacts;
    if (contacts.count > std::size(contacts.list)) {
        return detail::Status::failure("the result has " + std::to_string(contacts.count) +
                                       " contacts, so no move has filled it");
    }
    to.on_floor = from.on_floor != 0;
    to.on_ceiling = from.on_ceiling != 0;
    to.on_left_wall = from.on_left_wall != 0;
    to.on_right_wall = from.on_right_wall != 0;
    ContactLog::set_footing(to, static_cast<Footing>(contacts.internal_footing));
    ContactLog::set_diagonal(to, to_cpp(contacts.internal_diagonal), contacts.internal_soft_sides);
    for (const scree_contact& contact : std::span(contacts.list).first(contacts.count)) {
        ContactLog::append(to.contacts).normal = to_cpp(contact.normal);
    }
    return {};
}

} // namespace

scree_status scree_world_add_body(scree_world* world, const scree_body_def* def,
                                  scree_body_id* id) {
    return call(SCREE_NEEDS(world, def, id), [&]() -> Outcome {
        BodyDef body;
        SCREE_TRY(read("def", def, body));
        SCREE_TRY(world->simulation.check_add_body(body));
        return give(world->simulation.add_body(body), id);
    });
}

scree_status scree_world_body(const scree_world* world, scree_body_id id, scree_body_def* def) {
    return call(SCREE_NEEDS(world, def), [&] {
        const BodyId body = BodyId::from_bits(id);
        const std::optional<BodyDef> plain = world->simulation.bodies().def_of(body);
        return give_def(plain ? plain : world->simulation.agents().def_of(body), def);
    });
}

scree_status scree_world_set_body(scree_world* world, scree_body_id id, const scree_body_def* def) {
    return call(SCREE_NEEDS(world, def), [&]() -> Outcome {
        BodyDef body;
        SCREE_TRY(read("def", def, body));
        SCREE_TRY(world->simulation.check_set_body(BodyId::from_bits(id), body));
        return ok_or_none(world->simulation.set_body(BodyId::from_bits(id), body));
    });
}

scree_status scree_world_set_body_user_data(scree_world* world, scree_body_id id,
                                            uint64_t user_data) {
    return call(SCREE_NEEDS(world), [&] {
        return ok_or_none(world->simulation.set_body_user_data(BodyId::from_bits(id), user_data));
    });
}

scree_status scree_world_remove_body(scree_world* world, scree_body_id id) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(world->simulation.check_remove_body(BodyId::from_bits(id)));
        return ok_or_none(world->simulation.remove_body(BodyId::from_bits(id)));
    });
}

scree_status scree_world_move_body(scree_world* world, scree_body_id id, scree_vec2 motion,
                                   const scree_move_options* options, scree_move_result* result) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        const BodyId body = BodyId::from_bits(id);
        MoveOptions how;
        SCREE_TRY(read("options", options, how));
        SCREE_TRY(world->simulation.check_move(body, to_cpp(motion), how));
        const MoveResult moved = world->simulation.move_body(body, to_cpp(motion), how);
        if (result != nullptr) {
            write_result(moved, *result);
        }
        return SCREE_OK;
    });
}

scree_status scree_world_move_bodies(scree_world* world, const scree_body_id* ids, size_t count,
                                     const scree_vec2* motions, size_t motion_count,
                                     scree_body_place* places, size_t place_count,
                                     const scree_move_options* options) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(check_array("ids", ids, count));
        SCREE_TRY(check_array("motions", motions, motion_count));
        SCREE_TRY(check_array("places", places, place_count));
        MoveOptions how;
        SCREE_TRY(read("options", options, how));
        const detail::MoveList moves{span_as<const BodyId>(ids, count),
                                     span_as<const Vec2>(motions, motion_count),
                                     span_as<BodyPlace>(places, place_count), how};
        SCREE_TRY(world->simulation.check_moves(moves));
        world->simulation.move_bodies(moves);
        return SCREE_OK;
    });
}

scree_status scree_world_separate_bodies(scree_world* world, scree_layers layers, float max_push) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(detail::Bodies::check_separate(max_push));
        world->simulation.separate_bodies(layers, max_push);
        return SCREE_OK;
    });
}

scree_status scree_clip_velocity(scree_vec2 velocity, const scree_move_result* result,
                                 scree_vec2* clipped) {
    return call(SCREE_NEEDS(result, clipped), [&]() -> Outcome {
        MoveResult moved;
        SCREE_TRY(read_result(*result, moved));
        SCREE_TRY(detail::check_finite("the velocity", to_cpp(velocity)));
        return give(clip_velocity(to_cpp(velocity), moved), clipped);
    });
}
