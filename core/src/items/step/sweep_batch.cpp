#include "items/step/sweep_batch.hpp"

#include "base/hints.hpp"
#include "items/step/carry_awake.hpp"
#include "items/step/settling.hpp"
#include "items/store/pick_lanes.hpp"

#include <algorithm>
#include <utility>

namespace scree::detail {
namespace {

/// Only those that come to another cell can have left their medium.
void flag_risers(const Lattice& lattice, const Kind& kind, const CornerLanes& from,
                 const FlightLanes& to, std::uint32_t count, LaneBits& flagged) {
    for (std::uint32_t lane = 0; lane < count; ++lane) {
        if (!contains(flagged, lane) &&
            lattice.cell_at(kind.center_of({from.x[lane], from.y[lane]})) !=
                lattice.cell_at(kind.center_of({to.x[lane], to.y[lane]}))) {
            insert(flagged, lane);
        }
    }
}

} // namespace

void SweepBatch::add(const KindJob& job, FlightPage& page, std::uint32_t count,
                     const FlightPage& upcoming) {
    if (&job != job_) {
        flush();
        job_ = &job;
        near_.clear();
        volley_ = {substep_->store, job.own_kind, job.kind_index,
                   job.targets,     hits_,        substep_->part};
        watcher_.emplace(*substep_, job, volley_,
                         PathWatcher::Batch{full_.pages.data(), full_.lanes.data(), &full_.starts,
                                            &full_.near, fates_.data()});
    }
    const Kernels& kernels = substep_->world->kernels();
    CornerLanes later;
    CornerLanes& corners = substep_->part.from == 0 ? page.previous : later;
    FlightRecord record;
    FlightFlags& flags = record.flags = {};
    kernels.fly(job.flight, page.lanes, count, upcoming.lanes, corners, record);
    counts_->flown += count;

    const bool upright = job.flight.ballistics.upright;
    // With fewer flagged, sweeping them costs less than another pass over the page.
    const std::size_t flagged = count_of(flags.flagged);
    const bool glides = upright && flagged * 10 > count;
    const LaneBits unfree = flags.flagged;
    if (glides) {
        kernels.glide(job.flight, watcher_->callbacks(), page.lanes, count, corners, record);
        counts_->glided += flagged - count_of(flags.flagged);
    }
    if (job.rises) {
        flag_risers(substep_->world->lattice(), job.kind, corners, page.lanes, count,
                    flags.flagged);
    }
    const bool coasts = job.flight.ballistics.coasts;
    const Starts starts{corners.x, corners.y,
                        coasts || (upright && !glides) ? page.lanes.vx : record.velocities.x,
                        coasts ? page.lanes.vy : record.velocities.y};
    LaneList list;
    const std::span<const std::uint8_t> meeting =
        job.flight.has_targets
            ? lanes_in(find_meetings(page, count, corners, unfree, glides, record), count, list)
            : std::span<const std::uint8_t>();
    if (job.flight.is_shot) {
        // Logging a hit may run out of memory, which must not leave any shot past a wall.
        for (const std::uint8_t lane : meeting) {
            prefetch(&page.labels->ids[lane]);
            prefetch(&page.labels->user_data[lane]);
        }
        LaneList flagged_list;
        for (const std::uint8_t lane : lanes_in(flags.flagged, count, flagged_list)) {
            starts.put_back(page, lane);
            prefetch(&page.labels->ids[lane]);
            prefetch(&page.labels->user_data[lane]);
        }
        if (job.kind.def.pierce > 0) {
            substep_->store->pierced().fetch(page, meeting);
        }
        meet_targets(page, meeting, starts);
    }
    add_flagged(page, count, flags, starts);
}

void SweepBatch::add_flagged(FlightPage& page, std::uint32_t count, FlightFlags& flags,
                             const Starts& starts) {
    const FlightJob& job = job_->flight;
    LaneList list;
    if (job.marks.bodies != nullptr || job.marks.circle_count > 0) {
        add_marked(page, count, flags, starts);
    }
    if (job.has_targets) {
        for (const std::uint8_t lane : lanes_in(take(flags.flagged, near_.lanes()), count, list)) {
            enqueue_shot(contains(near_.unlisted, lane) ? full_ : brief_, page, lane, starts);
        }
    }
    if (job.tiles.shaped != nullptr) {
        enqueue(crowded_, page, lanes_in(take(flags.flagged, flags.crowded), count, list), starts);
    }
    enqueue(brief_, page, lanes_in(flags.flagged, count, list), starts);
}

// Most paths over a marked cell still miss all that is in it. Of the others, all but the shots are
// carried or pulled here, so that they seldom need the full sweep.
void SweepBatch::add_marked(FlightPage& page, std::uint32_t count, FlightFlags& flags,
                            const Starts& starts) {
    const Point size = job_->kind.size;
    LaneList list;
    const std::span<const std::uint8_t> marked = lanes_in(flags.marked, count, list);
    const Lattice& lattice = substep_->world->lattice();
    const auto path_of = [&](std::uint8_t lane) {
        return Rect::at({starts.x[lane], starts.y[lane]}, size)
            .joined(Rect::at(page.corner(lane), size));
    };
    for (const std::uint8_t lane : marked) {
        if (!contains(flags.flagged, lane)) {
            substep_->mask->prefetch_for(lattice, path_of(lane));
        }
    }
    std::size_t near_count = 0;
    for (const std::uint8_t lane : marked) {
        list.lanes[near_count] = lane;
        const bool is_near = contains(flags.flagged, lane) ||
                             substep_->mask->is_near(lattice, *substep_->magnets, path_of(lane));
        near_count += is_near ? 1U : 0U;
    }
    for (const std::uint8_t lane : std::span(list.lanes, near_count)) {
        erase(flags.flagged, lane);
        FlyingItem item{&page.labels->ids[lane],
                        Rect::at({starts.x[lane], starts.y[lane]}, size),
                        {starts.vx[lane], starts.vy[lane]}};
        if (job_->flight.is_shot) {
            page.set_motion(lane, item.box.corner(), item.velocity);
            enqueue_shot(full_, page, lane, starts);
            continue;
        }
        if (const Fate fate = carry_and_pull(*substep_, *job_, item);
            fate.outcome != Outcome::flies) {
            page.set_motion(lane, item.box.corner(), item.velocity);
            depart(page, lane, item.box.corner(), fate);
        } else if (brief_.add(page, lane, item.box.corner(), item.velocity)) {
            sweep_briefly(brief_);
        }
    }
}

void SweepBatch::enqueue(Queue& queue, FlightPage& page, std::span<const std::uint8_t> lanes,
                         Starts starts) {
    for (std::size_t left = lanes.size(); left > 0;) {
        std::size_t at = queue.count;
        for (const std::size_t end = std::min(capacity, at + left); at < end; ++at) {
            const std::uint8_t lane = lanes[--left];
            queue.starts.x[at] = starts.x[lane];
            queue.starts.y[at] = starts.y[lane];
            queue.starts.vx[at] = starts.vx[lane];
            queue.starts.vy[at] = starts.vy[lane];
            queue.pages[at] = &page;
            queue.lanes[at] = lane;
        }
        if ((queue.count = at) == capacity) {
            &queue == &full_ ? sweep_fully() : sweep_briefly(queue);
        }
    }
}

void SweepBatch::enqueue_shot(Queue& queue, FlightPage& page, std::uint8_t lane,
                              const Starts& starts) {
    queue.near.copy(static_cast<std::uint8_t>(queue.count), near_, lane);
    enqueue(queue, page, {&lane, 1}, starts);
}

void SweepBatch::flush() {
    // A last vector that is half empty costs more than one that is mixed.
    for (std::size_t at = 0; at < crowded_.count; ++at) {
        if (brief_.add(crowded_, at)) {
            sweep_briefly(brief_);
        }
    }
    crowded_.count = 0;
    sweep_briefly(brief_);
    sweep_fully();
}

bool SweepBatch::Queue::add(FlightPage& page, std::uint8_t lane, Point corner, Vec2 velocity) {
    const std::size_t at = count++;
    starts.x[at] = corner.x;
    starts.y[at] = corner.y;
    starts.vx[at] = velocity.x;
    starts.vy[at] = velocity.y;
    pages[at] = &page;
    lanes[at] = lane;
    return at + 1 == capacity;
}

bool SweepBatch::Queue::add(const Queue& other, std::size_t at) {
    near.copy(static_cast<std::uint8_t>(count), other.near, static_cast<std::uint8_t>(at));
    return add(*other.pages[at], other.lanes[at], {other.starts.x[at], other.starts.y[at]},
               {other.starts.vx[at], other.starts.vy[at]});
}

void SweepBatch::Queue::pad() {
    std::fill_n(starts.x + count, widest_lanes, 0);
    std::fill_n(starts.y + count, widest_lanes, 0);
    std::fill_n(starts.vx + count, widest_lanes, 0.0F);
    std::fill_n(starts.vy + count, widest_lanes, 0.0F);
}

SCREE_NOINLINE void SweepBatch::sweep_briefly(Queue& queue) {
    if (queue.count == 0) {
        return;
    }
    queue.pad();
    substep_->world->kernels().sweep_briefly(job_->flight, watcher_->callbacks(), queue.starts,
                                             queue.count, ends_, results_.data(),
                                             fractions_.data());
    if (job_->flight.has_targets) {
        meet_before_walls(queue);
    }
    std::array<std::uint8_t, capacity> unswept;
    std::size_t unswept_count = 0;
    const std::span<const std::uint8_t> unsettled = write_back(queue);
    // Most of these will leave, and be looked up by their ids.
    constexpr std::size_t ahead = 12;
    for (std::size_t index = 0; index < unsettled.size() + ahead; ++index) {
        if (index < unsettled.size()) {
            prefetch(queue.id(unsettled[index]));
        }
        if (index < ahead) {
            continue;
        }
        if (const std::uint8_t at = unsettled[index - ahead]; (results_[at] & is_unswept) != 0) {
            unswept[unswept_count++] = at;
            queue.pages[at]->set_motion(queue.lanes[at], {queue.starts.x[at], queue.starts.y[at]},
                                        {queue.starts.vx[at], queue.starts.vy[at]});
        } else if ((results_[at] & has_struck) != 0) {
            conclude_strike(queue, at);
        } else if (results_[at] != has_ended) {
            conclude(queue, at);
        }
    }

    for (const std::uint8_t at : std::span(unswept).first(unswept_count)) {
        if (full_.add(queue, at)) {
            sweep_fully();
        }
    }
    counts_->swept_briefly += queue.clear() - unswept_count;
}

SCREE_NOINLINE void SweepBatch::sweep_fully() {
    if (full_.count == 0) {
        return;
    }
    full_.pad();
    const std::size_t padded = full_.count + widest_lanes;
    std::copy_n(full_.starts.x, padded, ends_.x);
    std::copy_n(full_.starts.y, padded, ends_.y);
    std::copy_n(full_.starts.vx, padded, ends_.vx);
    std::copy_n(full_.starts.vy, padded, ends_.vy);
    for (std::size_t at = 0; at < full_.count; ++at) {
        prefetch(full_.id(at));
    }
    substep_->world->kernels().sweep_fully(job_->flight, watcher_->callbacks(), ends_, full_.count,
                                           results_.data());
    counts_->unlisted_legs += watcher_->take_unlisted_legs();
    for (const std::uint8_t at : write_back(full_)) {
        conclude(full_, at);
    }
    counts_->swept += full_.clear();
}

std::span<const std::uint8_t> SweepBatch::write_back(const Queue& queue) {
    const std::int32_t always = job_->rises ? 1 : 0;

    const std::size_t count = queue.count;
    std::size_t unsettled = 0;
    for (std::size_t at = 0; at < count; ++at) {
        queue.pages[at]->set_motion(queue.lanes[at], {ends_.x[at], ends_.y[at]},
                                    {ends_.vx[at], ends_.vy[at]});
        unsettled_[unsettled] = static_cast<std::uint8_t>(at);
        // One that has not moved may be jammed.
        const std::int32_t moved =
            (ends_.x[at] ^ queue.starts.x[at]) | (ends_.y[at] ^ queue.starts.y[at]);
        unsettled += (results_[at] | always | (moved == 0 ? 1 : 0)) != 0 ? 1U : 0U;
    }
    return std::span(unsettled_).first(unsettled);
}

SCREE_FLATTEN void SweepBatch::conclude_strike(const Queue& queue, std::size_t at) {
    FlightPage& page = *queue.pages[at];
    const std::uint8_t lane = queue.lanes[at];
    const Point corner{ends_.x[at], ends_.y[at]};
    const auto field = [&](int shift) { return results_[at] >> shift & 0xFF; };
    const Point cell = substep_->world->lattice().cell_at(corner);
    const Obstacle tile = watcher_->tile_at(
        {cell.x + field(struck_column_shift) - 16, cell.y + field(struck_row_shift) - 16});
    (void)Shot(volley_, page.labels->ids[lane], page.labels->user_data[lane])
        .strike(tile, static_cast<Face>(field(struck_face_shift)),
                Rect::at(corner, job_->kind.size), {ends_.vx[at], ends_.vy[at]});
    depart(page, lane, corner, {job_->kind.sticks() ? Outcome::sleeps : Outcome::hit, nullptr});
}

void SweepBatch::conclude(const Queue& queue, std::size_t at) {
    FlightPage& page = *queue.pages[at];
    const std::uint8_t lane = queue.lanes[at];
    const std::int32_t result = results_[at];
    // This is the commonest way to rest. One that had no speed may have rested where it was.
    const bool has_stayed = ends_.x[at] == queue.starts.x[at] && ends_.y[at] == queue.starts.y[at];
    if ((result & ~(has_stayed ? was_at_rest : 0)) == (may_rest | is_held) && !job_->has_media) {
        depart(page, lane, {ends_.x[at], ends_.y[at]}, {Outcome::sleeps, nullptr});
        return;
    }
    const auto item_in = [&](const FlightLanes& lanes) {
        return FlyingItem{queue.id(at),
                          Rect::at({lanes.x[at], lanes.y[at]}, job_->kind.size),
                          {lanes.vx[at], lanes.vy[at]}};
    };
    const bool is_watched = (result & was_watched) != 0;
    counts_->watched += is_watched ? 1 : 0;
    Fate fate = is_watched ? fates_[at] : Fate{Outcome::flies, nullptr};
    FlyingItem item = item_in(ends_);
    if (fate.outcome == Outcome::flies) {
        fate.outcome = settle(*substep_, *job_, item_in(queue.starts), result, item);
        page.set_motion(lane, item.box.corner(), item.velocity);
    } else if (fate.outcome == Outcome::sleeps &&
               puller_of(*substep_, job_->kind, item) != nullptr) {
        // It has stuck in a magnet's range, and is taken at the next substep.
        page.set_motion(lane, item.box.corner(), {});
        return;
    }
    if (fate.outcome != Outcome::flies) {
        depart(page, lane, item.box.corner(), fate);
    }
}

} // namespace scree::detail
