#include "references/references.hpp"

#include <scenes/cave.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace bench::reference {
namespace {

using scenes::dt;
using scree::Vec2;

constexpr float tile = 16;
constexpr float item_half_size = 2;
constexpr float pull_range_squared = 30'000;
constexpr float chase_speed = 600;

/// Truncates, which is right wherever there are tiles.
int cell_of(float coordinate) {
    return static_cast<int>(coordinate * (1 / tile));
}

/// Whether the item chases the player. If so, it has been moved.
inline bool chase(Item& item, Vec2 player) {
    const float dx = player.x - item.x;
    const float dy = player.y - item.y;
    const float distance_squared = dx * dx + dy * dy;
    if (distance_squared < pull_range_squared) {
        item.chasing = true;
    }
    if (item.chasing && distance_squared > 0) {
        const float scale = chase_speed * dt / std::sqrt(distance_squared);
        item.x += dx * scale;
        item.y += dy * scale;
    }
    return item.chasing;
}

inline bool is_solid_at(const Grid& grid, float x, float y) {
    const int column = cell_of(x);
    const int row = cell_of(y);
    return grid.contains(column, row) && grid.is_solid(column, row);
}

inline void move_loot(Item& item, const Grid& grid, Vec2 player) {
    if (chase(item, player)) {
        return;
    }
    item.vy = std::min(item.vy + scenes::gravity * dt, scenes::max_fall_speed);
    const float x = item.x + item.vx * dt;
    if (is_solid_at(grid, x + std::copysign(item_half_size, item.vx), item.y)) {
        item.vx *= -0.5F;
    } else {
        item.x = x;
    }
    const float y = item.y + item.vy * dt;
    if (is_solid_at(grid, item.x, y + std::copysign(item_half_size, item.vy))) {
        item.vy *= -0.5F;
    } else {
        item.y = y;
    }
}

struct Entry {
    float time;
    bool vertical;
};

/// The slab test. For zero motion `inverse` is infinite, and mere touching gives NaN, which misses.
inline std::optional<Entry> enter_tile(scree::Box box, Vec2 inverse, Vec2 corner) {
    const Vec2 low = corner - box.size - box.position;
    const Vec2 high = corner + Vec2{tile, tile} - box.position;
    const float near_x = (inverse.x < 0 ? high.x : low.x) * inverse.x;
    const float far_x = (inverse.x < 0 ? low.x : high.x) * inverse.x;
    const float near_y = (inverse.y < 0 ? high.y : low.y) * inverse.y;
    const float far_y = (inverse.y < 0 ? low.y : high.y) * inverse.y;
    const float time = std::max(near_x, near_y);
    if (near_x < far_y && near_y < far_x && time >= 0 && time < 1) {
        return Entry{time, near_y >= near_x};
    }
    return std::nullopt;
}

} // namespace

Grid::Grid(const scree::TileMap& tiles)
    : width_(tiles.bounds().width), height_(tiles.bounds().height) {
    for (int row = 0; row < height_; ++row) {
        for (int column = 0; column < width_; ++column) {
            solid_.push_back(tiles.get({column, row}).is_empty() ? 0 : 1);
        }
    }
}

void Grid::fill(scree::CellRect cells, bool solid) {
    for (int row = cells.first.row; row < cells.first.row + cells.height; ++row) {
        std::fill_n(solid_.data() + row * width_ + cells.first.column, cells.width, solid);
    }
}

void step_items(std::span<Item> items, const Grid& grid, Vec2 player) {
    for (Item& item : items) {
        if (chase(item, player)) {
            continue;
        }
        const int column = cell_of(item.x);
        const int row_below = cell_of(item.y) + 1;
        item.vy = std::min(item.vy + scenes::gravity * dt, scenes::max_fall_speed);
        item.x += item.vx * dt;
        item.y += item.vy * dt;
        if (grid.contains(column, row_below) && grid.is_solid(column, row_below)) {
            const float resting_y = static_cast<float>(row_below) * tile - item_half_size;
            if (item.y >= resting_y) {
                item.y = resting_y;
                item.vx = 0;
                item.vy = 0;
            }
        }
    }
}

void step_loot(std::span<Item> items, const Grid& grid, Vec2 player) {
    for (Item& item : items) {
        move_loot(item, grid, player);
    }
}

void step_drawn_loot(std::span<Item> items, std::span<Vec2> previous, const Grid& grid,
                     Vec2 player) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        previous[i] = {items[i].x, items[i].y};
        move_loot(items[i], grid, player);
    }
}

void interpolate(std::span<const Item> items, std::span<const Vec2> previous, float alpha,
                 std::span<Vec2> centers) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        centers[i] = previous[i] + (Vec2{items[i].x, items[i].y} - previous[i]) * alpha;
    }
}

Vec2 Sweep::move(scree::Box box, Vec2 motion, const Grid& grid) {
    const Vec2 low = box.position + Vec2{std::min(motion.x, 0.0F), std::min(motion.y, 0.0F)};
    const Vec2 high =
        box.position + box.size + Vec2{std::max(motion.x, 0.0F), std::max(motion.y, 0.0F)};
    const int first_column = std::max(cell_of(low.x), 0);
    const int last_column = std::min(cell_of(high.x), grid.width() - 1);
    const int last_row = std::min(cell_of(high.y), grid.height() - 1);
    Vec2 inverse{1 / motion.x, 1 / motion.y};

    hits_.clear();
    for (int row = std::max(cell_of(low.y), 0); row <= last_row; ++row) {
        for (int column = first_column; column <= last_column; ++column) {
            if (!grid.is_solid(column, row)) {
                continue;
            }
            const Vec2 corner{static_cast<float>(column) * tile, static_cast<float>(row) * tile};
            if (const std::optional<Entry> entry = enter_tile(box, inverse, corner)) {
                hits_.push_back({entry->time, corner});
            }
        }
    }
    std::sort(hits_.begin(), hits_.end(),
              [](const TileHit& a, const TileHit& b) { return a.time < b.time; });

    for (const TileHit& hit : hits_) {
        if (const std::optional<Entry> entry = enter_tile(box, inverse, hit.corner)) {
            (entry->vertical ? motion.y : motion.x) *= entry->time;
            inverse = {1 / motion.x, 1 / motion.y};
        }
    }
    return box.position + motion;
}

void stream(std::span<float> x, std::span<float> y, std::span<const float> vx,
            std::span<float> vy) {
    for (std::size_t i = 0; i < x.size(); ++i) {
        vy[i] += scenes::gravity * dt;
        x[i] += vx[i] * dt;
        y[i] += vy[i] * dt;
    }
}

} // namespace bench::reference
