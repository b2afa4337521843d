#include "items/step/sweep_batch.hpp"

#include "base/hints.hpp"
#include "items/step/settling.hpp"

#include <algorithm>

namespace scree::detail {

void SweepBatch::add(const KindJob& job, FlightPage& page, std::span<const std::uint8_t> lanes,
                     const CornerLanes& corners, const float* vx, const float* vy) {
    if (&job != job_) {
        flush();
        job_ = &job;
    }
    const ItemId* const ids = page.labels->ids.data();
    for (std::size_t left = lanes.size(); left > 0;) {
        std::size_t at = count_;
        for (const std::size_t end = std::min(capacity, at + left); at < end; ++at) {
            const std::uint8_t lane = lanes[--left];
            starts_.x[at] = corners.x[lane];
            starts_.y[at] = corners.y[lane];
            starts_.vx[at] = vx[lane];
            starts_.vy[at] = vy[lane];
            pages_[at] = &page;
            page_lanes_[at] = lane;
            ids_[at] = ids + lane;
        }
        if ((count_ = at) == capacity) {
            flush();
        }
    }
}

SCREE_NOINLINE void SweepBatch::flush() {
    if (count_ == 0) {
        return;
    }
    const auto copy = [&](const auto* from, auto* to) {
        std::fill_n(std::copy_n(from, count_, to), widest_lanes, 0);
    };
    copy(starts_.x, lanes_.x);
    copy(starts_.y, lanes_.y);
    copy(starts_.vx, lanes_.vx);
    copy(starts_.vy, lanes_.vy);
    // Most of those that grip or end will leave, and be looked up by their ids.
    if (job_->flight.is_shot || job_->flight.rules.surface.grip > 0) {
        std::for_each_n(ids_.begin(), count_, prefetch);
    }

    const PathWatcher::Batch batch{ids_.data(), &starts_, fates_.data(), hits_};
    PathWatcher watcher(*substep_, *job_, &batch);
    substep_->world->kernels().sweep_items(job_->flight, watcher.callbacks(), lanes_, count_,
                                           results_.data());
    counts_->swept += count_;
    counts_->unlisted_legs += watcher.unlisted_legs();

    std::array<std::uint8_t, capacity> unsettled;
    std::size_t unsettled_count = 0;
    const std::int32_t always = job_->rises ? 1 : 0;
    for (std::size_t at = 0; at < count_; ++at) {
        pages_[at]->set_motion(page_lanes_[at], {lanes_.x[at], lanes_.y[at]},
                               {lanes_.vx[at], lanes_.vy[at]});
        unsettled[unsettled_count] = static_cast<std::uint8_t>(at);
        unsettled_count += (results_[at] | always) != 0 ? 1U : 0U;
    }
    count_ = 0;
    for (const std::uint8_t at : std::span(unsettled).first(unsettled_count)) {
        depart(at);
    }
}

void SweepBatch::depart(std::size_t index) {
    const Kind& kind = job_->kind;
    const auto item_in = [&](const FlightLanes& lanes) {
        return FlyingItem{ids_[index],
                          Rect::at({lanes.x[index], lanes.y[index]}, kind.size),
                          {lanes.vx[index], lanes.vy[index]}};
    };
    const bool is_watched = (results_[index] & was_watched) != 0;
    counts_->watched += is_watched ? 1 : 0;
    PathWatcher::Fate fate =
        is_watched ? fates_[index] : PathWatcher::Fate{Outcome::flies, nullptr};
    FlyingItem item = item_in(lanes_);
    if (fate.outcome == Outcome::flies) {
        fate.outcome = settle(*substep_, *job_, item_in(starts_), results_[index], item);
        pages_[index]->set_motion(page_lanes_[index], item.box.corner(), item.velocity);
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
