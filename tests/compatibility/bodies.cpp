// Frozen: a program written against release 0.1. Never edit it to make a change pass.

#include "check.hpp"

#include <scree/bodies.hpp>
#include <scree/world.hpp>

#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

namespace old {
namespace {

using namespace scree;

constexpr BodyId first_id = BodyId::from_bits(1);
constexpr BodyId second_id = BodyId::from_bits(2);

static_assert(BodyType::actor == BodyType{0} && BodyType::solid == BodyType{1} &&
              BodyType::one_way == BodyType{2} && BodyType::sensor == BodyType{3});
static_assert(Method::sweep == Method{0} && Method::push_out == Method{1} &&
              Method::cancel == Method{2});
static_assert(Response::slide == Response{0} && Response::stop == Response{1});
static_assert(BodyEvent::Type::crushed == BodyEvent::Type{0} &&
              BodyEvent::Type::entered == BodyEvent::Type{1} &&
              BodyEvent::Type::exited == BodyEvent::Type{2});

constexpr BodyDef body_def{.box = {{1, 2}, {3, 4}},
                           .type = BodyType::sensor,
                           .layers = 5,
                           .collides_with = 6,
                           .user_data = 7};
static_assert(body_def == BodyDef{{{1, 2}, {3, 4}}, BodyType::sensor, 5, 6, 7});
static_assert(BodyDef{} == BodyDef{{}, BodyType::actor, 1, all_layers, 0} && body_def != BodyDef{});
static_assert(typed<Layers, Layers, std::uint64_t>(body_def.layers, body_def.collides_with,
                                                   body_def.user_data));

constexpr MoveOptions move_options{.method = Method::cancel,
                                   .response = Response::stop,
                                   .floor_snap = 1,
                                   .step_up = 2,
                                   .corner_nudge = 3,
                                   .drop_through = true};
static_assert(move_options == MoveOptions{Method::cancel, Response::stop, 1, 2, 3, true});
static_assert(MoveOptions{} == MoveOptions{Method::sweep, Response::slide, 0, 0, 0, false});
static_assert(typed<float, float, float, bool>(move_options.floor_snap, move_options.step_up,
                                               move_options.corner_nudge,
                                               move_options.drop_through));

constexpr Filter filter{
    .layers = 3, .ignore = first_id, .tiles = false, .one_way = true, .sensors = false};
static_assert(filter == Filter{3, first_id, false, true, false});
static_assert(Filter{} == Filter{all_layers, {}, true, false, false} && filter != Filter{});
static_assert(typed<Layers, bool, bool, bool>(filter.layers, filter.tiles, filter.one_way,
                                              filter.sensors));

static_assert(Contact{.fraction = 1,
                      .normal = {2, 3},
                      .point = {4, 5},
                      .body = first_id,
                      .cell = {6, 7},
                      .tile = Tile::solid()} ==
              Contact{1, {2, 3}, {4, 5}, first_id, {6, 7}, Tile::solid()});
static_assert(
    CastHit{.fraction = 1, .normal = {2, 3}, .point = {4, 5}, .body = first_id, .cell = {6, 7}} ==
    CastHit{1, {2, 3}, {4, 5}, first_id, {6, 7}});
static_assert(BodyEvent{.type = BodyEvent::Type::exited, .body = first_id, .other = second_id} ==
              BodyEvent{BodyEvent::Type::exited, first_id, second_id});
static_assert(Contact{} == Contact{0, {}, {}, {}, {}, {}} &&
              CastHit{} == CastHit{0, {}, {}, {}, {}});
static_assert(BodyEvent{} == BodyEvent{BodyEvent::Type::crushed, {}, {}});
static_assert(std::ranges::contiguous_range<Contacts>);

/// The floor's top is at 48, and the wall's face at 112.
World room() {
    return World(TileMap::from_text(".......# .......# .......# ########", {16, 16}));
}

void use_contacts(const Contacts& contacts) {
    const auto begin = &Contacts::begin;
    const auto end = &Contacts::end;
    const auto size = &Contacts::size;
    const auto empty = &Contacts::empty;
    const auto at = &Contacts::operator[];
    const auto front = &Contacts::front;
    const auto back = &Contacts::back;
    CHECK((contacts.*size)() == 2 && !(contacts.*empty)());
    CHECK(typed<const Contact*, std::size_t>(contacts.begin(), contacts.size()));
    CHECK((contacts.*begin)() == &(contacts.*front)() && (contacts.*end)() - 1 == &contacts[1]);
    CHECK(&(contacts.*at)(1) == &(contacts.*back)());
    const Contacts none;
    CHECK(contacts == Contacts(contacts) && contacts != none && none.empty());

    const auto [fraction, normal, point, body, cell, tile] = contacts.front();
    CHECK(typed<float>(fraction) && near(fraction, 0.25F) && normal == Vec2{0, -1});
    CHECK(point == Vec2{56, 48} && !body && cell == Cell{3, 3} && tile == Tile::solid());
    CHECK(contacts.back().normal == Vec2{-1, 0});
}

void use_moves() {
    World world = room();
    const BodyId actor = world.add_body({{{20, 24}, {8, 8}}});
    const MoveResult moved = world.move_body(actor, {128, 64});
    const auto& [box, floor, ceiling, left, right, crushed, ground, contacts] = moved;
    CHECK(typed<bool, bool, bool, bool, bool>(floor, ceiling, left, right, crushed));
    CHECK(box == Box{{104, 40}, {8, 8}} && floor && !ceiling && !left && right && !crushed);
    CHECK(ground.cell == Cell{6, 3} && &ground == &moved.floor);
    CHECK(&floor == &moved.on_floor && &ceiling == &moved.on_ceiling && &crushed == &moved.crushed);
    CHECK(&left == &moved.on_left_wall && &right == &moved.on_right_wall);
    CHECK(moved == MoveResult{box, true, false, false, true, false, ground, contacts});
    CHECK(moved == MoveResult{.box = box,
                              .on_floor = true,
                              .on_ceiling = false,
                              .on_left_wall = false,
                              .on_right_wall = true,
                              .crushed = false,
                              .floor = ground,
                              .contacts = contacts});
    use_contacts(contacts);

    const auto clip = &scree::clip_velocity;
    CHECK(clip_velocity({5, -6}, moved) == Vec2{0, -6} && clip({5, 6}, {}) == Vec2{5, 6});

    const auto end_of = [&](const MoveOptions& options) {
        CHECK(world.set_body(actor, {.box = {{20, 36}, {8, 8}}}));
        return world.move_body(actor, {8, 8}, options).box.position;
    };
    CHECK(end_of({}) == Vec2{28, 40} && end_of({.response = Response::stop}) == Vec2{24, 40});
    CHECK(end_of({Method::push_out}) == Vec2{28, 40} && end_of({Method::cancel}) == Vec2{20, 36});
    CHECK(world.move_body(actor, {0, 9}, {.floor_snap = 4}).on_floor);
    CHECK(world.remove(actor) && !world.body(actor) && !world.set_body(actor, body_def));
    CHECK(throws([&] { world.move_body(actor, {}); }));
}

void use_events() {
    const auto add_body = &World::add_body;
    const auto body = &World::body;
    const auto set_body = &World::set_body;
    const auto move_body = &World::move_body;
    const auto body_events = &World::body_events;
    bool (World::*const remove)(BodyId) = &World::remove;

    World world = room();
    const World& view = world;
    const BodyDef def{{{40, 40}, {8, 8}}, BodyType::actor, 2, all_layers, 77};
    const BodyId actor = (world.*add_body)(def);
    const BodyId sensor = world.add_body({{{36, 32}, {16, 16}}, BodyType::sensor});
    CHECK((view.*body)(actor) == std::optional(def));
    world.step(0);
    CHECK(typed<std::span<const BodyEvent>>(view.body_events()) && view.body_events().size() == 1);
    for (const auto& [type, who, other] : (view.*body_events)()) {
        CHECK(type == BodyEvent::Type::entered && who == actor && other == sensor);
    }

    const auto only_event_is = [&](const BodyEvent& event) {
        world.step(0);
        return world.body_events().size() == 1 && world.body_events()[0] == event;
    };
    CHECK((world.*set_body)(actor, {{{72, 40}, {8, 8}}}));
    CHECK(only_event_is({BodyEvent::Type::exited, actor, sensor}));
    const BodyId press = world.add_body({{{60, 20}, {32, 16}}, BodyType::solid});
    (world.*move_body)(press, {0, 10}, {});
    CHECK(only_event_is({BodyEvent::Type::crushed, actor, press}));
    CHECK((world.*remove)(press) && !world.remove(press));
}

void use_queries() {
    World world = room();
    const BodyId crate = world.add_body({{{64, 32}, {16, 16}}, BodyType::solid});
    const BodyId shelf = world.add_body({{{16, 16}, {16, 4}}, BodyType::one_way});
    const World& view = world;

    const auto [fraction, normal, point, body, cell] = view.cast_ray({8, 40}, {0, 16}).value();
    CHECK(typed<float>(fraction) && near(fraction, 0.5F) && normal == Vec2{0, -1});
    CHECK(point == Vec2{8, 48} && !body && cell == Cell{0, 3});
    CHECK(view.cast_ray({20, 0}, {0, 30}, {.one_way = true}).value().body == shelf);
    CHECK(view.cast_box({{40, 36}, {8, 8}}, {32, 0}).value().body == crate);
    CHECK(!view.cast_box({{40, 36}, {8, 8}}, {32, 0}, {all_layers, crate}));
    CHECK(!view.is_free({{0, 44}, {8, 8}}) && view.is_free({{0, 44}, {8, 8}}, {.tiles = false}));

    const auto cast_ray = &World::cast_ray;
    const auto cast_box = &World::cast_box;
    const auto is_free = &World::is_free;
    const std::optional<CastHit> ray = (view.*cast_ray)({0, 0}, {4, 4}, {});
    const std::optional<CastHit> cast = (view.*cast_box)({{0, 0}, {4, 4}}, {4, 4}, {});
    CHECK(!ray && !cast && (view.*is_free)({{0, 0}, {4, 4}}, {}));

    std::vector<BodyId> found;
    const auto keep = [&](BodyId id) { found.push_back(id); };
    view.for_each_body({{0, 0}, {128, 64}}, keep, {.one_way = true});
    view.for_each_body({{0, 0}, {128, 64}}, [&](auto id) { return found.emplace_back(id); });
    CHECK(found == std::vector{crate, shelf, crate});
}

} // namespace

void use_bodies() {
    use_moves();
    use_events();
    use_queries();
}

} // namespace old
