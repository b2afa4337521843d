#include "bodies/move/move_lanes.hpp"

#include "base/hints.hpp"
#include "bodies/move/slide_rules.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace scree::detail {
namespace {

static_assert(hangs_flag == static_cast<int>(Footing::up) &&
              top_down_flag == static_cast<int>(Footing::none));

/// Calls `visit(index, filter, type)` for the bodies that stop an actor with these layers, and for
/// the swept sensors that see it, until that returns false.
template <std::predicate<const BoxIndex&, BoxFilter, BodyType> Visit>
SCREE_INLINE bool for_each_index(const BodyStore& store, Layers layers, Layers collides_with,
                                 Layers unseen, Visit visit) {
    const CollisionWorld& world = store.world();
    return visit(world.actors(), {collides_with, unseen}, BodyType::actor) &&
           visit(world.solids(), collides_with, BodyType::solid) &&
           visit(world.one_ways(), collides_with, BodyType::one_way) &&
           visit(store.crossings().sensors(), layers, BodyType::sensor);
}

/// Whether a body near an actor is only in its way. Lanes know nothing of sensing, of carrying, of
/// crushing, or of a drop that lasts for several moves.
bool is_mere_obstacle(const Rect& other, BodyType type, const Body& actor, const ActorJob& job) {
    if (actor.is_agent) {
        return true; // Its own moves keep none of those.
    }
    return type != BodyType::sensor && actor.carrier == 0 && actor.crusher == 0 &&
           !(type == BodyType::one_way && job.drops_through) &&
           (actor.footing() == Footing::none ||
            actor.rect.gap_to(other, floor_side(actor.footing())) != 0);
}

/// Returns false if those in `area` are too many for a lane, or more than obstacles.
bool list_near(const BodyStore& store, const Body& actor, const Rect& area, const ActorJob& job,
               Layers unseen, NearBodyList& list) {
    list.count = 0;
    const auto list_from = [&](const BoxIndex& index, BoxFilter filter, BodyType type) {
        return index.visit(area, filter, [&](const IndexedBox& box) {
            const Rect& rect = box.rect;
            if (type == BodyType::sensor && rect.contains(area)) {
                return true;
            }
            if (list.count == most_near_bodies || !is_mere_obstacle(rect, type, actor, job)) {
                return false;
            }
            list.bodies[list.count++] = {{rect.x0, rect.y0, rect.x1, rect.y1},
                                         type == BodyType::one_way};
            return true;
        });
    };
    return for_each_index(store, actor.is_agent ? 0 : actor.layers, actor.collides_with, unseen,
                          list_from);
}

} // namespace

ActorJob actor_job(const BodyStore& store, const MoveOptions& options) {
    const auto job_of = [](const Axis& axis) {
        return AxisJob{axis.subpixels_per_unit(), axis.subpixel(), axis.origin()};
    };
    const Lattice& lattice = store.lattice();
    const auto reach = [&](float distance) {
        return std::min(static_cast<float>(assist_reach(lattice.y, distance)), no_place);
    };
    return {.tiles = store.world().tiles().job(),
            .x = job_of(lattice.x),
            .y = job_of(lattice.y),
            .aspect = aspect_of(lattice),
            .floor_snap = reach(options.floor_snap),
            .step_up = reach(options.step_up),
            .steepest = steepest_rise(lattice, options),
            .nudges = options.corner_nudge > 0,
            .stops = options.response == Response::stop,
            .drops_through = options.drop_through,
            .reads_boxes = true,
            .wants_areas = true,
            .wants_positions = true};
}

void MoveLanes::set_motions(const Vec2* motions) {
    const std::size_t count = size();
    const std::size_t spare = (widest_lanes - count % widest_lanes) % widest_lanes;
    std::memcpy(lanes_.motions, motions, count * sizeof(Vec2));
    std::memset(lanes_.motions + count, 0, spare * sizeof(Vec2));
    std::memset(lanes_.boxes + count, 0, spare * sizeof(Rect));
    std::fill_n(lanes_.flags + count, spare, 0);
    std::fill_n(lanes_.layers + count, spare, 0);
}

void MoveLanes::sweep_tiles(const BodyStore& store, const ActorJob& job, Layers pushed) {
    may_meet_bodies_ = (((collides_with_ | pushed) & store.world().blocking_layers()) |
                        (layers_ & store.crossings().sensors().layers())) != 0;
    ActorJob asked = job;
    asked.wants_areas = may_meet_bodies_;
    store.world().kernels().sweep_actors(asked, lanes_, size_, nullptr);
}

MoveLanes::LaneWords MoveLanes::marked_lanes(const BodyStore& store, Layers unseen) const {
    const std::size_t count = size();
    LaneWords marked{};
    const auto test_marks = [&](const CellMarks& marks) {
        for (std::size_t first = 0; first < count; first += 64) {
            std::uint64_t found = 0;
            SCREE_UNROLL
            for (std::size_t lane = std::min(first + 64, count); lane > first; --lane) {
                found = 2 * found + std::uint64_t{marks.has(lanes_.mark_bits[lane - 1])};
            }
            marked[first / 64] |= found;
        }
    };
    for_each_index(store, layers_, collides_with_, unseen,
                   [&](const BoxIndex& index, BoxFilter filter, BodyType) {
                       index.for_each_marks(filter, test_marks);
                       return true;
                   });

    return marked;
}

SCREE_NOINLINE SCREE_FLATTEN void MoveLanes::list_bodies(const BodyStore& store,
                                                         const ActorJob& job, Layers unseen,
                                                         std::size_t lane, const Body& actor,
                                                         BodiesNearActors& near) {
    NearBodyList& list = near.lists[near.count];
    if (lanes_.outcomes[lane] == unsolved_outcome ||
        !list_near(store, actor, area(lane), job, unseen, list) ||
        (list.count > 0 && (lanes_.flags[lane] & ghost_flag) != 0)) {
        lanes_.outcomes[lane] = unsolved_outcome;
    } else if (list.count > 0) {
        near.lanes[near.count++] = static_cast<std::uint8_t>(lane);
    }
}

SCREE_NOINLINE void MoveLanes::sweep_bodies(const BodyStore& store, const ActorJob& job,
                                            Layers unseen) {
    sweep_bodies(store, job, unseen,
                 [&](std::size_t lane) -> const Body& { return store[ids_[lane].bits()]; });
}

// The outcomes are laid out as the flags of a place.
void MoveLanes::write_places(BodyPlace* places) const {
    static_assert(sizeof(BodyPlace) == 12 && offsetof(BodyPlace, on_floor) == 8);
    auto* bytes = reinterpret_cast<std::byte*>(places);
    const std::size_t count = size();
    SCREE_UNROLL
    for (std::size_t lane = 0; lane < count; ++lane, bytes += sizeof(BodyPlace)) {
        std::memcpy(bytes, lanes_.positions[lane], sizeof(Vec2));
        std::memcpy(bytes + sizeof(Vec2), &lanes_.outcomes[lane], sizeof(std::int32_t));
    }
}

} // namespace scree::detail
