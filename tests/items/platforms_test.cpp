// Items see a platform's moves as they happened.

#include "support/stage.hpp"

namespace scree::test {
namespace {

using ItemOnPlatform = Stage;
INSTANTIATE_TEST_SUITE_P(Views, ItemOnPlatform, testing::ValuesIn(square_views()), view_name);

TEST_P(ItemOnPlatform, IsNotPushedByAMoveFromBeforeItCame) {
    load("............ ............ ............ ............ ............ ............ "
         "............ ............ ............");
    const ItemId there = add_item({64, 110});
    const ItemId teleported = add_item({180, 10});
    const BodyId ram = add({{0, 100}, {32, 32}}, BodyType::solid);
    move(ram, {100, 0});
    const ItemId late = add_item({64, 116});
    const ItemState place = world().item(late).value();
    world().set_item(teleported, {place.center, {}, place.kind});
    world().restore(saved(world()));
    world().step(0);
    EXPECT_TRUE(is_at(there, {134, 110}));
    EXPECT_TRUE(is_at(late, {64, 116}));
    EXPECT_TRUE(is_at(teleported, {64, 116}));

    move(ram, {-60, 0});
    const ItemId between = add_item({20, 116});
    move(ram, {-30, 0});
    world().step(0);
    EXPECT_TRUE(is_at(between, {8, 116}));
}

TEST_P(ItemOnPlatform, MeetsEachMoveAndNotTheirSum) {
    load("......... ......... ......... ......... ......... ......... ......... ......... "
         ".........");
    const BodyId ram = add({{0, 0}, {32, 32}}, BodyType::solid);
    const ItemId on_chord = add_item({66, 66});
    const ItemId on_path = add_item({116, 66});
    move(ram, {100, 0});
    move(ram, {0, 100});
    move(ram, {0, -100});
    world().remove(ram);
    world().step(0);
    EXPECT_TRUE(is_at(on_chord, {66, 66}));
    EXPECT_TRUE(is_at(on_path, {116, 134}));
}

TEST_P(ItemOnPlatform, MeetsTheOneMoveInHundredsThatReachesIt) {
    for (const int before : {0, 1, 31, 32, 77, 150}) {
        load("...... ...... ......", {});
        const BodyId ram = add({{0, 16}, {16, 16}}, BodyType::solid);
        const BodyId other = add({{80, 0}, {8, 8}}, BodyType::solid);
        const ItemId id = add_item({40, 24});
        for (int round = 0; round <= 150; ++round) {
            const float reach = round == before ? 32 : 4;
            move(ram, {reach, 0});
            move(other, {0, round % 2 == 0 ? 1.0F : -1.0F});
            move(ram, {-reach, 0});
        }
        world().step(0);
        EXPECT_TRUE(is_at(id, {50, 24})) << before;
    }
}

TEST_P(ItemOnPlatform, IsStoppedByAnotherPlatformOnlyWhereThatThenStood) {
    for (const bool gate_first : {false, true}) {
        load("...... ...... ......");
        const BodyId lift = add({{0, 32}, {32, 8}}, BodyType::solid);
        const BodyId gate = add({{24, 0}, {4, 31}}, BodyType::solid);
        const ItemId rider = add_item({16, 30});
        run(world(), 2);
        move(gate_first ? gate : lift, gate_first ? Vec2{0, -20} : Vec2{12, 0});
        move(gate_first ? lift : gate, gate_first ? Vec2{12, 0} : Vec2{0, -20});
        world().step(frame);
        EXPECT_TRUE(is_at(rider, {gate_first ? 28.0F : 22.0F, 30}));
    }
}

TEST_P(ItemOnPlatform, MeetsTheTilesAsTheyWereAtTheMove) {
    for (const Tile wall : {Tile::solid(), Tile::ceiling(0.9375F, 0.9375F)}) {
        for (const bool is_dug : {false, true}) {
            load("....... ....... .......");
            set_tile({3, 1}, is_dug ? wall : Tile{});
            const BodyId lift = add({{0, 32}, {32, 8}}, BodyType::solid);
            const ItemId rider = add_item({16, 30});
            run(world(), 2);
            move(lift, {64, 0});
            set_tile({3, 1}, is_dug ? Tile{} : wall);
            world().restore(saved(world()));
            world().step(0);
            EXPECT_TRUE(is_at(rider, {is_dug ? 46.0F : 80.0F, 30}));
        }
    }
}

TEST_P(ItemOnPlatform, IsCarriedByTheFaceThatItsGravityHoldsItTo) {
    for (const Vec2 down : {Vec2{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
        for (const float gravity : {980.0F, 0.0F, -980.0F}) {
            load("...... ...... ...... ...... ...... ......", down * gravity);
            const BodyId lift = add({{32, 32}, {32, 32}}, BodyType::solid);
            const Vec2 start = Vec2{48, 48} - down * 18;
            const ItemId id = add_item(start);
            run(world(), gravity < 0 ? 0 : 3);
            const Vec2 sideways{down.y * 10, down.x * 10};
            move(lift, sideways);
            world().step(0);
            EXPECT_TRUE(is_at(id, gravity > 0 ? start + sideways : start)) << down << gravity;
            EXPECT_EQ(item(id).asleep, gravity >= 0);
        }
    }
}

TEST_P(ItemOnPlatform, SleepsOnWhileASolidMovesInsideItsFloor) {
    load(".... ####");
    const BodyId hidden = add({{0, 16}, {40, 8}}, BodyType::solid);
    const ItemId id = add_item({32, 14});
    run(world(), 2);
    for (int i = 0; i < 10; ++i) {
        move(hidden, {1, 0});
        world().step(0);
        ASSERT_TRUE(is_at(id, {32, 14}) && item(id).asleep);
    }
}

TEST_P(ItemOnPlatform, IsCarriedUnderTheGravityOfTheTime) {
    load(".... .... ....");
    const BodyId lift = add({{0, 32}, {32, 8}}, BodyType::solid);
    const ItemId id = add_item({16, 30});
    run(world(), 2);
    move(lift, {5, 0});
    world().set_gravity({});
    move(lift, {7, 0});
    run(world(), 2);
    EXPECT_TRUE(is_at(id, {21, 30}));
    move(lift, {3, 0});
    run(world(), 2);
    EXPECT_TRUE(is_at(id, {21, 30}));
}

TEST(LongFrame, APlatformChangePastTheLimitIsRefusedAndTheRestAreCarriedOut) {
    constexpr int limit = 1 << 22;
    World world = field();
    const BodyId lift = world.add_body({{{100, 200}, {64, 8}}, BodyType::solid});
    const BodyId far = world.add_body({{{900, 20}, {8, 8}}, BodyType::solid});
    const ItemId rider = world.add_item({{130, 198}});
    const std::vector<BodyId> ids(limit + 1, far);
    const std::vector<Vec2> motions(ids.size(), {1, 0});
    EXPECT_TRUE(throws_naming([&] { world.move_bodies(ids, motions); }, {"4194304", "step"}));
    EXPECT_EQ(world.body(far).value().box.position.x, 900);

    for (int turn = 1; turn < limit; ++turn) {
        world.move_body(far, {turn % 2 == 0 ? -1.0F : 1.0F, 0});
    }
    world.move_body(lift, {5, 0});
    const BodyDef def = world.body(lift).value();
    EXPECT_TRUE(throws_naming([&] { world.move_body(lift, {1, 0}); }, {"limit"}));
    EXPECT_TRUE(throws_naming([&] { world.add_body(def); }, {"limit"}));
    EXPECT_TRUE(throws_naming([&] { world.set_body(far, def); }, {"limit"}));
    EXPECT_TRUE(throws_naming([&] { world.remove(lift); }, {"limit"}));
    world.step(0);
    EXPECT_EQ(world.item(rider).value().center, (Vec2{135, 198}));
    EXPECT_TRUE(world.remove(lift));
}

TEST(LongFrame, AMillionTileEditsForgetNone) {
    World world = field();
    const BodyId lift = world.add_body({{{100, 200}, {64, 8}}, BodyType::solid});
    const ItemId rider = world.add_item({{130, 198}});
    world.move_body(lift, {80, 0});
    for (int turn = 0; turn <= 1 << 20; ++turn) {
        world.set_tile({turn % 64, turn / 64 % 4}, turn / 256 % 2 == 0 ? Tile::solid() : Tile{});
    }
    world.set_tile({10, 12}, Tile::solid()); // Behind the rider, which has passed there.
    world.step(0);
    EXPECT_EQ(world.item(rider).value().center, (Vec2{210, 198}));
}

} // namespace
} // namespace scree::test
