#include "references/references.hpp"

#include <scenes/actors.hpp>
#include <scenes/cave.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace bench::reference {
namespace {

using scenes::dt;
using scree::Vec2;

constexpr float tile = 16;
constexpr float item_half_size = 2;

/// Truncates, which is right wherever there are tiles.
int cell_of(float coordinate) {
    return static_cast<int>(coordinate * (1 / tile));
}

/// Along x and then y from `from`, with a probe at the leading edge for each.
inline void bounce_loot(Item& item, Vec2 from, const std::uint8_t* solid, int width) {
    const int ahead = cell_of(item.x + std::copysign(item_half_size, item.vx));
    if (solid[cell_of(from.y) * width + ahead] != 0) {
        item.x = from.x;
        item.vx *= -0.5F;
    }
    const int beyond = cell_of(item.y + std::copysign(item_half_size, item.vy));
    if (solid[beyond * width + cell_of(item.x)] != 0) {
        item.y = from.y;
        item.vy *= -0.5F;
    }
}

constexpr std::size_t loot_batch = 1024;

/// Most loot is in open air. Listing the rest for a second loop saves many wrong guesses at
/// branches. It writes where each item was into `previous`.
void step_loot_batch(std::span<Item> items, Vec2* previous, const Grid& grid) {
    const std::uint8_t* const solid = grid.cells();
    const int width = grid.width();
    std::array<std::uint32_t, loot_batch> blocked;
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        auto [x, y, vx, vy] = items[i];
        previous[i] = {x, y};
        vy = std::min(vy + scenes::gravity * dt, scenes::max_fall_speed);
        x += vx * dt;
        y += vy * dt;
        items[i] = {x, y, vx, vy};
        blocked[count] = i;
        count += solid[cell_of(y + std::copysign(item_half_size, vy)) * width +
                       cell_of(x + std::copysign(item_half_size, vx))];
    }
    for (const std::uint32_t i : std::span(blocked).first(count)) {
        bounce_loot(items[i], previous[i], solid, width);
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
    solid_.insert(solid_.end(), static_cast<std::size_t>(width_), 1);
}

void Grid::fill(scree::CellRect cells, bool solid) {
    for (int row = cells.first.row; row < cells.first.row + cells.height; ++row) {
        std::fill_n(solid_.data() + row * width_ + cells.first.column, cells.width, solid);
    }
}

void step_items(std::span<Item> items, const Grid& grid, const scree::MagnetDef& magnet) {
    const Vec2 player = magnet.center;
    const float range_squared = magnet.pull_range * magnet.pull_range;
    const float pace = magnet.speed * dt;
    for (Item& item : items) {
        const float dx = player.x - item.x;
        const float dy = player.y - item.y;
        if (const float distance_squared = dx * dx + dy * dy; distance_squared < range_squared) {
            const float scale = pace / std::sqrt(std::max(distance_squared, pace * pace));
            item.x += dx * scale;
            item.y += dy * scale;
            continue;
        }
        if (item.vy == 0 && item.vx == 0) {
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

void step_loot(std::span<Item> items, const Grid& grid, std::span<Vec2> previous) {
    std::array<Vec2, loot_batch> scratch;
    for (std::size_t first = 0; first < items.size(); first += loot_batch) {
        step_loot_batch(items.subspan(first, std::min(loot_batch, items.size() - first)),
                        previous.empty() ? scratch.data() : &previous[first], grid);
    }
}

void interpolate(std::span<const Item> items, std::span<const Vec2> previous, float alpha,
                 std::span<Vec2> centers) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        centers[i] = previous[i] + (Vec2{items[i].x, items[i].y} - previous[i]) * alpha;
    }
}

void step_walkers(std::span<Item> walkers, const Grid& grid) {
    constexpr Vec2 size = scenes::actor_size;
    constexpr float skin = 0.01F;
    const std::uint8_t* const solid = grid.cells();
    const int width = grid.width();
    // Two short loops keep more walkers in flight through the CPU than one long one.
    for (Item& walker : walkers) {
        const auto [x, y, vx, vy] = walker;
        const float edge = size.x / 2 + std::copysign(size.x / 2, vx);
        const int front = cell_of(x + vx * dt + edge);
        if ((solid[cell_of(y) * width + front] | solid[cell_of(y + size.y / 2) * width + front] |
             solid[cell_of(y + size.y - skin) * width + front]) != 0) {
            walker.x = static_cast<float>(vx < 0 ? front + 1 : front) * tile - edge;
            walker.vx = -vx;
        } else {
            walker.x = x + vx * dt;
        }
    }
    for (Item& walker : walkers) {
        const float vy = std::min(walker.vy + scenes::gravity * dt, scenes::max_fall_speed);
        const float y = walker.y + vy * dt;
        const int row = cell_of(y + size.y);
        const std::uint8_t* const floor = solid + row * width;
        const int lands =
            floor[cell_of(walker.x + skin)] | floor[cell_of(walker.x + size.x - skin)];
        const int rest = std::min(row, cell_of(walker.y + size.y - skin) + 1);
        // Indexed, since a branch would often be guessed wrong.
        const std::array<float, 2> ends{y, static_cast<float>(rest) * tile - size.y};
        walker.y = ends.data()[lands];
        walker.vy = vy * static_cast<float>(1 - lands);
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
