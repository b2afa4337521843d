#include "items/step/flight_pass.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"
#include "base/scope_exit.hpp"
#include "items/rules/media.hpp"
#include "items/rules/steering.hpp"
#include "items/rules/surfaces.hpp"

#include <algorithm>
#include <numeric>

namespace scree::detail {
namespace {

CellScale cell_scale(const TileLayer& tiles, Point size, std::int32_t belt_reach) {
    const Lattice& lattice = tiles.lattice();
    const bool is_exact = lattice.x.tile() == BinaryAxis::tile() &&
                          lattice.y.tile() == BinaryAxis::tile() && belt_reach == 0;
    // More than the float conversion can be off by, anywhere in the map.
    const std::int32_t margin = is_exact ? 0 : 256;
    const auto to_cells = [](const Axis& axis) { return 0x1p16 / axis.tile(); };
    const auto extent = [&](const Axis& axis, std::int32_t length) {
        return static_cast<std::int32_t>((length - 1) * to_cells(axis)) + 2 * margin;
    };
    const auto aside = static_cast<std::int32_t>(belt_reach * to_cells(lattice.x));
    const Rect& cells = tiles.filled().cells();
    return {.is_exact = is_exact,
            .to_cells_x = static_cast<float>(to_cells(lattice.x)),
            .to_cells_y = static_cast<float>(to_cells(lattice.y)),
            .margin_x = margin + aside,
            .margin_y = margin,
            .extent_x = extent(lattice.x, size.x) + 2 * aside,
            .extent_y = extent(lattice.y, size.y),
            .least_cell = pack_cell(cells.x0, cells.y0),
            .greatest_cell = pack_cell(cells.x1 - 1, cells.y1 - 1),
            .top_row = lattice.map_cells.y0};
}

/// Without the circles.
MarksJob marks_for(const Substep& substep, const Kind& kind) {
    const Layers layers = kind.def.layers;
    const TileLayer& tiles = substep.world->tiles();
    const Materials& materials = tiles.materials();
    const auto origin_of = [](const OccupancyBitmap* bitmap) {
        return bitmap != nullptr ? bitmap->origin() : nullptr;
    };
    const std::int32_t travel =
        std::min(belt_travel(tiles.lattice(), materials.fastest_belt(), substep.seconds),
                 tiles.lattice().x.tile() / 2);
    const std::uint8_t* const hazards =
        (materials.hazard_layers() & layers) != 0 ? tiles.effects().hazards().origin() : nullptr;
    // A ghost touches no surface.
    const OccupancyBitmap* const effects = kind.def.ghost ? nullptr : tiles.effects_on(layers);
    return {.bodies = origin_of(substep.mask->marks()),
            .materials = effects != nullptr ? effects->origin() : hazards,
            .hazards = hazards,
            .belt_reach =
                materials.fastest_belt() > 0 && effects != nullptr ? travel + belt_trial : 0,
            .circles = nullptr,
            .circle_count = 0};
}

/// Its circles are not yet linked to its FlightJob.
KindJob kind_job(const Substep& substep, const FlightPage& page) {
    const TileLayer& tiles = substep.world->tiles();
    const Lattice& lattice = tiles.lattice();
    const Kind& own = substep.store->kinds()[page.kind];
    const Media media(tiles, own);
    const Kind kind = media.kind_in(page.immersion);
    const Layers layers = own.def.layers;
    const MarksJob marks = marks_for(substep, own);
    const Targets& targets = substep.targets->prepared(own.def.hits);
    TileJob map = tiles.job();
    if (own.def.ghost) {
        map.filled = substep.no_tiles->origin();
        map.shaped = nullptr;
    }
    return {.kind_index = page.kind,
            .own_kind = &own,
            .kind = kind,
            .immersion = page.immersion,
            .has_media = (tiles.materials().medium_layers() & layers) != 0,
            .rises = !page.immersion.is_afloat && media.floats_in(page.immersion.medium),
            .flight = {.ballistics = kind.ballistics(substep.seconds, lattice),
                       .rules = kind.contact_rules(substep.seconds, lattice),
                       .tiles = map,
                       .marks = marks,
                       .cells = cell_scale(tiles, kind.size, marks.belt_reach),
                       .width = kind.size.x,
                       .height = kind.size.y,
                       .layers = layers,
                       .may_hover = kind.sticks() || (!kind.is_upright() && media.may_oppose()),
                       .is_shot = kind.is_shot(),
                       .has_targets = !targets.empty(),
                       .stops_at_impact = kind.stops_at_impact()},
            .circles = substep.mask->circles_for(lattice, own),
            .targets = &targets,
            .steering = steer_job(own, substep.seconds),
            .homing = own.homes() && substep.seconds > 0 ? homing_job(own, substep.seconds, lattice)
                                                         : HomingJob{}};
}

ItemEvent::Type ending_of(Outcome outcome) {
    return outcome == Outcome::hit         ? ItemEvent::Type::hit
           : outcome == Outcome::buried    ? ItemEvent::Type::buried
           : outcome == Outcome::destroyed ? ItemEvent::Type::destroyed
                                           : ItemEvent::Type::left_map;
}

/// By half a substep.
void steer(const Substep& substep, const KindJob& job, FlightPage& page, std::uint32_t count) {
    if (job.steering.turns || job.steering.changes_speed) {
        substep.world->kernels().steer(job.steering, page.lanes, count);
    }
}

SCREE_NOINLINE void home(const Substep& substep, const KindJob& job, FlightPage& page,
                         std::uint32_t count) {
    struct Seekers {
        const ItemStore* store;
        const FlightPage* page;
    } seekers{substep.store, &page};
    HomingJob homing = job.homing;
    if (job.kind.def.pierce > 0) {
        LaneList all;
        std::iota(all.lanes, all.lanes + count, std::uint8_t{0});
        homing.has_pierced = substep.store->pierced().fetch(page, {all.lanes, count});
        homing.context = &seekers;
        homing.may_hit = [](void* context, std::size_t lane, std::uint64_t body) {
            const auto& [store, items] = *static_cast<const Seekers*>(context);
            return store->may_hit(items->slot(static_cast<std::uint32_t>(lane)), body);
        };
    }
    Aims aims;
    job.targets->find_aims(homing, page.lanes, count, aims);
    substep.world->kernels().home(homing, aims, page.lanes, count);
}

void steer_before_flight(const Substep& substep, const KindJob& job, FlightPage& page,
                         std::uint32_t count) {
    if (job.homing.range_squared > 0 && job.flight.has_targets) {
        home(substep, job, page, count);
    }
    steer(substep, job, page, count);
}

/// Pages in a range. A large one is handed over less often, but must fit the L2 cache.
constexpr std::size_t least_range = 16;
constexpr std::size_t greatest_range = 32;

constexpr std::size_t pages_fetched_ahead = 3;

} // namespace

void FlightPass::plan(ItemStore& store, const Substep& substep) {
    jobs_.clear();
    tasks_.clear();
    for (const std::uint32_t index : store.flying().kinds()) {
        const auto kind = static_cast<KindIndex>(index);
        store.for_each_flight_page(kind, [&](FlightPage& page, std::uint32_t count, bool is_top) {
            if (is_top) {
                jobs_.push_back(kind_job(substep, page));
            }
            tasks_.push_back({&page, static_cast<std::uint32_t>(jobs_.size() - 1), count});
        });
    }
    for (KindJob& job : jobs_) {
        job.flight.marks.circles = job.circles.list.data();
        job.flight.marks.circle_count = job.circles.count;
    }
}

void FlightPass::advance(const Substep& substep, TaskRange range) {
    Worker& worker = workers_[range.thread];
    worker.departures.clear();
    SweepBatch batch(substep, worker.departures, substep.hits->list_for(range.thread),
                     worker.counts);
    // The next range is likely another thread's.
    const std::size_t last_own = (workers_.size() > 1 ? range.end : tasks_.size()) - 1;
    for (std::size_t index = range.first; index < range.end; ++index) {
        const Task& task = tasks_[index];
        const FlightPage& upcoming = *tasks_[std::min(index + pages_fetched_ahead, last_own)].page;
        prefetch(&upcoming.labels);
        steer_before_flight(substep, jobs_[task.job], *task.page, task.count);
        batch.add(jobs_[task.job], *task.page, task.count, upcoming);
    }
    batch.flush();
    for (const Task& task : std::span(tasks_).subspan(range.first, range.end - range.first)) {
        steer(substep, jobs_[task.job], *task.page, task.count);
    }
}

SCREE_FLATTEN void FlightPass::apply(ItemStore& store, const Substep& substep, TaskRange range) {
    const std::span<const Departure> departures = workers_[range.thread].departures;
    const ScopeExit compaction([&] {
        for (std::size_t index = range.first; !departures.empty() && index < range.end; ++index) {
            store.compact(*tasks_[index].page);
        }
    });
    store.flying().prefetch_last(*tasks_[range.end - 1].page,
                                 std::min(departures.size(), 2 * flight_lanes));
    // A sleeper's bin misses the cache for its top, and then for the chunk there.
    constexpr std::size_t ahead = 12;
    const SleeperBins& bins = store.sleeping().bins();
    for (std::size_t index = 0; index < departures.size() + 2 * ahead; ++index) {
        if (index < departures.size()) {
            store.prefetch_record(departures[index].item.slot);
            bins.prefetch_bin(
                departures[index].outcome == Outcome::sleeps ? departures[index].target : 0);
        }
        if (index - ahead < departures.size() &&
            departures[index - ahead].outcome == Outcome::sleeps) {
            bins.prefetch_top(departures[index - ahead].target);
        }
        if (index < 2 * ahead) {
            continue;
        }
        const auto& [item, target, outcome] = departures[index - 2 * ahead];
        if (outcome == Outcome::sleeps) {
            store.put_to_sleep(item, target);
        } else if (outcome == Outcome::chases) {
            store.start_chase(item, substep.magnets->id_in(target));
        } else {
            store.end(item, ending_of(outcome));
        }
    }
}

void FlightPass::run(ItemStore& store, const Substep& substep, ThreadPool& pool) {
    plan(store, substep);
    workers_.resize(pool.size());
    for (Worker& worker : workers_) {
        reserve_for(worker.departures, std::min(tasks_.size(), greatest_range) * flight_lanes);
    }
    auto work = [&](TaskRange range) { advance(substep, range); };
    auto finish = [&](TaskRange range) { apply(store, substep, range); };
    const std::size_t range_size =
        std::clamp(tasks_.size() / (8 * pool.size()), least_range, greatest_range);
    pool.run({tasks_.size(), range_size, Callback<TaskRange>::to(work),
              Callback<TaskRange>::to(finish)});
}

PathCounts FlightPass::counts() const {
    PathCounts all;
    for (const auto& [departures, counts] : workers_) {
        all = {all.flown + counts.flown,
               all.glided + counts.glided,
               all.swept_briefly + counts.swept_briefly,
               all.swept + counts.swept,
               all.watched + counts.watched,
               all.unlisted_legs + counts.unlisted_legs};
    }
    return all;
}

} // namespace scree::detail
