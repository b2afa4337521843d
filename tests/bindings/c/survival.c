// Bad input and a lack of memory, in a build that may have no exceptions: each must give a status
// and a message, and change nothing. `survival memory` also runs out of memory, for real.

#include <scree/scree.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if defined(__linux__)
#include <sys/resource.h>
#endif

static scree_world* world;
static uint64_t hash_before;

static void expect(scree_status status, scree_status wanted, const char* words) {
    uint64_t hash = 0;
    scree_world_state_hash(world, &hash);
    if (status != wanted || strstr(scree_last_error(), words) == NULL || hash != hash_before) {
        (void)fprintf(stderr, "wanted '%s', got %d and '%s'\n", words, status, scree_last_error());
        exit(1);
    }
}

static void run_out_of_memory(scree_item_def coin) {
#if defined(__linux__)
    static scree_item_def coins[100000];
    for (size_t i = 0; i < 100000; ++i) {
        coins[i] = coin;
    }
    const struct rlimit limit = {100 << 20, 100 << 20};
    setrlimit(RLIMIT_AS, &limit);
    scree_tile_map* huge = NULL;
    expect(scree_tile_map_create((scree_cell_rect){{0, 0}, 16384, 16384}, coin.center, &huge),
           SCREE_OUT_OF_MEMORY, "memory");
    scree_status status = SCREE_OK;
    while (status == SCREE_OK) {
        scree_world_state_hash(world, &hash_before);
        status = scree_world_add_items(world, coins, 100000, NULL, 0);
    }
    expect(status, SCREE_OUT_OF_MEMORY, "memory");
#else
    (void)coin;
#endif
}

int main(int argc, char** argv) {
    scree_tile_map* map = NULL;
    scree_item_def coin;
    scree_hit hit;
    uint8_t bytes[8] = {0};
    size_t count = 0;
    const scree_box box = {{0, 0}, {1, 1}};
    const scree_tile steep = {.shape = SCREE_TILE_SHAPE_FLOOR, .left_height = 2};
    scree_tile_map_from_text("... ###", (scree_vec2){16, 16}, &map);
    scree_world_create(map, NULL, &world);
    scree_world_state_hash(world, &hash_before);
    scree_item_def_init(&coin, sizeof coin);

    coin.center = (scree_vec2){NAN, 8};
    expect(scree_world_add_item(world, &coin, NULL), SCREE_BAD_INPUT, "nan");
    expect(scree_world_add_item(world, NULL, NULL), SCREE_BAD_INPUT, "def is null");
    expect(scree_world_move_body(world, 7, box.size, NULL, NULL), SCREE_BAD_INPUT, "stale");
    expect(scree_world_save(world, bytes, sizeof bytes, &count), SCREE_SHORT_ARRAY, "room for 8");
    expect(scree_world_restore(world, bytes, sizeof bytes), SCREE_BAD_INPUT, "save");
    expect(scree_world_set_tile(world, (scree_cell){0, 0}, steep), SCREE_BAD_INPUT, "height");
    expect(scree_tile_map_from_text(".?", box.size, &map), SCREE_BAD_INPUT, "'?'");
    expect(scree_tile_map_from_text(".", box.position, &map), SCREE_BAD_INPUT, "tile size");
    expect(scree_sweep(box, coin.center, box, &hit), SCREE_BAD_INPUT, "motion");
    if (argc == 2 && strcmp(argv[1], "memory") == 0) {
        coin.center.x = 8;
        run_out_of_memory(coin);
    }
    scree_world_destroy(world);
    scree_tile_map_destroy(map);
    return 0;
}
