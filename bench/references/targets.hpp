#pragma once

#include "references/probes.hpp"

#include <scenes/horde.hpp>

#include <cstdint>
#include <span>

namespace bench::reference {

struct Shot {
    scree::Vec2 center;
    scree::Vec2 velocity;
};

/// What the plain shots can hit: walls, and enemies that are counting-sorted into coarse buckets.
/// A shot tests only where it ends, so it can tunnel.
class Targets {
public:
    struct Target {
        scree::Vec2 center;
        std::uint32_t enemy;
    };

    explicit Targets(const Grid& tiles);

    /// Call it in each frame, once the enemies have moved.
    void file(std::span<const scree::Vec2> centers);

    /// Moves the shots. Calls `end(shot, target)` for each that has hit, with null for a wall.
    /// Most are in a cell with nothing near, and listing the rest saves wrong guesses at branches.
    template <std::invocable<Shot&, const Target*> End> void fly(std::span<Shot> shots, End end) {
        near_.resize(std::max(near_.size(), shots.size()));
        std::uint32_t* last = near_.data();
        const std::uint8_t* const cells = cells_.data();
        const int width = width_;
        for (std::uint32_t index = 0; index < shots.size(); ++index) {
            const scree::Vec2 center = shots[index].center += shots[index].velocity * scenes::dt;
            *last = index;
            last += cells[cell_at(center.y) * width + cell_at(center.x)] != 0 ? 1 : 0;
        }
        for (const std::uint32_t index : std::span(near_.data(), last)) {
            Shot& shot = shots[index];
            if (walls_.data()[cell_at(shot.center.y) * width + cell_at(shot.center.x)] != 0) {
                end(shot, nullptr);
            } else if (const Target* const target = target_at(shot.center)) {
                end(shot, target);
            }
        }
    }

    /// It scans a small square, and a larger one only if that may hold a nearer enemy.
    [[nodiscard]] const Target* nearest(scree::Vec2 from, float range) const {
        const Target* best = nullptr;
        float best_squared = range * range;
        for (float radius = std::min(bucket_side, range);;) {
            const float reach = radius + half_target;
            const int first = std::max(bucket_at(from.x - reach), 0);
            const int last = std::min(bucket_at(from.x + reach), columns_ - 1);
            const int last_row = std::min(bucket_at(from.y + reach), rows_ - 1);
            for (int row = std::max(bucket_at(from.y - reach), 0); row <= last_row; ++row) {
                for (const Target& target : in_row(row, first, last)) {
                    const float gap = gap_squared(from, target.center, half_target);
                    best = gap < best_squared ? &target : best;
                    best_squared = std::min(best_squared, gap);
                }
            }
            const float needed = std::sqrt(best_squared);
            if (needed <= radius) {
                return best;
            }
            radius = std::min(needed, 2 * radius);
        }
    }

private:
    static constexpr float half_target = scenes::enemy_size.x / 2;
    static constexpr float hit_reach = half_target + scenes::small_item_size.x / 2;

    /// The fastest of 32, 48, 64 and 96.
    static constexpr float bucket_side = 48;

    [[nodiscard]] static int bucket_at(float coordinate) {
        return static_cast<int>(coordinate * (1 / bucket_side));
    }

    [[nodiscard]] std::span<const Target> in_row(int row, int first, int last) const {
        const std::uint32_t* const starts = starts_.data() + row * columns_;
        return {sorted_.data() + starts[first], sorted_.data() + starts[last + 1]};
    }

    [[nodiscard]] const Target* target_at(scree::Vec2 center) const {
        const int first = bucket_at(center.x - hit_reach);
        const int last = bucket_at(center.x + hit_reach);
        const int last_row = bucket_at(center.y + hit_reach);
        for (int row = bucket_at(center.y - hit_reach); row <= last_row; ++row) {
            for (const Target& target : in_row(row, first, last)) {
                const scree::Vec2 apart = target.center - center;
                if (std::max(std::abs(apart.x), std::abs(apart.y)) < hit_reach) {
                    return &target;
                }
            }
        }
        return nullptr;
    }

    int width_;
    int columns_;
    int rows_;
    Array<std::uint8_t> walls_;
    Array<std::uint8_t> cells_; ///< Not zero for a wall, or within reach of an enemy.
    Array<std::uint32_t> starts_;
    Array<Target> sorted_;
    Array<std::uint32_t> near_;
};

} // namespace bench::reference
