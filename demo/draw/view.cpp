#include "draw/view.hpp"

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

/// Below this zoom, items are points and bodies plain boxes.
constexpr float detail_zoom = 0.6F;

/// With more items in sight, they are points at any zoom.
constexpr std::size_t most_shapes = 12'000;

constexpr scree::Filter every_body{.one_way = true, .sensors = true};

enum ItemMood : std::size_t { asleep, awake, chasing };
using MoodColors = std::array<Color, 3>;

MoodColors colors_of(const ItemLook& look, bool debug) {
    if (debug) {
        return {asleep_color, awake_color, chasing_color};
    }
    return {mix(look.color, palette::night, 0.3F), look.color,
            mix(look.color, palette::paper, 0.4F)};
}

bool has_few_items(const View& view) {
    std::size_t count = 0;
    view.world.for_each_item_batch(view.camera.area(),
                                   [&](const scree::ItemBatch& batch) { count += batch.x.size(); });
    return count <= most_shapes;
}

/// Calls `draw(id, slot, pixel, motion)` for each item in sight.
template <std::invocable<scree::ItemId, std::size_t, Vec2, Vec2> Draw>
void for_each_item(const View& view, const Draw& draw) {
    view.world.for_each_item_batch(view.camera.area(), [&](const scree::ItemBatch& items) {
        // Copies, which the compiler need not read again after each pixel is written.
        const scree::ItemBatch batch = items;
        const Draw draw_item = draw;
        const Vec2 origin = view.camera.to_screen(Vec2{});
        const float zoom = view.camera.zoom;
        const float alpha = view.alpha;
        for (std::size_t index = 0; index < batch.x.size(); ++index) {
            const Vec2 previous{batch.previous_x[index], batch.previous_y[index]};
            const Vec2 motion = Vec2{batch.x[index], batch.y[index]} - previous;
            draw_item(batch.ids[index], ItemLooks::slot(batch.kinds[index]),
                      origin + (previous + motion * alpha) * zoom, motion);
        }
    });
}

void draw_item_points(const View& view, const ItemLooks& looks) {
    // An item far smaller than its pixel is faint, so that a million do not hide the map.
    const float opacity = std::clamp(4 * view.camera.zoom, 0.4F, 1.0F);
    std::array<MoodColors, ItemLooks::slots> colors;
    for (std::size_t slot = 0; slot < colors.size(); ++slot) {
        colors[slot] = colors_of(looks.by_slot[slot], view.debug);
        for (Color& color : colors[slot]) {
            color = fade(color, opacity);
        }
    }
    const float side = std::clamp(std::round(3 * view.camera.zoom), 1.0F, 5.0F);
    const Plotter plot = view.canvas.begin_points(static_cast<int>(side));
    // Asking the world about each of a million items would cost more than plotting them.
    for_each_item(view,
                  [plot, side, &colors](scree::ItemId, std::size_t slot, Vec2 pixel, Vec2 motion) {
                      const bool moved = std::abs(motion.x) + std::abs(motion.y) > 0;
                      plot(pixel - Vec2{side, side} / 2, colors[slot][moved ? awake : asleep]);
                  });
}

void draw_item_shapes(const View& view, const ItemLooks& looks) {
    for_each_item(view, [&](scree::ItemId id, std::size_t slot, Vec2 pixel, Vec2 motion) {
        const scree::ItemState state = view.world.item(id).value();
        const ItemMood free_mood = state.asleep ? asleep : awake;
        const ItemLook& look = looks.by_slot[slot];
        const Color color = colors_of(look, view.debug)[state.chasing ? chasing : free_mood];
        const float radius = look.size * view.camera.zoom / 2;
        if (state.chasing) {
            view.canvas.line(pixel - motion * (1.5F * view.camera.zoom), pixel, fade(color, 0.25F));
        }
        if (look.round) {
            view.canvas.ring(pixel, 0, radius, palette::ink);
            view.canvas.ring(pixel, 0.7F * radius, radius, color);
        } else {
            const Vec2 across{radius, 0};
            const Vec2 down{0, radius};
            view.canvas.quad({pixel - down, pixel + across, pixel + down, pixel - across}, color);
        }
    });
}

void draw_actor(const View& view, scree::BodyId id, Box box) {
    using namespace palette;
    constexpr std::array coats{aqua, gold, ruby, jade, ember};
    view.rect(box, coats[id.bits() % coats.size()]);
    if (view.camera.zoom >= detail_zoom) {
        const Vec2 face = box.position + Vec2{box.size.x / 2, 4};
        view.rect({face - Vec2{3, 0}, {2, 3}}, ink);
        view.rect({face + Vec2{1, 0}, {2, 3}}, ink);
        view.rect({box.position + Vec2{0, box.size.y - 4}, {box.size.x, 4}}, fade(ink, 0.35F));
    }
    if (view.debug && view.camera.zoom >= detail_zoom) {
        const Box now = view.world.body(id).value().box;
        for (const Vec2 probe : {Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
            if (const auto hit = view.world.cast_box(now, probe, {.ignore = id, .one_way = true})) {
                draw_normal(view, hit->point, hit->normal);
            }
        }
    }
}

} // namespace

void BodyHistory::record(const scree::World& world, const Camera& camera) {
    positions_.clear();
    if (camera.zoom >= detail_zoom) {
        const auto note = [&](scree::BodyId id) {
            positions_.emplace_back(id, world.body(id).value().box.position);
        };
        world.for_each_body(camera.area(), note, every_body);
        std::sort(positions_.begin(), positions_.end());
    }
}

Box BodyHistory::blend(const scree::World& world, scree::BodyId body, float alpha) const {
    Box box = world.body(body).value().box;
    const auto found = std::partition_point(positions_.begin(), positions_.end(),
                                            [&](const auto& entry) { return entry.first < body; });
    if (found != positions_.end() && found->first == body) {
        const Vec2 motion = box.position - found->second;
        if (std::abs(motion.x) + std::abs(motion.y) < 64) {
            box.position = found->second + motion * alpha;
        }
    }
    return box;
}

void draw_bodies(const View& view) {
    const auto draw = [&](scree::BodyId id) {
        const Box box = view.box_of(id);
        const scree::BodyType type = view.world.body(id).value().type;
        if (type == scree::BodyType::actor) {
            draw_actor(view, id, box);
        } else if (type == scree::BodyType::sensor) {
            view.rect(box, fade(palette::jade, 0.7F));
        } else {
            const Color color = type == scree::BodyType::solid ? palette::mist : palette::wood;
            view.rect(box, mix(color, palette::night, 0.35F));
            view.rect({box.position, {box.size.x, std::min(box.size.y, 2.0F)}}, color);
        }
    };
    scree::Filter filter = every_body;
    filter.layers = ~player_layer;
    view.world.for_each_body(view.camera.area(), draw, filter);
}

void draw_items(const View& view, const ItemLooks& looks) {
    if (view.camera.zoom >= detail_zoom && has_few_items(view)) {
        draw_item_shapes(view, looks);
    } else if (view.world.item_count() > 0) {
        draw_item_points(view, looks);
    }
}

void draw_label(const View& view, std::string_view text, Vec2 center, Color color) {
    const float scale = std::max(std::round(view.camera.zoom * 1.1F), 1.0F);
    const Vec2 size{text_width(text, scale), 7 * scale};
    view.canvas.text(text, view.camera.to_screen(center) - size / 2, scale, color);
}

void draw_ranges(const View& view, const scree::MagnetDef& magnet) {
    for (const float range : {magnet.pull_range, magnet.pickup_range}) {
        if (std::isfinite(range)) {
            const float radius = range * view.camera.zoom;
            view.canvas.ring(view.camera.to_screen(magnet.center), radius, radius + 2,
                             chasing_color);
        }
    }
}

void draw_normal(const View& view, Vec2 point, Vec2 normal) {
    const Vec2 pixel = view.camera.to_screen(point);
    view.canvas.line(pixel, view.camera.to_screen(point + normal * 22), palette::jade);
    view.canvas.rect(box_around(pixel, {6, 6}), palette::paper);
}

} // namespace demo
