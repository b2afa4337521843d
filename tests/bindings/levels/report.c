// Usage: report LIST. Prints all that the loader gives for each file of the list. JavaScript and C#
// must print the same. A float is given as its bits.

#include <scree/levels.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_point(scree_vec2 point) {
    uint32_t bits[2];
    memcpy(bits, &point, sizeof bits);
    printf(" %" PRIu32 ",%" PRIu32, bits[0], bits[1]);
}

static void print_marker(const scree_marker* marker) {
    printf("marker %s|%s|%s|%s", marker->name, marker->class_name, marker->layer, marker->id);
    print_point(marker->box.position);
    print_point(marker->box.size);
    for (uint32_t i = 0; i < marker->point_count; ++i) {
        print_point(marker->points[i]);
    }
    for (uint32_t i = 0; i < marker->property_count; ++i) {
        printf(" %s=%s", marker->properties[i].name, marker->properties[i].value);
    }
    printf("\n");
}

/// A world's hash covers every cell and every box.
static void print_level(const scree_level* level) {
    scree_world* world = NULL;
    scree_body_id body = 0;
    uint64_t hash = 0;
    scree_world_create(level->tiles, NULL, &world);
    for (uint32_t i = 0; i < level->box_count; ++i) {
        scree_world_add_body(world, level->boxes[i], &body);
    }
    scree_world_state_hash(world, &hash);
    scree_world_destroy(world);
    printf("hash %" PRIu64 " at", hash);
    print_point(level->world_position);
    printf("\n");
    for (uint32_t i = 0; i < level->marker_count; ++i) {
        print_marker(level->markers[i]);
    }
    for (uint32_t i = 0; i < level->warning_count; ++i) {
        printf("warning %s\n", level->warnings[i]);
    }
}

int main(int argc, char** argv) {
    FILE* list = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (list == NULL) {
        return 2;
    }
    char path[4096];
    while (fgets(path, sizeof path, list) != NULL) {
        path[strcspn(path, "\n")] = '\0';
        const scree_level* level = NULL;
        printf("file %s\n", path);
        if (scree_load_level(path, NULL, &level) == SCREE_OK) {
            print_level(level);
        } else {
            printf("error %s\n", scree_last_error());
        }
        scree_level_destroy(level);
    }
    return fclose(list);
}
