#pragma once

// What both sweeps of items do with a leg, so that they give the same bits.

#include "kernels/items/fly.hpp"
#include "kernels/items/motion.hpp"
#include "kernels/sweep/first_hit.hpp"
#include "kernels/sweep/listing.hpp"

namespace scree::detail {

template <Lanes L>
SCREE_INLINE Mover<L> item_mover(const FlightJob& job, typename L::Ints x, typename L::Ints y) {
    return {x, y, L::floats(static_cast<float>(job.width)),
            L::floats(static_cast<float>(job.height)),
            L::ints(static_cast<std::int32_t>(job.layers))};
}

/// The nearest whole number of subpixels, cut to `no_place`.
template <Lanes L> SCREE_INLINE typename L::Floats on_lattice(typename L::Floats length) {
    return L::to_floats(L::round(clamp<L>(length, no_place)));
}

/// The `dy` of a rounded leg that does not turn back into the slope that the item slides on.
/// `line` is seen from the leg's start.
template <Lanes L>
SCREE_INLINE typename L::Floats dy_above(const Line<L>& line, const Leg<L>& leg,
                                         typename L::Floats dx, typename L::Floats dy,
                                         std::int32_t tile) {
    const auto gap = line.gap(dx, dy, tile);
    const auto follows = leg.along_plane || leg.along_older ||
                         (gap < L::floats(0) && L::floats(-slope_reach) <= gap);
    return dy + L::select(follows, gap * line.side, L::floats(0));
}

/// Of the face that a leg has hit. `line` counts only if `has_slopes`.
template <Lanes L>
SCREE_INLINE Vector<L> hit_normal(const ContactRules& rules, const LegHit<L>& hit,
                                  bool has_slopes) {
    const auto sign = [&](float negative_face) SCREE_INLINE_LAMBDA {
        return L::select(
            hit.face == L::floats(negative_face), L::floats(-1),
            L::select(hit.face == L::floats(negative_face + 1), L::floats(1), L::floats(0)));
    };
    const Vector<L> flat{sign(left_face), sign(top_face)};
    return has_slopes
               ? Vector<L>::select(hit.face == L::floats(slope_face),
                                   slope_normal<L>(rules, hit.line.opening, hit.line.side), flat)
               : flat;
}

/// Whether it lies against the box that it has hit. A corner can stop an item and yet not hold it.
template <Lanes L, class Candidates>
SCREE_INLINE typename L::Mask lies_on_box(const Candidates& candidates, const LegHit<L>& hit) {
    const auto is_wall = L::floats(left_face) <= hit.face;
    auto lies = no_lanes<L>();
    for (const Candidate<L>& box : candidates) {
        const auto in_rows = box.top < hit.y && hit.y < box.bottom;
        const auto in_columns = box.left < hit.x && hit.x < box.right;
        lies = lies || (box.order == hit.order && box.left <= hit.x &&
                        ((is_wall && in_rows) || and_not<L>(in_columns, is_wall)));
    }
    return and_not<L>(lies, hit.line.exists());
}

/// Adds the platforms to a list of tiles. Returns the lanes that more than those may act on: a
/// magnet, the edge of the map, or the marks in `materials`.
template <Lanes L, class Candidates>
SCREE_INLINE typename L::Mask
list_surroundings(const FlightJob& job, const SweepCallbacks& callbacks, std::size_t first,
                  const Mover<L>& mover, const std::uint8_t* materials, Candidates& list) {
    const MarksJob& marks = job.marks;
    auto watched = no_lanes<L>();
    if (const auto near =
            marks.bodies != nullptr ? list.has_marks(job.tiles, marks.bodies) : watched;
        any_lane<L>(near)) {
        unsigned lanes = 0;
        list.list_bodies(mover, near, [&](std::size_t lane, const Area& area, NearBody* bodies) {
            bool watch = false;
            const std::size_t count =
                callbacks.find_bodies(callbacks.context, first + lane, area, bodies, watch);
            lanes |= (watch ? 1U : 0U) << lane;
            return count;
        });
        watched = lanes_of_bits<L>(lanes);
    }
    if (materials != nullptr) {
        watched = watched || list.has_marks(job.tiles, materials);
    }
    const auto cell = (list.first_column() & L::ints(0xFFFF)) | list.first_row() << 16;
    auto margins =
        job.ballistics.upright ? L::ints(0) : list.first_row() - L::ints(job.cells.top_row);
    for (std::size_t circle = 0; circle < marks.circle_count; ++circle) {
        margins = margins | circle_margin<L>(marks.circles[circle], cell);
    }
    const auto is_seen = marks.circle_count > 0 ? list.fits() && list.is_small() : list.fits();
    return watched || is_negative<L>(margins) || and_not<L>(lanes_if<L>(true), is_seen);
}

/// One of the bits that the sweeps say of an item, in some lanes.
template <Lanes L> SCREE_INLINE typename L::Ints result_bit(typename L::Mask lanes, int bit) {
    return L::ones_where(lanes) & L::ints(bit);
}

} // namespace scree::detail
