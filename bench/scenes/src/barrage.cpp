#include <scenes/barrage.hpp>

#include <utility>

namespace scenes {

BarragePlan::BarragePlan(scree::TileMap map, std::size_t shots, std::uint64_t seed)
    : tiles(std::move(map)), shots_in_air(shots) {
    Random random(seed);
    for (const scree::Vec2 corner :
         enemy_places(scree::World(tiles), map_box(tiles), shots / 5, random)) {
        enemies.push_back(corner + enemy_size / 2);
    }
    for (const scree::ItemDef& way : random_shots(tiles, {}, 2 * enemies.size(), random)) {
        headings.push_back(way.velocity / shot_speed);
    }
    shots_ = random_shots(tiles, {}, 2 * shots, random);
}

BarragePlan::Turn BarragePlan::next_turn() {
    constexpr std::size_t frames = 60;
    const std::size_t first = enemies.size() * (frame_ % frames) / frames;
    const std::size_t count = enemies.size() * (frame_ % frames + 1) / frames - first;
    ++frame_;
    return {first, std::span(headings).subspan(frame_ * 7919 % enemies.size(), count)};
}

Barrage::Barrage(BarragePlan plan, const scree::WorldDef& def)
    : plan_(std::move(plan)), world_(plan_.tiles, def), enemies_(plan_.enemies.size()),
      drawn_enemies_(enemies_.size()), drawn_shots_(plan_.shots_in_air),
      drawn_kinds_(plan_.shots_in_air) {
    score_.wounds.resize(enemies_.size());
    const scree::AgentKindId enemy = world_.add_agent_kind({.size = enemy_size,
                                                            .speed = seek_speed,
                                                            .acceleration = scree::forever,
                                                            .layers = enemy_layer,
                                                            .crowds_with = 0});
    std::vector<scree::AgentDef> defs;
    for (std::size_t number = 0; number < enemies_.size(); ++number) {
        defs.push_back({.center = plan_.enemies[number],
                        .kind = enemy,
                        .heading = plan_.headings[number],
                        .user_data = number});
    }
    world_.add_agents(defs, enemies_);
    for (const Weapon weapon : weapons) {
        kinds_[static_cast<std::size_t>(weapon)] = world_.add_item_kind(kind_of(weapon));
    }
    for (std::size_t number = 0; number < plan_.shots_in_air; ++number) {
        fire(weapons[number % weapons.size()]);
    }
    world_.add_items(new_shots_);
}

void Barrage::fire(Weapon weapon) {
    scree::ItemDef& shot = new_shots_.emplace_back(plan_.next_shot(weapon));
    shot.kind = kinds_[static_cast<std::size_t>(weapon)];
    shot.user_data = static_cast<std::uint64_t>(weapon);
}

void Barrage::advance() {
    const auto [first, headings] = plan_.next_turn();
    world_.steer_agents(std::span(enemies_).subspan(first, headings.size()), headings);
    world_.step(dt);
    new_shots_.clear();
    for (const scree::ItemHit& hit : world_.item_hits()) {
        const auto weapon = static_cast<std::size_t>(hit.user_data);
        if (hit.body) {
            ++score_.on_enemies[weapon];
            ++score_.wounds[static_cast<std::size_t>(hit.body_user_data)];
        } else {
            ++score_.on_walls;
        }
        fire(weapons[weapon]);
    }
    world_.add_items(new_shots_);
}

Barrage::Picture Barrage::draw(float alpha) {
    const std::size_t enemies =
        world_.read_bodies(world_.extent(), {.centers = drawn_enemies_}, alpha);
    const std::size_t shots =
        world_.read_items(world_.extent(), {.centers = drawn_shots_, .kinds = drawn_kinds_}, alpha);
    return {std::span(drawn_enemies_).first(enemies), std::span(drawn_shots_).first(shots),
            drawn_kinds_};
}

} // namespace scenes
