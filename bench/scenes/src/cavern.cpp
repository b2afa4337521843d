#include <scenes/cavern.hpp>

#include <algorithm>

namespace scenes {
namespace {

constexpr std::size_t usual_loot = CavernDef{}.count;

scree::TileMap cavern_map(const CavernDef& cavern) {
    CaveDef def = scaled_cave(cavern.count, usual_loot);
    def.seed = cavern.seed;
    def.uneven = def.one_way = def.ponds = true;
    return cave(def);
}

} // namespace

Cavern::Cavern(const CavernDef& def)
    : random_(def.seed + 1),
      world_(cavern_map(def), {.gravity = {0, gravity}, .isa = def.isa, .threads = def.threads}),
      lifts_(world_, map_box(world_.tiles()), ingredient_count(def.count, usual_loot), random_),
      sensors_(add_sensors(world_, map_box(world_.tiles()), ingredient_count(def.count, usual_loot),
                           random_)),
      player_(world_, scree::Footing::down, random_),
      walkers_(add_walking_agents(world_, def.count / 10, def.seed + 2)),
      magnet_(world_.add_magnet({.center = player_.box().center()})),
      drop_kind_(world_.add_item_kind(loot_kind)), drawn_walkers_(walkers_.size()) {
    world_.set_material(pond_tag, pond_water);
    world_.add_items(sized_rain(world_, loot_kind, mixed_item_sizes, def.count, random_));
}

void Cavern::advance() {
    last_dig_ = dig();
    lifts_.move(world_);
    player_.move(world_);
    world_.set_magnet_center(magnet_, player_.box().center());
    world_.step(dt);

    for (const scree::ItemEvent& event : world_.item_events()) {
        score_.collected += event.type == scree::ItemEvent::Type::collected ? 1U : 0U;
    }
    for (const scree::BodyEvent& event : world_.body_events()) {
        score_.sensed += event.type == scree::BodyEvent::Type::entered ? 1U : 0U;
    }
}

std::optional<Cavern::Dig> Cavern::dig() {
    const scree::TileMap& tiles = world_.tiles();
    for (int attempt = 0; attempt < 200; ++attempt) {
        const scree::Cell cell{random_.between(1, tiles.bounds().width - 2),
                               random_.between(2, tiles.bounds().height - 2)};
        if (tiles.get(cell) != scree::Tile::solid()) {
            continue;
        }
        const scree::Cell over = cell - scree::Cell{0, 1};
        if (const scree::Tile slope = tiles.get(over); slope.shape() == scree::Tile::Shape::floor) {
            world_.set_tile(over, scree::Tile{}.with_tag(slope.tag()));
            world_.set_tile(cell, {});
            const scree::ItemDef drop{
                tiles.box_of(cell).center(), {random_.uniform(-40, 40), -120}, drop_kind_};
            world_.add_item(drop);
            return Dig{cell, drop};
        }
    }
    return std::nullopt;
}

Cavern::Picture Cavern::draw(float alpha) {
    drawn_loot_.resize(world_.item_count());
    drawn_kinds_.resize(world_.item_count());
    world_.read_items(world_.extent(), {.centers = drawn_loot_, .kinds = drawn_kinds_}, alpha);
    const std::size_t walkers = world_.read_bodies(world_.extent(), {.centers = drawn_walkers_},
                                                   alpha, {.layers = actor_layer});
    return {drawn_loot_, drawn_kinds_,
            std::span(drawn_walkers_).first(std::min(walkers, drawn_walkers_.size()))};
}

} // namespace scenes
