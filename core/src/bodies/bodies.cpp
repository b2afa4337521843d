#include "bodies/bodies.hpp"

#include "base/checks.hpp"
#include "base/hints.hpp"
#include "bodies/move/actor_move.hpp"
#include "bodies/placement.hpp"

#include <algorithm>
#include <bit>
#include <string>

namespace scree::detail {
namespace {

SCREE_NOINLINE Status check_motion(const Vec2& motion, const MoveOptions& options) {
    SCREE_TRY(check_finite("the motion", motion));
    SCREE_TRY(check_enum("the move's method", options.method, Method::cancel, "Method"));
    SCREE_TRY(check_enum("the move's response", options.response, Response::stop, "Response"));
    SCREE_TRY(check_range("the move's floor_snap", options.floor_snap, 0, largest_float));
    SCREE_TRY(check_range("the move's step_up", options.step_up, 0, largest_float));
    return check_range("the move's corner_nudge", options.corner_nudge, 0, largest_float);
}

/// True only if `check_motion` would pass. It takes a few instructions, which a short move notices.
bool is_usual_motion(Vec2 motion, const MoveOptions& options) {
    // As unsigned bits, negative numbers and NaN are all above infinity.
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    return is_finite(motion.x + motion.y) && options.method == Method::sweep &&
           static_cast<unsigned>(options.response) <= static_cast<unsigned>(Response::stop) &&
           std::max({bits(options.floor_snap), bits(options.step_up), bits(options.corner_nudge)}) <
               bits(forever);
}

SCREE_NOINLINE Status reject_stale(BodyId id) {
    return Status::failure("the body id " + std::to_string(id.bits()) +
                           " is stale, or not of this world");
}

/// It has no branch, so that compilers put it in vectors.
bool are_finite(std::span<const Vec2> motions) {
    std::uint32_t faults = 0;
    for (const Vec2& motion : motions) {
        faults |= (is_finite(motion.x) ? 0U : 1U) | (is_finite(motion.y) ? 0U : 1U);
    }
    return faults == 0;
}

} // namespace

Status Bodies::check_def(const BodyDef& def) const {
    SCREE_TRY(check_enum("the body's type", def.type, BodyType::sensor, "BodyType"));
    return check_placement(store_.lattice(), def.box, def.type);
}

Status Bodies::check_add(const BodyDef& def) const {
    SCREE_TRY(check_def(def));
    return store_.check_room();
}

Status Bodies::check_move(BodyId id, Vec2 motion, const MoveOptions& options) const {
    if (!is_usual_motion(motion, options)) [[unlikely]] {
        SCREE_TRY(check_motion(motion, options));
    }
    return find(id) != nullptr ? Status{} : reject_stale(id);
}

Status Bodies::check_moves(const MoveList& moves) const {
    const auto [ids, motions, places, options] = moves;
    if (motions.size() != ids.size() || (!places.empty() && places.size() != ids.size())) {
        return Status::failure("there are " + std::to_string(ids.size()) + " ids, but " +
                               std::to_string(motions.size()) + " motions and " +
                               std::to_string(places.size()) + " places");
    }
    SCREE_TRY(check_motion({}, options));
    // Two quick passes, as nearly every list is good. Only a bad one is searched for its fault.
    if (!store_.contains_all(ids) || !are_finite(motions)) [[unlikely]] {
        for (std::size_t index = 0; index < ids.size(); ++index) {
            if (const Status status = check_move(ids[index], motions[index], options);
                !status.ok()) {
                return Status::failure("at index " + std::to_string(index) + ", " +
                                       status.message());
            }
        }
    }
    return {};
}

std::optional<BodyDef> Bodies::def_of(BodyId id) const {
    const Body* const body = find(id);
    if (body == nullptr) {
        return std::nullopt;
    }
    return BodyDef{box_of(store_.lattice(), *body), body->type(), body->layers, body->collides_with,
                   store_.user_data(*body)};
}

Body Bodies::place(const BodyDef& def, const Body* old) const {
    return place_body(store_.world(), def, old);
}

TerrainChange Bodies::change_between(const Body* before, const Body* after) const {
    const auto area_of = [](const Body* body) {
        return body != nullptr && body->is_platform() ? body->rect : Rect{};
    };
    const Rect vacated = area_of(before);
    const Rect entered = area_of(after);
    if (vacated == entered && (vacated.is_empty() || before->type() == after->type())) {
        return {};
    }
    // Sleepers still lie where it stood at the last step.
    const PlatformMove* const move =
        before != nullptr ? store_.world().platform_moves().find(before->id) : nullptr;
    return {TerrainChange::Subject::platform,
            move != nullptr ? vacated.joined(move->start.rect) : vacated, entered};
}

void Bodies::reserve_moves(std::size_t slots) {
    reserve_for(nearby_, slots + CollisionWorld::most_listed_tiles);
    platform_mover_.reserve(slots);
}

BodyId Bodies::add(const Body& placed, std::uint64_t user_data) {
    reserve_moves(store_.slots().size() + 1);
    return BodyId::from_bits(store_.add(placed, user_data));
}

Offset Bodies::motion_within_world(const Body& body, Vec2 motion) const {
    return body.rect.limited_to(store_.lattice().world, store_.lattice().to_motion(motion).offset);
}

TerrainChange Bodies::change_by_moving(const Body& body, Vec2 motion) const {
    const Offset offset = motion_within_world(body, motion);
    if (!body.is_platform() || offset.is_zero()) {
        return {};
    }
    return {.subject = TerrainChange::Subject::platform,
            .entered = body.rect.swept(offset),
            .move = PlatformMove{body.obstacle(), offset}};
}

void Bodies::move_actor(const Body& actor, Vec2 motion, const MoveOptions& options,
                        MoveResult& result) {
    detail::move_actor(store_, actor, motion, options, nearby_, result);
}

std::size_t Bodies::move_actors(const MoveList& moves, std::size_t first) {
    return detail::move_actors(store_, moves, first, nearby_);
}

void Bodies::move_unstoppable(const Body& body, Vec2 motion, MoveResult& result) {
    const Offset offset = motion_within_world(body, motion);
    if (!body.is_platform()) {
        store_.move(body, body.rect.moved(offset));
    } else if (!offset.is_zero()) {
        platform_mover_.move(store_, body, offset);
    }
    result.box = box_of(store_.lattice(), body);
}

void Bodies::save(ByteWriter& out) const {
    store_.save(out);
    events_.save(out);
}

Status Bodies::load(ByteReader& in) {
    SCREE_TRY(store_.load(in));
    reserve_moves(store_.slots().size());
    return events_.load(in);
}

} // namespace scree::detail
