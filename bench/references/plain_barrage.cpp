#include "references/plain_barrage.hpp"

#include "references/probes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace bench::reference {
namespace {

using scenes::Weapon;
using scree::Vec2;

constexpr float half_foe = scenes::enemy_size.x / 2;
constexpr float hit_reach = half_foe + scenes::small_item_size.x / 2;

/// The fastest of 32, 48, 64 and 96.
constexpr float bucket_side = 48;

int bucket_at(float coordinate) {
    return static_cast<int>(coordinate * (1 / bucket_side));
}

Vec2 rotated(Vec2 v, float cosine, float sine) {
    return {v.x * cosine - v.y * sine, v.y * cosine + v.x * sine};
}

} // namespace

PlainBarrage::PlainBarrage(scenes::BarragePlan plan)
    : plan_(std::move(plan)), tiles_(plan_.tiles),
      columns_(bucket_at(static_cast<float>(tiles_.width()) * cell_side) + 2),
      rows_(bucket_at(static_cast<float>(tiles_.height()) * cell_side) + 2),
      starts_(static_cast<std::size_t>(columns_ * rows_) + 1), filed_(plan_.enemies.size()),
      drawn_enemies_(plan_.enemies.size()), drawn_shots_(plan_.shots_in_air) {
    score_.wounds.resize(plan_.enemies.size());
    for (std::size_t number = 0; number < plan_.enemies.size(); ++number) {
        const Vec2 center = plan_.enemies[number];
        enemies_.push_back({center, plan_.headings[number] * scenes::seek_speed, center});
    }
    for (std::size_t number = 0; number < plan_.shots_in_air; ++number) {
        shots_[number % shots_.size()].push_back(fire(scenes::weapons[number % shots_.size()]));
    }
}

PlainBarrage::Mover PlainBarrage::fire(Weapon weapon) {
    const scree::ItemDef shot = plan_.next_shot(weapon);
    return {shot.center, shot.velocity, shot.center};
}

void PlainBarrage::move_enemies() {
    const auto [first, headings] = plan_.next_turn();
    for (std::size_t at = 0; at < headings.size(); ++at) {
        enemies_[first + at].velocity = headings[at] * scenes::seek_speed;
    }
    for (Mover& enemy : enemies_) {
        enemy.previous = enemy.center;
        enemy.center = slide(tiles_, enemy.center, half_foe, enemy.velocity * scenes::dt);
    }
}

void PlainBarrage::sort_enemies() {
    const auto entry_of = [&](Vec2 center) -> std::uint32_t& {
        return starts_.data()[bucket_at(center.y) * columns_ + bucket_at(center.x)];
    };
    std::fill(starts_.begin(), starts_.end(), 0);
    for (const Mover& enemy : enemies_) {
        ++entry_of(enemy.center);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t number = 0; number < enemies_.size(); ++number) {
        filed_[--entry_of(enemies_[number].center)] = {enemies_[number].center, number};
    }
}

inline std::span<const PlainBarrage::Filed> PlainBarrage::in_row(int row, int first,
                                                                 int last) const {
    const std::uint32_t* const starts = starts_.data() + row * columns_;
    return {filed_.data() + starts[first], filed_.data() + starts[last + 1]};
}

inline const PlainBarrage::Filed* PlainBarrage::enemy_at(Vec2 center) const {
    const int first = bucket_at(center.x - hit_reach);
    const int last = bucket_at(center.x + hit_reach);
    for (int row = bucket_at(center.y - hit_reach); row <= bucket_at(center.y + hit_reach); ++row) {
        for (const Filed& enemy : in_row(row, first, last)) {
            if (std::max(std::abs(enemy.center.x - center.x), std::abs(enemy.center.y - center.y)) <
                hit_reach) {
                return &enemy;
            }
        }
    }
    return nullptr;
}

// It scans a small square, and a larger one only if that may hold a nearer enemy.
inline const PlainBarrage::Filed* PlainBarrage::nearest(Vec2 from, float range) const {
    const Filed* best = nullptr;
    float best_squared = range * range;
    for (float radius = std::min(bucket_side, range);;) {
        const float reach = radius + half_foe;
        const int first = std::max(bucket_at(from.x - reach), 0);
        const int last = std::min(bucket_at(from.x + reach), columns_ - 1);
        const int last_row = std::min(bucket_at(from.y + reach), rows_ - 1);
        for (int row = std::max(bucket_at(from.y - reach), 0); row <= last_row; ++row) {
            for (const Filed& enemy : in_row(row, first, last)) {
                const float dx = std::max(std::abs(enemy.center.x - from.x), half_foe) - half_foe;
                const float dy = std::max(std::abs(enemy.center.y - from.y), half_foe) - half_foe;
                best = dx * dx + dy * dy < best_squared ? &enemy : best;
                best_squared = std::min(best_squared, dx * dx + dy * dy);
            }
        }
        const float needed = std::sqrt(best_squared);
        if (needed <= radius) {
            return best;
        }
        radius = std::min(needed, 2 * radius);
    }
}

template <Weapon Sort> void PlainBarrage::move_shots() {
    constexpr scree::ItemKindDef kind = scenes::kind_of(Sort);
    const float cosine = std::cos(kind.turn_rate * scenes::dt);
    const float sine = std::sin(kind.turn_rate * scenes::dt);
    for (Mover& shot : shots_[static_cast<std::size_t>(Sort)]) {
        Vec2& velocity = shot.velocity;
        if constexpr (Sort == Weapon::curving) {
            velocity = rotated(velocity, cosine, sine);
        } else if constexpr (Sort == Weapon::accelerating) {
            const float speed = length_of(velocity);
            velocity = velocity *
                       (std::min(speed + kind.acceleration * scenes::dt, kind.max_speed) / speed);
        } else if constexpr (Sort == Weapon::homing) {
            if (const Filed* const prey = nearest(shot.center, kind.homing_range)) {
                const Vec2 aim = prey->center - shot.center;
                const Vec2 wanted = aim * (scenes::shot_speed / std::max(length_of(aim), 1e-3F));
                velocity =
                    velocity.x * wanted.x + velocity.y * wanted.y >=
                            cosine * scenes::shot_speed * scenes::shot_speed
                        ? wanted
                        : rotated(velocity, cosine,
                                  std::copysign(sine, velocity.x * aim.y - velocity.y * aim.x));
            }
        }
        shot.previous = shot.center;
        shot.center += velocity * scenes::dt;
        if (tiles_.is_solid(cell_at(shot.center.x), cell_at(shot.center.y))) {
            ++score_.on_walls;
            shot = fire(Sort);
        } else if (const Filed* const hit = enemy_at(shot.center)) {
            ++score_.on_enemies[static_cast<std::size_t>(Sort)];
            ++score_.wounds[hit->enemy];
            shot = fire(Sort);
        }
    }
}

void PlainBarrage::advance() {
    move_enemies();
    sort_enemies();
    move_shots<Weapon::straight>();
    move_shots<Weapon::curving>();
    move_shots<Weapon::accelerating>();
    move_shots<Weapon::homing>();
}

PlainBarrage::Picture PlainBarrage::draw(float alpha) {
    const auto blend = [alpha](const Mover& mover) {
        return mover.previous + (mover.center - mover.previous) * alpha;
    };
    std::ranges::transform(enemies_, drawn_enemies_.begin(), blend);
    auto next = drawn_shots_.begin();
    for (const Array<Mover>& shots : shots_) {
        next = std::ranges::transform(shots, next, blend).out;
    }
    return {drawn_enemies_, drawn_shots_};
}

} // namespace bench::reference
