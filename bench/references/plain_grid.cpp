#include "references/plain_grid.hpp"

#include <scenes/horde.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bench::reference {
namespace {

using scree::Vec2;

constexpr float half_enemy = scenes::enemy_size.x / 2;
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

void EnemyGrid::sort(std::span<const Enemy> enemies) {
    const auto entry_of = [starts = starts_.data(), width = width_](const Enemy& enemy) {
        return starts + cell_at(enemy.center.y) * width + cell_at(enemy.center.x);
    };
    sorted_.resize(enemies.size());
    std::ranges::fill(starts_, 0);
    for (const Enemy& enemy : enemies) {
        ++*entry_of(enemy);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Enemy& enemy : enemies) {
        sorted_[--*entry_of(enemy)] = enemy;
    }
}

const Enemy* EnemyGrid::nearest(Vec2 from, float range) const {
    const Enemy* best = nullptr;
    float best_squared = range * range;
    search_rings(from, {width_, height_}, half_enemy, best_squared,
                 [&](int row, int first, int last) {
                     for (const Enemy& enemy : in_row(row, first, last)) {
                         const float gap = gap_squared(from, enemy.center, half_enemy);
                         best = gap < best_squared ? &enemy : best;
                         best_squared = std::min(best_squared, gap);
                     }
                 });
    return best;
}

Array<Enemy> enemies_at(std::span<const Vec2> centers) {
    Array<Enemy> enemies;
    for (const Vec2 center : centers) {
        enemies.push_back({center, half_enemy, static_cast<std::uint32_t>(enemies.size())});
    }
    return enemies;
}

Horde::Horde(const Grid& tiles, std::span<const scree::Box> boxes)
    : tiles_(&tiles), grid_(tiles), overlaps_(boxes.size() + 1) {
    for (const scree::Box box : boxes) {
        enemies_.push_back(
            {box.center(), box.size.x / 2, static_cast<std::uint32_t>(enemies_.size())});
    }
}

/// With no branch, which saves many wrong guesses.
inline std::span<const Enemy* const> Horde::overlaps(const Enemy& enemy, float largest) {
    const Vec2 center = enemy.center;
    const float half = enemy.half;
    const float reach = half + largest;
    const int first = cell_at(center.x - reach);
    const int last = cell_at(center.x + reach);
    const int last_row = cell_at(center.y + reach);
    const Enemy** end = overlaps_.data();
    for (int row = cell_at(center.y - reach); row <= last_row; ++row) {
        for (const Enemy& other : grid_.in_row(row, first, last)) {
            const Vec2 apart = center - other.center;
            const bool touches = std::max(std::abs(apart.x), std::abs(apart.y)) < half + other.half;
            *end = &other;
            end += int{touches} & int{&other != &enemy};
        }
    }
    return {overlaps_.data(), end};
}

void Horde::move(Vec2 target) {
    grid_.sort(enemies_);
    Enemy* next = enemies_.data();
    for (const Enemy& enemy : grid_.all()) {
        Vec2 push;
        for (const Enemy* other : overlaps(enemy, half_enemy)) {
            const Vec2 apart = enemy.center - other->center;
            push +=
                push_out(apart, half_enemy - std::max(std::abs(apart.x), std::abs(apart.y)) / 2);
        }
        const Vec2 motion = seek(enemy.center, target, push);
        *next++ = {slide(*tiles_, enemy.center, half_enemy, motion), half_enemy, enemy.number};
    }
}

void Horde::chase(scree::Box player) {
    grid_.sort(enemies_);
    Enemy* next = enemies_.data();
    for (const Enemy& enemy : grid_.all()) {
        const auto [center, half, number] = enemy;
        Vec2 push;
        for (const Enemy* other : overlaps(enemy, half_largest)) {
            const Vec2 apart = center - other->center;
            const float depth = half + other->half - std::max(std::abs(apart.x), std::abs(apart.y));
            const float mass = other->half * other->half;
            push += push_out(apart, depth * mass / (mass + half * half));
        }
        const Vec2 motion = give_way(center, half, seek(center, player.center(), push), player);
        *next++ = {slide(*tiles_, center, half, motion), half, number};
    }
}

std::vector<Vec2> Horde::centers() const {
    std::vector<Vec2> centers(enemies_.size());
    for (const Enemy& enemy : enemies_) {
        centers[enemy.number] = enemy.center;
    }
    return centers;
}

} // namespace bench::reference
