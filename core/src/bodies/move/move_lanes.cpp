#include "bodies/move/move_lanes.hpp"

#include "base/hints.hpp"
#include "bodies/move/slide_rules.hpp"

#include <algorithm>
#include <array>

namespace scree::detail {
namespace {

static_assert(hangs_flag == static_cast<int>(Footing::up) &&
              top_down_flag == static_cast<int>(Footing::none));

/// A body that stops some actors, or a swept sensor on the layers that it sees.
struct Neighbour {
    IndexedBox box;
    BodyType type;
};

/// Visits those in `area` that have a say for an actor with these layers, until that returns false.
template <std::predicate<const Neighbour&> Visit>
SCREE_INLINE bool visit_neighbours(const BodyStore& store, const Rect& area, Layers layers,
                                   Layers collides_with, Layers unseen, Visit visit) {
    const auto in = [&](const BoxIndex& index, BoxFilter filter, BodyType type)
                        SCREE_INLINE_LAMBDA {
                            return index.visit(area, filter, [&](const IndexedBox& box) {
                                return visit(Neighbour{box, type});
                            });
                        };
    const CollisionWorld& world = store.world();
    return in(world.actors(), {collides_with, unseen}, BodyType::actor) &&
           in(world.solids(), collides_with, BodyType::solid) &&
           in(world.one_ways(), collides_with, BodyType::one_way) &&
           in(store.crossings().sensors(), layers, BodyType::sensor);
}

/// Whether a body near an actor is only in its way. Lanes know nothing of sensing, of carrying, of
/// crushing, or of a drop that lasts for several moves.
bool is_mere_obstacle(const Neighbour& other, const Body& actor, const ActorJob& job) {
    return other.type != BodyType::sensor && actor.carrier == 0 && actor.crusher == 0 &&
           !(other.type == BodyType::one_way && job.drops_through) &&
           (actor.footing() == Footing::none ||
            actor.rect.gap_to(other.box.rect, floor_side(actor.footing())) != 0);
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
            .nudges = options.corner_nudge > 0,
            .stops = options.response == Response::stop,
            .drops_through = options.drop_through,
            .wants_areas = true,
            .wants_positions = true};
}

void MoveLanes::sweep_tiles(const BodyStore& store, const ActorJob& job, const Vec2* motions,
                            Layers pushed) {
    const std::size_t count = size();
    const std::size_t spare = (widest_lanes - count % widest_lanes) % widest_lanes;
    std::memcpy(lanes_.motions, motions, count * sizeof(Vec2));
    std::memset(lanes_.motions + count, 0, spare * sizeof(Vec2));
    std::memset(lanes_.boxes + count, 0, spare * sizeof(Rect));
    std::fill_n(lanes_.flags + count, spare, 0);
    std::fill_n(lanes_.layers + count, spare, 0);

    may_meet_bodies_ = (((collides_with_ | pushed) & store.world().blocking_layers()) |
                        (layers_ & store.crossings().sensors().layers())) != 0;
    ActorJob asked = job;
    asked.wants_areas = may_meet_bodies_;
    store.world().kernels().sweep_actors(asked, lanes_, count, nullptr);
}

SCREE_NOINLINE SCREE_FLATTEN void MoveLanes::sweep_bodies(const BodyStore& store,
                                                          const ActorJob& job, Layers unseen) {
    if (!may_meet_bodies_) {
        return;
    }
    // Where all the moves together have few bodies near, one search serves them all.
    Rect bounds = nowhere;
    for (std::size_t lane = 0; lane < size(); ++lane) {
        bounds = bounds.joined(area(lane));
    }
    std::array<Neighbour, 4> few;
    std::size_t count = 0;
    const bool are_few = visit_neighbours(store, bounds.clipped(everywhere), layers_,
                                          collides_with_, unseen, [&](const Neighbour& other) {
                                              few[count % few.size()] = other;
                                              return ++count <= few.size();
                                          });

    BodiesNearActors near;
    near.count = 0;
    for (std::size_t lane = 0; count > 0 && lane < size(); ++lane) {
        if (lanes_.outcomes[lane] == unsolved_outcome) {
            continue;
        }
        const Rect around = area(lane);
        const Body& actor = store[ids_[lane].bits()];
        NearBodyList& list = near.lists[near.count];
        list.count = 0;
        const auto add = [&](const Neighbour& other) {
            if (list.count == most_near_bodies || !is_mere_obstacle(other, actor, job)) {
                return false;
            }
            const Rect& rect = other.box.rect;
            list.bodies[list.count++] = {{rect.x0, rect.y0, rect.x1, rect.y1},
                                         other.type == BodyType::one_way};
            return true;
        };
        const auto add_if_near = [&](const Neighbour& other) {
            return !other.box.rect.overlaps(around) ||
                   (other.box.layers &
                    (other.type == BodyType::sensor ? actor.layers : actor.collides_with)) == 0 ||
                   add(other);
        };
        if (are_few ? !std::ranges::all_of(std::span(few).first(count), add_if_near)
                    : !visit_neighbours(store, around, actor.layers, actor.collides_with, unseen,
                                        add)) {
            lanes_.outcomes[lane] = unsolved_outcome;
        } else if (list.count > 0) {
            near.lanes[near.count++] = static_cast<std::uint8_t>(lane);
        }
    }
    if (near.count > 0) {
        store.world().kernels().sweep_actors(job, lanes_, size(), &near);
    }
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
