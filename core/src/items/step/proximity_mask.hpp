#pragma once

// The kernels see the tiles. This tells them where else an item needs the general path: near
// platforms and magnets, and where the terrain has just changed around items that cross no grid
// line.
//
// Platforms, and magnets when there are many, are marked in a bitmap like the tiles'. Marks are
// only added, and wiped once enough are stale. A few magnets, very wide ones, and a frame's few
// changes are circles that the kernels test instead. All of it errs towards the general path, so
// none of it can change a result.

#include "collision/collision_world.hpp"
#include "collision/terrain_change.hpp"
#include "items/magnets.hpp"
#include "items/step/marked_cells.hpp"
#include "items/step/stale_runs.hpp"
#include "kernels/item_kernels.hpp"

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
        std::array<FlagCircle, few_magnets + few_changes> list; ///< The magnets' come first.
        std::size_t magnet_count;
        std::size_t count;
    };

    // What has changed since the last update. None of these can fail.
    void note_change(const Lattice& lattice, const TerrainChange& change);
    void note_magnet(std::uint64_t id) { queue({{}, id}); }
    void recheck_all() {
        stale_runs_.add_everywhere();
        change_count_ = few_changes + 1;
    }

    /// After anything at all may have moved.
    void start_anew() {
        marks_.wipe();
        queued_.clear();
        missed_marks_ = may_circle_ = true;
        recheck_all();
    }

    /// Brings the marks up to date, before the kernels run.
    void update(const CollisionWorld& world, const Magnets& magnets);

    /// After the kernels have seen every free item.
    void forget_changes() {
        change_count_ = 0;
        stale_runs_.clear();
    }

    /// Null when nothing is marked.
    [[nodiscard]] const OccupancyBitmap* marks() const { return marks_.bitmap(); }
    [[nodiscard]] const StaleRuns& stale_runs() const { return stale_runs_; }

    /// Whether the frame has changed too much for circles, so that every flying item is looked up.
    [[nodiscard]] bool rechecks_all() const { return change_count_ > few_changes; }
    [[nodiscard]] Circles circles_for(const Lattice& lattice, Layers layers) const;

    struct Nearby {
        bool platforms; ///< One touches the area, or has passed it since the last step.
        MagnetHint magnets;
    };

    /// For an area within the map.
    [[nodiscard]] Nearby nearby(const CollisionWorld& world, const Rect& area) const;

    /// For any point.
    [[nodiscard]] MagnetHint magnets_at(const Lattice& lattice, Point point) const;

private:
    /// A platform's area, or a magnet.
    struct Mark {
        Rect area;
        std::uint64_t magnet;
    };

    void queue(const Mark& mark);

    /// Has the kernels look again at the items in these cells, which may cross no grid line.
    void recheck_within(const Lattice& lattice, const Rect& cells);

    /// With `is_news`, items are rechecked where a mark is new.
    void mark(const Lattice& lattice, const Mark& mark, const Magnets& magnets, bool is_news);
    void mark_moves(const CollisionWorld& world, const Magnets& magnets, bool is_news);
    void mark_all(const CollisionWorld& world, const Magnets& magnets, bool is_news);
    void choose_circled(const Lattice& lattice, const Magnets& magnets);
    [[nodiscard]] bool is_circled(const Lattice& lattice, const Magnet& magnet) const;

    MarkedCells marks_;
    StaleRuns stale_runs_;
    bool has_many_magnets_ = false;

    std::vector<Mark> queued_;
    bool missed_marks_ = true; ///< The queue had no room, so all must be marked again.

    std::array<Rect, few_changes> changes_{};
    std::size_t change_count_ = 0;

    std::array<const Magnet*, few_magnets> circled_{};
    std::size_t circled_count_ = 0; ///< Past the array's size, one circle covers the world.
    Rect circled_bounds_{};
    Layers circled_layers_ = 0;
    bool may_circle_ = true;
};

[[nodiscard]] constexpr PackedCell pack_cell(std::int32_t column, std::int32_t row) {
    return (column & 0xFFFF) | row * 0x10000;
}

} // namespace scree::detail
