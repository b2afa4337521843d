#pragma once

#include "draw/overlay.hpp"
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
    std::size_t count = 0; ///< Of items, or of actors in `crowd`.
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

    /// A restored copy may be assigned to it.
    [[nodiscard]] virtual scree::World& world() = 0;

    /// Plays one fixed step, the world's included.
    virtual void step(const Input& input) = 0;

    /// The input for a step while nobody is at the keys. None in a scene without a player.
    [[nodiscard]] virtual std::optional<Input> script() const { return std::nullopt; }

    /// Changes the item count in play. False if the scene must start again for that.
    virtual bool set_count(std::size_t /*count*/) { return false; }

    /// What the camera should show, before the user's zoom.
    [[nodiscard]] virtual Box focus() const = 0;

    [[nodiscard]] virtual std::span<const KeyHint> keys() const = 0;
    virtual void draw(const View& view) const = 0;
};

std::unique_ptr<Scene> make_mine(const Setup& setup);
std::unique_ptr<Scene> make_rain(const Setup& setup);
std::unique_ptr<Scene> make_fountain(const Setup& setup);
std::unique_ptr<Scene> make_vacuum(const Setup& setup);
std::unique_ptr<Scene> make_crowd(const Setup& setup);
std::unique_ptr<Scene> make_platforms(const Setup& setup);
std::unique_ptr<Scene> make_methods(const Setup& setup);

struct SceneEntry {
    std::string_view name;
    std::unique_ptr<Scene> (*make)(const Setup&);
    std::string_view counted; ///< What Setup::count counts; empty if the scene ignores it.
    std::size_t default_count;
};

/// In the order of the number keys.
inline constexpr std::array<SceneEntry, 7> all_scenes{{
    {"mine", make_mine, "items", 20'000},
    {"rain", make_rain, "items", 200'000},
    {"fountain", make_fountain, "items", 200'000},
    {"vacuum", make_vacuum, "items", 200'000},
    {"crowd", make_crowd, "actors", 10'000},
    {"platforms", make_platforms, "items", 1'000},
    {"methods", make_methods, "", 0},
}};

} // namespace demo
