#include "call_sequence.hpp"

#include "twin_worlds.hpp"

#include <scree/scree.h>
#include <scree/scree.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace scree::test {
namespace {

/// The same value for C, where both lay it out alike.
template <class To, class From> To as(From value) {
    return std::bit_cast<To>(value);
}

template <class Def> Def defaults(scree_status (*init)(Def*, size_t)) {
    Def def;
    init(&def, sizeof def);
    return def;
}

class Player : TwinWorlds {
public:
    using TwinWorlds::TwinWorlds;

    std::map<std::int32_t, int> play() {
        const std::array parts{&Player::tiles,  &Player::items, &Player::magnets, &Player::bodies,
                               &Player::agents, &Player::goals, &Player::columns, &Player::queries,
                               &Player::frames, &Player::shapes};
        while (!is_spent()) {
            (this->*parts.at(below(parts.size())))();
        }
        return statuses_;
    }

private:
    void tiles() {
        const CellRect cells{{whole(), whole()}, whole(), whole()};
        const auto c_cells = as<scree_cell_rect>(cells);
        const Vec2 v = point();
        const float height = number() / 64;
        const std::uint8_t tag = choice(3);
        const scree_tile tile{SCREE_TILE_SHAPE_FLOOR, tag, {}, height, 0};
        const auto twin_tile = [&] { return Tile::floor(height, 0).with_tag(tag); };
        const std::vector<scree_tile> patch(1 + below(4), tile);
        auto material = defaults(scree_material_def_init);
        material.drag = v.x;
        material.blocks = tag;
        switch (below(5)) {
        case 0:
            return both([&] { return scree_world_fill_tiles(world(), c_cells, tile); },
                        [&] { twin_.fill_tiles(cells, twin_tile()); });
        case 1:
            return both(
                [&] {
                    return scree_world_set_tiles(world(), c_cells, or_null(patch.data()),
                                                 patch.size());
                },
                [&] { twin_.set_tiles(cells, std::vector(patch.size(), twin_tile())); });
        case 2:
            return both([&] { return scree_world_set_material(world(), tag, or_null(&material)); },
                        [&] { twin_.set_material(tag, {.blocks = tag, .drag = v.x}); });
        case 3:
            return both([&] { return scree_world_scroll(world(), c_cells.first); },
                        [&] { twin_.scroll(cells.first); });
        default:
            return both([&] { return scree_world_set_gravity(world(), as<scree_vec2>(v)); },
                        [&] { twin_.set_gravity(v); });
        }
    }

    void items() {
        const ItemDef def{point(), point(), ItemKindId::from_bits(choice(2))};
        const scree_item_def c_def{sizeof c_def, as<scree_vec2>(def.center),
                                   as<scree_vec2>(def.velocity), def.kind.bits(), 0};
        const std::vector<scree_item_def> defs(1 + below(200), c_def);
        std::vector<scree_item_id> ids(defs.size() + (rarely() ? 1 : 0));
        const std::uint64_t id = any_id(items_);
        const auto item = ItemId::from_bits(id);
        const float amount = number();
        auto kind = defaults(scree_item_kind_def_init);
        kind.size.x = amount;
        kind.hits = 1;
        kind.on_terrain = choice(4);
        kind.turn_rate = c_def.velocity.x;
        kind.homing_range = c_def.velocity.y;
        scree_item_kind_id kind_id = 0;
        scree_item_state state;
        switch (below(9)) {
        case 0:
            return both(
                [&] {
                    return scree_world_add_item_kind(world(), or_null(&kind), or_null(&kind_id));
                },
                [&] {
                    twin_.add_item_kind({.size = {amount, 4},
                                         .hits = 1,
                                         .on_terrain = Impact{kind.on_terrain},
                                         .turn_rate = kind.turn_rate,
                                         .homing_range = kind.homing_range});
                });
        case 1:
            return both(
                [&] {
                    return scree_world_add_items(world(), or_null(defs.data()), defs.size(),
                                                 or_null(ids.data()), ids.size());
                },
                [&] {
                    std::vector<ItemId> made(ids.size());
                    twin_.add_items(std::vector(defs.size(), def), made);
                    items_.push_back(ids.back());
                });
        case 2:
            return both([&] { return scree_world_set_item(world(), id, or_null(&c_def)); },
                        [&] { return twin_.set_item(item, def); });
        case 3:
            return both([&] { return scree_world_remove_item(world(), id); },
                        [&] { return twin_.remove(item); });
        case 4:
            return both([&] { return scree_world_release_item(world(), id, amount); },
                        [&] { return twin_.release_item(item, amount); });
        case 5:
            return both([&] { return scree_world_item(world(), id, or_null(&state)); },
                        [&] { return twin_.item(item); });
        case 6:
            return both([&] { return scree_world_set_item_user_data(world(), id, 7); },
                        [&] { return twin_.set_item_user_data(item, 7); });
        case 7:
            return both(
                [&] {
                    return scree_world_set_item_velocities(world(), or_null(&id), 1,
                                                           or_null(&c_def.velocity), 1);
                },
                [&] {
                    twin_.set_item_velocities({&item, 1}, {&def.velocity, 1});
                });
        default:
            return both(
                [&] {
                    return scree_world_blast_items(world(), c_def.center, amount, c_def.velocity.x);
                },
                [&] { twin_.blast_items(def.center, amount, def.velocity.x); });
        }
    }

    void magnets() {
        const MagnetDef def{.center = point(), .pull_range = number()};
        auto c_def = defaults(scree_magnet_def_init);
        c_def.center = as<scree_vec2>(def.center);
        c_def.pull_range = def.pull_range;
        std::uint64_t id = any_id(magnets_);
        const auto magnet = MagnetId::from_bits(id);
        switch (below(5)) {
        case 0:
            return both(
                [&] { return scree_world_add_magnet(world(), or_null(&c_def), or_null(&id)); },
                [&] { magnets_.push_back(twin_.add_magnet(def).bits()); });
        case 1:
            return both([&] { return scree_world_set_magnet(world(), id, or_null(&c_def)); },
                        [&] { return twin_.set_magnet(magnet, def); });
        case 2:
            return both([&] { return scree_world_set_magnet_center(world(), id, c_def.center); },
                        [&] { return twin_.set_magnet_center(magnet, def.center); });
        case 3:
            return both([&] { return scree_world_magnet(world(), id, or_null(&c_def)); },
                        [&] { return twin_.magnet(magnet); });
        default:
            return both([&] { return scree_world_remove_magnet(world(), id); },
                        [&] { return twin_.remove(magnet); });
        }
    }

    void bodies() {
        const BodyDef def{.box = box(), .type = BodyType{choice(4)}, .footing = Footing{choice(3)}};
        auto c_def = defaults(scree_body_def_init);
        c_def.box = as<scree_box>(def.box);
        c_def.type = static_cast<scree_body_type>(def.type);
        c_def.footing = static_cast<scree_footing>(def.footing);
        auto c_options = defaults(scree_move_options_init);
        c_options.method = choice(1);
        c_options.step_up = number();
        c_options.max_slope = number();
        const MoveOptions options{.method = Method{c_options.method},
                                  .step_up = c_options.step_up,
                                  .max_slope = c_options.max_slope};
        const Vec2 motion = point();
        std::uint64_t id = any_id(bodies_);
        const auto body = BodyId::from_bits(id);
        const std::vector<scree_body_id> ids(1 + below(3), id);
        const std::vector motions(ids.size() + (rarely() ? 1 : 0), as<scree_vec2>(motion));
        std::vector<scree_body_place> places(ids.size() + (rarely() ? 1 : 0));
        scree_move_result result;
        switch (below(8)) {
        case 0:
            return both(
                [&] { return scree_world_add_body(world(), or_null(&c_def), or_null(&id)); },
                [&] { bodies_.push_back(twin_.add_body(def).bits()); });
        case 1:
            return both([&] { return scree_world_set_body(world(), id, or_null(&c_def)); },
                        [&] { return twin_.set_body(body, def); });
        case 2:
            return both([&] { return scree_world_body(world(), id, or_null(&c_def)); },
                        [&] { return twin_.body(body); });
        case 3:
            return both([&] { return scree_world_remove_body(world(), id); },
                        [&] { return twin_.remove(body); });
        case 4:
            return both(
                [&] { return scree_world_move_body(world(), id, motions[0], &c_options, &result); },
                [&] { twin_.move_body(body, motion, options); });
        case 5:
            return both(
                [&] {
                    return scree_world_move_bodies(
                        world(), or_null(ids.data()), ids.size(), or_null(motions.data()),
                        motions.size(), or_null(places.data()), places.size(), &c_options);
                },
                [&] {
                    std::vector<BodyPlace> ends(places.size());
                    twin_.move_bodies(std::vector(ids.size(), body),
                                      std::vector(motions.size(), motion), ends, options);
                },
                Atomic::no);
        case 6:
            return both([&] { return scree_world_set_body_user_data(world(), id, 9); },
                        [&] { return twin_.set_body_user_data(body, 9); });
        default:
            return both([&] { return scree_world_separate_bodies(world(), 1, motion.x); },
                        [&] { twin_.separate_bodies(1, motion.x); }, Atomic::no);
        }
    }

    void agents() {
        const AgentDef def{point(), point(), AgentKindId::from_bits(choice(2)),
                           GoalId::from_bits(below(2) == 0 ? 0 : any_id(goals_)), point()};
        const scree_agent_def c_def{sizeof c_def,
                                    as<scree_vec2>(def.center),
                                    as<scree_vec2>(def.velocity),
                                    def.kind.bits(),
                                    def.goal.bits(),
                                    as<scree_vec2>(def.heading),
                                    0};
        const AgentKindDef kind{
            .size = {number(), 9}, .footing = Footing{choice(3)}, .mass = number()};
        auto c_kind = defaults(scree_agent_kind_def_init);
        c_kind.size = as<scree_vec2>(kind.size);
        c_kind.footing = static_cast<scree_footing>(kind.footing);
        c_kind.has_mass = 1;
        c_kind.mass = kind.mass.value_or(0);
        const std::uint64_t id = any_id(below(4) == 0 ? bodies_ : agents_);
        const auto agent = BodyId::from_bits(id);
        std::vector<scree_body_id> ids(1 + below(4), id);
        std::vector twin_ids(ids.size(), agent);
        const std::size_t count = ids.size() + (rarely() ? 1 : 0);
        const std::vector defs(count, c_def);
        const std::vector ways(count, c_def.heading);
        scree_agent_kind_id kind_id = 0;
        scree_agent_state state;
        switch (below(7)) {
        case 0:
            return both(
                [&] {
                    return scree_world_add_agent_kind(world(), or_null(&c_kind), or_null(&kind_id));
                },
                [&] { twin_.add_agent_kind(kind); });
        case 1:
            return both(
                [&] { return scree_world_agent_kind(world(), c_def.kind, or_null(&c_kind)); },
                [&] { return twin_.agent_kind(def.kind); });
        case 2:
            return both(
                [&] {
                    return scree_world_add_agents(world(), or_null(defs.data()), count,
                                                  or_null(ids.data()), ids.size());
                },
                [&] {
                    twin_.add_agents(std::vector(count, def), twin_ids);
                    expect(twin_ids.back().bits() == ids.back(), "the ids differ");
                    agents_.push_back(ids.back());
                    bodies_.push_back(ids.back());
                });
        case 3:
            return both([&] { return scree_world_agent(world(), id, or_null(&state)); },
                        [&] { return twin_.agent(agent); });
        case 4:
            return both([&] { return scree_world_set_agent(world(), id, or_null(&c_def)); },
                        [&] { return twin_.set_agent(agent, def); });
        case 5:
            return both(
                [&] {
                    return scree_world_steer_agents(world(), or_null(ids.data()), ids.size(),
                                                    or_null(ways.data()), count);
                },
                [&] { twin_.steer_agents(twin_ids, std::vector(count, def.heading)); });
        default:
            return both(
                [&] {
                    return scree_world_push_agents(world(), or_null(ids.data()), ids.size(),
                                                   or_null(ways.data()), count);
                },
                [&] { twin_.push_agents(twin_ids, std::vector(count, def.heading)); });
        }
    }

    void goals() {
        const GoalDef def{point(), number()};
        const scree_goal_def c_def{sizeof c_def, as<scree_vec2>(def.center), def.path_range};
        std::uint64_t id = any_id(goals_);
        const auto goal = GoalId::from_bits(id);
        switch (below(4)) {
        case 0:
            return both([&] { return scree_world_remove_goal(world(), id); },
                        [&] { return twin_.remove(goal); });
        case 1:
            return both([&] { return scree_world_set_goal_center(world(), id, c_def.center); },
                        [&] { return twin_.set_goal_center(goal, def.center); });
        default:
            return both(
                [&] { return scree_world_add_goal(world(), or_null(&c_def), or_null(&id)); },
                [&] { goals_.push_back(twin_.add_goal(def).bits()); });
        }
    }

    void columns() {
        const Box area = box();
        const float alpha = number() / 64;
        if (below(2) == 0) {
            return both_list<scree_body_id>(
                [&](scree_body_id* ids, std::size_t room, std::size_t* count) {
                    const scree_body_columns to{.struct_size = sizeof to,
                                                .capacity = static_cast<std::uint32_t>(room),
                                                .ids = ids};
                    return scree_world_read_bodies(world(), as<scree_box>(area),
                                                   ids != nullptr ? &to : nullptr, alpha, nullptr,
                                                   count);
                },
                [&] { return twin_.read_bodies(area, {}, alpha); });
        }
        const scree_reach reach{
            sizeof reach, as<scree_vec2>(area.position), area.size.x, choice(2), {}};
        std::vector<scree_body_id> ids(1 + below(3));
        const scree_body_columns to{.struct_size = sizeof to,
                                    .capacity = static_cast<std::uint32_t>(ids.size()),
                                    .ids = ids.data()};
        std::size_t count = 0;
        both(
            [&] {
                return scree_world_find_bodies(world(), or_null(&reach), or_null(&to), nullptr,
                                               or_null(&count));
            },
            [&] {
                std::vector<BodyId> nearest(ids.size());
                const Reach same{area.position, reach.range, reach.in_sight != 0};
                expect(twin_.find_bodies(same, {.ids = nearest}) == count &&
                           std::ranges::equal(nearest, ids, {}, &BodyId::bits),
                       "the nearest bodies differ");
            });
    }

    void queries() {
        const Box area = box();
        const Vec2 v = point();
        const auto c_area = as<scree_box>(area);
        const auto c_v = as<scree_vec2>(v);
        scree_cast_hit hit;
        scree_body_id id = 0;
        scree_bool is_free = 0;
        scree_bool touches = 0;
        std::size_t met = 0;
        const auto meet = [&](const auto&) { ++met; };
        switch (below(8)) {
        case 0:
            return both(
                [&] {
                    return scree_world_cast_ray(world(), c_area.position, c_v, nullptr,
                                                or_null(&hit));
                },
                [&] { return twin_.cast_ray(area.position, v); });
        case 1:
            return both(
                [&] { return scree_world_cast_box(world(), c_area, c_v, nullptr, or_null(&hit)); },
                [&] { return twin_.cast_box(area, v); });
        case 2:
            return both(
                [&] {
                    return scree_world_nearest_body(world(), c_v, area.size.x, nullptr,
                                                    or_null(&id));
                },
                [&] { return twin_.nearest_body(v, area.size.x); });
        case 3:
            return both(
                [&] { return scree_world_is_free(world(), c_area, nullptr, or_null(&is_free)); },
                [&] { expect(twin_.is_free(area) == (is_free != 0), "is_free differs"); });
        case 7:
            return both(
                [&] { return scree_world_touches(world(), c_area, 1, or_null(&touches)); },
                [&] { expect(twin_.touches(area, 1) == (touches != 0), "touches differs"); });
        case 4:
            return both_list<scree_cast_hit>(
                [&](auto... list) {
                    return scree_world_cast_all(world(), c_area, c_v, nullptr, list...);
                },
                [&] { return twin_.for_each_hit(area, v, meet), met; });
        case 5:
            return both_list<scree_body_id>(
                [&](auto... list) {
                    return scree_world_bodies_in(world(), c_area, nullptr, list...);
                },
                [&] { return twin_.for_each_body(area, meet), met; });
        default:
            return both_list<scree_item_id>(
                [&](scree_item_id* ids, std::size_t room, std::size_t* count) {
                    const scree_item_columns columns{.struct_size = sizeof columns,
                                                     .capacity = static_cast<std::uint32_t>(room),
                                                     .ids = ids};
                    return scree_world_read_items(
                        world(), c_area, ids != nullptr ? &columns : nullptr, v.x / 64, count);
                },
                [&] { return twin_.read_items(area, {}, v.x / 64); });
        }
    }

    void frames() {
        const float dt = number() / 256;
        std::vector<std::uint8_t> save = saved();
        switch (below(8)) {
        case 0:
            return both([&] { return scree_world_take_snapshot(world(), or_null(snapshot_)); },
                        [&] { twin_.take_snapshot(twin_snapshot_); });
        case 1:
            return both([&] { return scree_world_rewind(world(), or_null(snapshot_)); },
                        [&] { twin_.rewind(twin_snapshot_); });
        case 2:
            save.resize(save.size() - below(2));
            return both(
                [&] { return scree_world_restore(world(), or_null(save.data()), save.size()); },
                [&] { twin_.restore(std::as_bytes(std::span(save))); });
        case 3:
            return both_list<std::uint8_t>(
                [&](auto... list) { return scree_world_save(world(), list...); },
                [&] { return save.size(); });
        default:
            both([&] { return scree_world_step(world(), dt); },
                 [&] {
                     twin_.step(dt);
                     has_events_ = true;
                 },
                 Atomic::no);
        }
        if (std::exchange(has_events_, false)) {
            both_list<scree_item_event>(
                [&](auto... list) { return scree_world_item_events(world(), list...); },
                [&] { return twin_.item_events().size(); });
        }
    }

    void shapes() {
        const Box a = box();
        const Box b = box();
        const auto c_a = as<scree_box>(a);
        const auto c_b = as<scree_box>(b);
        const CellRect cells{{whole(), whole()}, whole(), whole()};
        const TileMap& map = twin_.tiles();
        scree_tile_map* made = nullptr;
        scree_box box;
        scree_hit hit;
        scree_cell_rect rect;
        scree_tile tile;
        switch (below(8)) {
        case 0:
            return both([&] { return scree_intersection(c_a, c_b, or_null(&box)); },
                        [&] { return intersection(a, b); });
        case 1:
            return both([&] { return scree_push_out(c_a, c_b, or_null(&box.size)); },
                        [&] { (void)push_out(a, b); });
        case 2:
            return both([&] { return scree_sweep(c_a, c_b.size, c_b, or_null(&hit)); },
                        [&] { return sweep(a, b.size, b); });
        case 3:
            return both([&] { return scree_tile_map_cells_in(or_null(map_), c_a, or_null(&rect)); },
                        [&] { (void)map.cells_in(a); });
        case 4:
            return both(
                [&] {
                    return scree_tile_map_cell_at(or_null(map_), c_a.size, or_null(&rect.first));
                },
                [&] { (void)map.cell_at(a.size); });
        case 5:
            return both(
                [&] {
                    return scree_tile_map_get(or_null(map_), as<scree_cell>(cells.first),
                                              or_null(&tile));
                },
                [] {});
        case 6:
            return both(
                [&] { return scree_tile_map_fill(or_null(map_), as<scree_cell_rect>(cells), {}); },
                [&] { TileMap(map).fill(cells, {}); });
        default:
            both(
                [&] {
                    return scree_tile_map_create(as<scree_cell_rect>(cells), c_a.size,
                                                 or_null(&made));
                },
                [&] { (void)TileMap(cells, a.size); });
        }
        scree_tile_map_destroy(made);
    }

    bool has_events_ = false;
    std::vector<std::uint64_t> items_;
    std::vector<std::uint64_t> magnets_;
    std::vector<std::uint64_t> bodies_; ///< Agents too.
    std::vector<std::uint64_t> agents_;
    std::vector<std::uint64_t> goals_;
};

} // namespace

std::map<std::int32_t, int> play_call_sequence(std::span<const std::uint8_t> bytes) {
    return Player(bytes).play();
}

} // namespace scree::test
