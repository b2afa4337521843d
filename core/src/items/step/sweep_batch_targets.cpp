// The part of SweepBatch that finds the targets on shots' free paths, and hits them.

#include "base/scope_exit.hpp"
#include "items/step/sweep_batch.hpp"
#include "items/store/pick_lanes.hpp"
#include "kernels/items/ballistics.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {

LaneBits SweepBatch::find_meetings(const FlightPage& page, std::uint32_t count,
                                   const CornerLanes& corners, const LaneBits& unfree,
                                   bool has_glided, FlightRecord& record) {
    FlightFlags& flags = record.flags;
    LaneBits doubtful = flags.marked; // Among them are those that fit no window.
    job_->targets->flag_marked(record.paths, count, doubtful);
    LaneList list;
    const std::span<const std::uint8_t> lanes = lanes_in(doubtful, count, list);
    ShotPaths paths;
    paths.count = lanes.size();
    paths.width = job_->kind.size.x;
    paths.height = job_->kind.size.y;
    for (std::size_t at = 0; at < lanes.size(); ++at) {
        const std::uint8_t lane = lanes[at];
        paths.from.x[at] = corners.x[lane];
        paths.from.y[at] = corners.y[lane];
        paths.to.x[at] = page.lanes.x[lane];
        paths.to.y[at] = page.lanes.y[lane];
    }
    for (std::int32_t* const column : {paths.from.x, paths.from.y, paths.to.x, paths.to.y}) {
        std::fill_n(column + lanes.size(), widest_lanes, 0);
    }
    // A belt may have carried one that has glided.
    const LaneBits bent = has_glided ? unfree : LaneBits{};
    job_->targets->find_near(paths, lanes, bent, substep_->part, near_);
    // The brief sweep leaves any shot that turns, so only the free path must be clear of marks.
    for (const std::uint8_t lane :
         lanes_in(flags.marked, job_->flight.marks.bodies != nullptr ? count : 0, list)) {
        if (!contains(bent, lane) &&
            substep_->mask->is_clear(substep_->world->lattice(), *substep_->magnets,
                                     Rect::at({corners.x[lane], corners.y[lane]}, job_->kind.size),
                                     page.corner(lane))) {
            erase(flags.marked, lane);
        }
    }
    const std::uint8_t bounces = job_->kind.def.bounces_off_bodies ? 0xFF : 0;
    LaneBits meeting = near_.lanes();
    for (std::size_t at = 0; at < sizeof(LaneBits); ++at) {
        const std::uint8_t near = meeting.bytes[at];
        const std::uint8_t is_swept =
            unfree.bytes[at] | flags.flagged.bytes[at] | flags.marked.bytes[at] | bounces;
        meeting.bytes[at] = near & static_cast<std::uint8_t>(~is_swept);
        flags.flagged.bytes[at] |= near & is_swept;
        near_.unlisted.bytes[at] |= near & bounces;
    }
    return meeting;
}

bool SweepBatch::meet(FlightPage& page, std::uint8_t lane, Point start, Vec2 velocity, double until,
                      const NearTargets& near, std::uint32_t near_lane) {
    using One = ScalarLanes;
    const Ballistics& ballistics = job_->flight.ballistics;
    const Flight<One> flight =
        integrate<One>(ballistics, FlightSpan<One>::whole(ballistics), velocity.x, velocity.y);
    const ShotLeg leg{Rect::at(start, job_->kind.size),
                      {{std::lrint(flight.dx), std::lrint(flight.dy)}, 1},
                      {flight.early_vx, flight.early_vy},
                      {flight.vx, flight.vy}};
    Shot shot(volley_, page.labels->ids[lane], page.labels->user_data[lane]);
    shot.expect(&near, near_lane);
    if (!shot.fly(leg, until)) {
        return false;
    }
    page.set_motion(lane, shot.end(), leg.early);
    depart(page, lane, shot.end(), {Outcome::hit, nullptr});
    return true;
}

SCREE_NOINLINE SCREE_FLATTEN void SweepBatch::meet_targets(FlightPage& page,
                                                           std::span<const std::uint8_t> lanes,
                                                           const Starts& starts) {
    const ScopeExit on_failure([&] {
        for (const std::uint8_t lane : lanes) {
            starts.put_back(page, lane);
        }
    });
    for (; !lanes.empty(); lanes = lanes.subspan(1)) {
        const std::uint8_t lane = lanes.front();
        meet(page, lane, {starts.x[lane], starts.y[lane]}, {starts.vx[lane], starts.vy[lane]}, 1,
             near_, lane);
    }
}

// What the brief sweep finishes has kept to its free path.
SCREE_NOINLINE SCREE_FLATTEN void SweepBatch::meet_before_walls(const Queue& queue) {
    const FlightLanes& starts = queue.starts;
    LaneList list;
    for (const std::uint8_t at : lanes_in(queue.near.lanes(), capacity, list)) {
        FlightPage& page = *queue.pages[at];
        const std::uint8_t lane = queue.lanes[at];
        if ((results_[at] & is_unswept) == 0 &&
            meet(page, lane, {starts.x[at], starts.y[at]}, {starts.vx[at], starts.vy[at]},
                 (results_[at] & has_struck) != 0 ? to_double(fractions_[at]) : 1, queue.near,
                 at)) {
            ends_.x[at] = page.lanes.x[lane];
            ends_.y[at] = page.lanes.y[lane];
            results_[at] = has_ended;
        }
    }
}

} // namespace scree::detail
