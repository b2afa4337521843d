#include <scree/scree.h>

#include <stdio.h>
#include <stdlib.h>

static void check(scree_status status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", scree_last_error());
        exit(1);
    }
}

int main(void) {
    const scree_tile solid = {.shape = SCREE_TILE_SHAPE_SOLID};
    scree_tile_map* map;
    scree_world* world;
    check(scree_tile_map_create((scree_cell_rect){{0, 0}, 40, 12}, (scree_vec2){16, 16}, &map));
    check(scree_tile_map_fill(map, (scree_cell_rect){{0, 11}, 40, 1}, solid));
    check(scree_world_create(map, NULL, &world));
    scree_tile_map_destroy(map); // The world has its own copy.

    scree_item_def coin;
    scree_item_def_init(&coin, sizeof coin);
    for (int i = 0; i < 1000; ++i) {
        coin.center = (scree_vec2){100 + (float)i / 2, 20};
        check(scree_world_add_item(world, &coin, NULL));
    }

    scree_body_def body;
    scree_body_id player;
    scree_body_def_init(&body, sizeof body);
    body.box = (scree_box){{16, 100}, {12, 28}};
    check(scree_world_add_body(world, &body, &player));

    scree_magnet_def magnet;
    scree_magnet_id pocket;
    scree_magnet_def_init(&magnet, sizeof magnet);
    magnet.pull_range = 48;
    check(scree_world_add_magnet(world, &magnet, &pocket));

    static scree_item_event events[1000];
    int coins = 0;
    for (int frame = 0; frame < 300; ++frame) {
        scree_move_result moved; // It slides along the floor.
        scree_vec2 center;
        size_t count;
        check(scree_world_move_body(world, player, (scree_vec2){2, 4}, NULL, &moved));
        check(scree_box_center(moved.box, &center));
        check(scree_world_set_magnet_center(world, pocket, center));
        check(scree_world_step(world, 1.0F / 60));
        check(scree_world_item_events(world, events, 1000, &count));
        for (size_t i = 0; i < count; ++i) {
            coins += events[i].type == SCREE_ITEM_EVENT_TYPE_COLLECTED;
        }
    }
    scree_world_destroy(world);
    printf("collected %d coins\n", coins);
    return coins == 1000 ? 0 : 1;
}
