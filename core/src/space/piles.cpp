#include "space/piles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace scree::detail {
namespace {

/// A cell of a grid that is no coarser than the box, so boxes with corners in one such cell
/// overlap.
struct PileCell {
    std::int32_t x;
    std::int32_t y;
    std::int32_t width;
    std::int32_t height;
    std::uint32_t layers;

    [[nodiscard]] static PileCell of(std::int32_t x, std::int32_t y, const GridShape& shape) {
        const auto side = [](std::int32_t size) {
            return static_cast<std::int32_t>(std::bit_floor(static_cast<std::uint32_t>(size)));
        };
        const std::int32_t width = side(shape.width);
        const std::int32_t height = side(shape.height);
        return {x & -width, y & -height, width, height, shape.layers};
    }

    friend constexpr bool operator==(const PileCell&, const PileCell&) = default;
};

struct Pile {
    PileCell cell;
    std::uint32_t size;
    std::uint32_t sampled;
};

} // namespace

void sample_piles(const GridBoxes& boxes, const GridLevel& level, std::span<std::uint32_t> bucket,
                  std::int32_t* shapes) {
    constexpr std::uint32_t least_sample = 2;
    constexpr std::uint32_t heaviest = 32; // A heavier push is cut short anyway.
    const auto set_top_byte = [shapes](std::uint32_t index, std::uint32_t value) {
        shapes[index] = (shapes[index] & shape_bits) | static_cast<std::int32_t>(value << 24U);
    };

    // Past the limit, the last pile takes the rest. Until the second pass a weight names a pile.
    std::array<Pile, 32> piles;
    std::uint32_t count = 0;
    for (const std::uint32_t entry : bucket) {
        const PileCell cell =
            PileCell::of(boxes.x[entry] - level.x.origin, boxes.y[entry] - level.y.origin,
                         boxes.shapes[shapes[entry] & shape_bits]);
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
        set_top_byte(entry, index);
    }

    const std::uint32_t quota = std::max(least_sample, level.roomy / std::max(count, 1U));
    std::size_t front = 0;
    for (std::uint32_t& entry : bucket) {
        Pile& pile = piles[static_cast<std::size_t>(shapes[entry] >> 24)];
        const bool is_sampled = pile.sampled++ < quota;
        const std::uint32_t size = is_sampled ? std::clamp(pile.size, quota, heaviest * quota) : 0;
        set_top_byte(entry, (size * unit_weight / quota) ^ unit_weight);
        if (is_sampled) {
            std::swap(entry, bucket[front++]);
        }
    }
}

} // namespace scree::detail
