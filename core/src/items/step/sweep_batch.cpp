#include "items/step/sweep_batch.hpp"

#include "base/hints.hpp"
#include "items/step/settling.hpp"
#include "items/store/pick_lanes.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace scree::detail {

void SweepBatch::add(const KindJob& job, FlightPage& page, std::uint32_t count, FlightFlags& flags,
                     const Starts& starts) {
    if (&job != job_) {
        flush();
        job_ = &job;
    }
    LaneList list;
    if (job.flight.is_shot) {
        const std::span<const std::uint8_t> lanes = lanes_in(flags.flagged, count, list);
        // Logging a hit may run out of memory, which must not leave any shot past a wall.
        for (const std::uint8_t lane : lanes) {
            page.set_motion(lane, {starts.x[lane], starts.y[lane]},
                            {starts.vx[lane], starts.vy[lane]});
        }
        enqueue(full_, page, lanes, starts);
        return;
    }
    if (job.flight.tiles.shaped != nullptr) {
        enqueue(crowded_, page, lanes_in(flags.crowded, count, list), starts);
        std::ranges::transform(flags.flagged.bytes, flags.crowded.bytes, flags.flagged.bytes,
                               std::bit_xor<std::uint8_t>());
    }
    enqueue(brief_, page, lanes_in(flags.flagged, count, list), starts);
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

bool SweepBatch::Queue::add(const Queue& other, std::size_t at) {
    starts.x[count] = other.starts.x[at];
    starts.y[count] = other.starts.y[at];
    starts.vx[count] = other.starts.vx[at];
    starts.vy[count] = other.starts.vy[at];
    pages[count] = other.pages[at];
    lanes[count] = other.lanes[at];
    return ++count == capacity;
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
    // Most of those that grip will leave, and be looked up by their ids.
    const bool grips =
        job_->flight.rules.surface.grip > 0 && job_->flight.marks.materials == nullptr;
    for (std::size_t at = 0; grips && at < queue.count; ++at) {
        prefetch(queue.id(at));
    }
    PathWatcher watcher(*substep_, *job_, nullptr);
    substep_->world->kernels().sweep_briefly(job_->flight, watcher.callbacks(), queue.starts,
                                             queue.count, ends_, results_.data());
    std::array<std::uint8_t, capacity> unswept;
    std::size_t unswept_count = 0;
    for (const std::uint8_t at : write_back(queue)) {
        if ((results_[at] & is_unswept) != 0) {
            unswept[unswept_count++] = at;
        } else {
            depart(queue, at);
        }
    }
    counts_->swept_briefly += std::exchange(queue.count, 0) - unswept_count;

    for (const std::uint8_t at : std::span(unswept).first(unswept_count)) {
        if (full_.add(queue, at)) {
            sweep_fully();
        }
    }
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
    std::array<const ItemId*, capacity> ids;
    for (std::size_t at = 0; at < full_.count; ++at) {
        prefetch(ids[at] = full_.id(at));
    }

    const PathWatcher::Batch batch{ids.data(), &full_.starts, fates_.data(), hits_};
    PathWatcher watcher(*substep_, *job_, &batch);
    substep_->world->kernels().sweep_items(job_->flight, watcher.callbacks(), ends_, full_.count,
                                           results_.data());
    counts_->unlisted_legs += watcher.unlisted_legs();
    for (const std::uint8_t at : write_back(full_)) {
        depart(full_, at);
    }
    counts_->swept += std::exchange(full_.count, 0);
}

std::span<const std::uint8_t> SweepBatch::write_back(const Queue& queue) {
    const std::int32_t always = job_->rises ? 1 : 0;
    const std::size_t count = queue.count;
    std::size_t unsettled = 0;
    for (std::size_t at = 0; at < count; ++at) {
        queue.pages[at]->set_motion(queue.lanes[at], {ends_.x[at], ends_.y[at]},
                                    {ends_.vx[at], ends_.vy[at]});
        unsettled_[unsettled] = static_cast<std::uint8_t>(at);
        unsettled += (results_[at] | always) != 0 ? 1U : 0U;
    }
    return std::span(unsettled_).first(unsettled);
}

void SweepBatch::depart(const Queue& queue, std::size_t index) {
    const Kind& kind = job_->kind;
    const auto item_in = [&](const FlightLanes& lanes) {
        return FlyingItem{queue.id(index),
                          Rect::at({lanes.x[index], lanes.y[index]}, kind.size),
                          {lanes.vx[index], lanes.vy[index]}};
    };
    const bool is_watched = (results_[index] & was_watched) != 0;
    counts_->watched += is_watched ? 1 : 0;
    PathWatcher::Fate fate =
        is_watched ? fates_[index] : PathWatcher::Fate{Outcome::flies, nullptr};
    FlyingItem item = item_in(ends_);
    if (fate.outcome == Outcome::flies) {
        fate.outcome = settle(*substep_, *job_, item_in(queue.starts), results_[index], item);
        queue.pages[index]->set_motion(queue.lanes[index], item.box.corner(), item.velocity);
    }
    if (fate.outcome != Outcome::flies) {
        // Written in place, since copying a struct that was just filled in stalls the CPU.
        Departure& departure = departures_->emplace_back();
        departure.magnet = fate.magnet;
        departure.slot = slot_of(*item.id);
        departure.outcome = fate.outcome;
        if (fate.outcome == Outcome::sleeps) {
            departure.bin =
                substep_->store->sleeping().bins().bin_of(kind.center_of(item.box.corner()));
        }
    }
}

} // namespace scree::detail
