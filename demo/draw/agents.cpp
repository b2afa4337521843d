#include "draw/agents.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace demo {
namespace {

/// Where this frame shows them. Valid until the next call.
scree::BodyColumns agents_in_sight(const View& view) {
    BodyArrays& arrays = view.bodies;
    const auto first = [&](std::size_t count) {
        return scree::BodyColumns{.centers = std::span(arrays.centers).first(count),
                                  .velocities = std::span(arrays.velocities).first(count),
                                  .kinds = std::span(arrays.kinds).first(count),
                                  .user_data = std::span(arrays.user_data).first(count)};
    };
    const auto read = [&] {
        return view.world.read_bodies(view.camera.area(), first(arrays.centers.size()), view.alpha,
                                      {.layers = enemy_layer});
    };
    const std::size_t count = read();
    if (count > arrays.centers.size()) {
        // With room to spare, so that a growing crowd is seldom read twice.
        const std::size_t room = 2 * count;
        arrays.centers.resize(room);
        arrays.velocities.resize(room);
        arrays.kinds.resize(room);
        arrays.user_data.resize(room);
        read();
    }
    return first(count);
}

Image picture_of(const AgentLook& look, float zoom, bool white, bool faces_left) {
    const auto side = static_cast<std::size_t>(std::max(std::round(look.side * zoom), 1.0F));
    const Color body = white ? palette::paper : look.color;
    if (side < 6) {
        return {{side, side}, std::vector(side * side, body)};
    }
    const std::array<std::pair<char, Color>, 4> inks{{{'b', body},
                                                      {'s', mix(body, palette::ink, 0.45F)},
                                                      {'e', palette::ink},
                                                      {'a', look.accent}}};
    Image picture = sprite(look.rows, inks, side);
    for (std::size_t row = 0; faces_left && row < side; ++row) {
        std::ranges::reverse(std::span(picture.pixels).subspan(row * side, side));
    }
    return picture;
}

} // namespace

scree::AgentKindId AgentLooks::add_kind(scree::World& world, scree::AgentKindDef def,
                                        const AgentLook& look) {
    def.layers = enemy_layer;
    looks_.push_back(look);
    return kinds_.emplace_back(world.add_agent_kind(def));
}

void AgentLooks::draw(const View& view, const std::function<bool(std::uint64_t)>& flashes) const {
    std::vector<std::array<Image, 4>> pictures(looks_.size());
    const scree::BodyColumns seen = agents_in_sight(view);
    for (std::size_t index = 0; index < seen.centers.size(); ++index) {
        const auto kind =
            static_cast<std::size_t>(std::ranges::find(kinds_, seen.kinds[index]) - kinds_.begin());
        const bool white = flashes && flashes(seen.user_data[index]);
        const bool faces_left = seen.velocities[index].x < 0;
        Image& picture = pictures[kind][(white ? 2U : 0U) + (faces_left ? 1U : 0U)];
        if (picture.pixels.empty()) {
            picture = picture_of(looks_[kind], view.camera.zoom, white, faces_left);
        }
        const float half = looks_[kind].side / 2;
        view.canvas.stamp(picture, view.camera.to_screen(seen.centers[index] - Vec2{half, half}));
    }
}

} // namespace demo
