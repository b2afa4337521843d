#pragma once

#include "draw/canvas.hpp"

#include <scree/world.hpp>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace demo {

/// Where the world lies on the screen.
struct Camera {
    Box screen{};  ///< The pixels that show it.
    Vec2 center{}; ///< The point of the world in their middle.
    float zoom = 1;

    [[nodiscard]] Vec2 to_screen(Vec2 point) const {
        return center_of(screen) + (point - center) * zoom;
    }
    [[nodiscard]] Box to_screen(Box box) const {
        return {to_screen(box.position), box.size * zoom};
    }
    [[nodiscard]] Vec2 to_world(Vec2 pixel) const {
        return center + (pixel - center_of(screen)) / zoom;
    }

    /// What it sees, and a margin for what has just moved out.
    [[nodiscard]] Box area() const { return box_around(center, screen.size / zoom + Vec2{64, 64}); }
};

/// Where the bodies in sight were before the last step.
class BodyHistory {
public:
    void record(const scree::World& world, const Camera& camera);

    /// The body's box, `alpha` of the way through the step. A teleport is not smoothed.
    [[nodiscard]] Box blend(const scree::World& world, scree::BodyId body, float alpha) const;

private:
    std::vector<std::pair<scree::BodyId, Vec2>> positions_; ///< Sorted.
};

/// All that drawing the world needs for one frame.
struct View {
    Canvas& canvas;
    const scree::World& world;
    const BodyHistory& history;
    Camera camera;
    float alpha; ///< How far the frame lies between the last two steps, from 0 to 1.
    bool debug;

    [[nodiscard]] Box box_of(scree::BodyId body) const { return history.blend(world, body, alpha); }
    void rect(Box box, Color color) const { canvas.rect(camera.to_screen(box), color); }
};

/// The demo's tile tags. They start high, clear of those that a level brings.
enum class Material : std::uint8_t { soil = 248, rock, gold, ruby, aqua, brick, bedrock };

constexpr scree::Tile made_of(Material material, scree::Tile shape = scree::Tile::solid()) {
    return shape.with_tag(static_cast<std::uint8_t>(material));
}

struct ItemLook {
    Color color = palette::aqua;
    float size = 4;
    bool round = false;
};

/// A look for each item kind, found without a search.
class ItemLooks {
public:
    static constexpr std::size_t slots = 16;
    static std::size_t slot(scree::ItemKindId kind) { return kind.bits() % slots; }

    std::array<ItemLook, slots> by_slot{};
};

/// Bodies on this layer draw themselves, so `draw_bodies` leaves them out.
inline constexpr scree::Layers player_layer = 1U << 31U;

void draw_sky(const View& view);
void draw_tiles(const View& view);
void draw_bodies(const View& view);
void draw_items(const View& view, const ItemLooks& looks);

/// Centered on a point of the world.
void draw_label(const View& view, std::string_view text, Vec2 center, Color color);

// For the debug view.
void draw_ranges(const View& view, const scree::MagnetDef& magnet);
void draw_normal(const View& view, Vec2 point, Vec2 normal);

/// The debug view's colours for items.
inline constexpr Color asleep_color = palette::cobalt;
inline constexpr Color awake_color = palette::gold;
inline constexpr Color chasing_color = palette::ruby;

} // namespace demo
