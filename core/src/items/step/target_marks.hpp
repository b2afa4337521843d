#pragma once

#include "items/step/targets.hpp"
#include "tiles/occupancy_bitmap.hpp"

#include <cstdint>
#include <vector>

namespace scree::detail {

/// The cells of the map that some targets pass over in a step. Every call but the first costs what
/// it marks or unmarks, never the map's area.
class TargetMarks {
public:
    /// Null if they are not all marked.
    [[nodiscard]] const std::uint8_t* origin() const {
        return is_whole_ ? bitmap_.origin() : nullptr;
    }

    /// Comes before the first `add`.
    void clear(const Lattice& lattice);
    void add(const CollisionWorld& world, const TargetGrid& targets);

private:
    void add_large(const Lattice& lattice, const Target& target);

    OccupancyBitmap bitmap_;
    bool is_whole_ = false;
    // What it has marked.
    std::vector<std::int32_t> windows_;
    std::vector<Rect> areas_;
};

} // namespace scree::detail
