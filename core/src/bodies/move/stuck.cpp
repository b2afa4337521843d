#include "bodies/move/stuck.hpp"

#include "collision/time_of_impact.hpp"

#include <algorithm>
#include <limits>

namespace scree::detail {

SCREE_NOINLINE Rect depenetrate(const CollisionView& view, const Rect& box, const Rect& bodies,
                                Footing footing) {
    std::array<std::int64_t, directions.size()> distances{};
    const auto must_clear = [&](const Obstacle& obstacle) {
        if (obstacle.is_penetrated_by(box)) {
            for (std::size_t way = 0; way < directions.size(); ++way) {
                distances[way] =
                    std::max(distances[way], obstacle.exit_distance(box, directions[way]));
            }
        }
        return true;
    };
    if (!bodies.is_empty()) {
        must_clear(Obstacle::of_body(bodies, 0, ObstacleShape::box));
    }
    view.world().visit_tiles(box, view.own_layers(), must_clear);

    const Lattice& lattice = view.lattice();
    Offset best{};
    double shortest = std::numeric_limits<double>::infinity();
    const Direction down = floor_side(footing);
    for (const Direction direction : {opposite(down), Direction::left, Direction::right, down}) {
        const auto way = static_cast<std::size_t>(direction);
        const bool vertical = is_vertical(direction);
        const Offset out = towards(direction, distances[way]);
        const double length =
            static_cast<double>(distances[way]) * (vertical ? lattice.y : lattice.x).subpixel();
        if (length < shortest && distances[way] <= (vertical ? box.height() : box.width()) &&
            view.visit(box.swept(out), [&](const Obstacle& obstacle) {
                return !time_of_impact(obstacle, box, out).is_hit();
            })) {
            best = out;
            shortest = length;
        }
    }
    return box.moved(best);
}

SCREE_NOINLINE Layers piled_layers(const BoxIndex& actors, const Rect& box, Layers layers) {
    constexpr int most_parted = 64;
    Layers piled = 0;
    for (Layers left = layers & static_cast<Layers>(actors.layers()); left != 0; left &= left - 1) {
        const Layers layer = left & (0 - left);
        int count = 0;
        if (!actors.visit(box, layer, [&](const IndexedBox&) { return ++count <= most_parted; })) {
            piled |= layer;
        }
    }
    return piled;
}

SCREE_NOINLINE void CrusherFaces::find(const CollisionWorld& world, const Body& actor) {
    const Rect& box = actor.rect;
    for (const Direction deeper : directions) {
        const IndexedBox* oldest = nullptr;
        world.solids().visit(box, actor.collides_with, [&](const IndexedBox& solid) {
            const auto sticks_out = [&](Direction way) {
                return box.front(way) - solid.rect.front(way);
            };
            if (sticks_out(opposite(deeper)) > std::max(sticks_out(deeper), 0) &&
                (oldest == nullptr || solid.id < oldest->id)) {
                oldest = &solid;
            }
            return true;
        });
        if (oldest != nullptr) {
            // As wide as the solid, and one subpixel thick.
            const Rect beyond = box.swept(towards(deeper, 1));
            const Rect& rect = oldest->rect;
            const Rect face =
                deeper == Direction::up     ? Rect{rect.x0, beyond.y0, rect.x1, box.y0}
                : deeper == Direction::down ? Rect{rect.x0, box.y1, rect.x1, beyond.y1}
                : deeper == Direction::left ? Rect{beyond.x0, rect.y0, box.x0, rect.y1}
                                            : Rect{box.x1, rect.y0, beyond.x1, rect.y1};
            faces_[count_++] = Obstacle::of_body(face, oldest->id, ObstacleShape::box);
        }
    }
}

} // namespace scree::detail
