// Actors that push actors.

#include "support/stage.hpp"

#include <array>

namespace scree::test {
namespace {

constexpr Layers crates = 2;
constexpr MoveOptions pushing{.pushes = crates};

class Pushing : public Stage {
protected:
    BodyId add_crate(Vec2 position, Footing footing = Footing::down) {
        return add_def({.box = {position, {16, 16}}, .layers = crates, .footing = footing});
    }
};
INSTANTIATE_TEST_SUITE_P(Views, Pushing, testing::ValuesIn(square_views()), view_name);

TEST_P(Pushing, ARowGivesWayUntilItMeetsAWallAndIsNeverCrushed) {
    load("........# #########");
    const BodyId player = add({{0, -12}, {12, 28}});
    const std::array row{add_crate({20, 0}), add_crate({40, 0})};
    const Moved free = move(player, {30, 1}, pushing);
    EXPECT_EQ(free.contacts.size(), 1U) << "the floor alone";
    EXPECT_TRUE(is_at(player, {30, -12}) && is_at(row[0], {42, 0}) && is_at(row[1], {58, 0}));

    const Moved stopped = move(player, {1e9F, 1}, pushing);
    EXPECT_EQ(stopped.touches, "FR");
    EXPECT_EQ(stopped.contacts.back().body, row[0]);
    EXPECT_TRUE(is_at(player, {84, -12}) && is_at(row[0], {96, 0}) && is_at(row[1], {112, 0}));
    EXPECT_TRUE(step_bodies(world()).empty());
}

TEST_P(Pushing, OnlyTheLayersThatItNamesGiveWay) {
    load("...... ######");
    const BodyId player = add({{0, -12}, {12, 28}});
    const BodyId crate = add_crate({20, 0});
    add({{40, 0}, {8, 16}});
    move(player, {50, 0});
    EXPECT_TRUE(is_at(crate, {20, 0}));
    move(player, {50, 0}, pushing);
    EXPECT_TRUE(is_at(player, {12, -12}) && is_at(crate, {24, 0}));
}

TEST_P(Pushing, NoCrateGoesFurtherThanTheMoverDoes) {
    load("..... ...#. .....");
    const BodyId player = add({{0, 0}, {12, 32}}, Footing::none);
    const BodyId free = add_crate({12, 0}, Footing::none);
    const BodyId blocked = add_crate({12, 16}, Footing::none);
    move(player, {40, 0}, pushing);
    EXPECT_TRUE(is_at(player, {20, 0}) && is_at(free, {32, 0}) && is_at(blocked, {32, 16}));
}

TEST_P(Pushing, ACrateThatGivesWayTakesNoVelocity) {
    load("..... ..... ..... #...# #####");
    const BodyId player = add({{16, 48}, {12, 16}});
    add_crate({28, 48});
    add_crate({14, 32});
    const float way = GetParam().mirrored ? -1 : 1;
    const Moved pushed = move(player, {3, 0}, pushing);
    EXPECT_EQ(pushed.touches, "FCR");
    EXPECT_EQ(clip_velocity({way, -1}, pushed.result), (Vec2{way, -1}));
    EXPECT_EQ(clip_velocity({way, 1}, move(player, {30, 1}, pushing).result), Vec2{});
}

TEST_P(Pushing, WorksEveryWay) {
    for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        for (const Footing footing : {Footing::down, Footing::up, Footing::none}) {
            load(".");
            const BodyId player = add({{0, 0}, {16, 16}}, footing);
            const std::array row{add_crate(way * 20, footing), add_crate(way * 40, footing)};
            move(player, way * 50, pushing);
            EXPECT_TRUE(is_at(player, way * 50) && is_at(row[0], way * 66) &&
                        is_at(row[1], way * 82))
                << way;
        }
    }
}

TEST_P(Pushing, ARiderOnItsHeadGoesAlongUpAStepAndDownAgain) {
    load("...... ######");
    set_tile({2, 0}, Tile::floor(0.25F, 0.25F));
    const BodyId walker = add({{0, 0}, {16, 16}});
    const BodyId rider = add_def({.box = {{2, -28}, {12, 28}}, .layers = crates});
    for (int i = 0; i < 30; ++i) {
        move(walker, {2, 1}, {.floor_snap = 4, .step_up = 4, .pushes = crates});
        ASSERT_EQ(move(rider, {0, 1}).floor.body, walker);
        ASSERT_TRUE(is_at(rider, position(walker) + Vec2{2, -28})) << i;
        world().step(frame);
    }
    EXPECT_TRUE(is_at(walker, {60, 0}));
    for (const Vec2 motion : {Vec2{30, -40}, {-30, 40}}) {
        move(walker, motion, pushing);
        EXPECT_TRUE(is_at(rider, position(walker) + Vec2{2, -28}));
    }
    move(walker, {5, 0});
    EXPECT_TRUE(is_at(rider, {62, -28})) << "only with `pushes`";
}

TEST_P(Pushing, ARiderUnderACeilingStopsAJump) {
    load("### ... ... ... ###");
    const BodyId player = add({{16, 48}, {16, 16}});
    const BodyId crate = add_crate({16, 32});
    const Moved moved = move(player, {0, -40}, pushing);
    EXPECT_EQ(moved.touches, "C");
    EXPECT_TRUE(is_at(player, {16, 32}) && is_at(crate, {16, 16}));
    EXPECT_TRUE(step_bodies(world()).empty());
}

TEST_P(Pushing, AStackGoesUpASlopeAndACrateHoldsTheMover) {
    load("....... ..../## .../### #######");
    const BodyId player = add({{0, 20}, {12, 28}});
    const std::array stack{add_crate({12, 32}), add_crate({13, 16})};
    for (int i = 0; i < 20; ++i) {
        move(player, {2, 1}, pushing);
        world().step(frame);
    }
    EXPECT_TRUE(is_at(stack[0], {52, 12}));
    EXPECT_TRUE(is_at(stack[1], {53, -4}));

    place(player, {{55, -40}, {12, 28}});
    EXPECT_EQ(move(player, {0, 30}, pushing).floor.body, stack[1]);
    EXPECT_TRUE(is_at(stack[0], {52, 12}));
}

} // namespace
} // namespace scree::test
