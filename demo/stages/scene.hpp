#pragma once

#include "draw/overlay.hpp"
#include "draw/terrain.hpp"
#include "draw/view.hpp"
#include "play/input.hpp"
#include "stages/site.hpp"

#include <scree/world.hpp>

#include <array>
#include <memory>
#include <span>

namespace demo {

struct Setup {
    scree::WorldDef world{};
    std::size_t count = 0; ///< Of what SceneEntry::counted names.
    std::uint64_t seed = 1;
    std::optional<Site> level{};
};

/// A world, and the game that is played in it.
class Scene {
public:
    Scene() = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    [[nodiscard]] virtual scree::World& world() = 0;

    /// Goes on in a restored copy of the world.
    virtual void replace_world(scree::World copy) { world() = std::move(copy); }

    /// Plays one fixed step, the world's included.
    virtual void step(const Input& input) = 0;

    /// The input for a step while nobody is at the keys. None in a scene without a player.
    [[nodiscard]] virtual std::optional<Input> script() const { return std::nullopt; }

    /// Changes the item count in play. False if the scene must start again for that.
    virtual bool set_count(std::size_t /*count*/) { return false; }

    /// Hands the items to the plain loop, or back to scree. Only for SceneEntry::has_plain_loop.
    virtual void use_plain_loop(bool /*plain*/) {}

    /// How many columns have left the map on the left, less those that left on the right.
    [[nodiscard]] virtual int scrolled() const { return 0; }

    /// What the overlay shows, after the items where those are counted.
    [[nodiscard]] virtual Counts counts() const { return {}; }

    /// Whether the player can walk under the overlay's panels, which must then let bullets show.
    [[nodiscard]] virtual bool plays_under_panels() const { return false; }

    /// What the camera should show, before the user's zoom.
    [[nodiscard]] virtual Box focus() const = 0;

    [[nodiscard]] virtual std::span<const KeyHint> keys() const = 0;
    virtual void draw(const View& view) const = 0;
};

std::unique_ptr<Scene> make_mine(const Setup& setup);
std::unique_ptr<Scene> make_dungeon(const Setup& setup);
std::unique_ptr<Scene> make_barrage(const Setup& setup);
std::unique_ptr<Scene> make_endless(const Setup& setup);
std::unique_ptr<Scene> make_platforms(const Setup& setup);
std::unique_ptr<Scene> make_methods(const Setup& setup);
std::unique_ptr<Scene> make_loot(const Setup& setup);
std::unique_ptr<Scene> make_rain(const Setup& setup);
std::unique_ptr<Scene> make_fountain(const Setup& setup);
std::unique_ptr<Scene> make_vacuum(const Setup& setup);
std::unique_ptr<Scene> make_crowd(const Setup& setup);

inline constexpr std::size_t most_items = 10'000'000;

struct SceneEntry {
    std::string_view name;
    std::unique_ptr<Scene> (*make)(const Setup&);
    std::string_view counted{}; ///< What Setup::count counts; empty if the scene ignores it.
    std::size_t default_count = 0;
    std::size_t most = most_items;
    bool has_plain_loop = false;
    std::optional<std::size_t> tab{}; ///< For one with no key: the scene that it is shown as.
};

/// The first ten are in the order of the number keys. The others are more names for `--scene`.
inline constexpr std::array<SceneEntry, 12> all_scenes{{
    {"mine", make_mine, "items", 20'000},
    {"dungeon", make_dungeon, "enemies", 10'000, 100'000},
    {"barrage", make_barrage, "bullets", 2'000, 1'000'000},
    {"endless", make_endless},
    {"platforms", make_platforms, "items", 1'000},
    {"methods", make_methods},
    {"loot", make_loot, "items", 200'000, most_items, true},
    {"rain", make_rain, "items", 200'000, most_items, true},
    {"fountain", make_fountain, "items", 200'000, most_items, true},
    {"vacuum", make_vacuum, "items", 200'000, most_items, true},
    {"horde", make_dungeon, "enemies", 10'000, 100'000, false, 1},
    {"crowd", make_crowd, "walkers", 10'000, 1'000'000, false, 0},
}};

} // namespace demo
