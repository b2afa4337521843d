#include "play/loot.hpp"

#include <scenes/cave.hpp>

#include <algorithm>
#include <vector>

namespace demo {

Loot::Loot(scree::World& world, std::size_t count, std::uint64_t seed)
    : random_(seed), magnet_{.pull_range = 90,
                             .pickup_range = 8,
                             .speed = 280,
                             .release_range = 400,
                             .attracts = ~effect_layer},
      magnet_id_(world.add_magnet(magnet_)) {
    using namespace palette;
    constexpr std::array colors{gold, ruby, aqua, jade};
    constexpr std::array densities{8.0F, 3.0F, 0.6F, 0.4F}; // The last two float in water.
    scree::ItemKindDef def{
        .max_fall_speed = 420, .bounce = 0.3F, .lifetime = 60, .pickup_delay = 0.4F};
    for (std::size_t gem = 0; gem < gems_.size(); ++gem) {
        // Each weighs differently, so that a blast fans them out.
        def.gravity_scale = 0.7F + 0.15F * static_cast<float>(gem);
        def.density = densities[gem];
        gems_[gem] = looks_.add_kind(world, def, {.color = colors[gem], .size = 5});
    }
    def.density = 2;
    clod_ = looks_.add_kind(world, def, {.color = wood});
    pebble_ = looks_.add_kind(world, def, {.color = mist});
    set_count(world, count);
}

void Loot::set_count(scree::World& world, std::size_t count) {
    remove_oldest(world, count_ - std::min(count, count_));
    std::vector<scree::ItemDef> added(count - std::min(count, count_));
    for (scree::ItemDef& gem : added) {
        gem = {open_place(world.tiles()),
               {random_.uniform(-80, 80), random_.uniform(-250, 0)},
               any_gem()};
    }
    std::vector<scree::ItemId> ids(added.size());
    world.add_items(added, ids);
    by_age_.insert(by_age_.end(), ids.begin(), ids.end());
    count_ = count;
}

void Loot::update(scree::World& world, Vec2 collector) {
    magnet_.center = collector;
    world.set_magnet_center(magnet_id_, collector);

    // Renewing every gem in ten seconds makes a steady drizzle.
    remove_oldest(world, (count_ + 599) / 600);
    const std::size_t missing = count_ - std::min(count_, world.item_count());
    for (std::size_t left = std::min(missing, count_ / 200 + 2); left > 0; --left) {
        constexpr Vec2 upwards{0, -320};
        const Vec2 place = open_place(world.tiles());
        const auto roof = world.cast_ray(place, upwards, {.layers = 0});
        const Vec2 center = roof ? roof->point + Vec2{0, 3} : place + upwards;
        by_age_.push_back(world.add_item({center, {random_.uniform(-20, 20), 0}, any_gem()}));
    }
}

void Loot::burst(scree::World& world, Vec2 center, Material material) {
    constexpr std::array ores{Material::gold, Material::ruby, Material::aqua};
    for (std::size_t ore = 0; ore < ores.size(); ++ore) {
        if (material == ores[ore]) {
            spray(world, gems_[ore], center, 40, 220);
        }
    }
    spray(world, material == Material::soil ? clod_ : pebble_, center, 6, 160);
    spray(world, any_gem(), center, 3, 160);
}

void Loot::spray(scree::World& world, scree::ItemKindId kind, Vec2 center, int count, float speed) {
    for (int added = 0; added < count; ++added) {
        const Vec2 direction = polar(random_.uniform(0, full_turn), 1) - Vec2{0, 0.5F};
        world.add_item({center, direction * random_.uniform(0.2F * speed, speed), kind});
    }
}

void Loot::draw(const View& view) const {
    draw_items(view, looks_);
    if (view.debug) {
        draw_ranges(view, magnet_);
    }
}

void Loot::remove_oldest(scree::World& world, std::size_t count) {
    for (; count > 0 && !by_age_.empty(); by_age_.pop_front()) {
        count -= world.remove(by_age_.front()) ? 1U : 0U;
    }
}

/// In an empty cell or, where those are scarce, above the map.
Vec2 Loot::open_place(const scree::TileMap& tiles) {
    const Box map = scenes::map_box(tiles);
    Vec2 place;
    for (int attempt = 0; attempt < 32; ++attempt) {
        place = map.position + Vec2{random_.uniform(0, map.size.x), random_.uniform(0, map.size.y)};
        if (tiles.get(tiles.cell_at(place)).is_empty()) {
            return place;
        }
    }
    return {place.x, map.position.y - random_.uniform(4, 160)};
}

scree::ItemKindId Loot::any_gem() {
    return gems_[random_.next() % gems_.size()];
}

std::size_t collected_in_last_step(const scree::World& world) {
    return static_cast<std::size_t>(std::ranges::count(
        world.item_events(), scree::ItemEvent::Type::collected, &scree::ItemEvent::type));
}

} // namespace demo
