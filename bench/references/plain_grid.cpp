#include "references/plain_grid.hpp"

#include <scenes/horde.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bench::reference {
namespace {

using scree::Vec2;

constexpr float half_enemy = scenes::enemy_size.x / 2;
constexpr float half_shot = 2;
constexpr float half_largest = scenes::mixed_enemy_sizes.back().x / 2;

/// A frame's motion: towards the target, and the push cut to its limit.
inline Vec2 seek(Vec2 center, Vec2 target, Vec2 push) {
    const Vec2 way = target - center;
    return cut_to(push, scenes::max_push) +
           way * (scenes::seek_speed * scenes::dt / std::max(length_of(way), 1.0F));
}

} // namespace

EnemyGrid::EnemyGrid(const Grid& tiles)
    : width_(tiles.width()), height_(tiles.height()),
      starts_(static_cast<std::size_t>(width_ * height_) + 1) {}

void EnemyGrid::sort(std::span<const Vec2> centers) {
    const auto entry_of = [&](Vec2 center) -> std::uint32_t& {
        return starts_.data()[cell_at(center.y) * width_ + cell_at(center.x)];
    };
    order_.resize(centers.size());
    std::fill(starts_.begin(), starts_.end(), 0);
    for (const Vec2 center : centers) {
        ++entry_of(center);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t index = 0; index < centers.size(); ++index) {
        order_[--entry_of(centers[index])] = index;
    }
}

std::optional<std::uint32_t> EnemyGrid::nearest(std::span<const Vec2> centers, Vec2 from,
                                                float range) const {
    std::optional<std::uint32_t> best;
    float best_squared = range * range;
    search_rings(
        from, {width_, height_}, half_enemy, best_squared, [&](int row, int first, int last) {
            for (const std::uint32_t index : in_row(row, first, last)) {
                const float dx = std::max(std::abs(centers[index].x - from.x) - half_enemy, 0.0F);
                const float dy = std::max(std::abs(centers[index].y - from.y) - half_enemy, 0.0F);
                if (dx * dx + dy * dy < best_squared) {
                    best_squared = dx * dx + dy * dy;
                    best = index;
                }
            }
        });
    return best;
}

Horde::Horde(const Grid& tiles, std::span<const scree::Box> boxes)
    : tiles_(&tiles), grid_(tiles), next_(boxes.size()) {
    for (const scree::Box box : boxes) {
        centers_.push_back(box.center());
        halves_.push_back(static_cast<std::uint8_t>(box.size.x / 2));
    }
}

void Horde::move(Vec2 target) {
    grid_.sort(centers_);
    for (std::uint32_t index = 0; index < centers_.size(); ++index) {
        const Vec2 center = centers_[index];
        const int column = cell_at(center.x);
        Vec2 push;
        for (int row = cell_at(center.y) - 1; row <= cell_at(center.y) + 1; ++row) {
            for (const std::uint32_t other : grid_.in_row(row, column - 1, column + 1)) {
                const Vec2 apart = center - centers_[other];
                const float depth_x = 2 * half_enemy - std::abs(apart.x);
                const float depth_y = 2 * half_enemy - std::abs(apart.y);
                if (depth_x > 0 && depth_y > 0 && other != index) {
                    push += depth_x < depth_y ? Vec2{std::copysign(depth_x / 2, apart.x), 0}
                                              : Vec2{0, std::copysign(depth_y / 2, apart.y)};
                }
            }
        }
        next_[index] = slide(*tiles_, center, half_enemy, seek(center, target, push));
    }
    centers_.swap(next_);
}

void Horde::chase(scree::Box player) {
    grid_.sort(centers_);
    for (std::uint32_t index = 0; index < centers_.size(); ++index) {
        const Vec2 center = centers_[index];
        const float half = halves_[index];
        const float reach = half + half_largest;
        const int first = cell_at(center.x - reach);
        const int last = cell_at(center.x + reach);
        Vec2 push;
        for (int row = cell_at(center.y - reach); row <= cell_at(center.y + reach); ++row) {
            for (const std::uint32_t other : grid_.in_row(row, first, last)) {
                const Vec2 apart = center - centers_[other];
                const float its_half = halves_[other];
                const float depth_x = half + its_half - std::abs(apart.x);
                const float depth_y = half + its_half - std::abs(apart.y);
                if (depth_x > 0 && depth_y > 0 && other != index) {
                    const float share = its_half * its_half / (half * half + its_half * its_half);
                    push += depth_x < depth_y ? Vec2{std::copysign(depth_x * share, apart.x), 0}
                                              : Vec2{0, std::copysign(depth_y * share, apart.y)};
                }
            }
        }
        const Vec2 motion = seek(center, player.center(), push);
        next_[index] = slide(*tiles_, center, half, give_way(center, half, motion, player));
    }
    centers_.swap(next_);
}

void step_shots(std::span<Shot> shots, const Grid& tiles, const EnemyGrid& grid,
                std::span<const Vec2> enemies, Array<std::uint32_t>& ended) {
    const auto has_hit = [&](Vec2 center) {
        const int column = cell_at(center.x);
        const int middle = cell_at(center.y);
        if (tiles.is_solid(column, middle)) {
            return true;
        }
        for (int row = middle - 1; row <= middle + 1; ++row) {
            for (const std::uint32_t enemy : grid.in_row(row, column - 1, column + 1)) {
                if (std::abs(enemies[enemy].x - center.x) < half_enemy + half_shot &&
                    std::abs(enemies[enemy].y - center.y) < half_enemy + half_shot) {
                    return true;
                }
            }
        }
        return false;
    };
    ended.clear();
    for (std::uint32_t index = 0; index < shots.size(); ++index) {
        Shot& shot = shots[index];
        shot.center += shot.velocity * scenes::dt;
        if (has_hit(shot.center)) {
            ended.push_back(index);
        }
    }
}

} // namespace bench::reference
