#pragma once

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
        : job_(&job), list_(&list), span_(span), down_(down), left_x_(dx), left_y_(dy) {
        const Surroundings start = look(down);
        starts_on_floor_ = start.floor == zero() && zero() <= dy * down;
        give_up(and_not<L>(lanes_if<L>(true), and_not<L>(list.fits(), start.is_inside)));
    }

    [[nodiscard]] SCREE_INLINE Floats x() const { return x_; }
    [[nodiscard]] SCREE_INLINE Floats y() const { return y_; }
    [[nodiscard]] SCREE_INLINE Floats left_x() const { return left_x_; }
    [[nodiscard]] SCREE_INLINE Floats left_y() const { return left_y_; }
    [[nodiscard]] SCREE_INLINE std::int32_t tile() const { return job_->tiles.tile_x; }
    [[nodiscard]] SCREE_INLINE bool stops() const { return job_->stops; }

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
    SCREE_INLINE static void keep_to_push(Mask /*is_diagonal*/, Mask /*was_diagonal*/,
                                          Floats& /*dx*/, Floats& /*dy*/) {}

    SCREE_INLINE void log_wedge(Mask lanes) {
        wedge_x_ = L::select(lanes, x_, wedge_x_);
        wedge_y_ = L::select(lanes, y_, wedge_y_);
        wedge_side_ = L::select(lanes, left_x_, wedge_side_);
    }

    /// Ends a slide on foot.
    SCREE_INLINE void keep_to_floor(Mask lanes) {
        lanes = lanes && starts_on_floor_;
        if (job_->step_up > 0) {
            give_up(lanes && is_at_one_way_step());
        }
        if (job_->floor_snap > 0 && any_lane<L>(lanes)) {
            const Floats drop = look(down_).floor;
            const Floats limit = L::floats(job_->floor_snap);
            keep_within_span(zero(), L::least(drop, limit) * down_, lanes);
            y_ = L::select(lanes && drop <= limit, y_ + drop * down_, y_);
        }
    }

    /// The flags where it has ended, as `touching` and `ContactLog::finish` have them, or
    /// `unsolved_outcome`. One-way surfaces do not count where it `has_risen`.
    [[nodiscard]] SCREE_INLINE Ints outcome(Mask top_down, Mask has_risen) const {
        const Mask is_wedged = x_ == wedge_x_ && y_ == wedge_y_;
        Mask below = no_lanes<L>();
        Mask above = below;
        Mask left = is_wedged && wedge_side_ < zero();
        Mask right = is_wedged && zero() < wedge_side_;
        const bool sees_diagonals = any_lane<L>(top_down);
        for (const Candidate<L>& candidate : *list_) {
            const Gaps<L> gaps(candidate, x_, y_, tile());
            const Mask is_level = gaps.is_closed && L::greatest(gaps.down, gaps.up) < zero();
            below = below || and_not<L>(gaps.is_abreast && gaps.down == zero(),
                                        and_not<L>(has_risen, gaps.is_closed));
            above = above || (gaps.is_abreast && gaps.up == zero() && gaps.is_closed);
            left = left || (is_level && x_ == candidate.right);
            right = right || (is_level && x_ == candidate.left);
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
        const Ints floor = select_ints<L>(hangs, L::ints(on_ceiling_bit), L::ints(on_floor_bit));
        const Ints ceiling = floor ^ L::ints(on_floor_bit | on_ceiling_bit);
        return (L::ones_where(below) & floor) | (L::ones_where(above) & ceiling) |
               (L::ones_where(left) & L::ints(on_left_wall_bit)) |
               (L::ones_where(right) & L::ints(on_right_wall_bit)) | L::ones_where(is_given_up_);
    }

private:
    struct Surroundings {
        Floats floor; ///< How far off the nearest is.
        Mask is_inside;
    };

    [[nodiscard]] SCREE_INLINE static Floats zero() { return L::floats(0); }

    /// Only the sign of `down` counts.
    [[nodiscard]] SCREE_INLINE Surroundings look(Floats down) const {
        const Mask downwards = zero() < down;
        Surroundings found{L::floats(2 * no_place), no_lanes<L>()};
        for (const Candidate<L>& candidate : *list_) {
            const Gaps<L> gaps(candidate, x_, y_, tile());
            const Floats gap = L::select(downwards, gaps.down, gaps.up);
            found.floor =
                L::select(gaps.is_abreast && zero() <= gap && (downwards || gaps.is_closed),
                          L::least(found.floor, gap), found.floor);
            found.is_inside = found.is_inside || (gaps.is_abreast && gaps.is_closed &&
                                                  L::greatest(gaps.down, gaps.up) < zero());
        }
        return found;
    }

    /// Whether it has walked into a one-way surface that is low enough to step onto.
    [[nodiscard]] SCREE_INLINE Mask is_at_one_way_step() const {
        Mask found = no_lanes<L>();
        for (const Candidate<L>& candidate : *list_) {
            const Floats height = y_ - candidate.top;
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
