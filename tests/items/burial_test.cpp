// Where an item comes out that is inside the terrain.

#include "support/stage.hpp"

namespace scree::test {
namespace {

using Burial = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Burial, testing::ValuesIn(square_views()), view_name);

TEST_P(Burial, ItStaysInItsRoom) {
    for (const bool by_solid : {false, true}) {
        load("####### #.....# ####### #.....# #######");
        const ItemId id = add_item({55, 30});
        run(world(), 2);
        for (int column = 2; column <= 4 && !by_solid; ++column) {
            set_tile({column, 1}, Tile::solid());
        }
        if (by_solid) {
            add({{32, 16}, {48, 16}}, BodyType::solid);
        }
        world().restore(saved(world()));
        run(world(), 2);
        EXPECT_TRUE(is_at(id, {30, 30}));
    }
}

TEST_P(Burial, ItLeavesRoundACornerAndOnlyThenThroughRock) {
    for (const bool is_sealed : {false, true}) {
        load("##### #.### #.### #...# ##### #...# #####");
        const ItemId id = add_item({56, 62});
        run(world(), 2);
        for (const Cell cell : {Cell{1, 2}, {1, 3}, {2, 3}, {3, 3}, {1, is_sealed ? 1 : 2}}) {
            set_tile(cell, Tile::solid());
        }
        world().step(0);
        EXPECT_TRUE(is_at(id, is_sealed ? Vec2{56, 82} : Vec2{30, 30}));
    }
}

TEST_P(Burial, ItDoesNotLeaveThroughAThinFloorOfTilesOrABody) {
    for (const int floor : {0, 1, 2, 3}) {
        load("####### #.....# #.....# #.....# #######");
        for (int column = 1; floor < 2 && column <= 5; ++column) {
            set_tile({column, 2}, floor == 0 ? Tile::one_way() : Tile::ceiling(0.25F, 0.25F));
        }
        if (floor >= 2) {
            add({{16, 32}, {80, 4}}, floor == 2 ? BodyType::solid : BodyType::one_way);
        }
        const ItemId id = add_item({55, 30});
        run(world(), 2);
        for (int column = 2; column <= 4; ++column) {
            set_tile({column, 1}, Tile::solid());
        }
        run(world(), 2);
        EXPECT_TRUE(is_at(id, {30, 30})) << floor;
    }
}

TEST_P(Burial, OneThatIsThrownIntoAWallComesOutWhereItCameFrom) {
    for (const bool is_body : {false, true}) {
        for (const Vec2 velocity : {Vec2{200, -60}, {200, 0}, {10, 300}}) {
            for (const float x : {31.0F, 33.0F, 41.0F, 45.0F}) {
                load(is_body ? "..... ..... ..... ..... #####" : "..#.. ..#.. ..#.. ..#.. #####");
                if (is_body) {
                    add({{32, 0}, {16, 64}}, BodyType::solid);
                }
                const ItemId id = add_item({x, 30}, velocity);
                run(world(), 60);
                EXPECT_TRUE(is_at(id, {30, 62})) << x << " going " << velocity;
            }
        }
    }
}

TEST_P(Burial, OneThatIsLeavingAWallIsNotSentBackThroughIt) {
    for (const float depth : {0.5F, 3.0F, 8.0F}) {
        load("..... ##### ..... #####");
        const ItemId popped = add_item({40, 16 + depth}, {0, -60});
        run(world(), 60);
        EXPECT_TRUE(is_at(popped, {40, 14})) << depth;
    }
    load("..#.. ..#.. #####");
    const ItemId spark = add_item({32.5F, 20}, {-20, -50});
    run(world(), 60);
    EXPECT_LT(item(spark).center.x, 30);
}

TEST_P(Burial, LootThatPopsOutOfAFloorsTopComesOutThere) {
    load("... ... ### ... ...");
    const ItemId id = add_item({24, 32}, {0, -100});
    run(world(), 60);
    EXPECT_TRUE(is_at(id, {24, 30}));
}

} // namespace
} // namespace scree::test
