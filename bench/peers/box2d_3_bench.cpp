#include "peers/peer.hpp"

#include <box2d/box2d.h>

#include <algorithm>

namespace bench {
namespace {

/// Box2D is tuned for metres, so a tile becomes one.
constexpr float metres = 1.0F / 16;

b2Vec2 to_metres(scree::Vec2 v) {
    return {v.x * metres, v.y * metres};
}

b2WorldId make_world() {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_metres({0, scenes::gravity});
    // No item moves a whole tile in a timed frame, so the costly guard against tunnelling is off.
    def.enableContinuous = false;
    return b2CreateWorld(&def);
}

b2ShapeDef rough_shape(std::uint64_t category, std::uint64_t meets) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.material.friction = 1;
    def.filter.categoryBits = category;
    def.filter.maskBits = meets;
    return def;
}

class Box2dRain {
public:
    Box2dRain(std::span<const scree::Box> terrain, std::span<const scree::ItemDef> items) {
        add_terrain(terrain);
        add_items(items);
    }
    Box2dRain(const Box2dRain&) = delete;
    Box2dRain& operator=(const Box2dRain&) = delete;
    ~Box2dRain() { b2DestroyWorld(world_); }

    void step() const { b2World_Step(world_, scenes::dt, 1); }

    [[nodiscard]] std::size_t landed_count() const {
        return static_cast<std::size_t>(std::ranges::count_if(bodies_, [](b2BodyId body) {
            return b2Length(b2Body_GetLinearVelocity(body)) < peer_resting_speed * metres;
        }));
    }

private:
    static constexpr std::uint64_t terrain_category = 1;
    static constexpr std::uint64_t item_category = 2;

    void add_terrain(std::span<const scree::Box> terrain) const {
        const b2BodyDef def = b2DefaultBodyDef();
        const b2BodyId ground = b2CreateBody(world_, &def);
        const b2ShapeDef shape = rough_shape(terrain_category, item_category);
        for (const scree::Box& box : terrain) {
            const b2Vec2 half = to_metres(box.size / 2);
            const b2Polygon polygon =
                b2MakeOffsetBox(half.x, half.y, to_metres(box.center()), b2Rot_identity);
            b2CreatePolygonShape(ground, &shape, &polygon);
        }
        b2World_RebuildStaticTree(world_);
    }

    void add_items(std::span<const scree::ItemDef> items) {
        const b2Circle circle{{0, 0}, peer_item_radius * metres};
        const b2ShapeDef shape = rough_shape(item_category, terrain_category);
        b2BodyDef def = b2DefaultBodyDef();
        def.type = b2_dynamicBody;
        def.fixedRotation = true;
        for (const scree::ItemDef& item : items) {
            def.position = to_metres(item.center);
            def.linearVelocity = to_metres(item.velocity);
            bodies_.push_back(b2CreateBody(world_, &def));
            b2CreateCircleShape(bodies_.back(), &shape, &circle);
        }
    }

    b2WorldId world_ = make_world();
    std::vector<b2BodyId> bodies_;
};

} // namespace

void add_box2d_benchmarks(Suite& suite) {
    add_peer<Box2dRain>(suite, "box2d");
}

} // namespace bench
