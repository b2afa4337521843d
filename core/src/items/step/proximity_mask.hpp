#pragma once

// The flight kernel flags an item whose path crosses a filled cell. This tells it where else to
// flag: near platforms and magnets, and where the terrain has just changed around items that cross
// nothing.
//
// Platforms, and magnets when there are many, are marked in a bitmap like the tiles'. Marks are
// only added, and wiped once enough are stale. A few magnets, and a frame's few changes, are
// circles that the kernel tests instead. All of it errs towards flagging, so none of it can change
// a result.

#include "collision/collision_world.hpp"
#include "collision/terrain_change.hpp"
#include "items/magnets.hpp"
#include "kernels/kernels.hpp"
#include "tiles/occupancy_bitmap.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

class ProximityMask {
public:
    static constexpr std::size_t few_magnets = 8;
    static constexpr std::size_t few_changes = 4;

    struct Circles {
        std::array<FlagCircle, few_magnets + few_changes> list;
        std::size_t count;
    };

    // What has changed since the last update. Neither can fail.
    void note_change(const Lattice& lattice, const TerrainChange& change);
    void note_magnet(std::uint64_t id) {
        if (marks_magnets_) {
            queue({{}, id});
        }
    }

    /// Brings the marks up to date, before the kernels run.
    void update(const CollisionWorld& world, const Magnets& magnets);

    /// After the kernels have seen every flying item.
    void forget_changes() { change_count_ = 0; }

    /// Null when nothing is marked.
    [[nodiscard]] const OccupancyBitmap* marks() const { return has_marks() ? &marks_ : nullptr; }

    struct Nearby {
        bool platforms; ///< False is certain; true only means maybe.
        MagnetHint magnets;
    };

    /// For an area within the map.
    [[nodiscard]] Nearby nearby(const CollisionWorld& world, const Rect& area) const;
    void prefetch_near(const Lattice& lattice, const Rect& box) const;

    /// Whether the frame has changed too much for circles, so that every item is looked up.
    [[nodiscard]] bool rechecks_all() const { return change_count_ > few_changes; }

    [[nodiscard]] Circles circles_for(const Lattice& lattice, Layers layers) const;

private:
    /// A platform's area, or a magnet.
    struct Mark {
        Rect area;
        std::uint64_t magnet;
    };

    void queue(const Mark& mark);
    void recheck_within(const Rect& cells);
    void mark_area(const Lattice& lattice, const Rect& area);
    void mark_range(const Lattice& lattice, const Magnet& magnet);
    void allocate(const CollisionWorld& world, bool many_magnets);
    void mark_all(const CollisionWorld& world, const Magnets& magnets);
    void mark_queued(const CollisionWorld& world, const Magnets& magnets);
    void mark_platform_moves(const CollisionWorld& world);
    void choose_circled(const Magnets& magnets);

    [[nodiscard]] bool has_marks() const { return marked_bytes_ > 0; }
    [[nodiscard]] bool has_queue_overflowed() const { return queued_count_ > queued_.size(); }

    [[nodiscard]] std::size_t block_of(std::int32_t column, std::int32_t row) const;
    [[nodiscard]] MagnetHint hint_for(const Rect& blocks) const;

    OccupancyBitmap marks_;
    std::vector<MagnetHint> hints_; ///< Which magnet marked each block of 4 x 4 cells.
    std::int32_t blocks_in_row_ = 0;
    std::int32_t first_block_ = 0;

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
