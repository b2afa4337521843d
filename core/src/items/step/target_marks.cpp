#include "items/step/target_marks.hpp"

#include "base/reserve.hpp"
#include "items/store/pick_lanes.hpp"

#include <algorithm>

namespace scree::detail {

void TargetMarks::clear(const Lattice& lattice) {
    if (!bitmap_.is_allocated()) {
        bitmap_ = OccupancyBitmap(lattice.map_cells);
    }
    bitmap_.clear_windows(windows_);
    for (const Rect& cells : areas_) {
        bitmap_.assign(cells, false);
    }
    windows_.clear();
    areas_.clear();
    is_whole_ = lattice.map_cells.width() >= 16; // Or its middle strip has no neighbours.
}

SCREE_NOINLINE void TargetMarks::add_large(const Lattice& lattice, const Target& target) {
    constexpr std::int64_t most_cells = 1024;
    const Rect cells = lattice.cells_of(target.start.swept(target.motion).clipped(lattice.world));
    is_whole_ = is_whole_ && std::int64_t{cells.width()} * cells.height() <= most_cells;
    if (is_whole_) {
        areas_.push_back(cells);
        bitmap_.assign(cells, true);
    }
}

void TargetMarks::add(const CollisionWorld& world, const TargetGrid& targets) {
    const BoxGrid& grid = *targets.grid;
    const TileJob tiles = world.tiles().job();
    const Trails trails{grid.column(BoxGrid::x), grid.column(BoxGrid::y), targets.start_x,
                        targets.start_y};
    reserve_for(windows_, windows_.size() + grid.size());
    reserve_for(areas_, grid.size() / 8);
    for (std::size_t first = 0; first < grid.size() && is_whole_; first += flight_lanes) {
        const auto count = static_cast<std::uint32_t>(std::min(flight_lanes, grid.size() - first));
        PathWindows windows;
        LaneBits large{};
        world.kernels().find_box_windows(tiles, grid.boxes(), trails, first, count, windows, large);
        windows_.insert(windows_.end(), windows.offsets, windows.offsets + count);
        bitmap_.add_windows({windows.offsets, count}, windows.cells);
        LaneList list;
        for (const std::uint8_t lane : lanes_in(large, count, list)) {
            add_large(world.lattice(), targets[static_cast<std::uint32_t>(first) + lane]);
        }
    }
}

} // namespace scree::detail
