# The core's sources, relative to this folder.
set(SCREE_CORE_SOURCES
    src/terrain/checks.cpp
    src/terrain/tile_grid.cpp
    src/terrain/tile_map.cpp)

# One file per instruction set, each built with its own flags. The preprocessor empties the
# files that the target CPU cannot run.
set(SCREE_KERNEL_ISAS)
