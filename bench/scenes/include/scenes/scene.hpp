#pragma once

#include <scenes/actors.hpp>
#include <scenes/cave.hpp>
#include <scenes/random.hpp>
#include <scree/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace scenes {

enum class SceneType {
    rain,     ///< Items thrown up from random free cells, and a magnet in the middle.
    settled,  ///< The same items, all asleep. The magnet walks and collects.
    fountain, ///< The same sleepers, and about a twentieth as many sparks in the air.
    vacuum,   ///< The items of `rain`, all chasing.
    walk,     ///< Walking actors that pass through each other.
    dash,     ///< The same actors, with long random moves.
    crowd,    ///< `walk`, with the actors blocking each other.
    loot,     ///< `rain` that bounces and slides, with no magnet.
    hills,    ///< `rain` that slides, on the map of `hills()`.
    riders,   ///< Items that lie on one solid, which moves to and fro in a hall of the cave.
};

/// The enumerator's own spelling.
[[nodiscard]] std::string_view scene_name(SceneType type);

struct SceneDef {
    SceneType type = SceneType::rain;

    /// Items, or actors (up to 2,500,000). For actors the cave is scaled to keep the density that
    /// 10,000 have.
    std::size_t count = 10'000;
    std::optional<scree::Isa> isa{};
    int threads = 1;
    std::uint64_t seed = 1;
    float tile_size = 16;  ///< At least 14.
    bool sloped = false;   ///< See CaveDef.
    int kinds = 1;         ///< More than one: they differ in size, gravity scale and fall cap.
    int small_magnets = 0; ///< Of range 32, at random places, besides the player's.
    int solids = 0;        ///< Of 32 by 16, standing at random places.
    int blasts = 0;        ///< In each frame, of radius 64 and speed 400, at random places.
    bool on_hills = false; ///< The map is `hills()` in place of the cave.
    scree::MoveOptions move_options{};
    bool batched = false; ///< See ActorsDef.
};

/// `count` items of the default kind in random free cells, with vx in +-200 and vy in -400..0.
/// An item's user data is its index.
[[nodiscard]] std::vector<scree::ItemDef> rain_items(const scree::TileMap& tiles, std::size_t count,
                                                     Random& random);

/// Seeds the `Random` from which a scene draws its `rain_items`.
[[nodiscard]] constexpr std::uint64_t item_seed(const SceneDef& def) {
    return def.seed + 2;
}

/// Steps until no item is awake, for at most a minute of game time.
void settle(scree::World& world);

/// A world and the game that plays in it. The same definition gives the same bits everywhere.
class Scene {
public:
    /// `settled` and `fountain` run until their items sleep, which takes a moment for a million.
    explicit Scene(const SceneDef& def);

    /// Plays one frame: the game's own calls, then `world().step(dt)`.
    void advance();

    /// A restored copy may be assigned to it, to change the instruction set or the threads.
    [[nodiscard]] scree::World& world() { return world_; }
    [[nodiscard]] const scree::World& world() const { return world_; }

    [[nodiscard]] const SceneDef& def() const { return def_; }

    /// The player's magnet. In `loot` and among actors it is only a center, the middle of the map.
    [[nodiscard]] const scree::MagnetDef& player() const { return player_; }

    [[nodiscard]] scree::MagnetId player_id() const { return player_id_; }

    /// The solid of `riders`.
    [[nodiscard]] scree::BodyId platform() const { return platform_; }

    /// Empty in a scene of items.
    [[nodiscard]] const Actors& actors() const { return actors_; }

    /// How many actors stood on a floor after the last frame.
    [[nodiscard]] std::size_t standing_count() const { return standing_count_; }

    /// The items that the last frame added. Their user data goes on counting from `def().count`.
    [[nodiscard]] std::span<const scree::ItemDef> spawned() const { return spawned_; }

    /// Chooses what the next frame would add, and leaves the world alone. Only `fountain` has any.
    std::span<const scree::ItemDef> next_sparks();

private:
    void add_items();
    void add_riders();
    void add_solids();
    void add_magnets();
    void add_spouts();
    void walk_player();
    void move_platform();
    void set_off_blasts();

    SceneDef def_;
    Random random_;
    scree::World world_;
    Actors actors_;
    std::size_t standing_count_ = 0;

    scree::MagnetDef player_;
    scree::MagnetId player_id_;
    scree::Vec2 player_velocity_{0.96F * walk_speed, 0.28F * walk_speed};

    scree::ItemKindId spark_kind_;
    std::vector<scree::Vec2> spouts_;
    std::vector<scree::ItemDef> spawned_;
    std::uint64_t spark_count_ = 0;

    scree::BodyId platform_;
    int platform_frame_ = 0;
};

} // namespace scenes
