#include "bodies/move/piles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace scree::detail {
namespace {

/// A cell of a grid that is no coarser than the box, so boxes with corners in one such cell
/// overlap.
struct PileCell {
    std::int32_t x0;
    std::int32_t y0;
    std::int32_t x1;
    std::int32_t y1;

    [[nodiscard]] static PileCell of(const GridBox& box) {
        const auto side = [](std::int32_t size) {
            return static_cast<std::int32_t>(std::bit_floor(static_cast<std::uint32_t>(size)));
        };
        const std::int32_t width = side(box.max_x - box.min_x);
        const std::int32_t height = side(box.max_y - box.min_y);
        const std::int32_t x = box.min_x & -width;
        const std::int32_t y = box.min_y & -height;
        return {x, y, x + width, y + height};
    }
    friend constexpr bool operator==(const PileCell&, const PileCell&) = default;
};

struct Pile {
    PileCell cell;
    std::uint32_t size;
    std::uint32_t sampled;
};

} // namespace

void sample_piles(std::span<GridBox> bucket) {
    constexpr std::uint32_t least_sample = 2;
    constexpr std::uint32_t heaviest = 32; // A heavier push is cut to `max_push` anyway.

    // The oldest are the sample, in whatever order the index holds them.
    if (!std::ranges::is_sorted(bucket, {}, &GridBox::id)) {
        std::ranges::sort(bucket, {}, &GridBox::id);
    }

    // Past the limit, the last pile takes the rest. Until the second pass a weight names a pile.
    std::array<Pile, largest_sample / least_sample> piles;
    std::uint32_t count = 0;
    for (GridBox& box : bucket) {
        const PileCell cell = PileCell::of(box);
        std::uint32_t index = 0;
        while (index < count && piles[index].cell != cell) {
            ++index;
        }
        if (index == piles.size()) {
            --index;
        } else if (index == count) {
            piles[count++] = {cell, 0, 0};
        }
        ++piles[index].size;
        box.weight = static_cast<std::int32_t>(index);
    }

    const std::uint32_t quota = std::max(least_sample, roomy_bucket / std::max(count, 1U));
    std::size_t front = 0;
    for (GridBox& box : bucket) {
        Pile& pile = piles[static_cast<std::size_t>(std::exchange(box.weight, 0))];
        if (pile.sampled++ < quota) {
            const std::uint32_t size = std::clamp(pile.size, quota, heaviest * quota);
            box.weight = static_cast<std::int32_t>(size * unit_weight / quota);
            std::swap(box, bucket[front++]);
        }
    }
}

} // namespace scree::detail
