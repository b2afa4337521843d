// Usage: levels FOLDER, which holds garden.tmx. The level loader, through C.

#include <scree/levels.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) ((holds) ? (void)0 : fail(#holds))

static void fail(const char* what) {
    (void)fprintf(stderr, "failed: %s (last error: %s)\n", what, scree_last_error());
    exit(1);
}

static scree_status load(const char* folder, const char* name, const scree_level_options* options,
                         const scree_level** level) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return scree_load_level(path, options, level);
}

static scree_tile tile_at(const scree_level* level, int column, int row) {
    scree_tile tile;
    EXPECT(scree_tile_map_get(level->tiles, (scree_cell){column, row}, &tile) == SCREE_OK);
    return tile;
}

static void check_contents(const char* folder) {
    const scree_level* level = NULL;
    scree_level_options options;
    scree_level_options_init(&options, sizeof options);
    options.has_tile_size = 1;
    options.tile_size = (scree_vec2){32, 32};
    options.level = "none";
    EXPECT(load(folder, "garden.tmx", &options, &level) == SCREE_OK);
    EXPECT(tile_at(level, 0, 0).shape == SCREE_TILE_SHAPE_EMPTY);
    EXPECT(tile_at(level, 1, 1).shape == SCREE_TILE_SHAPE_SOLID);
    EXPECT(level->warning_count == 1 && strstr(level->warnings[0], "none") != NULL);
    EXPECT(level->source_tile_count == 0);

    EXPECT(level->marker_count == 1);
    const scree_marker* path = level->markers[0];
    EXPECT(strcmp(path->name, "Weg über") == 0 && strcmp(path->class_name, "patrol") == 0);
    EXPECT(strcmp(path->layer, "Things") == 0 && strcmp(path->id, "8") == 0);
    EXPECT(path->point_count == 2 && path->points[1].x == 24 && path->box.size.x == 20);
    EXPECT(path->property_count == 1 && strcmp(path->properties[0].name, "speed") == 0);
    EXPECT(strcmp(path->properties[0].value, "3") == 0);

    scree_world* world = NULL;
    scree_body_id box = 0;
    EXPECT(level->box_count == 1 && level->boxes[0]->user_data == 7);
    EXPECT(scree_world_create(level->tiles, NULL, &world) == SCREE_OK);
    EXPECT(scree_world_add_body(world, level->boxes[0], &box) == SCREE_OK);
    scree_level_destroy(level);
    scree_world_destroy(world);
}

static void check_classifying(const char* folder) {
    const scree_level* level = NULL;
    scree_level_options options;
    scree_level_options_init(&options, sizeof options);
    options.classify = 1;
    EXPECT(load(folder, "garden.tmx", &options, &level) == SCREE_OK);
    EXPECT(level->source_tile_count == 2);
    scree_tile tiles[2];
    for (int i = 0; i < 2; ++i) {
        const scree_source_tile* source = level->source_tiles[i];
        EXPECT(strcmp(source->tileset, "ground") == 0 && strcmp(source->layer, "Collision") == 0);
        tiles[i] = source->tile;
        tiles[i].tag = strcmp(source->name, "moss") == 0 && source->flipped_horizontally ? 5 : 0;
    }
    scree_level_destroy(level);

    options.classified = tiles;
    options.classified_count = 2;
    EXPECT(load(folder, "garden.tmx", &options, &level) == SCREE_OK);
    EXPECT(tile_at(level, 0, 1).tag == 0 && tile_at(level, 1, 1).tag == 5);
    scree_level_destroy(level);
    options.classified_count = 1;
    EXPECT(load(folder, "garden.tmx", &options, &level) == SCREE_BAD_INPUT);
    EXPECT(strstr(scree_last_error(), "2 source tiles") != NULL);
}

static scree_level_file file_of(const char* path, const char* text) {
    return (scree_level_file){.path = path, .bytes = (const uint8_t*)text, .size = strlen(text)};
}

/// Loads, and expects to be asked for that one file.
static void expect_wanted(const scree_level_options* options, const char* path) {
    const scree_level* level = NULL;
    EXPECT(scree_load_level("maps/a.tmx", options, &level) == SCREE_OK && level->tiles == NULL);
    EXPECT(level->wanted_file_count == 1 && strcmp(level->wanted_files[0], path) == 0);
    scree_level_destroy(level);
}

static void check_memory(void) {
    const scree_level_file files[] = {
        file_of("maps/a.tmx",
                "<map orientation='orthogonal' tilewidth='8' tileheight='8' "
                "width='1' height='1'><tileset firstgid='1' source='../a.tsx'/>"
                "<layer name='Collision'><data encoding='csv'>1</data></layer></map>"),
        {.path = "a.tsx", .is_missing = 1},
        file_of("maps/a.tsx", "<tileset tilewidth='8'><tile id='0' type='one way'/></tileset>")};
    scree_level_options options;
    scree_level_options_init(&options, sizeof options);
    options.files = files;
    options.asks_for_files = 1;
    options.has_project_files = 1;
    for (; options.file_count < 3; ++options.file_count) {
        expect_wanted(&options, files[options.file_count].path);
    }
    const scree_level* level = NULL;
    EXPECT(scree_load_level("maps/a.tmx", &options, &level) == SCREE_OK);
    EXPECT(level->wanted_file_count == 0 && level->warning_count == 1);
    EXPECT(tile_at(level, 0, 0).shape == SCREE_TILE_SHAPE_ONE_WAY);
    scree_level_destroy(level);

    options.asks_for_files = 0;
    options.file_count = 1;
    EXPECT(scree_load_level("maps/a.tmx", &options, &level) == SCREE_OK);
    EXPECT(tile_at(level, 0, 0).shape == SCREE_TILE_SHAPE_SOLID);
    scree_level_destroy(level);

    scree_level_file unread = {.path = "maps/a.tmx", .size = 1ULL << 40};
    options.files = &unread;
    EXPECT(scree_load_level("maps/a.tmx", &options, &level) == SCREE_BAD_INPUT);
    EXPECT(strstr(scree_last_error(), "1099511627776 bytes") != NULL);
    unread.size = 1;
    EXPECT(scree_load_level("maps/a.tmx", &options, &level) == SCREE_BAD_INPUT);
    EXPECT(strstr(scree_last_error(), "null") != NULL);
}

int main(int argc, char** argv) {
    EXPECT(argc == 2);
    check_contents(argv[1]);
    check_classifying(argv[1]);
    check_memory();
    const scree_level* level = NULL;
    EXPECT(load(argv[1], "absent.tmx", NULL, &level) == SCREE_BAD_INPUT && level == NULL);
    EXPECT(strstr(scree_last_error(), "absent.tmx") != NULL);
    EXPECT(load(argv[1], "\xff.tmx", NULL, &level) == SCREE_BAD_INPUT);
    EXPECT(scree_load_level(NULL, NULL, &level) == SCREE_BAD_INPUT);
    return 0;
}
