#include "support/random_game.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace scree::test {
namespace {

constexpr CellRect bounds{{-21, -9}, 45, 27};

template <std::copyable Id> Id& any_place(Random& random, std::vector<Id>& places) {
    return places[static_cast<std::size_t>(random.below(static_cast<int>(places.size())))];
}

} // namespace

World RandomGame::make_world(std::optional<Isa> isa, int threads) {
    tile_ = random_.among<Vec2>({{16, 16}, {16, 16}, {24, 24}, {0.1F, 0.1F}, {101, 81}});
    gravity_ = random_.among<Vec2>({{0, 60}, {0, 60}, {0, 60}, {}, {-60, 0}, {30, -40}}) * tile_.y;
    TileMap map = rubble(random_, bounds, tile_, random_.among({6, 12, 60}));
    wall_in(map, bounds);
    map.fill({bounds.first, bounds.width / 2, 1}, Tile{});
    World world(std::move(map), {gravity_, isa, threads});
    if (tile_.x < 1) { // Here the default kind would be far larger than a tile.
        const ItemKindDef def{.size = tile_ / 4};
        kinds_[0] = world.add_item_kind(def);
        kind_defs_[kinds_[0]] = def;
        agent_kinds_[0] = world.add_agent_kind({.size = tile_ * 0.75F, .speed = 4 * tile_.x});
    }
    return world;
}

float RandomGame::spoil(float value) {
    if (bad_odds_ == 0 || !random_.one_in(bad_odds_)) {
        return value;
    }
    const float extreme =
        random_.among({not_a_number, forever, 0.0F, 1e-42F, 1e-9F, 1e5F, 1e9F, 3e38F});
    return random_.one_in(2) ? extreme : -extreme;
}

float RandomGame::length(std::initializer_list<float> tiles) {
    return spoil(random_.among(tiles) * tile_.y);
}

Vec2 RandomGame::point() {
    const Vec2 any = random_.between({-23, -11}, {26, 20});
    const Vec2 tiles = random_.among({any, any, random_.whole(32) / 2 - Vec2{8, 0}});
    return {spoil(tiles.x * tile_.x), spoil(tiles.y * tile_.y)};
}

Vec2 RandomGame::vector(std::initializer_list<float> tiles) {
    const Vec2 any = random_.within(random_.among(tiles) * tile_.y);
    return {spoil(random_.one_in(5) ? 0 : any.x), spoil(random_.one_in(5) ? 0 : any.y)};
}

Box RandomGame::box() {
    return {point(), {length({0.3F, 1, 1.7F, 6}), length({0.3F, 1, 1.7F, 4})}};
}

ItemDef RandomGame::item_def() {
    return {point(), vector({0, 10, 30, 400}), random_.among(kinds_), ++next_user_data_};
}

AgentDef RandomGame::agent_def() {
    return {point(),
            vector({0, 10, 400}),
            random_.among(agent_kinds_),
            random_.one_in(2) ? random_.among(goals_) : GoalId{},
            vector({0, 2}) / tile_.y,
            ++next_user_data_};
}

bool RandomGame::call(const std::function<void()>& change, bool is_step) {
    if (caller_) {
        return caller_(change, is_step);
    }
    change();
    return true;
}

void RandomGame::note(std::uint64_t value) {
    trace_ = std::rotl(trace_ ^ value, 23) * 0x9E3779B97F4A7C15U + 1;
}

void RandomGame::note(Vec2 value) {
    note(std::bit_cast<std::uint64_t>(value));
}

void RandomGame::act(World& world) {
    const int choice = random_.below(110);
    if (choice < 12) {
        step(world, spoil(random_.one_in(20) ? random_.among({0.0F, 0.001F, 0.3F}) : frame));
    } else if (choice < 22) {
        edit_tiles(world);
    } else if (choice < 24) {
        add_kind(world);
    } else if (choice < 30) {
        add_items(world, random_.among<std::size_t>({1, 1, 7, most_items_ / 8}));
    } else if (choice < 45) {
        change_item(world);
    } else if (choice < 55) {
        change_magnet(world);
    } else if (choice < 62) {
        change_body(world);
    } else if (choice < 90) {
        move_body(world);
    } else if (choice < 93 && !is_plain_) {
        change_world(world);
    } else if (choice >= 108) {
        change_goal(world);
    } else if (choice >= 100) {
        change_agents(world);
    } else if (choice == 98) {
        const Layers layers = random_.among({1U, 2U, all_layers});
        const float max_push = length({0.1F, 3});
        call([&] { world.separate_bodies(layers, max_push); });
    } else if (choice == 99 && random_.one_in(4)) {
        const Vec2 turned =
            random_.among({Vec2{-gravity_.y, gravity_.x}, {0, spoil(tile_.y * 60)}, {}});
        gravity_ = call([&] { world.set_gravity(turned); }) ? turned : gravity_;
    } else {
        query(world);
    }
}

void RandomGame::step(World& world, float dt) {
    if (!call([&] { world.step(dt); }, true)) {
        return;
    }
    ASSERT_TRUE(std::ranges::is_sorted(world.item_hits(), {}, &ItemHit::item));
    for (const ItemHit& hit : world.item_hits()) {
        note(hit.item.bits() ^ hit.body.bits());
        note(hit.center + hit.normal);
    }
    ItemId last;
    for (const ItemEvent& event : world.item_events()) {
        const auto entry = ledger_.find(event.item);
        ASSERT_TRUE(entry != ledger_.end()) << "an event after the item's end";
        ASSERT_TRUE(event.kind == entry->second.kind && event.user_data == entry->second.user_data);
        ASSERT_TRUE(last <= event.item);
        ASSERT_EQ(static_cast<bool>(event.magnet), event.type == ItemEvent::Type::collected ||
                                                       event.type == ItemEvent::Type::arrived);
        if (event.type != ItemEvent::Type::arrived) {
            ASSERT_FALSE(world.item(event.item));
            ledger_.erase(entry);
        } else {
            any_place(random_, items_) = event.item;
        }
        last = event.item;
        ++event_counts_.at(static_cast<std::size_t>(event.type));
        note(event.item.bits() * 8 + static_cast<std::uint64_t>(event.type));
        note(event.magnet.bits());
        note(event.center);
    }
    ASSERT_EQ(world.item_count(), ledger_.size()) << "an item ended without an event";

    BodyId last_body;
    for (const BodyEvent& event : world.body_events()) {
        ASSERT_TRUE(last_body <= event.body && event.other);
        last_body = event.body;
        note(event.body.bits() * 8 + static_cast<std::uint64_t>(event.type));
        note(event.other.bits());
    }
    note(world.awake_item_count());
}

void RandomGame::edit_tiles(World& world) {
    const bool big = random_.one_in(60);
    const CellRect size{{}, big ? 19 : 1 + random_.below(3), big ? 19 : 1 + random_.below(2)};
    const int past = bad_odds_ == 0 ? 0 : 2;
    const Cell first = bounds.first + Cell{random_.below(bounds.width - size.width + 1 + past),
                                           random_.below(bounds.height - size.height + 1 + past)};
    const Tile tile = random_.one_in(8) ? random_tile(random_) : Tile{};
    if (random_.one_in(2)) {
        call([&] { world.fill_tiles({first, size.width, size.height}, tile); });
    } else {
        call([&] { world.set_tile(first, tile); });
    }
}

void RandomGame::change_world(World& world) {
    const int choice = random_.below(8);
    const std::uint8_t tag = any_tag(random_);
    if (choice == 0) {
        const Cell by{random_.below(7) - 3, random_.among({0, 0, 1, -2})};
        call([&] { world.scroll(by); });
    } else if (choice < 4) {
        MaterialDef def = random_material(random_, tile_.y);
        for (float* value : {&def.surface_speed, &def.density, &def.drag, &def.flow.y}) {
            *value = spoil(*value);
        }
        call([&] { world.set_material(tag, def); });
    } else {
        const CellRect cells{bounds.first + Cell{random_.below(34), random_.below(21)},
                             1 + random_.below(12), 1 + random_.below(7)};
        std::vector<Tile> tiles;
        for (int index = 0; index < cells.width * cells.height; ++index) {
            const Cell cell = cells.first + Cell{index % cells.width, index / cells.width};
            const bool is_floor = choice == 4 && index / cells.width == cells.height - 1;
            tiles.push_back((is_floor ? Tile::solid() : world.tiles().get(cell)).with_tag(tag));
        }
        call([&] { world.set_tiles(cells, tiles); });
    }
}

void RandomGame::add_kind(World& world) {
    if (kinds_.size() > 12) {
        return;
    }
    ItemKindDef def{{length({0.25F, 0.25F, 0.77F, 1, 3}), length({0.25F, 0.25F, 0.77F, 1, 8})},
                    spoil(random_.among({1.0F, 1.0F, 0.3F, 0.0F, -1.0F})),
                    length({75, 10, forever}),
                    spoil(random_.among({0.0F, 0.0F, 0.5F, 1.0F})),
                    spoil(random_.among({1.0F, 1.0F, 0.8F, 0.0F})),
                    spoil(random_.among({0.0F, 0.0F, 2.0F})),
                    spoil(random_.among({forever, 0.1F, 1.0F})),
                    spoil(random_.among({0.0F, 0.0F, 0.4F})),
                    random_.among({1U, 2U, 3U}),
                    random_.among({0U, 0U, 0U, 1U, 3U}),
                    random_.among({0, 2, 255}),
                    random_.one_in(4) ? random_.among({Impact::report, Impact::end})
                                      : Impact::ignore,
                    spoil(random_.among({2.0F, 0.5F, 1.0F, forever}))};
    if (!is_plain_ && random_.one_in(2)) {
        def.on_terrain = random_.one_in(3) ? Impact::stick : def.on_terrain;
        def.acceleration = length({0, 0, 20, -20});
        def.max_speed = length({forever, 30});
        def.turn_rate = spoil(random_.among({0.0F, 0.0F, 3.0F, -40.0F}));
        def.homing_range = def.hits != 0 ? length({0, 6, forever}) : 0;
        def.bounces_off_bodies = random_.one_in(3);
        def.rehit_after = spoil(random_.among({forever, 0.0F, 0.1F}));
        def.collides_with = random_.among({all_layers, all_layers, 1U, 0U});
        def.ghost = random_.one_in(5);
    }
    ItemKindId id;
    if (call([&] { id = world.add_item_kind(def); })) {
        kinds_.push_back(id);
        kind_defs_[id] = def;
        note(id.bits());
    }
}

void RandomGame::add_items(World& world, std::size_t count) {
    if (ledger_.size() >= most_items_) { // Or those that never end would crowd out the rest.
        for (int i = 0; i < 8 && !ledger_.empty(); ++i) {
            const ItemId id =
                std::next(ledger_.begin(), random_.below(static_cast<int>(ledger_.size())))->first;
            bool removed = false;
            call([&] { removed = world.remove(id); });
            if (removed) {
                ledger_.erase(id);
            }
        }
        return;
    }
    std::vector<ItemDef> defs(count);
    std::generate(defs.begin(), defs.end(), [&] { return item_def(); });
    std::vector<ItemId> ids(count);
    if (!(count == 1 ? call([&] { ids[0] = world.add_item(defs[0]); })
                     : call([&] { world.add_items(defs, ids); }))) {
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        ASSERT_TRUE(ledger_.emplace(ids[i], Entry{defs[i].kind, defs[i].user_data}).second);
        any_place(random_, items_) = ids[i];
        note(ids[i].bits());
    }
}

void RandomGame::change_item(World& world) {
    const ItemId id = random_.among(items_);
    const ItemDef def = item_def();
    const float seconds = spoil(random_.among({0.0F, 0.2F, forever}));
    const float radius = length({0, 2, 6});
    bool done = false;
    switch (random_.below(6)) {
    case 0:
        call([&] { done = world.remove(id); });
        ASSERT_TRUE(!done || ledger_.erase(id) == 1);
        break;
    case 1:
        if (!is_plain_ && random_.one_in(3)) {
            call([&] { world.set_item_velocities(std::array{id}, std::array{def.velocity}); });
        } else {
            call([&] { done = world.set_item(id, def); });
        }
        if (done) {
            ledger_.at(id) = {def.kind, def.user_data};
        }
        break;
    case 2:
        call([&] {
            world.blast_items(def.center, radius, std::abs(def.velocity.x),
                              {.in_sight = !is_plain_ && def.user_data % 2 == 0});
        });
        break;
    case 3:
        call([&] { done = world.set_item_user_data(id, def.user_data); });
        if (done) {
            ledger_.at(id).user_data = def.user_data;
        }
        break;
    default:
        call([&] { done = world.release_item(id, seconds); });
    }
    note(done ? 1U : 0U);
}

void RandomGame::change_magnet(World& world) {
    MagnetId& id = any_place(random_, magnets_);
    const MagnetDef def{
        point(),           length({0, 1, 2, 5}),    length({0, 0.5F, 1}),
        length({2, 40}),   length({forever, 3, 8}), random_.among({1U, 2U, all_layers}),
        !random_.one_in(3)};
    bool done = false;
    switch (random_.below(4)) {
    case 0:
        if (call([&] { done = world.remove(id); }) && !random_.one_in(3)) {
            call([&] { id = world.add_magnet(def); });
        }
        break;
    case 1:
        call([&] { done = world.set_magnet(id, def); });
        break;
    default:
        call([&] { done = world.set_magnet_center(id, def.center); });
    }
    note(done ? id.bits() : 0);
}

void RandomGame::change_body(World& world) {
    BodyId& id = any_place(random_, bodies_);
    const BodyDef def{box(),
                      random_.among({BodyType::actor, static_cast<BodyType>(random_.below(4))}),
                      random_.among({1U, 2U}),
                      random_.among({all_layers, all_layers, 1U}),
                      ++next_user_data_,
                      random_.among({Footing::down, Footing::down, Footing::up, Footing::none}),
                      random_.one_in(2)};
    bool done = false;
    if (random_.one_in(3)) {
        call([&] { done = world.set_body(id, def); });
    } else if (call([&] { done = world.remove(id); }) && !random_.one_in(5)) {
        call([&] { id = world.add_body(def); });
    }
    note(done ? id.bits() : 0);
}

void RandomGame::move_body(World& world) {
    const BodyId id = random_.among(random_.one_in(10) ? agents_ : bodies_);
    const Vec2 motion = vector({0.1F, 0.5F, 5});
    const MoveOptions options{
        random_.among({Method::sweep, Method::sweep, Method::push_out, Method::cancel}),
        random_.one_in(5) ? Response::stop : Response::slide,
        length({0, 0.5F}),
        length({0, 0.5F}),
        length({0, 0.3F}),
        random_.one_in(5),
        random_.one_in(10),
        random_.among({0U, 0U, 1U, all_layers}),
        spoil(random_.among({forever, forever, 0.4F}))};
    MoveResult result;
    if (bad_odds_ != 0 || world.body(id)) {
        call([&] { result = world.move_body(id, motion, options); });
    }
    note(result.box.position);
    note(result.floor.point);
    note(result.crushed ? 1U : 0U);
    for (const Contact& contact : result.contacts) {
        note(contact.body.bits());
        note(contact.normal * contact.fraction);
    }
}

void RandomGame::add_agent_kind(World& world) {
    const AgentKindDef def{
        {length({0.3F, 0.75F, 0.75F, 1, 2}), length({0.3F, 0.75F, 0.75F, 1, 8})},
        random_.among({Footing::none, Footing::none, Footing::down, Footing::down, Footing::up}),
        length({0, 4, 4, 50}),
        length({5, 40, forever}),
        random_.among({1U, 2U, 3U}),
        random_.among({all_layers, all_layers, 1U, 0U}),
        random_.among({all_layers, all_layers, 1U, 0U}),
        random_.one_in(8),
        random_.among<std::optional<float>>({{}, {}, spoil(tile_.x * tile_.y), forever}),
        length({0, 0, 2}),
        spoil(random_.among({1.0F, 1.0F, 0.3F, 0.0F, -1.0F})),
        length({40, 5, forever}),
        spoil(random_.among({2.0F, 0.5F})),
        length({0, 0.5F, 1}),
        length({0, 20}),
        random_.one_in(3)};
    AgentKindId id;
    if (call([&] { id = world.add_agent_kind(def); })) {
        agent_kinds_.push_back(id);
        note(id.bits());
    }
}

void RandomGame::add_agents(World& world, std::size_t count) {
    std::vector<AgentDef> defs(count);
    std::generate(defs.begin(), defs.end(), [&] { return agent_def(); });
    std::vector<BodyId> ids(count);
    if (!(count == 1 ? call([&] { ids[0] = world.add_agent(defs[0]); })
                     : call([&] { world.add_agents(defs, ids); }))) {
        return;
    }
    for (const BodyId id : std::span(ids).first(std::min(count, agents_.size()))) {
        BodyId& place = any_place(random_, agents_);
        call([&] { world.remove(place); });
        place = id;
        note(id.bits());
    }
}

void RandomGame::change_agents(World& world) {
    const std::array ids{random_.among(agents_), random_.among(agents_), random_.among(agents_)};
    const std::array vectors{vector({0, 1}), vector({1, 30}), vector({30, 400})};
    const AgentDef def = agent_def();
    bool done = false;
    switch (random_.below(8)) {
    case 0:
        call([&] { done = world.remove(ids[0]); });
        break;
    case 1:
        call([&] { done = world.set_agent(ids[0], def); });
        call([&] { world.set_body_user_data(ids[1], def.user_data); });
        break;
    case 2:
        call([&] { world.steer_agents(ids, vectors); });
        break;
    case 3:
        call([&] { world.push_agents(ids, vectors); });
        break;
    default:
        if (agent_kinds_.size() < 8) {
            add_agent_kind(world);
        }
        add_agents(world, random_.among<std::size_t>({1, 1, 5}));
    }
    note(done ? 1U : 0U);
}

void RandomGame::change_goal(World& world) {
    GoalId& id = any_place(random_, goals_);
    const GoalDef def{point(), length({0, 6, 6, 100})};
    bool done = false;
    if (id && !random_.one_in(4)) {
        call([&] { done = world.set_goal_center(id, def.center); });
    } else if (call([&] { done = world.remove(id); })) {
        id = bad_odds_ == 0 ? GoalId{} : id; // An agent with a stale goal is refused.
        if (!random_.one_in(5)) {
            call([&] { id = world.add_goal(def); });
        }
    }
    note(done ? id.bits() : 0);
}

void RandomGame::read_bodies(const World& world, Box area, const Filter& filter) {
    std::array<BodyId, 3> ids{};
    std::array<Vec2, 3> velocities{};
    std::array<std::uint8_t, 3> tags{};
    const BodyColumns columns{.velocities = velocities, .ids = ids, .tags = tags};
    note(world.find_bodies({area.position, area.size.x * 2, filter.one_way}, columns, filter));
    for (std::size_t i = 0; i < ids.size(); ++i) {
        note(ids[i].bits() + tags[i]);
        note(velocities[i]);
    }
    note(world.read_bodies(area, columns, 0.5F, filter));
}

void RandomGame::query(const World& world) {
    const Box area = box();
    const Vec2 motion = vector({1, 30});
    const Filter filter{all_layers,        random_.among(bodies_), true,
                        random_.one_in(2), random_.one_in(2),      random_.among({1U, all_layers})};
    call([&] {
        for (const auto& hit : {world.cast_ray(area.position, motion, filter),
                                world.cast_box(area, motion, filter)}) {
            note(hit ? hit->point : Vec2{});
        }
        note(world.is_free(area, filter) ? 1U : 0U);
        note(world.touches(area, 1) ? 1U : 0U);
        world.for_each_body(
            area, [&](BodyId id) { note(id.bits()); }, filter);
        world.for_each_hit(
            area, motion, [&](const CastHit& hit) { note(hit.point); }, filter);
        note(world.nearest_body(area.position, area.size.x, filter).value_or(BodyId{}).bits());
        read_bodies(world, area, filter);
        world.for_each_item_batch(area, [&](const ItemBatch& batch) {
            ASSERT_TRUE(batch.ids.empty() || ledger_.contains(batch.ids.back()));
        });
    });
    const ItemState state = world.item(random_.among(items_)).value_or(ItemState{});
    note(state.center);
    note(state.velocity);
    note(state.chasing.bits());
    const AgentState agent = world.agent(random_.among(agents_)).value_or(AgentState{});
    note(agent.center);
    note(agent.velocity);
    note(agent.heading);
    for (const bool flag :
         {agent.on_floor, agent.on_ceiling, agent.on_left_wall, agent.on_right_wall}) {
        note(agent.goal.bits() + (flag ? 1 : 0));
    }
}

} // namespace scree::test
