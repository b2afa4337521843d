#pragma once

#include "items/rules/magnets.hpp"
#include "tiles/occupancy_bitmap.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// A bitmap of the cells near platforms and magnets. Each block of 4 x 4 cells also has the areas
/// that platforms marked near it, and a hint of which magnet did. Every call costs what it marks or
/// unmarks, never the map's area.
class MarkedCells {
public:
    /// Null when nothing is marked. Its ring is set, and stands for all that lies beyond.
    [[nodiscard]] const OccupancyBitmap* bitmap() const { return is_in_use_ ? &bitmap_ : nullptr; }

    void mark_area(const Lattice& lattice, const Rect& area);
    void mark_range(const Lattice& lattice, const Magnet& magnet);

    /// Whether so many marks have come since `note_fresh` that it pays to wipe and mark anew.
    [[nodiscard]] bool is_mostly_stale() const {
        return marked_bytes_ > stale_bytes_ || areas_.size() > stale_areas_;
    }
    void wipe();
    void note_fresh();

    /// False only if `mark_area` has marked none of a path that fits a window of `fly`, and lies
    /// within the ring.
    [[nodiscard]] bool may_overlap(const Lattice& lattice, const Rect& path) const {
        unsigned overlaps = 0;
        for (const Rect& area : block_at(lattice, path.corner()).areas) {
            overlaps |= area.overlaps(path) ? 1U : 0U;
        }
        return overlaps != 0;
    }
    void prefetch_for(const Lattice& lattice, const Rect& path) const {
        prefetch(&block_at(lattice, path.corner()));
    }

    /// For cells within the map.
    [[nodiscard]] MagnetHint magnets_in(const Rect& cells) const;

private:
    /// The part of `area` within the bitmap, in cells, listed for wiping. May be empty.
    Rect cover(const Lattice& lattice, const Rect& area);
    [[nodiscard]] std::size_t block_of(std::int32_t column, std::int32_t row) const {
        return static_cast<std::size_t>(row * blocks_in_row_ + column - first_block_);
    }
    /// Where a path that overlaps those cells may start.
    [[nodiscard]] Rect starts_of(const Rect& cells) const;
    [[nodiscard]] std::size_t block_count() const;
    template <std::invocable<std::size_t> Visit>
    void for_each_block(const Rect& cells, Visit visit) const;

    struct alignas(64) Block {
        std::array<Rect, 4> areas{nowhere, nowhere, nowhere, nowhere};
    };

    [[nodiscard]] const Block& block_at(const Lattice& lattice, Point point) const {
        const Point cell = lattice.cell_at(point);
        return blocks_[block_numbers_[block_of(cell.x >> 2, cell.y >> 2)]];
    }

    // The first three are as large as the map, so each waits until it is needed.
    OccupancyBitmap bitmap_;
    std::vector<MagnetHint> hints_;
    std::vector<std::uint32_t> block_numbers_; ///< In `blocks_`, whose first stays empty.
    std::vector<Block> blocks_;
    std::int32_t blocks_in_row_ = 0;
    std::int32_t first_block_ = 0;
    std::vector<Rect> areas_; ///< All marks lie in these cells.
    std::size_t marked_bytes_ = 0;
    std::size_t stale_bytes_ = 0;
    std::size_t stale_areas_ = 0;
    bool is_in_use_ = false;
};

} // namespace scree::detail
