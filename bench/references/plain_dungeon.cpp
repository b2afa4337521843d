#include "references/plain_dungeon.hpp"

#include "references/plain_grid.hpp"

#include <scenes/horde.hpp>
#include <scenes/ingredients.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace bench::reference {
namespace {

using scenes::Breed;
using scenes::dt;
using scenes::DungeonPlan;
using scree::Vec2;

constexpr float half_brute = scenes::def_of(Breed::brute).side / 2;

} // namespace

PlainDungeon::Enemy::Enemy(Vec2 at, Breed of)
    : center(at), half(scenes::def_of(of).side / 2), breed(of), flies(of == Breed::bat),
      health(static_cast<std::int16_t>(scenes::def_of(of).health)), previous(at) {}

PlainDungeon::PlainDungeon(DungeonPlan plan)
    : plan_(std::move(plan)), tiles_(plan_.tiles), fields_{{{tiles_, 1}, {tiles_, 2}, {tiles_, 3}}},
      player_speed_(scenes::Player::run_speed), boss_(plan_.enemies.back().center, Breed::boss),
      enemies_(plan_.enemies.size() - 1), moved_(enemies_.size()),
      starts_(static_cast<std::size_t>(tiles_.width() * tiles_.height()) + 1),
      shots_(plan_.shots_in_air), drawn_enemies_(plan_.enemies.size()),
      drawn_breeds_(plan_.enemies.size(), Breed::boss) {
    for (const DungeonPlan::Door& door : plan_.doors) {
        mark(door);
    }
    for (std::size_t i = 0; i < moved_.size(); ++i) {
        moved_[i] = {plan_.enemies[i].center, plan_.enemies[i].breed};
    }
    sort_enemies();
    std::ranges::generate(shots_, [&] { return plan_.shots.next(); });
}

inline std::span<PlainDungeon::Enemy> PlainDungeon::in_row(int row, int first, int last) {
    const std::uint32_t* const starts = starts_.data() + row * tiles_.width();
    return {enemies_.data() + starts[first], enemies_.data() + starts[last + 1]};
}

template <std::invocable<PlainDungeon::Enemy&> Visit>
inline void PlainDungeon::for_each_near(Vec2 center, float range, Visit visit) {
    const float reach = range + half_brute;
    const int first = std::max(cell_at(center.x - reach), 0);
    const int last = std::min(cell_at(center.x + reach), tiles_.width() - 1);
    const int last_row = std::min(cell_at(center.y + reach), tiles_.height() - 1);
    for (int row = std::max(cell_at(center.y - reach), 0); row <= last_row; ++row) {
        for (Enemy& enemy : in_row(row, first, last)) {
            visit(enemy);
        }
    }
}

void PlainDungeon::advance() {
    const std::optional<std::size_t> changed = plan_.door_at(frame_++);
    if (changed) {
        DungeonPlan::Door& door = plan_.doors[*changed];
        door.shut = !door.shut;
        mark(door);
        if (door.shut) {
            shut_on_enemies(door);
        }
    }
    move_player();
    const Vec2 player = plan_.player.center();
    if (const scree::Cell cell{cell_at(player.x), cell_at(player.y)}; changed || cell != goal_) {
        goal_ = cell;
        build_fields();
    }
    move_enemies();
    sort_enemies();
    move_gems();
    move_shots();
    query();
}

void PlainDungeon::mark(const DungeonPlan::Door& door) {
    tiles_.fill(door.cells, door.shut);
    for (FlowField& field : fields_) {
        field.update(tiles_, door.cells);
    }
}

void PlainDungeon::shut_on_enemies(const DungeonPlan::Door& door) {
    const auto units = [](int x, int y) {
        return Vec2{static_cast<float>(x), static_cast<float>(y)} * cell_side;
    };
    const Vec2 half = units(door.cells.width, door.cells.height) / 2;
    const Vec2 middle = units(door.cells.first.column, door.cells.first.row) + half;
    for_each_near(middle, std::max(half.x, half.y), [&](Enemy& enemy) {
        if (!enemy.flies && enemy.health > 0 &&
            std::abs(enemy.center.x - middle.x) < half.x + enemy.half &&
            std::abs(enemy.center.y - middle.y) < half.y + enemy.half) {
            enemy.health = 0;
            ++score_.shut_on;
        }
    });
}

void PlainDungeon::move_player() {
    scree::Box& box = plan_.player;
    const Vec2 wanted = box.center() + Vec2{player_speed_ * dt, 0};
    const Vec2 center = slide(tiles_, box.center(), box.size.x / 2, {player_speed_ * dt, 0});
    player_speed_ = center == wanted ? player_speed_ : -player_speed_;
    box.position = center - box.size / 2;
}

void PlainDungeon::build_fields() {
    fields_[0].build(goal_);
    fields_[1].build(goal_);
    fields_[2].build(goal_, boss_.center);
}

/// Its new velocity.
inline Vec2 PlainDungeon::steer(const Enemy& enemy) const {
    const Vec2 player = plan_.player.center();
    const FlowField& field = fields_[static_cast<std::size_t>(cell_at(2 * enemy.half))];
    const Vec2 way = (enemy.flies ? player : field.target(enemy.center, player)) - enemy.center;
    const Vec2 wanted = way * (scenes::def_of(enemy.breed).speed / std::max(length_of(way), 1.0F));
    return enemy.velocity + cut_to(wanted - enemy.velocity, DungeonPlan::acceleration * dt);
}

void PlainDungeon::move_enemies() {
    boss_.previous = boss_.center;
    boss_.velocity = steer(boss_);
    boss_.center = slide(tiles_, boss_.center, boss_.half,
                         give_way(boss_.center, boss_.half, boss_.velocity * dt, plan_.player));
    const Vec2 corner{boss_.half, boss_.half};
    const scree::Box boss{boss_.center - corner, 2 * corner};

    // Short loops keep more enemies in flight through the CPU than one long one.
    for (Enemy& enemy : enemies_) {
        enemy.velocity = steer(enemy);
    }
    const std::span<Vec2> motions =
        pushes_.find<false>(enemies_, starts_.data(), tiles_, half_brute,
                            [](const Enemy& a, const Enemy& b) { return a.flies == b.flies; });
    for (std::size_t i = 0; i < enemies_.size(); ++i) {
        motions[i] = enemies_[i].velocity * dt + cut_to(motions[i], scenes::max_push);
    }
    for (std::size_t i = 0; i < enemies_.size(); ++i) {
        Enemy& enemy = moved_[i] = enemies_[i];
        if (enemy.health == 0) {
            enemy = {plan_.places.next(), enemy.breed};
            continue;
        }
        const Vec2 from = enemy.previous = enemy.center;
        const Vec2 motion = give_way(from, enemy.half, motions[i], plan_.player);
        enemy.center =
            enemy.flies ? from + motion
                        : slide(tiles_, from, enemy.half, give_way(from, enemy.half, motion, boss));
    }
}

void PlainDungeon::sort_enemies() {
    sort_by_cell<Enemy>(moved_, tiles_.width(), starts_, enemies_.data());
}

/// It tests a shot's whole way against enemies, or it would miss a fifth of them, but takes any one
/// that it meets. It probes the tiles only where the shot ends.
void PlainDungeon::move_shots() {
    constexpr float half = scenes::small_item_size.x / 2;
    for (DungeonPlan::Shot& shot : shots_) {
        const Vec2 way = shot.velocity * (dt / 2);
        const Vec2 extent{std::abs(way.x), std::abs(way.y)};
        const Vec2 middle = shot.center + way;
        shot.center = middle + way;
        Enemy* victim = nullptr;
        const auto test = [&](Enemy& enemy) {
            const Vec2 apart = enemy.center - middle;
            const float reach = enemy.half + half;
            if (std::abs(apart.x) < reach + extent.x && std::abs(apart.y) < reach + extent.y &&
                std::abs(apart.x * way.y - apart.y * way.x) < reach * (extent.x + extent.y) &&
                enemy.health > 0) {
                victim = &enemy;
            }
        };
        for_each_near(middle, half + std::max(extent.x, extent.y), test);
        test(boss_);
        if (victim == nullptr) {
            if (tiles_.is_solid(cell_at(shot.center.x), cell_at(shot.center.y))) {
                shot = plan_.shots.next();
            }
            continue;
        }
        ++score_.hits;
        if (--victim->health == 0) {
            ++score_.deaths;
            gems_.push_back({shot.center});
        } else if (victim != &boss_) {
            victim->velocity += shot.velocity * DungeonPlan::knock_back;
        }
        shot = plan_.shots.next();
    }
}

void PlainDungeon::move_gems() {
    constexpr scree::MagnetDef magnet{.pull_range = DungeonPlan::pull_range};
    const Vec2 player = plan_.player.center();
    for (std::size_t i = gems_.size(); i-- > 0;) {
        Gem& gem = gems_[i];
        const Vec2 way = player - gem.center;
        if (!gem.chasing && way.x * way.x + way.y * way.y > magnet.pull_range * magnet.pull_range) {
            continue;
        }
        if (const float distance = length_of(way);
            distance > magnet.pickup_range + magnet.speed * dt) {
            gem = {gem.center + way * (magnet.speed * dt / distance), gem.center, true};
        } else {
            gem = gems_.back();
            gems_.pop_back();
            ++score_.collected;
        }
    }
}

const PlainDungeon::Enemy* PlainDungeon::nearest(Vec2 from) {
    const Enemy* best = nullptr;
    float best_squared = DungeonPlan::turret_range * DungeonPlan::turret_range;
    const auto test = [&](const Enemy& enemy) {
        if (const float gap = gap_squared(from, enemy.center, enemy.half); gap < best_squared) {
            best_squared = gap;
            best = &enemy;
        }
    };
    test(boss_);
    search_rings(from, {tiles_.width(), tiles_.height()}, half_brute, best_squared,
                 [&](int row, int first, int last) {
                     std::ranges::for_each(in_row(row, first, last), test);
                 });
    return best;
}

void PlainDungeon::query() {
    constexpr float range = DungeonPlan::aura_range;
    for (std::size_t i = 0; i < plan_.queries_a_frame; i += 2) {
        score_.aimed += nearest(plan_.places.next()) != nullptr ? 1U : 0U;
        const Vec2 center = plan_.places.next();
        const auto test = [&](const Enemy& enemy) {
            if (gap_squared(center, enemy.center, enemy.half) <= range * range) {
                found_.push_back(&enemy);
            }
        };
        found_.clear();
        for_each_near(center, range, test);
        test(boss_);
        score_.in_auras += found_.size();
    }
}

PlainDungeon::Picture PlainDungeon::draw(float alpha) {
    const auto between = [=](const auto& thing) {
        return thing.previous + (thing.center - thing.previous) * alpha;
    };
    for (std::size_t i = 0; i < enemies_.size(); ++i) {
        drawn_enemies_[i] = between(enemies_[i]);
        drawn_breeds_[i] = enemies_[i].breed;
    }
    drawn_enemies_.back() = between(boss_);

    drawn_items_.resize(shots_.size() + gems_.size());
    const auto after_shots =
        std::ranges::transform(shots_, drawn_items_.begin(), [=](const DungeonPlan::Shot& shot) {
            return shot.center - shot.velocity * ((1 - alpha) * dt);
        }).out;
    std::ranges::transform(gems_, after_shots, between);
    return {drawn_enemies_, drawn_breeds_, drawn_items_};
}

} // namespace bench::reference
