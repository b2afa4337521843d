#pragma once

#include "references/probes.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace bench::reference {

/// The pushes that keep square enemies apart. Each overlap pushes along its shallower axis, and the
/// smaller gives way more. An `Enemy` has a `center` and a `half` side.
template <class Enemy> class Pushes {
public:
    /// `sorted` is counting-sorted by cell, and `starts` has each cell's first. None has a half
    /// side over `largest`, and if they are `Uniform` all have just that. `crowds(a, b)` says
    /// whether two push each other at all. The result lasts until the next call.
    template <bool Uniform, std::predicate<const Enemy&, const Enemy&> Crowds>
    std::span<scree::Vec2> find(std::span<const Enemy> sorted, const std::uint32_t* starts,
                                const Grid& tiles, float largest, Crowds crowds) {
        pushes_.assign(sorted.size(), {});
        overlaps_.resize(sorted.size());
        const Enemy* const all = sorted.data();
        scree::Vec2* const pushes = pushes_.data();
        const int width = tiles.width();
        const int height = tiles.height();
        // An enemy meets only those after it in the sort, and pushes both.
        for (const Enemy& enemy : sorted) {
            const scree::Vec2 center = enemy.center;
            const float half = Uniform ? largest : enemy.half;
            const int first = std::max(cell_at(center.x - half - largest), 0);
            const int after = std::min(cell_at(center.x + half + largest) + 1, width);
            const int last_row = std::min(cell_at(center.y + half + largest), height - 1);

            // Listing the overlaps first, with no branch, saves many wrong guesses.
            const Enemy** end = overlaps_.data();
            const auto list = [&](const Enemy* other, const Enemy* stop) {
                for (; other != stop; ++other) {
                    *end = other;
                    end += int{gap(center - other->center) < half + other->half} &
                           int{crowds(enemy, *other)};
                }
            };
            const std::uint32_t* row_starts = starts + cell_at(center.y) * width;
            list(&enemy + 1, all + row_starts[after]);
            for (int row = cell_at(center.y); row < last_row; ++row) {
                row_starts += width;
                list(all + row_starts[first], all + row_starts[after]);
            }

            scree::Vec2 sum;
            for (const Enemy* other : std::span(overlaps_.data(), end)) {
                const scree::Vec2 apart = center - other->center;
                const float own_mass = Uniform ? 1 : half * half;
                const float mass = Uniform ? 1 : other->half * other->half;
                const scree::Vec2 push =
                    push_out(apart, (half + other->half - gap(apart)) / (mass + own_mass));
                sum += push * mass;
                pushes[other - all] -= push * own_mass;
            }
            pushes[&enemy - all] += sum;
        }
        return pushes_;
    }

private:
    static float gap(scree::Vec2 apart) { return std::max(std::abs(apart.x), std::abs(apart.y)); }

    /// Along the shallower axis, with no branch.
    static scree::Vec2 push_out(scree::Vec2 apart, float depth) {
        const float along_x =
            depth * (0.5F + std::copysign(0.5F, std::abs(apart.x) - std::abs(apart.y)));
        return {std::copysign(along_x, apart.x), std::copysign(depth - along_x, apart.y)};
    }

    Array<scree::Vec2> pushes_;
    std::vector<const Enemy*> overlaps_;
};

} // namespace bench::reference
