#include "references/plain_cavern.hpp"

#include <algorithm>
#include <cmath>

namespace bench::reference {
namespace {

using scenes::dt;
using scree::Box;
using scree::Vec2;

constexpr Vec2 walker_size = scenes::actor_size;
static_assert(scenes::Player::size == walker_size);

constexpr float floor_snap = 4;
constexpr Vec2 loot_reach{6, 8};

/// How far from its center a walker can touch something in one frame.
constexpr Vec2 walker_reach =
    walker_size / 2 + Vec2{scenes::walk_speed, scenes::max_fall_speed} * dt;

bool boxes_overlap(Box a, Box b) {
    const Vec2 apart = a.position - b.position;
    return apart.x < b.size.x && -apart.x < a.size.x && apart.y < b.size.y && -apart.y < a.size.y;
}

/// All that a box passes through on its way to another place.
Box box_along(Box box, Vec2 motion) {
    return {box.position + Vec2{std::min(motion.x, 0.0F), std::min(motion.y, 0.0F)},
            box.size + Vec2{std::abs(motion.x), std::abs(motion.y)}};
}

std::vector<Lift> lifts_of(const scenes::Cavern& game) {
    std::vector<Lift> lifts;
    for (const scree::BodyId id : game.lifts().bodies()) {
        lifts.push_back({game.world().body(id).value().box, game.lifts().motions()[lifts.size()]});
    }
    return lifts;
}

std::vector<Box> ways_of(std::span<const Lift> lifts) {
    std::vector<Box> ways;
    for (const Lift& lift : lifts) {
        ways.push_back(box_along(lift.box, lift.motion * scenes::Lifts::leg_frames));
    }
    return ways;
}

/// The floor under `x` in one row, or infinity. A one-way tile counts only if it is below `feet`.
float floor_at(const ShapedGrid& tiles, float x, int row, float feet) {
    const unsigned shape = tiles.shape(ShapedGrid::cell_of(x), row);
    if (shape == ShapedGrid::empty ||
        (shape < ShapedGrid::first_slope && feet > ShapedGrid::edge_of(row) + 1)) {
        return scree::forever;
    }
    return tiles.top(shape, x, row);
}

} // namespace

Lift::Touch Lift::meet(Box& mover, Vec2 from) const {
    constexpr float skin = 0.01F;
    Vec2& corner = mover.position;
    if (corner.x >= box.position.x + box.size.x || corner.x + mover.size.x <= box.position.x) {
        return Touch::none;
    }
    const float rest = box.position.y - mover.size.y;
    const float height_before = rest - motion.y - from.y;
    const bool rides = height_before < skin && corner.y >= from.y;
    if (height_before > -skin && (corner.y >= rest || rides)) {
        corner = {corner.x + motion.x, rest};
        return Touch::top;
    }
    if (!boxes_overlap(mover, box)) {
        return Touch::none;
    }
    if (from.y > box.position.y + box.size.y - motion.y - skin) {
        corner.y = box.position.y + box.size.y;
        return Touch::bottom;
    }
    corner.x = box.position.x + (mover.center().x < box.center().x ? -mover.size.x : box.size.x);
    return Touch::side;
}

Level::Level(const scenes::Cavern& start)
    : tiles(start.world().tiles()), width(start.world().tiles().bounds().width),
      lifts(lifts_of(start)), sensors(start.sensors().begin(), start.sensors().end()),
      lifts_for_loot(start.world().tiles(), ways_of(lifts), loot_reach),
      lifts_for_walkers(start.world().tiles(), ways_of(lifts), walker_size / 2),
      sensors_for_walkers(start.world().tiles(), sensors, walker_reach) {
    const scree::TileMap& map = start.world().tiles();
    for (int at = 0; at < width * map.bounds().height; ++at) {
        const unsigned tile = tiles.at(at % width, at / width);
        hints.push_back(
            static_cast<std::uint8_t>(((tile & ShapedGrid::water) != 0 ? wet : 0) |
                                      ((tile & ShapedGrid::shape_bits) != 0 ? filled : 0)));
    }
    for (const Box way : ways_of(lifts)) {
        const Box near{way.position - loot_reach, way.size + 2 * loot_reach};
        const scree::CellRect cells = scenes::cells_on_map(map, near);
        for (int at = 0; at < cells.width * cells.height; ++at) {
            const scree::Cell cell = cells.first + scree::Cell{at % cells.width, at / cells.width};
            hints.data()[cell.row * width + cell.column] |= lift_passes;
        }
    }
}

void Level::dig(scree::Cell cell) {
    tiles.clear(cell);
    hints.data()[cell.row * width + cell.column] &= wet | lift_passes;
}

PlainCavern::PlainCavern(const scenes::Cavern& start)
    : level_(start),
      loot_(start.world()), player_{start.player().box().position, {scenes::Player::run_speed, 0}},
      drawn_walkers_(start.walkers().size()) {
    walkers_.reserve(start.walkers().size());
    for (const scree::BodyId id : start.walkers()) {
        const scree::AgentState walker = start.world().agent(id).value();
        walkers_.push_back({walker.center - walker_size / 2, walker.velocity});
    }
}

/// Along x with three probes at its front, and then along y with one at each corner.
inline void PlainCavern::walk(Walker& walker, bool wades) const {
    const ShapedGrid& tiles = level_.tiles;
    const auto is_solid = [&](float x, float y) {
        return tiles.shape(ShapedGrid::cell_of(x), ShapedGrid::cell_of(y)) == ShapedGrid::solid;
    };
    const Vec2 from = walker.previous = walker.corner;
    Vec2& velocity = walker.velocity;
    const Medium& medium = media[wades ? 1 : 0];
    velocity.y = std::min((velocity.y + medium.pull) * medium.keep, scenes::max_fall_speed);
    Box box{from + Vec2{velocity.x * medium.pace, velocity.y} * dt, walker_size};
    Vec2& to = box.position;

    const float feet = from.y + walker_size.y;
    const float front = to.x + (velocity.x > 0 ? walker_size.x : 0);
    if (is_solid(front, from.y + 1) || is_solid(front, from.y + walker_size.y / 2) ||
        is_solid(front, feet - 1)) {
        to.x = from.x;
        velocity.x = -velocity.x;
    }

    const float left = to.x + 0.01F;
    const float right = to.x + walker_size.x - 0.01F;
    if (velocity.y < 0 && (is_solid(left, to.y) || is_solid(right, to.y))) {
        to.y = from.y;
        velocity.y = 0;
    }
    const bool snaps = walker.standing && velocity.y >= 0;
    const float lowest = to.y + walker_size.y + (snaps ? floor_snap : 0);
    walker.standing = false;
    for (int row = ShapedGrid::cell_of(feet - 1); row <= ShapedGrid::cell_of(lowest); ++row) {
        const float floor =
            std::min(floor_at(tiles, left, row, feet), floor_at(tiles, right, row, feet));
        if (floor <= lowest) {
            to.y = floor - walker_size.y;
            walker.standing = true;
            break;
        }
    }

    for (const std::uint16_t lift : level_.lifts_for_walkers.around(box.center())) {
        const Lift::Touch touch = level_.lifts[lift].meet(box, from);
        if (touch == Lift::Touch::side) {
            velocity.x = std::copysign(velocity.x, to.x - level_.lifts[lift].box.position.x);
        }
        walker.standing = walker.standing || touch == Lift::Touch::top;
        to = tiles.keep_inside(box);
    }
    velocity.y = walker.standing ? 0 : velocity.y;
    walker.corner = to;
}

inline void PlainCavern::sense(Walker& walker) {
    const Box box{walker.corner, walker_size};
    int inside = -1;
    for (const std::uint16_t sensor : level_.sensors_for_walkers.around(box.center())) {
        if (boxes_overlap(box_along(box, walker.previous - walker.corner),
                          level_.sensors[sensor])) {
            inside = sensor;
        }
    }
    score_.sensed += inside >= 0 && inside != walker.sensor ? 1U : 0U;
    walker.sensor = inside;
}

void PlainCavern::advance(const std::optional<scenes::Cavern::Dig>& dig) {
    if (dig) {
        level_.dig(dig->cell);
        level_.dig(dig->cell - scree::Cell{0, 1});
        loot_.add(dig->drop, scenes::Cavern::loot_kind.size.x);
    }

    const bool lifts_turn = frame_ > 0 && frame_ % scenes::Lifts::leg_frames == 0;
    ++frame_;
    for (Lift& lift : level_.lifts) {
        lift.motion = lifts_turn ? -lift.motion : lift.motion;
        lift.box.position += lift.motion;
    }

    player_.velocity.y = player_.standing ? -scenes::Player::jump_speed : player_.velocity.y;
    walk(player_, false);
    sense(player_);
    const Box player{player_.corner, walker_size};
    for (Walker& walker : walkers_) {
        const Vec2 center = walker.corner + walker_size / 2;
        walk(walker, level_.tiles.at(ShapedGrid::cell_of(center.x),
                                     ShapedGrid::cell_of(center.y)) >= ShapedGrid::water);
        if (boxes_overlap({walker.corner, walker_size}, player)) {
            const float away = walker.corner.x - player.position.x;
            walker.corner.x = walker.previous.x;
            walker.velocity.x = std::copysign(walker.velocity.x, away);
        }
        sense(walker);
    }

    score_.collected += loot_.step(level_, player.center(), dig ? dig->drop.center : Vec2{-99, 0});
}

scenes::Cavern::Picture PlainCavern::draw(float alpha) {
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        const Walker& walker = walkers_[i];
        drawn_walkers_[i] =
            walker.previous + (walker.corner - walker.previous) * alpha + walker_size / 2;
    }
    return {loot_.draw(alpha), loot_.kinds(), drawn_walkers_};
}

} // namespace bench::reference
