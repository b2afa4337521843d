#pragma once

// Surfaces and belts in the brief sweep. Where all tiles around an item have one tag, no rule need
// choose among them, and a belt that is level just shifts it.

#include "kernels/items/legs.hpp"

namespace scree::detail {

template <Lanes L> class LaneSurfaces {
public:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    /// Returns the lanes that are not that simple.
    template <class Candidates>
    SCREE_INLINE Mask find(const FlightJob& job, const SweepCallbacks& callbacks,
                           const Candidates& list, Mask active) {
        const Floats zero = L::floats(0);
        surface = Surface<L>::all(job.rules.surface);
        carried = zero;
        on_belt_ = no_lanes<L>();
        const Mask marked = active && list.has_marks(job.tiles, job.marks.materials);
        if (!any_lane<L>(marked)) {
            return marked;
        }

        Floats tag = L::floats(-1);
        Mask is_mixed = no_lanes<L>();
        Mask is_uneven = lanes_if<L>(job.ballistics.down_x != 0 || job.ballistics.down_y <= 0);
        level_ = zero;
        for (const Candidate<L>& tile : list) {
            const Mask exists = marked && tile.left < L::floats(no_place);
            const Mask is_tile = exists && tile.order < L::floats(Candidates::first_body_order);
            const Floats own = tag_of(job.tiles, list, tile, is_tile);
            const Mask is_first = exists && tag < zero;
            tag = L::select(is_first, own, tag);
            level_ = L::select(is_first, tile.top, level_);
            is_mixed = is_mixed || and_not<L>(exists, is_tile && own == tag);
            is_uneven = is_uneven ||
                        (exists && (tile.top != level_ || L::floats(top_face) < tile.only_face));
            if (tile.has_lines) {
                is_uneven = is_uneven || tile.line.exists();
            }
        }

        const LaneValues<L, float> tags(tag);
        for (Mask left = and_not<L>(zero <= tag, is_mixed); any_lane<L>(left);) {
            const float next = tags[lowest_lane<L>(L::bits(left))];
            const Mask lanes = left && tag == L::floats(next);
            use(*callbacks.surface_of(callbacks.context, static_cast<std::uint8_t>(next)), lanes);
            left = and_not<L>(left, lanes);
        }
        const Mask rides = on_belt_ && level_ == zero;
        carried = L::select(rides, carried, zero);
        const Mask is_too_fast = L::floats(static_cast<float>(job.marks.belt_reach - belt_trial)) <
                                 magnitude<L>(carried);
        return is_mixed || (on_belt_ && is_uneven) || is_too_fast ||
               and_not<L>(rides, lies_at(list, zero, zero));
    }

    /// The lanes whose tiles are belts.
    [[nodiscard]] SCREE_INLINE Mask on_belt() const { return on_belt_; }

    /// Whether a place is on top of those.
    template <class Candidates>
    [[nodiscard]] SCREE_INLINE Mask lies_at(const Candidates& list, Floats x, Floats y) const {
        Mask is_abreast = no_lanes<L>();
        for (const Candidate<L>& tile : list) {
            is_abreast = is_abreast || (tile.left < x && x < tile.right);
        }
        return is_abreast && y == level_;
    }

    Surface<L> surface;
    Floats carried; ///< Along x, before the first leg.

private:
    template <class Candidates>
    SCREE_INLINE static Floats tag_of(const TileJob& job, const Candidates& list,
                                      const Candidate<L>& tile, Mask lanes) {
        const Ints cell =
            L::multiply(list.row_of(tile.order), L::ints(job.columns)) + list.column_of(tile.order);
        const Ints head = TileLanes<L>(job, cell & L::ones_where(lanes)).head.load();
        return L::to_floats(head >> 8 & L::ints(0xFF));
    }

    SCREE_INLINE void use(const TagSurface& tag, Mask lanes) {
        const auto take = [&](Floats& field, float value) SCREE_INLINE_LAMBDA {
            field = L::select(lanes, L::floats(value), field);
        };
        take(surface.bounce, tag.rules.bounce);
        take(surface.friction_at_end, tag.rules.friction_at_end);
        take(surface.friction_mean, tag.rules.friction_mean);
        take(surface.grip, tag.rules.grip);
        take(surface.stop_speed, tag.rules.stop_speed);
        take(carried, tag.belt_travel);
        on_belt_ = on_belt_ || (lanes && lanes_if<L>(tag.is_belt));
    }

    Mask on_belt_;
    Floats level_; ///< The top of the first candidate.
};

} // namespace scree::detail
