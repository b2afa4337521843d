#include "items/step/flagged_items.hpp"

#include "base/hints.hpp"
#include "items/step/floor_runs.hpp"

#include <algorithm>
#include <span>

namespace scree::detail {

void FlaggedItems::play() {
    // The lanes that fill the last vector are off the map, where the kernel gives up at once.
    for (std::size_t at = count_; at % widest_lanes != 0; ++at) {
        lanes_.x[at] = lanes_.y[at] = -max_coordinate;
        lanes_.vx[at] = lanes_.vy[at] = 0;
    }
    // Nearly all of them will be diverted, and need their record by the time that is known.
    for (const Origin& origin : std::span(origins_).first(count_)) {
        store_->prefetch_record(origin.page->slot(origin.lane));
    }
    const Kind& kind = job_->kind;
    ContactEnds ends;
    if (kind.is_shot()) { // The kernel reports no hits.
        std::fill_n(ends.ends, count_, static_cast<std::int32_t>(ContactEnd::undecided));
    } else {
        scene_->world->kernels().collide(job_->contact, lanes_, count_, ends);
    }

    // By ContactEnd. The first is for `undecided`, and the general path replaces it below.
    static constexpr std::array outcomes{Outcome::flew_freely, Outcome::flew_freely,
                                         Outcome::diverted, Outcome::slides, Outcome::sleeps};
    std::array<std::uint8_t, capacity> undecided;
    std::size_t left = 0;
    for (std::size_t at = 0; at < count_; ++at) {
        origins_[at].outcome = outcomes[static_cast<std::size_t>(ends.ends[at])];
        undecided[left] = static_cast<std::uint8_t>(at);
        left += static_cast<ContactEnd>(ends.ends[at]) == ContactEnd::undecided ? 1U : 0U;
    }

    std::array<GeneralItem, capacity> items;
    for (std::size_t index = 0; index < left; ++index) {
        const std::size_t at = undecided[index];
        const Origin& origin = origins_[at];
        items[index] = {&origin.page->labels->ids[origin.lane],
                        Rect::at(origin.corner, kind.size),
                        {lanes_.vx[at], lanes_.vy[at]},
                        job_->gait.medium,
                        {},
                        nullptr};
    }
    take_general_path(*scene_, {job_->own_kind, job_->gait.medium, &kind, &job_->contact},
                      {items.data(), left}, job_->targets, *hits_);
    for (std::size_t index = 0; index < left; ++index) {
        const std::size_t at = undecided[index];
        const GeneralItem& item = items[index];
        lanes_.x[at] = item.box.x0;
        lanes_.y[at] = item.box.y0;
        lanes_.vx[at] = item.velocity.x;
        lanes_.vy[at] = item.velocity.y;
        origins_[at].medium = item.medium;
        origins_[at].outcome = item.outcome;
        origins_[at].magnet = item.magnet;
    }
}

void FlaggedItems::write_back(const Origin& origin, Point corner, Vec2 velocity) {
    const Kind& kind = job_->kind;
    FlightPage& page = *origin.page;
    const std::uint32_t slot = page.slot(origin.lane);
    page.set_motion(origin.lane, corner, velocity);
    page.diverted.insert(origin.lane);
    store_->note_previous(slot, kind.center_of(origin.corner));

    Gait gait{.medium = origin.medium};
    std::optional<FloorRun> run;
    if (stays_awake_and_free(origin.outcome)) {
        if (origin.outcome == Outcome::slides && origin.medium == job_->gait.medium &&
            kind.def.hits == 0) {
            run = find_run(*scene_->world, scene_->mask->marks(), kind, Rect::at(corner, kind.size),
                           velocity.x, gait);
        }
        if (gait == page.gait) {
            if (run) {
                page.set_run(origin.lane, *run);
            }
            return;
        }
    }
    prefetch(&page.labels->user_data[origin.lane]); // Another item will fill its place.

    // Written in place, since copying a struct that was just filled in stalls the CPU.
    Transition& transition = transitions_->emplace_back();
    transition.magnet = origin.magnet;
    transition.center = kind.center_of(corner);
    transition.slot = slot;
    transition.gait = gait;
    transition.outcome = origin.outcome;
    if (run) {
        transition.run = *run;
    } else if (origin.outcome == Outcome::sleeps) {
        transition.bin = store_->sleeping().bins().bin_of(kind.center_of(corner));
    }
}

SCREE_NOINLINE SCREE_FLATTEN void FlaggedItems::flush() {
    if (count_ == 0) {
        return;
    }
    play();
    // For an item that flew freely, the flight kernel's result stands. That of a shot was undone.
    const bool was_undone = job_->kind.is_shot();
    std::array<std::uint8_t, capacity> changed;
    std::size_t changed_count = 0;
    for (std::size_t at = 0; at < count_; ++at) {
        const Origin& origin = origins_[at];
        FlightPage& page = *origin.page;
        // What had it flagged may still be among its cells.
        page.recheck.assign(origin.lane, page.runs == nullptr);
        if (was_undone) {
            page.set_motion(origin.lane, {lanes_.x[at], lanes_.y[at]},
                            {lanes_.vx[at], lanes_.vy[at]});
        }
        changed[changed_count] = static_cast<std::uint8_t>(at);
        changed_count += origin.outcome != Outcome::flew_freely || page.runs != nullptr ? 1U : 0U;
    }
    for (std::size_t index = 0; index < changed_count; ++index) {
        // Again, as the burst of prefetches in `play` does not bring them all.
        const Origin& upcoming = origins_[changed[std::min(index + 8, changed_count - 1)]];
        store_->prefetch_record(upcoming.page->slot(upcoming.lane));
        const std::uint8_t at = changed[index];
        write_back(origins_[at], {lanes_.x[at], lanes_.y[at]}, {lanes_.vx[at], lanes_.vy[at]});
    }
    count_ = 0;
}

} // namespace scree::detail
