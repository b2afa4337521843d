#ifndef SCREE_LEVELS_H
#define SCREE_LEVELS_H

// The level loader for C, in the library scree::levels. <scree/levels.hpp> gives the whole
// contract, and <scree/scree.h> the rules for every call. All text is UTF-8.
//
// A level and all that it points to are read-only, and last until scree_level_destroy. Its lists
// hold pointers, so that later versions can add fields to what they point to.

#include <scree/levels_export.hpp>
#include <scree/scree.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this is C.

/// An editor's custom value, as text: "true", "3", "0.5". Lists and records are JSON.
typedef struct scree_property {
    const char* name;
    const char* value;
} scree_property;

/// What the file says of a tile.
typedef struct scree_source_tile {
    const char* name;    ///< Tiled's class, LDtk's value name, a CSV's word, or the character.
    const char* tileset; ///< Empty where there is none.
    const char* layer;   ///< Empty in a CSV or text grid.
    const scree_property* properties; ///< Sorted by name.
    uint32_t property_count;
    int32_t id;      ///< Within its tileset; or an IntGrid's value, a CSV's number, the character.
    scree_tile tile; ///< What the cell becomes unless it is classified.
    scree_bool flipped_diagonally;
    scree_bool flipped_horizontally;
    scree_bool flipped_vertically;
    uint8_t padding[1];
} scree_source_tile;

/// An object or entity that is not collision: a spawn point, a door, a coin.
typedef struct scree_marker {
    const char* name;
    const char* class_name;
    const char* layer;
    const char* id;                   ///< Tiled's object id as text, or LDtk's iid.
    const scree_property* properties; ///< Sorted by name.
    const scree_vec2* points;         ///< The corners of a polygon or polyline.
    uint32_t property_count;
    uint32_t point_count;
    scree_box box; ///< A point has no size.
} scree_marker;

/// A file in memory.
typedef struct scree_level_file {
    const char* path;     ///< As C++'s `read_file` gets it.
    const uint8_t* bytes; ///< May be null for an empty file, or for one past the limit of 128 MiB.
    uint64_t size;
    scree_bool is_missing;    ///< Answers a wanted file that does not exist.
    scree_bool is_unreadable; ///< Or one that is locked, or to which access is denied.
    uint8_t padding[6];
} scree_level_file;

/// Null or empty text means the default.
typedef struct scree_level_options {
    uint32_t struct_size;
    scree_bool has_tile_size;
    scree_bool has_csv_empty;
    /// The game decides the tiles, with no callback. Load once to get the level's `source_tiles`,
    /// then again with `classified` holding what each of those becomes, in the same order.
    scree_bool classify;
    /// The game fetches the files on demand, with no callback. A load that needs some which `files`
    /// lacks gives a level of nothing but `wanted_files`. Add those to `files`, and load again.
    scree_bool asks_for_files;
    scree_vec2 tile_size; ///< Replaces the file's cell size.
    int32_t csv_empty;    ///< The number that means an empty cell in a CSV.
    uint32_t classified_count;
    const scree_tile* classified;
    const char* layer;         ///< The collision layers, joined by commas.
    const char* one_way_layer; ///< Layers whose tiles and objects are one-way.
    const char* level;         ///< An LDtk level's name or iid.
    /// With any of these, or with `asks_for_files`, the disk is not read. A Tiled project or world
    /// among them is found without `project_files`.
    const scree_level_file* files;
    const char* const* project_files; ///< The .tiled-project and .world files to look in.
    uint32_t file_count;
    uint32_t project_file_count;
    scree_bool has_project_files; ///< Needed only to say that there are none.
    uint8_t padding[7];
} scree_level_options;

typedef struct scree_level {
    const scree_tile_map* tiles;
    const scree_body_def* const* boxes; ///< Solid and one-way bodies, to add to the world.
    const scree_marker* const* markers;
    const char* const* warnings;                  ///< What was guessed, changed or left out.
    const scree_source_tile* const* source_tiles; ///< Listed only with the option `classify`.
    uint32_t box_count;
    uint32_t marker_count;
    uint32_t warning_count;
    uint32_t source_tile_count;
    scree_vec2 world_position; ///< Where its (0, 0) lies in its LDtk or Tiled world.
    uint32_t wanted_file_count;
    uint8_t padding[4];
    const char* const* wanted_files; ///< Listed only with the option `asks_for_files`.
} scree_level;

// NOLINTEND(modernize-use-using)

SCREE_LEVELS_API scree_status scree_level_options_init(scree_level_options* def, size_t size);

/// Reads a Tiled map, an LDtk project or level, a CSV or a text grid. A missing, damaged or
/// ambiguous file is SCREE_BAD_INPUT, and the message gives the place and the cause.
SCREE_LEVELS_API scree_status scree_load_level(const char* file, const scree_level_options* options,
                                               const scree_level** level);
/// Null is allowed.
SCREE_LEVELS_API void scree_level_destroy(const scree_level* level);

#ifdef __cplusplus
}
#endif

#endif
