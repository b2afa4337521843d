# The scenes that the benchmarks, the demo and the tests share. Not installed.
add_library(scree_scenes STATIC
    src/actors.cpp src/barrage.cpp src/cave.cpp src/cavern.cpp src/dungeon.cpp src/dungeon_plan.cpp
    src/horde.cpp src/ingredients.cpp src/random.cpp src/scene.cpp)
target_include_directories(scree_scenes PUBLIC include)
target_link_libraries(scree_scenes PUBLIC scree::scree)
scree_configure_target(scree_scenes)
scree_build_as_one_unit(scree_scenes)
