#include "items/step/item_step.hpp"

#include "base/checks.hpp"
#include "items/step/carry_sleepers.hpp"
#include "items/step/stalling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::detail {
namespace {

/// A substep's path is a straight line, which must stay near the true arc.
constexpr double least_substeps_a_second = 16;

} // namespace

Status check_step(float seconds) {
    return check_range("dt", seconds, 0, 10);
}

void ItemStep::note_change(const TerrainChange& change) {
    if (change.subject == TerrainChange::Subject::platform) {
        terrain_bounds_.reset();
        if (!change.move.motion.is_zero()) {
            mask_.note_platform(change.move.bounds());
        } else if (!change.entered.is_empty()) {
            mask_.note_platform(change.entered);
        }
    }
}

void ItemStep::run(double seconds, ThreadPool& pool) {
    const Ticks ticks = std::llrint(seconds * ticks_per_second);
    const auto substeps =
        static_cast<Ticks>(std::max(std::ceil(seconds * least_substeps_a_second), 1.0));
    hits_.expect_threads(pool.size());
    hits_.collect(*store_, true); // What a failed step has left.
    store_->begin_step();
    targets_.begin_step(*store_);
    const auto share = [&](Ticks done) {
        return static_cast<double>(done) / static_cast<double>(substeps);
    };
    for (Ticks done = 0; done < substeps; ++done) {
        substep(seconds / static_cast<double>(substeps),
                ticks * (done + 1) / substeps - ticks * done / substeps,
                {share(done), share(done + 1)}, pool);
    }
    sleep_stalled(*store_, *world_, store_->timers().now - ticks, found_);
    offer_found_to_magnets();
}

void ItemStep::index_frame() {
    world_->platform_moves().build_index();
    arrivals_.sort();
    world_->tile_edits().build_index();
}

void ItemStep::substep(double seconds, Ticks ticks, StepPart part, ThreadPool& pool) {
    PlatformMoves& moves = world_->platform_moves();
    if (store_->table().size() > 0) {
        index_frame();
    }
    if (store_->sleeping().size() > 0) {
        carry_sleepers(*store_, *world_, found_);
        for (const PlatformMove& move : moves.list()) {
            if (move.earlier == no_index) {
                attract_riders(move);
            }
        }
    }
    attract_sleepers();
    if (!store_->flying().empty()) {
        mask_.update(*world_, *magnets_);
        media_.run(*store_, world_->tiles());
        targets_.prepare(*store_, pool);
        flight_.run(*store_,
                    {world_, store_, magnets_, &mask_, &arrivals_, &hits_, &targets_, no_tiles(),
                     terrain_bounds(), seconds, part},
                    pool);
        hits_.collect(*store_);
        media_.damp_crossings(*store_, *world_, seconds, found_);
        offer_found_to_magnets();
    }
    moves.clear();
    arrivals_.clear();
    world_->tile_edits().clear();
    chase_.run(*store_, *magnets_, *world_, seconds, {&targets_, &hits_, part}, pool);
    hits_.collect(*store_);
    store_->timers().now += ticks;
    store_->expire();
}

// No item falls asleep in a range that would take it. So a sleeper is only looked at when one of
// its deadlines passes, a magnet changes, or a platform carries it.
void ItemStep::attract_sleepers() {
    Timers& timers = store_->timers();
    timers.cooldowns.drain_ended(timers.now,
                                 [&](std::uint64_t magnet) { magnets_->mark_changed(magnet); });
    timers.ages.drain_pickup_delays(timers.now,
                                    [&](std::uint32_t slot) { offer_to_magnets(slot); });
    magnets_->drain_changed([&](const Magnet& magnet) { attract_within(magnet, magnet.bounds); });
}

void ItemStep::attract_riders(const PlatformMove& move) {
    if (const Riders::Group* const group = store_->sleeping().riders().group_at(move.start.body)) {
        const Rect bounds = group->bounds;
        magnets_->for_each_in(bounds, [&](const Magnet& magnet) {
            attract_within(magnet, magnet.bounds.clipped(bounds));
        });
    }
}

SCREE_FLATTEN void ItemStep::attract_within(const Magnet& magnet, const Rect& area) {
    const double range_squared = magnet.range * magnet.range;
    found_.clear();
    store_->sleeping().for_each_near(area, [&](const Sleeper& sleeper) {
        if (world_->lattice().squared_distance(sleeper.center, magnet.center) <= range_squared &&
            store_->kinds()[sleeper.kind].is_attracted_by(magnet.def.attracts)) {
            found_.add(sleeper.slot, sleeper.kind);
        }
    });
    offer_found_to_magnets();
}

void ItemStep::offer_found_to_magnets() {
    store_->change_each(found_.slots, [&](std::uint32_t slot) { offer_to_magnets(slot); });
}

void ItemStep::offer_to_magnets(std::uint32_t slot) {
    if (store_->table()[slot].phase != ItemPhase::asleep) {
        return;
    }
    const Point center = store_->view(slot).center;
    const Kind& kind = store_->kind_of(slot);
    const ItemId id = store_->table()[slot].id_in(slot);
    const auto may_take = [&](const Magnet& magnet) {
        return store_->timers().allow(id, kind, magnet);
    };
    if (const Magnet* magnet = magnets_->puller(center, kind.def.layers, {}, may_take)) {
        store_->start_chase(slot, magnet->id);
    }
}

const OccupancyBitmap* ItemStep::no_tiles() {
    const auto is_ghost = [&](std::uint32_t kind) {
        return store_->kinds()[static_cast<KindIndex>(kind)].def.ghost;
    };
    if (!no_tiles_.is_allocated() && std::ranges::any_of(store_->flying().kinds(), is_ghost)) {
        no_tiles_ = OccupancyBitmap(world_->lattice().map_cells);
        no_tiles_.set_ring();
    }
    return &no_tiles_;
}

Rect ItemStep::terrain_bounds() {
    if (!terrain_bounds_) {
        Rect area = world_->lattice().map;
        world_->for_each_platform([&](const IndexedBox& box) { area = area.joined(box.rect); });
        terrain_bounds_ = area;
    }
    return *terrain_bounds_;
}

} // namespace scree::detail
