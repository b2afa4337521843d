find_package(benchmark REQUIRED)

set(harness_sources
    harness/chart.cpp
    harness/markdown.cpp
    harness/matrix.cpp
    harness/rows.cpp
    harness/suite.cpp
    harness/table.cpp
    harness/target_rows.cpp)
set(item_sources
    cliffs_bench.cpp
    contacts_bench.cpp
    frames_bench.cpp
    item_checks.cpp
    items_bench.cpp
    materials_bench.cpp
    stress_bench.cpp)
set(body_sources
    actors_bench.cpp
    barrage_bench.cpp
    hordes_bench.cpp
    scrolling_bench.cpp
    shots_bench.cpp
    state_bench.cpp)
set(game_sources
    cavern_bench.cpp
    dungeon_bench.cpp
    explosions_bench.cpp
    ingredients_bench.cpp
    mixed_game.cpp
    recipes_bench.cpp)

add_executable(scree-bench
    main.cpp ${harness_sources} ${item_sources} ${body_sources} ${game_sources})
scree_configure_target(scree-bench)

# Most of a file's time goes on the standard headers, so each group is compiled as one unit.
if(CMAKE_UNITY_BUILD OR NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(scree-bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()
foreach(group harness item body game)
    set_source_files_properties(${${group}_sources} PROPERTIES UNITY_GROUP ${group})
endforeach()

target_include_directories(scree-bench PRIVATE .)
target_link_libraries(scree-bench PRIVATE scree_references benchmark::benchmark)
set_property(SOURCE main.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS SCREE_BENCH_BUILD_TYPE="$<CONFIG>")

# Adds a source that not every build can have, and defines `macro` so that main() registers it.
function(scree_add_optional_bench source macro)
    target_sources(scree-bench PRIVATE ${source})
    set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${macro})
endfunction()

# A shared library hides the kernels.
if(NOT BUILD_SHARED_LIBS)
    scree_add_optional_bench(candidates_bench.cpp SCREE_BENCH_KERNELS)
    target_include_directories(scree-bench PRIVATE ../core/src)
endif()

# Box2D 3 is preferred. Versions 2.4, 3.0 and 3.1 each have another API.
find_package(box2d 3.1 CONFIG QUIET)
if(NOT box2d_FOUND)
    find_package(box2d 2.4 CONFIG QUIET)
endif()
if(box2d_FOUND AND box2d_VERSION_MAJOR MATCHES "^[23]$")
    message(STATUS "scree-bench uses Box2D ${box2d_VERSION}")
    scree_add_optional_bench(peers/box2d_${box2d_VERSION_MAJOR}_bench.cpp
        SCREE_BENCH_BOX2D="${box2d_VERSION}")
    target_link_libraries(scree-bench PRIVATE box2d::box2d)
endif()

find_path(SCREE_CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(SCREE_CHIPMUNK_LIBRARY chipmunk)
if(SCREE_CHIPMUNK_INCLUDE_DIR AND SCREE_CHIPMUNK_LIBRARY)
    message(STATUS "scree-bench uses ${SCREE_CHIPMUNK_LIBRARY}")
    scree_add_optional_bench(peers/chipmunk_bench.cpp SCREE_BENCH_CHIPMUNK)
    target_include_directories(scree-bench SYSTEM PRIVATE ${SCREE_CHIPMUNK_INCLUDE_DIR})
    target_link_libraries(scree-bench PRIVATE ${SCREE_CHIPMUNK_LIBRARY})
endif()

if(SCREE_BUILD_LEVELS)
    scree_add_optional_bench(levels_bench.cpp SCREE_BENCH_LEVELS)
    target_link_libraries(scree-bench PRIVATE scree::levels ZLIB::ZLIB scree::zstd)
endif()

if(SCREE_BUILD_TESTS)
    add_test(NAME bench.smoke COMMAND scree-bench --smoke --chart=smoke.svg)
endif()

# The C++ row of `./run bench-bindings`.
add_executable(loot_frame bindings/loot_frame.cpp)
scree_configure_target(loot_frame)
target_link_libraries(loot_frame PRIVATE scree_scenes)

# The plans and the C++ row of `./run bench-godot`.
add_executable(godot_scenes bindings/godot_scenes.cpp)
scree_configure_target(godot_scenes)
target_link_libraries(godot_scenes PRIVATE scree_scenes)
