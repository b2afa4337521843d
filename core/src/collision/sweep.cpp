// The general sweep: a box against any obstacles. The path is read a segment at a time, until a hit
// is found that no later segment can beat. Each candidate is confirmed exactly by `time_of_impact`.

#include "collision/sweep.hpp"

#include "base/hints.hpp"
#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace scree::detail {
namespace {

/// Finds the first hit among candidates: a few one by one, and more in vector batches.
class HitSearch {
public:
    HitSearch(const Kernels& kernels, const Rect& box, Offset motion)
        : kernels_(&kernels), box_(box), motion_(motion) {}

    /// The first few are confirmed at once, as most sweeps meet no more.
    void add(const Obstacle& obstacle) {
        near_slope_ = near_slope_ || obstacle.is_slope();
        if (++added_ <= confirmed_at_once) [[likely]] {
            confirm(obstacle);
            return;
        }
        waiting_[count_++] = obstacle;
        if (count_ == waiting_.size()) {
            test_waiting();
        }
    }

    void finish_segment() {
        if (count_ > 0) {
            test_waiting();
        }
    }

    [[nodiscard]] bool found_before(double fraction) const { return best_.fraction < fraction; }

    [[nodiscard]] std::optional<SweepHit> result() {
        best_.near_slope = near_slope_;
        return found_before(1) ? std::optional(best_) : std::nullopt;
    }

private:
    /// With fewer, filling the lanes costs more than they save: see the `candidates` benchmarks.
    static constexpr std::size_t least_batch = 8;
    /// A box that is no larger than a tile lies in so many cells.
    static constexpr std::size_t confirmed_at_once = 4;

    SCREE_NOINLINE void test_waiting() {
        if (count_ >= least_batch) {
            test_batch();
        } else {
            for (const Obstacle& obstacle : std::span(waiting_.data(), count_)) {
                confirm(obstacle);
            }
        }
        count_ = 0;
    }

    void confirm(const Obstacle& obstacle) {
        const TimeOfImpact impact = time_of_impact(obstacle, box_, motion_);
        if (!impact.is_hit() || impact.entry > best_.fraction) {
            return;
        }
        if (const SweepHit hit{impact.entry, obstacle, impact.face, impact.corner, false};
            hit.precedes(best_)) {
            best_ = hit;
        }
    }

    SCREE_NOINLINE void test_batch() {
        CandidateLanes lanes;
        // The last candidate is repeated to fill the widest vector.
        for (std::size_t index = 0; index < (count_ + 15) / 16 * 16; ++index) {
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
    std::size_t added_ = 0;
    std::size_t count_ = 0; ///< Of those waiting.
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

} // namespace

SCREE_NOINLINE SCREE_FLATTEN std::optional<SweepHit> first_hit(const CollisionView& view,
                                                               const Rect& box, Offset motion) {
    HitSearch search(view.world().kernels(), box, motion);
    for_each_segment(view.lattice(), box, motion, [&](const Rect& area, double until) {
        view.visit(area, [&](const Obstacle& obstacle) {
            search.add(obstacle);
            return true;
        });
        search.finish_segment();
        return !search.found_before(until);
    });
    return search.result();
}

Rect advance_to(const CollisionView& view, const Rect& box, Offset motion, const SweepHit& hit) {
    if (hit.near_slope) {
        return advance_among_slopes(view, box, motion, hit);
    }
    return box.moved(motion_until(motion, hit.fraction));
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
