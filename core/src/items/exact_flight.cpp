#include "items/exact_flight.hpp"

#include "items/resting.hpp"
#include "kernels/ballistics.hpp"
#include "kernels/scalar_lanes.hpp"
#include "sweep/overlap.hpp"
#include "sweep/plain_tiles.hpp"
#include "sweep/sweep.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace scree::detail {
namespace {

/// A velocity or a distance in world units.
struct Vector {
    double x;
    double y;

    [[nodiscard]] double along(Normal normal) const { return x * normal.x + y * normal.y; }
    [[nodiscard]] Vector plus(Normal normal, double length) const {
        return {x + normal.x * length, y + normal.y * length};
    }
    [[nodiscard]] Vector times(double share) const { return {x * share, y * share}; }
    [[nodiscard]] Vector without(Normal normal) const { return plus(normal, -along(normal)); }
};

/// A straight piece of an item's path, and its velocity at each end.
struct Leg {
    RoundedMotion motion;
    Vector early;
    Vector late;

    [[nodiscard]] Vector velocity_at(double fraction) const {
        return {early.x + (late.x - early.x) * fraction, early.y + (late.y - early.y) * fraction};
    }
};

/// A surface that the item slides along for the rest of the substep.
struct Guide {
    Normal normal;
    Obstacle obstacle;
    bool is_slope;
};

/// What is known of a leg before any search.
struct Outlook {
    PlainHit plain;
    MagnetHint magnets;

    [[nodiscard]] bool has_magnets() const { return magnets.slot != MagnetHint::none; }

    [[nodiscard]] bool is_plain() const { return plain.type != PlainHit::Type::unknown; }
};

class ExactFlight {
public:
    ExactFlight(const FlightScene& scene, Flyer& item)
        : scene_(&scene), kind_(item.kind),
          item_(&item), velocity_{wide(item.velocity.x), wide(item.velocity.y)},
          seconds_left_(scene.seconds) {}

    [[nodiscard]] Leg free_leg() const {
        const Flight<ScalarLanes> flight = integrated(*item_->ballistics);
        return {Lattice::round_motion(wide(flight.dx), wide(flight.dy)),
                {wide(flight.early_vx), wide(flight.early_vy)},
                {wide(flight.vx), wide(flight.vy)}};
    }

    /// Most legs meet only plain tiles, and the marks say so without a search.
    void look_along(Rect box, Offset motion, Outlook& outlook) const {
        const Terrain& terrain = *scene_->terrain;
        find_plain_hit(terrain, *scene_->kernels, box, motion, outlook.plain);
        outlook.magnets = {};
        if (!outlook.is_plain()) {
            return;
        }
        const Rect area = box.joined(box.moved(motion));
        const Watch::Nearby near = lattice().map.contains(area)
                                       ? scene_->watch->nearby(terrain, area)
                                       : Watch::Nearby{true, {}};
        outlook.magnets = near.magnets;
        if (near.solids) {
            outlook.plain.type = PlainHit::Type::unknown;
        }
    }

    FlightEnd run(Leg& leg, Outlook& outlook) {
        const Ballistics& ballistics = *item_->ballistics;
        Rect& box = item_->box;
        // Short cuts to the commonest ends, which the rest would also reach.
        if (outlook.plain.type == PlainHit::Type::none && ballistics.upright &&
            scene_->store->magnets.all_miss(center(), leg.motion.offset, outlook.magnets)) {
            return {Fate::stays, true, nullptr};
        }
        if (outlook.plain.type == PlainHit::Type::hit && ballistics.upright && kind_->stops_dead &&
            !outlook.has_magnets()) {
            if (outlook.plain.face == Face::top) {
                box = box.moved(leg.motion.offset.scaled(outlook.plain.fraction));
                item_->velocity = {};
                return {Fate::sleeps, false, nullptr};
            }
            if (glance_off(leg, outlook.plain)) {
                return {Fate::stays, false, nullptr};
            }
        }
        return ExactFlight(*scene_, *item_).run_in_full(ballistics, leg, outlook);
    }

private:
    /// An upright item meets a plain wall or ceiling, and falls on. Returns false, with the item
    /// unchanged, unless it then meets nothing and is too fast to rest.
    bool glance_off(const Leg& leg, const PlainHit& hit) {
        const Rect box = item_->box.moved(leg.motion.offset.scaled(hit.fraction));
        const Normal normal = flat_normal(hit.face);
        velocity_ = leg.velocity_at(hit.fraction).without(normal).plus(normal, 0);
        seconds_left_ *= 1 - hit.fraction;
        const Flight<ScalarLanes> flight = integrated(for_time_left(*item_->ballistics));
        const Offset motion = to_steps(path_of(flight)).offset;
        Outlook outlook{};
        look_along(box, motion, outlook);
        if (outlook.plain.type != PlainHit::Type::none || outlook.has_magnets() ||
            std::abs(wide(flight.vx)) + std::abs(wide(flight.vy)) <= kind_->rest_speed) {
            return false;
        }
        item_->box = box.moved(motion);
        item_->velocity = {flight.vx, flight.vy};
        return true;
    }

    SCREE_NOINLINE SCREE_FLATTEN FlightEnd run_in_full(const Ballistics& ballistics, Leg& leg,
                                                       Outlook& outlook) {
        Rect& box = item_->box;
        const Rect start = box;
        if (!outlook.is_plain()) {
            box = scene_->journeys->convey(*scene_->terrain, *scene_->kernels, box);
            outlook.magnets = {};
        }
        if (const Magnet* magnet = outlook.has_magnets() ? puller(outlook.magnets) : nullptr) {
            return {Fate::chases, false, magnet};
        }
        if (!outlook.is_plain() && is_inside(surroundings(), box)) {
            const std::optional<Rect> place = nearest_free_place(surroundings(), box);
            if (!place) {
                return {Fate::buried, false, nullptr};
            }
            box = *place;
        }

        bool flew_freely = box == start;
        // The limit drops the rest of the substep of an item that rattles in a narrow gap.
        for (int legs = 1;; ++legs) {
            const Offset motion = leg.motion.offset;
            const std::optional<SweepHit> hit = hit_for(outlook, motion);
            const Rect to = outlook.is_plain() ? box.moved(motion.scaled(outlook.plain.fraction))
                            : hit              ? advance_to(surroundings(), box, motion, *hit)
                                               : box.moved(motion);
            if (const auto pickup = outlook.has_magnets()
                                        ? crossing(box.offset_to(to), outlook.magnets)
                                        : std::nullopt) {
                box = box.moved(pickup->nearest);
                return {Fate::chases, false, pickup->magnet};
            }
            box = to;
            flew_freely = flew_freely && !hit;
            if (!hit) {
                velocity_ = leg.late;
            }
            if (!hit || !respond(leg, *hit)) {
                break;
            }
            if (legs == 32) {
                rattled_in_place_ = box == start;
                break;
            }
            leg = guided_leg(ballistics);
            look_along(box, leg.motion.offset, outlook);
        }
        item_->velocity = {static_cast<float>(velocity_.x), static_cast<float>(velocity_.y)};
        const bool stopped = has_stopped(ballistics);
        if (stopped) {
            item_->velocity = {};
        }
        const Fate fate = fate_after(stopped, outlook);
        return {fate, flew_freely && !stopped && fate == Fate::stays, nullptr};
    }

    [[nodiscard]] const Lattice& lattice() const { return scene_->terrain->lattice(); }
    [[nodiscard]] Surroundings surroundings() const {
        return {*scene_->terrain, *scene_->kernels, {}};
    }

    [[nodiscard]] std::optional<SweepHit> hit_for(const Outlook& outlook, Offset motion) const {
        const PlainHit& plain = outlook.plain;
        if (!outlook.is_plain()) {
            return first_hit(surroundings(), item_->box, motion);
        }
        if (plain.type == PlainHit::Type::none) {
            return std::nullopt;
        }
        return SweepHit{plain.fraction, scene_->terrain->plain_obstacle(plain.cell), plain.face,
                        false, false};
    }

    [[nodiscard]] Point center() const { return kind_->center_of(item_->box.corner()); }
    [[nodiscard]] SCREE_NOINLINE const Magnet* puller(MagnetHint hint) const {
        return scene_->store->magnets.puller(center(), kind_->def.layers, hint,
                                             [&](const Magnet& magnet) { return heeds(magnet); });
    }

    [[nodiscard]] bool heeds(const Magnet& magnet) const {
        return scene_->store->heeds(*item_->slot, *kind_, magnet);
    }

    [[nodiscard]] SCREE_NOINLINE std::optional<Magnets::Crossing> crossing(Offset path,
                                                                           MagnetHint hint) const {
        return scene_->store->magnets.crossing(center(), path, kind_->def.layers, hint,
                                               [&](const Magnet& magnet) { return heeds(magnet); });
    }

    [[nodiscard]] Flight<ScalarLanes> integrated(const Ballistics& law) const {
        const auto vx = static_cast<float>(velocity_.x);
        const auto vy = static_cast<float>(velocity_.y);
        return law.upright ? integrate<ScalarLanes, true>(law, vx, vy)
                           : integrate<ScalarLanes, false>(law, vx, vy);
    }

    [[nodiscard]] Ballistics for_time_left(Ballistics law) const {
        if (kind_->def.drag > 0) {
            return kind_->ballistics(seconds_left_, lattice());
        }
        const auto share = static_cast<float>(seconds_left_ / scene_->seconds);
        law.kick_x *= share;
        law.kick_y *= share;
        law.reach_x *= share;
        law.reach_y *= share;
        return law;
    }

    [[nodiscard]] Vector path_of(const Flight<ScalarLanes>& flight) const {
        return {wide(flight.dx) * lattice().x.unit(), wide(flight.dy) * lattice().y.unit()};
    }
    [[nodiscard]] RoundedMotion to_steps(Vector path) const {
        return Lattice::round_motion(path.x * lattice().x.steps_per_unit(),
                                     path.y * lattice().y.steps_per_unit());
    }

    /// Free flight for the time that is left, less what points into the guides, less friction.
    [[nodiscard]] Leg guided_leg(const Ballistics& whole) const {
        const Flight<ScalarLanes> flight = integrated(for_time_left(whole));
        Vector path = path_of(flight);
        Vector velocity{wide(flight.vx), wide(flight.vy)};
        const Guide* const guide = keep_outside(path);
        keep_outside(velocity);
        if (guide != nullptr && kind_->friction_rate > 0 && kind_->is_held_by(guide->normal)) {
            const Decay decay = decay_by(kind_->friction_rate * seconds_left_);
            path = path.times(decay.mean);
            velocity = velocity.times(decay.at_end);
        }
        RoundedMotion motion = to_steps(path);
        if (guide != nullptr && guide->is_slope) {
            // Rounding must not turn the leg back into the slope.
            const Rect& box = item_->box;
            const Obstacle& line = guide->obstacle;
            motion.offset.y = line.line_at(line.leading_x(box) + motion.offset.x) -
                              (line.form == Form::floor_slope ? box.y1 : box.y0);
        }
        return {motion, {wide(flight.early_vx), wide(flight.early_vy)}, velocity};
    }

    /// Makes `vector` point into no guide, and returns the one that it then runs along. Between
    /// two that jam it, it becomes zero.
    const Guide* keep_outside(Vector& vector) const {
        bool pressed = false;
        for (std::size_t index = guide_count_; index-- > 0;) {
            if (vector.along(guides_[index].normal) < 0) {
                pressed = true;
                const Vector along = vector.without(guides_[index].normal);
                const double rounding = 1e-9 * (std::abs(vector.x) + std::abs(vector.y));
                if (guide_count_ == 1 || along.along(guides_[1 - index].normal) >= -rounding) {
                    vector = along;
                    return &guides_[index];
                }
            }
        }
        vector = pressed ? Vector{0, 0} : vector;
        return nullptr;
    }

    /// Sets the velocity after a hit. Returns false if the item has stopped dead.
    bool respond(const Leg& leg, const SweepHit& hit) {
        const Normal normal = normal_of(lattice(), hit.obstacle, hit.face);
        const bool grips = kind_->def.friction == 1 && kind_->is_held_by(normal);
        const double fraction = hit.fraction * leg.motion.share;
        const double rebound = kind_->def.bounce > 0 ? rebound_speed(leg, normal, hit.fraction) : 0;
        const Vector at_hit = leg.velocity_at(fraction);
        velocity_ = (grips ? Vector{0, 0} : at_hit.without(normal)).plus(normal, rebound);
        seconds_left_ *= 1 - fraction;
        if (rebound > 0) {
            return true;
        }
        gripped_ = grips;
        if (guide_count_ == guides_.size()) {
            guides_[0] = guides_[--guide_count_];
        }
        guides_[guide_count_++] = {normal, hit.obstacle, hit.face == Face::slope};
        return !grips;
    }

    /// Zero for a bounce that dies out. The speed of impact comes from the distance fallen rather
    /// than the time, so that bouncing never gains energy.
    [[nodiscard]] SCREE_NOINLINE double rebound_speed(const Leg& leg, Normal normal,
                                                      double fraction) const {
        const double before = leg.early.along(normal);
        const double after = leg.late.along(normal);
        const Vector path{static_cast<double>(leg.motion.offset.x) * lattice().x.unit(),
                          static_cast<double>(leg.motion.offset.y) * lattice().y.unit()};
        const double gained = 2 * (after - before) / seconds_left_ * path.along(normal) * fraction;
        const double impact = std::min(std::sqrt(std::max(before * before + gained, 0.0)),
                                       std::max(std::abs(before), std::abs(after)));
        const double pull =
            std::max(-Vector{kind_->down.x, kind_->down.y}.along(normal) * kind_->gravity, 0.0);
        const double slowest = std::max({std::sqrt(2 * pull * kind_->least_hop),
                                         pull * scene_->seconds * 0.51, kind_->rest_speed});
        const double rebound = impact * wide(kind_->def.bounce);
        return rebound >= slowest ? rebound : 0;
    }

    [[nodiscard]] bool has_stopped(const Ballistics& ballistics) const {
        if (kind_->is_weightless()) {
            return is_still<ScalarLanes>(ballistics, item_->velocity.x, item_->velocity.y);
        }
        const double slow = kind_->def.friction > 0 || kind_->def.drag > 0
                                ? kind_->rest_speed
                                : kind_->rest_speed / 1024;
        const bool slowed =
            guide_count_ > 0 && std::abs(velocity_.x) + std::abs(velocity_.y) <= slow;
        return gripped_ ||
               ((slowed || rattled_in_place_) && rests(surroundings(), *kind_, item_->box));
    }

    /// Whether it is past one side of all that there is, and neither flying nor falling back.
    [[nodiscard]] bool is_lost(Vec2 velocity) const {
        const Rect& box = item_->box;
        const Rect& area = scene_->play_area;
        const auto leaves = [](bool before, bool after, float speed, double pull) {
            return (before && speed <= 0 && pull <= 0) || (after && speed >= 0 && pull >= 0);
        };
        return leaves(box.x1 <= area.x0, box.x0 >= area.x1, velocity.x, kind_->down.x) ||
               leaves(box.y1 <= area.y0, box.y0 >= area.y1, velocity.y, kind_->down.y);
    }

    [[nodiscard]] Fate fate_after(bool stopped, const Outlook& outlook) const {
        const bool lost = is_lost(item_->velocity);
        // One that has come into a magnet's range stays, to be taken at the next substep.
        if ((!stopped && !lost) || (outlook.has_magnets() && puller(outlook.magnets) != nullptr)) {
            return Fate::stays;
        }
        return lost ? Fate::left_map : Fate::sleeps;
    }

    const FlightScene* scene_;
    const Kind* kind_;
    Flyer* item_;
    Vector velocity_;
    double seconds_left_;
    std::array<Guide, 2> guides_;
    std::size_t guide_count_ = 0;
    bool gripped_ = false;
    bool rattled_in_place_ = false; ///< It is wedged, whatever its velocity says.
};

} // namespace

// A stage at a time, so that the CPU works on several items at once, and learns early which way
// each branch goes.
SCREE_FLATTEN void fly_exactly(const FlightScene& scene, std::span<Flyer> items) {
    std::array<Leg, max_flyers> legs;
    std::array<Outlook, max_flyers> outlooks;
    for (std::size_t at = 0; at < items.size(); ++at) {
        legs[at] = ExactFlight(scene, items[at]).free_leg();
        scene.watch->prefetch_near(scene.terrain->lattice(), items[at].box);
    }
    for (std::size_t at = 0; at < items.size(); ++at) {
        ExactFlight(scene, items[at])
            .look_along(items[at].box, legs[at].motion.offset, outlooks[at]);
        scene.store->magnets.prefetch_hinted(outlooks[at].magnets);
    }
    for (std::size_t at = 0; at < items.size(); ++at) {
        items[at].end = ExactFlight(scene, items[at]).run(legs[at], outlooks[at]);
    }
}

} // namespace scree::detail
