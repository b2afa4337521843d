// Frozen: a program written against release 0.1. Never edit it to make a change pass.

#include "check.hpp"

#include <scree/items.hpp>
#include <scree/world.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace old {
namespace {

using namespace scree;
using Type = ItemEvent::Type;

constexpr ItemId an_item = ItemId::from_bits(1);
constexpr ItemKindId a_kind = ItemKindId::from_bits(2);
constexpr MagnetId a_magnet = MagnetId::from_bits(3);

static_assert(Type::collected == Type{0} && Type::arrived == Type{1} && Type::expired == Type{2} &&
              Type::buried == Type{3} && Type::left_map == Type{4});

constexpr ItemKindDef kind_def{.size = {1, 2},
                               .gravity_scale = 3,
                               .max_fall_speed = 4,
                               .bounce = 0.5F,
                               .friction = 0.25F,
                               .drag = 7,
                               .lifetime = 8,
                               .pickup_delay = 9,
                               .layers = 10};
static_assert(kind_def == ItemKindDef{{1, 2}, 3, 4, 0.5F, 0.25F, 7, 8, 9, 10});
static_assert(ItemKindDef{} == ItemKindDef{{4, 4}, 1, 1200, 0, 1, 0, forever, 0, 1});
static_assert(typed<float, float, float, float, float, float, float, Layers>(
    kind_def.gravity_scale, kind_def.max_fall_speed, kind_def.bounce, kind_def.friction,
    kind_def.drag, kind_def.lifetime, kind_def.pickup_delay, kind_def.layers));

constexpr ItemDef item_def{.center = {1, 2}, .velocity = {3, 4}, .kind = a_kind, .user_data = 5};
static_assert(item_def == ItemDef{{1, 2}, {3, 4}, a_kind, 5} &&
              ItemDef{} == ItemDef{{}, {}, {}, 0});

constexpr ItemState item_state{.center = {1, 2},
                               .velocity = {3, 4},
                               .kind = a_kind,
                               .user_data = 5,
                               .asleep = true,
                               .chasing = a_magnet};
static_assert(item_state == ItemState{{1, 2}, {3, 4}, a_kind, 5, true, a_magnet});
static_assert(ItemState{} == ItemState{{}, {}, {}, 0, false, {}});
static_assert(typed<std::uint64_t, std::uint64_t, bool>(item_def.user_data, item_state.user_data,
                                                        item_state.asleep));

static_assert(ItemEvent{.type = Type::buried,
                        .item = an_item,
                        .kind = a_kind,
                        .user_data = 4,
                        .center = {5, 6},
                        .magnet = a_magnet} ==
              ItemEvent{Type::buried, an_item, a_kind, 4, {5, 6}, a_magnet});
static_assert(ItemEvent{} == ItemEvent{Type::collected, {}, {}, 0, {}, {}});

constexpr MagnetDef magnet_def{.center = {1, 2},
                               .pull_range = 3,
                               .pickup_range = 4,
                               .speed = 5,
                               .release_range = 6,
                               .attracts = 7,
                               .collects = false};
static_assert(magnet_def == MagnetDef{{1, 2}, 3, 4, 5, 6, 7, false});
static_assert(MagnetDef{} == MagnetDef{{}, 173.205F, 16, 600, forever, all_layers, true});
static_assert(typed<float, float, float, float, Layers, bool>(
    magnet_def.pull_range, magnet_def.pickup_range, magnet_def.speed, magnet_def.release_range,
    magnet_def.attracts, magnet_def.collects));

/// The floor's top is at 304.
World yard() {
    TileMap map({{0, 0}, 20, 20}, {16, 16});
    map.fill({{0, 19}, 20, 1}, Tile::solid());
    return World(map);
}

/// Steps for one second.
std::vector<ItemEvent> play(World& world) {
    std::vector<ItemEvent> events;
    for (int frame = 0; frame < 60; ++frame) {
        world.step(1.0F / 60);
        const std::span<const ItemEvent> fresh = world.item_events();
        events.insert(events.end(), fresh.begin(), fresh.end());
    }
    return events;
}

bool is_only(const std::vector<ItemEvent>& events, Type type, ItemId item) {
    return events.size() == 1 && events[0].type == type && events[0].item == item;
}

void use_flight() {
    World world = yard();
    const ItemKindId kind = world.add_item_kind({{8, 8}});
    const ItemId coin = world.add_item({{40, 200}, {}, kind, 7});
    CHECK(world.item_count() == 1 && world.awake_item_count() == 1 && play(world).empty());
    const ItemState state = world.item(coin).value();
    CHECK(state.asleep && near(state.center.x, 40) && near(state.center.y, 300));
    CHECK(state.kind == kind && state.user_data == 7 && !state.chasing && state.velocity == Vec2{});
    world.blast_items({30, 300}, 20, 50);
    CHECK(near(world.item(coin).value().velocity.x, 50));

    CHECK(world.set_item(coin, {.center = {-50, 0}}));
    CHECK(is_only(play(world), Type::left_map, coin) && !world.remove(coin));
    const ItemId spark = world.add_item({{40, 40}, {}, world.add_item_kind({.lifetime = 0.5F})});
    CHECK(is_only(play(world), Type::expired, spark));
    const ItemId fossil = world.add_item({.center = {160, 160}});
    world.fill_tiles({{0, 0}, 20, 20}, Tile::solid());
    CHECK(is_only(play(world), Type::buried, fossil));
    CHECK(throws([&] { world.add_item_kind({.bounce = 2}); }));
}

void use_magnets() {
    World world = yard();
    const ItemKindId kind = world.add_item_kind({});
    const ItemId coin = world.add_item({{40, 300}, {}, kind, 7});
    const MagnetId hand = world.add_magnet({.center = {100, 280}, .collects = false});
    CHECK(is_only(play(world), Type::arrived, coin) && world.item(coin).value().chasing == hand);
    CHECK(world.release_item(coin, forever) && play(world).empty() && world.remove(hand));

    const MagnetId pocket = world.add_magnet({});
    CHECK(world.set_magnet(pocket, {{}, 100}) && world.set_magnet_center(pocket, {120, 280}));
    const std::vector<ItemEvent> events = play(world);
    CHECK(events.size() == 1);
    for (const auto& [type, item, its_kind, user_data, center, magnet] : events) {
        CHECK(type == Type::collected && item == coin && its_kind == kind && magnet == pocket);
        CHECK(typed<std::uint64_t, Vec2>(user_data, center) && user_data == 7 && center.x > 100);
    }
}

void use_batch(const ItemBatch& batch) {
    using Floats = std::span<const float>;
    CHECK(typed<Floats, Floats, Floats, Floats>(batch.x, batch.y, batch.previous_x,
                                                batch.previous_y));
    CHECK(
        typed<std::span<const ItemKindId>, std::span<const ItemId>, std::span<const std::uint64_t>>(
            batch.kinds, batch.ids, batch.user_data));
    const ItemBatch placed{batch.x,         batch.y,          batch.kinds,     batch.ids,
                           batch.user_data, batch.previous_x, batch.previous_y};
    const ItemBatch named{.x = placed.x,
                          .y = placed.y,
                          .kinds = placed.kinds,
                          .ids = placed.ids,
                          .user_data = placed.user_data,
                          .previous_x = placed.previous_x,
                          .previous_y = placed.previous_y};
    for (std::size_t at = 0; at < batch.ids.size(); ++at) {
        CHECK(near(named.x[at], 41) && named.y[at] > 20.1F && named.user_data[at] == 9);
        CHECK(near(named.previous_x[at], 40) && near(named.previous_y[at], 20));
        CHECK(named.ids[at] && named.kinds[at]);
    }
}

void use_batches() {
    World world = yard();
    const ItemDef def{{40, 20}, {60, 0}, world.add_item_kind({}), 9};
    const std::vector<ItemDef> defs(3, def);
    std::array<ItemId, 3> ids;
    world.add_items(defs, ids);
    world.add_items({defs.data(), 2});
    world.add_items({}, {});
    CHECK(world.item_count() == 5 && world.remove(ids[0]) && world.item(ids[2]));
    world.step(1.0F / 60);

    const World& view = world;
    std::size_t count = 0;
    view.for_each_item_batch({{0, 0}, {320, 320}}, use_batch);
    view.for_each_item_batch({{0, 0}, {320, 320}},
                             [&](const auto& batch) { return count += batch.x.size(); });
    CHECK(count == 4 && ItemBatch{}.x.empty());
}

void use_items_by_address() {
    const auto add_item_kind = &World::add_item_kind;
    const auto add_item = &World::add_item;
    const auto add_items = &World::add_items;
    const auto item = &World::item;
    const auto set_item = &World::set_item;
    const auto release_item = &World::release_item;
    const auto blast_items = &World::blast_items;
    const auto item_count = &World::item_count;
    const auto awake_item_count = &World::awake_item_count;
    const auto item_events = &World::item_events;
    const auto add_magnet = &World::add_magnet;
    const auto set_magnet = &World::set_magnet;
    const auto set_magnet_center = &World::set_magnet_center;
    bool (World::*const remove_item)(ItemId) = &World::remove;
    bool (World::*const remove_magnet)(MagnetId) = &World::remove;

    World world = yard();
    const World& view = world;
    const ItemId id = (world.*add_item)({{8, 8}, {}, (world.*add_item_kind)({})});
    (world.*add_items)({}, {});
    CHECK((world.*set_item)(id, {{16, 8}}) && !(world.*release_item)(id, 1));
    // A pointer has no default arguments: see the changelog.
    (world.*blast_items)({8, 8}, 10, 5, {});
    const std::optional<ItemState> state = (view.*item)(id);
    CHECK(state && near(state->velocity.x, 5) && (view.*item_events)().empty());
    CHECK((view.*item_count)() == 1 && (view.*awake_item_count)() == 1);
    CHECK(typed<std::size_t, std::size_t>(view.item_count(), view.awake_item_count()));
    const MagnetId magnet = (world.*add_magnet)({});
    CHECK((world.*set_magnet)(magnet, {}) && (world.*set_magnet_center)(magnet, {1, 1}));
    CHECK((world.*remove_item)(id) && (world.*remove_magnet)(magnet));
    CHECK(!world.set_magnet(magnet, {}) && !world.set_item(id, {}) && !world.item(id));
}

} // namespace

void use_items() {
    use_flight();
    use_magnets();
    use_batches();
    use_items_by_address();
}

} // namespace old
