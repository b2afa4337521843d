#include <scenes/dungeon.hpp>
#include <scenes/horde.hpp>
#include <scenes/ingredients.hpp>

#include <algorithm>
#include <utility>

namespace scenes {
namespace {

constexpr scree::Layers ground_layer = 4;
constexpr scree::Layers air_layer = 8;
constexpr scree::Layers door_layer = 16;
constexpr scree::Filter any_enemy{.layers = enemy_layer};

scree::AgentKindDef agent_kind_of(Breed breed) {
    const BreedDef& def = def_of(breed);
    const bool flies = breed == Breed::bat;
    const scree::Layers crowd = flies ? air_layer : ground_layer;
    return {.size = {def.side, def.side},
            .speed = def.speed,
            .acceleration = DungeonPlan::acceleration,
            .layers = enemy_layer | crowd,
            .collides_with = flies ? ~door_layer : scree::all_layers,
            .crowds_with = crowd,
            .ghost = flies,
            .mass = breed == Breed::boss ? scree::forever : def.side * def.side};
}

} // namespace

Dungeon::Dungeon(DungeonPlan plan, const scree::WorldDef& def)
    : plan_(std::move(plan)), world_(plan_.tiles, def),
      player_(world_.add_body({.box = plan_.player, .footing = scree::Footing::none})),
      player_speed_(Player::run_speed),
      goal_(world_.add_goal({plan_.player.center(), map_box(plan_.tiles).size.length()})),
      magnet_(world_.add_magnet({plan_.player.center(), DungeonPlan::pull_range})),
      shot_kind_(world_.add_item_kind(
          {.gravity_scale = 0, .hits = enemy_layer, .on_terrain = scree::Impact::end})),
      gem_kind_(world_.add_item_kind({.gravity_scale = 0})), doors_(plan_.doors.size()),
      found_(1024), drawn_enemies_(plan_.enemies.size()), drawn_enemy_kinds_(plan_.enemies.size()) {
    for (std::size_t door = 0; door < doors_.size(); ++door) {
        if (plan_.doors[door].shut) {
            shut(door);
        }
    }
    for (std::size_t breed = 0; breed < kinds_.size(); ++breed) {
        kinds_[breed] = world_.add_agent_kind(agent_kind_of(static_cast<Breed>(breed)));
    }
    for (const DungeonPlan::Spawn& spawn : plan_.enemies) {
        new_enemies_.push_back(enemy(spawn.center, spawn.breed));
    }
    world_.add_agents(new_enemies_);
    fire(plan_.shots_in_air);
    world_.add_items(new_items_);
}

scree::AgentDef Dungeon::enemy(scree::Vec2 center, Breed breed) const {
    return {.center = center,
            .kind = kinds_[static_cast<std::size_t>(breed)],
            .goal = goal_,
            .user_data = static_cast<std::uint64_t>(def_of(breed).health)};
}

Breed Dungeon::breed_of(scree::AgentKindId kind) const {
    return static_cast<Breed>(std::ranges::find(kinds_, kind) - kinds_.begin());
}

void Dungeon::advance() {
    new_enemies_.clear();
    new_items_.clear();
    if (const std::optional<std::size_t> door = plan_.door_at(frame_++)) {
        if (!world_.remove(std::exchange(doors_[*door], {}))) {
            shut(*door);
        }
    }
    move_player();
    world_.step(dt);

    take_hits();
    std::size_t spent = 0;
    for (const scree::ItemEvent& event : world_.item_events()) {
        score_.collected += event.type == scree::ItemEvent::Type::collected ? 1U : 0U;
        spent += event.kind == shot_kind_ ? 1U : 0U;
    }
    fire(spent);
    world_.add_items(new_items_);
    world_.add_agents(new_enemies_);
    query();
}

void Dungeon::respawn(scree::BodyId id, scree::AgentKindId kind) {
    world_.remove(id);
    new_enemies_.push_back(enemy(plan_.places.next(), breed_of(kind)));
}

void Dungeon::shut(std::size_t door) {
    const scree::Box box = box_of(plan_.tiles, plan_.doors[door].cells);
    const std::size_t caught = std::min(
        world_.read_bodies(box, {.ids = found_}, 1, {.layers = ground_layer}), found_.size());
    // The order of reading is unspecified, and decides who comes back where.
    const std::span<scree::BodyId> victims = std::span(found_).first(caught);
    std::ranges::sort(victims);
    for (const scree::BodyId id : victims) {
        respawn(id, world_.agent(id).value().kind);
    }
    score_.shut_on += caught;
    doors_[door] =
        world_.add_body({.box = box, .type = scree::BodyType::solid, .layers = door_layer});
}

void Dungeon::move_player() {
    const scree::MoveResult moved = world_.move_body(player_, {player_speed_ * dt, 0});
    plan_.player = moved.box;
    player_speed_ = moved.contacts.empty() ? player_speed_ : -player_speed_;
    world_.set_goal_center(goal_, moved.box.center());
    world_.set_magnet_center(magnet_, moved.box.center());
}

void Dungeon::take_hits() {
    wounded_.clear();
    knocks_.clear();
    for (const scree::ItemHit& hit : world_.item_hits()) {
        const std::optional<scree::AgentState> victim = world_.agent(hit.body);
        if (!victim) {
            continue; // A wall, a door, or one that an earlier shot killed.
        }
        ++score_.hits;
        if (victim->user_data == 1) {
            ++score_.deaths;
            new_items_.push_back({.center = hit.center, .kind = gem_kind_});
            respawn(hit.body, victim->kind);
            continue;
        }
        world_.set_body_user_data(hit.body, victim->user_data - 1);
        if (breed_of(victim->kind) != Breed::boss) {
            wounded_.push_back(hit.body);
            knocks_.push_back(hit.velocity * DungeonPlan::knock_back);
        }
    }
    world_.push_agents(wounded_, knocks_);
}

void Dungeon::fire(std::size_t count) {
    for (; count > 0; --count) {
        const DungeonPlan::Shot& shot = plan_.shots.next();
        new_items_.push_back({shot.center, shot.velocity, shot_kind_});
    }
}

void Dungeon::query() {
    for (std::size_t i = 0; i < plan_.queries_a_frame; i += 2) {
        score_.aimed += world_.find_bodies({plan_.places.next(), DungeonPlan::turret_range},
                                           {.ids = std::span(found_).first(1)}, any_enemy);
        score_.in_auras += world_.find_bodies({plan_.places.next(), DungeonPlan::aura_range},
                                              {.ids = found_}, any_enemy);
    }
}

Dungeon::Picture Dungeon::draw(float alpha) {
    const std::size_t enemies = world_.read_bodies(
        world_.extent(), {.centers = drawn_enemies_, .kinds = drawn_enemy_kinds_}, alpha,
        any_enemy);
    drawn_items_.resize(world_.item_count());
    drawn_item_kinds_.resize(world_.item_count());
    world_.read_items(world_.extent(), {.centers = drawn_items_, .kinds = drawn_item_kinds_},
                      alpha);
    return {std::span(drawn_enemies_).first(std::min(enemies, drawn_enemies_.size())),
            drawn_enemy_kinds_, drawn_items_, drawn_item_kinds_};
}

} // namespace scenes
