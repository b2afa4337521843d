#include "items/flight_pass.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace scree::detail {
namespace {

constexpr auto every_lane = [] {
    decltype(FlightPage::recheck) bits{};
    bits.fill(0xFF);
    return bits;
}();

FlightJob job_for(const Kind& kind, const FlightScene& scene) {
    const Lattice& lattice = scene.terrain->lattice();
    const Strips& tiles = scene.terrain->filled();
    const Strips* const marks = scene.watch->marks();
    const bool whole_cells = lattice.x.tile() == 0x10000 && lattice.y.tile() == 0x10000;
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
            .tile_strips = tiles.origin(),
            .extra_strips = marks != nullptr ? marks->origin() : nullptr,
            .circles = nullptr,
            .circle_count = 0};
}

Point center_in(const FlightPage& page, const Kind& kind, std::uint32_t lane) {
    return kind.center_of({page.lanes.x[lane], page.lanes.y[lane]});
}

} // namespace

/// Previous centers on their way to the items' records. Each waits a page for the cache to fetch
/// its slot, and another for its record.
class FlightPass::Notes {
public:
    void add(const std::uint32_t* slot, Point previous) {
        prefetch(slot);
        notes_[added_++ % notes_.size()] = {slot, nullptr, previous};
    }

    void turn_page(ItemStore& store) {
        for (; written_ < fetched_; ++written_) {
            const Note& note = notes_[written_ % notes_.size()];
            store.note_previous(*note.record, note.previous);
        }
        for (; fetched_ < added_; ++fetched_) {
            Note& note = notes_[fetched_ % notes_.size()];
            note.record = &store.table[*note.slot];
            prefetch(note.record);
        }
    }

private:
    struct Note {
        const std::uint32_t* slot;
        ItemRecord* record;
        Point previous;
    };

    std::array<Note, 2 * flight_lanes> notes_;
    std::size_t added_ = 0;
    std::size_t fetched_ = 0;
    std::size_t written_ = 0;
};

void FlightPass::plan(ItemStore& store, const FlightScene& scene) {
    jobs_.clear();
    tasks_.clear();
    for (Kind& kind : store.kinds) {
        if (kind.flying.count > 0) {
            const auto job = static_cast<std::uint32_t>(jobs_.size());
            jobs_.push_back({job_for(kind, scene),
                             scene.watch->circles_for(store.lattice, kind.def.layers), &kind});
            store.flying.for_each_page(kind.flying, [&](std::uint32_t page, std::uint32_t count) {
                tasks_.push_back({page, job, count, 0});
            });
        }
    }
    for (KindJob& planned : jobs_) {
        planned.job.circles = planned.circles.list.data();
        planned.job.circle_count = planned.circles.count;
    }
}

void FlightPass::advance(ItemStore& store, const FlightScene& scene, std::size_t index,
                         Notes& notes) {
    Task& task = tasks_[index];
    const FlightJob& job = jobs_[task.job].job;
    const Kind& kind = *jobs_[task.job].kind;
    FlightPage& page = store.flying.page(task.page);
    const FlightPage& upcoming =
        store.flying.page(tasks_[std::min(index + 1, tasks_.size() - 1)].page);
    prefetch(&upcoming.recheck);

    FlightResult result;
    const std::uint8_t* const recheck =
        (scene.watch->rechecks_all() ? every_lane : page.recheck).data();
    const std::size_t flagged =
        scene.kernels->fly(job, page.lanes, task.count, recheck, upcoming.lanes, result);
    page.recheck = {};

    const std::span<const std::uint8_t> lanes(result.flagged.lanes, flagged);
    notes.turn_page(store);

    const FlightLanes& before = result.before;
    const float* const vx = job.ballistics.upright ? page.lanes.vx : before.vx;
    std::uint32_t leavers = 0;
    for (const std::uint8_t lane : lanes) {
        const Point corner{before.x[lane], before.y[lane]};
        Flyer item{&page.slots[lane], Rect::at(corner, kind.size), {vx[lane], before.vy[lane]}};
        const FlightEnd end = fly_exactly(scene, kind, job.ballistics, item);
        page.set_recheck(lane);
        if (end.flew_freely) {
            continue; // The kernel's result stands.
        }
        notes.add(item.slot, kind.center_of(corner));
        page.lanes.x[lane] = item.box.x0;
        page.lanes.y[lane] = item.box.y0;
        page.lanes.vx[lane] = item.velocity.x;
        page.lanes.vy[lane] = item.velocity.y;
        if (end.fate != Fate::stays) {
            const std::uint32_t magnet = end.magnet != nullptr ? slot_of(end.magnet->id) : 0;
            page.leavers[leavers++] = {lane, static_cast<std::uint32_t>(end.fate) & 0xFU,
                                       magnet & 0xFFFFFU};
            store.sleepers.prefetch_bin(center_in(page, kind, lane));
        }
    }

    task.leavers = leavers;
}

template <std::invocable<const FlightPass::Task&, const FlightPage&, Leaver, Point> Visit>
void FlightPass::for_each_leaver(const ItemStore& store, IndexRange range, Visit visit) const {
    for (const Task& task : std::span(tasks_).subspan(range.first, range.end - range.first)) {
        const FlightPage& page = store.flying.page(task.page);
        for (std::uint32_t left = task.leavers; left-- > 0;) {
            visit(task, page, page.leavers[left],
                  center_in(page, *jobs_[task.job].kind, page.leavers[left].lane));
        }
    }
}

SCREE_FLATTEN void FlightPass::move_leavers(ItemStore& store, IndexRange range) {
    for_each_leaver(
        store, range, [&](const Task& task, const FlightPage& page, Leaver leaver, Point center) {
            Kind& kind = *jobs_[task.job].kind;
            const std::uint32_t slot = page.slots[leaver.lane];
            const std::uint32_t location = task.page * store.flying.lanes + leaver.lane;
            const auto fate = static_cast<Fate>(leaver.fate);
            if (fate == Fate::sleeps) {
                store.sleepers.reserve_one();
                store.detach_flying(kind, location);
                store.put_asleep(slot, center);
            } else if (fate == Fate::chases) {
                store.chasing.reserve(1, 1);
                store.detach_flying(kind, location);
                store.put_chasing(slot, center, store.magnets.registry.slots()[leaver.magnet_slot]);
            } else {
                store.end(slot, fate == Fate::buried ? ItemEvent::Type::buried
                                                     : ItemEvent::Type::left_map);
            }
        });
}

void FlightPass::run(ItemStore& store, const FlightScene& scene, ThreadPool& pool) {
    plan(store, scene);
    auto work = [&](IndexRange range) {
        Notes notes;
        for (std::size_t index = range.first; index < range.end; ++index) {
            advance(store, scene, index, notes);
        }
        notes.turn_page(store);
        notes.turn_page(store);
    };
    auto finish = [&](IndexRange range) {
        for_each_leaver(store, range, [&](const Task&, const FlightPage&, Leaver, Point center) {
            store.sleepers.prefetch_top(center);
        });
        move_leavers(store, range);
    };
    // A share fits the L2 cache.
    pool.run({tasks_.size(), 32, Callback<IndexRange>::to(work), Callback<IndexRange>::to(finish)});
}

} // namespace scree::detail
