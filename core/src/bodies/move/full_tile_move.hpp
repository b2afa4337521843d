#pragma once

#include "bodies/move/contact_log.hpp"
#include "bodies/move/full_tile_contacts.hpp"
#include "collision/full_tile_sweep.hpp"
#include "tiles/tile_layer.hpp"

#include <scree/bodies.hpp>

#include <cstdint>

namespace scree::detail {

/// A sliding move of any length, where no body is near, and only full tiles. It works on the
/// occupancy bitmap, and gives up as soon as it meets anything else, or an assist might act.
class FullTileMove {
public:
    FullTileMove(const CollisionWorld& world, const MoveOptions& options, MoveResult& result)
        : world_(&world), lattice_(&world.lattice()), options_(&options), result_(&result) {}

    /// On false, `box` and `result` may be partly written.
    [[nodiscard]] bool solve(Rect& box, Offset motion) {
        return !might_snap(box, motion) && slide(box, motion) && find_touching(box);
    }

private:
    [[nodiscard]] bool might_snap(const Rect& box, Offset motion) const {
        const Rect under_feet{box.x0, box.y1, box.x1, box.y1 + 1};
        return options_->floor_snap > 0 && motion.y >= 0 &&
               !(lattice_->map.contains(under_feet) &&
                 world_->tiles().is_empty_window(lattice_->cells_of(under_feet)));
    }

    [[nodiscard]] bool slide(Rect& box, Offset motion) {
        double done = 0;
        do {
            FullTileHit hit{};
            sweep_full_tiles(*world_, box, motion, hit);
            if (hit.type != FullTileHit::Type::hit) {
                box = box.moved(motion);
                return hit.type == FullTileHit::Type::none;
            }
            if (hit.face != Face::top && options_->step_up + options_->corner_nudge > 0) {
                return false;
            }
            const Offset moved = motion_until(motion, hit.fraction);
            box = box.moved(moved);
            done += (1 - done) * hit.fraction;
            describe_full_tile(world_->tiles(), ContactLog::append(result_->contacts),
                               static_cast<float>(done), hit.cell, hit.face, box);
            motion =
                is_wall(hit.face) ? Offset{0, motion.y - moved.y} : Offset{motion.x - moved.x, 0};
        } while (!motion.is_zero());
        return true;
    }

    [[nodiscard]] bool find_touching(const Rect& box) {
        const Rect area{box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1};
        if (!lattice_->map.contains(area)) {
            return false;
        }
        const Rect outer = lattice_->cells_of(area);
        const TileLayer::Window near = world_->tiles().window_of(outer);
        if (!near.only_full || near.bits == 0) {
            return near.only_full;
        }
        const Point first{outer.x0 & ~3, outer.y0};
        const Rect own = lattice_->cells_of(box).moved({-first.x, -first.y});
        const std::uint64_t columns = near.bits & OccupancyBitmap::mask({own.x0, 0, own.x1, 8});
        const std::uint64_t rows = near.bits & OccupancyBitmap::mask({0, own.y0, 8, own.y1});
        result_->on_left_wall = (rows & OccupancyBitmap::mask({0, 0, own.x0, 8})) != 0;
        result_->on_right_wall = (rows & OccupancyBitmap::mask({own.x1, 0, 8, 8})) != 0;
        result_->on_ceiling = own.y0 > 0 && (columns & 0xFFU) != 0;
        stand_on_full_tiles(world_->tiles(), *result_, box, {first.x, first.y + own.y1},
                            static_cast<std::uint8_t>(columns >> (8 * own.y1 - 1) >> 1));
        return true;
    }

    const CollisionWorld* world_;
    const Lattice* lattice_;
    const MoveOptions* options_;
    MoveResult* result_;
};

} // namespace scree::detail
