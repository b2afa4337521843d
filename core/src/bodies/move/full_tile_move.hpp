#pragma once

// One actor's move where no body is near, and only full tiles. It works on the occupancy bitmap,
// and gives up as soon as it meets anything else, or an assist might act. Unlike the kernel that
// moves actors in batches, it tells of each contact, and takes long moves too.

#include "bodies/move/contact_log.hpp"
#include "bodies/move/slide.hpp"
#include "collision/full_tile_sweep.hpp"
#include "tiles/tile_layer.hpp"

#include <scree/bodies.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace scree::detail {

class FullTileMove {
public:
    FullTileMove(const CollisionWorld& world, const MoveOptions& options, MoveResult& result)
        : world_(&world), options_(&options), result_(&result) {}

    /// The commonest move needs no sweep: no tile is near but, perhaps, the floor that it stands
    /// on. On false, nothing is written.
    [[nodiscard]] bool solve_unhindered(Rect& box, Point motion) {
        const Lattice& lattice = world_->lattice();
        const TileLayer& tiles = world_->tiles();
        // Its bounds, and one subpixel more for what it may end up touching.
        const Rect area{box.x0 + std::min(motion.x, 0) - 1, box.y0 + std::min(motion.y, 0) - 1,
                        box.x1 + std::max(motion.x, 0) + 1, box.y1 + std::max(motion.y, 0) + 1};
        if (!lattice.map.contains(area)) [[unlikely]] {
            return false;
        }
        Rect cells = lattice.cells_of(area);
        // Feet on a grid line nearly always stand. That is known before the tiles are read, so the
        // CPU recovers sooner from guessing wrong between standing and flying.
        const std::int32_t row = lattice.y.cell_of(box.y1);
        if (row * lattice.y.tile() != box.y1 || motion.y < 0) {
            if (!tiles.is_empty_window(cells)) [[unlikely]] {
                return false;
            }
            box = box.moved({motion.x, motion.y});
            return true;
        }

        cells.y1 = row + 1;
        const TileLayer::Window near = tiles.window_of(cells);
        if (!near.only_full) [[unlikely]] {
            return false;
        }
        const int floor_bit = 8 * (row - cells.y0);
        const auto floor = static_cast<unsigned>(near.bits >> floor_bit);
        const Point first{cells.x0 & ~3, row};
        const auto under_feet = [&](const Rect& feet) {
            return floor & ((2U << (lattice.x.cell_of(feet.x1 - 1) - first.x)) -
                            (1U << (lattice.x.cell_of(feet.x0) - first.x)));
        };
        const bool stopped = motion.y > 0 && options_->response == Response::stop;
        const Rect end = box.moved({stopped ? 0 : motion.x, 0});
        const unsigned under_start = under_feet(box);
        const unsigned under_end = under_feet(end);
        if (std::uint64_t{floor} << floor_bit != near.bits || under_start == 0 || under_end == 0)
            [[unlikely]] {
            return false;
        }
        if (motion.y > 0) {
            describe(ContactLog::append(result_->contacts), 0,
                     {first.x + std::countr_zero(under_start), row}, Face::top, box);
        }
        box = end;
        stand(box, first, under_end);
        return true;
    }

    /// On false, `box` and `result` may be partly written.
    [[nodiscard]] bool solve(Rect& box, Offset motion) {
        return !might_snap(box, motion) && slide(box, motion) && find_touching(box);
    }

private:
    [[nodiscard]] bool might_snap(const Rect& box, Offset motion) const {
        if (options_->floor_snap == 0 || motion.y < 0) {
            return false;
        }
        const Lattice& lattice = world_->lattice();
        const Rect under_feet{box.x0, box.y1, box.x1, box.y1 + 1};
        if (!lattice.map.contains(under_feet)) {
            return true;
        }
        const TileLayer::Window floor = world_->tiles().window_of(lattice.cells_of(under_feet));
        return !floor.only_full || (floor.bits != 0 && snaps_a_tile(lattice, *options_));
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
            if (hit.face != Face::top && may_go_around(*options_)) {
                return false;
            }
            const Offset moved = motion_until(motion, hit.fraction);
            box = box.moved(moved);
            done += (1 - done) * hit.fraction;
            describe(ContactLog::append(result_->contacts), static_cast<float>(done), hit.cell,
                     hit.face, box);
            motion =
                is_wall(hit.face) ? Offset{0, motion.y - moved.y} : Offset{motion.x - moved.x, 0};
        } while (!motion.is_zero() && options_->response == Response::slide);
        return true;
    }

    [[nodiscard]] bool find_touching(const Rect& box) {
        const Lattice& lattice = world_->lattice();
        const Rect area{box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1};
        if (!lattice.map.contains(area)) {
            return false;
        }
        const Rect outer = lattice.cells_of(area);
        const TileLayer::Window near = world_->tiles().window_of(outer);
        if (!near.only_full || near.bits == 0) {
            return near.only_full;
        }
        const Point first{outer.x0 & ~3, outer.y0};
        const Rect own = lattice.cells_of(box).moved({-first.x, -first.y});
        const std::uint64_t columns = near.bits & OccupancyBitmap::mask({own.x0, 0, own.x1, 8});
        const std::uint64_t rows = near.bits & OccupancyBitmap::mask({0, own.y0, 8, own.y1});
        result_->on_left_wall = (rows & OccupancyBitmap::mask({0, 0, own.x0, 8})) != 0;
        result_->on_right_wall = (rows & OccupancyBitmap::mask({own.x1, 0, 8, 8})) != 0;
        result_->on_ceiling = own.y0 > 0 && (columns & 0xFFU) != 0;
        if (const auto under = static_cast<std::uint8_t>(columns >> (8 * own.y1 - 1) >> 1)) {
            stand(box, {first.x, first.y + own.y1}, under);
        }
        return true;
    }

    /// `under` has a bit for each tile under the feet, in the row that starts at `first`.
    void stand(const Rect& box, Point first, unsigned under) {
        // Only the first and the last cell can be partly covered, so one of the first two is
        // widest.
        const std::int32_t tile = world_->lattice().x.tile();
        const std::int32_t column = first.x + std::countr_zero(under);
        const std::int32_t next = first.x + std::countr_zero((under & (under - 1)) | 0x100U);
        const std::int32_t width = std::min(column * tile + tile - box.x0, tile);
        const std::int32_t next_width = std::min(box.x1 - next * tile, tile);
        result_->on_floor = true;
        describe(result_->floor, 1, {next_width > width ? next : column, first.y}, Face::top, box);
    }

    /// What ContactLog would say of a box that touches that face of the tile in `cell`.
    void describe(Contact& contact, float fraction, Point cell, Face face, const Rect& box) const {
        const Lattice& lattice = world_->lattice();
        const Rect edge = box.clipped(lattice.area_of(Rect::at(cell, {1, 1})));
        contact.fraction = fraction;
        contact.normal = flat_normal(face).to_vec2();
        contact.point = {
            lattice.x.to_world((edge.x0 + edge.x1) * 0.5),
            lattice.y.to_world(face == Face::top ? box.y1 : (edge.y0 + edge.y1) * 0.5)};
        contact.cell = lattice.map_cell(cell);
        contact.tile = world_->tiles().full_tile(contact.cell);
    }

    const CollisionWorld* world_;
    const MoveOptions* options_;
    MoveResult* result_;
};

} // namespace scree::detail
