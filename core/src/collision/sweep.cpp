// The general sweep: a box against any obstacles. The path is read a segment at a time, until a hit
// is found that no later segment can beat. Each candidate is confirmed exactly by `time_of_impact`.

#include "collision/sweep.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace scree::detail {
namespace {

/// With fewer candidates, filling the lanes costs more than they save: see the `candidates`
/// benchmarks.
constexpr std::size_t least_batch = 8;

/// Makes `best` the hit on `obstacle` if there is one, and it comes first.
SCREE_INLINE void keep_first(SweepHit& best, const Obstacle& obstacle, const Rect& box,
                             Offset motion) {
    const TimeOfImpact impact = time_of_impact(obstacle, box, motion);
    if (!impact.is_hit() || impact.entry > best.fraction) {
        return;
    }
    if (const SweepHit hit{impact.entry, obstacle, impact.face, impact.corner, best.near_slope};
        hit.precedes(best)) {
        best = hit;
    }
}

/// Finds the first hit among candidates: a few one by one, and more in vector batches.
class HitSearch {
public:
    HitSearch(const Kernels& kernels, const Rect& box, Offset motion)
        : kernels_(&kernels), box_(box), motion_(motion) {}

    void add(const Obstacle& obstacle) {
        near_slope_ = near_slope_ || obstacle.is_slope();
        waiting_[count_++] = obstacle;
        if (count_ == waiting_.size()) {
            test_waiting();
        }
    }

    SCREE_NOINLINE SCREE_FLATTEN void test_waiting() {
        if (count_ >= least_batch) {
            test_batch();
        } else {
            for (const Obstacle& obstacle : std::span(waiting_.data(), count_)) {
                confirm(obstacle);
            }
        }
        count_ = 0;
    }

    [[nodiscard]] bool found_before(double fraction) const { return best_.fraction < fraction; }

    [[nodiscard]] std::optional<SweepHit> result() {
        best_.near_slope = near_slope_;
        return found_before(1) ? std::optional(best_) : std::nullopt;
    }

private:
    void confirm(const Obstacle& obstacle) { keep_first(best_, obstacle, box_, motion_); }

    SCREE_NOINLINE void test_batch() {
        CandidateLanes lanes;
        // The last candidate is repeated to fill the widest vector.
        for (std::size_t index = 0;
             index < (count_ + widest_lanes - 1) / widest_lanes * widest_lanes; ++index) {
            const Rect& rect = waiting_[std::min(index, count_ - 1)].rect;
            lanes.min_x[index] = rect.x0;
            lanes.min_y[index] = rect.y0;
            lanes.max_x[index] = rect.x1;
            lanes.max_y[index] = rect.y1;
        }
        const SweepJob job{box_.x0,
                           box_.y0,
                           box_.x1,
                           box_.y1,
                           static_cast<float>(motion_.x),
                           static_cast<float>(motion_.y)};
        HitKeys sorted;
        for (const std::int32_t key :
             std::span(sorted.keys, kernels_->rank(job, lanes, count_, sorted))) {
            if (found_before(to_double(std::bit_cast<float>(key & ~0xFF)))) {
                break;
            }
            confirm(waiting_[static_cast<std::size_t>(key & 0xFF)]);
        }
    }

    const Kernels* kernels_;
    Rect box_;
    Offset motion_;
    SweepHit best_{1, {}, Face::top, false, false};
    bool near_slope_ = false;
    std::size_t count_ = 0;
    std::array<Obstacle, 128> waiting_;
};

bool enters_anything(const CollisionView& view, const Rect& from, const Rect& to) {
    return !view.visit(to, [&](const Obstacle& obstacle) {
        return obstacle.shape == ObstacleShape::one_way
                   ? from.y1 > obstacle.rect.y0 || !from.shares_columns(obstacle.rect)
                   : !obstacle.overlaps(to) || obstacle.overlaps(from);
    });
}

/// Rounding cannot cross a face that lies on the lattice, but it can cross a slope. So this tries
/// the lattice points around the hit, and then those a little before it.
SCREE_NOINLINE SCREE_FLATTEN Rect advance_among_slopes(const CollisionView& view, const Rect& box,
                                                       Offset motion, const SweepHit& hit) {
    const auto dx = static_cast<double>(motion.x);
    const auto dy = static_cast<double>(motion.y);
    const double one_subpixel = 1 / std::max(std::abs(dx), std::abs(dy));
    const auto roundings = [](double exact) {
        const std::int64_t nearest = std::llrint(exact);
        const double error = exact - static_cast<double>(nearest);
        return std::array{nearest, nearest + int{error > 1e-6} - int{error < -1e-6}};
    };
    // Backs off by 0, 1, 3, 7... subpixels. Only a wedge narrower than that leaves the box unmoved.
    for (int back = 0; back < 1024; back = back * 2 + 1) {
        const double fraction = std::max(hit.fraction - back * one_subpixel, 0.0);
        for (const std::int64_t x : roundings(dx * fraction)) {
            for (const std::int64_t y : roundings(dy * fraction)) {
                Rect to = box.moved({x, y});
                if (back == 0 && hit.face == Face::slope) {
                    to = to.moved({0, hit.is_floor() ? hit.obstacle.top_for(to) - to.y1
                                                     : hit.obstacle.bottom_for(to) - to.y0});
                }
                if (to == box || !enters_anything(view, box, to)) {
                    return to;
                }
            }
        }
    }
    return box;
}

SCREE_NOINLINE SCREE_FLATTEN std::optional<SweepHit> search_path(const CollisionView& view,
                                                                 const Rect& box, Offset motion) {
    HitSearch search(view.world().kernels(), box, motion);
    for_each_segment(view.lattice(), box, motion, [&](const Rect& area, double until) {
        view.visit(area, [&](const Obstacle& obstacle) {
            search.add(obstacle);
            return true;
        });
        search.test_waiting();
        return !search.found_before(until);
    });
    return search.result();
}

} // namespace

SCREE_NOINLINE SCREE_FLATTEN std::optional<SweepHit> first_hit(const CollisionView& view,
                                                               const Rect& box, Offset motion) {
    const Rect area = box.swept(motion);
    if (!view.remembers_all_in(area) || view.remembered_count() >= 2 * least_batch) {
        return search_path(view, box, motion);
    }
    SweepHit best{1, {}, Face::top, false, false};
    view.visit(area, [&](const Obstacle& obstacle) {
        best.near_slope = best.near_slope || obstacle.is_slope();
        keep_first(best, obstacle, box, motion);
        return true;
    });
    return best.fraction < 1 ? std::optional(best) : std::nullopt;
}

std::int64_t drop_to_floor(const CollisionView& view, const Rect& box, Direction down,
                           std::int64_t limit) {
    std::int64_t least = limit + 1;
    // A stretch at a time, so that a long drop reads no further than its floor.
    const std::int64_t stretch = segment_tiles * view.lattice().y.tile();
    for (std::int64_t from = 0; from < least; from += stretch) {
        const std::int32_t near = saturate(box.front(down) + from - 1);
        const std::int32_t far = saturate(box.front(down) + std::min(from + stretch, least));
        const Rect below = down == Direction::down ? Rect{box.x0, near, box.x1, far}
                                                   : Rect{box.x0, -far, box.x1, -near};
        view.visit(below, [&](const Obstacle& obstacle) {
            const std::int64_t gap = height_over(obstacle, box, down);
            least = gap >= 0 ? std::min(least, gap) : least;
            return true;
        });
    }
    return least <= limit ? least : 0;
}

Rect advance_to(const CollisionView& view, const Rect& box, Offset motion, const SweepHit& hit) {
    // The faster ways stop here too, so a slope that is only near must not change the rounding.
    const Rect to = box.moved(motion_until(motion, hit.fraction));
    if (hit.near_slope && hit.fraction > 0 &&
        (hit.face == Face::slope || enters_anything(view, box, to))) {
        return advance_among_slopes(view, box, motion, hit);
    }
    return to;
}

Rect move_until_hit(const CollisionView& view, const Rect& box, Offset motion) {
    const std::optional<SweepHit> hit = first_hit(view, box, motion);
    return hit ? advance_to(view, box, motion, *hit) : box.moved(motion);
}

Normal normal_of(const Lattice& lattice, const Obstacle& obstacle, Face face) {
    if (face != Face::slope) {
        return flat_normal(face);
    }
    const double rise = (obstacle.right_y - obstacle.left_y) * lattice.y.subpixel();
    const double run = obstacle.rect.width() * lattice.x.subpixel();
    const double length = std::sqrt(rise * rise + run * run);
    const double signed_length = obstacle.shape == ObstacleShape::floor_slope ? length : -length;
    return {rise / signed_length, -run / signed_length};
}

Vec2 contact_point(const Lattice& lattice, const Obstacle& obstacle, Face face, const Rect& box) {
    const Rect& rect = obstacle.rect;
    const auto middle = [](const Axis& axis, std::int32_t from, std::int32_t to) {
        return axis.to_world((static_cast<double>(from) + to) / 2);
    };
    if (is_wall(face)) {
        return {lattice.x.to_world(face == Face::left ? rect.x0 : rect.x1),
                middle(lattice.y, std::max(box.y0, obstacle.top_for(box)),
                       std::min(box.y1, obstacle.bottom_for(box)))};
    }
    const bool on_top =
        face == Face::top || (face == Face::slope && obstacle.shape == ObstacleShape::floor_slope);
    const float y = lattice.y.to_world(on_top ? box.y1 : box.y0);
    if (obstacle.shape == (on_top ? ObstacleShape::floor_slope : ObstacleShape::ceiling_slope)) {
        return {lattice.x.to_world(std::clamp(obstacle.leading_x(box), rect.x0, rect.x1)), y};
    }
    return {middle(lattice.x, std::max(box.x0, rect.x0), std::min(box.x1, rect.x1)), y};
}

} // namespace scree::detail
