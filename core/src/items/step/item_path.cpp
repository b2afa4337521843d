// The definition of a free item's substep. Platforms carry it; a magnet in range takes it; if it is
// inside the terrain it is moved out. Then it follows its path as a series of straight legs, each
// up to the next hit, and last it may fall asleep or be lost. A shot is told of each leg and each
// impact, any of which may end it.
//
// Materials add to that. A belt carries it after the platforms, each surface has its own friction
// and bounce, and a hazard cuts a leg short.

#include "items/step/item_path.hpp"

#include "collision/earliest_hits.hpp"
#include "collision/overlap.hpp"
#include "collision/sweep.hpp"
#include "items/materials/hazards.hpp"
#include "items/materials/surfaces.hpp"
#include "items/resting.hpp"
#include "items/step/carry.hpp"
#include "items/step/floor_runs.hpp"
#include "items/step/leg_lookup.hpp"
#include "items/unbury.hpp"
#include "kernels/item_motion.hpp"
#include "kernels/lanes/scalar_lanes.hpp"

#include <array>
#include <optional>
#include <utility>

namespace scree::detail {
namespace {

using Motion = ItemMotion<ScalarLanes>;

/// A leg, with its motion on the lattice.
struct RoundedLeg {
    Leg<ScalarLanes> exact;
    RoundedMotion motion;
};

RoundedLeg rounded(const Leg<ScalarLanes>& leg) {
    return {leg, Lattice::round_motion(to_double(leg.dx), to_double(leg.dy))};
}

Vector<ScalarLanes> normal_for_item(const ContactRules& rules, const Obstacle& obstacle,
                                    Face face) {
    if (face != Face::slope) {
        const Vec2 normal = flat_normal(face).to_vec2();
        return {normal.x, normal.y};
    }
    return floor_normal<ScalarLanes>(rules, static_cast<float>(obstacle.right_y - obstacle.left_y))
        .times(obstacle.shape == ObstacleShape::floor_slope ? 1 : -1);
}

/// One item's substep.
class ItemPath {
public:
    ItemPath(const FlightScene& scene, const Kind& kind, const ContactJob& job, GeneralItem& item,
             Shot* shot, ContactRules* surface)
        : scene_(&scene), kind_(&kind), job_(&job), item_(&item), shot_(shot), surface_(surface),
          motion_(job.ballistics, surface != nullptr ? *surface : job.rules, item.velocity.x,
                  item.velocity.y),
          view_(*scene.world, kind.filter()), start_(item.box) {}

    Outcome run() {
        if (const PlatformMoves& moves = scene_->world->platform_moves();
            moves.size() > 0 && moves.next_near(item_->box) != no_index) {
            if (const std::optional<Outcome> end = ride_platforms()) {
                return *end;
            }
        }
        if (const std::optional<Outcome> end =
                meets_materials() ? start_among_materials() : std::nullopt) {
            return *end;
        }
        lookup_.magnets = scene_->mask->magnets_at(scene_->world->lattice(), center());
        if ((item_->magnet = puller()) != nullptr) {
            return Outcome::chases;
        }
        diverted_ = item_->box != start_;
        begin_first_leg();
        if (!lookup_.is_decided()) {
            if (shot_ != nullptr && ends_inside()) {
                return Outcome::hit;
            }
            if (!unbury()) {
                return Outcome::buried;
            }
            start_on_slope();
        }
        const std::optional<Outcome> cut_short = follow_legs();
        return cut_short ? *cut_short : finish();
    }

private:
    /// An item that rattles in a narrow gap loses the rest of its substep after so many legs.
    static constexpr int max_legs = 32;

    [[nodiscard]] const CollisionView& view() const { return view_; }
    [[nodiscard]] bool meets_materials() const { return surface_ != nullptr; }
    [[nodiscard]] Point center() const { return kind_->center_of(item_->box.corner()); }

    /// Replays the platforms' moves. A shot reports the first that runs into it.
    SCREE_NOINLINE std::optional<Outcome> ride_platforms() {
        std::optional<Strike> strike;
        const Rect end =
            carry_by_platforms(*scene_->world, *kind_, item_->box,
                               scene_->arrivals->first_move_for(slot_of(*item_->id)),
                               kind_->def.on_terrain != Impact::ignore ? &strike : nullptr);
        if (strike) {
            if (const std::optional<Outcome> ended = carry_to(strike->box)) {
                return ended;
            }
            if (shot_->strike(strike->hit, strike->box, item_->velocity)) {
                return Outcome::hit;
            }
        }
        return carry_to(end);
    }

    /// A belt carries it, and a hazard may end it on that way or where it lies.
    SCREE_NOINLINE std::optional<Outcome> start_among_materials() {
        const std::optional<Belt> belt = Belt::under(view(), *kind_, item_->box);
        return carry_to(belt ? belt->carry(view(), item_->box, rules_on(belt->material).belt_dx)
                             : item_->box);
    }

    /// Targets and hazards count on the straight way there.
    std::optional<Outcome> carry_to(const Rect& end) {
        const Offset way = item_->box.offset_to(end);
        const std::optional<double> hazard = hazard_along(way, 1);
        const std::optional<Rect> hit =
            shot_ != nullptr && !way.is_zero()
                ? shot_->follow({item_->box, {way, 1}, item_->velocity, item_->velocity},
                                hazard.value_or(1))
                : std::nullopt;
        item_->box = hit.value_or(hazard ? item_->box.moved(motion_until(way, *hazard)) : end);
        return hit      ? std::optional(Outcome::hit)
               : hazard ? std::optional(Outcome::destroyed)
                        : std::nullopt;
    }

    [[nodiscard]] std::optional<double> hazard_along(Offset motion, double until) const {
        return meets_materials() &&
                       (scene_->world->tiles().materials().hazard_layers() & kind_->def.layers) != 0
                   ? first_hazard(*scene_->world, kind_->def.layers, item_->box, motion, until)
                   : std::nullopt;
    }

    [[nodiscard]] SCREE_NOINLINE ContactRules rules_on(MaterialIndex surface) const {
        return surface == no_material
                   ? job_->rules
                   : kind_->on_surface(scene_->world->tiles().materials()[surface])
                         .contact_rules(scene_->seconds, view().lattice());
    }

    /// One that terrain ends must not be moved out of it, perhaps to its far side.
    SCREE_NOINLINE bool ends_inside() {
        const std::optional<Obstacle> holder = kind_->def.on_terrain == Impact::end
                                                   ? obstacle_holding(view(), item_->box)
                                                   : std::nullopt;
        return holder &&
               (ends_on_target({}, 0) ||
                shot_->strike(*meeting_with(*holder, item_->box, {}), item_->box, item_->velocity));
    }

    [[nodiscard]] ShotLeg shot_leg(Offset motion) const {
        const Leg<ScalarLanes>& leg = leg_.exact;
        return {item_->box,
                {motion, leg_.motion.share},
                {leg.early.x, leg.early.y},
                {leg.late.x, leg.late.y}};
    }

    SCREE_NOINLINE bool ends_on_target(Offset motion, double until) {
        const std::optional<Rect> end = shot_->follow(shot_leg(motion), until);
        item_->box = end.value_or(item_->box);
        return end.has_value();
    }

    SCREE_NOINLINE bool ends_on_terrain(const SweepHit& hit) {
        const auto fraction = static_cast<float>(hit.fraction * leg_.motion.share);
        return kind_->def.on_terrain != Impact::ignore &&
               hit.obstacle.rect.overlaps(scene_->world->lattice().world) && // Not its edge.
               motion_.is_impact(leg_.exact, normal_for_item(job_->rules, hit.obstacle, hit.face),
                                 fraction) &&
               shot_->strike(hit, item_->box, shot_leg({}).velocity_at(hit.fraction));
    }

    /// Returns false if it is inside the terrain with no way out.
    bool unbury() {
        if (is_inside(view(), item_->box)) {
            const std::optional<Rect> place = nearest_free_place(view(), item_->box);
            if (!place) {
                return false;
            }
            item_->box = *place;
            lookup_.magnets = {};
            diverted_ = true;
        }
        return true;
    }

    /// One that is sliding along a slope goes on, rather than flying a hair's breadth and landing
    /// again.
    void start_on_slope() {
        const std::optional<Obstacle> slope =
            kind_->slides() || (meets_materials() && kind_->falls_straight_down())
                ? slope_under(*scene_->world, kind_->def.layers, item_->box)
                : std::nullopt;
        if (!slope) {
            return;
        }
        if (meets_materials()) {
            *surface_ = rules_on(surface_of(view(), *slope));
        }
        if (const auto normal = normal_for_item(job_->rules, *slope, Face::slope);
            (!meets_materials() || !surface_->grips) && motion_.moves_along(normal)) {
            motion_.start_on(normal);
            slopes_[0] = slope;
            begin_next_leg();
        }
    }

    void begin_first_leg() {
        leg_ = rounded(motion_.first_leg());
        look_up(*scene_, item_->box, leg_.motion.offset, lookup_);
    }

    void begin_next_leg() {
        diverted_ = true;
        bent_ = true;
        leg_ = rounded(motion_.next_leg());
        const Rect& box = item_->box;
        Offset& motion = leg_.motion.offset;
        const std::optional<Obstacle>& slope = slopes_[leg_.exact.along_older ? 1 : 0];
        if (slope && (leg_.exact.along_plane || leg_.exact.along_older ||
                      slope->clearance_gain(motion) < 0)) {
            // Rounding must not turn the leg back into the slope.
            motion.y = slope->line_at(slope->leading_x(box) + motion.x) -
                       (slope->shape == ObstacleShape::floor_slope ? box.y1 : box.y0);
        }
        look_up(*scene_, box, motion, lookup_);
    }

    /// Moves it from hit to hit until its time is up. Returns the outcome if it is picked up or
    /// ended first.
    std::optional<Outcome> follow_legs() {
        Rect& box = item_->box;
        for (int legs = 1;; ++legs) {
            const Offset motion = leg_.motion.offset;
            const std::optional<SweepHit> hit = find_hit();
            const double clear = hit ? hit->fraction : 1;
            const std::optional<double> hazard = hazard_along(motion, clear);
            const Rect to = hazard ? box.moved(motion_until(motion, *hazard))
                            : hit  ? advance_to(view(), box, motion, *hit)
                                   : box.moved(motion);
            if (const auto pickup =
                    lookup_.near_magnet() ? pickup_along(box.offset_to(to)) : std::nullopt) {
                if (shot_ != nullptr && ends_on_target(pickup->nearest, 1)) {
                    return Outcome::hit;
                }
                box = box.moved(pickup->nearest);
                item_->magnet = pickup->magnet;
                return Outcome::chases;
            }
            if (shot_ != nullptr && ends_on_target(motion, hazard.value_or(clear))) {
                return Outcome::hit;
            }
            box = to;
            if (hazard) {
                return Outcome::destroyed;
            }
            if (!hit) {
                velocity_ = leg_.exact.late;
                return std::nullopt;
            }
            if (shot_ != nullptr && ends_on_terrain(*hit)) {
                return Outcome::hit;
            }
            respond(*hit);
            if (gripped_ || legs == max_legs) {
                // One that rattles in place has no speed, whatever its velocity says.
                wedged_ = !gripped_ && box == start_;
                velocity_ = wedged_ ? Vector<ScalarLanes>::zero() : velocity_;
                return std::nullopt;
            }
            begin_next_leg();
        }
    }

    [[nodiscard]] std::optional<SweepHit> find_hit() const {
        const FullTileHit& tiles = lookup_.tiles;
        if (!lookup_.is_decided()) {
            return first_hit(view(), item_->box, leg_.motion.offset);
        }
        if (tiles.type == FullTileHit::Type::none) {
            return std::nullopt;
        }
        return SweepHit{tiles.fraction, scene_->world->full_tile_obstacle(tiles.cell), tiles.face,
                        false, false};
    }

    Motion::Reaction react(const SweepHit& hit) {
        return motion_.respond(leg_.exact, normal_for_item(job_->rules, hit.obstacle, hit.face),
                               static_cast<float>(hit.fraction * leg_.motion.share));
    }

    /// Each hit has the rules of what it meets. Between hits, those of the floor hold.
    SCREE_NOINLINE Motion::Reaction react_to_surface(const SweepHit& hit) {
        const ContactRules floor =
            std::exchange(*surface_, rules_on(surface_met(view(), item_->box, hit)));
        const Motion::Reaction reaction = react(hit);
        if (!reaction.settles ||
            !kind_->is_supported_by(normal_of(view().lattice(), hit.obstacle, hit.face))) {
            *surface_ = floor;
        }
        return reaction;
    }

    void respond(const SweepHit& hit) {
        const Motion::Reaction reaction = meets_materials() ? react_to_surface(hit) : react(hit);
        if (reaction.settles) {
            slopes_ = {hit.face == Face::slope ? std::optional(hit.obstacle) : std::nullopt,
                       slopes_[0]};
        }
        gripped_ = reaction.stops;
        diverted_ = true;
        // A corner can stop it and yet not hold it.
        is_held_ = gripped_ && hit.face != Face::slope && !hit.obstacle.is_slope() &&
                   item_->box.shared_width(hit.obstacle.rect, hit.side()) > 0;
        velocity_ = motion_.velocity();
    }

    Outcome finish() {
        const bool stopped = has_stopped();
        const Vector<ScalarLanes> kept = bent_ ? stored_velocity(velocity_) : velocity_;
        item_->velocity = stopped ? Vec2{} : Vec2{kept.x, kept.y};
        const bool lost = is_lost();
        if (stopped && meets_materials() && is_on_running_belt(view(), *kind_, item_->box)) {
            return Outcome::slides;
        }
        // One that has come into a magnet's range stays, to be taken at the next substep.
        if ((stopped || lost) && puller() == nullptr) {
            return lost ? Outcome::left_map : Outcome::sleeps;
        }
        if (!stopped && leg_.exact.along_plane && motion_.plane().y < 0) {
            return Outcome::slides;
        }
        return diverted_ || stopped ? Outcome::diverted : Outcome::flew_freely;
    }

    [[nodiscard]] bool has_stopped() const {
        if (kind_->is_weightless()) {
            return is_still<ScalarLanes>(job_->ballistics, velocity_.x, velocity_.y);
        }
        return is_held_ || is_jammed() ||
               ((gripped_ || motion_.is_slow(velocity_) || wedged_) && rests());
    }

    [[nodiscard]] bool rests() const {
        const Hold hold = hold_at(view(), *kind_, item_->box);
        return hold == Hold::firm || (hold == Hold::doubtful && !slips_through());
    }

    /// Rounding can stop an item a few subpixels short of where a wedge or a slope ends. It then
    /// touches what should hold it, and yet can creep past. One that stays near counts as held.
    [[nodiscard]] SCREE_NOINLINE bool slips_through() const {
        constexpr int max_trials = 16; // It may creep by as little as a subpixel in each.
        constexpr std::int32_t margin = 8 * support_reach; // Well past any jitter of rounding.
        const Rect nearby = item_->box.grown(margin, margin);
        GeneralItem copy = *item_;
        for (int trials = 0; trials < max_trials && nearby.contains(copy.box); ++trials) {
            const Rect from = copy.box;
            copy.velocity = {};
            goes_nowhere_in_trial(copy);
            if (copy.box == from) {
                return false;
            }
        }
        return !nearby.contains(copy.box);
    }

    /// Whether it has gone from a standstill to a standstill, and no further than rounding.
    [[nodiscard]] bool went_nowhere() const {
        return (gripped_ || bent_) && velocity_.taxicab_length() == 0 &&
               item_->velocity == Vec2{} &&
               start_.grown(support_reach, support_reach).contains(item_->box);
    }

    /// Whether something holds it, if only a corner. One that has shifted must then stay, or go
    /// back.
    [[nodiscard]] bool is_jammed() const {
        return went_nowhere() && (item_->box == start_ || is_jammed_again());
    }

    [[nodiscard]] SCREE_NOINLINE bool is_jammed_again() const {
        GeneralItem copy = *item_;
        return goes_nowhere_in_trial(copy) && (copy.box == item_->box || copy.box == start_);
    }

    /// Moves a copy of the item along the legs of one more substep, and reports no hit.
    bool goes_nowhere_in_trial(GeneralItem& copy) const {
        ContactRules surface = job_->rules;
        ItemPath trial(*scene_, *kind_, *job_, copy, nullptr,
                       meets_materials() ? &surface : nullptr);
        trial.begin_first_leg();
        trial.follow_legs();
        return trial.went_nowhere();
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
            return scene_->store->may_be_taken(*item_->id, *kind_, magnet);
        };
    }
    [[nodiscard]] const Magnet* puller() const {
        return lookup_.near_magnet() ? search_for_puller() : nullptr;
    }
    [[nodiscard]] SCREE_NOINLINE const Magnet* search_for_puller() const {
        return scene_->magnets->puller(center(), kind_->def.layers, lookup_.magnets, may_take());
    }
    [[nodiscard]] SCREE_NOINLINE std::optional<Magnets::Pickup> pickup_along(Offset path) const {
        return scene_->magnets->pickup_along(center(), path, kind_->def.layers, lookup_.magnets,
                                             may_take());
    }

    const FlightScene* scene_;
    const Kind* kind_;
    const ContactJob* job_;
    GeneralItem* item_;
    Shot* shot_;            ///< Null unless the item is a shot.
    ContactRules* surface_; ///< The rules in force. Null if no material acts on it.
    RoundedLeg leg_;
    LegLookup lookup_;
    Motion motion_;
    Vector<ScalarLanes> velocity_{};
    /// Of the latest and the older contact plane.
    std::array<std::optional<Obstacle>, 2> slopes_;
    CollisionView view_;
    Rect start_;
    bool diverted_ = false;
    bool bent_ = false; ///< It has gone on past its first leg.
    bool gripped_ = false;
    bool is_held_ = false;
    bool wedged_ = false;
};

} // namespace

SCREE_NOINLINE SCREE_FLATTEN Outcome run_path(const FlightScene& scene, const Kind& kind,
                                              const ContactJob& job, GeneralItem& item, Shot* shot,
                                              ContactRules* surface) {
    return ItemPath(scene, kind, job, item, shot, surface).run();
}

} // namespace scree::detail
