#include "items/step/settling.hpp"

#include "base/hints.hpp"
#include "items/rules/media.hpp"
#include "items/rules/resting.hpp"
#include "items/rules/surfaces.hpp"
#include "items/step/path_watcher.hpp"
#include "kernels/items/ballistics.hpp"
#include "kernels/lanes/scalar_lanes.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

/// Whether an item that has ended its legs slowly has come to rest.
class RestTest {
public:
    RestTest(const Substep& substep, const KindJob& job) : substep_(&substep), job_(&job) {}

    [[nodiscard]] bool has_stopped(const FlyingItem& start, const FlyingItem& item) const {
        return is_jammed(start, item) || rests(item.box);
    }

private:
    /// One more substep from a standstill, which ends nothing.
    struct Trial {
        Rect box;
        bool went_nowhere;
    };

    [[nodiscard]] static bool is_near(const Rect& start, const Rect& end) {
        return start.grown(support_reach, support_reach).contains(end);
    }

    [[nodiscard]] SCREE_NOINLINE Trial try_from(const Rect& box) const {
        FlightLanes lanes;
        std::fill_n(lanes.x, widest_lanes, box.x0);
        std::fill_n(lanes.y, widest_lanes, box.y0);
        std::fill_n(lanes.vx, widest_lanes, 0.0F);
        std::fill_n(lanes.vy, widest_lanes, 0.0F);
        std::array<std::int32_t, widest_lanes> results;
        PathWatcher watcher(*substep_, *job_, nullptr);
        substep_->world->kernels().sweep_fully(job_->flight, watcher.callbacks(), lanes, 1,
                                               results.data());
        const Rect end = Rect::at({lanes.x[0], lanes.y[0]}, job_->kind.size);
        const bool is_still = (results[0] & may_rest) != 0 && lanes.vx[0] == 0 && lanes.vy[0] == 0;
        return {end,
                is_near(box, end) && (is_still || ((results[0] & has_rattled) != 0 && end == box))};
    }

    /// Whether something holds it, if only a corner: it has gone from a standstill to a standstill,
    /// and no further than rounding. One that has shifted must then stay, or go back.
    [[nodiscard]] bool is_jammed(const FlyingItem& start, const FlyingItem& item) const {
        if (start.velocity != Vec2{} || item.velocity != Vec2{} || !is_near(start.box, item.box)) {
            return false;
        }
        if (item.box == start.box) {
            return true;
        }
        const Trial again = try_from(item.box);
        return again.went_nowhere && (again.box == item.box || again.box == start.box);
    }

    [[nodiscard]] bool rests(const Rect& box) const {
        const Hold hold =
            hold_at(CollisionView(*substep_->world, job_->kind.filter()), job_->kind, box);
        return hold == Hold::firm || (hold == Hold::doubtful && !slips_through(box));
    }

    /// Rounding can stop an item a few subpixels short of where a wedge or a slope ends. It then
    /// touches what should hold it, and yet can creep past. One that stays near counts as held.
    [[nodiscard]] bool slips_through(Rect box) const {
        constexpr int max_trials = 16; // It may creep by as little as a subpixel in each.
        constexpr std::int32_t margin = 8 * support_reach; // Well past any jitter of rounding.
        const Rect nearby = box.grown(margin, margin);
        for (int trials = 0; trials < max_trials && nearby.contains(box); ++trials) {
            const Rect next = try_from(box).box;
            if (next == box) {
                return false;
            }
            box = next;
        }
        return !nearby.contains(box);
    }

    const Substep* substep_;
    const KindJob* job_;
};

/// Whether it is past one side of all that there is, and neither flying nor falling back.
bool is_lost(const Rect& area, const Kind& kind, const FlyingItem& item) {
    const Rect& box = item.box;
    const auto leaves = [](bool before, bool after, float speed, double pull) {
        return (before && speed <= 0 && pull <= 0) || (after && speed >= 0 && pull >= 0);
    };
    return leaves(box.x1 <= area.x0, box.x0 >= area.x1, item.velocity.x, kind.down.x) ||
           leaves(box.y1 <= area.y0, box.y0 >= area.y1, item.velocity.y, kind.down.y);
}

} // namespace

Outcome settle(const Substep& substep, const KindJob& job, const FlyingItem& start,
               std::int32_t result, FlyingItem& item) {
    const Kind& kind = job.kind;
    // One that rattles in place has no speed, whatever its velocity says.
    if ((result & has_rattled) != 0 && item.box == start.box) {
        item.velocity = {};
        result |= may_rest;
    }
    const bool stopped =
        (result & is_held) != 0 ||
        (kind.is_weightless()
             ? is_still<ScalarLanes>(job.flight.ballistics, item.velocity.x, item.velocity.y)
             : (result & may_rest) != 0 && RestTest(substep, job).has_stopped(start, item));
    item.velocity = stopped ? Vec2{} : item.velocity;

    Outcome outcome = stopped ? Outcome::sleeps : Outcome::flies;
    if ((result & was_watched) != 0) {
        outcome = is_lost(substep.terrain_bounds, kind, item) ? Outcome::left_map : outcome;
        // One that has come into a magnet's range stays, to be taken at the next substep.
        if (outcome != Outcome::flies &&
            ((stopped && job.flight.marks.materials != nullptr &&
              is_on_running_belt(CollisionView(*substep.world, kind.filter()), kind, item.box)) ||
             puller_of(substep, kind, item) != nullptr)) {
            outcome = Outcome::flies;
        }
    }

    const Media media(substep.world->tiles(), *job.own_kind);
    if (job.rises) {
        media.catch_at_surface(CollisionView(*substep.world, kind.filter()),
                               kind.center_of(start.box.corner()), substep.seconds, item.box,
                               item.velocity);
    }
    // Whether it rests, or is lost, is for the next substep to say if other forces hold there.
    return outcome != Outcome::flies && job.has_media &&
                   media.immersion_at(kind.center_of(item.box.corner()), item.velocity) !=
                       job.immersion
               ? Outcome::flies
               : outcome;
}

} // namespace scree::detail
