// One game that makes every call and reads every field, and is written out in C++, C, JavaScript
// and C#. All four must print the same line. This one also checks that the game meets every event,
// and sets each of an agent's flags.
//
// So that they can agree, a roll of the dice depends only on the turn and a key, never on the order
// of evaluation, and every value is hashed as a double.

#include <scree/scree.hpp>

#include <array>
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <set>
#include <utility>

namespace {

using namespace scree;

std::uint32_t turn = 0;
std::uint32_t digest = 0;
std::set<int> events_seen;

std::uint32_t mix(std::uint32_t hash, std::uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B1U;
    return (hash ^ hash >> 15U) + 1;
}

void fold(double value) {
    const auto words = std::bit_cast<std::array<std::uint32_t, 2>>(value);
    digest = mix(mix(digest, words[0]), words[1]);
}
template <class Value> void add_one(const Value& value) {
    if constexpr (requires { value.bits(); }) {
        fold(static_cast<double>(value.bits()));
    } else {
        fold(static_cast<double>(value));
    }
}
template <class... Values> void add(const Values&... values) {
    (add_one(values), ...);
}

void see(Vec2 v) {
    add(v.x, v.y);
}
void see(Box b) {
    add(b.position.x, b.position.y, b.size.x, b.size.y);
}
void see(CellRect r) {
    add(r.first.column, r.first.row, r.width, r.height);
}
void see(Tile t) {
    add(t.shape(), t.tag(), t.left_height(), t.right_height());
}
template <class Met> void see_hit(const Met& h) {
    add(h.fraction, h.normal.x, h.normal.y, h.point.x, h.point.y);
}
template <class Met> void see_cast(const Met& h) {
    see_hit(h);
    add(h.body, h.cell.column, h.cell.row);
}
void see(const Contact& c) {
    see_cast(c);
    see(c.tile);
}
/// Rows that come in no order have their hashes summed.
template <class SeeRow> void see_in_any_order(std::size_t count, SeeRow see_row) {
    const std::uint32_t before = digest;
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        see_row(i);
        sum += std::exchange(digest, before);
    }
    add(sum, count);
}

int roll(int key, int bound) {
    const std::uint32_t word = mix(mix(mix(0, turn), static_cast<std::uint32_t>(key)), 0);
    return static_cast<int>((word >> 8U) % static_cast<std::uint32_t>(bound));
}
Layers any_layers(int key) {
    return static_cast<Layers>(1 + roll(key, 7));
}
float between(int key, int least, int most) {
    return static_cast<float>(8 * least + roll(key, 8 * (most - least) + 1)) / 8;
}
Cell any_cell() {
    return {roll(1, 88) - 8, roll(2, 40) - 4};
}
Vec2 any_point() {
    return {between(3, -128, 1408), between(4, -64, 640)};
}
Vec2 any_motion(int most) {
    return {between(5, -most, most), between(6, -most, most)};
}
Box any_box(int most) {
    return {any_point(), {between(7, 4, most), between(8, 4, most)}};
}
Tile any_tile(int key) {
    const std::array tiles{Tile{},          Tile::solid(),         Tile::solid(),
                           Tile::one_way(), Tile::floor(0.25F, 1), Tile::ceiling(1, 0.5F)};
    const auto tag = static_cast<std::uint8_t>(roll(key + 1, 8));
    return tiles[static_cast<std::size_t>(roll(key, 6))].with_tag(tag);
}
template <class List> auto& any_of(List& list) {
    return list[static_cast<std::size_t>(roll(9, static_cast<int>(list.size())))];
}

std::array<ItemKindId, 6> kinds;
std::array<ItemId, 3000> items;
std::array<MagnetId, 6> magnets;
std::array<BodyId, 15> lifts;
std::array<BodyId, 60> actors;
std::array<Vec2, 60> velocities;
std::array<AgentKindId, 6> breeds;
std::array<GoalId, 2> goals;
std::array<BodyId, 48> agents;
BodyId door;

ItemDef any_item() {
    ++turn;
    return {any_point(), any_motion(400), any_of(kinds), std::uint64_t{turn} << 20U};
}
MagnetDef any_magnet() {
    ++turn;
    return {any_point(),          between(10, 30, 90), between(11, 4, 16), between(12, 99, 600),
            between(13, 99, 200), any_layers(14),      roll(15, 2) == 0};
}
BodyDef any_actor() {
    ++turn;
    return {any_box(24),    BodyType::actor,
            any_layers(10), any_layers(11),
            turn,           static_cast<Footing>(roll(12, 5) % 3)};
}
AgentDef any_agent() {
    ++turn;
    const GoalId goal = roll(10, 4) == 0 ? GoalId{} : goals[roll(11, 2) == 0 ? 0 : 1];
    return {any_point(), any_motion(99), any_of(breeds),
            goal,        any_motion(2),  std::uint64_t{turn} << 20U};
}
Filter any_filter() {
    ++turn;
    return {any_layers(10),   any_of(actors),   roll(11, 4) != 0,
            roll(12, 2) == 0, roll(13, 2) == 0, any_layers(14)};
}
MoveOptions any_options() {
    ++turn;
    if (roll(10, 5) == 0) {
        return {static_cast<Method>(roll(11, 3)), static_cast<Response>(roll(12, 2))};
    }
    return {Method::sweep,     Response::slide,  between(11, 0, 8), between(12, 0, 8),
            between(13, 0, 4), roll(14, 4) == 0, roll(15, 4) == 0,  any_layers(16) - 1};
}

World make_world() {
    const TileMap hill = TileMap::from_text(R"(..../\..==.. .../##\..... ############)", {1, 2});
    TileMap map({{-8, -4}, 96, 48}, {16, 16});
    for (turn = 0; turn < 90; ++turn) {
        map.fill({any_cell(), 2 + roll(10, 6), 1 + roll(11, 2)}, any_tile(12));
    }
    const TileMap copy = map;
    add(copy == map);
    for (int at = 0; at < 96 * 3; ++at) {
        map.set({at % 96 - 8, 41 + at / 96}, hill.get({at % 12, at / 96}));
    }
    map.fill({{60, 8}, 19, 19}, Tile::solid());
    add(copy == map);
    see(hill.tile_size());
    return World(map, {.gravity = {0, 900}, .threads = 2});
}

void define(World& world) {
    for (std::uint8_t tag = 1; tag < 7; ++tag, ++turn) {
        const auto share = [&](int key) {
            return tag % key == 0 ? std::optional(between(key, 0, 1)) : std::nullopt;
        };
        world.set_material(tag, {any_layers(10), any_layers(11), share(2), share(3),
                                 between(12, -90, 90), between(13, 0, 4), between(14, 0, 3),
                                 any_motion(99), tag == 6});
        const MaterialDef m = world.material(tag);
        add(m.blocks, m.affects, m.friction.value_or(-1), m.bounce.value_or(-1), m.surface_speed,
            m.density, m.drag, m.flow.x, m.flow.y, m.destroys);
    }
    for (int index = 0; ItemKindId & kind : kinds) {
        ++turn;
        kind = world.add_item_kind({any_box(12).size,
                                    between(10, 0, 2),
                                    between(11, 300, 900),
                                    between(12, 0, 1),
                                    between(13, 0, 1),
                                    between(14, 0, 1),
                                    index == 1 ? 1.5F : forever,
                                    between(15, 0, 1),
                                    any_layers(16),
                                    index < 3 ? 0 : any_layers(17),
                                    roll(18, 3),
                                    static_cast<Impact>(index % 4),
                                    between(19, 1, 4),
                                    index % 2 == 0 ? 0 : between(20, -50, 200),
                                    between(21, 400, 900),
                                    index < 2 ? 0 : between(22, -3, 3),
                                    index == 4 ? 200.0F : 0,
                                    index == 5,
                                    between(23, 0, 1),
                                    any_layers(24),
                                    index == 3});
        const ItemKindDef k = world.item_kind(kind).value();
        add(kind, k.size.x, k.size.y, k.gravity_scale, k.max_fall_speed, k.bounce, k.friction,
            k.drag, k.lifetime, k.pickup_delay, k.layers, k.hits, k.pierce, k.on_terrain, k.density,
            k.acceleration, k.max_speed, k.turn_rate, k.homing_range, k.bounces_off_bodies,
            k.rehit_after, k.collides_with, k.ghost);
        ++index;
    }
}

void populate(World& world) {
    std::vector<ItemDef> defs(items.size());
    std::ranges::generate(defs, any_item);
    world.add_items(defs, items);
    std::ranges::generate(magnets, [&] { return world.add_magnet(any_magnet()); });
    std::ranges::generate(actors, [&] { return world.add_body(any_actor()); });
    for (int index = 0; BodyId & lift : lifts) {
        ++turn;
        lift = world.add_body({.box = any_box(200),
                               .type = static_cast<BodyType>(1 + index % 3),
                               .layers = 7,
                               .swept = index % 2 == 0});
        ++index;
    }
}

/// A wall parts the map, and a door stands in its gap.
void enlist(World& world) {
    world.fill_tiles({{30, -4}, 1, 45}, Tile::solid());
    world.fill_tiles({{30, 16}, 1, 3}, Tile{});
    door = world.add_body({.box = {{480, 256}, {16, 48}}, .type = BodyType::solid, .layers = 7});
    goals = {world.add_goal({{560, 200}}), world.add_goal({{300, 400}, 500})};
    for (int index = 0; AgentKindId & kind : breeds) {
        ++turn;
        const auto mass = index % 2 == 0 ? std::optional(between(15, 9, 99)) : std::nullopt;
        kind = world.add_agent_kind(
            {any_box(24).size, static_cast<Footing>(index % 3), between(10, 99, 300),
             between(11, 400, 900), any_layers(12), any_layers(13), any_layers(14), index == 5,
             mass, between(16, 0, 30), between(17, 1, 2), between(18, 300, 900), between(19, 1, 4),
             between(20, 0, 8), between(21, 0, 300), index == 3});
        const AgentKindDef k = world.agent_kind(kind).value();
        add(kind, k.size.x, k.size.y, k.footing, k.speed, k.acceleration, k.layers, k.collides_with,
            k.crowds_with, k.ghost, k.mass.value_or(-1), k.stop_range, k.gravity_scale,
            k.max_fall_speed, k.density, k.step_up, k.jump_speed, k.turns_at_ledges);
        ++index;
    }
    std::vector<AgentDef> defs(agents.size());
    std::ranges::generate(defs, any_agent);
    world.add_agents(defs, agents);
}

void edit_tiles(World& world) {
    ++turn;
    world.fill_tiles({any_cell(), 3, 2}, Tile{});
    ++turn;
    world.set_tile(any_cell(), any_tile(10));
    ++turn;
    world.set_tiles({any_cell(), 2, 2},
                    std::array{any_tile(10), any_tile(12), any_tile(14), any_tile(16)});
    const TileMap& map = world.tiles();
    see(map.get(any_cell()));
    see(map.box_of(map.cell_at(any_point())));
    see(map.cells_in(any_box(99)));
    see(map.bounds());
}

void move(World& world, int frame) {
    for (const BodyId lift : lifts) {
        see(world.move_body(lift, frame % 80 < 40 ? Vec2{1, 3} : Vec2{-1, -3}).box);
    }
    for (std::size_t index = 0; index < 40; ++index) {
        const MoveOptions options = any_options();
        Vec2& velocity = velocities[index];
        velocity = roll(20, 20) == 0 ? any_motion(12) : velocity + Vec2{0, 0.25F};
        const MoveResult r = world.move_body(actors[index], velocity, options);
        velocity = clip_velocity(velocity, r);
        see(r.box);
        add(r.on_floor, r.on_ceiling, r.on_left_wall, r.on_right_wall, r.crushed, velocity.x,
            velocity.y);
        see(r.floor);
        for (const Contact& contact : r.contacts) {
            see(contact);
        }
    }
    std::array<Vec2, 20> motions;
    std::array<BodyPlace, 20> places;
    std::ranges::generate(motions, [] { return ++turn, any_motion(20); });
    world.move_bodies(std::span(actors).last(20), motions, places, any_options());
    for (const BodyPlace& p : places) {
        add(p.position.x, p.position.y, p.on_floor, p.on_ceiling, p.on_left_wall, p.on_right_wall);
    }
    world.separate_bodies(3, 2);
}

void meddle_with_bodies(World& world) {
    const BodyDef born = any_actor();
    BodyId& actor = any_of(actors);
    add(world.remove(actor));
    add(world.body(actor).has_value(), world.set_body(actor, born));
    actor = world.add_body(born);
    const BodyDef changed = any_actor();
    add(world.set_body(any_of(actors), changed));
    for (const BodyId id : {any_of(actors), any_of(lifts)}) {
        const BodyDef b = world.body(id).value();
        see(b.box);
        add(id, b.type, b.layers, b.collides_with, b.user_data, b.footing, b.swept);
    }
}

void query(World& world) {
    const Filter filter = any_filter();
    const Box box = any_box(60);
    for (const auto& hit : {world.cast_ray(box.position, any_motion(600), filter),
                            world.cast_box(box, any_motion(600), filter)}) {
        hit ? see_cast(*hit) : add(-1);
    }
    world.for_each_hit(box, any_motion(600), see_cast<CastHit>, filter);
    world.for_each_body(any_box(600), add<BodyId>, filter);
    add(world.nearest_body(box.position, 99, filter).value_or(BodyId{}),
        world.is_free(box, filter));

    const Box near{box.position + any_motion(40), {30, 20}};
    add(overlaps(box, near));
    see(box.center());
    see(push_out(box, near));
    see(intersection(box, near).value_or(box));
    see_hit(sweep(box, any_motion(80), near).value_or(Hit{}));
}

void meddle_with_items(World& world, int frame) {
    for (int count = 0; count < 9; ++count) {
        const ItemDef def = any_item();
        any_of(items) = world.add_item(def);
    }
    const ItemDef def = any_item();
    add(world.set_item(any_of(items), def));
    ++turn;
    add(world.remove(any_of(items)));
    ++turn;
    add(world.set_item_user_data(any_of(items), turn));
    if (const auto i = world.item(any_of(items))) {
        add(i->center.x, i->center.y, i->velocity.x, i->velocity.y, i->kind, i->user_data,
            i->asleep, i->chasing);
    }
    world.set_item_velocities(std::array{any_of(items)}, std::array{Vec2{40, -200}});
    world.blast_items(any_point(), 80, 300, {frame % 3 == 0 ? 2 : all_layers, frame % 2 == 0});

    const MagnetDef pull = any_magnet();
    add(frame % 2 == 0 ? world.set_magnet(any_of(magnets), pull)
                       : world.set_magnet_center(any_of(magnets), pull.center));
    if (const auto m = world.magnet(any_of(magnets))) {
        add(m->center.x, m->center.y, m->pull_range, m->pickup_range, m->speed, m->release_range,
            m->attracts, m->collects);
    }
    if (frame % 100 == 99) {
        add(world.remove(any_of(magnets)));
    }
}

void command(World& world, int frame) {
    const AgentDef born = any_agent();
    BodyId& agent = any_of(agents);
    if (frame % 10 == 0) {
        add(world.remove(agent));
    }
    if (frame % 5 == 0) {
        add(world.set_agent(agent, born), world.agent(agent).has_value());
    }
    std::array<Vec2, 8> ways;
    std::ranges::generate(ways, [] { return ++turn, any_motion(9); });
    world.steer_agents(std::span(agents).first(8), ways);
    world.push_agents(std::span(agents).subspan(4, 8), ways);
    if (frame % 10 == 0) {
        agent = world.add_agent(born);
    }
    if (frame % 60 == 30) {
        world.move_body(door, {0, frame % 120 == 30 ? 48.0F : -48.0F});
        add(world.set_goal_center(goals[0], born.center));
    }
    if (frame == 150) {
        add(world.remove(goals[1]));
        add(world.set_goal_center(goals[1], born.center));
        goals[1] = world.add_goal({born.center, 300});
    }
}

void travel(World& world, Snapshot& snapshot) {
    std::vector<std::byte> bytes;
    world.save(bytes);
    for (const std::byte byte : bytes) {
        add(byte);
    }
    world = World(TileMap::from_text(".", {1, 1}), {.isa = supported_isas().front()});
    add(world.isa());
    world.restore(bytes);
    world.take_snapshot(snapshot);
    world.step(0.5F);
    world.rewind(snapshot);
    world.scroll({-1, 0});
    world.set_gravity({between(10, -50, 50), 800});
    see(world.gravity());
    see(world.extent());
}

void read(World& world) {
    for (const ItemEvent& e : world.item_events()) {
        add(e.type, e.item, e.kind, e.user_data, e.center.x, e.center.y, e.magnet);
        add(world.release_item(e.item, 0.25F));
        events_seen.insert(static_cast<int>(e.type));
    }
    for (const BodyEvent& e : world.body_events()) {
        add(e.type, e.body, e.other);
        events_seen.insert(10 + static_cast<int>(e.type));
    }
    for (const ItemHit& h : world.item_hits()) {
        add(h.item, h.kind, h.user_data, h.center.x, h.center.y, h.velocity.x, h.velocity.y,
            h.normal.x, h.normal.y, h.body, h.cell.column, h.cell.row, h.body_user_data);
        events_seen.insert(h.body ? 20 : 21);
    }
    constexpr std::size_t room = 6000;
    std::vector<Vec2> centers(room);
    std::vector<Vec2> speeds(room);
    std::vector<ItemKindId> kind(room);
    std::vector<ItemId> ids(room);
    std::vector<std::uint64_t> data(room);
    const std::size_t count =
        world.read_items(any_box(900), {centers, speeds, kind, ids, data}, 1, 3);
    see_in_any_order(count, [&](std::size_t i) {
        add(centers[i].x, centers[i].y, speeds[i].x, speeds[i].y, kind[i], ids[i], data[i]);
    });
    add(world.item_count(), world.awake_item_count());
}

void watch(const World& world) {
    for (const BodyId id : agents) {
        const AgentState a = world.agent(id).value();
        add(id, a.center.x, a.center.y, a.velocity.x, a.velocity.y, a.kind, a.goal, a.heading.x,
            a.heading.y, a.user_data);
        for (int event = 30;
             const bool flag : {a.on_floor, a.on_ceiling, a.on_left_wall, a.on_right_wall}) {
            add(flag);
            if (flag) {
                events_seen.insert(event);
            }
            ++event;
        }
    }
    constexpr std::size_t room = 128;
    std::array<Vec2, room> centers;
    std::array<Vec2, room> speeds;
    std::array<BodyId, room> ids;
    std::array<AgentKindId, room> kind;
    std::array<std::uint64_t, room> data{};
    std::array<std::uint8_t, room> tags{};
    BodyColumns columns{centers, speeds, ids, kind, data, tags};
    const auto see_row = [&](std::size_t i) {
        add(centers[i].x, centers[i].y, speeds[i].x, speeds[i].y, ids[i], kind[i], data[i],
            tags[i]);
    };
    const Filter filter = any_filter();
    see_in_any_order(world.read_bodies(any_box(900), columns, 0.25F, filter), see_row);
    columns.tags = columns.tags.first(5);
    const std::size_t count =
        world.find_bodies({any_point(), 300, roll(15, 2) == 0}, columns, filter);
    for (std::size_t i = 0; i < count; ++i) {
        see_row(i);
    }
}

} // namespace

int main() {
    World world = make_world();
    Snapshot snapshot;
    define(world);
    populate(world);
    enlist(world);
    for (int frame = 0; frame < 300; ++frame) {
        edit_tiles(world);
        move(world, frame);
        meddle_with_bodies(world);
        query(world);
        meddle_with_items(world, frame);
        command(world, frame);
        if (frame == 200 || frame == 250) {
            travel(world, snapshot);
        }
        world.step(frame % 50 == 49 ? 0.25F : 1.0F / 64);
        read(world);
        watch(world);
    }
    std::printf("%08" PRIx32 " %016" PRIx64 "\n", digest, world.state_hash());
    return events_seen == std::set{0, 1, 2, 3, 4, 5, 6, 10, 11, 12, 20, 21, 30, 31, 32, 33} ? 0 : 1;
}
