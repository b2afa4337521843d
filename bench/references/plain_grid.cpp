#include "references/plain_grid.hpp"

#include <scenes/horde.hpp>

#include <algorithm>
#include <cmath>

namespace bench::reference {
namespace {

using scree::Vec2;

constexpr float half_enemy = scenes::enemy_size.x / 2;
constexpr float half_largest = scenes::mixed_enemy_sizes.back().x / 2;

constexpr auto all_crowd = [](const Enemy&, const Enemy&) { return true; };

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
    sorted_.resize(enemies.size());
    sort_by_cell(enemies, width_, starts_, sorted_.data());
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

Horde::Horde(const Grid& tiles, std::span<const scree::Box> boxes) : tiles_(&tiles), grid_(tiles) {
    for (const scree::Box box : boxes) {
        enemies_.push_back(
            {box.center(), box.size.x / 2, static_cast<std::uint32_t>(enemies_.size())});
    }
}

// Short loops keep more enemies in flight through the CPU than one long one.
void Horde::move(Vec2 target) {
    grid_.sort(enemies_);
    const std::span<const Enemy> all = grid_.all();
    const std::span<Vec2> motions =
        pushes_.find<true>(all, grid_.starts(), *tiles_, half_enemy, all_crowd);
    for (std::size_t i = 0; i < all.size(); ++i) {
        motions[i] = seek(all[i].center, target, motions[i]);
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        enemies_[i] = {slide(*tiles_, all[i].center, half_enemy, motions[i]), half_enemy,
                       all[i].number};
    }
}

void Horde::chase(scree::Box player) {
    grid_.sort(enemies_);
    const std::span<const Enemy> all = grid_.all();
    const std::span<Vec2> motions =
        pushes_.find<false>(all, grid_.starts(), *tiles_, half_largest, all_crowd);
    for (std::size_t i = 0; i < all.size(); ++i) {
        motions[i] = seek(all[i].center, player.center(), motions[i]);
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto [center, half, number] = all[i];
        enemies_[i] = {slide(*tiles_, center, half, give_way(center, half, motions[i], player)),
                       half, number};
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
