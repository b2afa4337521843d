#include <scenes/scene.hpp>

#include <array>

namespace scenes {
namespace {

using scree::Box;
using scree::ItemDef;
using scree::Vec2;

constexpr int spout_count = 64;

// A spark lives for 60 frames, and about a tenth of them have landed at any time.
constexpr float spark_lifetime = 1;
constexpr std::size_t sleepers_per_new_spark = 1000;

// The platform of `riders`, in tiles. It goes down and to the right for a leg, and then back.
constexpr scree::CellRect platform_cells{{64, 64}, 64, 1};
constexpr Vec2 platform_velocity{4, 2};
constexpr int platform_leg_frames = 60;

/// One empty tile is left around all that the platform and its riders pass through.
constexpr scree::CellRect platform_hall{{63, 62}, 70, 6};

bool has_actors(SceneType type) {
    return type == SceneType::walk || type == SceneType::dash || type == SceneType::crowd;
}

scree::TileMap map_for(const SceneDef& scene) {
    CaveDef def = has_actors(scene.type) ? scaled_cave(scene.count, 10'000) : CaveDef{};
    def.tile_size = scene.tile_size;
    def.sloped = scene.sloped;
    def.seed = scene.seed;
    return scene.on_hills || scene.type == SceneType::hills ? hills(def) : cave(def);
}

ActorsDef actors_for(const SceneDef& scene) {
    return {.count = has_actors(scene.type) ? scene.count : 0,
            .gait = scene.type == SceneType::dash ? Gait::dash : Gait::walk,
            .block_each_other = scene.type == SceneType::crowd,
            .seed = scene.seed + 1,
            .options = scene.move_options,
            .batched = scene.batched};
}

scree::ItemKindDef kind_for(SceneType type) {
    if (type == SceneType::loot) {
        return {.bounce = 0.5F, .friction = 0.9F};
    }
    return {.friction = type == SceneType::hills ? 0.5F : 1};
}

/// None is larger than the default kind, so each fits where `rain_items` puts it.
scree::ItemKindDef varied_kind(scree::ItemKindDef kind, Random& random) {
    kind.size = {random.uniform(2, 4), random.uniform(2, 4)};
    kind.gravity_scale = random.uniform(0.8F, 1.2F);
    kind.max_fall_speed = random.uniform(900, 1500);
    return kind;
}

} // namespace

std::string_view scene_name(SceneType type) {
    constexpr std::array<std::string_view, 10> names{"rain",  "settled", "fountain", "vacuum",
                                                     "walk",  "dash",    "crowd",    "loot",
                                                     "hills", "riders"};
    return names.at(static_cast<std::size_t>(type));
}

std::vector<ItemDef> rain_items(const scree::TileMap& tiles, std::size_t count, Random& random) {
    const Vec2 margin = scree::ItemKindDef{}.size / 2;
    std::vector<ItemDef> items;
    items.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Box cell = tiles.box_of(random_free_cell(tiles, random));
        const Vec2 offset{random.uniform(margin.x, cell.size.x - margin.x),
                          random.uniform(margin.y, cell.size.y - margin.y)};
        items.push_back({.center = cell.position + offset,
                         .velocity = {random.uniform(-200, 200), random.uniform(-400, 0)},
                         .user_data = i});
    }
    return items;
}

void settle(scree::World& world) {
    // An arc does not depend on the length of a step, so long steps only save time.
    for (int i = 0; i < 60 * 16 && world.awake_item_count() > 0; ++i) {
        world.step(1.0F / 16);
    }
}

Scene::Scene(const SceneDef& def)
    : def_(def), random_(item_seed(def)),
      world_(map_for(def), {.gravity = {0, gravity}, .isa = def.isa, .threads = def.threads}),
      actors_(world_, actors_for(def)), player_{.center = map_box(world_.tiles()).center()} {
    if (has_actors(def.type)) {
        return;
    }
    if (def.type == SceneType::riders) {
        add_riders();
    } else {
        add_items();
    }
    add_solids();
    if (def.type == SceneType::settled || def.type == SceneType::fountain) {
        settle(world_);
    }
    if (def.type == SceneType::fountain) {
        add_spouts();
    }
    if (def.type != SceneType::loot) {
        add_magnets();
    }
}

void Scene::advance() {
    if (def_.type == SceneType::settled) {
        walk_player();
    } else if (def_.type == SceneType::fountain) {
        world_.add_items(next_sparks());
    } else if (def_.type == SceneType::riders) {
        move_platform();
    } else if (has_actors(def_.type)) {
        standing_count_ = actors_.move(world_);
    }
    set_off_blasts();
    world_.step(dt);
}

void Scene::add_items() {
    std::vector<ItemDef> items = rain_items(world_.tiles(), def_.count, random_);
    if (def_.kinds > 1) {
        std::vector<scree::ItemKindId> kinds(static_cast<std::size_t>(def_.kinds));
        for (scree::ItemKindId& kind : kinds) {
            kind = world_.add_item_kind(varied_kind(kind_for(def_.type), random_));
        }
        for (ItemDef& item : items) {
            item.kind = kinds[random_.next() % kinds.size()];
        }
    } else if (kind_for(def_.type) != scree::ItemKindDef{}) {
        const scree::ItemKindId kind = world_.add_item_kind(kind_for(def_.type));
        for (ItemDef& item : items) {
            item.kind = kind;
        }
    }
    world_.add_items(items);
}

void Scene::add_riders() {
    world_.fill_tiles(platform_hall, {});
    const Box deck{world_.tiles().box_of(platform_cells.first).position,
                   {platform_cells.width * def_.tile_size, def_.tile_size}};
    platform_ = world_.add_body({.box = deck, .type = scree::BodyType::solid});

    const Vec2 margin = scree::ItemKindDef{}.size / 2;
    std::vector<ItemDef> items(def_.count);
    for (std::size_t i = 0; i < items.size(); ++i) {
        const float along = random_.uniform(margin.x, deck.size.x - margin.x);
        items[i] = {.center = deck.position + Vec2{along, -margin.y}, .user_data = i};
    }
    world_.add_items(items);
    settle(world_);
}

/// They are off the grid, as crates are. The first step moves out the items that they bury.
void Scene::add_solids() {
    for (int i = 0; i < def_.solids; ++i) {
        const Box cell = world_.tiles().box_of(random_free_cell(world_.tiles(), random_));
        const Vec2 offset{random_.uniform(0, cell.size.x), random_.uniform(0, cell.size.y)};
        world_.add_body(
            {.box = {cell.position + offset, {32, 16}}, .type = scree::BodyType::solid});
    }
}

void Scene::add_magnets() {
    if (def_.type == SceneType::vacuum) {
        player_.pull_range = scree::forever;
    }
    player_id_ = world_.add_magnet(player_);
    for (int i = 0; i < def_.small_magnets; ++i) {
        const Box cell = world_.tiles().box_of(random_free_cell(world_.tiles(), random_));
        world_.add_magnet({.center = cell.center(), .pull_range = 32});
    }
}

void Scene::add_spouts() {
    const scree::TileMap& tiles = world_.tiles();
    spark_kind_ = world_.add_item_kind({.lifetime = spark_lifetime});
    spawned_.resize((def_.count + sleepers_per_new_spark - 1) / sleepers_per_new_spark);

    // The first is beside the player, so that a camera there has something to show.
    scree::Cell cell = tiles.cell_at(player_.center + Vec2{2 * player_.pull_range, 0});
    while (!tiles.get(cell).is_empty()) {
        --cell.column;
    }
    for (int i = 0; i < spout_count; ++i) {
        spouts_.push_back(tiles.box_of(cell).center());
        cell = random_free_cell(tiles, random_);
    }
}

/// A slanted line that turns at the border, so the magnet keeps finding fresh ground.
void Scene::walk_player() {
    const Vec2 far_corner = map_box(world_.tiles()).size;
    player_.center += player_velocity_ * dt;
    if (player_.center.x < 0 || player_.center.x > far_corner.x) {
        player_velocity_.x = -player_velocity_.x;
    }
    if (player_.center.y < 0 || player_.center.y > far_corner.y) {
        player_velocity_.y = -player_velocity_.y;
    }
    world_.set_magnet_center(player_id_, player_.center);
}

std::span<const ItemDef> Scene::next_sparks() {
    for (ItemDef& spark : spawned_) {
        spark = {.center = spouts_[spark_count_ % spout_count],
                 .velocity = {random_.uniform(-200, 200), random_.uniform(-600, -200)},
                 .kind = spark_kind_,
                 .user_data = def_.count + spark_count_};
        ++spark_count_;
    }
    return spawned_;
}

void Scene::move_platform() {
    const bool outward = platform_frame_ < platform_leg_frames;
    platform_frame_ = (platform_frame_ + 1) % (2 * platform_leg_frames);
    world_.move_body(platform_, platform_velocity * (def_.tile_size * (outward ? dt : -dt)));
}

void Scene::set_off_blasts() {
    for (int i = 0; i < def_.blasts; ++i) {
        const Box cell = world_.tiles().box_of(random_free_cell(world_.tiles(), random_));
        world_.blast_items(cell.center(), 64, 400);
    }
}

} // namespace scenes
