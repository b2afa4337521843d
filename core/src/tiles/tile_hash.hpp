#pragma once

#include "base/hash.hpp"
#include "space/rect.hpp"

#include <scree/tiles.hpp>

#include <bit>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// A running hash of a map: the sum of each tile's hash times A^column * B^row, in 64 bits. So an
/// edit only adds to it, and a scroll only multiplies it.
class TileHash {
public:
    explicit TileHash(const Rect& cells) : corner_(cells.corner()) {
        for (std::uint64_t weight = 1; std::ssize(before_column_) <= cells.width();
             weight *= per_column) {
            before_column_.push_back(before_column_.back() + weight);
        }
        while (std::ssize(row_weights_) < cells.height()) {
            row_weights_.push_back(row_weights_.back() * per_row);
        }
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

    /// For cells of one row.
    void replace(const Rect& run, Tile before, Tile after) {
        const auto at = [](std::int32_t index) { return static_cast<std::size_t>(index); };
        value_ +=
            (before_column_[at(run.x1 - corner_.x)] - before_column_[at(run.x0 - corner_.x)]) *
            row_weights_[at(run.y0 - corner_.y)] * (hash_of(after) - hash_of(before));
    }

    /// The cells that leave must hold the plain empty tile.
    void scroll(Point by) { value_ *= power(per_column, by.x) * power(per_row, by.y); }

private:
    static constexpr std::uint64_t per_column = 0x9E3779B97F4A7C15U; // Any large odd numbers do.
    static constexpr std::uint64_t per_row = 0xD1342543DE82EF95U;

    /// Zero for the plain empty tile, so that a new map needs no pass.
    [[nodiscard]] static std::uint64_t hash_of(Tile tile) {
        const std::uint64_t heights =
            std::uint64_t{std::bit_cast<std::uint32_t>(tile.left_height())} << 32U |
            std::bit_cast<std::uint32_t>(tile.right_height());
        return mix(mix(heights) ^ (static_cast<std::uint64_t>(tile.shape()) << 8U | tile.tag()));
    }

    /// An odd base to the power of 2^64 is 1, so a negative exponent may wrap around.
    [[nodiscard]] static std::uint64_t power(std::uint64_t base, std::int64_t exponent) {
        std::uint64_t product = 1;
        for (auto left = static_cast<std::uint64_t>(exponent); left != 0;
             left >>= 1U, base *= base) {
            product *= (left & 1U) != 0 ? base : 1;
        }
        return product;
    }

    Point corner_;
    std::vector<std::uint64_t> before_column_{0}; ///< The sum of the weights of the columns before.
    std::vector<std::uint64_t> row_weights_{1};
    std::uint64_t value_ = 0;
};

} // namespace scree::detail
