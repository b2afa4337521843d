#ifndef SCREE_H
#define SCREE_H

// scree for C99, and for any language that can call C. Each function mirrors the C++ one of the
// same name, whose header gives the whole contract. These rules hold throughout:
//
// - A call that fails returns a negative status, sets scree_last_error() and changes nothing.
//   Only after SCREE_OUT_OF_MEMORY may a step or a batch of moves have been made in part.
// - No pointer may be null, except one for options (a filter, a world's definition), where null
//   means the defaults, and one whose comment allows it.
// - A list comes as `array, capacity, count`. The call writes as many as fit, and sets `*count` to
//   how many there are. If that is more, it returns SCREE_SHORT_ARRAY. A null array of capacity 0
//   only counts, and is no error.
// - Calls that take a const world may run on several threads at once. Any other needs the world
//   to itself.

#include <scree/export.hpp>
#include <scree/scree_types.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this is C.

/// How a call went. Errors are negative.
typedef int32_t scree_status;
enum {
    SCREE_OK = 0,
    SCREE_NONE = 1, ///< No error: an id is stale, or a query found nothing. Nothing was written.
    SCREE_BAD_INPUT = -1,
    SCREE_SHORT_ARRAY = -2,
    SCREE_OUT_OF_MEMORY = -3
};

/// A grid of tiles.
typedef struct scree_tile_map scree_tile_map;
/// A tile map with its items, magnets, bodies and agents.
typedef struct scree_world scree_world;
/// A moment of one world, kept in memory. It may outlive the world.
typedef struct scree_snapshot scree_snapshot;

// NOLINTEND(modernize-use-using)

/// Why this thread's latest failed call failed, in UTF-8. It lasts until the next one fails.
SCREE_API const char* scree_last_error(void);

// ---- Defaults. Pass `sizeof *def`, so that a library of another version can refuse it.

SCREE_API scree_status scree_world_def_init(scree_world_def* def, size_t size);
SCREE_API scree_status scree_material_def_init(scree_material_def* def, size_t size);
SCREE_API scree_status scree_item_kind_def_init(scree_item_kind_def* def, size_t size);
SCREE_API scree_status scree_item_def_init(scree_item_def* def, size_t size);
SCREE_API scree_status scree_item_columns_init(scree_item_columns* def, size_t size);
SCREE_API scree_status scree_magnet_def_init(scree_magnet_def* def, size_t size);
SCREE_API scree_status scree_body_def_init(scree_body_def* def, size_t size);
SCREE_API scree_status scree_move_options_init(scree_move_options* def, size_t size);
SCREE_API scree_status scree_filter_init(scree_filter* def, size_t size);
SCREE_API scree_status scree_body_columns_init(scree_body_columns* def, size_t size);
SCREE_API scree_status scree_blast_options_init(scree_blast_options* def, size_t size);
SCREE_API scree_status scree_reach_init(scree_reach* def, size_t size);
SCREE_API scree_status scree_agent_kind_def_init(scree_agent_kind_def* def, size_t size);
SCREE_API scree_status scree_agent_def_init(scree_agent_def* def, size_t size);
SCREE_API scree_status scree_goal_def_init(scree_goal_def* def, size_t size);

// ---- Geometry, which needs no world

SCREE_API scree_status scree_vec2_length(scree_vec2 vector, float* result);
SCREE_API scree_status scree_vec2_dot(scree_vec2 vector, scree_vec2 other, float* result);
/// Zero stays zero.
SCREE_API scree_status scree_vec2_with_length(scree_vec2 vector, float length, scree_vec2* result);
SCREE_API scree_status scree_box_center(scree_box box, scree_vec2* center);
SCREE_API scree_status scree_overlaps(scree_box a, scree_box b, scree_bool* result);
/// SCREE_NONE when the boxes only touch, or are apart.
SCREE_API scree_status scree_intersection(scree_box a, scree_box b, scree_box* shared);
/// The shortest move that takes `mover` out; zero when apart.
SCREE_API scree_status scree_push_out(scree_box mover, scree_box obstacle, scree_vec2* move);
/// SCREE_NONE unless the motion would make the boxes overlap.
SCREE_API scree_status scree_sweep(scree_box mover, scree_vec2 motion, scree_box obstacle,
                                   scree_hit* hit);
/// `velocity` without the parts that point into what the move hit or ended on.
SCREE_API scree_status scree_clip_velocity(scree_vec2 velocity, const scree_move_result* result,
                                           scree_vec2* clipped);

// ---- Instruction sets

/// Those that this CPU and this build can run, narrowest first.
SCREE_API scree_status scree_supported_isas(scree_isa* isas, size_t capacity, size_t* count);
/// Such as "avx2". The text lasts forever.
SCREE_API const char* scree_isa_name(scree_isa isa);

// ---- Tile maps

/// An empty map. The bounds may start below zero.
SCREE_API scree_status scree_tile_map_create(scree_cell_rect bounds, scree_vec2 tile_size,
                                             scree_tile_map** map);
/// `.` is empty, `#` solid, `=` one-way, and `/` and `\` are slopes. White space parts the rows.
SCREE_API scree_status scree_tile_map_from_text(const char* text, scree_vec2 tile_size,
                                                scree_tile_map** map);
SCREE_API scree_status scree_tile_map_copy(const scree_tile_map* map, scree_tile_map** copy);
/// Null is allowed.
SCREE_API void scree_tile_map_destroy(scree_tile_map* map);

/// Outside the bounds, tiles are empty.
SCREE_API scree_status scree_tile_map_get(const scree_tile_map* map, scree_cell cell,
                                          scree_tile* tile);
SCREE_API scree_status scree_tile_map_set(scree_tile_map* map, scree_cell cell, scree_tile tile);
SCREE_API scree_status scree_tile_map_fill(scree_tile_map* map, scree_cell_rect cells,
                                           scree_tile tile);
SCREE_API scree_status scree_tile_map_bounds(const scree_tile_map* map, scree_cell_rect* bounds);
SCREE_API scree_status scree_tile_map_tile_size(const scree_tile_map* map, scree_vec2* size);
SCREE_API scree_status scree_tile_map_cell_at(const scree_tile_map* map, scree_vec2 point,
                                              scree_cell* cell);
SCREE_API scree_status scree_tile_map_cells_in(const scree_tile_map* map, scree_box box,
                                               scree_cell_rect* cells);
SCREE_API scree_status scree_tile_map_box_of(const scree_tile_map* map, scree_cell cell,
                                             scree_box* box);
SCREE_API scree_status scree_tile_map_equals(const scree_tile_map* map, const scree_tile_map* other,
                                             scree_bool* result);

// ---- Worlds

/// It copies the map.
SCREE_API scree_status scree_world_create(const scree_tile_map* tiles, const scree_world_def* def,
                                          scree_world** world);
/// Null is allowed.
SCREE_API void scree_world_destroy(scree_world* world);

SCREE_API scree_status scree_world_isa(const scree_world* world, scree_isa* isa);
/// All that the world reaches. Reading this area gives every item.
SCREE_API scree_status scree_world_extent(const scree_world* world, scree_box* extent);
SCREE_API scree_status scree_world_gravity(const scree_world* world, scree_vec2* gravity);
SCREE_API scree_status scree_world_set_gravity(scree_world* world, scree_vec2 gravity);

/// The map is borrowed: it lasts as long as the world, and follows every change to the tiles.
SCREE_API scree_status scree_world_tiles(const scree_world* world, const scree_tile_map** tiles);
SCREE_API scree_status scree_world_set_tile(scree_world* world, scree_cell cell, scree_tile tile);
SCREE_API scree_status scree_world_fill_tiles(scree_world* world, scree_cell_rect cells,
                                              scree_tile tile);
/// One tile for each cell, row by row.
SCREE_API scree_status scree_world_set_tiles(scree_world* world, scree_cell_rect cells,
                                             const scree_tile* tiles, size_t count);
SCREE_API scree_status scree_world_set_material(scree_world* world, uint8_t tag,
                                                const scree_material_def* def);
/// Like every definition that a call fills, `def` must have been through its `_init`.
SCREE_API scree_status scree_world_material(const scree_world* world, uint8_t tag,
                                            scree_material_def* def);
/// Moves everything by whole tiles, and keeps the bounds.
SCREE_API scree_status scree_world_scroll(scree_world* world, scree_cell by);

/// Ends the frame: advances agents and then items by `dt` (0 to 10 seconds), samples sensors, and
/// publishes events.
SCREE_API scree_status scree_world_step(scree_world* world, float dt);

// What the last step published. Reading a list does not empty it.
SCREE_API scree_status scree_world_item_events(const scree_world* world, scree_item_event* events,
                                               size_t capacity, size_t* count);
SCREE_API scree_status scree_world_body_events(const scree_world* world, scree_body_event* events,
                                               size_t capacity, size_t* count);
SCREE_API scree_status scree_world_item_hits(const scree_world* world, scree_item_hit* hits,
                                             size_t capacity, size_t* count);

// ---- Items and magnets. A call that takes an id returns SCREE_NONE if that is stale.

SCREE_API scree_status scree_world_add_item_kind(scree_world* world, const scree_item_kind_def* def,
                                                 scree_item_kind_id* id);
SCREE_API scree_status scree_world_item_kind(const scree_world* world, scree_item_kind_id id,
                                             scree_item_kind_def* def);
/// `id` may be null.
SCREE_API scree_status scree_world_add_item(scree_world* world, const scree_item_def* def,
                                            scree_item_id* id);
/// Adds all or none. `ids` is as long as `defs`, or null with an `id_count` of 0.
SCREE_API scree_status scree_world_add_items(scree_world* world, const scree_item_def* defs,
                                             size_t count, scree_item_id* ids, size_t id_count);
SCREE_API scree_status scree_world_item(const scree_world* world, scree_item_id id,
                                        scree_item_state* state);
/// Wakes the item and ends its chase.
SCREE_API scree_status scree_world_set_item(scree_world* world, scree_item_id id,
                                            const scree_item_def* def);
/// Wakes them and ends their chases. The arrays are of one length, and stale ids are skipped.
SCREE_API scree_status scree_world_set_item_velocities(scree_world* world, const scree_item_id* ids,
                                                       size_t count, const scree_vec2* velocities,
                                                       size_t velocity_count);
SCREE_API scree_status scree_world_set_item_user_data(scree_world* world, scree_item_id id,
                                                      uint64_t user_data);
SCREE_API scree_status scree_world_remove_item(scree_world* world, scree_item_id id);
/// A chasing item drops, and ignores that magnet for `seconds`. SCREE_NONE if it chases nothing.
SCREE_API scree_status scree_world_release_item(scree_world* world, scree_item_id id,
                                                float seconds);
/// Adds `speed`, straight away from `center`, to each free item within `radius`.
SCREE_API scree_status scree_world_blast_items(scree_world* world, scree_vec2 center, float radius,
                                               float speed);
/// The same for some of them.
SCREE_API scree_status scree_world_blast_items_with(scree_world* world, scree_vec2 center,
                                                    float radius, float speed,
                                                    const scree_blast_options* options);
SCREE_API scree_status scree_world_item_count(const scree_world* world, size_t* count);
SCREE_API scree_status scree_world_awake_item_count(const scree_world* world, size_t* count);
/// Lists the items that overlap `area`, in no order, `alpha` (0 to 1) of the way through the last
/// step.
SCREE_API scree_status scree_world_read_items(const scree_world* world, scree_box area,
                                              const scree_item_columns* columns, float alpha,
                                              size_t* count);
/// The same for those on some layers.
SCREE_API scree_status scree_world_read_items_on(const scree_world* world, scree_box area,
                                                 const scree_item_columns* columns, float alpha,
                                                 scree_layers layers, size_t* count);

SCREE_API scree_status scree_world_add_magnet(scree_world* world, const scree_magnet_def* def,
                                              scree_magnet_id* id);
SCREE_API scree_status scree_world_magnet(const scree_world* world, scree_magnet_id id,
                                          scree_magnet_def* def);
SCREE_API scree_status scree_world_set_magnet(scree_world* world, scree_magnet_id id,
                                              const scree_magnet_def* def);
SCREE_API scree_status scree_world_set_magnet_center(scree_world* world, scree_magnet_id id,
                                                     scree_vec2 center);
SCREE_API scree_status scree_world_remove_magnet(scree_world* world, scree_magnet_id id);

// ---- Bodies. A stale id gives SCREE_NONE, but is an error in a move.

SCREE_API scree_status scree_world_add_body(scree_world* world, const scree_body_def* def,
                                            scree_body_id* id);
SCREE_API scree_status scree_world_body(const scree_world* world, scree_body_id id,
                                        scree_body_def* def);
/// Teleports, resizes, or changes type or layers. It carries and pushes nothing. Not for an agent.
SCREE_API scree_status scree_world_set_body(scree_world* world, scree_body_id id,
                                            const scree_body_def* def);
SCREE_API scree_status scree_world_set_body_user_data(scree_world* world, scree_body_id id,
                                                      uint64_t user_data);
SCREE_API scree_status scree_world_remove_body(scree_world* world, scree_body_id id);
/// Moves a body now, by a distance. Only an actor can be stopped. `result` may be null.
SCREE_API scree_status scree_world_move_body(scree_world* world, scree_body_id id,
                                             scree_vec2 motion, const scree_move_options* options,
                                             scree_move_result* result);
/// The same for each in order, but faster. The arrays are of one length; `places` may be null.
SCREE_API scree_status scree_world_move_bodies(scree_world* world, const scree_body_id* ids,
                                               size_t count, const scree_vec2* motions,
                                               size_t motion_count, scree_body_place* places,
                                               size_t place_count,
                                               const scree_move_options* options);
/// Overlapping actors on `layers` push each other apart, by up to `max_push`.
SCREE_API scree_status scree_world_separate_bodies(scree_world* world, scree_layers layers,
                                                   float max_push);

// ---- Agents and goals. A stale id gives SCREE_NONE, and is skipped in a batch.

SCREE_API scree_status scree_world_add_agent_kind(scree_world* world,
                                                  const scree_agent_kind_def* def,
                                                  scree_agent_kind_id* id);
SCREE_API scree_status scree_world_agent_kind(const scree_world* world, scree_agent_kind_id id,
                                              scree_agent_kind_def* def);
/// It is a body too, so `scree_world_remove_body` ends it. `id` may be null.
SCREE_API scree_status scree_world_add_agent(scree_world* world, const scree_agent_def* def,
                                             scree_body_id* id);
/// Adds all or none. `ids` is as long as `defs`, or null with an `id_count` of 0.
SCREE_API scree_status scree_world_add_agents(scree_world* world, const scree_agent_def* defs,
                                              size_t count, scree_body_id* ids, size_t id_count);
/// SCREE_NONE also for a body that is no agent.
SCREE_API scree_status scree_world_agent(const scree_world* world, scree_body_id id,
                                         scree_agent_state* state);
/// A body that is no agent is an error, here and in the next two.
SCREE_API scree_status scree_world_set_agent(scree_world* world, scree_body_id id,
                                             const scree_agent_def* def);
/// Gives each its heading, and ends its goal. The arrays are of one length, here and in the next.
SCREE_API scree_status scree_world_steer_agents(scree_world* world, const scree_body_id* ids,
                                                size_t count, const scree_vec2* headings,
                                                size_t heading_count);
/// Adds to each one's velocity: knock-back, or a jump.
SCREE_API scree_status scree_world_push_agents(scree_world* world, const scree_body_id* ids,
                                               size_t count, const scree_vec2* velocities,
                                               size_t velocity_count);

SCREE_API scree_status scree_world_add_goal(scree_world* world, const scree_goal_def* def,
                                            scree_goal_id* id);
SCREE_API scree_status scree_world_set_goal_center(scree_world* world, scree_goal_id id,
                                                   scree_vec2 center);
/// Its agents are left with no goal and no heading.
SCREE_API scree_status scree_world_remove_goal(scree_world* world, scree_goal_id id);

// ---- Queries. The first three return SCREE_NONE when they find nothing.

SCREE_API scree_status scree_world_cast_ray(const scree_world* world, scree_vec2 from,
                                            scree_vec2 motion, const scree_filter* filter,
                                            scree_cast_hit* hit);
SCREE_API scree_status scree_world_cast_box(const scree_world* world, scree_box box,
                                            scree_vec2 motion, const scree_filter* filter,
                                            scree_cast_hit* hit);
/// Measures to a box's nearest point, through walls.
SCREE_API scree_status scree_world_nearest_body(const scree_world* world, scree_vec2 from,
                                                float range, const scree_filter* filter,
                                                scree_body_id* id);
/// Whether `box` overlaps nothing that the filter sees.
SCREE_API scree_status scree_world_is_free(const scree_world* world, scree_box box,
                                           const scree_filter* filter, scree_bool* result);
/// Whether `box` overlaps a cell with that tag, or lies against a filled one.
SCREE_API scree_status scree_world_touches(const scree_world* world, scree_box box, uint8_t tag,
                                           scree_bool* result);
/// C++'s `for_each_hit`: lists every body that a cast meets, in order, then the tile that ends it.
SCREE_API scree_status scree_world_cast_all(const scree_world* world, scree_box box,
                                            scree_vec2 motion, const scree_filter* filter,
                                            scree_cast_hit* hits, size_t capacity, size_t* count);
/// C++'s `for_each_body`: lists the bodies that overlap `area`, oldest first.
SCREE_API scree_status scree_world_bodies_in(const scree_world* world, scree_box area,
                                             const scree_filter* filter, scree_body_id* ids,
                                             size_t capacity, size_t* count);
/// Lists the bodies that overlap `area`, in no order. Agents are `alpha` (0 to 1) of the way
/// through the last step.
SCREE_API scree_status scree_world_read_bodies(const scree_world* world, scree_box area,
                                               const scree_body_columns* columns, float alpha,
                                               const scree_filter* filter, size_t* count);
/// Writes the nearest bodies within reach, in order, and on a tie the oldest first. Unlike a list,
/// it looks for no more than fit: `*count` is how many it wrote, and no array is too short.
SCREE_API scree_status scree_world_find_bodies(const scree_world* world, const scree_reach* reach,
                                               const scree_body_columns* columns,
                                               const scree_filter* filter, size_t* count);

// ---- Saving and rollback

/// A digest of all that decides the world's future. It is the same in every language.
SCREE_API scree_status scree_world_state_hash(const scree_world* world, uint64_t* hash);
/// Lists the bytes of a save, which every later version opens, in any language.
SCREE_API scree_status scree_world_save(const scree_world* world, uint8_t* bytes, size_t capacity,
                                        size_t* count);
SCREE_API scree_status scree_world_restore(scree_world* world, const uint8_t* bytes, size_t count);

/// An empty snapshot.
SCREE_API scree_status scree_snapshot_create(scree_snapshot** snapshot);
/// Null is allowed.
SCREE_API void scree_snapshot_destroy(scree_snapshot* snapshot);
/// It reuses the snapshot's memory.
SCREE_API scree_status scree_world_take_snapshot(scree_world* world, scree_snapshot* snapshot);
SCREE_API scree_status scree_world_rewind(scree_world* world, const scree_snapshot* snapshot);

#ifdef __cplusplus
}
#endif

#endif
