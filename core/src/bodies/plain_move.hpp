#pragma once

#include "bodies/contact_log.hpp"
#include "sweep/plain_tiles.hpp"
#include "terrain/terrain.hpp"

#include <scree/bodies.hpp>

#include <bit>
#include <cstdint>

namespace scree::detail {

/// Method::sweep with sliding, for the usual move: no body is near, and only plain solid tiles.
/// It works on the occupancy bits, and gives just what `slide` and `touching` would.
class PlainMove {
public:
    PlainMove(const Terrain& terrain, MoveResult& result)
        : terrain_(&terrain), lattice_(&terrain.lattice()), result_(&result) {}

    /// `area` is the move's bounds and one step more. On false, `result` may be partly written.
    [[nodiscard]] bool run(Rect& box, Offset motion, const Rect& area) {
        if (lattice_->map.contains(area) && meets_only_floor(box, motion, area)) [[likely]] {
            return true;
        }
        Rect end = box; // A copy, so that `box` can stay in registers on the ways above.
        const bool done = slide_and_touch(end, motion);
        box = end;
        return done;
    }

private:
    /// Makes the move if nothing is near but, perhaps, the floor that it stands on.
    [[nodiscard]] bool meets_only_floor(Rect& box, Offset motion, const Rect& area) {
        const Rect cells = lattice_->cells_of(area);
        // Feet on a grid line nearly always stand. That is known before the tiles are read, so
        // the CPU recovers sooner from guessing wrong between standing and flying.
        if (const std::int32_t row = lattice_->y.cell_of(box.y1);
            row * lattice_->y.tile() == box.y1 && motion.y >= 0) {
            const Terrain::Window near =
                terrain_->window_of({cells.x0, cells.y0, cells.x1, row + 1});
            const int floor_bit = 8 * (row - cells.y0);
            if (near.plain && (near.bits << (63 - floor_bit) << 1) == 0 &&
                along_floor(box, motion, {cells.x0 & ~3, row},
                            static_cast<unsigned>(near.bits >> floor_bit))) {
                return true;
            }
        } else if (const Terrain::Window near = terrain_->window_of(cells);
                   near.plain && near.bits == 0) {
            box = box.moved(motion);
            return true;
        }
        return false;
    }

    /// Of a row of a window that starts at `first_column`, the bits under `box`.
    [[nodiscard]] unsigned bits_under(const Rect& box, std::int32_t first_column,
                                      unsigned row) const {
        return row & ((2U << (lattice_->x.cell_of(box.x1 - 1) - first_column)) -
                      (1U << (lattice_->x.cell_of(box.x0) - first_column)));
    }

    [[nodiscard]] bool along_floor(Rect& box, Offset motion, Point first, unsigned row) {
        if (motion.y > 0) {
            const unsigned under = bits_under(box, first.x, row);
            if (under == 0) {
                return false;
            }
            describe_floor(ContactLog::append(result_->contacts), 0,
                           {first.x + std::countr_zero(under), first.y}, box);
        }
        box = box.moved({motion.x, 0});
        stand_on(box, first, bits_under(box, first.x, row));
        return true;
    }

    void stand_on(const Rect& box, Point first, unsigned under) {
        if (under == 0) {
            return;
        }
        // Only the first and the last cell can be partly covered, so one of the first two is
        // widest.
        const auto width = [&](unsigned bits) {
            const std::int32_t left =
                (first.x + std::countr_zero(bits | 0x100U)) * lattice_->x.tile();
            return std::min(box.x1, left + lattice_->x.tile()) - std::max(box.x0, left);
        };
        const unsigned rest = under & (under - 1);
        const unsigned widest = width(rest) > width(under) ? rest : under;
        result_->on_floor = true;
        describe_floor(result_->floor, 1, {first.x + std::countr_zero(widest), first.y}, box);
    }

    void describe_floor(Contact& contact, float fraction, Point cell, const Rect& box) const {
        const std::int32_t left = cell.x * lattice_->x.tile();
        const std::int32_t twice_x =
            std::max(box.x0, left) + std::min(box.x1, left + lattice_->x.tile());
        contact.fraction = fraction;
        contact.normal = {0, -1};
        contact.point = {lattice_->x.to_world(twice_x * 0.5), lattice_->y.to_world(box.y1)};
        contact.cell = lattice_->map_cell(cell);
        contact.tile = terrain_->grid().at(terrain_->grid().offset_of(contact.cell));
    }

    [[nodiscard]] SCREE_NOINLINE SCREE_FLATTEN bool slide_and_touch(Rect& box, Offset motion) {
        return slide(box, motion) && find_touching(box);
    }

    [[nodiscard]] bool slide(Rect& box, Offset motion) {
        ContactLog log(*terrain_, *result_);
        double done = 0;
        do {
            const PlainHit hit = first_plain_hit(*terrain_, box, motion);
            if (hit.type != PlainHit::Type::hit) {
                box = box.moved(motion);
                return hit.type == PlainHit::Type::none;
            }
            const Offset moved = motion.scaled(hit.fraction);
            box = box.moved(moved);
            done += (1 - done) * hit.fraction;
            log.add(done, terrain_->plain_obstacle(hit.cell), hit.face, box);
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
        const Terrain::Window near = terrain_->window_of(outer);
        if (!near.plain || near.bits == 0) {
            return near.plain;
        }
        const Point first{outer.x0 & ~3, outer.y0};
        const Rect own = lattice_->cells_of(box).moved({-first.x, -first.y});
        const std::uint64_t columns = near.bits & Strips::mask({own.x0, 0, own.x1, 8});
        const std::uint64_t rows = near.bits & Strips::mask({0, own.y0, 8, own.y1});
        result_->on_left_wall = (rows & Strips::mask({0, 0, own.x0, 8})) != 0;
        result_->on_right_wall = (rows & Strips::mask({own.x1, 0, 8, 8})) != 0;
        result_->on_ceiling = own.y0 > 0 && (columns & 0xFFU) != 0;
        stand_on(box, {first.x, first.y + own.y1},
                 static_cast<std::uint8_t>(columns >> (8 * own.y1 - 1) >> 1));
        return true;
    }

    const Terrain* terrain_;
    const Lattice* lattice_;
    MoveResult* result_;
};

} // namespace scree::detail
