#pragma once

#include "kernels/actors/floors.hpp"
#include "kernels/actors/slide_path.hpp"
#include "kernels/sweep/listing.hpp"
#include "kernels/sweep_kernels.hpp"

namespace scree::detail {

/// The `SlidePath` of an actor in each lane, among listed candidates. A lane is given up where it
/// starts inside something, where it leaves its span, and where a step or a nudge might act.
template <Lanes L> class LanePath {
public:
    using Numbers = L;
    using Singles = L;
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    /// `down` is 1, or -1 where the actor hangs. The list reaches `slope_reach` and one more
    /// subpixel past the span.
    SCREE_INLINE LanePath(const ActorJob& job, const CandidateList<L>& list, const Span<L>& span,
                          Floats dx, Floats dy, Floats down)
        : job_(&job), list_(&list), span_(span), down_(down), asked_x_(dx), asked_y_(dy),
          left_x_(dx), left_y_(dy) {
        const Surroundings start = look(down);
        starts_on_floor_ = start.walkable == zero() && zero() <= dy * down;
        give_up(and_not<L>(lanes_if<L>(true), and_not<L>(list.fits(), start.is_inside)));
    }

    [[nodiscard]] SCREE_INLINE Floats x() const { return x_; }
    [[nodiscard]] SCREE_INLINE Floats y() const { return y_; }
    [[nodiscard]] SCREE_INLINE Floats left_x() const { return left_x_; }
    [[nodiscard]] SCREE_INLINE Floats left_y() const { return left_y_; }
    [[nodiscard]] SCREE_INLINE std::int32_t tile() const { return job_->tiles.tile_x; }
    [[nodiscard]] SCREE_INLINE bool stops() const { return job_->stops; }
    [[nodiscard]] SCREE_INLINE Floats down() const { return down_; }
    [[nodiscard]] SCREE_INLINE float steepest() const { return job_->steepest; }

    [[nodiscard]] SCREE_INLINE static Floats to_singles(Floats value) { return value; }
    [[nodiscard]] SCREE_INLINE static Floats to_whole(Floats value) {
        return L::to_floats(L::round(value));
    }
    [[nodiscard]] SCREE_INLINE Floats gap_after(const Line<L>& line, Floats dx) const {
        return line.gap(x_ + dx, y_, tile());
    }

    SCREE_INLINE void set_left(Floats dx, Floats dy, Mask lanes) {
        left_x_ = L::select(lanes, dx, left_x_);
        left_y_ = L::select(lanes, dy, left_y_);
    }

    SCREE_INLINE LegHit<L> run(Floats dx, Floats dy, Mask lanes) {
        lanes = keep_within_span(dx, dy, lanes);
        const LegHit<L> hit = sweep_leg<L>(
            *list_, {x_, y_, L::select(lanes, dx, zero()), L::select(lanes, dy, zero())}, tile());
        const auto after = [](Floats rest, Floats moved) SCREE_INLINE_LAMBDA {
            return L::least(L::greatest(rest - moved, L::least(rest, zero())),
                            L::greatest(rest, zero()));
        };
        left_x_ = after(left_x_, hit.x - x_);
        left_y_ = after(left_y_, hit.y - y_);
        x_ = hit.x;
        y_ = hit.y;
        return hit;
    }

    [[nodiscard]] SCREE_INLINE Mask stands(Floats down) const { return look(down).floor == zero(); }

    SCREE_INLINE Mask avoid(const LegHit<L>& hit, Floats /*dy*/) {
        if (job_->step_up == 0 && !job_->nudges) {
            return no_lanes<L>();
        }
        const Mask is_wall = L::floats(left_face) <= hit.face;
        const Mask is_ceiling = and_not<L>(
            hit.face != L::floats(slope_face) && vertical_side(hit) * down_ < zero(), is_wall);
        return give_up(hit.is_hit && (job_->nudges ? is_wall || is_ceiling : is_wall));
    }
    SCREE_INLINE Mask nudge(Mask lanes) { return job_->nudges ? give_up(lanes) : no_lanes<L>(); }

    // No lane lists its contacts, or is pushed.
    SCREE_INLINE static void log(Floats /*face*/, Mask /*lanes*/) {}
    SCREE_INLINE static void log_steep(Mask /*lanes*/) {}
    SCREE_INLINE static void keep_to_push(Mask /*is_diagonal*/, Mask /*was_diagonal*/,
                                          Floats& /*dx*/, Floats& /*dy*/) {}

    SCREE_INLINE void log_wedge(Mask lanes) {
        wedge_x_ = L::select(lanes, x_, wedge_x_);
        wedge_y_ = L::select(lanes, y_, wedge_y_);
        wedge_side_ = L::select(lanes, left_x_, wedge_side_);
    }

    /// Ends a slide on foot.
    SCREE_INLINE void keep_to_floor(Mask lanes, const Foothold<L>& last) {
        if (job_->step_up > 0) {
            give_up(lanes && starts_on_floor_ && is_at_one_way_step());
        }
        const Mask snaps = lanes && starts_on_floor_ && lanes_if<L>(job_->floor_snap > 0);
        const Mask follows = lanes && lanes_if<L>(list_->has_lines() && !stops()) &&
                             zero() < asked_y_ * down_ && (starts_on_floor_ || last.has_landed) &&
                             last.x != x_;
        if (!any_lane<L>(snaps || follows)) {
            return;
        }
        const Surroundings end = look(down_);
        Floats limit = L::select(snaps, L::floats(job_->floor_snap), zero());
        if (const Mask is_off = follows && limit < end.floor; any_lane<L>(is_off)) {
            limit = L::greatest(limit, depth_of_floor(is_off, last));
        }
        keep_within_span(zero(), L::least(end.floor, limit) * down_, lanes);
        y_ = L::select(end.floor <= limit && end.floor == end.walkable, y_ + end.floor * down_, y_);
    }

    /// The flags where it has ended, as `touching` and `ContactLog::finish` have them, or
    /// `unsolved_outcome`.
    [[nodiscard]] SCREE_INLINE Ints outcome(Mask top_down) const {
        // A one-way surface does not count for a side that has just come through it.
        const auto unless_passed = [](float face, Floats asked, Floats made) SCREE_INLINE_LAMBDA {
            return L::select(zero() < asked && zero() < made, L::floats(-1), L::floats(face));
        };
        const Floats top = unless_passed(top_face, zero() - asked_y_, zero() - y_);
        const Floats bottom = unless_passed(bottom_face, asked_y_, y_);
        const Floats left_side = unless_passed(left_face, zero() - asked_x_, zero() - x_);
        const Floats right_side = unless_passed(right_face, asked_x_, x_);

        const Mask is_wedged = x_ == wedge_x_ && y_ == wedge_y_;
        Mask below = no_lanes<L>();
        Mask above = below;
        Mask on_steep = below;
        Mask left = below;
        Mask right = below;
        const bool sees_diagonals = any_lane<L>(top_down);
        for (const Candidate<L>& candidate : *list_) {
            const Gaps<L> gaps(candidate, x_, y_, tile());
            Mask is_abreast = gaps.is_abreast;
            if (candidate.has_lines && job_->steepest < no_place) {
                const Floats gap = gap_after(candidate.line, zero());
                const Mask is_wall = and_not<L>(is_steep_here(candidate.line), top_down) &&
                                     zero() <= gap && gap <= L::floats(slope_reach) &&
                                     candidate.top <= y_ && y_ <= candidate.bottom;
                left = left || (is_wall && zero() < candidate.line.opening);
                right = right || (is_wall && candidate.line.opening < zero());
                on_steep = on_steep || (is_wall && is_abreast && gap == zero());
                is_abreast = and_not<L>(is_abreast, is_wall);
            }
            const Mask is_level = L::greatest(gaps.down, gaps.up) < zero();
            below = below || (is_abreast && gaps.down == zero() && candidate.has(top));
            above = above || (is_abreast && gaps.up == zero() && candidate.has(bottom));
            left = left || (is_level && x_ == candidate.right && candidate.has(right_side));
            right = right || (is_level && x_ == candidate.left && candidate.has(left_side));
            if (candidate.has_lines && sees_diagonals) {
                const Line<L>& line = candidate.line;
                const Mask is_on_line = top_down && line.exists() && line.x <= x_ &&
                                        x_ <= line.x + L::floats(static_cast<float>(tile())) &&
                                        gap_after(line, zero()) == zero();
                below = below || (is_on_line && zero() < line.side);
                above = above || (is_on_line && line.side < zero());
                left = left || (is_on_line && zero() < line.opening);
                right = right || (is_on_line && line.opening < zero());
            }
        }
        const Mask hangs = down_ < zero();
        const Mask is_in_notch = on_steep && left && right;
        below = below || and_not<L>(is_in_notch, hangs);
        above = above || (is_in_notch && hangs);
        left = left || (is_wedged && wedge_side_ < zero());
        right = right || (is_wedged && zero() < wedge_side_);
        const Ints floor = select_ints<L>(hangs, L::ints(on_ceiling_bit), L::ints(on_floor_bit));
        const Ints ceiling = floor ^ L::ints(on_floor_bit | on_ceiling_bit);
        return (L::ones_where(below) & floor) | (L::ones_where(above) & ceiling) |
               (L::ones_where(left) & L::ints(on_left_wall_bit)) |
               (L::ones_where(right) & L::ints(on_right_wall_bit)) | L::ones_where(is_given_up_);
    }

private:
    struct Surroundings {
        Floats floor;    ///< How far off the nearest is,
        Floats walkable; ///< and the nearest that is not too steep.
        Mask is_inside;
    };

    [[nodiscard]] SCREE_INLINE static Floats zero() { return L::floats(0); }

    /// Only the sign of `down` counts.
    [[nodiscard]] SCREE_INLINE Surroundings look(Floats down) const {
        const Mask downwards = zero() < down;
        const Floats face = L::select(downwards, L::floats(top_face), L::floats(bottom_face));
        Surroundings found{L::floats(2 * no_place), L::floats(2 * no_place), no_lanes<L>()};
        for (const Candidate<L>& candidate : *list_) {
            const Gaps<L> gaps(candidate, x_, y_, tile());
            const Floats gap = L::select(downwards, gaps.down, gaps.up);
            Mask is_floor = gaps.is_abreast && zero() <= gap && candidate.has(face);
            found.floor = L::select(is_floor, L::least(found.floor, gap), found.floor);
            if (job_->steepest < no_place) {
                if (candidate.has_lines) {
                    is_floor = and_not<L>(is_floor, is_steep_here(candidate.line));
                }
                found.walkable = L::select(is_floor, L::least(found.walkable, gap), found.walkable);
            }
            found.is_inside = found.is_inside || (gaps.is_abreast && gaps.is_closed &&
                                                  L::greatest(gaps.down, gaps.up) < zero());
        }
        found.walkable = job_->steepest < no_place ? found.walkable : found.floor;
        return found;
    }

    [[nodiscard]] SCREE_INLINE Mask is_steep_here(const Line<L>& line) const {
        return is_too_steep<L>(line, down_, job_->steepest) &&
               way_to_line<L>(line, x_, tile()) == zero();
    }

    /// How far under it the floor is that goes on from its foothold, by way of a slope, or zero.
    SCREE_INLINE Floats depth_of_floor(Mask lanes, const Foothold<L>& last) {
        Floats x = last.x;
        Floats y = last.y;
        Mask has_slope = no_lanes<L>();
        while (any_lane<L>(lanes)) {
            const FloorAhead<L> ahead(*list_, x, y, x_, down_, job_->steepest, tile());
            x = L::select(lanes, x + ahead.dx, x);
            y = L::select(lanes, y + ahead.dy, y);
            has_slope = has_slope || (lanes && ahead.has_slope);
            lanes = keep_within_span(zero(), y - y_, lanes) && ahead.dx != zero() && x != x_;
        }
        return L::select(has_slope && x == x_, (y - y_) * down_, zero());
    }

    /// Whether it has walked into a one-way surface that is low enough to step onto.
    [[nodiscard]] SCREE_INLINE Mask is_at_one_way_step() const {
        Mask found = no_lanes<L>();
        for (const Candidate<L>& candidate : *list_) {
            const Floats height =
                L::select(zero() < down_, y_ - candidate.top, candidate.bottom - y_);
            found = found ||
                    (candidate.only_face != zero() && candidate.left < x_ && x_ < candidate.right &&
                     zero() < height && height <= L::floats(job_->step_up));
        }
        return found;
    }

    SCREE_INLINE Mask give_up(Mask lanes) {
        is_given_up_ = is_given_up_ || lanes;
        set_left(zero(), zero(), lanes);
        return lanes;
    }

    /// Returns the lanes for which a leg is.
    SCREE_INLINE Mask keep_within_span(Floats dx, Floats dy, Mask lanes) {
        const Mask is_within = span_.contains(Span<L>::of_leg(x_, y_, dx, dy));
        give_up(and_not<L>(lanes, is_within));
        return and_not<L>(lanes, is_given_up_);
    }

    const ActorJob* job_;
    const CandidateList<L>* list_;
    Span<L> span_;
    Floats down_;
    Floats asked_x_;
    Floats asked_y_;
    Floats left_x_;
    Floats left_y_;
    Floats x_ = zero();
    Floats y_ = zero();
    Floats wedge_x_ = zero(); ///< Where a wedge last stopped it, and on which side.
    Floats wedge_y_ = zero();
    Floats wedge_side_ = zero();
    Mask starts_on_floor_; ///< And does not move up from it.
    Mask is_given_up_ = no_lanes<L>();
};

} // namespace scree::detail
