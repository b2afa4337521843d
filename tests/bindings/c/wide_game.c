// ../wide_game.cpp in C. It must print the same line.

#include <scree/scree.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ADD(...) add((double[]){__VA_ARGS__}, COUNT(((double[]){__VA_ARGS__})))
#define ANY_OF(array) (array)[roll(9, (int)COUNT(array))]
#define DEFAULTS(type, name)                                                                       \
    scree_##type name;                                                                             \
    found(scree_##type##_init(&(name), sizeof(name)))

enum { room = 6000 };

static uint32_t turn;
static uint32_t digest;
static scree_world* world;
static scree_item_kind_id kinds[6];
static scree_item_id items[3000];
static scree_magnet_id magnets[6];
static scree_body_id lifts[15];
static scree_body_id actors[60];
static scree_vec2 velocities[60];
static scree_agent_kind_id breeds[6];
static scree_goal_id goals[2];
static scree_body_id agents[48];
static scree_body_id door;

static int found(scree_status status) {
    if (status < 0) {
        (void)fprintf(stderr, "%s\n", scree_last_error());
        exit(1);
    }
    return status == SCREE_OK;
}

static uint32_t mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B1U;
    return (hash ^ hash >> 15U) + 1;
}
static void add(const double* values, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        uint32_t words[2];
        memcpy(words, &values[i], sizeof words);
        digest = mix(mix(digest, words[0]), words[1]);
    }
}
static void see_box(scree_box b) {
    ADD(b.position.x, b.position.y, b.size.x, b.size.y);
}
static void see_cells(scree_cell_rect r) {
    ADD(r.first.column, r.first.row, r.width, r.height);
}
static void see_tile(scree_tile t) {
    ADD(t.shape, t.tag, t.left_height, t.right_height);
}
#define SEE_HIT(h) ADD((h).fraction, (h).normal.x, (h).normal.y, (h).point.x, (h).point.y)
#define SEE_CAST(h) (SEE_HIT(h), ADD((h).body, (h).cell.column, (h).cell.row))
static void see_contact(scree_contact c) {
    SEE_CAST(c);
    see_tile(c.tile);
}

static int roll(int key, int bound) {
    return (int)((mix(mix(mix(0, turn), (uint32_t)key), 0) >> 8U) % (uint32_t)bound);
}
static scree_layers any_layers(int key) {
    return 1 + roll(key, 7);
}
static float between(int key, int least, int most) {
    return (float)(8 * least + roll(key, 8 * (most - least) + 1)) / 8;
}
static scree_cell any_cell(void) {
    return (scree_cell){roll(1, 88) - 8, roll(2, 40) - 4};
}
static scree_vec2 any_point(void) {
    return (scree_vec2){between(3, -128, 1408), between(4, -64, 640)};
}
static scree_vec2 any_motion(int most) {
    return (scree_vec2){between(5, -most, most), between(6, -most, most)};
}
static scree_box any_box(int most) {
    return (scree_box){any_point(), {between(7, 4, most), between(8, 4, most)}};
}
static scree_tile any_tile(int key) {
    static const scree_tile tiles[] = {
        {.shape = SCREE_TILE_SHAPE_EMPTY},
        {.shape = SCREE_TILE_SHAPE_SOLID},
        {.shape = SCREE_TILE_SHAPE_SOLID},
        {.shape = SCREE_TILE_SHAPE_ONE_WAY},
        {.shape = SCREE_TILE_SHAPE_FLOOR, .left_height = 0.25F, .right_height = 1},
        {.shape = SCREE_TILE_SHAPE_CEILING, .left_height = 1, .right_height = 0.5F}};
    scree_tile tile = tiles[roll(key, 6)];
    tile.tag = roll(key + 1, 8);
    return tile;
}

static scree_item_def any_item(void) {
    DEFAULTS(item_def, def);
    ++turn;
    def.center = any_point();
    def.velocity = any_motion(400);
    def.kind = ANY_OF(kinds);
    def.user_data = (uint64_t)turn << 20U;
    return def;
}
static scree_magnet_def any_magnet(void) {
    DEFAULTS(magnet_def, def);
    ++turn;
    def.center = any_point();
    def.pull_range = between(10, 30, 90);
    def.pickup_range = between(11, 4, 16);
    def.speed = between(12, 99, 600);
    def.release_range = between(13, 99, 200);
    def.attracts = any_layers(14);
    def.collects = roll(15, 2) == 0;
    return def;
}
static scree_body_def any_actor(void) {
    DEFAULTS(body_def, def);
    ++turn;
    def.box = any_box(24);
    def.layers = any_layers(10);
    def.collides_with = any_layers(11);
    def.user_data = turn;
    def.footing = roll(12, 5) % 3;
    return def;
}
static scree_agent_def any_agent(void) {
    DEFAULTS(agent_def, def);
    ++turn;
    def.center = any_point();
    def.velocity = any_motion(99);
    def.kind = ANY_OF(breeds);
    def.goal = roll(10, 4) == 0 ? 0 : goals[roll(11, 2)];
    def.heading = any_motion(2);
    def.user_data = (uint64_t)turn << 20U;
    return def;
}
static scree_filter any_filter(void) {
    DEFAULTS(filter, filter);
    ++turn;
    filter.layers = any_layers(10);
    filter.ignore = ANY_OF(actors);
    filter.tiles = roll(11, 4) != 0;
    filter.one_way = roll(12, 2) == 0;
    filter.sensors = roll(13, 2) == 0;
    filter.own_layers = any_layers(14);
    return filter;
}
static scree_move_options any_options(void) {
    DEFAULTS(move_options, options);
    ++turn;
    if (roll(10, 5) == 0) {
        options.method = roll(11, 3);
        options.response = roll(12, 2);
        return options;
    }
    options.floor_snap = between(11, 0, 8);
    options.step_up = between(12, 0, 8);
    options.corner_nudge = between(13, 0, 4);
    options.drop_through = roll(14, 4) == 0;
    options.ignore_one_way = roll(15, 4) == 0;
    options.pushes = any_layers(16) - 1;
    return options;
}

static void see_equal(const scree_tile_map* a, const scree_tile_map* b) {
    scree_bool equal;
    found(scree_tile_map_equals(a, b, &equal));
    ADD(equal);
}

static void make_world(void) {
    scree_tile_map *hill, *map, *copy;
    found(scree_tile_map_from_text("..../\\..==.. .../##\\..... ############", (scree_vec2){1, 2},
                                   &hill));
    found(scree_tile_map_create((scree_cell_rect){{-8, -4}, 96, 48}, (scree_vec2){16, 16}, &map));
    for (turn = 0; turn < 90; ++turn) {
        const scree_cell_rect cells = {any_cell(), 2 + roll(10, 6), 1 + roll(11, 2)};
        found(scree_tile_map_fill(map, cells, any_tile(12)));
    }
    found(scree_tile_map_copy(map, &copy));
    see_equal(copy, map);
    for (int at = 0; at < 96 * 3; ++at) {
        scree_tile tile;
        found(scree_tile_map_get(hill, (scree_cell){at % 12, at / 96}, &tile));
        found(scree_tile_map_set(map, (scree_cell){at % 96 - 8, 41 + at / 96}, tile));
    }
    found(scree_tile_map_fill(map, (scree_cell_rect){{60, 8}, 19, 19},
                              (scree_tile){.shape = SCREE_TILE_SHAPE_SOLID}));
    see_equal(copy, map);
    scree_vec2 size;
    found(scree_tile_map_tile_size(hill, &size));
    ADD(size.x, size.y);
    DEFAULTS(world_def, def);
    def.gravity.y = 900;
    def.threads = 2;
    found(scree_world_create(map, &def, &world));
    scree_tile_map_destroy(hill);
    scree_tile_map_destroy(map);
    scree_tile_map_destroy(copy);
}

static void define(void) {
    for (uint8_t tag = 1; tag < 7; ++tag, ++turn) {
        DEFAULTS(material_def, def);
        DEFAULTS(material_def, m);
        def.blocks = any_layers(10);
        def.affects = any_layers(11);
        def.has_friction = tag % 2 == 0;
        def.friction = between(2, 0, 1);
        def.has_bounce = tag % 3 == 0;
        def.bounce = between(3, 0, 1);
        def.surface_speed = between(12, -90, 90);
        def.density = between(13, 0, 4);
        def.drag = between(14, 0, 3);
        def.flow = any_motion(99);
        def.destroys = tag == 6;
        found(scree_world_set_material(world, tag, &def));
        found(scree_world_material(world, tag, &m));
        ADD(m.blocks, m.affects, m.has_friction ? m.friction : -1, m.has_bounce ? m.bounce : -1,
            m.surface_speed, m.density, m.drag, m.flow.x, m.flow.y, m.destroys);
    }
    for (int index = 0; index < 6; ++index) {
        DEFAULTS(item_kind_def, def);
        DEFAULTS(item_kind_def, k);
        ++turn;
        def.size = any_box(12).size;
        def.gravity_scale = between(10, 0, 2);
        def.max_fall_speed = between(11, 300, 900);
        def.bounce = between(12, 0, 1);
        def.friction = between(13, 0, 1);
        def.drag = between(14, 0, 1);
        def.lifetime = index == 1 ? 1.5F : SCREE_FOREVER;
        def.pickup_delay = between(15, 0, 1);
        def.layers = any_layers(16);
        def.hits = index < 3 ? 0 : any_layers(17);
        def.pierce = roll(18, 3);
        def.on_terrain = index % 4;
        def.density = between(19, 1, 4);
        def.acceleration = index % 2 == 0 ? 0 : between(20, -50, 200);
        def.max_speed = between(21, 400, 900);
        def.turn_rate = index < 2 ? 0 : between(22, -3, 3);
        def.homing_range = index == 4 ? 200.0F : 0;
        def.bounces_off_bodies = index == 5;
        def.rehit_after = between(23, 0, 1);
        def.collides_with = any_layers(24);
        def.ghost = index == 3;
        found(scree_world_add_item_kind(world, &def, &kinds[index]));
        found(scree_world_item_kind(world, kinds[index], &k));
        ADD(kinds[index], k.size.x, k.size.y, k.gravity_scale, k.max_fall_speed, k.bounce,
            k.friction, k.drag, k.lifetime, k.pickup_delay, k.layers, k.hits, k.pierce,
            k.on_terrain, k.density, k.acceleration, k.max_speed, k.turn_rate, k.homing_range,
            k.bounces_off_bodies, k.rehit_after, k.collides_with, k.ghost);
    }
}

static void populate(void) {
    static scree_item_def defs[COUNT(items)];
    for (size_t i = 0; i < COUNT(defs); ++i) {
        defs[i] = any_item();
    }
    found(scree_world_add_items(world, defs, COUNT(defs), items, COUNT(items)));
    for (size_t i = 0; i < COUNT(magnets); ++i) {
        const scree_magnet_def def = any_magnet();
        found(scree_world_add_magnet(world, &def, &magnets[i]));
    }
    for (size_t i = 0; i < COUNT(actors); ++i) {
        const scree_body_def def = any_actor();
        found(scree_world_add_body(world, &def, &actors[i]));
    }
    for (size_t i = 0; i < COUNT(lifts); ++i) {
        DEFAULTS(body_def, def);
        ++turn;
        def.box = any_box(200);
        def.type = 1 + i % 3;
        def.layers = 7;
        def.swept = i % 2 == 0;
        found(scree_world_add_body(world, &def, &lifts[i]));
    }
}

static void enlist(void) {
    found(scree_world_fill_tiles(world, (scree_cell_rect){{30, -4}, 1, 45},
                                 (scree_tile){.shape = SCREE_TILE_SHAPE_SOLID}));
    found(scree_world_fill_tiles(world, (scree_cell_rect){{30, 16}, 1, 3}, (scree_tile){0}));
    DEFAULTS(body_def, body);
    body.box = (scree_box){{480, 256}, {16, 48}};
    body.type = SCREE_BODY_TYPE_SOLID;
    body.layers = 7;
    found(scree_world_add_body(world, &body, &door));
    DEFAULTS(goal_def, goal);
    goal.center = (scree_vec2){560, 200};
    found(scree_world_add_goal(world, &goal, &goals[0]));
    goal.center = (scree_vec2){300, 400};
    goal.path_range = 500;
    found(scree_world_add_goal(world, &goal, &goals[1]));
    for (int index = 0; index < 6; ++index) {
        DEFAULTS(agent_kind_def, def);
        DEFAULTS(agent_kind_def, k);
        ++turn;
        def.size = any_box(24).size;
        def.footing = index % 3;
        def.speed = between(10, 99, 300);
        def.acceleration = between(11, 400, 900);
        def.layers = any_layers(12);
        def.collides_with = any_layers(13);
        def.crowds_with = any_layers(14);
        def.ghost = index == 5;
        def.has_mass = index % 2 == 0;
        def.mass = between(15, 9, 99);
        def.stop_range = between(16, 0, 30);
        def.gravity_scale = between(17, 1, 2);
        def.max_fall_speed = between(18, 300, 900);
        def.density = between(19, 1, 4);
        def.step_up = between(20, 0, 8);
        def.jump_speed = between(21, 0, 300);
        def.turns_at_ledges = index == 3;
        found(scree_world_add_agent_kind(world, &def, &breeds[index]));
        found(scree_world_agent_kind(world, breeds[index], &k));
        ADD(breeds[index], k.size.x, k.size.y, k.footing, k.speed, k.acceleration, k.layers,
            k.collides_with, k.crowds_with, k.ghost, k.has_mass ? k.mass : -1, k.stop_range,
            k.gravity_scale, k.max_fall_speed, k.density, k.step_up, k.jump_speed,
            k.turns_at_ledges);
    }
    scree_agent_def defs[COUNT(agents)];
    for (size_t i = 0; i < COUNT(defs); ++i) {
        defs[i] = any_agent();
    }
    found(scree_world_add_agents(world, defs, COUNT(defs), agents, COUNT(agents)));
}

static void edit_tiles(void) {
    ++turn;
    found(scree_world_fill_tiles(world, (scree_cell_rect){any_cell(), 3, 2}, (scree_tile){0}));
    ++turn;
    found(scree_world_set_tile(world, any_cell(), any_tile(10)));
    ++turn;
    scree_tile tiles[] = {any_tile(10), any_tile(12), any_tile(14), any_tile(16)};
    found(scree_world_set_tiles(world, (scree_cell_rect){any_cell(), 2, 2}, tiles, 4));
    const scree_tile_map* map;
    scree_cell cell;
    scree_box box;
    scree_cell_rect cells;
    found(scree_world_tiles(world, &map));
    found(scree_tile_map_get(map, any_cell(), tiles));
    see_tile(tiles[0]);
    found(scree_tile_map_cell_at(map, any_point(), &cell));
    found(scree_tile_map_box_of(map, cell, &box));
    see_box(box);
    found(scree_tile_map_cells_in(map, any_box(99), &cells));
    see_cells(cells);
    found(scree_tile_map_bounds(map, &cells));
    see_cells(cells);
}

static void move(int frame) {
    scree_move_result r;
    for (size_t i = 0; i < COUNT(lifts); ++i) {
        const scree_vec2 motion = frame % 80 < 40 ? (scree_vec2){1, 3} : (scree_vec2){-1, -3};
        found(scree_world_move_body(world, lifts[i], motion, NULL, &r));
        see_box(r.box);
    }
    for (size_t i = 0; i < 40; ++i) {
        const scree_move_options options = any_options();
        scree_vec2* const v = &velocities[i];
        *v = roll(20, 20) == 0 ? any_motion(12) : (scree_vec2){v->x + 0, v->y + 0.25F};
        found(scree_world_move_body(world, actors[i], *v, &options, &r));
        found(scree_clip_velocity(*v, &r, v));
        see_box(r.box);
        ADD(r.on_floor, r.on_ceiling, r.on_left_wall, r.on_right_wall, r.crushed, v->x, v->y);
        see_contact(r.floor);
        for (size_t contact = 0; contact < r.contacts.count; ++contact) {
            see_contact(r.contacts.list[contact]);
        }
    }
    scree_vec2 motions[20];
    scree_body_place places[20];
    for (size_t i = 0; i < 20; ++i) {
        ++turn;
        motions[i] = any_motion(20);
    }
    const scree_move_options options = any_options();
    found(scree_world_move_bodies(world, actors + 40, 20, motions, 20, places, 20, &options));
    for (const scree_body_place* p = places; p < places + 20; ++p) {
        ADD(p->position.x, p->position.y, p->on_floor, p->on_ceiling, p->on_left_wall,
            p->on_right_wall);
    }
    found(scree_world_separate_bodies(world, 3, 2));
}

static void meddle_with_bodies(void) {
    DEFAULTS(body_def, b);
    const scree_body_def born = any_actor();
    scree_body_id* const actor = &ANY_OF(actors);
    ADD(found(scree_world_remove_body(world, *actor)));
    ADD(found(scree_world_body(world, *actor, &b)));
    ADD(found(scree_world_set_body(world, *actor, &born)));
    found(scree_world_add_body(world, &born, actor));
    const scree_body_def changed = any_actor();
    ADD(found(scree_world_set_body(world, ANY_OF(actors), &changed)));
    for (int i = 0; i < 2; ++i) {
        const scree_body_id id = i == 0 ? ANY_OF(actors) : ANY_OF(lifts);
        found(scree_world_body(world, id, &b));
        see_box(b.box);
        ADD(id, b.type, b.layers, b.collides_with, b.user_data, b.footing, b.swept);
    }
}

static void query(void) {
    const scree_filter filter = any_filter();
    const scree_box box = any_box(60);
    scree_cast_hit hits[128];
    scree_body_id ids[128];
    size_t count;
    found(scree_world_cast_ray(world, box.position, any_motion(600), &filter, hits))
        ? SEE_CAST(hits[0])
        : ADD(-1);
    found(scree_world_cast_box(world, box, any_motion(600), &filter, hits)) ? SEE_CAST(hits[0])
                                                                            : ADD(-1);
    found(scree_world_cast_all(world, box, any_motion(600), &filter, hits, COUNT(hits), &count));
    for (size_t i = 0; i < count; ++i) {
        SEE_CAST(hits[i]);
    }
    found(scree_world_bodies_in(world, any_box(600), &filter, ids, COUNT(ids), &count));
    for (size_t i = 0; i < count; ++i) {
        ADD(ids[i]);
    }
    scree_body_id nearest = 0;
    scree_bool answer;
    found(scree_world_nearest_body(world, box.position, 99, &filter, &nearest));
    found(scree_world_is_free(world, box, &filter, &answer));
    ADD(nearest, answer);

    const scree_vec2 shift = any_motion(40);
    const scree_box near = {{box.position.x + shift.x, box.position.y + shift.y}, {30, 20}};
    scree_vec2 center, out;
    scree_box shared = box;
    scree_hit hit = {0};
    found(scree_overlaps(box, near, &answer));
    found(scree_box_center(box, &center));
    found(scree_push_out(box, near, &out));
    found(scree_intersection(box, near, &shared));
    found(scree_sweep(box, any_motion(80), near, &hit));
    ADD(answer, center.x, center.y, out.x, out.y);
    see_box(shared);
    SEE_HIT(hit);
}

static void meddle_with_items(int frame) {
    for (int count = 0; count < 9; ++count) {
        const scree_item_def def = any_item();
        found(scree_world_add_item(world, &def, &ANY_OF(items)));
    }
    const scree_item_def def = any_item();
    ADD(found(scree_world_set_item(world, ANY_OF(items), &def)));
    ++turn;
    ADD(found(scree_world_remove_item(world, ANY_OF(items))));
    ++turn;
    ADD(found(scree_world_set_item_user_data(world, ANY_OF(items), turn)));
    scree_item_state i;
    if (found(scree_world_item(world, ANY_OF(items), &i))) {
        ADD(i.center.x, i.center.y, i.velocity.x, i.velocity.y, i.kind, i.user_data, i.asleep,
            i.chasing);
    }
    const scree_item_id thrown = ANY_OF(items);
    found(scree_world_set_item_velocities(world, &thrown, 1, &(scree_vec2){40, -200}, 1));
    DEFAULTS(blast_options, blast);
    blast.layers = frame % 3 == 0 ? 2 : blast.layers;
    blast.in_sight = frame % 2 == 0;
    found(scree_world_blast_items_with(world, any_point(), 80, 300, &blast));

    DEFAULTS(magnet_def, m);
    const scree_magnet_def pull = any_magnet();
    ADD(found(frame % 2 == 0 ? scree_world_set_magnet(world, ANY_OF(magnets), &pull)
                             : scree_world_set_magnet_center(world, ANY_OF(magnets), pull.center)));
    if (found(scree_world_magnet(world, ANY_OF(magnets), &m))) {
        ADD(m.center.x, m.center.y, m.pull_range, m.pickup_range, m.speed, m.release_range,
            m.attracts, m.collects);
    }
    if (frame % 100 == 99) {
        ADD(found(scree_world_remove_magnet(world, ANY_OF(magnets))));
    }
}

static void command(int frame) {
    const scree_agent_def born = any_agent();
    scree_body_id* const agent = &ANY_OF(agents);
    if (frame % 10 == 0) {
        ADD(found(scree_world_remove_body(world, *agent)));
    }
    if (frame % 5 == 0) {
        scree_agent_state state;
        ADD(found(scree_world_set_agent(world, *agent, &born)));
        ADD(found(scree_world_agent(world, *agent, &state)));
    }
    scree_vec2 ways[8];
    for (size_t i = 0; i < 8; ++i) {
        ++turn;
        ways[i] = any_motion(9);
    }
    found(scree_world_steer_agents(world, agents, 8, ways, 8));
    found(scree_world_push_agents(world, agents + 4, 8, ways, 8));
    if (frame % 10 == 0) {
        found(scree_world_add_agent(world, &born, agent));
    }
    if (frame % 60 == 30) {
        const scree_vec2 motion = {0, frame % 120 == 30 ? 48 : -48};
        found(scree_world_move_body(world, door, motion, NULL, NULL));
        ADD(found(scree_world_set_goal_center(world, goals[0], born.center)));
    }
    if (frame == 150) {
        DEFAULTS(goal_def, goal);
        goal.center = born.center;
        goal.path_range = 300;
        ADD(found(scree_world_remove_goal(world, goals[1])));
        ADD(found(scree_world_set_goal_center(world, goals[1], born.center)));
        found(scree_world_add_goal(world, &goal, &goals[1]));
    }
}

static void travel(scree_snapshot* snapshot) {
    size_t size, count;
    found(scree_world_save(world, NULL, 0, &size));
    uint8_t* const bytes = malloc(size);
    found(scree_world_save(world, bytes, size, &size));
    for (size_t i = 0; i < size; ++i) {
        ADD(bytes[i]);
    }
    DEFAULTS(world_def, def);
    scree_tile_map* map;
    scree_isa isas[9];
    found(scree_supported_isas(isas, 9, &count));
    def.has_isa = 1;
    def.isa = isas[0];
    found(scree_tile_map_from_text(".", (scree_vec2){1, 1}, &map));
    scree_world_destroy(world);
    found(scree_world_create(map, &def, &world));
    scree_tile_map_destroy(map);
    found(scree_world_isa(world, isas));
    ADD(isas[0]);
    found(scree_world_restore(world, bytes, size));
    free(bytes);
    found(scree_world_take_snapshot(world, snapshot));
    found(scree_world_step(world, 0.5F));
    found(scree_world_rewind(world, snapshot));
    found(scree_world_scroll(world, (scree_cell){-1, 0}));
    found(scree_world_set_gravity(world, (scree_vec2){between(10, -50, 50), 800}));
    scree_vec2 gravity;
    scree_box extent;
    found(scree_world_gravity(world, &gravity));
    found(scree_world_extent(world, &extent));
    ADD(gravity.x, gravity.y);
    see_box(extent);
}

static void read_events(void) {
    static scree_item_event item_events[room];
    static scree_body_event body_events[room];
    static scree_item_hit hits[room];
    size_t count;
    found(scree_world_item_events(world, item_events, room, &count));
    for (const scree_item_event* e = item_events; e < item_events + count; ++e) {
        ADD(e->type, e->item, e->kind, e->user_data, e->center.x, e->center.y, e->magnet);
        ADD(found(scree_world_release_item(world, e->item, 0.25F)));
    }
    found(scree_world_body_events(world, body_events, room, &count));
    for (const scree_body_event* e = body_events; e < body_events + count; ++e) {
        ADD(e->type, e->body, e->other);
    }
    found(scree_world_item_hits(world, hits, room, &count));
    for (const scree_item_hit* h = hits; h < hits + count; ++h) {
        ADD(h->item, h->kind, h->user_data, h->center.x, h->center.y, h->velocity.x, h->velocity.y,
            h->normal.x, h->normal.y, h->body, h->cell.column, h->cell.row, h->body_user_data);
    }
}

static void read_items(void) {
    static scree_vec2 centers[room], speeds[room];
    static scree_item_kind_id kind[room];
    static scree_item_id ids[room];
    static uint64_t data[room];
    const scree_item_columns columns = {sizeof columns, room, centers, speeds, kind, ids, data};
    size_t count, all, awake;
    found(scree_world_read_items_on(world, any_box(900), &columns, 1, 3, &count));
    const uint32_t before = digest;
    uint32_t sum = 0;
    for (size_t i = 0; i < count; ++i) {
        ADD(centers[i].x, centers[i].y, speeds[i].x, speeds[i].y, kind[i], ids[i], data[i]);
        sum += digest;
        digest = before;
    }
    found(scree_world_item_count(world, &all));
    found(scree_world_awake_item_count(world, &awake));
    ADD(sum, count, all, awake);
}

static void see_row(const scree_body_columns* c, size_t i) {
    ADD(c->centers[i].x, c->centers[i].y, c->velocities[i].x, c->velocities[i].y, c->ids[i],
        c->kinds[i], c->user_data[i], c->tags[i]);
}

static void watch(void) {
    for (size_t i = 0; i < COUNT(agents); ++i) {
        scree_agent_state a;
        found(scree_world_agent(world, agents[i], &a));
        ADD(agents[i], a.center.x, a.center.y, a.velocity.x, a.velocity.y, a.kind, a.goal,
            a.heading.x, a.heading.y, a.user_data, a.on_floor, a.on_ceiling, a.on_left_wall,
            a.on_right_wall);
    }
    static scree_vec2 centers[room], speeds[room];
    static scree_body_id ids[room];
    static scree_agent_kind_id kind[room];
    static uint64_t data[room];
    static uint8_t tags[room];
    scree_body_columns columns = {sizeof columns, room, centers, speeds, ids, kind, data, tags};
    const scree_filter filter = any_filter();
    size_t count;
    found(scree_world_read_bodies(world, any_box(900), &columns, 0.25F, &filter, &count));
    const uint32_t before = digest;
    uint32_t sum = 0;
    for (size_t i = 0; i < count; ++i) {
        see_row(&columns, i);
        sum += digest;
        digest = before;
    }
    ADD(sum, count);
    DEFAULTS(reach, reach);
    reach.center = any_point();
    reach.range = 300;
    reach.in_sight = roll(15, 2) == 0;
    columns.capacity = 5;
    found(scree_world_find_bodies(world, &reach, &columns, &filter, &count));
    for (size_t i = 0; i < count; ++i) {
        see_row(&columns, i);
    }
}

int main(void) {
    scree_snapshot* snapshot;
    found(scree_snapshot_create(&snapshot));
    make_world();
    define();
    populate();
    enlist();
    for (int frame = 0; frame < 300; ++frame) {
        edit_tiles();
        move(frame);
        meddle_with_bodies();
        query();
        meddle_with_items(frame);
        command(frame);
        if (frame == 200 || frame == 250) {
            travel(snapshot);
        }
        found(scree_world_step(world, frame % 50 == 49 ? 0.25F : 1.0F / 64));
        read_events();
        read_items();
        watch();
    }
    uint64_t hash;
    found(scree_world_state_hash(world, &hash));
    printf("%08" PRIx32 " %016" PRIx64 "\n", digest, hash);
    scree_snapshot_destroy(snapshot);
    scree_world_destroy(world);
    return 0;
}
