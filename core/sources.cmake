# The core's sources, relative to this folder.
set(SCREE_CORE_SOURCES
    src/bodies/actor_mover.cpp
    src/bodies/body_events.cpp
    src/bodies/body_store.cpp
    src/bodies/cheap_moves.cpp
    src/bodies/clip_velocity.cpp
    src/bodies/platform_mover.cpp
    src/bodies/queries.cpp
    src/bodies/slide.cpp
    src/geometry.cpp
    src/items/arena.cpp
    src/items/chase_pass.cpp
    src/items/exact_flight.cpp
    src/items/flight_pass.cpp
    src/items/item_store.cpp
    src/items/items.cpp
    src/items/journeys.cpp
    src/items/kind.cpp
    src/items/magnets.cpp
    src/items/reading.cpp
    src/items/resting.cpp
    src/items/sleepers.cpp
    src/items/stepping.cpp
    src/items/thread_pool.cpp
    src/items/waking.cpp
    src/items/watch.cpp
    src/kernels/dispatch.cpp
    src/saving/restore.cpp
    src/saving/save.cpp
    src/sweep/overlap.cpp
    src/sweep/ray.cpp
    src/sweep/sweep.cpp
    src/terrain/box_index.cpp
    src/terrain/checks.cpp
    src/terrain/lattice.cpp
    src/terrain/strips.cpp
    src/terrain/terrain.cpp
    src/terrain/tile_grid.cpp
    src/terrain/tile_map.cpp
    src/world.cpp)

# One file per instruction set, each built with its own flags. The preprocessor empties the
# files that the target CPU cannot run.
set(SCREE_KERNEL_ISAS scalar sse2 avx2 avx512 neon)
