#include "items/step/flight_pass.hpp"

#include "kernels/ballistics.hpp"
#include "kernels/lanes/scalar_lanes.hpp"

#include <algorithm>
#include <span>

namespace scree::detail {
namespace {

FlightJob flight_job(const Kind& kind, const FlightScene& scene) {
    const Lattice& lattice = scene.world->lattice();
    const EffectBitmaps* const effects = scene.world->tiles().effects_on(kind.def.layers);
    const OccupancyBitmap& tiles =
        effects != nullptr ? effects->near_or_filled() : scene.world->tiles().filled();
    const OccupancyBitmap* const marks = scene.mask->marks();
    const bool whole_cells =
        lattice.x.tile() == BinaryAxis::tile() && lattice.y.tile() == BinaryAxis::tile();
    // More than the float conversion can be off by, anywhere in the map.
    const std::int32_t margin = whole_cells ? 0 : 256;
    const auto to_cells = [](const Axis& axis) { return 0x1p16 / axis.tile(); };
    const auto extent = [&](const Axis& axis, std::int32_t size) {
        return static_cast<std::int32_t>((size - 1) * to_cells(axis)) + 2 * margin;
    };
    return {.ballistics = kind.ballistics(scene.seconds, lattice),
            .whole_cells = whole_cells,
            .to_cells_x = static_cast<float>(to_cells(lattice.x)),
            .to_cells_y = static_cast<float>(to_cells(lattice.y)),
            .cell_margin = margin,
            .extent_x = extent(lattice.x, kind.size.x),
            .extent_y = extent(lattice.y, kind.size.y),
            .least_cell = pack_cell(tiles.cells().x0, tiles.cells().y0),
            .greatest_cell = pack_cell(tiles.cells().x1 - 1, tiles.cells().y1 - 1),
            .top_row = lattice.map_cells.y0,
            .strip_stride = tiles.stride(),
            .tile_bitmap = tiles.origin(),
            .extra_bitmap = marks != nullptr ? marks->origin() : nullptr,
            .circles = nullptr,
            .circle_count = 0};
}

KindJob kind_job(const FlightScene& scene, const FlightPage& page, const Targets& targets) {
    const Lattice& lattice = scene.world->lattice();
    const Kind kind = scene.store->kind_with(page.kind, {.medium = page.gait.medium});
    const FlightJob flight = flight_job(kind, scene);
    const ContactRules rules = kind.contact_rules(scene.seconds, lattice);
    return {
        &scene.store->kinds()[page.kind],
        kind,
        page.gait,
        flight,
        {flight.ballistics, rules,
         scene.world->tiles().grid_job(scene.mask->marks(), kind.def.layers), kind.size.x,
         kind.size.y, nullptr, 0},
        page.gait.surface == no_material
            ? rules
            : scene.store->kind_with(page.kind, page.gait).contact_rules(scene.seconds, lattice),
        scene.mask->circles_for(lattice, kind.def.layers),
        targets};
}

/// Whether the substep is long enough for gravity to press an item into a level floor. If not, it
/// makes no contact, and so does not slide.
bool presses_on_floor(const Ballistics& ballistics) {
    return integrate<ScalarLanes>(ballistics, FlightSpan<ScalarLanes>::whole(ballistics), 0, 0)
               .dy >= 1;
}

void slide_page(const FlightScene& scene, const KindJob& job, FlightPage& page, std::uint32_t count,
                FlaggedItems& flagged) {
    scene.mask->stale_runs().mark(page, count);
    if (!presses_on_floor(job.contact.ballistics)) {
        page.recheck.fill();
    }
    ContactJob sliding = job.contact;
    sliding.rules = job.slide_rules;
    LaneList list;
    std::size_t left = scene.world->kernels().slide(sliding, page.lanes, *page.runs, count,
                                                    page.recheck.bytes.data(), list);
    page.recheck = {};
    while (left-- > 0) {
        const std::uint8_t lane = list.lanes[left];
        flagged.add(page, lane, page.corner(lane), page.velocity(lane));
    }
}

/// True only if an item that has weight, and whose corner flies between these two, meets nothing.
bool passes_by(const FlightScene& scene, const Kind& kind, Point from, Point to) {
    const Lattice& lattice = scene.world->lattice();
    const Rect start = Rect::at(from, kind.size);
    const Offset motion{std::int64_t{to.x} - from.x, std::int64_t{to.y} - from.y};
    const Rect area = start.swept(motion);
    if (!lattice.map.contains(area) ||
        !scene.world->tiles().is_empty_window(lattice.cells_of(area))) {
        return false;
    }
    if (const EffectBitmaps* const effects = scene.world->tiles().effects_on(kind.def.layers);
        effects != nullptr && effects->near().bits_in(lattice.cells_of(area)) != 0) {
        return false;
    }
    const ProximityMask::Nearby near = scene.mask->nearby(*scene.world, area);
    return !near.platforms && scene.magnets->all_miss(kind.center_of(from), motion, near.magnets);
}

/// Hands on the shots that the kernel has flagged or that pass near a target, highest lane first.
void flag_shots(const KindJob& job, FlightPage& page, std::uint32_t count,
                const FlightResult& result, std::size_t listed, FlaggedItems& flagged) {
    const FlightLanes& before = result.before;
    const float* const vx = job.flight.ballistics.upright ? page.lanes.vx : before.vx;
    LaneSet near;
    for (const std::uint8_t lane : std::span(result.flagged.lanes, listed)) {
        near.insert(lane);
    }
    job.targets.find_near(job.kind.size, before, page.lanes, count, near);
    // Logging a hit may run out of memory, which must not leave any of them past a wall.
    std::array<std::uint8_t, flight_lanes> lanes;
    std::size_t left = 0;
    near.for_each(count, [&](std::uint32_t lane) {
        page.set_motion(lane, {before.x[lane], before.y[lane]}, {vx[lane], before.vy[lane]});
        page.recheck.insert(lane);
        lanes[left++] = static_cast<std::uint8_t>(lane);
    });
    while (left-- > 0) {
        flagged.add(page, lanes[left], page.corner(lanes[left]), page.velocity(lanes[left]));
    }
}

void fly_page(const FlightScene& scene, const KindJob& job, FlightPage& page, std::uint32_t count,
              const FlightPage& upcoming, FlaggedItems& flagged) {
    if (scene.mask->rechecks_all()) {
        page.recheck.fill();
    }
    FlightResult result;
    std::size_t left = scene.world->kernels().fly(
        job.flight, page.lanes, count, page.recheck.bytes.data(), upcoming.lanes, result);
    page.recheck = {};
    if (job.kind.is_shot()) {
        flag_shots(job, page, count, result, left, flagged);
        return;
    }
    const FlightLanes& before = result.before;
    const float* const vx = job.flight.ballistics.upright ? page.lanes.vx : before.vx;
    // Most of the items that marks have flagged only pass a platform or a magnet.
    const bool may_pass_by = scene.mask->marks() != nullptr && !job.kind.is_weightless();
    // The highest lane first, so that no item that leaves is moved to fill another's hole.
    while (left-- > 0) {
        const std::uint8_t lane = result.flagged.lanes[left];
        const Point from{before.x[lane], before.y[lane]};
        if (may_pass_by && passes_by(scene, job.kind, from, page.corner(lane))) {
            page.recheck.insert(lane);
        } else {
            flagged.add(page, lane, from, {vx[lane], before.vy[lane]});
        }
    }
}

ItemEvent::Type ending_of(Outcome outcome) {
    return outcome == Outcome::hit         ? ItemEvent::Type::hit
           : outcome == Outcome::buried    ? ItemEvent::Type::buried
           : outcome == Outcome::destroyed ? ItemEvent::Type::destroyed
                                           : ItemEvent::Type::left_map;
}

/// Pages in a range. A large one is handed over less often, but must fit the L2 cache.
constexpr std::size_t least_range = 32;
constexpr std::size_t greatest_range = 64;
constexpr std::size_t pages_fetched_ahead = 3;

} // namespace

void FlightPass::plan_kind(ItemStore& store, const FlightScene& scene, KindIndex kind,
                           ThreadPool& pool) {
    const Targets targets(*scene.world, store.kinds()[kind].def.hits, store.flying().count(kind),
                          &pool);
    const std::ptrdiff_t first = std::ssize(tasks_);
    std::ptrdiff_t tops = 0;
    store.for_each_flight_page(kind, [&](FlightPage& page, std::uint32_t count) {
        const bool is_top = tops == 0 || page.gait != jobs_.back().gait;
        if (is_top) {
            jobs_.push_back(kind_job(scene, page, targets));
        }
        tasks_.push_back({&page, static_cast<std::uint32_t>(jobs_.size() - 1),
                          static_cast<std::uint16_t>(count), is_top && tops > 0});
        if (is_top) {
            std::rotate(tasks_.begin() + first + tops++, tasks_.end() - 1, tasks_.end());
        }
    });
}

void FlightPass::plan(ItemStore& store, const FlightScene& scene, ThreadPool& pool) {
    jobs_.clear();
    tasks_.clear();
    for (const std::uint32_t kind : store.flying().kinds()) {
        plan_kind(store, scene, static_cast<KindIndex>(kind), pool);
    }
    for (KindJob& job : jobs_) {
        job.flight.circles = job.contact.circles = job.circles.list.data();
        job.flight.circle_count = job.circles.count;
        job.contact.circle_count = job.circles.magnet_count;
    }
}

void FlightPass::advance(ItemStore& store, const FlightScene& scene, bool is_whole_step,
                         TaskRange range) {
    std::vector<Transition>& transitions = transitions_[range.thread].list;
    transitions.clear();
    FlaggedItems flagged(store, scene, transitions, scene.hits->list_for(range.thread));
    const auto boundary = [&](std::size_t index) {
        while (index < tasks_.size() && tasks_[index].joined) {
            ++index;
        }
        return index;
    };
    const std::size_t end = boundary(range.end);
    // The next range is likely another thread's.
    const std::size_t last_own = (transitions_.size() > 1 ? end : tasks_.size()) - 1;
    for (std::size_t index = boundary(range.first); index < end; ++index) {
        const Task& task = tasks_[index];
        FlightPage& page = *task.page;
        flagged.begin(jobs_[task.job]);
        const FlightPage& upcoming = *tasks_[std::min(index + pages_fetched_ahead, last_own)].page;
        prefetch(&upcoming.recheck);
        prefetch(&upcoming.labels);
        if (is_whole_step) {
            page.diverted = {};
        }
        if (page.runs != nullptr) {
            slide_page(scene, jobs_[task.job], page, task.count, flagged);
        } else {
            fly_page(scene, jobs_[task.job], page, task.count, upcoming, flagged);
        }
    }
    flagged.flush();
}

SCREE_FLATTEN void FlightPass::apply(ItemStore& store, std::span<const Transition> transitions) {
    // A sleeper's bin misses the cache for its top, and then for the chunk there.
    constexpr std::size_t ahead = 12;
    const SleeperBins& bins = store.sleeping().bins();
    for (std::size_t index = 0; index < transitions.size() + 2 * ahead; ++index) {
        if (index < transitions.size()) {
            store.prefetch_record(transitions[index].slot);
            bins.prefetch_bin(transitions[index].bin);
        }
        if (index - ahead < transitions.size() &&
            transitions[index - ahead].outcome == Outcome::sleeps) {
            bins.prefetch_top(transitions[index - ahead].bin);
        }
        if (index < 2 * ahead) {
            continue;
        }
        const Transition& item = transitions[index - 2 * ahead];
        if (item.outcome == Outcome::sleeps) {
            store.put_to_sleep(item.slot, item.center, item.bin);
        } else if (stays_awake_and_free(item.outcome)) {
            store.change_gait(item.slot, item.gait, item.run);
        } else if (item.outcome == Outcome::chases) {
            store.start_chase(item.slot, item.center, item.magnet->id);
        } else {
            store.end(item.slot, ending_of(item.outcome));
        }
    }
}

void FlightPass::run(ItemStore& store, const FlightScene& scene, bool is_whole_step,
                     ThreadPool& pool) {
    plan(store, scene, pool);
    transitions_.resize(pool.size());
    for (Transitions& transitions : transitions_) {
        reserve_for(transitions.list, std::min(tasks_.size(), greatest_range + 1) * flight_lanes);
    }
    auto work = [&](TaskRange range) { advance(store, scene, is_whole_step, range); };
    auto finish = [&](TaskRange range) { apply(store, transitions_[range.thread].list); };
    const std::size_t range_size =
        std::clamp(tasks_.size() / (8 * pool.size()), least_range, greatest_range);
    pool.run({tasks_.size(), range_size, Callback<TaskRange>::to(work),
              Callback<TaskRange>::to(finish)});
}

} // namespace scree::detail
