// Usage: wide_game RECORDING. One game that makes every call and sets every field, recorded for C,
// JavaScript and C# to replay. It fails unless it meets every event and each of an agent's flags.
//
// A roll of the dice depends only on the turn and a key, never on the order of evaluation.

#include "recorder.hpp"

#include <set>

// clang-format off
/// Records a call of a free function.
#define CALL(name, ...) tape->call(#name, [](auto&... a) { return name(a...); }, __VA_ARGS__)
/// The same for a member of the first argument, whose type is `owner` in C.
#define MEMBER(owner, name, ...) tape->call(#owner "_" #name, \
    [](auto& object, auto&... a) -> decltype(auto) { return object.name(a...); }, __VA_ARGS__)
// clang-format on
#define MAP(name, ...) MEMBER(tile_map, name, __VA_ARGS__)
#define ASK(name, ...) MEMBER(world, name, std::as_const(*world) __VA_OPT__(, ) __VA_ARGS__)
/// The hash that follows a change lets a replayer name the call that went wrong.
#define CHANGE(name, ...) (HashAfter{}, MEMBER(world, name, *world, __VA_ARGS__))

namespace {

using namespace scree;
using replay::Room;

std::optional<replay::Recorder> tape;
std::unique_ptr<World> world;
std::uint32_t turn = 0;
std::set<int> events_seen;

struct HashAfter {
    ~HashAfter() { ASK(state_hash); }
};

template <class Id> void remove(const std::string& what, Id id) {
    const auto remove = [](World& from, Id one) { return from.remove(one); };
    tape->call("world_remove_" + what, remove, *world, id);
    ASK(state_hash);
}

std::uint32_t mix(std::uint32_t hash, std::uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B1U;
    return (hash ^ hash >> 15U) + 1;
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
    const std::array tiles{Tile{},
                           Tile::solid(),
                           Tile::solid(),
                           Tile::one_way(static_cast<Side>(turn % 4)),
                           Tile::floor(0.25F, 1),
                           Tile::ceiling(1, 0.5F)};
    const auto tag = static_cast<std::uint8_t>(roll(key + 1, 8));
    return tiles[static_cast<std::size_t>(roll(key, 6))].with_tag(tag);
}
template <class List> auto& any_of(List& list) {
    return list[static_cast<std::size_t>(roll(9, static_cast<int>(list.size())))];
}

std::array<ItemKindId, 6> kinds;
Room<ItemId> items(3000);
std::array<MagnetId, 6> magnets;
std::array<BodyId, 15> lifts;
std::array<BodyId, 60> actors;
std::array<Vec2, 60> velocities;
std::array<AgentKindId, 6> breeds;
std::array<GoalId, 2> goals;
Room<BodyId> agents(48);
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
    return {Method::sweep,     Response::slide,    between(11, 0, 8),
            between(12, 0, 8), between(13, 0, 4),  roll(14, 4) == 0,
            roll(15, 4) == 0,  any_layers(16) - 1, roll(17, 2) == 0 ? forever : between(18, 0, 1)};
}

std::unique_ptr<TileMap> map_from(const char* text, Vec2 tile_size) {
    const auto parse = [](auto... a) {
        return std::make_unique<TileMap>(TileMap::from_text(a...));
    };
    return tape->call("tile_map_from_text", parse, text, tile_size);
}

void make_world() {
    auto hill = map_from(R"(..../\..==.. .../##\..... ############)", {1, 2});
    auto map = tape->make<TileMap>("tile_map_create", CellRect{{-8, -4}, 96, 48}, Vec2{16, 16});
    for (turn = 0; turn < 90; ++turn) {
        MAP(fill, *map, CellRect{any_cell(), 2 + roll(10, 6), 1 + roll(11, 2)}, any_tile(12));
    }
    auto copy = tape->make<TileMap>("tile_map_copy", *map);
    tape->call("tile_map_equals", std::equal_to(), *copy, *map);
    for (int at = 0; at < 96 * 3; ++at) {
        const Tile tile = MAP(get, *hill, Cell{at % 12, at / 96});
        MAP(set, *map, Cell{at % 96 - 8, 41 + at / 96}, tile);
    }
    MAP(fill, *map, CellRect{{60, 8}, 19, 19}, Tile::solid());
    tape->call("tile_map_equals", std::equal_to(), *copy, *map);
    MAP(tile_size, *hill);
    world = tape->make<World>("world_create", *map, WorldDef{.gravity = {0, 900}, .threads = 2});
    for (auto* each : {&hill, &map, &copy}) {
        tape->destroy("tile_map_destroy", *each);
    }
}

void define() {
    for (std::uint8_t tag = 1; tag < 7; ++tag, ++turn) {
        const auto share = [&](int key) {
            return tag % key == 0 ? std::optional(between(key, 0, 1)) : std::nullopt;
        };
        CHANGE(set_material, tag,
               MaterialDef{any_layers(10), any_layers(11), share(2), share(3), between(12, -90, 90),
                           between(13, 0, 4), between(14, 0, 3), any_motion(99), tag == 6});
        ASK(material, tag);
    }
    for (int index = 0; ItemKindId & kind : kinds) {
        ++turn;
        const ItemKindDef def{any_box(12).size,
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
                              index == 3};
        kind = CHANGE(add_item_kind, def);
        ASK(item_kind, kind);
        ++index;
    }
}

void populate() {
    std::vector<ItemDef> defs(items.size());
    std::ranges::generate(defs, any_item);
    CHANGE(add_items, defs, items);
    std::ranges::generate(magnets, [] { return CHANGE(add_magnet, any_magnet()); });
    std::ranges::generate(actors, [] { return CHANGE(add_body, any_actor()); });
    for (int index = 0; BodyId & lift : lifts) {
        ++turn;
        lift = CHANGE(add_body, BodyDef{.box = any_box(200),
                                        .type = static_cast<BodyType>(1 + index % 3),
                                        .layers = 7,
                                        .swept = index % 2 == 0});
        ++index;
    }
}

/// A wall parts the map, and a door stands in its gap.
void enlist() {
    CHANGE(fill_tiles, CellRect{{30, -4}, 1, 45}, Tile::solid());
    CHANGE(fill_tiles, CellRect{{30, 16}, 1, 3}, Tile{});
    door = CHANGE(add_body, BodyDef{{{480, 256}, {16, 48}}, BodyType::solid, 7});
    goals[0] = CHANGE(add_goal, GoalDef{{560, 200}});
    goals[1] = CHANGE(add_goal, GoalDef{{300, 400}, 500});
    for (int index = 0; AgentKindId & kind : breeds) {
        ++turn;
        const auto mass = index % 2 == 0 ? std::optional(between(15, 9, 99)) : std::nullopt;
        kind = CHANGE(add_agent_kind,
                      AgentKindDef{any_box(24).size, static_cast<Footing>(index % 3),
                                   between(10, 99, 300), between(11, 400, 900), any_layers(12),
                                   any_layers(13), any_layers(14), index == 5, mass,
                                   between(16, 0, 30), between(17, 1, 2), between(18, 300, 900),
                                   between(19, 1, 4), between(20, 0, 8), between(21, 0, 300),
                                   index == 3});
        ASK(agent_kind, kind);
        ++index;
    }
    std::vector<AgentDef> defs(agents.size());
    std::ranges::generate(defs, any_agent);
    CHANGE(add_agents, defs, agents);
}

void edit_tiles() {
    ++turn;
    CHANGE(fill_tiles, CellRect{any_cell(), 3, 2}, Tile{});
    ++turn;
    CHANGE(set_tile, any_cell(), any_tile(10));
    ++turn;
    CHANGE(set_tiles, CellRect{any_cell(), 2, 2},
           std::array{any_tile(10), any_tile(12), any_tile(14), any_tile(16)});
    const TileMap& map = ASK(tiles);
    MAP(get, map, any_cell());
    MAP(box_of, map, MAP(cell_at, map, any_point()));
    MAP(cells_in, map, any_box(99));
    MAP(bounds, map);
}

void move(int frame) {
    for (const BodyId lift : lifts) {
        MEMBER(world, move_body, *world, lift, frame % 80 < 40 ? Vec2{1, 3} : Vec2{-1, -3});
    }
    for (std::size_t index = 0; index < 40; ++index) {
        const MoveOptions options = any_options();
        Vec2& velocity = velocities[index];
        velocity = roll(20, 20) == 0 ? any_motion(12) : velocity + Vec2{0, 0.25F};
        const MoveResult moved = MEMBER(world, move_body, *world, actors[index], velocity, options);
        velocity = CALL(clip_velocity, velocity, moved);
    }
    std::array<Vec2, 20> motions;
    std::ranges::generate(motions, [] { return ++turn, any_motion(20); });
    CHANGE(move_bodies, std::span(actors).last(20), motions, Room<BodyPlace>(20), any_options());
    CHANGE(separate_bodies, Layers{3}, 2.0F);
}

void meddle_with_bodies() {
    const BodyDef born = any_actor();
    BodyId& actor = any_of(actors);
    remove("body", actor);
    ASK(body, actor);
    CHANGE(set_body, actor, born);
    actor = CHANGE(add_body, born);
    const BodyDef changed = any_actor();
    CHANGE(set_body, any_of(actors), changed);
    CHANGE(set_body_user_data, any_of(lifts), std::uint64_t{turn} << 30U);
    ASK(body, any_of(actors));
    ASK(body, any_of(lifts));
}

/// With the one filter, or with none.
void query(const auto&... filter) {
    const auto cast_all = [](const World& in, Box box, Vec2 motion, const auto&... only) {
        std::vector<CastHit> hits;
        in.for_each_hit(
            box, motion, [&](const CastHit& hit) { hits.push_back(hit); }, only...);
        return hits;
    };
    const auto bodies_in = [](const World& in, Box area, const auto&... only) {
        std::vector<BodyId> ids;
        in.for_each_body(
            area, [&](BodyId id) { ids.push_back(id); }, only...);
        return ids;
    };
    const Box box = any_box(60);
    ASK(cast_ray, box.position, any_motion(600), filter...);
    ASK(cast_box, box, any_motion(600), filter...);
    tape->call("world_cast_all", cast_all, *world, box, any_motion(600), filter...);
    tape->call("world_bodies_in", bodies_in, *world, any_box(600), filter...);
    ASK(nearest_body, box.position, 99.0F, filter...);
    ASK(is_free, box, filter...);
    ASK(touches, box, static_cast<std::uint8_t>(roll(20, 8)));
}

void measure() {
    const Box box = any_box(60);
    const Box near{box.position + any_motion(40), {30, 20}};
    CALL(overlaps, box, near);
    CALL(push_out, box, near);
    CALL(intersection, box, near);
    CALL(sweep, box, any_motion(80), near);
    MEMBER(box, center, box);
    MEMBER(vec2, length, box.size);
    MEMBER(vec2, dot, box.size, near.position);
    MEMBER(vec2, with_length, box.size, 7.0F);
}

void meddle_with_items(int frame) {
    for (int count = 0; count < 9; ++count) {
        const ItemDef def = any_item();
        any_of(items) = MEMBER(world, add_item, *world, def);
    }
    const ItemDef def = any_item();
    CHANGE(set_item, any_of(items), def);
    ++turn;
    remove("item", any_of(items));
    ++turn;
    CHANGE(set_item_user_data, any_of(items), std::uint64_t{turn});
    ASK(item, any_of(items));
    CHANGE(set_item_velocities, std::array{any_of(items)}, std::array{Vec2{40, -200}});
    const auto blast_with = [](auto... options) {
        const auto blast = [](World& in, auto... a) { in.blast_items(a...); };
        tape->call("world_blast_items_with", blast, *world, any_point(), 80.0F, 300.0F, options...);
    };
    frame % 7 == 0 ? blast_with()
                   : blast_with(BlastOptions{frame % 3 == 0 ? 2 : all_layers, frame % 2 == 0});
    CHANGE(blast_items, any_point(), 40.0F, 50.0F);

    const MagnetDef pull = any_magnet();
    CHANGE(set_magnet, any_of(magnets), pull);
    CHANGE(set_magnet_center, magnets[0], pull.center);
    ASK(magnet, any_of(magnets));
    if (frame % 40 == 39) {
        remove("magnet", any_of(magnets));
    }
}

void command(int frame) {
    const AgentDef born = any_agent();
    BodyId& agent = any_of(agents);
    if (frame % 10 == 0) {
        remove("body", agent);
    }
    if (frame % 5 == 0) {
        CHANGE(set_agent, agent, born);
        ASK(agent, agent);
    }
    std::array<Vec2, 8> ways;
    std::ranges::generate(ways, [] { return ++turn, any_motion(9); });
    CHANGE(steer_agents, std::span(agents).first(8), ways);
    CHANGE(push_agents, std::span(agents).subspan(4, 8), ways);
    if (frame % 10 == 0) {
        agent = CHANGE(add_agent, born);
    }
    if (frame % 60 == 30) {
        const auto unheeded = [](World& in, auto... a) { in.move_body(a...); };
        tape->call("world_move_body", unheeded, *world, door,
                   Vec2{0, frame % 120 == 30 ? 48.0F : -48.0F});
        CHANGE(set_goal_center, goals[0], born.center);
    }
    if (frame == 45) {
        remove("goal", goals[1]);
        CHANGE(set_goal_center, goals[1], born.center);
        goals[1] = CHANGE(add_goal, GoalDef{born.center, 300});
    }
}

void travel(Snapshot& snapshot) {
    const auto save = [](const World& from) {
        std::vector<std::byte> bytes;
        from.save(bytes);
        return bytes;
    };
    const std::vector<std::byte> bytes = tape->call("world_save", save, *world);
    tape->destroy("world_destroy", world);
    tape->match("first");
    const Isa isa = tape->call("supported_isas", [] { return std::array{supported_isas()[0]}; })[0];
    auto map = map_from(".", {1, 1});
    world = tape->make<World>("world_create", *map, WorldDef{.isa = isa});
    tape->destroy("tile_map_destroy", map);
    ASK(isa);
    CHANGE(restore, bytes);
    CHANGE(take_snapshot, snapshot);
    CHANGE(step, 0.5F);
    CHANGE(rewind, snapshot);
    CHANGE(scroll, Cell{-1, 0});
    CHANGE(set_gravity, Vec2{between(10, -50, 50), 800});
    ASK(gravity);
    ASK(extent);
}

void read(int frame) {
    for (const ItemEvent& event : ASK(item_events)) {
        ASK(item, event.item);
        MEMBER(world, release_item, *world, event.item, 0.25F);
        events_seen.insert(static_cast<int>(event.type));
    }
    for (const BodyEvent& event : ASK(body_events)) {
        events_seen.insert(10 + static_cast<int>(event.type));
    }
    for (const ItemHit& hit : ASK(item_hits)) {
        events_seen.insert(hit.body ? 20 : 21);
    }
    constexpr std::size_t room = 6000;
    std::vector<Vec2> centers(room);
    std::vector<Vec2> speeds(room);
    std::vector<ItemKindId> kind(room);
    std::vector<ItemId> ids(room);
    std::vector<std::uint64_t> data(room);
    const ItemColumns columns{centers, speeds, kind, ids, data};
    tape->match("any_order");
    if (frame % 7 == 0) {
        ASK(read_items, any_box(900), columns, 0.5F);
    } else {
        const auto read_on = [](const World& in, auto... a) { return in.read_items(a...); };
        tape->call("world_read_items_on", read_on, *world, any_box(900), columns, 1.0F, Layers{3});
    }
    ASK(item_count);
    ASK(awake_item_count);
}

void watch() {
    for (const BodyId id : agents) {
        const AgentState a = ASK(agent, id).value();
        for (int event = 30;
             const bool flag : {a.on_floor, a.on_ceiling, a.on_left_wall, a.on_right_wall}) {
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
    const Filter filter = any_filter();
    tape->match("any_order");
    ASK(read_bodies, any_box(900), columns, 0.25F, filter);
    columns.tags = columns.tags.first(5);
    ASK(find_bodies, Reach{any_point(), 300, roll(15, 2) == 0}, columns, filter);
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        return 2;
    }
    tape.emplace(argv[1]);
    make_world();
    auto snapshot = tape->make<Snapshot>("snapshot_create");
    define();
    read(1); // While every list is empty.
    populate();
    enlist();
    for (int frame = 0; frame < 100; ++frame) {
        edit_tiles();
        move(frame);
        meddle_with_bodies();
        frame % 7 == 0 ? query() : query(any_filter());
        measure();
        meddle_with_items(frame);
        command(frame);
        if (frame == 60 || frame == 80) {
            travel(*snapshot);
        }
        CHANGE(step, frame % 25 == 24 ? 0.25F : 1.0F / 64);
        read(frame);
        watch();
    }
    tape->destroy("snapshot_destroy", snapshot);
    std::puts(tape->finish(world).c_str());
    return events_seen == std::set{0, 1, 2, 3, 4, 5, 6, 10, 11, 12, 20, 21, 30, 31, 32, 33} ? 0 : 1;
}
