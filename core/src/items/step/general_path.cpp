// The definition of a free item's substep. Platforms carry it; a magnet in range takes it; if it is
// inside the terrain it is moved out. Then it follows its path as a series of straight legs, each
// up to the next hit, and last it may fall asleep or be lost.

#include "items/step/general_path.hpp"

#include "collision/full_tile_sweep.hpp"
#include "collision/overlap.hpp"
#include "collision/sweep.hpp"
#include "items/resting.hpp"
#include "items/step/carry.hpp"
#include "items/step/item_motion.hpp"

#include <array>
#include <optional>

namespace scree::detail {
namespace {

/// What the bitmaps tell of a leg, without a search.
struct LegLookup {
    FullTileHit tiles;
    bool near_platform;
    MagnetHint magnets;

    /// Whether `tiles` is the whole answer.
    [[nodiscard]] bool is_decided() const {
        return tiles.type != FullTileHit::Type::undecided && !near_platform;
    }
    [[nodiscard]] bool near_magnet() const { return magnets.slot != MagnetHint::none; }
};

void look_up(const FlightScene& scene, Rect box, Offset motion, LegLookup& lookup) {
    sweep_full_tiles(*scene.world, box, motion, lookup.tiles);
    ProximityMask::Nearby near{.platforms = true, .magnets = {}};
    if (lookup.tiles.type != FullTileHit::Type::undecided) {
        if (const Rect area = box.joined(box.moved(motion));
            scene.world->lattice().map.contains(area)) {
            near = scene.mask->nearby(*scene.world, area);
        }
    }
    lookup.near_platform = near.platforms;
    lookup.magnets = near.magnets;
}

ItemMotion motion_of(const FlightScene& scene, const FlaggedItem& item) {
    return {*item.kind, *item.ballistics, scene.world->lattice(), scene.seconds, item.velocity};
}

/// One item's substep, from its first leg and the lookup of that.
class GeneralPath {
public:
    GeneralPath(const FlightScene& scene, FlaggedItem& item, Leg& leg, LegLookup& lookup)
        : scene_(&scene), kind_(item.kind), item_(&item), leg_(&leg), lookup_(&lookup),
          motion_(motion_of(scene, item)), start_(item.box) {}

    FlightEnd run() {
        if (!lookup_->is_decided()) {
            item_->box = carry_by_platforms(*scene_->world, item_->box);
            lookup_->magnets = {};
        }
        if (const Magnet* const magnet = puller()) {
            return {Outcome::chases, false, magnet};
        }
        if (!lookup_->is_decided() && !unbury()) {
            return {Outcome::buried, false, nullptr};
        }
        flew_freely_ = item_->box == start_;
        if (const Magnet* const magnet = follow_legs()) {
            return {Outcome::chases, false, magnet};
        }
        return finish();
    }

private:
    /// An item that rattles in a narrow gap loses the rest of its substep after so many legs.
    static constexpr int max_legs = 32;

    [[nodiscard]] CollisionView view() const { return CollisionView(*scene_->world); }
    [[nodiscard]] Point center() const { return kind_->center_of(item_->box.corner()); }

    /// Returns false if it is inside the terrain with no way out.
    bool unbury() {
        if (!is_inside(view(), item_->box)) {
            return true;
        }
        const std::optional<Rect> place = nearest_free_place(view(), item_->box);
        item_->box = place.value_or(item_->box);
        return place.has_value();
    }

    /// Moves it from hit to hit until its time is up. Returns the magnet that picks it up, if any.
    const Magnet* follow_legs() {
        Rect& box = item_->box;
        for (int legs = 1;; ++legs) {
            const std::optional<SweepHit> hit = find_hit();
            const Rect to = end_of_leg(hit);
            if (const auto pickup =
                    lookup_->near_magnet() ? crossing(box.offset_to(to)) : std::nullopt) {
                box = box.moved(pickup->nearest);
                return pickup->magnet;
            }
            box = to;
            if (!hit) {
                motion_.finish(*leg_);
                return nullptr;
            }
            flew_freely_ = false;
            if (!motion_.respond(*leg_, *hit)) {
                return nullptr;
            }
            if (legs == max_legs) {
                wedged_ = box == start_;
                return nullptr;
            }
            *leg_ = motion_.next_leg(box);
            look_up(*scene_, box, leg_->motion.offset, *lookup_);
        }
    }

    [[nodiscard]] std::optional<SweepHit> find_hit() const {
        const FullTileHit& tiles = lookup_->tiles;
        if (!lookup_->is_decided()) {
            return first_hit(view(), item_->box, leg_->motion.offset);
        }
        if (tiles.type == FullTileHit::Type::none) {
            return std::nullopt;
        }
        return SweepHit{tiles.fraction, scene_->world->full_tile_obstacle(tiles.cell), tiles.face,
                        false, false};
    }

    [[nodiscard]] Rect end_of_leg(const std::optional<SweepHit>& hit) const {
        const Offset motion = leg_->motion.offset;
        return hit ? advance_to(view(), item_->box, motion, *hit) : item_->box.moved(motion);
    }

    FlightEnd finish() {
        item_->velocity = motion_.velocity();
        const bool stopped = has_stopped();
        if (stopped) {
            item_->velocity = {};
        }
        const bool lost = is_lost();
        // One that has come into a magnet's range stays, to be taken at the next substep.
        if ((!stopped && !lost) || puller() != nullptr) {
            return {Outcome::stays, flew_freely_ && !stopped, nullptr};
        }
        return {lost ? Outcome::left_map : Outcome::sleeps, false, nullptr};
    }

    [[nodiscard]] bool has_stopped() const {
        if (kind_->is_weightless()) {
            return is_still<ScalarLanes>(*item_->ballistics, item_->velocity.x, item_->velocity.y);
        }
        // With nothing to slow it, only a speed that is a rounding error counts as none.
        const double slow = kind_->def.friction > 0 || kind_->def.drag > 0
                                ? kind_->rest_speed
                                : kind_->rest_speed / 1024;
        const bool slowed = motion_.is_sliding() && motion_.speed_sum() <= slow;
        return motion_.is_gripped() || ((slowed || wedged_) && rests(view(), *kind_, item_->box));
    }

    /// Whether it is past one side of all that there is, and neither flying nor falling back.
    [[nodiscard]] bool is_lost() const {
        const Rect& box = item_->box;
        const Rect& area = scene_->terrain_bounds;
        const auto leaves = [](bool before, bool after, float speed, double pull) {
            return (before && speed <= 0 && pull <= 0) || (after && speed >= 0 && pull >= 0);
        };
        return leaves(box.x1 <= area.x0, box.x0 >= area.x1, item_->velocity.x, kind_->down.x) ||
               leaves(box.y1 <= area.y0, box.y0 >= area.y1, item_->velocity.y, kind_->down.y);
    }

    [[nodiscard]] auto may_take() const {
        return [this](const Magnet& magnet) {
            return scene_->store->may_be_taken(*item_->slot, *kind_, magnet);
        };
    }
    [[nodiscard]] const Magnet* puller() const {
        return lookup_->near_magnet() ? search_for_puller() : nullptr;
    }
    [[nodiscard]] SCREE_NOINLINE const Magnet* search_for_puller() const {
        return scene_->magnets->puller(center(), kind_->def.layers, lookup_->magnets, may_take());
    }
    [[nodiscard]] SCREE_NOINLINE std::optional<Magnets::Crossing> crossing(Offset path) const {
        return scene_->magnets->crossing(center(), path, kind_->def.layers, lookup_->magnets,
                                         may_take());
    }

    const FlightScene* scene_;
    const Kind* kind_;
    FlaggedItem* item_;
    Leg* leg_;
    LegLookup* lookup_;
    ItemMotion motion_;
    Rect start_;
    bool flew_freely_ = false;
    bool wedged_ = false; ///< It rattled in place, whatever its velocity says.
};

SCREE_NOINLINE SCREE_FLATTEN FlightEnd run_general_path(const FlightScene& scene, FlaggedItem& item,
                                                        Leg& leg, LegLookup& lookup) {
    return GeneralPath(scene, item, leg, lookup).run();
}

/// An upright item meets a wall or ceiling of full tiles, and falls on. Returns false, with the
/// item unchanged, unless it then meets nothing and is too fast to rest.
bool glance_off(const FlightScene& scene, FlaggedItem& item, const Leg& leg,
                const FullTileHit& hit) {
    const Rect box = item.box.moved(motion_until(leg.motion.offset, hit.fraction));
    ItemMotion motion = motion_of(scene, item);
    motion.respond(leg, {hit.fraction, {}, hit.face, false, false});
    const Leg next = motion.next_leg(box);
    motion.finish(next);
    LegLookup lookup{};
    look_up(scene, box, next.motion.offset, lookup);
    if (!lookup.is_decided() || lookup.tiles.type != FullTileHit::Type::none ||
        lookup.near_magnet() || motion.speed_sum() <= item.kind->rest_speed) {
        return false;
    }
    item.box = box.moved(next.motion.offset);
    item.velocity = motion.velocity();
    return true;
}

/// Takes a short cut to the commonest ends, which the general path would also reach.
FlightEnd run_substep(const FlightScene& scene, FlaggedItem& item, Leg& leg, LegLookup& lookup) {
    if (lookup.is_decided() && item.ballistics->upright) {
        const FullTileHit& hit = lookup.tiles;
        if (hit.type == FullTileHit::Type::none) {
            if (scene.magnets->all_miss(item.kind->center_of(item.box.corner()), leg.motion.offset,
                                        lookup.magnets)) {
                return {Outcome::stays, true, nullptr};
            }
        } else if (item.kind->stops_dead && !lookup.near_magnet()) {
            if (hit.face == Face::top) {
                item.box = item.box.moved(motion_until(leg.motion.offset, hit.fraction));
                item.velocity = {};
                return {Outcome::sleeps, false, nullptr};
            }
            if (glance_off(scene, item, leg, hit)) {
                return {Outcome::stays, false, nullptr};
            }
        }
    }
    return run_general_path(scene, item, leg, lookup);
}

} // namespace

// A stage at a time, so that the CPU works on several items at once, and learns early which way
// each branch goes.
SCREE_FLATTEN void take_general_path(const FlightScene& scene, std::span<FlaggedItem> items) {
    std::array<Leg, max_flagged> legs;
    std::array<LegLookup, max_flagged> lookups;
    for (std::size_t at = 0; at < items.size(); ++at) {
        legs[at] = motion_of(scene, items[at]).first_leg();
        scene.mask->prefetch_near(scene.world->lattice(), items[at].box);
    }
    for (std::size_t at = 0; at < items.size(); ++at) {
        look_up(scene, items[at].box, legs[at].motion.offset, lookups[at]);
        scene.magnets->prefetch_hinted(lookups[at].magnets);
    }
    for (std::size_t at = 0; at < items.size(); ++at) {
        items[at].end = run_substep(scene, items[at], legs[at], lookups[at]);
    }
}

} // namespace scree::detail
