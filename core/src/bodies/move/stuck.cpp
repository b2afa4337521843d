#include "bodies/move/stuck.hpp"

#include "collision/overlap.hpp"
#include "collision/time_of_impact.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace scree::detail {
namespace {

CollisionView terrain_of(const CollisionWorld& world, const Body& actor, LayerMask platforms) {
    return CollisionView(
        world, {.layers = platforms, .own_layers = actor.layers, .tiles = !actor.is_ghost});
}

/// How far `box` must go that way to be out of the terrain that it is in, and out of `actors`.
std::int64_t depth_in(const CollisionView& terrain, const Rect& actors, const Rect& box,
                      Direction way) {
    std::int64_t depth = actors.overlaps(box) ? actors.front(way) + box.front(opposite(way)) : 0;
    terrain.visit(box, [&](const Obstacle& obstacle) {
        depth = obstacle.is_penetrated_by(box) ? std::max(depth, obstacle.exit_distance(box, way))
                                               : depth;
        return true;
    });
    return depth;
}

/// Whether `motion` leaves an obstacle only by a far side, though the near one is open. Of two
/// equal sides, the lower is the far one.
bool goes_through(const CollisionView& terrain, const Obstacle& obstacle, const Rect& box,
                  Offset motion, Direction down) {
    bool by_far_side = false;
    for (const Direction way : {horizontal(motion), vertical(motion)}) {
        if (const std::int64_t depth = obstacle.exit_distance(box, way);
            along(motion, way) >= depth) {
            if (depth + (way == down ? 1 : 0) <= obstacle.exit_distance(box, opposite(way)) ||
                is_covered(terrain, obstacle, box, opposite(way))) {
                return false;
            }
            by_far_side = true;
        }
    }
    return by_far_side;
}

/// On a diagonal way the two boxes overlap, so nothing can lie between them. It may then scrape
/// along the neighbours of what it is in.
bool is_in_way(const Obstacle& obstacle, const Rect& box, Offset motion) {
    const bool scrapes = motion.x != 0 && motion.y != 0 && obstacle.shape != ObstacleShape::one_way;
    return scrapes ? obstacle.overlaps(box.moved(motion))
                   : time_of_impact(obstacle, box, motion).is_hit();
}

bool leaves_terrain(const CollisionView& terrain, const Rect& box, Offset motion, Direction down) {
    return terrain.visit(box.swept(motion), [&](const Obstacle& obstacle) {
        return obstacle.is_penetrated_by(box)
                   ? !obstacle.overlaps(box.moved(motion)) &&
                         !goes_through(terrain, obstacle, box, motion, down)
                   : !is_in_way(obstacle, box, motion);
    });
}

/// An actor whose center is in the map's outer wall is not put outside it.
bool leaves_level(const Lattice& lattice, const Rect& box, Offset motion) {
    return lattice.map.contains(Rect::at(box.center(), {1, 1}).grown(1, 1)) &&
           !box.moved(motion).overlaps(lattice.map);
}

/// The sideways parts of the ways out that are worth a try: those that leave some of the terrain,
/// shortest first, and then the one that leaves everything.
class SidewaysExits {
public:
    SidewaysExits(const CollisionView& terrain, const Rect& actors, const Rect& box,
                  Direction way) {
        lengths_.fill(depth_in(terrain, actors, box, way));
        terrain.visit(box, [&](const Obstacle& obstacle) {
            if (obstacle.is_penetrated_by(box)) {
                add(obstacle.exit_distance(box, way));
            }
            return true;
        });
    }

    [[nodiscard]] std::span<const std::int64_t> list() const {
        return {lengths_.begin(), std::ranges::find(lengths_, lengths_.back()) + 1};
    }

private:
    void add(std::int64_t length) {
        std::int64_t& longest_kept = lengths_[lengths_.size() - 2];
        if (length < longest_kept && std::ranges::count(lengths_, length) == 0) {
            longest_kept = length;
            std::ranges::sort(lengths_);
        }
    }

    std::array<std::int64_t, 8> lengths_{};
};

/// Ties go up, left, right and down, as the actor sees them.
std::optional<Offset> shortest_way_out(const CollisionView& terrain, const Rect& actors,
                                       const Rect& box, Direction down,
                                       PredicateRef<Offset> is_clear_of_actors) {
    std::optional<Offset> best;
    double shortest = std::numeric_limits<double>::infinity();
    const auto offer = [&](Offset aside, Direction way) {
        const Offset motion{aside.x,
                            towards(way, depth_in(terrain, actors, box.moved(aside), way)).y};
        const double length = terrain.lattice().squared_length(static_cast<double>(motion.x),
                                                               static_cast<double>(motion.y));
        if (length < shortest && std::abs(motion.y) <= box.height() &&
            !leaves_level(terrain.lattice(), box, motion) &&
            leaves_terrain(terrain, box, motion, down) && is_clear_of_actors(motion)) {
            best = motion;
            shortest = length;
        }
    };
    offer({}, opposite(down));
    for (const Direction side : {Direction::left, Direction::right}) {
        const SidewaysExits exits(terrain, actors, box, side);
        for (const std::int64_t length : exits.list()) {
            if (length <= box.width() &&
                terrain.lattice().squared_length(static_cast<double>(length), 0) < shortest) {
                offer(towards(side, length), opposite(down));
                offer(towards(side, length), down);
            }
        }
    }
    offer({}, down);
    return best;
}

} // namespace

bool Overlap::is_mutual(const Obstacle& body) const {
    const Body* const other = store_->find(body.body);
    return !actor_->is_agent && other != nullptr && other->type() == BodyType::actor &&
           (other->collides_with & actor_->layers) != 0;
}

void Overlap::add(const Obstacle& body) {
    actors_ = is_mutual(body) ? actors_.joined(body.rect) : actors_;
}

SCREE_NOINLINE Rect Overlap::way_out() const {
    const Rect& box = actor_->rect;
    const Direction down = floor_side(actor_->footing());
    const CollisionView terrain = terrain_of(store_->world(), *actor_, actor_->collides_with);
    const bool is_in_terrain = is_inside(terrain, box);
    if (!is_in_terrain && actors_.is_empty()) {
        return box;
    }
    auto is_clear = [&](Offset motion) {
        const Rect end = box.moved(motion);
        return view_->visit(end, [&](const Obstacle& other) { return !is_mutual(other); });
    };
    std::optional<Offset> motion =
        shortest_way_out(terrain, actors_, box, down, PredicateRef<Offset>::to(is_clear));
    if (!motion && is_in_terrain) {
        auto any = [](Offset) { return true; };
        motion = shortest_way_out(terrain, nowhere, box, down, PredicateRef<Offset>::to(any));
    }
    return box.moved(motion.value_or(Offset{}));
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

SCREE_NOINLINE bool Confines::find(const CollisionWorld& world, const Body& actor,
                                   bool is_crushed) {
    add_for(terrain_of(world, actor, is_crushed ? 0 : actor.collides_with), actor);
    if (is_crushed) {
        add_for_crushers(world, actor);
    }
    return count_ > 0;
}

bool Confines::find_in_tiles(const CollisionWorld& world, const Body& actor) {
    add_for(terrain_of(world, actor, 0), actor);
    return count_ > 0;
}

void Confines::add_for(const CollisionView& terrain, const Body& actor) {
    const Rect& box = actor.rect;
    std::optional<Obstacle> holder = obstacle_holding(terrain, box);
    if (!holder) {
        return;
    }
    terrain.visit(box, [&](const Obstacle& obstacle) {
        holder->rect =
            obstacle.is_penetrated_by(box) ? holder->rect.joined(obstacle.rect) : holder->rect;
        return true;
    });
    for (const Direction side : directions) {
        const std::int64_t depth = depth_in(terrain, nowhere, box, side);
        const Offset out = towards(side, depth);
        const Rect end = box.moved_far(out);
        // The outer wall of a map is not left on its outside.
        if (depth > depth_in(terrain, nowhere, box, opposite(side)) ||
            !terrain.lattice().world.contains(end) ||
            (holder->body == 0 && !end.overlaps(terrain.lattice().map)) ||
            !leaves_terrain(terrain, box, out, floor_side(actor.footing()))) {
            add(*holder, box, side);
        }
    }
}

void Confines::add_for_crushers(const CollisionWorld& world, const Body& actor) {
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
            add(Obstacle::of_body(oldest->rect, oldest->id, ObstacleShape::box), box, deeper);
        }
    }
}

void Confines::add(Obstacle obstacle, const Rect& box, Direction side) {
    const Rect beyond = box.rim(side).moved(towards(side, 1));
    const Rect& rect = obstacle.rect;
    obstacle.rect = is_vertical(side) ? Rect{rect.x0, beyond.y0, rect.x1, beyond.y1}
                                      : Rect{beyond.x0, rect.y0, beyond.x1, rect.y1};
    obstacle.shape = ObstacleShape::box;
    faces_[count_++] = obstacle;
}

} // namespace scree::detail
