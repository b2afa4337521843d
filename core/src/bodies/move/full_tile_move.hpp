#pragma once

// One actor's move where no body is near, and only full tiles. It works on the occupancy bitmap,
// and gives up as soon as it meets anything else, or an assist might act. Unlike the kernel that
// moves actors in batches, it tells of each contact, and takes long moves too.

#include "bodies/move/contact_log.hpp"
#include "bodies/move/slide_rules.hpp"
#include "collision/full_tile_sweep.hpp"
#include "tiles/tile_layer.hpp"

#include <scree/bodies.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace scree::detail {

class FullTileMove {
public:
    FullTileMove(const CollisionWorld& world, Footing footing, const MoveOptions& options,
                 MoveResult& result)
        : world_(&world), options_(&options), result_(&result), footing_(footing) {}

    /// The commonest move needs no sweep: no tile is near but, perhaps, the floor that it stands
    /// on. The axes are those of `Lattice::with_axes`. On false, nothing is written.
    template <class CellAxis>
    [[nodiscard]] bool solve_unhindered(const CellAxis& x, const CellAxis& y, Rect& box,
                                        Point motion) {
        const TileLayer& tiles = world_->tiles();
        // Its bounds, and one subpixel more for what it may end up touching.
        const Rect area{box.x0 + std::min(motion.x, 0) - 1, box.y0 + std::min(motion.y, 0) - 1,
                        box.x1 + std::max(motion.x, 0) + 1, box.y1 + std::max(motion.y, 0) + 1};
        if (!world_->lattice().map.contains(area)) [[unlikely]] {
            return false;
        }
        Rect cells{x.cell_of(area.x0), y.cell_of(area.y0), x.cell_of(area.x1 - 1) + 1,
                   y.cell_of(area.y1 - 1) + 1};
        // Feet on a grid line nearly always stand. That is known before the tiles are read, so the
        // CPU recovers sooner from guessing wrong between standing and flying.
        const std::int32_t row = y.cell_of(box.y1);
        if (row * y.tile() != box.y1 || motion.y < 0) {
            if (!tiles.is_empty_window(cells)) [[unlikely]] {
                is_among_full_tiles_ = tiles.window_of(cells).only_full;
                return false;
            }
            box = box.moved({motion.x, motion.y});
            return true;
        }

        cells.y1 = row + 1;
        const TileLayer::Window near = tiles.window_of(cells);
        is_among_full_tiles_ = near.only_full;
        if (!near.only_full || (footing_ != Footing::down && !slides_along_bottom(motion)))
            [[unlikely]] {
            return false;
        }
        const int floor_bit = 8 * (row - cells.y0);
        const auto floor = static_cast<unsigned>(near.bits >> floor_bit);
        const Point first{cells.x0 & ~3, row};
        const bool stopped = motion.y > 0 && options_->response == Response::stop;
        const Rect end = box.moved({stopped ? 0 : motion.x, 0});
        // The floor's tiles from the left edge on. The first of them may be past the right edge.
        const auto from_left = [&](const Rect& feet) {
            return floor & ~0U << (x.cell_of(feet.x0) - first.x);
        };
        const auto first_column = [&](unsigned bits) {
            return first.x + std::countr_zero(bits | past_window);
        };
        const std::int32_t start_column = first_column(from_left(box));
        const unsigned under_end = from_left(end);
        if (std::uint64_t{floor} << floor_bit != near.bits || start_column * x.tile() >= box.x1 ||
            first_column(under_end) * x.tile() >= end.x1) [[unlikely]] {
            return false;
        }
        if (motion.y > 0) {
            describe_floor(ContactLog::append(result_->contacts), 0, x, {start_column, row}, box,
                           Face::top);
        }
        box = end;
        stand(x, box, first, under_end, Face::top);
        return true;
    }

    /// Unless `solve_unhindered` has seen a shaped tile, or more cells than a window has.
    [[nodiscard]] bool is_among_full_tiles() const { return is_among_full_tiles_; }

    /// On false, `box` and `result` may be partly written.
    [[nodiscard]] bool solve(Rect& box, Offset motion) {
        return !might_snap(box, motion) && slide(box, motion) && find_touching(box) &&
               !might_follow_slope();
    }

private:
    /// The bit after a row of a window, which stands in where that row has none.
    static constexpr unsigned past_window = 0x100;

    /// Whether an actor with another footing treats the tiles below it as one that stands does.
    [[nodiscard]] bool slides_along_bottom(Point motion) const {
        return footing_ == Footing::none && (motion.y == 0 || options_->corner_nudge == 0);
    }

    [[nodiscard]] bool might_snap(const Rect& box, Offset motion) const {
        const bool hangs = footing_ == Footing::up;
        if (options_->floor_snap == 0 || footing_ == Footing::none ||
            (hangs ? motion.y > 0 : motion.y < 0)) {
            return false;
        }
        const Lattice& lattice = world_->lattice();
        const std::int32_t row = hangs ? box.y0 - 1 : box.y1;
        const Rect under_feet{box.x0, row, box.x1, row + 1};
        if (!lattice.map.contains(under_feet)) {
            return true;
        }
        const TileLayer::Window floor = world_->tiles().window_of(lattice.cells_of(under_feet));
        return !floor.only_full || (floor.bits != 0 && snaps_a_tile(lattice, *options_));
    }

    /// Whether it has left a floor that it pressed on, which may go on as a slope.
    [[nodiscard]] bool might_follow_slope() const {
        const float up = footing_ == Footing::up ? 1 : -1;
        return !result_->on_floor && footing_ != Footing::none &&
               world_->tiles().has_shaped_tiles() &&
               std::ranges::any_of(result_->contacts,
                                   [up](const Contact& contact) { return contact.normal.y == up; });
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
            if (may_go_around(*options_, footing_, side_met_by({}, hit.face))) {
                return false;
            }
            const Offset moved = motion_until(motion, hit.fraction);
            box = box.moved(moved);
            done += (1 - done) * hit.fraction;
            describe(ContactLog::append(result_->contacts), static_cast<float>(done), hit.cell,
                     hit.face, box.clipped(world_->full_tile_obstacle(hit.cell).rect));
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
        const auto over = static_cast<std::uint8_t>(own.y0 > 0 ? columns : 0);
        const auto under = static_cast<std::uint8_t>(columns >> (8 * own.y1 - 1) >> 1);
        const bool hangs = footing_ == Footing::up;
        result_->on_ceiling = (hangs ? under : over) != 0;
        if (const std::uint8_t floor = hangs ? over : under) {
            stand(lattice.x, box, {first.x, hangs ? first.y : first.y + own.y1}, floor,
                  hangs ? Face::bottom : Face::top);
        }
        return true;
    }

    /// `under` has a bit for each tile under the feet, and perhaps for some to their right, in the
    /// row that starts at `first`.
    template <class CellAxis>
    void stand(const CellAxis& x, const Rect& box, Point first, unsigned under, Face face) {
        // Only the first and the last cell can be partly covered, so one of the first two is
        // widest.
        const std::int32_t tile = x.tile();
        const std::int32_t column = first.x + std::countr_zero(under);
        const std::int32_t next = first.x + std::countr_zero((under & (under - 1)) | past_window);
        const std::int32_t width = std::min(column * tile + tile - box.x0, tile);
        const std::int32_t next_width = std::min(box.x1 - next * tile, tile);
        result_->on_floor = true;
        const std::int32_t widest = column + (next - column) * int{next_width > width};
        describe_floor(result_->floor, 1, x, {widest, first.y}, box, face);
    }

    template <class CellAxis>
    void describe_floor(Contact& contact, float fraction, const CellAxis& x, Point cell,
                        const Rect& box, Face face) const {
        const std::int32_t left = cell.x * x.tile();
        const std::int32_t feet = face == Face::top ? box.y1 : box.y0;
        describe(contact, fraction, cell, face,
                 {std::max(box.x0, left), feet, std::min(box.x1, left + x.tile()), feet});
    }

    /// What ContactLog would say of a box that shares `edge` with the tile in `cell`.
    void describe(Contact& contact, float fraction, Point cell, Face face, const Rect& edge) const {
        const Lattice& lattice = world_->lattice();
        contact.fraction = fraction;
        contact.normal = flat_normal(face).to_vec2();
        contact.point = {
            lattice.x.to_world((edge.x0 + edge.x1) * 0.5),
            lattice.y.to_world(face == Face::top ? edge.y1 : (edge.y0 + edge.y1) * 0.5)};
        contact.cell = lattice.map_cell(cell);
        contact.tile = world_->tiles().full_tile(contact.cell);
    }

    const CollisionWorld* world_;
    const MoveOptions* options_;
    MoveResult* result_;
    Footing footing_;
    bool is_among_full_tiles_ = true;
};

} // namespace scree::detail
