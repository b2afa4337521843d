# The plain code that scree is measured against, in the benchmarks and in the demo. Not installed.
add_library(scree_references STATIC
    flow_field.cpp huge_pages.cpp plain_barrage.cpp plain_cavern.cpp plain_dungeon.cpp
    plain_grid.cpp plain_level.cpp plain_loot.cpp references.cpp targets.cpp)
target_include_directories(scree_references PUBLIC ..)
target_link_libraries(scree_references PUBLIC scree_scenes)
scree_configure_target(scree_references)
scree_build_as_one_unit(scree_references)
