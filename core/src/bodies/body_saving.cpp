// The bodies' part of a save, and of a snapshot.

#include "base/checks.hpp"
#include "bodies/body_store.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {

void BodyStore::save(ByteWriter& out) const {
    out(move_count());
    bodies_.save(out, [&](const Body& body) { save_body(out, body); });
    crossings_.save(out, live_ids_);
    world_->platform_moves().save(out);
    const Starts& starts = world_->paths().starts();
    std::vector<std::uint64_t> moved = live_ids_;
    std::erase_if(moved, [&](std::uint64_t id) {
        return id == 0 ||
               starts.start_of(id, bodies_[id].rect.corner()) == bodies_[id].rect.corner();
    });
    starts.save(out, std::move(moved));
}

void BodyStore::save_body(ByteWriter& out, const Body& body) const {
    const BodyDetails& kept = details(body);
    const Carrier carrier = carrier_of(body);
    out(body.type_bits, body.rect, body.size, body.layers, body.collides_with, user_data(body),
        carrier.id, body.crusher);
    out.flag(body.just_crushed);
    out(body.footing_bits);
    out.flag(body.swept);
    out.flag(body.is_off_carrier);
    out(carrier.since, last_move_of(body), kept.remainder,
        body.crusher != 0 ? kept.crushed_through : 0);
    out.flag(body.ignores_one_way);
    out.flag(body.is_dropping);
    if (body.is_dropping) {
        out(kept.passed);
    }
    out(last_move_of(body) != 0 ? kept.last_dy : 0);
}

Status BodyStore::load(ByteReader& in, Vec2 gravity) {
    // Format 1 summed up each platform's moves. They count as made at once, oldest platform first.
    const MoveNumber moves = in.version() >= 2 ? in.get<MoveNumber>() : 1;
    SCREE_TRY(in.expect(moves < no_index / 2, "it has too many moves"));
    clock_ += moves;
    std::vector<PlatformMove> old_moves;
    SCREE_TRY(
        bodies_.load(in, [&](const Body& slot) { return load_body(in, slot.id, old_moves); }));
    PlatformMoves& platform_moves = world_->platform_moves();
    std::ranges::sort(old_moves, {}, [](const PlatformMove& move) { return move.start.body; });
    for (const PlatformMove& move : old_moves) {
        platform_moves.reserve(move.start.body);
        platform_moves.add({move.start, move.motion, gravity});
    }
    if (in.version() >= 2) {
        SCREE_TRY(crossings_.load(in, slots()));
        SCREE_TRY(platform_moves.load(in, lattice().world, slots().size()));
    }
    return in.version() >= 5 ? load_paths(in) : Status{};
}

Status BodyStore::load_paths(ByteReader& in) {
    BodyPaths& paths = world_->paths();
    auto is_body = [&](std::uint64_t id) { return bodies_.contains(id); };
    SCREE_TRY(paths.starts().load(in, slots().size(), PredicateRef<std::uint64_t>::to(is_body)));
    for (const Body& body : slots()) {
        if (bodies_.contains(body.id)) {
            paths.note_path(body.id, body.layers, body.rect.corner());
        }
    }
    return {};
}

Status BodyStore::load_body(ByteReader& in, std::uint64_t id,
                            std::vector<PlatformMove>& old_moves) {
    const Rect& world = lattice().world;
    Body body;
    body.id = id;
    body.carrier_since = frame_start_;
    BodyDetails kept;
    std::uint64_t data = 0;
    bool just_crushed = false;
    in(body.type_bits, body.rect, body.size, body.layers, body.collides_with, data, body.carrier,
       body.crusher);
    in.flag(just_crushed);
    body.just_crushed = just_crushed;
    SCREE_TRY(in.expect(body.type() <= BodyType::sensor, "a body has an unknown type"));
    SCREE_TRY(in.expect(!body.rect.is_empty() && body.rect.clipped(world) == body.rect,
                        "a body is outside the world"));
    SCREE_TRY(in.expect(body.crusher != 0 || !just_crushed, "a body is crushed by nothing"));
    SCREE_TRY(check_size("a saved body's size", body.size));

    if (in.version() >= 2) {
        SCREE_TRY(load_motion_state(in, body, kept));
    } else if (const auto start = in.get<Point>(); start != body.rect.corner()) {
        const Offset back{std::int64_t{start.x} - body.rect.x0,
                          std::int64_t{start.y} - body.rect.y0};
        SCREE_TRY(in.expect(body.is_platform() && world.contains(body.rect.moved_far(back)),
                            "a body has made an impossible move"));
        old_moves.push_back({Obstacle::of_body(body.rect.moved(back), id, body.obstacle().shape),
                             {-back.x, -back.y}});
        kept.last_move = clock_;
    }
    reserve(body);
    insert(body, kept, data);
    if (body.crusher != 0) {
        crushed_.push_back(id);
    }
    if (body.is_off_carrier) {
        off_carrier_.push_back(id);
    }
    return {};
}

Status BodyStore::load_motion_state(ByteReader& in, Body& body, BodyDetails& kept) const {
    const auto flag = [&] {
        bool value = false;
        in.flag(value);
        return value;
    };
    in(body.footing_bits);
    body.swept = flag();
    body.is_off_carrier = flag();
    MoveNumber carrier_since = 0;
    MoveNumber last_move = 0;
    in(carrier_since, last_move, kept.remainder, kept.crushed_through);
    body.ignores_one_way = flag();
    if (flag()) {
        in(kept.passed);
    }
    kept.last_dy = in.version() >= 3 ? in.get<std::int32_t>() : 0;
    body.carrier_since = frame_start_ + carrier_since;
    kept.last_move = frame_start_ + last_move;
    SCREE_TRY(in.expect(body.footing() <= Footing::none, "a body has an unknown footing"));
    return in.expect(std::max(carrier_since, last_move) <= move_count() &&
                         std::abs(kept.remainder.x) <= 1 && std::abs(kept.remainder.y) <= 1,
                     "a body has made an impossible move");
}

void BodyStore::transfer(SnapshotStream& stream) {
    bodies_.transfer(stream, details_, live_ids_, user_data_);
    stream(crushed_, to_snap_, off_carrier_, clock_, frame_start_);
    crossings_.transfer(stream);
}

} // namespace scree::detail
