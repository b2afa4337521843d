#include "determinism/flush_to_zero.hpp"
#include "support/checks.hpp"

#include <functional>

namespace scree::test {
namespace {

constexpr float subnormal = 1e-40F;

/// False where flush-to-zero cannot be turned on.
bool while_flushing(const std::function<void()>& call) {
    if (!scripted::set_flush_to_zero(true)) {
        return false;
    }
    call();
    return scripted::set_flush_to_zero(false);
}

TEST(FlushToZero, LeavesASubnormalMaterialInTheSaveAndTheHash) {
    World world = field();
    world.set_material(1, {.drag = subnormal});
    std::vector<std::byte> bytes;
    std::uint64_t hash = 0;
    if (!while_flushing([&] {
            world.save(bytes);
            hash = world.state_hash();
        })) {
        GTEST_SKIP();
    }
    EXPECT_EQ(hash, world.state_hash());
    world.restore(bytes);
    EXPECT_EQ(world.material(1).drag, subnormal);
}

TEST(FlushToZero, DoesNotChangeWhatAPlatformDoes) {
    const std::vector<std::function<void(World&, BodyId)>> changes{
        [](World& world, BodyId lift) {
            world.move_body(lift, {subnormal, 0});
        },
        [](World& world, BodyId lift) { world.remove(lift); },
        [](World& world, BodyId lift) {
            world.set_body(lift, {{{300, 100}, {64, 8}}, BodyType::solid});
        }};
    for (const auto& change : changes) {
        std::array worlds{field(), field()};
        BodyId lift;
        for (World& world : worlds) {
            world.set_material(0, {.drag = 1});
            lift = world.add_body({{{100, 100}, {64, 8}}, BodyType::solid});
            world.add_item({{120, 98}});
            world.step(0.5F);
            world.set_gravity({0, subnormal});
        }
        change(worlds[0], lift);
        if (!while_flushing([&] { change(worlds[1], lift); })) {
            GTEST_SKIP();
        }
        EXPECT_EQ(worlds[0].state_hash(), worlds[1].state_hash());
    }
}

} // namespace
} // namespace scree::test
