#include "draw/view.hpp"

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

/// Enemies are too many to look up one by one.
constexpr scree::Filter every_body{.layers = ~enemy_layer, .one_way = true, .sensors = true};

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

void BodyHistory::shift(Vec2 by) {
    for (auto& [body, position] : positions_) {
        position += by;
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
    filter.layers = ~(player_layer | enemy_layer | crate_layer | door_layer);
    view.world.for_each_body(view.camera.area(), draw, filter);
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
                             palette::ruby);
        }
    }
}

void draw_normal(const View& view, Vec2 point, Vec2 normal) {
    const Vec2 pixel = view.camera.to_screen(point);
    view.canvas.line(pixel, view.camera.to_screen(point + normal * 22), palette::jade);
    view.canvas.rect(box_around(pixel, {6, 6}), palette::paper);
}

} // namespace demo
