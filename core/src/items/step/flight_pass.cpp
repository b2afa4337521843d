#include "items/step/flight_pass.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace scree::detail {
namespace {

constexpr auto every_lane = [] {
    decltype(FlightPage::recheck) bits{};
    bits.fill(0xFF);
    return bits;
}();

FlightJob job_for(const Kind& kind, const FlightScene& scene) {
    const Lattice& lattice = scene.world->lattice();
    const OccupancyBitmap& tiles = scene.world->tiles().filled();
    const OccupancyBitmap* const marks = scene.mask->marks();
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
            .tile_bitmap = tiles.origin(),
            .extra_bitmap = marks != nullptr ? marks->origin() : nullptr,
            .circles = nullptr,
            .circle_count = 0};
}

/// Pages in a range. A large one is handed over less often, but must fit the L2 cache.
constexpr std::size_t least_range = 32;
constexpr std::size_t greatest_range = 96;
constexpr std::size_t pages_fetched_ahead = 3;

} // namespace

/// Gathers the items that the kernel flags, and takes them down the general path in batches. Short
/// loops over a batch let its cache misses overlap.
class FlightPass::Flagged {
public:
    Flagged(ItemStore& store, const FlightScene& scene, std::vector<Transition>& transitions)
        : store_(&store), scene_(&scene), transitions_(&transitions) {}

    void add(const KindJob& job, FlightPage& page, std::uint32_t lane, Point corner,
             Vec2 velocity) {
        prefetch(&page.slots[lane]);
        items_[count_] = {job.kind,          &job.job.ballistics,
                          &page.slots[lane], Rect::at(corner, job.kind->size),
                          velocity,          {}};
        origins_[count_] = {&page, job.kind->center_of(corner), lane};
        if (++count_ == max_flagged) {
            flush();
        }
    }

    SCREE_NOINLINE void flush() {
        const std::size_t count = std::exchange(count_, 0);
        take_general_path(*scene_, {items_.data(), count});

        // For the others, the kernel's result stands.
        std::array<std::uint8_t, max_flagged> diverted{};
        std::size_t diverted_count = 0;
        for (std::size_t at = 0; at < count; ++at) {
            origins_[at].page->set_recheck(origins_[at].lane);
            diverted[diverted_count] = static_cast<std::uint8_t>(at);
            diverted_count += items_[at].end.flew_freely ? 0U : 1U;
        }
        for (const std::uint8_t at : std::span(diverted.data(), diverted_count)) {
            prefetch(&store_->table()[*items_[at].slot]);
        }
        std::array<Transition, max_flagged> transitions;
        std::size_t transition_count = 0;
        for (const std::uint8_t at : std::span(diverted.data(), diverted_count)) {
            const FlaggedItem& item = items_[at];
            const auto& [page, center, lane] = origins_[at];
            page->set_motion(lane, item.box.corner(), item.velocity);
            store_->note_previous(*item.slot, center);
            transitions[transition_count] = {item.end.magnet,
                                             item.kind->center_of(item.box.corner()), *item.slot,
                                             item.end.outcome};
            transition_count += item.end.outcome != Outcome::stays ? 1U : 0U;
        }
        transitions_->insert(transitions_->end(), transitions.data(),
                             transitions.data() + transition_count);
    }

private:
    struct Origin {
        FlightPage* page;
        Point center;
        std::uint32_t lane;
    };

    ItemStore* store_;
    const FlightScene* scene_;
    std::vector<Transition>* transitions_;
    std::size_t count_ = 0;
    std::array<FlaggedItem, max_flagged> items_;
    std::array<Origin, max_flagged> origins_;
};

void FlightPass::plan(ItemStore& store, const FlightScene& scene) {
    jobs_.clear();
    tasks_.clear();
    store.for_each_flying_kind([&](KindIndex index, const Kind& kind) {
        const auto job = static_cast<std::uint32_t>(jobs_.size());
        jobs_.push_back({job_for(kind, scene),
                         scene.mask->circles_for(store.lattice(), kind.def.layers), &kind});
        store.for_each_flight_page(index, [&](FlightPage& page, std::uint32_t count) {
            tasks_.push_back({&page, job, count});
        });
    });
    for (KindJob& planned : jobs_) {
        planned.job.circles = planned.circles.list.data();
        planned.job.circle_count = planned.circles.count;
    }
}

void FlightPass::advance(ItemStore& store, const FlightScene& scene, TaskRange range) {
    std::vector<Transition>& transitions = transitions_[range.thread].list;
    transitions.clear();
    Flagged flagged(store, scene, transitions);
    FlightResult result;
    // The next range is likely another thread's.
    const std::size_t last_own = (transitions_.size() > 1 ? range.end : tasks_.size()) - 1;
    for (std::size_t index = range.first; index < range.end; ++index) {
        const Task& task = tasks_[index];
        const KindJob& job = jobs_[task.job];
        FlightPage& page = *task.page;
        const FlightPage& upcoming = *tasks_[std::min(index + pages_fetched_ahead, last_own)].page;
        prefetch(&upcoming.recheck);

        const std::uint8_t* const recheck =
            (scene.mask->rechecks_all() ? every_lane : page.recheck).data();
        const std::size_t count = scene.world->kernels().fly(job.job, page.lanes, task.count,
                                                             recheck, upcoming.lanes, result);
        page.recheck = {};

        const FlightLanes& before = result.before;
        const float* const vx = job.job.ballistics.upright ? page.lanes.vx : before.vx;
        // The highest lane first, so that no item that leaves is moved to fill another's hole.
        for (std::size_t left = count; left-- > 0;) {
            const std::uint8_t lane = result.flagged.lanes[left];
            flagged.add(job, page, lane, {before.x[lane], before.y[lane]},
                        {vx[lane], before.vy[lane]});
        }
    }
    flagged.flush();
}

SCREE_FLATTEN void FlightPass::apply(ItemStore& store, std::span<const Transition> transitions) {
    for (const Transition& transition : transitions) {
        store.sleeping().prefetch_top(transition.center);
    }
    for (const Transition& transition : transitions) {
        if (transition.outcome == Outcome::sleeps) {
            store.put_to_sleep(transition.slot, transition.center);
        } else if (transition.outcome == Outcome::chases) {
            store.start_chase(transition.slot, transition.center, transition.magnet->id);
        } else {
            store.end(transition.slot, transition.outcome == Outcome::buried
                                           ? ItemEvent::Type::buried
                                           : ItemEvent::Type::left_map);
        }
    }
}

void FlightPass::run(ItemStore& store, const FlightScene& scene, ThreadPool& pool) {
    plan(store, scene);
    transitions_.resize(pool.size());
    for (Transitions& transitions : transitions_) {
        reserve_for(transitions.list, std::min(tasks_.size(), greatest_range) * flight_lanes);
    }
    auto work = [&](TaskRange range) { advance(store, scene, range); };
    auto finish = [&](TaskRange range) { apply(store, transitions_[range.thread].list); };
    const std::size_t range_size =
        std::clamp(tasks_.size() / (8 * pool.size()), least_range, greatest_range);
    pool.run({tasks_.size(), range_size, Callback<TaskRange>::to(work),
              Callback<TaskRange>::to(finish)});
}

} // namespace scree::detail
