#include "bodies/bodies.hpp"

#include "base/checks.hpp"
#include "base/hints.hpp"
#include "bodies/move/push.hpp"
#include "bodies/placement.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace scree::detail {
namespace {

SCREE_NOINLINE Status check_motion(const Vec2& motion, const MoveOptions& options) {
    SCREE_TRY(check_finite("the motion", motion));
    SCREE_TRY(check_enum("the move's method", options.method, Method::cancel, "Method"));
    SCREE_TRY(check_enum("the move's response", options.response, Response::stop, "Response"));
    SCREE_TRY(check_range("the move's floor_snap", options.floor_snap, 0, largest_float));
    SCREE_TRY(check_range("the move's step_up", options.step_up, 0, largest_float));
    SCREE_TRY(check_range("the move's corner_nudge", options.corner_nudge, 0, largest_float));
    return check_range("the move's max_slope", options.max_slope, 0, forever);
}

SCREE_NOINLINE Status reject_stale(BodyId id) {
    return Status::failure("the body id " + std::to_string(id.bits()) +
                           " is stale, or not of this world");
}

} // namespace

Status Bodies::check_def(const BodyDef& def) const {
    SCREE_TRY(check_enum("the body's type", def.type, BodyType::sensor, "BodyType"));
    SCREE_TRY(check_enum("the body's footing", def.footing, Footing::none, "Footing"));
    return check_placement(store_.lattice(), def.box, def.type);
}

Status Bodies::check_add(const BodyDef& def) const {
    SCREE_TRY(check_def(def));
    return store_.check_room();
}

SCREE_NOINLINE Status Bodies::check_unusual_move(BodyId id, Vec2 motion,
                                                 const MoveOptions& options) const {
    SCREE_TRY(check_motion(motion, options));
    return find(id) != nullptr || store_.world().agents().contains(id.bits()) ? Status{}
                                                                              : reject_stale(id);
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
    return BodyDef{
        box_of(store_.lattice(), *body), body->type(),    body->layers, body->collides_with,
        store_.user_data(*body),         body->footing(), body->swept};
}

Body Bodies::place(const BodyDef& def, const Body* old) const {
    Body body = place_body(store_.world(), def, old);
    body.id = old != nullptr ? old->id : store_.next_id();
    return body;
}

TerrainChange Bodies::change_between(const Body* before, const Body* after) const {
    const auto area_of = [](const Body* body) {
        return body != nullptr && body->is_platform() ? body->rect : Rect{};
    };
    const Rect vacated = area_of(before);
    const Rect entered = area_of(after);
    if (vacated == entered && (vacated.is_empty() || (before->type() == after->type() &&
                                                      before->layers == after->layers))) {
        return {};
    }
    TerrainChange change{TerrainChange::Subject::platform, vacated, entered};
    change.move.start = vacated.is_empty() ? Obstacle::of_body({}, after->id, ObstacleShape::box)
                                           : before->obstacle();
    change.move.layers = vacated.is_empty() ? after->layers : before->layers;
    // Sleepers still lie where it stood at the last step.
    if (const PlatformPath* const path =
            store_.world().platform_moves().path_of(change.move.start.body);
        path != nullptr && !path->start.rect.is_empty()) {
        const Rect& start = path->start.rect;
        change.vacated = vacated.is_empty() ? start : vacated.joined(start);
    }
    return change;
}

BodyId Bodies::add(const Body& placed, std::uint64_t user_data) {
    scratch_.reserve(store_.slots().size() + 1);
    return BodyId::from_bits(store_.add(placed, user_data));
}

bool Bodies::set_user_data(BodyId id, std::uint64_t user_data) {
    const Body* const body = find(id);
    if (body != nullptr) {
        store_.set_user_data(*body, user_data);
    }
    return body != nullptr;
}

Bodies::ExactMotion Bodies::exact_motion(const Body& body, Vec2 motion) const {
    const Lattice& lattice = store_.lattice();
    const Vec2 owed = store_.details(body).remainder;
    const double dx = to_double(motion.x) * lattice.x.subpixels_per_unit() + to_double(owed.x);
    const double dy = to_double(motion.y) * lattice.y.subpixels_per_unit() + to_double(owed.y);
    const Offset whole = body.rect.limited_to(lattice.world, Lattice::round_motion(dx, dy).offset);
    // What the world's edge cuts off is lost.
    const auto rest = [](double asked, std::int64_t made) {
        const double left = asked - static_cast<double>(made);
        return std::abs(left) <= 0.5 ? static_cast<float>(left) : 0.0F;
    };
    return {whole, {rest(dx, whole.x), rest(dy, whole.y)}};
}

TerrainChange Bodies::change_by_moving(const Body& body, Vec2 motion) const {
    const Offset offset = exact_motion(body, motion).whole;
    if (!body.is_platform() || offset.is_zero()) {
        return {};
    }
    return {.subject = TerrainChange::Subject::platform,
            .entered = body.rect.swept(offset),
            .move = PlatformMove{body.obstacle(), offset, {}, body.layers}};
}

std::size_t Bodies::move_actors(const MoveList& moves, std::size_t first, ThreadPool& pool) {
    return detail::move_actors(store_, moves, first, scratch_, pool);
}

Status Bodies::check_separate(float max_push) {
    return check_range("max_push", max_push, 0, forever);
}

void Bodies::move_unstoppable(const Body& body, Vec2 motion, const MoveOptions& options,
                              std::span<Body* const> agents, MoveResult& result) {
    const auto [offset, remainder] = exact_motion(body, motion);
    if (body.is_swept_sensor()) {
        store_.crossings().note_sensor(body, offset, store_.world());
    }
    if (!body.is_platform()) {
        store_.move(body, body.rect.moved(offset));
    } else if (!offset.is_zero()) {
        Push(store_, scratch_.plans, body, options).force(offset, agents);
    }
    store_.set_remainder(body, remainder);
    result.box = box_of(store_.lattice(), body);
}

void Bodies::save(ByteWriter& out) const {
    store_.save(out);
    events_.save(out);
}

Status Bodies::load(ByteReader& in, Vec2 gravity) {
    SCREE_TRY(store_.load(in, gravity));
    scratch_.reserve(store_.slots().size());
    return events_.load(in);
}

void Bodies::transfer(SnapshotStream& stream) {
    scratch_.reserve(stream.kept(store_.slots().size()));
    store_.transfer(stream);
    events_.transfer(stream);
}

} // namespace scree::detail
