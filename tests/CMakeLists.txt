# The core's tests. SCREE_SEED=<n> in the environment gives the property tests other seeds.

include_directories(SYSTEM "${PROJECT_BINARY_DIR}/core/xxhash") # To seal damaged saves.

add_library(scree_test_support STATIC
    support/checks.cpp support/oracle.cpp support/random_game.cpp support/stage.cpp
    support/twins.cpp)
scree_set_language(scree_test_support)
scree_build_as_one_unit(scree_test_support)
target_include_directories(scree_test_support PUBLIC .)
target_link_libraries(scree_test_support PUBLIC scree::scree scree_scenes GTest::gtest)

scree_add_test(scree-core-tests
    SOURCES
        float_mode_test.cpp
        geometry_test.cpp
        world_test.cpp
        tiles/lattice_test.cpp
        tiles/tile_map_test.cpp
        agents/crowds_test.cpp
        agents/api_test.cpp
        agents/giving_way_test.cpp
        agents/materials_test.cpp
        agents/mazes_test.cpp
        agents/paths_test.cpp
        agents/platforms_test.cpp
        agents/searches_test.cpp
        agents/sensing_test.cpp
        agents/state_test.cpp
        agents/steering_test.cpp
        agents/walkers_test.cpp
        bodies/actor_test.cpp
        bodies/attached_sensors_test.cpp
        bodies/batch_test.cpp
        bodies/carrying_test.cpp
        bodies/footing_test.cpp
        bodies/many_bodies_test.cpp
        bodies/one_way_test.cpp
        bodies/move_paths_test.cpp
        bodies/move_properties_test.cpp
        bodies/platforming_test.cpp
        bodies/pushing_test.cpp
        bodies/queries_test.cpp
        bodies/random_play_test.cpp
        bodies/searches_test.cpp
        bodies/separation_test.cpp
        bodies/slopes_test.cpp
        bodies/solids_test.cpp
        bodies/stuck_test.cpp
        bodies/swept_sensors_test.cpp
        items/item_paths_test.cpp
        items/many_items_test.cpp
        items/platforms_test.cpp
        items/burial_test.cpp
        items/resting_test.cpp
        items/stalling_test.cpp
        items/living_world_test.cpp
        items/magnets_test.cpp
        items/motion_test.cpp
        items/reading_test.cpp
        items/riding_test.cpp
        items/shots_test.cpp
        items/moving_targets_test.cpp
        items/steering_test.cpp
        items/sticking_test.cpp
        items/choosing_test.cpp
        items/sleep_test.cpp
        worlds/media_test.cpp
        worlds/scrolling_test.cpp
        worlds/selective_walls_test.cpp
        worlds/surfaces_test.cpp
        saving/file_format.cpp
        saving/saving_test.cpp
        saving/snapshot_test.cpp
        saving/version_2_test.cpp
        saving/version_3_test.cpp
        saving/version_4_test.cpp
        saving/version_5_test.cpp
    LIBRARIES scree_test_support)
target_compile_definitions(scree-core-tests
    PRIVATE SCREE_SAVED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/saving/files")

# A program of its own, because it replaces operator new.
scree_add_test(scree-memory-tests
    SOURCES memory/footprint_test.cpp memory/heap.cpp memory/shortage_test.cpp memory/warm_test.cpp
    LIBRARIES scree_test_support)

# It reads the internals, which a shared library hides.
if(NOT BUILD_SHARED_LIBS)
    scree_add_test(scree-path-count-tests
        SOURCES bodies/move_counts_test.cpp items/path_counts_test.cpp
        LIBRARIES scree_test_support)
    target_include_directories(scree-path-count-tests PRIVATE "${PROJECT_SOURCE_DIR}/core/src")
endif()

scree_add_fuzzer(scree-restore-fuzzer
    SOURCES saving/file_format.cpp saving/restore_fuzzer.cpp
    CORPUS "${CMAKE_CURRENT_SOURCE_DIR}/saving/files")
