#pragma once

// The search for the boxes near shots' paths. It compares coarse corners, both axes at once.

#include "kernels/shots/chunks.hpp"

namespace scree::detail {

/// A coarse coordinate is the 16 bits above these. It wraps around, which can only add a box.
inline constexpr int coarse_shift = 10;

/// A plain loop, which the compiler vectorises for the instruction set.
template <Lanes L>
std::int32_t pack_corners(const Trails& trails, std::size_t count, std::int32_t* corners) {
    const auto [xs, ys, start_xs, start_ys] = trails;
    std::int32_t longest = 0;
    for (std::size_t at = 0; at < count; ++at) {
        const auto x = static_cast<std::uint32_t>(xs[at]);
        const auto y = static_cast<std::uint32_t>(ys[at]);
        const std::int32_t dx = xs[at] - start_xs[at];
        const std::int32_t dy = ys[at] - start_ys[at];
        const std::int32_t across = dx < 0 ? -dx : dx;
        const std::int32_t down = dy < 0 ? -dy : dy;
        const std::int32_t longer = across > down ? across : down;
        longest = longer > longest ? longer : longest;
        corners[at] =
            static_cast<std::int32_t>((x >> coarse_shift & 0xFFFFU) | y >> coarse_shift << 16U);
    }
    return longest;
}

template <Lanes L> class NearBoxSearch {
public:
    SCREE_INLINE NearBoxSearch(const GridBoxes& boxes, const GridLevel& level,
                               const std::int32_t* corners)
        : chunks_(boxes, level), corners_(corners), largest_x_(static_cast<float>(level.largest_x)),
          largest_y_(static_cast<float>(level.largest_y)) {}

    SCREE_INLINE void locate(const ShotPaths& paths, float reach, LaneBits& unlisted) {
        const ShotPaths::Corners& from = paths.from;
        const ShotPaths::Corners& to = paths.to;
        const Floats before = L::floats(reach);
        const Floats after_x = L::floats(reach + static_cast<float>(paths.width));
        const Floats after_y = L::floats(reach + static_cast<float>(paths.height));
        const float largest_x = largest_x_;
        const float largest_y = largest_y_;
        test_lanes<L>(paths.count, unlisted, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            const auto place = [at](const std::int32_t* places) SCREE_INLINE_LAMBDA {
                return L::to_floats(L::load(places + at));
            };
            const Span<L> area{L::least(place(from.x), place(to.x)) - before,
                               L::least(place(from.y), place(to.y)) - before,
                               L::greatest(place(from.x), place(to.x)) + after_x,
                               L::greatest(place(from.y), place(to.y)) + after_y};
            const Coarse x(area.left, area.right, largest_x);
            const Coarse y(area.top, area.bottom, largest_y);
            L::store(lows_ + at, (x.low & L::ints(0xFFFF)) | y.low << 16);
            L::store(extents_ + at, x.extent | y.extent << 16);
            return chunks_.locate(at, area) | batch_bits<L>(unlisted, at);
        });
    }

    SCREE_INLINE std::size_t list(std::size_t items, NearBoxes* near, LaneBits& unlisted) {
        std::size_t listed = 0;
        chunks_.for_each_round(items, unlisted, [&](std::size_t count) SCREE_INLINE_LAMBDA {
            LaneList found;
            const std::size_t found_count = test_round(count, found);
            for (std::size_t index = 0; index < found_count; ++index) {
                const std::uint8_t at = found.lanes[index];
                if (listed == most_near_boxes) [[unlikely]] {
                    add_lane<L>(unlisted, chunks_.lanes.lanes[at]);
                    chunks_.lengths[at] = 0;
                    continue;
                }
                near[listed++] = {chunks_.firsts[at], static_cast<std::uint16_t>(bits_[at]),
                                  chunks_.lanes.lanes[at]};
            }
        });
        return listed;
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;

    /// Where the corner of a box that overlaps an interval may be.
    struct Coarse {
        SCREE_INLINE Coarse(Floats from, Floats to, float largest) {
            constexpr float scale = 1.0F / (1 << coarse_shift);
            constexpr float margin = 0.5F + float_rounding * scale;
            low = L::round(from * L::floats(scale) - L::floats(largest * scale + margin));
            extent = L::round(
                L::least((to - from) * L::floats(scale) + L::floats(largest * scale + 2 * margin),
                         L::floats(0xFFFF)));
        }

        Ints low;
        Ints extent;
    };

    /// Lists the chunks that have a box near their item's path.
    SCREE_INLINE std::size_t test_round(std::size_t count, LaneList& found) {
        const std::int32_t* const corners = corners_;
        SCREE_UNROLL
        for (std::size_t at = 0; at < count; ++at) {
            const std::uint8_t lane = chunks_.lanes.lanes[at];
            unsigned outside = 0;
            for (std::size_t box = 0; box < Chunks<L>::size; box += L::width) {
                const Ints along = L::subtract_pairs(L::load(corners + chunks_.firsts[at] + box),
                                                     L::ints(lows_[lane]));
                outside |=
                    L::nonzero_bits(along ^ L::least_unsigned_pairs(along, L::ints(extents_[lane])))
                    << box;
            }
            bits_[at] = static_cast<std::int32_t>(outside);
        }
        std::memset(bits_ + count, 0, widest_lanes * sizeof *bits_);
        LaneBits has_some;
        test_lanes<L>(count, has_some, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            const Ints tested = L::round(
                L::least(L::to_floats(L::load(chunks_.lengths + at)), L::floats(Chunks<L>::size)));
            const Ints inside = ~L::load(bits_ + at) & (power_of_two<L>(tested) - L::ints(1));
            L::store(bits_ + at, inside);
            return L::nonzero_bits(inside);
        });
        return list_lanes<L>(has_some, count, found);
    }

    Chunks<L> chunks_;
    alignas(64) std::int32_t lows_[flight_lanes]; ///< By item, like the next.
    std::int32_t extents_[flight_lanes];
    std::int32_t bits_[flight_lanes + widest_lanes]; ///< By chunk.
    const std::int32_t* corners_;
    float largest_x_;
    float largest_y_;
};

template <Lanes L>
std::size_t find_near_boxes(const GridBoxes& boxes, const GridLevel& level,
                            const std::int32_t* corners, std::int32_t reach, const ShotPaths& paths,
                            NearBoxes* near, LaneBits& unlisted) {
    NearBoxSearch<L> search(boxes, level, corners);
    search.locate(paths, static_cast<float>(reach), unlisted);
    return search.list(paths.count, near, unlisted);
}

} // namespace scree::detail
