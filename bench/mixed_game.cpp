#include "mixed_game.hpp"

#include <array>

namespace bench {
namespace {

using scree::Box;
using scree::Vec2;

constexpr std::array<Vec2, 4> mixed_walker_sizes{{{12, 28}, {8, 12}, {14, 14}, {24, 30}}};

static_assert(scenes::actor_layer == scenes::enemy_layer, "one filter finds walkers and enemies");

constexpr Vec2 query_size{64, 64};

scree::TileMap mixed_cave(scenes::CaveDef def, unsigned ingredients) {
    def.uneven = (ingredients & with_slopes) != 0;
    def.one_way = (ingredients & with_one_way) != 0;
    def.ponds = (ingredients & with_ponds) != 0;
    return scenes::cave(def);
}

Box area_of(Mover mover, const scree::TileMap& tiles, std::size_t count) {
    const Box map = scenes::map_box(tiles);
    return mover == Mover::horde ? scenes::horde_area(tiles, map.center(), count) : map;
}

} // namespace

MixedGame::MixedGame(const MoverScene& scene, std::size_t count, unsigned ingredients,
                     scree::Isa isa)
    : mover_(scene.mover), ingredients_(ingredients),
      ingredient_count_(scenes::ingredient_count(count, scene.count)),
      world_(mixed_cave(scenes::scaled_cave(count, scene.count), ingredients), {.isa = isa}),
      area_(area_of(mover_, world_.tiles(), count)),
      lifts_(world_, area_, has(with_lifts) ? ingredient_count_ : 0, random_), found_ids_(256),
      found_centers_(found_ids_.size()) {
    if (has(with_ponds)) {
        world_.set_material(scenes::pond_tag, scenes::pond_water);
    }
    if (has(with_solid)) {
        world_.add_body({.box = {{-1000, -1000}, {32, 16}}, .type = scree::BodyType::solid});
    }
    if (has(with_sensors)) {
        scenes::add_sensors(world_, area_, ingredient_count_, random_);
    }
    if (has(with_player)) {
        const bool from_above = mover_ == Mover::horde || mover_ == Mover::shots;
        player_.emplace(world_, from_above ? scree::Footing::none : scree::Footing::down, random_);
    }
    add_movers(count);
}

void MixedGame::add_movers(std::size_t count) {
    const auto sizes = [&](std::span<const Vec2> mixed, const Vec2& usual) {
        return has(with_sizes) ? mixed : std::span(&usual, 1);
    };
    const auto item_sizes = sizes(scenes::mixed_item_sizes, scenes::small_item_size);
    const auto add_enemies = [&](std::size_t enemy_count) {
        const auto enemy_sizes = sizes(scenes::mixed_enemy_sizes, scenes::enemy_size);
        enemies_.emplace(world_,
                         scenes::free_boxes(world_, area_, enemy_sizes, enemy_count, random_));
    };
    switch (mover_) {
    case Mover::loot:
        world_.add_items(scenes::sized_rain(world_, {.bounce = 0.5F, .friction = 0.9F}, item_sizes,
                                            count, random_));
        magnet_ = world_.add_magnet({.center = area_.center()});
        break;
    case Mover::walkers:
        walkers_.emplace(world_,
                         scenes::ActorsDef{.count = count,
                                           .seed = 2,
                                           .options = {.floor_snap = 4},
                                           .batched = true,
                                           .sizes = sizes(mixed_walker_sizes, scenes::actor_size)});
        break;
    case Mover::horde:
        add_enemies(count);
        break;
    case Mover::shots:
        add_enemies(count / 5);
        world_.add_items(shots_.emplace(world_, item_sizes, count, random_).take(count));
        break;
    }
}

void MixedGame::advance() {
    lifts_.move(world_);
    Vec2 target = area_.center();
    if (player_) {
        player_->move(world_);
        target = player_->box().center();
        world_.set_magnet_center(magnet_, target);
    }
    if (walkers_) {
        walkers_->move(world_);
    } else if (enemies_ && mover_ == Mover::horde) {
        enemies_->move(world_, target);
    }
    world_.step(scenes::dt);

    totals_.awake += world_.awake_item_count();
    totals_.hits += world_.item_hits().size();
    for (const scree::BodyEvent& event : world_.body_events()) {
        totals_.sensed += event.type == scree::BodyEvent::Type::entered ? 1U : 0U;
    }
    if (shots_) {
        world_.add_items(shots_->take(world_.item_events().size()));
    }
    for (std::size_t i = 0; has(with_queries) && i < ingredient_count_; ++i) {
        const Vec2 center = area_.position + Vec2{random_.uniform(0, area_.size.x),
                                                  random_.uniform(0, area_.size.y)};
        if (mover_ == Mover::loot || (mover_ == Mover::shots && i % 2 == 0)) {
            query_items(center);
        } else {
            query_bodies(center, i);
        }
    }
}

void MixedGame::query_items(Vec2 center) {
    totals_.found += world_.read_items({center - query_size / 2, query_size},
                                       {.centers = found_centers_, .ids = found_ids_});
}

/// By turns a sword's swing, a line of sight, and a turret that picks its target.
void MixedGame::query_bodies(Vec2 center, std::size_t turn) {
    constexpr scree::Filter enemies{.layers = scenes::enemy_layer};
    if (turn % 3 == 0) {
        world_.for_each_body(
            {center - query_size / 2, query_size}, [&](scree::BodyId) { ++totals_.found; },
            enemies);
    } else if (turn % 3 == 1) {
        const Vec2 way{random_.uniform(-128, 128), random_.uniform(-128, 128)};
        const std::optional<scree::CastHit> hit = world_.cast_ray(center, way, enemies);
        totals_.found += hit && hit->body ? 1U : 0U;
    } else {
        totals_.found += world_.nearest_body(center, 100, enemies) ? 1U : 0U;
    }
}

std::vector<Box> MixedGame::movers() const {
    std::vector<Box> boxes;
    if (mover_ == Mover::walkers || mover_ == Mover::horde) {
        world_.for_each_body(
            world_.extent(),
            [&](scree::BodyId id) { boxes.push_back(world_.body(id).value().box); },
            {.layers = scenes::enemy_layer});
        return boxes;
    }
    std::vector<Vec2> centers(world_.item_count());
    std::vector<scree::ItemKindId> kinds(centers.size());
    world_.read_items(world_.extent(), {.centers = centers, .kinds = kinds});
    for (std::size_t i = 0; i < centers.size(); ++i) {
        const Vec2 size = world_.item_kind(kinds[i]).value().size;
        boxes.push_back({centers[i] - size / 2, size});
    }
    return boxes;
}

} // namespace bench
