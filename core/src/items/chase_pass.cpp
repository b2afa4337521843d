#include "items/chase_pass.hpp"

#include <algorithm>
#include <bit>

namespace scree::detail {
namespace {

/// Waking the helpers costs about as much as stepping this many pages.
constexpr std::size_t least_chase_pages_to_share = 768;

} // namespace

void ChasePass::resolve(ItemStore& store, const Task& task) {
    const std::uint64_t in_use = ~std::uint64_t{0} >> (chase_lanes - task.count);
    std::uint64_t due = (task.result.arrived | task.result.released) & in_use;
    if (due == 0) {
        return;
    }
    const ChasePage& page = store.chasing.page(task.page);
    const Magnet& magnet = store.magnets.registry[page.magnet];
    due &= magnet.def.collects ? in_use : task.result.released | ~page.announced;
    while (due != 0) {
        const int lane = 63 - std::countl_zero(due);
        const std::uint64_t bit = std::uint64_t{1} << lane;
        due &= ~bit;
        const std::uint32_t slot = page.slots[static_cast<std::size_t>(lane)];
        if ((task.result.released & bit) != 0) {
            store.flying.reserve(1, 1);
            store.drop(slot);
        } else if (magnet.def.collects) {
            reserve_one_more(store.endings);
            const Point center{page.lanes.x[lane], page.lanes.y[lane]};
            store.detach(slot);
            store.put_ended(slot, {magnet.id, center, ItemEvent::Type::collected});
        } else {
            store.announce(slot);
        }
    }
}

void ChasePass::run(ItemStore& store, const Kernels& kernels, double seconds, bool first_substep,
                    ThreadPool& pool) {
    jobs_.clear();
    tasks_.clear();
    for (const Magnet& magnet : store.magnets.registry.slots()) {
        if (magnet.chasers.count == 0) {
            continue;
        }
        const auto job = static_cast<std::uint32_t>(jobs_.size());
        jobs_.push_back(
            {.target_x = magnet.center.x,
             .target_y = magnet.center.y,
             .unit_x = static_cast<float>(store.lattice.x.unit()),
             .unit_y = static_cast<float>(store.lattice.y.unit()),
             .travel = static_cast<float>(wide(magnet.def.speed) * seconds),
             .pickup_range = magnet.def.pickup_range,
             // The pull is tested in doubles, and must not latch what floats would drop.
             .release_range =
                 std::max(magnet.def.release_range, magnet.def.pickup_range) * (1 + 0x1p-20F),
             .keep_previous = !first_substep});
        store.chasing.for_each_page(magnet.chasers, [&](std::uint32_t page, std::uint32_t count) {
            tasks_.push_back({page, job, count, {}});
        });
    }

    auto advance = [&](std::size_t index) {
        const ChaseLanes& upcoming =
            store.chasing.page(tasks_[std::min(index + 3, tasks_.size() - 1)].page).lanes;
        for (std::size_t line = 0; line < sizeof upcoming; line += 64) {
            prefetch(reinterpret_cast<const char*>(&upcoming) + line);
        }
        Task& task = tasks_[index];
        task.result =
            kernels.chase(jobs_[task.job], store.chasing.page(task.page).lanes, task.count);
    };
    const bool shared = pool.has_helpers() && tasks_.size() >= least_chase_pages_to_share;
    if (shared) {
        auto share = [&](IndexRange range) {
            for (std::size_t index = range.first; index < range.end; ++index) {
                advance(index);
            }
        };
        pool.run(tasks_.size(), 128, Callback<IndexRange>::to(share));
    }
    for (std::size_t index = 0; index < tasks_.size(); ++index) {
        if (!shared) {
            advance(index);
        }
        resolve(store, tasks_[index]);
    }
}

} // namespace scree::detail
