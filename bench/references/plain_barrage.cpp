#include "references/plain_barrage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bench::reference {
namespace {

using scenes::Weapon;
using scree::Vec2;

constexpr float half_foe = scenes::enemy_size.x / 2;

Vec2 rotated(Vec2 v, float cosine, float sine) {
    return {v.x * cosine - v.y * sine, v.y * cosine + v.x * sine};
}

} // namespace

PlainBarrage::PlainBarrage(scenes::BarragePlan plan)
    : plan_(std::move(plan)), tiles_(plan_.tiles), targets_(tiles_),
      enemies_(plan_.enemies.begin(), plan_.enemies.end()), previous_(enemies_),
      drawn_enemies_(enemies_.size()), drawn_shots_(plan_.shots_in_air) {
    score_.wounds.resize(enemies_.size());
    for (std::size_t number = 0; number < enemies_.size(); ++number) {
        velocities_.push_back(plan_.headings[number] * scenes::seek_speed);
    }
    for (std::size_t number = 0; number < plan_.shots_in_air; ++number) {
        shots_[number % shots_.size()].push_back(fire(scenes::weapons[number % shots_.size()]));
    }
}

Shot PlainBarrage::fire(Weapon weapon) {
    const scree::ItemDef shot = plan_.next_shot(weapon);
    return {shot.center, shot.velocity};
}

void PlainBarrage::move_enemies() {
    const auto [first, headings] = plan_.next_turn();
    for (std::size_t at = 0; at < headings.size(); ++at) {
        velocities_[first + at] = headings[at] * scenes::seek_speed;
    }
    previous_.swap(enemies_);
    for (std::size_t at = 0; at < enemies_.size(); ++at) {
        enemies_[at] = slide(tiles_, previous_[at], half_foe, velocities_[at] * scenes::dt);
    }
}

template <Weapon Sort> void PlainBarrage::move_shots() {
    constexpr scree::ItemKindDef kind = scenes::kind_of(Sort);
    const float cosine = std::cos(kind.turn_rate * scenes::dt);
    const float sine = std::sin(kind.turn_rate * scenes::dt);
    const std::span<Shot> shots = shots_[static_cast<std::size_t>(Sort)];
    for (Shot& shot : shots) {
        Vec2& velocity = shot.velocity;
        if constexpr (Sort == Weapon::curving) {
            velocity = rotated(velocity, cosine, sine);
        } else if constexpr (Sort == Weapon::accelerating) {
            const float speed = length_of(velocity);
            velocity = velocity *
                       (std::min(speed + kind.acceleration * scenes::dt, kind.max_speed) / speed);
        } else if constexpr (Sort == Weapon::homing) {
            if (const Targets::Target* const prey =
                    targets_.nearest(shot.center, kind.homing_range)) {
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
    }
    targets_.fly(shots, [&](Shot& shot, const Targets::Target* hit) {
        if (hit == nullptr) {
            ++score_.on_walls;
        } else {
            ++score_.on_enemies[static_cast<std::size_t>(Sort)];
            ++score_.wounds[hit->enemy];
        }
        shot = fire(Sort);
    });
}

void PlainBarrage::advance() {
    move_enemies();
    targets_.file(enemies_);
    move_shots<Weapon::straight>();
    move_shots<Weapon::curving>();
    move_shots<Weapon::accelerating>();
    move_shots<Weapon::homing>();
}

PlainBarrage::Picture PlainBarrage::draw(float alpha) {
    std::ranges::transform(previous_, enemies_, drawn_enemies_.begin(),
                           [alpha](Vec2 from, Vec2 to) { return from + (to - from) * alpha; });
    const auto back_up = [alpha](const Shot& shot) {
        return shot.center - shot.velocity * ((1 - alpha) * scenes::dt);
    };
    auto next = drawn_shots_.begin();
    for (const Array<Shot>& shots : shots_) {
        next = std::ranges::transform(shots, next, back_up).out;
    }
    return {drawn_enemies_, drawn_shots_};
}

} // namespace bench::reference
