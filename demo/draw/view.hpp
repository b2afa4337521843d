#pragma once

#include "draw/canvas.hpp"

#include <scree/world.hpp>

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
        return screen.center() + (point - center) * zoom;
    }
    [[nodiscard]] Box to_screen(Box box) const {
        return {to_screen(box.position), box.size * zoom};
    }
    [[nodiscard]] Vec2 to_world(Vec2 pixel) const {
        return center + (pixel - screen.center()) / zoom;
    }

    /// What it sees, and a margin for what has just moved out.
    [[nodiscard]] Box area() const { return box_around(center, screen.size / zoom + Vec2{64, 64}); }
};

/// Where the bodies in sight were before the last step.
class BodyHistory {
public:
    void record(const scree::World& world, const Camera& camera);

    /// Follows a scroll of the world.
    void shift(Vec2 by);

    /// The body's box, `alpha` of the way through the step. A teleport is not smoothed.
    [[nodiscard]] Box blend(const scree::World& world, scree::BodyId body, float alpha) const;

private:
    std::vector<std::pair<scree::BodyId, Vec2>> positions_; ///< Sorted.
};

/// The game's own arrays, which World::read_items fills. They only grow.
struct ItemArrays {
    std::vector<Vec2> centers;
    std::vector<Vec2> velocities;
    std::vector<scree::ItemKindId> kinds;
    std::vector<scree::ItemId> ids;
};

/// The same for World::read_bodies. All are of one length.
struct BodyArrays {
    std::vector<Vec2> centers;
    std::vector<Vec2> velocities;
    std::vector<scree::AgentKindId> kinds;
    std::vector<std::uint64_t> user_data;
};

/// All that drawing the world needs for one frame.
struct View {
    Canvas& canvas;
    const scree::World& world;
    const BodyHistory& history;
    ItemArrays& items;
    BodyArrays& bodies;
    Camera camera;
    float alpha; ///< How far the frame lies between the last two steps, from 0 to 1.
    bool debug;
    int scrolled; ///< The columns that have left the map on the left. Patterns follow them.

    [[nodiscard]] Box box_of(scree::BodyId body) const { return history.blend(world, body, alpha); }
    void rect(Box box, Color color) const { canvas.rect(camera.to_screen(box), color); }
};

/// Below this zoom, items are points, and bodies and tiles have no detail.
inline constexpr float detail_zoom = 0.6F;

// Bodies on these layers draw themselves, so `draw_bodies` leaves them out.
inline constexpr scree::Layers player_layer = 1U << 31U;
inline constexpr scree::Layers enemy_layer = 1U << 30U;
inline constexpr scree::Layers crate_layer = 1U << 29U;
inline constexpr scree::Layers door_layer = 1U << 28U;

void draw_bodies(const View& view);

/// Centered on a point of the world.
void draw_label(const View& view, std::string_view text, Vec2 center, Color color);

// For the debug view.
inline constexpr Color flow_color = palette::paper;
void draw_ranges(const View& view, const scree::MagnetDef& magnet);
void draw_normal(const View& view, Vec2 point, Vec2 normal);

} // namespace demo
