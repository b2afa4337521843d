#include "items/flight_pass.hpp"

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

/// Pages in a share. A large one is handed over less often, but must fit the L2 cache.
constexpr std::size_t least_share = 32;
constexpr std::size_t greatest_share = 96;
constexpr std::size_t pages_fetched_ahead = 3;

} // namespace

/// Gathers the items that the kernel flags, and takes them down the exact path in batches. Short
/// loops over a batch let its cache misses overlap.
class FlightPass::Flagged {
public:
    Flagged(ItemStore& store, const FlightScene& scene, std::vector<Leaver>& leavers)
        : store_(&store), scene_(&scene), leavers_(&leavers) {}

    void add(const KindJob& job, FlightPage& page, std::uint32_t lane, Point corner,
             Vec2 velocity) {
        prefetch(&page.slots[lane]);
        flyers_[count_] = {job.kind,          &job.job.ballistics,
                           &page.slots[lane], Rect::at(corner, job.kind->size),
                           velocity,          {}};
        origins_[count_] = {&page, job.kind->center_of(corner), lane};
        if (++count_ == max_flyers) {
            flush();
        }
    }

    SCREE_NOINLINE void flush() {
        const std::size_t count = std::exchange(count_, 0);
        fly_exactly(*scene_, {flyers_.data(), count});

        // For the others, the kernel's result stands.
        std::array<std::uint8_t, max_flyers> diverted{};
        std::size_t diverted_count = 0;
        for (std::size_t at = 0; at < count; ++at) {
            origins_[at].page->set_recheck(origins_[at].lane);
            diverted[diverted_count] = static_cast<std::uint8_t>(at);
            diverted_count += flyers_[at].end.flew_freely ? 0U : 1U;
        }
        for (const std::uint8_t at : std::span(diverted.data(), diverted_count)) {
            prefetch(&store_->table[*flyers_[at].slot]);
        }
        std::array<Leaver, max_flyers> leavers;
        std::size_t leaver_count = 0;
        for (const std::uint8_t at : std::span(diverted.data(), diverted_count)) {
            const Flyer& item = flyers_[at];
            const auto& [page, center, lane] = origins_[at];
            page->lanes.x[lane] = item.box.x0;
            page->lanes.y[lane] = item.box.y0;
            page->lanes.vx[lane] = item.velocity.x;
            page->lanes.vy[lane] = item.velocity.y;
            store_->note_previous(store_->table[*item.slot], center);
            leavers[leaver_count] = {item.end.magnet, item.kind->center_of(item.box.corner()),
                                     *item.slot, item.end.fate};
            leaver_count += item.end.fate != Fate::stays ? 1U : 0U;
        }
        leavers_->insert(leavers_->end(), leavers.data(), leavers.data() + leaver_count);
    }

private:
    struct Origin {
        FlightPage* page;
        Point center;
        std::uint32_t lane;
    };

    ItemStore* store_;
    const FlightScene* scene_;
    std::vector<Leaver>* leavers_;
    std::size_t count_ = 0;
    std::array<Flyer, max_flyers> flyers_;
    std::array<Origin, max_flyers> origins_;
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
                tasks_.push_back({&store.flying.page(page), job, count});
            });
        }
    }
    for (KindJob& planned : jobs_) {
        planned.job.circles = planned.circles.list.data();
        planned.job.circle_count = planned.circles.count;
    }
}

void FlightPass::advance(ItemStore& store, const FlightScene& scene, Share share) {
    std::vector<Leaver>& leavers = leavers_[share.thread].list;
    leavers.clear();
    Flagged flagged(store, scene, leavers);
    FlightResult result;
    // The next share is likely another thread's.
    const std::size_t last_own = (leavers_.size() > 1 ? share.end : tasks_.size()) - 1;
    for (std::size_t index = share.first; index < share.end; ++index) {
        const Task& task = tasks_[index];
        const KindJob& job = jobs_[task.job];
        FlightPage& page = *task.page;
        const FlightPage& upcoming = *tasks_[std::min(index + pages_fetched_ahead, last_own)].page;
        prefetch(&upcoming.recheck);

        const std::uint8_t* const recheck =
            (scene.watch->rechecks_all() ? every_lane : page.recheck).data();
        const std::size_t count =
            scene.kernels->fly(job.job, page.lanes, task.count, recheck, upcoming.lanes, result);
        page.recheck = {};

        const FlightLanes& before = result.before;
        const float* const vx = job.job.ballistics.upright ? page.lanes.vx : before.vx;
        // The highest lane first, so that no leaver is moved to fill another's hole.
        for (std::size_t left = count; left-- > 0;) {
            const std::uint8_t lane = result.flagged.lanes[left];
            flagged.add(job, page, lane, {before.x[lane], before.y[lane]},
                        {vx[lane], before.vy[lane]});
        }
    }
    flagged.flush();
}

SCREE_FLATTEN void FlightPass::move_out(ItemStore& store, std::span<const Leaver> leavers) {
    for (const Leaver& leaver : leavers) {
        store.sleepers.prefetch_top(leaver.center);
    }
    for (const Leaver& leaver : leavers) {
        if (leaver.fate == Fate::sleeps) {
            store.sleepers.reserve_one();
            store.detach(leaver.slot);
            store.put_asleep(leaver.slot, leaver.center);
        } else if (leaver.fate == Fate::chases) {
            store.chasing.reserve(1, 1);
            store.detach(leaver.slot);
            store.put_chasing(leaver.slot, leaver.center,
                              store.magnets.registry[leaver.magnet->id]);
        } else {
            store.end(leaver.slot, leaver.fate == Fate::buried ? ItemEvent::Type::buried
                                                               : ItemEvent::Type::left_map);
        }
    }
}

void FlightPass::run(ItemStore& store, const FlightScene& scene, ThreadPool& pool) {
    plan(store, scene);
    leavers_.resize(pool.size());
    for (Leavers& leavers : leavers_) {
        reserve_for(leavers.list, std::min(tasks_.size(), greatest_share) * flight_lanes);
    }
    auto work = [&](Share share) { advance(store, scene, share); };
    auto finish = [&](Share share) { move_out(store, leavers_[share.thread].list); };
    const std::size_t share_size =
        std::clamp(tasks_.size() / (8 * pool.size()), least_share, greatest_share);
    pool.run({tasks_.size(), share_size, Callback<Share>::to(work), Callback<Share>::to(finish)});
}

} // namespace scree::detail
