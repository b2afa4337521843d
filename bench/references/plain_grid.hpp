#pragma once

// The grid that a survivors-like has, and what it does with it. None of it calls scree.

#include "references/probes.hpp"
#include "references/pushes.hpp"
#include "references/references.hpp"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace bench::reference {

/// The ring search. It calls `search(row, first, last)` on ever wider rings of cells within `end`,
/// until no square of up to `half` could beat `best_squared`, which the calls lower.
template <std::invocable<int, int, int> Search>
inline void search_rings(scree::Vec2 from, scree::Cell end, float half, const float& best_squared,
                         Search search) {
    const auto search_within = [&](int row, int first, int last) {
        if (row >= 0 && row < end.row && last >= 0 && first < end.column) {
            search(row, std::max(first, 0), std::min(last, end.column - 1));
        }
    };
    const int column = cell_at(from.x);
    const int row = cell_at(from.y);
    search_within(row, column, column);
    for (int ring = 1;; ++ring) {
        const float least = static_cast<float>(ring - 1) * cell_side - half;
        if (least > 0 && least * least > best_squared) {
            return;
        }
        search_within(row - ring, column - ring, column + ring);
        search_within(row + ring, column - ring, column + ring);
        for (int side = row - ring + 1; side < row + ring; ++side) {
            search_within(side, column - ring, column - ring);
            search_within(side, column + ring, column + ring);
        }
    }
}

/// A counting sort by the cell of each one's `center`, on a map of that width. It leaves in
/// `starts` the place of each cell's first, and the count at its end.
template <class Body>
void sort_by_cell(std::span<const Body> bodies, int width, std::span<std::uint32_t> starts,
                  Body* sorted) {
    const auto entry_of = [first = starts.data(), width](const Body& body) {
        return first + cell_at(body.center.y) * width + cell_at(body.center.x);
    };
    std::ranges::fill(starts, 0);
    for (const Body& body : bodies) {
        ++*entry_of(body);
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Body& body : bodies) {
        sorted[--*entry_of(body)] = body;
    }
}

struct Enemy {
    scree::Vec2 center;
    float half;
    std::uint32_t number; ///< Its place before any sort.
};

/// Those centers, as enemies of the usual size.
[[nodiscard]] Array<Enemy> enemies_at(std::span<const scree::Vec2> centers);

/// A copy of the enemies, counting-sorted into the cells of the tiles, so that neighbours are near
/// in memory. All are within the map's border.
class EnemyGrid {
public:
    explicit EnemyGrid(const Grid& tiles);
    void sort(std::span<const Enemy> enemies);

    [[nodiscard]] std::span<const Enemy> all() const { return sorted_; }
    [[nodiscard]] const std::uint32_t* starts() const { return starts_.data(); }

    /// Those in some cells of one row.
    [[nodiscard]] std::span<const Enemy> in_row(int row, int first, int last) const {
        const std::uint32_t* const starts = starts_.data() + row * width_;
        return {sorted_.data() + starts[first], sorted_.data() + starts[last + 1]};
    }

    /// The enemy whose box is nearest, if any is within `range`. All must be of the usual size.
    [[nodiscard]] const Enemy* nearest(scree::Vec2 from, float range) const;

private:
    int width_;
    int height_;
    Array<std::uint32_t> starts_;
    Array<Enemy> sorted_;
};

/// The plain grid of `horde`.
class Horde {
public:
    /// The boxes are squares.
    Horde(const Grid& tiles, std::span<const scree::Box> boxes);

    /// Sorts them. Each then seeks, is pushed by those that it overlaps, and moves with
    /// two tile probes an axis. All must be of the usual size.
    void move(scree::Vec2 target);

    /// The same for mixed sizes, of which the smaller gives way more, and all give way to the
    /// player. They seek straight, and find no paths.
    void chase(scree::Box player);

    /// In the order of the boxes.
    [[nodiscard]] std::vector<scree::Vec2> centers() const;

private:
    const Grid* tiles_;
    EnemyGrid grid_;
    Array<Enemy> enemies_;
    Pushes<Enemy> pushes_;
};

} // namespace bench::reference
