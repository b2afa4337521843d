#pragma once

#include "collision/collision_world.hpp"
#include "items/rules/kind.hpp"
#include "items/rules/magnets.hpp"
#include "items/step/marked_cells.hpp"
#include "kernels/item_kernels.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// Tells the kernels where an item is near a platform or a magnet.
///
/// Platforms, and magnets when there are many, are marked in a bitmap like the tiles'. Marks are
/// only added, and wiped once enough are stale. A few magnets, and very wide ones, are circles that
/// the kernels test instead. All of it errs towards near, so none of it can change a result.
class ProximityMask {
public:
    static constexpr std::size_t few_magnets = 8;

    struct Circles {
        std::array<FlagCircle, few_magnets> list;
        std::size_t count;
    };

    // What has changed since the last update. None of these can fail.
    void note_platform(const Rect& area) { queue({area, 0}); }
    void note_magnet(std::uint64_t id) { queue({{}, id}); }

    /// After anything at all may have moved.
    void start_anew() {
        marks_.wipe();
        queued_.clear();
        missed_marks_ = may_circle_ = true;
    }

    /// Brings the marks up to date, before the kernels run.
    void update(const CollisionWorld& world, const Magnets& magnets);

    /// Null when nothing is marked.
    [[nodiscard]] const OccupancyBitmap* marks() const { return marks_.bitmap(); }
    [[nodiscard]] Circles circles_for(const Lattice& lattice, const Kind& kind) const;

    /// A closer look at a path that `fly` has found over a marked cell, and has not flagged.
    [[nodiscard]] bool is_near(const Lattice& lattice, const Magnets& magnets,
                               const Rect& path) const {
        return marks_.may_overlap(lattice, path) ||
               (has_many_magnets_ && magnets.may_reach(path, marked_magnets(lattice, path)));
    }

    /// The opposite for any path, even one whose end has wrapped around. It ignores the circles.
    [[nodiscard]] bool is_clear(const Lattice& lattice, const Magnets& magnets, const Rect& box,
                                Point to) const;

    void prefetch_for(const Lattice& lattice, const Rect& path) const {
        marks_.prefetch_for(lattice, path);
    }

    /// For any area.
    [[nodiscard]] MagnetHint magnets_in(const Lattice& lattice, const Rect& area) const {
        return circled_bounds_.overlaps(area) ? MagnetHint{} : marked_magnets(lattice, area);
    }

    /// The same without those that are circles.
    [[nodiscard]] MagnetHint marked_magnets(const Lattice& lattice, const Rect& area) const {
        return !has_many_magnets_           ? MagnetHint{MagnetHint::none}
               : lattice.map.contains(area) ? marks_.magnets_in(lattice.cells_of(area))
                                            : MagnetHint{};
    }

private:
    /// A platform's area, or a magnet.
    struct Mark {
        Rect area;
        std::uint64_t magnet;
    };

    void queue(const Mark& mark);

    void mark(const Lattice& lattice, const Mark& mark, const Magnets& magnets);
    void mark_all(const CollisionWorld& world, const Magnets& magnets);
    void choose_circled(const Lattice& lattice, const Magnets& magnets);
    [[nodiscard]] bool is_circled(const Lattice& lattice, const Magnet& magnet) const;

    MarkedCells marks_;
    bool has_many_magnets_ = false;

    std::vector<Mark> queued_;
    bool missed_marks_ = true; ///< The queue had no room, so all must be marked again.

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
