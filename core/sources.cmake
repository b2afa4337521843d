# The core's sources, relative to this folder.
set(SCREE_CORE_SOURCES
    src/geometry.cpp
    src/kernels/dispatch.cpp
    src/sweep/overlap.cpp
    src/sweep/ray.cpp
    src/sweep/sweep.cpp
    src/terrain/box_index.cpp
    src/terrain/checks.cpp
    src/terrain/lattice.cpp
    src/terrain/strips.cpp
    src/terrain/terrain.cpp
    src/terrain/tile_grid.cpp
    src/terrain/tile_map.cpp)

# One file per instruction set, each built with its own flags. The preprocessor empties the
# files that the target CPU cannot run.
set(SCREE_KERNEL_ISAS scalar sse2 avx2 avx512 neon)
