#pragma once

#include "items/journeys.hpp"
#include "items/magnets.hpp"
#include "kernels/kernels.hpp"
#include "terrain/strips.hpp"
#include "terrain/terrain.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// Tells the flight kernel where, beyond the tiles, items need the exact path.
///
/// Solids, and magnets when there are many, are marked in strips of their own. Marks are only
/// added, and wiped once enough are stale. A few magnets, and a frame's few changes, are circles
/// instead. All of it errs towards the exact path, so none of it can change a result.
class Watch {
public:
    static constexpr std::size_t few_magnets = 8;
    static constexpr std::size_t few_changes = 4;

    struct Circles {
        std::array<WatchCircle, few_magnets + few_changes> list;
        std::size_t count;
    };

    void tiles_filled(const Rect& cells) { disturb(cells); }
    void solid_placed(const Rect& area) { queue({area, 0}); }
    void magnet_changed(const Magnet& magnet) {
        if (marks_magnets_) {
            queue({{}, magnet.id});
        }
    }

    /// Brings the marks up to date, before the kernels run.
    void prepare(const Terrain& terrain, const Magnets& magnets, const Journeys& journeys);

    /// After the kernels have seen every flying item.
    void finish();

    /// Null when nothing is marked.
    [[nodiscard]] const Strips* marks() const { return has_marks_ ? &marks_ : nullptr; }
    struct Nearby {
        bool solids; ///< False is certain; true only means maybe.
        MagnetHint magnets;
    };

    /// For an area within the map.
    [[nodiscard]] Nearby nearby(const Terrain& terrain, const Rect& area) const;
    void prefetch_near(const Lattice& lattice, const Rect& box) const;

    /// Whether the frame has changed too much for circles, so that every item is looked up.
    [[nodiscard]] bool rechecks_all() const { return change_count_ > few_changes; }

    [[nodiscard]] Circles circles_for(const Lattice& lattice, Layers layers) const;

private:
    /// A solid's area, or a magnet.
    struct Mark {
        Rect area;
        std::uint64_t magnet;
    };

    void queue(const Mark& mark);
    void disturb(const Rect& cells);
    void mark_area(const Lattice& lattice, const Rect& area);
    void mark_range(const Lattice& lattice, const Magnet& magnet);
    void mark_all(const Terrain& terrain, const Magnets& magnets, const Journeys& journeys);

    [[nodiscard]] std::size_t block_of(std::int32_t column, std::int32_t row) const;
    [[nodiscard]] MagnetHint hint_for(const Rect& blocks) const;

    Strips marks_;
    std::vector<MagnetHint> hints_; ///< Which magnet marked each block of 4 x 4 cells.
    std::int32_t blocks_in_row_ = 0;
    std::int32_t first_block_ = 0;
    bool has_marks_ = false;
    bool marks_magnets_ = false;
    std::size_t marked_bytes_ = 0;
    std::size_t wipe_at_ = 0;

    std::array<Mark, 256> queued_{};
    std::size_t queued_count_ = queued_.size() + 1; ///< Past the size, everything is marked anew.

    std::array<Rect, few_changes> changes_{};
    std::size_t change_count_ = 0;

    std::array<const Magnet*, few_magnets> circled_{};
    std::size_t circled_count_ = 0;
    Rect circled_bounds_{};
};

[[nodiscard]] constexpr PackedCell pack_cell(std::int32_t column, std::int32_t row) {
    return (column & 0xFFFF) | row * 0x10000;
}

} // namespace scree::detail
