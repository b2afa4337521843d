#include "peers/peer.hpp"

#include <box2d/box2d.h>

namespace bench {
namespace {

/// Box2D is tuned for metres, so a tile becomes one.
constexpr float metres = 1.0F / 16;

b2Vec2 to_metres(scree::Vec2 v) {
    return {v.x * metres, v.y * metres};
}

class Box2dRain {
public:
    Box2dRain(std::span<const scree::Box> terrain, std::span<const scree::ItemDef> items) {
        // No item moves a whole tile in a timed frame, so the costly guard against tunnelling is
        // off.
        world_.SetContinuousPhysics(false);
        world_.SetAutoClearForces(false);
        add_terrain(terrain);
        add_items(items);
    }

    void step() { world_.Step(scenes::dt, 2, 1); }

    [[nodiscard]] std::size_t landed_count() const {
        std::size_t landed = 0;
        for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
            const bool rests = body->GetLinearVelocity().Length() < peer_resting_speed * metres;
            landed += rests && body->GetType() == b2_dynamicBody ? 1U : 0U;
        }
        return landed;
    }

private:
    void add_terrain(std::span<const scree::Box> terrain) {
        const b2BodyDef def;
        b2Body* ground = world_.CreateBody(&def);
        b2PolygonShape shape;
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = 1;
        for (const scree::Box& box : terrain) {
            const b2Vec2 half = to_metres(box.size / 2);
            shape.SetAsBox(half.x, half.y, to_metres(box.position) + half, 0);
            ground->CreateFixture(&fixture);
        }
    }

    void add_items(std::span<const scree::ItemDef> items) {
        b2CircleShape shape;
        shape.m_radius = peer_item_radius * metres;
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 1;
        fixture.filter.groupIndex = -1;
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.fixedRotation = true;
        for (const scree::ItemDef& item : items) {
            def.position = to_metres(item.center);
            def.linearVelocity = to_metres(item.velocity);
            world_.CreateBody(&def)->CreateFixture(&fixture);
        }
    }

    b2World world_{to_metres({0, scenes::gravity})};
};

} // namespace

void add_box2d_benchmarks(Suite& suite) {
    add_peer<Box2dRain>(suite, "box2d");
}

} // namespace bench
