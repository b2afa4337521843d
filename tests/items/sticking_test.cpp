#include "items/shot_stage.hpp"
#include "support/checks.hpp"

#include <array>

namespace scree::test {
namespace {

constexpr ItemKindDef arrow{.on_terrain = Impact::stick};
constexpr std::array<Vec2, 4> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

class Sticking : public ShotStage {
protected:
    void SetUp() override { load_room(); }

    /// From 40 before it, at the middle of a face of the square of 48 around (312, 168).
    ItemId shoot(Vec2 way) {
        const ItemId id = add_item(Vec2{312, 168} - way * 64, way * 2000, arrow);
        EXPECT_EQ(hits_in(0.1F), 1U);
        EXPECT_TRUE(item(id).asleep);
        EXPECT_NEAR((item(id).center - Vec2{312, 168}).dot(way), -26, tolerance());
        return id;
    }
};

INSTANTIATE_TEST_SUITE_P(Paced, Sticking, testing::ValuesIn(paced_views()), view_name);

TEST_P(Sticking, AnArrowStaysInAnyFaceUntilThatIsDug) {
    for (const Vec2 way : ways) {
        load_room();
        fill({{18, 9}, 3, 3});
        const ItemId id = shoot(way);
        const Vec2 place = item(id).center;
        set_tile({19, 10}, Tile{}); // Near, but not what holds it.
        world().set_gravity({300, -200});
        world().restore(saved(world()));
        world().set_item_velocities(std::array{id}, std::array{Vec2{}});
        EXPECT_EQ(hits_in(0.5F), 0U);
        EXPECT_TRUE(is_at(id, place) && item(id).asleep);

        load_room();
        fill({{18, 9}, 3, 3});
        const ItemId dropped = shoot(way);
        fill({{18, 9}, 3, 3}, Tile{});
        EXPECT_EQ(hits_in(1), 1U) << "in the floor";
        EXPECT_TRUE(is_at(dropped, {place.x, 302}));
    }
}

TEST_P(Sticking, AnArrowRidesAnyFaceOfAPlatform) {
    for (const bool is_wet : {false, true}) {
        for (const Vec2 way : ways) {
            load_room();
            const BodyId lift = add({{288, 144}, {48, 48}}, BodyType::solid);
            const ItemId id = shoot(way);
            if (is_wet) { // Sleepers among materials are woken at each move.
                set_material(1, {.density = 1, .drag = 3});
                fill({{1, 1}, 38, 18}, Tile{}.with_tag(1));
            }
            const Vec2 offset = item(id).center - position(lift);
            for (const Vec2 motion : {Vec2{7, 0}, Vec2{0, -9}, Vec2{-30, 5}, Vec2{3, 20}}) {
                move(lift, motion);
                move(lift, motion);
                if (motion.x == 0) {
                    world().restore(saved(world()));
                }
                EXPECT_EQ(hits_in(step_time()), 0U);
                ASSERT_TRUE(is_at(id, position(lift) + offset)) << way << motion;
                EXPECT_TRUE(item(id).asleep);
            }
            world().remove(lift);
            EXPECT_FALSE(item(id).asleep);
        }
    }
}

TEST_P(Sticking, AWallScrapesAnArrowOffAndKeepsOneOfItsOwn) {
    const BodyId lift = add({{288, 144}, {48, 48}}, BodyType::solid);
    const ItemId under = shoot({0, -1});
    fill({{22, 12}, 1, 7});
    move(lift, {100, 0});
    play(1);
    EXPECT_NEAR(item(under).center.y, 302, tolerance());

    const ItemId in_wall =
        add_item({600, 142}, {2000, 0}, {.gravity_scale = 0, .on_terrain = Impact::stick});
    EXPECT_EQ(hits_in(0.1F), 1U);
    move(lift, {188, 0});
    play(step_time());
    move(lift, {-50, 0});
    play(step_time());
    EXPECT_TRUE(is_at(in_wall, {622, 142}));
}

TEST_P(Sticking, ArrowsStickInSlopesAndBeltsAndInADoorThatRunsIntoThem) {
    set_tile({10, 18}, Tile::floor(0, 1));
    set_tile({14, 1}, Tile::ceiling(0.25F, 1));
    set_material(1, {.surface_speed = 60});
    fill({{20, 19}, 5, 1}, Tile::solid().with_tag(1));
    const BodyId door = add({{400, 100}, {16, 100}}, BodyType::solid);
    const std::array ids{
        add_item({167, 250}, {0, 900}, arrow), add_item({231, 80}, {0, -900}, arrow),
        add_item({350, 250}, {0, 900}, arrow), add_item({430, 120}, {0, 9}, arrow)};
    move(door, {30, 0});
    EXPECT_EQ(hits_in(0.2F), 4U);
    for (const ItemId id : ids) {
        const Vec2 place = item(id).center;
        world().set_item_velocities(std::array{id}, std::array{Vec2{}});
        EXPECT_EQ(hits_in(0.2F), 0U);
        EXPECT_TRUE(is_at(id, place) && item(id).asleep) << place;
    }
    EXPECT_TRUE(is_at(ids[3], {448, 120}));
}

TEST(StuckArrows, AreCollectedByAMagnetInRange) {
    World world = field();
    world.add_magnet({.center = {100, 460}, .pull_range = 40});
    world.add_item({{40, 490}, {15'000, 1000}, world.add_item_kind(arrow)});
    EXPECT_EQ(run(world, 30).at(0).type, ItemEvent::Type::collected);
}

} // namespace
} // namespace scree::test
