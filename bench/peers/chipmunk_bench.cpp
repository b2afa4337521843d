#include "peers/peer.hpp"

#include <chipmunk/chipmunk.h>

#include <algorithm>
#include <limits>
#include <memory>

namespace bench {
namespace {

template <class Object> using Owned = std::unique_ptr<Object, void (*)(Object*)>;

cpVect to_vect(scree::Vec2 v) {
    return cpv(static_cast<cpFloat>(v.x), static_cast<cpFloat>(v.y));
}

class ChipmunkRain {
public:
    ChipmunkRain(std::span<const scree::Box> terrain, std::span<const scree::ItemDef> items) {
        cpSpaceSetGravity(space_.get(), to_vect({0, scenes::gravity}));
        cpSpaceSetIterations(space_.get(), 2);
        cpSpaceSetSleepTimeThreshold(space_.get(), 0.1);
        // Measured to be about 1.5 times as fast here as the default tree.
        cpSpaceUseSpatialHash(space_.get(), 32,
                              3 * static_cast<int>(terrain.size() + items.size()));
        for (const scree::Box& box : terrain) {
            const cpVect low = to_vect(box.position);
            const cpVect high = to_vect(box.position + box.size);
            add_shape(cpBoxShapeNew2(cpSpaceGetStaticBody(space_.get()),
                                     cpBBNew(low.x, low.y, high.x, high.y), 0),
                      terrain_category, item_category);
        }
        for (const scree::ItemDef& item : items) {
            add_item(item);
        }
    }

    void step() { cpSpaceStep(space_.get(), static_cast<cpFloat>(scenes::dt)); }

    [[nodiscard]] std::size_t landed_count() const {
        return static_cast<std::size_t>(
            std::count_if(bodies_.begin(), bodies_.end(), [](const Owned<cpBody>& body) {
                return cpvlength(cpBodyGetVelocity(body.get())) <
                       static_cast<cpFloat>(peer_resting_speed);
            }));
    }

private:
    static constexpr cpBitmask terrain_category = 1;
    static constexpr cpBitmask item_category = 2;

    void add_item(const scree::ItemDef& item) {
        constexpr cpFloat never_rotates = std::numeric_limits<cpFloat>::infinity();
        cpBody* body = bodies_.emplace_back(cpBodyNew(1, never_rotates), cpBodyFree).get();
        cpBodySetPosition(body, to_vect(item.center));
        cpBodySetVelocity(body, to_vect(item.velocity));
        cpSpaceAddBody(space_.get(), body);
        add_shape(cpCircleShapeNew(body, static_cast<cpFloat>(peer_item_radius), cpvzero),
                  item_category, terrain_category);
    }

    void add_shape(cpShape* shape, cpBitmask category, cpBitmask meets) {
        shapes_.emplace_back(shape, cpShapeFree);
        cpShapeSetFriction(shape, 1);
        cpShapeSetFilter(shape, cpShapeFilterNew(0, category, meets));
        cpSpaceAddShape(space_.get(), shape);
    }

    std::vector<Owned<cpBody>> bodies_;
    std::vector<Owned<cpShape>> shapes_;
    Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree}; // Last: freeing it visits the bodies.
};

} // namespace

void add_chipmunk_benchmarks(Suite& suite) {
    add_peer<ChipmunkRain>(suite, "chipmunk");
}

} // namespace bench
