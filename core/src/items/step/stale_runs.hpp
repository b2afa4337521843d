#pragma once

#include "items/step/floor_runs.hpp"
#include "items/store/flight_page.hpp"
#include "space/lattice.hpp"

#include <array>
#include <cstdint>

namespace scree::detail {

/// Where the terrain has changed since the last substep, so that runs there must be found anew. It
/// is a bitmap of large blocks that wraps around, so it errs towards stale, at a fixed size.
class StaleRuns {
public:
    void add(const Lattice& lattice, const Rect& area) {
        // From an item's corner to the furthest cell that its run depends on.
        constexpr std::int64_t reach = longest_run + 2 * largest_slider + 4;
        const Rect corners = area.grown(reach * lattice.x.tile(), reach * lattice.y.tile());
        std::uint64_t columns = 0;
        for (std::int32_t block = corners.x0 >> block_shift; block <= corners.x1 >> block_shift;
             ++block) {
            columns |= std::uint64_t{1} << (block & 63);
        }
        for (std::int32_t block = corners.y0 >> block_shift; block <= corners.y1 >> block_shift;
             ++block) {
            rows_[static_cast<std::size_t>(block & 63)] |= columns;
        }
        any_ = true;
    }

    void add_everywhere() {
        rows_.fill(~std::uint64_t{0});
        any_ = true;
    }

    [[nodiscard]] bool any() const { return any_; }

    void clear() {
        if (any_) {
            *this = {};
        }
    }

    /// Sets the `recheck` bits of the items that are concerned.
    void mark(FlightPage& page, std::uint32_t count) const {
        for (std::uint32_t lane = 0; any_ && lane < count; ++lane) {
            const std::uint64_t row =
                rows_[static_cast<std::size_t>(page.lanes.y[lane] >> block_shift & 63)];
            if ((row >> (page.lanes.x[lane] >> block_shift & 63) & 1U) != 0) {
                page.recheck.insert(lane);
            }
        }
    }

private:
    static constexpr int block_shift = 20; ///< 16 to 32 tiles.

    std::array<std::uint64_t, 64> rows_{};
    bool any_ = false;
};

} // namespace scree::detail
