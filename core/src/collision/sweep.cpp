// The sweep of one box. The path is read a segment at a time, until a hit is found that no later
// segment can beat. A leg that lanes could take is solved by their formula, and so to their bits.

#include "collision/sweep.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"
#include "kernels/actors/floors.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "kernels/sweep/first_hit.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace scree::detail {
namespace {

/// With fewer candidates, filling the lanes costs more than they save: see the `candidates`
/// benchmarks.
constexpr std::size_t least_batch = 8;

using One = ScalarLanes;

bool is_short(Offset motion) {
    return std::max(std::abs(motion.x), std::abs(motion.y)) <= longest_leg;
}

Segment<One> segment_of(Offset motion) {
    return {0, 0, static_cast<float>(motion.x), static_cast<float>(motion.y)};
}

/// With the corner of `box` as the origin.
SCREE_INLINE Candidate<One> candidate_of(const Obstacle& obstacle, const Rect& box) {
    const Rect& rect = obstacle.rect;
    Candidate<One> candidate{static_cast<float>(rect.x0 - box.x1),
                             static_cast<float>(rect.x1 - box.x0),
                             static_cast<float>(rect.y0 - box.y1),
                             static_cast<float>(rect.y1 - box.y0),
                             obstacle.shape == ObstacleShape::one_way
                                 ? static_cast<float>(face_met_going(obstacle.stopped_way))
                                 : 0,
                             0,
                             Line<One>::none(),
                             obstacle.is_slope()};
    if (candidate.has_lines) {
        const bool is_floor = obstacle.shape == ObstacleShape::floor_slope;
        const float side = is_floor ? 1 : -1;
        candidate.line = {
            clamp<One>(static_cast<float>(rect.x0 - obstacle.leading_x(box)), no_place),
            static_cast<float>(obstacle.left_y - (is_floor ? box.y1 : box.y0)),
            side * static_cast<float>(obstacle.right_y - obstacle.left_y), side};
    }
    return candidate;
}

/// Keeps the first hit of one leg among the obstacles that it is shown.
class FirstHit {
public:
    FirstHit(const Lattice& lattice, const Rect& box, Offset motion)
        : test_(segment_of(motion), lattice.x.tile()), box_(box), motion_(motion),
          is_short_(is_short(motion)) {}

    SCREE_INLINE void test(const Obstacle& obstacle) {
        if (!is_short_) [[unlikely]] {
            if (const TimeOfImpact impact = time_of_impact(obstacle, box_, motion_);
                impact.is_hit()) {
                keep({impact.entry, obstacle, impact.face, impact.corner, false});
            }
        } else if (const Entry<One> entry = test_.entry(candidate_of(obstacle, box_));
                   entry.is_hit) {
            // As a double, the quotient keeps different times apart.
            keep({to_double(entry.time) / to_double(test_.duration()) + 0.0, obstacle,
                  static_cast<Face>(static_cast<int>(test_.face_of(entry.key))),
                  entry.key >= SlabTest<One>::corner_rank, false});
        }
    }

    [[nodiscard]] bool is_before(double fraction) const { return best_.fraction < fraction; }

    [[nodiscard]] std::optional<SweepHit> result(bool near_slope) {
        if (!is_before(1)) {
            return std::nullopt;
        }
        best_.near_slope = near_slope;
        if (is_short_) {
            const auto time = static_cast<float>(best_.fraction * to_double(test_.duration()));
            best_.fraction = to_double(test_.fraction_at(time, static_cast<float>(best_.face)));
            if (best_.obstacle.is_slope() && is_wall(best_.face) &&
                best_.obstacle.clearance(box_.moved(motion_until(motion_, best_.fraction))) >= 0) {
                best_.face = Face::slope; // As `face_at` has it.
            }
        }
        return best_;
    }

private:
    void keep(const SweepHit& hit) {
        if (hit.precedes(best_)) {
            best_ = hit;
        }
    }

    SlabTest<One> test_;
    Rect box_;
    Offset motion_;
    bool is_short_;
    SweepHit best_{1, {}, Face::top, false, false};
};

/// Finds the first hit among candidates: a few one by one, and more in vector batches.
class HitSearch {
public:
    HitSearch(const CollisionWorld& world, const Rect& box, Offset motion)
        : kernels_(&world.kernels()), box_(box), motion_(motion),
          first_(world.lattice(), box, motion) {}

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
                first_.test(obstacle);
            }
        }
        count_ = 0;
    }

    [[nodiscard]] bool found_before(double fraction) const { return first_.is_before(fraction); }
    [[nodiscard]] std::optional<SweepHit> result() { return first_.result(near_slope_); }

private:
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
            first_.test(waiting_[static_cast<std::size_t>(key & 0xFF)]);
        }
    }

    const Kernels* kernels_;
    Rect box_;
    Offset motion_;
    FirstHit first_;
    bool near_slope_ = false;
    std::size_t count_ = 0;
    std::array<Obstacle, 128> waiting_;
};

/// A view's obstacles, as `advance` reads a list. The one that was hit has the order 1.
struct SeenCandidates {
    [[nodiscard]] static bool has_lines() { return true; }

    template <std::invocable<const Candidate<One>&> Visit>
    void visit_near(float x, float y, Visit visit) const {
        const Rect place = box.moved({static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)});
        view->visit(place.grown(1, slope_reach + 1), [&](const Obstacle& obstacle) {
            Candidate<One> candidate = candidate_of(obstacle, box);
            candidate.order = hit != nullptr && obstacle.is_same_as(*hit) ? 1 : 0;
            visit(candidate);
            return true;
        });
    }

    const CollisionView* view;
    Rect box;
    const Obstacle* hit;
};

SCREE_NOINLINE SCREE_FLATTEN Rect advance_short(const CollisionView& view, const Rect& box,
                                                Offset motion, float fraction,
                                                const SweepHit& hit) {
    LegHit<One> end{};
    end.is_hit = true;
    end.fraction = fraction;
    end.face = static_cast<float>(hit.face);
    end.order = 1;
    advance<One>(SeenCandidates{&view, box, &hit.obstacle}, segment_of(motion),
                 view.lattice().x.tile(), end);
    return box.moved({static_cast<std::int32_t>(end.x), static_cast<std::int32_t>(end.y)});
}

SCREE_NOINLINE SCREE_FLATTEN std::optional<SweepHit> search_path(const CollisionView& view,
                                                                 const Rect& box, Offset motion) {
    HitSearch search(view.world(), box, motion);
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
    FirstHit first(view.lattice(), box, motion);
    bool near_slope = false;
    view.visit(area, [&](const Obstacle& obstacle) {
        near_slope = near_slope || obstacle.is_slope();
        first.test(obstacle);
        return true;
    });
    return first.result(near_slope);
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

SCREE_NOINLINE SCREE_FLATTEN FloorWalk walk_floor(const CollisionView& view, Rect box,
                                                  std::int64_t dx, Direction down, float steepest) {
    bool has_slope = false;
    while (dx != 0) {
        const auto goal =
            static_cast<float>(std::clamp<std::int64_t>(dx, -longest_leg, longest_leg));
        const FloorAhead<One> ahead(SeenCandidates{&view, box, nullptr}, 0, 0, goal,
                                    down == Direction::down ? 1 : -1, steepest,
                                    view.lattice().x.tile());
        if (ahead.dx == 0) {
            break;
        }
        box = box.moved({static_cast<std::int64_t>(ahead.dx), static_cast<std::int64_t>(ahead.dy)});
        dx -= static_cast<std::int64_t>(ahead.dx);
        has_slope = has_slope || ahead.has_slope;
    }
    return {box, has_slope};
}

Rect advance_to(const CollisionView& view, const Rect& box, Offset motion, const SweepHit& hit) {
    const Offset made = motion_until(motion, hit.fraction);
    if (!hit.near_slope) {
        return box.moved(made);
    }
    if (is_short(motion)) [[likely]] {
        return advance_short(view, box, motion, static_cast<float>(hit.fraction), hit);
    }
    // Only the last stretch matters. If none of that has room, the box stays where it is.
    const auto length = static_cast<double>(std::max(std::abs(made.x), std::abs(made.y)));
    const Offset last = made.scaled(1024 / std::max(length, 1024.0));
    const Rect from = box.moved({made.x - last.x, made.y - last.y});
    const Rect to = advance_short(view, from, last, 1, hit);
    return to == from ? box : to;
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
