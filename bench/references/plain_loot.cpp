#include "references/plain_cavern.hpp"

#include <algorithm>
#include <cmath>

namespace bench::reference {
namespace {

using scenes::dt;
using scree::Vec2;

constexpr scree::ItemKindDef loot_kind = scenes::Cavern::loot_kind;
constexpr scree::MagnetDef magnet_def;
constexpr std::uint8_t frames_to_sleep = 15;

float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// A bounce off a floor, or a frame of sliding if the hop would be tiny.
void land(Vec2& velocity, Vec2 normal) {
    constexpr float slowest_bounce = 31 / loot_kind.bounce;
    constexpr float kept_in_a_slide = 0.9624F; // A tenth after a second.
    const float into = -dot(velocity, normal);
    if (into > slowest_bounce) {
        velocity += normal * (into * (1 + loot_kind.bounce));
    } else if (into > 0) {
        velocity = (velocity + normal * into) * kept_in_a_slide;
    }
}

} // namespace

PlainLoot::PlainLoot(const scree::World& world) {
    std::vector<scree::ItemId> ids(world.item_count());
    world.read_items(world.extent(), {.ids = ids});
    std::ranges::sort(ids);
    for (const scree::ItemId id : ids) {
        const scree::ItemState item = world.item(id).value();
        add({item.center, item.velocity, item.kind}, world.item_kind(item.kind).value().size.x);
    }
}

void PlainLoot::add(const scree::ItemDef& item, float size) {
    centers_.push_back(item.center);
    previous_.push_back(item.center);
    motions_.push_back({item.velocity, size / 2});
    kinds_.push_back(item.kind);
}

void PlainLoot::remove(std::size_t index) {
    const auto fill_gap = [&](auto& column) {
        column[index] = column.back();
        column.pop_back();
    };
    fill_gap(centers_);
    fill_gap(previous_);
    fill_gap(motions_);
    fill_gap(kinds_);
}

/// Along x and then y, with a probe at the side, and one at the head or under the middle.
inline Vec2 PlainLoot::meet_tiles(const ShapedGrid& tiles, Vec2 from, Motion& motion) {
    Vec2& velocity = motion.velocity;
    const float half = motion.half_size;
    Vec2 to = from + velocity * dt;
    if (tiles.shape(ShapedGrid::cell_of(to.x + std::copysign(half, velocity.x)),
                    ShapedGrid::cell_of(from.y)) == ShapedGrid::solid) {
        to.x = from.x;
        velocity.x *= -loot_kind.bounce;
    }
    const int column = ShapedGrid::cell_of(to.x);
    if (velocity.y < 0 &&
        tiles.shape(column, ShapedGrid::cell_of(to.y - half)) == ShapedGrid::solid) {
        velocity.y *= -loot_kind.bounce;
        return {to.x, from.y};
    }

    int row = ShapedGrid::cell_of(to.y + half);
    unsigned shape = tiles.shape(column, row);
    if (shape == ShapedGrid::solid) {
        const unsigned over = tiles.shape(column, std::max(row - 1, 0));
        if (over == ShapedGrid::solid) {
            velocity = {};
            return from; // A lift has pushed it into a wall.
        }
        if (over >= ShapedGrid::first_slope) {
            shape = over;
            --row;
        }
    }
    const float rest = tiles.top(shape, to.x, row) - half;
    if (shape == ShapedGrid::empty || to.y < rest ||
        (shape == ShapedGrid::one_way && from.y > rest + 0.01F)) {
        return to;
    }
    land(velocity, tiles.surface(shape).normal);
    const bool is_still = std::abs(to.x - from.x) < 0.1F && std::abs(rest - from.y) < 0.1F;
    motion.still_frames = static_cast<std::uint8_t>(is_still ? motion.still_frames + 1 : 0);
    return {to.x, rest};
}

/// Moves it as if nothing were there, and says whether that may be wrong. It takes no branch.
inline bool PlainLoot::fly(const std::uint8_t* hints, int width, Vec2 from, Motion& motion,
                           Vec2& end) {
    const Medium& medium = media[motion.medium];
    const float vx = motion.velocity.x * medium.keep;
    const float vy =
        std::min((motion.velocity.y + medium.pull) * medium.keep, loot_kind.max_fall_speed);
    const Vec2 to{from.x + vx * dt, from.y + vy * dt};
    const auto hint_at = [=](float x, float y) -> unsigned {
        return hints[ShapedGrid::cell_of(y) * width + ShapedGrid::cell_of(x)];
    };
    const float half = motion.half_size;
    const unsigned here = hint_at(to.x, to.y);
    const unsigned ahead = hint_at(to.x + std::copysign(half, vx), to.y + std::copysign(half, vy));
    motion.velocity = {vx, vy};
    motion.medium = static_cast<std::uint16_t>(here & Level::wet);
    end = to;
    return (here | ahead) > Level::wet;
}

inline Vec2 PlainLoot::collide(const Level& level, Vec2 from, Motion& motion) {
    Vec2& velocity = motion.velocity;
    const float half = motion.half_size;
    Vec2 to = meet_tiles(level.tiles, from, motion);
    for (const std::uint16_t lift : level.lifts_for_loot.around(to)) {
        const Vec2 reach{half, half};
        scree::Box box{to - reach, 2 * reach};
        const Lift::Touch touch = level.lifts[lift].meet(box, from - reach);
        if (touch == Lift::Touch::none) {
            continue;
        }
        to = level.tiles.keep_inside(box) + reach;
        motion.still_frames = 0;
        if (touch == Lift::Touch::top) {
            land(velocity, {0, -1});
        } else {
            (touch == Lift::Touch::side ? velocity.x : velocity.y) *= -loot_kind.bounce;
        }
    }
    return to;
}

/// Most loot is in open air. Listing the rest for a second loop saves many wrong guesses at
/// branches.
std::size_t PlainLoot::step(const Level& level, Vec2 magnet, Vec2 dug) {
    previous_.swap(centers_);
    collected_.clear();
    blocked_.resize(motions_.size());
    std::uint32_t* next_blocked = blocked_.data();
    const std::uint8_t* const hints = level.hints.data();
    const int width = level.width;
    const std::span<const Vec2> previous = previous_;
    const std::span<Vec2> centers = centers_;
    const std::span<Motion> motions = motions_;
    for (std::uint32_t i = 0; i < motions.size(); ++i) {
        const Vec2 from = previous[i];
        Motion& motion = motions[i];
        const Vec2 way = magnet - from;
        if (motion.chasing || dot(way, way) <= magnet_def.pull_range * magnet_def.pull_range) {
            motion.chasing = true;
            const float distance = std::sqrt(dot(way, way));
            if (distance <= magnet_def.pickup_range + magnet_def.speed * dt) {
                collected_.push_back(i);
            } else {
                centers[i] = from + way * (magnet_def.speed * dt / distance);
            }
        } else if (motion.still_frames < frames_to_sleep) {
            *next_blocked = i;
            next_blocked += fly(hints, width, from, motion, centers[i]) ? 1 : 0;
        } else {
            centers[i] = from;
            motion.still_frames = dot(dug - from, dug - from) < 32 * 32 ? 0 : frames_to_sleep;
        }
    }
    for (const std::uint32_t i : std::span(blocked_.data(), next_blocked)) {
        centers[i] = collide(level, previous[i], motions[i]);
    }
    std::for_each(collected_.rbegin(), collected_.rend(), [&](std::size_t i) { remove(i); });
    return collected_.size();
}

std::span<const Vec2> PlainLoot::draw(float alpha) {
    drawn_.resize(centers_.size());
    for (std::size_t i = 0; i < drawn_.size(); ++i) {
        drawn_[i] = previous_[i] + (centers_[i] - previous_[i]) * alpha;
    }
    return drawn_;
}

} // namespace bench::reference
