#include "items/step/chase_pass.hpp"

#include "collision/overlap.hpp"
#include "items/rules/unbury.hpp"
#include "items/step/shot.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace scree::detail {
namespace {

/// The pages are scattered, so the hardware does not guess them.
constexpr std::size_t chase_pages_fetched_ahead = 12;

/// Some ten microseconds of work, which is worth handing to a thread.
constexpr std::size_t chase_pages_in_range = 384;

/// A projectile's substep of a chase, in which it hits bodies and slides along the terrain.
class ProjectileChase {
public:
    ProjectileChase(const ItemStore& store, const CollisionWorld& world, const Chaser& item,
                    const ChasePass::Shooting& shooting, std::size_t thread)
        : kind_(&store.kinds()[item.kind]), view_(world, kind_->filter()),
          targets_(shooting.targets->in_place(kind_->def.hits)),
          volley_{&store,       kind_, item.kind, &targets_, &shooting.hits->list_for(thread),
                  shooting.part},
          shot_(volley_, store.table()[item.slot].id_in(item.slot),
                store.table()[item.slot].user_data) {
        view_.filter().world_edge = false;
    }

    /// Returns whether a hit has ended it.
    SCREE_NOINLINE bool run(Point from, Point to, float speed) {
        const Vec2 velocity = velocity_towards(view_.lattice(), from, to, speed);
        box_ = kind_->box_at(from);
        if (const std::optional<Obstacle> holder = obstacle_holding(view_, box_)) {
            if (shot_.ends_inside(*holder, box_, velocity)) {
                return true;
            }
            box_ = free_place_for(view_, box_, velocity, {}).value_or(box_);
            return false;
        }
        Offset motion{to.x - from.x, to.y - from.y};
        float share_left = 1;
        for (int legs = 0; legs < 3; ++legs) {
            const std::optional<SweepHit> hit = first_hit(view_, box_, motion);
            const Rect start = box_;
            if (shot_.follow({box_, {motion, 1}, velocity, velocity, share_left},
                             hit ? hit->fraction : 1)) {
                box_ = Rect::at(shot_.end(), kind_->size);
                return true;
            }
            box_ = hit ? advance_to(view_, box_, motion, *hit) : box_.moved(motion);
            if (!hit) {
                return false;
            }
            // Sliding on is no impact, and rounding lets it fall a few subpixels onto a slope.
            const bool is_impact =
                kind_->def.on_terrain == Impact::end ||
                (kind_->def.on_terrain != Impact::ignore && !start.grown(16, 16).contains(box_));
            if (is_impact && shot_.strike(hit->obstacle, hit->face, box_, velocity) &&
                !kind_->sticks()) {
                return true;
            }
            share_left *= static_cast<float>(1 - hit->fraction);
            motion = slid(motion.scaled(1 - hit->fraction), *hit);
        }
        return false;
    }

    [[nodiscard]] Point center() const { return kind_->center_of(box_.corner()); }

private:
    [[nodiscard]] Offset slid(Offset rest, const SweepHit& hit) const {
        if (hit.face != Face::slope) {
            return across(rest, hit.side());
        }
        const Lattice& lattice = view_.lattice();
        const Normal way = along_surface({static_cast<double>(rest.x) * lattice.x.subpixel(),
                                          static_cast<double>(rest.y) * lattice.y.subpixel()},
                                         normal_of(lattice, hit.obstacle, hit.face));
        return hit.obstacle.motion_along(box_, std::llrint(way.x * lattice.x.subpixels_per_unit()));
    }

    const Kind* kind_;
    CollisionView view_;
    Targets targets_;
    Volley volley_;
    Shot shot_;
    Rect box_{};
};

} // namespace

void ChasePass::plan(ItemStore& store, const Magnets& magnets, double seconds) {
    jobs_.clear();
    tasks_.clear();
    store.chasing().for_each_magnet([&](std::uint64_t id) {
        const Magnet& magnet = magnets[id];
        const MagnetDef& def = magnet.def;
        const auto job = static_cast<std::uint32_t>(jobs_.size());
        const auto travel = static_cast<float>(std::min(to_double(def.speed) * seconds, top_speed));

        // The pull is tested in doubles, and floats must not undo what it has found.
        constexpr float rounding = 1 + 0x1p-21F;
        jobs_.push_back(
            {{.target_x = magnet.center.x,
              .target_y = magnet.center.y,
              .subpixel_x = static_cast<float>(store.lattice().x.subpixel()),
              .subpixel_y = static_cast<float>(store.lattice().y.subpixel()),
              .travel = travel,
              .arrival_range = (def.pickup_range + travel) * rounding,
              .release_range = std::max(def.release_range, def.pickup_range) * rounding},
             store.chasing().way_back(id),
             &magnet});
        store.for_each_chase_page(id, jobs_.back().job, [&](ChasePage& page, std::uint32_t count) {
            tasks_.push_back({&page, job, count, {}, 0});
        });
    });
}

void ChasePass::advance(ItemStore& store, const CollisionWorld& world, std::size_t index,
                        const Shooting& shooting, std::size_t thread) {
    Task& task = tasks_[index];
    const MagnetJob& job = jobs_[task.job];
    ChasePage& page = *task.page;
    const ChasePage& upcoming =
        *tasks_[std::min(index + chase_pages_fetched_ahead, tasks_.size() - 1)].page;
    ChaseLanes before;
    const ChaseResult result =
        world.kernels().chase(job.job, page.lanes, task.count, upcoming.lanes, before);
    const std::uint64_t in_use = ~std::uint64_t{0} >> (chase_lanes - task.count);
    task.result = {result.arrived & in_use, result.released & in_use};

    for (std::uint64_t left = task.result.arrived; left != 0; left &= left - 1) {
        const std::uint32_t slot = page.slots[static_cast<std::size_t>(std::countr_zero(left))];
        store.prefetch_end(slot);
    }

    // These stay, and have not made the whole move.
    const std::uint64_t held = job.magnet->def.collects ? 0 : task.result.arrived;
    for (std::uint64_t left = held | task.result.released; left != 0; left &= left - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(left));
        const Point from{before.x[lane], before.y[lane]};
        store.note_previous(page, page.slots[lane], retraced(job.earlier, from));
        if ((task.result.released >> lane & 1U) != 0) {
            page.lanes.x[lane] = from.x;
            page.lanes.y[lane] = from.y;
        }
    }
    for (std::uint64_t left = page.projectiles & in_use; left != 0; left &= left - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(left));
        const std::uint64_t bit = std::uint64_t{1} << lane;
        const Point from{before.x[lane], before.y[lane]};
        const Chaser item = page.get(lane);
        ProjectileChase chase(store, world, item, shooting, thread);
        task.ended |= chase.run(from, item.center, job.magnet->def.speed) ? bit : 0;
        if (const Point center = chase.center(); center != item.center) {
            page.lanes.x[lane] = center.x;
            page.lanes.y[lane] = center.y;
            store.note_previous(page, item.slot, retraced(job.earlier, from));
            const double range = to_double(job.magnet->def.pickup_range);
            task.result.arrived &=
                world.lattice().squared_distance(center, job.magnet->center) <= range * range
                    ? in_use
                    : ~bit;
        }
    }
}

SCREE_FLATTEN void ChasePass::resolve(ItemStore& store, const Task& task) const {
    const ChasePage& page = *task.page;
    const Magnet& magnet = *jobs_[task.job].magnet;
    const std::uint64_t arrivals =
        task.result.arrived & ~(magnet.def.collects ? 0 : page.announced);
    // The highest lane first, so that a hole is only filled by an item that is done.
    for (std::uint64_t due = arrivals | task.result.released | task.ended; due != 0;) {
        const int lane = 63 - std::countl_zero(due);
        const std::uint64_t bit = std::uint64_t{1} << lane;
        due &= ~bit;
        const std::uint32_t slot = page.slots[static_cast<std::size_t>(lane)];
        if ((task.ended & bit) != 0) {
            store.end(slot, ItemEvent::Type::hit);
        } else if ((task.result.released & bit) != 0) {
            store.reserve_drops(1, 1);
            store.drop(slot);
        } else if (magnet.def.collects) {
            store.end(slot, ItemEvent::Type::collected, magnet.id);
        } else {
            store.announce(slot);
        }
    }
}

void ChasePass::run(ItemStore& store, const Magnets& magnets, const CollisionWorld& world,
                    double seconds, const Shooting& shooting, ThreadPool& pool) {
    plan(store, magnets, seconds);
    auto work = [&](TaskRange range) {
        for (std::size_t index = range.first; index < range.end; ++index) {
            advance(store, world, index, shooting, range.thread);
        }
    };
    auto finish = [&](TaskRange range) {
        for (std::size_t index = range.first; index < range.end; ++index) {
            if (const Task& task = tasks_[index];
                (task.result.arrived | task.result.released | task.ended) != 0) {
                resolve(store, task);
            }
        }
    };
    pool.run({tasks_.size(), chase_pages_in_range, Callback<TaskRange>::to(work),
              Callback<TaskRange>::to(finish)});
}

} // namespace scree::detail
