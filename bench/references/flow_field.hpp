#pragma once

#include "references/probes.hpp"

#include <scree/geometry.hpp>

#include <cstdint>
#include <optional>

namespace bench::reference {

/// Breadth-first distances to a goal, for enemies that need a square of some cells a side. Such a
/// square is named by its top left cell. The map has a border of at least two solid tiles.
class FlowField {
public:
    FlowField(const Grid& tiles, int side);

    /// After the tiles in `cells` have changed. It counts from the next `build`.
    void update(const Grid& tiles, scree::CellRect cells);

    /// If only one enemy follows the field, the search can end a little beyond that `follower`.
    void build(scree::Cell goal, std::optional<scree::Vec2> follower = {});

    /// In cells along rows and columns. Nothing where there is no way.
    [[nodiscard]] std::optional<int> distance(scree::Vec2 center) const {
        const int steps = distances_.data()[square_at(center)];
        return steps < unreached ? std::optional(steps) : std::nullopt;
    }

    /// The middle of the next square on the way, or `goal` if that is near or there is no way.
    [[nodiscard]] scree::Vec2 target(scree::Vec2 center, scree::Vec2 goal) const {
        const std::uint16_t* const here = distances_.data() + square_at(center);
        const int steps = std::min<int>(*here, unreached);
        const int x = here[1] < steps ? 1 : -static_cast<int>(here[-1] < steps);
        int y = here[width_] < steps ? 1 : -static_cast<int>(here[-width_] < steps);
        y = here[y * width_ + x] < steps ? y : 0; // No diagonal into a corner.
        if (steps <= 2 || (x | y) == 0) {
            return goal;
        }
        return {static_cast<float>(cell_at(center.x - inset_) + x) * cell_side + middle_,
                static_cast<float>(cell_at(center.y - inset_) + y) * cell_side + middle_};
    }

private:
    static constexpr std::uint16_t unreached = 0xFFFE;
    static constexpr std::uint16_t blocked = 0xFFFF;

    [[nodiscard]] int square_at(scree::Vec2 center) const {
        return cell_at(center.y - inset_) * width_ + cell_at(center.x - inset_);
    }

    int width_;
    int side_;
    float middle_; ///< Of a square, from its corner.
    float inset_;  ///< The same, from the middle of its first cell.
    Array<std::uint16_t> blank_;
    Array<std::uint16_t> distances_;
    Array<int> queue_;
};

} // namespace bench::reference
