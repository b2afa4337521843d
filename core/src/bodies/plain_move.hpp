#pragma once

#include "bodies/contact_log.hpp"
#include "bodies/plain_contacts.hpp"
#include "sweep/plain_tiles.hpp"
#include "terrain/terrain.hpp"

#include <scree/bodies.hpp>

#include <cstdint>

namespace scree::detail {

/// Method::sweep with sliding, where no body is near, and only plain solid tiles.
/// It works on the occupancy bits, and gives just what `slide` and `touching` would.
class PlainMove {
public:
    PlainMove(const Terrain& terrain, const Kernels& kernels, MoveResult& result)
        : terrain_(&terrain), kernels_(&kernels), lattice_(&terrain.lattice()), result_(&result) {}

    /// On false, `box` and `result` may be partly written.
    [[nodiscard]] bool run(Rect& box, Offset motion) {
        return slide(box, motion) && find_touching(box);
    }

private:
    [[nodiscard]] bool slide(Rect& box, Offset motion) {
        double done = 0;
        do {
            PlainHit hit{};
            find_plain_hit(*terrain_, *kernels_, box, motion, hit);
            if (hit.type != PlainHit::Type::hit) {
                box = box.moved(motion);
                return hit.type == PlainHit::Type::none;
            }
            const Offset moved = motion.scaled(hit.fraction);
            box = box.moved(moved);
            done += (1 - done) * hit.fraction;
            describe_plain(*terrain_, ContactLog::append(result_->contacts),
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
        stand_on_plain(*terrain_, *result_, box, {first.x, first.y + own.y1},
                       static_cast<std::uint8_t>(columns >> (8 * own.y1 - 1) >> 1));
        return true;
    }

    const Terrain* terrain_;
    const Kernels* kernels_;
    const Lattice* lattice_;
    MoveResult* result_;
};

} // namespace scree::detail
