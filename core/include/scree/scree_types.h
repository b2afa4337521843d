#ifndef SCREE_TYPES_H
#define SCREE_TYPES_H

// The values of the C API, which <scree/scree.h> includes. Each mirrors the C++ type of the same
// name. The declarations for JavaScript and C# are generated from these, comments included.
//
// A struct that starts with `struct_size` is a definition: fill it with its `_init` function, then
// change what you need. Build a program with the headers of the library that it runs with.
// A field `has_x` says whether the field `x` is set. Leave `padding` and `internal` fields alone.

#include <math.h>
#include <stdint.h>

// NOLINTBEGIN(modernize-use-using): this is C.

/// No limit, for a time, a range or a fall speed.
#define SCREE_FOREVER INFINITY
#define SCREE_ALL_LAYERS 0xFFFFFFFFU

/// Zero is false, and anything else true.
typedef uint8_t scree_bool;

/// A bit set that says who meets whom.
typedef uint32_t scree_layers;

/// Names an item in one world. Zero is none.
typedef uint64_t scree_item_id;
/// Names a kind of item in one world. Zero is the default kind.
typedef uint32_t scree_item_kind_id;
/// Names a magnet in one world. Zero is none.
typedef uint64_t scree_magnet_id;
/// Names a body in one world. Zero is none.
typedef uint64_t scree_body_id;
/// Names a kind of agent in one world. Zero is the default kind.
typedef uint32_t scree_agent_kind_id;
/// Names a goal in one world. Zero is none.
typedef uint64_t scree_goal_id;

// ---- Geometry

/// A point or a direction in the game's own units, those of the tile size. y points down.
typedef struct scree_vec2 {
    float x;
    float y;
} scree_vec2;

/// An axis-aligned box: its top-left corner and a positive size. Touching is not overlapping.
typedef struct scree_box {
    scree_vec2 position;
    scree_vec2 size;
} scree_box;

/// A place in the tile grid.
typedef struct scree_cell {
    int32_t column;
    int32_t row;
} scree_cell;

/// A rectangle of cells, with `first` at the top left.
typedef struct scree_cell_rect {
    scree_cell first;
    int32_t width;
    int32_t height;
} scree_cell_rect;

/// Where a moving box first meets another.
typedef struct scree_hit {
    float fraction;    ///< The share of the motion that was free, from 0 to 1.
    scree_vec2 normal; ///< Of unit length, pointing out of the obstacle.
    scree_vec2 point;  ///< The middle of the shared edge.
} scree_hit;

// ---- Tiles

/// What fills a cell.
typedef uint8_t scree_tile_shape;
enum {
    SCREE_TILE_SHAPE_EMPTY,
    SCREE_TILE_SHAPE_SOLID,
    SCREE_TILE_SHAPE_ONE_WAY,        ///< Stops only what comes down on the cell's top.
    SCREE_TILE_SHAPE_FLOOR,          ///< Filled from the bottom up to its two heights.
    SCREE_TILE_SHAPE_CEILING,        ///< Filled from the top down.
    SCREE_TILE_SHAPE_ONE_WAY_BOTTOM, ///< Stops only what rises into the cell.
    SCREE_TILE_SHAPE_ONE_WAY_LEFT,   ///< Stops only what would enter the cell from its left.
    SCREE_TILE_SHAPE_ONE_WAY_RIGHT   ///< Stops only what would enter the cell from its right.
};

/// One cell's shape and tag. Only a floor or a ceiling needs its heights set.
typedef struct scree_tile {
    scree_tile_shape shape;
    uint8_t tag; ///< The game's own meaning, and the number of the tile's material.
    uint8_t padding[2];
    float left_height; ///< The filled share of the cell at each side, from 0 to 1.
    float right_height;
} scree_tile;

/// The physics of the tiles with one tag. The default is a plain wall, or plain air.
typedef struct scree_material_def {
    uint32_t struct_size;
    scree_layers blocks;  ///< A filled tile stops only what is on these layers.
    scree_layers affects; ///< The rest applies to the free items and the agents on these layers.
    scree_bool has_friction;
    scree_bool has_bounce;
    scree_bool destroys; ///< Ends an item that touches it or enters it.
    uint8_t padding[1];
    float friction;      ///< If set, replaces the kind's on its surface.
    float bounce;        ///< If set, replaces the kind's on its surface.
    float surface_speed; ///< Carries what lies on it along x: a belt.
    float density;       ///< In its cell, gravity is scaled by 1 - this / the kind's density.
    float drag;          ///< In its cell, velocity nears `flow` as exp(-drag * seconds).
    scree_vec2 flow;
} scree_material_def;

// ---- Worlds

/// An instruction set for the kernels. All of them give the same bits.
typedef uint8_t scree_isa;
enum {
    SCREE_ISA_SCALAR,
    SCREE_ISA_SSE2,
    SCREE_ISA_AVX2,
    SCREE_ISA_AVX512,
    SCREE_ISA_NEON,
    SCREE_ISA_WASM
};

/// How a world starts.
typedef struct scree_world_def {
    uint32_t struct_size;
    scree_vec2 gravity; ///< On items and agents, in units a second squared.
    scree_bool has_isa;
    scree_isa isa; ///< Unless set, the widest that is supported.
    uint8_t padding[2];
    int32_t threads; ///< For steps and large batches, the caller's included: 1 to 256.
} scree_world_def;

// ---- Items

/// What becomes of an item that runs into a tile or a platform.
typedef uint8_t scree_impact;
enum {
    SCREE_IMPACT_IGNORE, ///< It bounces, slides or stops, as its kind says, with no hit.
    SCREE_IMPACT_REPORT, ///< The same, with a hit for each impact.
    SCREE_IMPACT_END,    ///< It gives a hit, and ends there.
    SCREE_IMPACT_STICK   ///< It gives a hit, and sleeps there until what holds it goes.
};

/// What a group of items shares. Lengths are in the map's units, and times in seconds.
typedef struct scree_item_kind_def {
    uint32_t struct_size;
    scree_vec2 size;      ///< At most 8 tiles a side.
    float gravity_scale;  ///< Zero floats, and a negative one rises.
    float max_fall_speed; ///< Caps the speed along gravity. May be infinite.
    float bounce;         ///< The share of speed into a surface that comes back, 0 to 1.
    float friction;       ///< The share of sliding speed lost a second. At 1 it never slides.
    float drag;           ///< Speed decays as exp(-drag * seconds).
    float lifetime;       ///< From being added until it expires. May be infinite.
    float pickup_delay;   ///< Magnets ignore it for this long after it is added.
    scree_layers layers;  ///< What magnets and materials select it by.
    scree_layers hits;    ///< While awake, it hits the actors, agents and sensors on these.
    int32_t pierce;       ///< How many of those it passes, 0 to 255. It ends at the next.
    scree_impact on_terrain;
    scree_bool bounces_off_bodies; ///< Those in `hits`, by `bounce`. It then never ends at one.
    scree_bool ghost;              ///< It passes through tiles.
    uint8_t padding[1];
    float density;      ///< It floats in a material of greater density. May be infinite.
    float acceleration; ///< Along its velocity. A negative one slows it to a stop.
    float max_speed;    ///< Caps its speed in any direction. May be infinite.
    float turn_rate;    ///< Radians a second, clockwise on the screen. If it homes, the most.
    float homing_range; ///< It turns towards the nearest body this near that it may still hit.
    float rehit_after;  ///< Until it can hit the same body again. May be infinite.
    scree_layers collides_with; ///< The platforms that stop it.
} scree_item_kind_def;

/// One item to add.
typedef struct scree_item_def {
    uint32_t struct_size;
    scree_vec2 center;
    scree_vec2 velocity; ///< Units a second.
    scree_item_kind_id kind;
    uint64_t user_data;
} scree_item_def;

/// One item as it is now.
typedef struct scree_item_state {
    scree_vec2 center;
    scree_vec2 velocity;
    scree_item_kind_id kind;
    scree_bool asleep;
    uint8_t padding[3];
    uint64_t user_data;
    scree_magnet_id chasing; ///< None when it is free.
} scree_item_state;

/// The game's own arrays, for reading items into. A null one is left out.
typedef struct scree_item_columns {
    uint32_t struct_size;
    uint32_t capacity; ///< How many items each array has room for.
    scree_vec2* centers;
    scree_vec2* velocities;
    scree_item_kind_id* kinds;
    scree_item_id* ids;
    uint64_t* user_data;
} scree_item_columns;

/// Every type but `arrived` is the item's end.
typedef uint8_t scree_item_event_type;
enum {
    SCREE_ITEM_EVENT_TYPE_COLLECTED,
    SCREE_ITEM_EVENT_TYPE_ARRIVED,
    SCREE_ITEM_EVENT_TYPE_EXPIRED,
    SCREE_ITEM_EVENT_TYPE_BURIED,
    SCREE_ITEM_EVENT_TYPE_LEFT_MAP,
    SCREE_ITEM_EVENT_TYPE_HIT,
    SCREE_ITEM_EVENT_TYPE_DESTROYED
};

/// An item ended, or arrived at a magnet that does not collect.
typedef struct scree_item_event {
    scree_item_event_type type;
    uint8_t padding[3];
    scree_item_kind_id kind;
    scree_item_id item; ///< Stale if the item has ended.
    uint64_t user_data;
    scree_vec2 center;
    scree_magnet_id magnet; ///< Set when it was collected or has arrived.
} scree_item_event;

/// An item met a body that its kind hits, or terrain that it reports.
typedef struct scree_item_hit {
    scree_item_id item; ///< Stale if the item has ended.
    scree_item_kind_id kind;
    uint8_t padding[4];
    uint64_t user_data;
    scree_vec2 center;   ///< Of the item, at that moment.
    scree_vec2 velocity; ///< Just before it.
    scree_vec2 normal;   ///< Out of what it hit, or zero if it started inside that.
    scree_body_id body;  ///< None for a tile.
    scree_cell cell;     ///< Set for a tile.
    uint64_t body_user_data;
} scree_item_hit;

/// Which items a blast throws.
typedef struct scree_blast_options {
    uint32_t struct_size;
    scree_layers layers;
    scree_bool in_sight; ///< Leaves out those whose center a tile or a solid hides.
    uint8_t padding[3];
} scree_blast_options;

/// Pulls items in and picks them up. Ranges are center to center, inclusive, and may be infinite.
typedef struct scree_magnet_def {
    uint32_t struct_size;
    scree_vec2 center;
    float pull_range;      ///< An item this near starts to chase. Loot passes through walls.
    float pickup_range;    ///< An item this near is collected, even beyond the pull.
    float speed;           ///< Of the chase, in units a second.
    float release_range;   ///< A chaser left further behind drops. Also caps the pull.
    scree_layers attracts; ///< With all layers, it leaves alone kinds that hit or end at terrain.
    scree_bool collects;   ///< False: the item arrives and is held, and the game decides.
    uint8_t padding[3];
} scree_magnet_def;

// ---- Bodies

/// What stops a body, and what it stops.
typedef uint8_t scree_body_type;
enum {
    SCREE_BODY_TYPE_ACTOR,   ///< Stopped by tiles, and by the bodies that it collides with.
    SCREE_BODY_TYPE_SOLID,   ///< Goes where it is told, carries, pushes, and stops items.
    SCREE_BODY_TYPE_ONE_WAY, ///< A solid of which only the top counts, and only from above.
    SCREE_BODY_TYPE_SENSOR   ///< Stops nothing, and reports the actors that overlap it.
};

/// Which way an actor stands. That decides what it snaps to, steps on and rides.
typedef uint8_t scree_footing;
enum {
    SCREE_FOOTING_DOWN, ///< On floors, as in a platformer.
    SCREE_FOOTING_UP,   ///< On ceilings, which then count as its floor.
    SCREE_FOOTING_NONE  ///< For top-down games: all directions are alike.
};

/// An actor, a platform or a sensor.
typedef struct scree_body_def {
    uint32_t struct_size;
    scree_box box;
    scree_body_type type;
    scree_footing footing; ///< Of an actor.
    scree_bool swept;      ///< Of a sensor: it also sees an actor that crosses it within a frame.
    uint8_t padding[1];
    scree_layers layers;        ///< What it is.
    scree_layers collides_with; ///< What stops an actor, or what a sensor sees.
    uint64_t user_data;
} scree_body_def;

/// How a move finds what is in its way.
typedef uint8_t scree_method;
enum {
    SCREE_METHOD_SWEEP,    ///< Exact: nothing passes through a wall, however fast.
    SCREE_METHOD_PUSH_OUT, ///< Moves, then leaves each overlap along its shallower axis.
    SCREE_METHOD_CANCEL    ///< Drops the whole move if it would end in overlap.
};

/// What a move does when it hits.
typedef uint8_t scree_response;
enum {
    SCREE_RESPONSE_SLIDE, ///< Goes on along what it hits.
    SCREE_RESPONSE_STOP   ///< Ends at the first hit.
};

/// For an actor's move. The three distances are the largest allowed, and need the sweep method.
typedef struct scree_move_options {
    uint32_t struct_size;
    scree_method method;
    scree_response response;
    scree_bool drop_through;   ///< Ignores the one-way surfaces that the feet start on.
    scree_bool ignore_one_way; ///< Ignores every one-way surface, until its next move.
    float floor_snap;    ///< Follows a step down, if it stood on a floor and is not moving up.
    float step_up;       ///< Climbs a ledge that it walks into.
    float corner_nudge;  ///< Shifts around a ceiling's corner, or into a gap in a wall.
    scree_layers pushes; ///< Actors on these layers give way to it, and ride on it.
    float max_slope;     ///< Rise over run. A steeper floor is a wall, and it slides down that.
} scree_move_options;

/// A surface that an actor met.
typedef struct scree_contact {
    float fraction;     ///< How much of the move had passed, from 0 to 1.
    scree_vec2 normal;  ///< Of unit length, pointing out of the surface.
    scree_vec2 point;   ///< The middle of the shared edge, or the corner on a slope.
    scree_tile tile;    ///< Set for a tile.
    scree_cell cell;    ///< Set for a tile.
    scree_body_id body; ///< None for a tile, and for the edge of the world.
} scree_contact;

/// The first 8 surfaces that a move hit, in order.
typedef struct scree_contacts {
    uint32_t count;
    uint8_t internal_footing;
    uint8_t internal_soft_sides;
    uint8_t padding[2];
    scree_vec2 internal_diagonal;
    scree_contact list[8]; ///< Only the first `count` are set.
} scree_contacts;

/// Where a move ended. The four flags mean touching there, also for zero motion.
typedef struct scree_move_result {
    scree_box box;
    scree_bool on_floor;
    scree_bool on_ceiling;
    scree_bool on_left_wall;
    scree_bool on_right_wall;
    scree_bool crushed; ///< A solid has trapped it, directly or through others, and still does.
    uint8_t padding[3];
    scree_contact floor; ///< When it is on a floor: the surface under most of its width.
    scree_contacts contacts;
} scree_move_result;

/// Where one of many moves ended: the position and the flags of its result.
typedef struct scree_body_place {
    scree_vec2 position;
    scree_bool on_floor;
    scree_bool on_ceiling;
    scree_bool on_left_wall;
    scree_bool on_right_wall;
} scree_body_place;

/// What happened to an actor.
typedef uint8_t scree_body_event_type;
enum { SCREE_BODY_EVENT_TYPE_CRUSHED, SCREE_BODY_EVENT_TYPE_ENTERED, SCREE_BODY_EVENT_TYPE_EXITED };

/// An actor was crushed, or entered or left a sensor.
typedef struct scree_body_event {
    scree_body_event_type type;
    uint8_t padding[7];
    scree_body_id body;  ///< The actor.
    scree_body_id other; ///< The crusher or the sensor. After an exit, either id may be stale.
} scree_body_event;

/// What a query sees. Actors and solids count whenever their layers match.
typedef struct scree_filter {
    uint32_t struct_size;
    scree_layers layers; ///< Of bodies; tiles have none.
    scree_body_id ignore;
    scree_bool tiles;
    scree_bool one_way; ///< Casts meet the side that stops; overlap tests, the whole cell or box.
    scree_bool sensors;
    uint8_t padding[1];
    scree_layers own_layers; ///< Matched against what each tile's material blocks.
} scree_filter;

/// What a cast met. One that starts inside something hits it at 0, with a zero normal.
typedef struct scree_cast_hit {
    float fraction;
    scree_vec2 normal;
    scree_vec2 point;
    uint8_t padding[4];
    scree_body_id body; ///< None for a tile.
    scree_cell cell;    ///< Set for a tile.
} scree_cast_hit;

/// The game's own arrays, for reading bodies into. A null one is left out.
typedef struct scree_body_columns {
    uint32_t struct_size;
    uint32_t capacity; ///< How many bodies each array has room for.
    scree_vec2* centers;
    scree_vec2* velocities; ///< Zero for a body that is no agent.
    scree_body_id* ids;
    scree_agent_kind_id* kinds; ///< Zero for a body that is no agent.
    uint64_t* user_data;
    uint8_t* tags; ///< Of the cell at its center.
} scree_body_columns;

/// Where to look for bodies.
typedef struct scree_reach {
    uint32_t struct_size;
    scree_vec2 center;
    float range;         ///< To the nearest point of a box. Inclusive, and may be infinite.
    scree_bool in_sight; ///< Leaves out the bodies whose center a tile or a solid hides.
    uint8_t padding[3];
} scree_reach;

// ---- Agents

/// What a group of agents shares. An agent is an actor that the world's step moves.
typedef struct scree_agent_kind_def {
    uint32_t struct_size;
    scree_vec2 size;       ///< At most 8 tiles a side.
    scree_footing footing; ///< With one, it falls, and is steered along x only.
    scree_bool ghost;      ///< It passes through tiles.
    scree_bool has_mass;
    scree_bool turns_at_ledges; ///< With a footing. With a goal too, it waits at them.
    float speed;
    float acceleration; ///< How fast its velocity nears the wanted one. May be infinite.
    scree_layers layers;
    scree_layers collides_with; ///< The platforms and plain actors that stop it.
    scree_layers crowds_with;   ///< Two are kept apart if each names a layer of the other.
    float mass;           ///< Unless set, its area. The lighter gives way more. May be infinite.
    float stop_range;     ///< It stops with its center this near to its goal.
    float gravity_scale;  ///< With a footing. One that hangs falls upwards, whatever the sign.
    float max_fall_speed; ///< With a footing. May be infinite.
    float density;        ///< With a footing, it floats in a material of greater density.
    float step_up;        ///< With a footing, it climbs a ledge this high.
    float jump_speed;     ///< With a footing, it jumps when a wall stops it.
} scree_agent_kind_def;

/// One agent to add.
typedef struct scree_agent_def {
    uint32_t struct_size;
    scree_vec2 center;
    scree_vec2 velocity; ///< Units a second.
    scree_agent_kind_id kind;
    scree_goal_id goal;
    scree_vec2 heading; ///< With no goal it wants this, cut to a length of 1, times its speed.
    uint64_t user_data;
} scree_agent_def;

/// One agent as it is now. The four flags tell what it touched where its last move ended.
typedef struct scree_agent_state {
    scree_vec2 center;
    scree_vec2 velocity;
    scree_agent_kind_id kind;
    scree_bool on_floor;
    scree_bool on_ceiling;
    scree_bool on_left_wall;
    scree_bool on_right_wall;
    scree_goal_id goal;
    scree_vec2 heading;
    uint64_t user_data;
} scree_agent_state;

/// A place that agents head for.
typedef struct scree_goal_def {
    uint32_t struct_size;
    scree_vec2 center;
    float path_range; ///< Agents this near find a way round walls, within that circle.
} scree_goal_def;

// NOLINTEND(modernize-use-using)

#endif
