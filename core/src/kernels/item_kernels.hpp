#pragma once

// The interface of the kernels that step and read items. The rules of kernels.hpp hold here.

#include "kernels/sweep/sweep_job.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// Lanes in a page of free items. A lane's index fits a byte, and a page fits the L1 cache.
inline constexpr std::size_t flight_lanes = 256;
/// Lanes in a page of chasers or riders. Each magnet or platform has its own, so they are small.
inline constexpr std::size_t chase_lanes = 64;

/// Room for a list of lanes, which is written up to 16 entries at a time.
struct LaneList {
    std::uint8_t lanes[flight_lanes + 16];
};

/// A bit for each lane of a page.
struct LaneBits {
    std::uint8_t bytes[flight_lanes / 8];
};

/// What `fly` finds. They must be clear before.
struct FlightFlags {
    LaneBits flagged;     ///< Those that must be swept.
    LaneBits crowded;     ///< Of those, the ones over several tiles, if some tiles are shaped.
    LaneBits marked;      ///< Those that may be near a platform or a magnet.
    LaneBits on_material; ///< Those near a surface or a hazard.
};

/// One kind's free flight over one span of time.
struct Ballistics {
    bool upright;   ///< Gravity points straight down and there is no drag: the cheap formula.
    bool coasts;    ///< No force acts on it: the cheapest.
    float delta_vx; ///< The velocity that gravity and wind add.
    float delta_vy;
    float damping; ///< The share of velocity that drag leaves.
    float down_x;  ///< The direction of gravity and wind together, or zero.
    float down_y;
    float fall_x; ///< That of gravity alone, along which the speed is capped.
    float fall_y;
    float fall_cap;
    float late_weight; ///< The final velocity's share in the mean: a half without drag.
    float travel_x;    ///< Subpixels travelled per unit of mean velocity.
    float travel_y;
    float still_speed_squared; ///< At or under this a weightless item stops; else negative.
};

/// What a surface does to one kind over one substep.
struct SurfaceRules {
    float bounce;
    float friction_at_end; ///< The share of its speed that a whole substep of sliding takes,
    float friction_mean;   ///< and the share of its distance.
    float grip;            ///< 1 if friction stops it dead, and otherwise 0.
    float stop_speed;      ///< At or under this, an item that slides may come to rest.
};

/// What a tile's tag does to one kind over one substep.
struct TagSurface {
    SurfaceRules rules;
    float belt_travel; ///< In whole subpixels.
    bool is_belt;
};

/// A belt is jammed if it cannot take an item so many subpixels: well past a slope's rounding.
inline constexpr std::int32_t belt_trial = 64;

/// How one kind meets surfaces over one substep. Lengths and speeds are in world units.
struct ContactRules {
    float seconds;
    float subpixel_x;
    float subpixel_y;
    float subpixels_per_unit_x;
    float subpixels_per_unit_y;
    float tile_width;
    float gravity;        ///< Its strength.
    float least_hop;      ///< A bounce that would rise less dies out,
    float rest_speed;     ///< and so does a slower one.
    SurfaceRules surface; ///< Where no material has a say.
};

struct alignas(64) CornerLanes {
    std::int32_t x[flight_lanes];
    std::int32_t y[flight_lanes];
};

struct alignas(64) VelocityLanes {
    float x[flight_lanes];
    float y[flight_lanes];
};

struct alignas(64) FlightLanes {
    std::int32_t x[flight_lanes]; ///< The top-left corner.
    std::int32_t y[flight_lanes];
    float vx[flight_lanes];
    float vy[flight_lanes];
};

/// Each lane's window, the cells of it that its path covers, and which of those are filled.
struct alignas(64) PathWindows {
    std::int32_t offsets[flight_lanes];
    std::int32_t cells[flight_lanes];
    std::int32_t filled[flight_lanes];
};

/// What `fly` leaves for the work after it.
struct FlightRecord {
    VelocityLanes velocities; ///< As they were, of the axes that `fly` or `glide` changes.
    PathWindows paths;
    FlightFlags flags;
};

/// A cell as two signed halves, so that one 16-bit vector operation works on both:
///
///     31      16 15       0
///     |   row   |  column  |
using PackedCell = std::int32_t;

/// Items whose path starts in a cell nearer than this to `center` are always flagged.
struct FlagCircle {
    PackedCell center;
    std::int32_t radius_squared;
};

/// Where more than tiles may act on one kind.
struct MarksJob {
    const std::uint8_t* bodies;    ///< OccupancyBitmap::origin() of ProximityMask, or null.
    const std::uint8_t* materials; ///< The same of the cells near surfaces and hazards.
    const std::uint8_t* hazards;   ///< And of those near hazards alone.
    std::int32_t belt_reach;       ///< A belt's travel and its trial, unless that is very far.
    const FlagCircle* circles;     ///< Around the magnets that are not in a bitmap.
    std::size_t circle_count;
};

/// Positions become 16.16 fixed-point cells: exactly when a tile has 2^16 subpixels, and else as
/// position * to_cells - margin, which is never past the true value.
struct CellScale {
    bool is_exact;
    float to_cells_x;
    float to_cells_y;
    std::int32_t margin_x; ///< It also holds as far as a belt reaches.
    std::int32_t margin_y;
    std::int32_t extent_x; ///< From that to the item's last subpixel, never short of the truth.
    std::int32_t extent_y;

    PackedCell least_cell; ///< Of the marked ring around the map.
    PackedCell greatest_cell;
    std::int32_t top_row; ///< Of the map. Above it, only upright items are sure to come back.
};

/// One substep of one kind in one medium.
struct FlightJob {
    Ballistics ballistics;
    ContactRules rules;
    TileJob tiles;
    MarksJob marks;
    CellScale cells;
    std::int32_t width; ///< Of the items.
    std::int32_t height;
    std::uint32_t layers;
    /// Media alone may hold it in the open, or it may be stuck, so one at a standstill is swept.
    bool may_hover;
    bool is_shot;         ///< The full sweep hands on its every leg, and the brief one its impacts.
    bool has_targets;     ///< The brief sweep then hands on all that leave their free path,
    bool stops_at_impact; ///< but it finishes those that end or stick at a tile.
};

/// The current legs of one vector of items, as the callbacks see them.
struct alignas(64) LegLanes {
    std::int32_t x[widest_lanes]; ///< The corner at the leg's start.
    std::int32_t y[widest_lanes];
    float dx[widest_lanes];
    float dy[widest_lanes];
    float early_vx[widest_lanes]; ///< The velocity at each end.
    float early_vy[widest_lanes];
    float late_vx[widest_lanes];
    float late_vy[widest_lanes];
    float share_left[widest_lanes]; ///< Of the substep, at the leg's start.

    std::int32_t end_x[widest_lanes];
    std::int32_t end_y[widest_lanes];
    float fraction[widest_lanes]; ///< 1 without a hit. The rest is of the hit.
    float face[widest_lanes];
    std::int32_t body[widest_lanes]; ///< Its index in the lane's list, or negative for a tile.
    std::int32_t column[widest_lanes];
    std::int32_t row[widest_lanes];
    float line[4][widest_lanes];       ///< The fields of a Line, from the leg's end.
    float surface[5][widest_lanes];    ///< The fields of SurfaceRules.
    float hold[widest_lanes];          ///< 1 if it lies against a box with more than a corner.
    float least_rebound[widest_lanes]; ///< To stay ahead of a body that moves.
};

/// The rest of the world, for the few items that are near any of it. Those are *watched*. `first`
/// is the index of a vector's first item, and a set of its lanes is a bit for each.
struct SweepCallbacks {
    void* context;

    /// As CandidateList::list_bodies asks. It may have the item watched.
    std::size_t (*find_bodies)(void* context, std::size_t item, const Area& area, NearBody* bodies,
                               bool& watch);

    const TagSurface* (*surface_of)(void* context, std::uint8_t tag);

    /// Before the first leg, it may change `x` and `y`. Only the `buried` lanes may be inside the
    /// terrain. Returns those that end there.
    unsigned (*begin)(void* context, std::size_t first, unsigned lanes, unsigned buried,
                      LegLanes& legs);

    /// Sweeps the `unlisted` lanes, which did not fit a list. It may change a hit's surface, or
    /// put a body in its place.
    /// Returns those that end along the leg, at `end_x` and `end_y`.
    unsigned (*follow)(void* context, std::size_t first, unsigned lanes, unsigned unlisted,
                       LegLanes& legs);
};

// What a sweep says of an item, as bits. With none, it just flies on.
inline constexpr std::int32_t was_watched = 1;
inline constexpr std::int32_t may_rest = 2; ///< It has stopped or nearly, or a dip has caught it.
inline constexpr std::int32_t is_held = 4;  ///< A face that grips it holds it too.
inline constexpr std::int32_t has_rattled = 8; ///< It ran out of legs.
inline constexpr std::int32_t is_unswept = 16; ///< It needs `sweep_fully`.
inline constexpr std::int32_t was_at_rest =
    32; ///< It had no speed, and has met something or may hover.
/// The brief sweep has stopped it at a tile, with the velocity that it had there. Above these bits
/// are the Face, and the tile's cell from that of the item's corner, each of the two plus 16.
inline constexpr std::int32_t has_struck = 64;
inline constexpr int struck_face_shift = 8;
inline constexpr int struck_column_shift = 16;
inline constexpr int struck_row_shift = 24;
inline constexpr std::int32_t has_ended = 128; ///< At a target. No kernel sets it.

/// A coordinate in world units is (subpixels + origin) * subpixel.
struct WorldScale {
    double origin;
    double subpixel;
};

struct alignas(64) ChaseLanes {
    std::int32_t x[chase_lanes]; ///< The center.
    std::int32_t y[chase_lanes];
};

struct ChaseJob {
    std::int32_t target_x;
    std::int32_t target_y;
    float subpixel_x; ///< World units per subpixel. The three distances are in world units.
    float subpixel_y;
    float travel;
    float arrival_range; ///< Both ranges are tested before the move.
    float release_range;
};

/// A bit for each lane; those past the count are meaningless.
struct ChaseResult {
    std::uint64_t arrived;
    std::uint64_t released;
};

/// Inclusive at both ends.
struct PointRange {
    std::int32_t min_x;
    std::int32_t min_y;
    std::int32_t max_x;
    std::int32_t max_y;
};

/// Some points, and where they were a step before.
struct Trails {
    const std::int32_t* x;
    const std::int32_t* y;
    const std::int32_t* previous_x;
    const std::int32_t* previous_y;
};

struct ItemKernels {
    /// Moves `count` items as if nothing were in their way, and keeps where they were in `corners`.
    /// Flags those that must be swept instead: over a filled or marked cell, in a FlagCircle, come
    /// to a stop, or too big or fast for one window. `upcoming`, and the CornerLanes that follow
    /// it, are fetched into the cache meanwhile.
    void (*fly)(const FlightJob& job, FlightLanes& items, std::size_t count,
                const FlightLanes& upcoming, CornerLanes& corners, FlightRecord& record);

    /// After `fly` of upright items: moves and unflags those that only slide along a level floor.
    void (*glide)(const FlightJob& job, const SweepCallbacks& callbacks, FlightLanes& items,
                  std::size_t count, const CornerLanes& corners, FlightRecord& record);

    /// Plays the whole substep of `count` items, hits and all.
    void (*sweep_fully)(const FlightJob& job, const SweepCallbacks& callbacks, FlightLanes& items,
                        std::size_t count, std::int32_t* results);

    /// The same for most items, and faster. `fractions` has how far each went on its first leg.
    void (*sweep_briefly)(const FlightJob& job, const SweepCallbacks& callbacks,
                          const FlightLanes& starts, std::size_t count, FlightLanes& ends,
                          std::int32_t* results, float* fractions);

    /// Flags the items whose corner, plus an offset, is on the map in a set cell of a bitmap.
    void (*find_marked)(const TileJob& tiles, const FlightLanes& items, std::size_t count,
                        std::int32_t offset_x, std::int32_t offset_y, const std::uint8_t* bitmap,
                        LaneBits& flagged);

    /// Flags the items whose corner, plus an offset, is off the map or in a cell of another tag.
    void (*find_other_tags)(const TileJob& tiles, const FlightLanes& items, std::size_t count,
                            std::int32_t offset_x, std::int32_t offset_y, std::int32_t tag,
                            LaneBits& flagged);

    /// Moves `count` items straight at a target, without overshoot.
    ChaseResult (*chase)(const ChaseJob& job, ChaseLanes& items, std::size_t count,
                         const ChaseLanes& upcoming, ChaseLanes& before);

    /// Lists the points in a range. The arrays are padded to a multiple of 16.
    std::size_t (*pick)(const PointRange& range, const std::int32_t* x, const std::int32_t* y,
                        std::size_t count, LaneList& picked);

    /// Converts coordinates as Axis::to_world does. Both arrays are padded to a multiple of 16.
    void (*to_world)(WorldScale scale, const std::int32_t* subpixels, std::size_t count,
                     float* world);

    /// Writes pairs of x and y, each the share `back` of the way to where it was before.
    void (*interpolate)(WorldScale x, WorldScale y, Trails trails, std::size_t count, float back,
                        float* pairs);
};

} // namespace scree::detail
