#include "support/checks.hpp"
#include "support/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace scree::test {
namespace {

constexpr Box block{{0, 0}, {10, 10}};

TEST(Geometry, ValuesCompareAddAndHash) {
    static_assert(Vec2{1, 2} + Vec2{3, 4} == Vec2{4, 6} && Vec2{1, 2} - Vec2{3, 5} == -Vec2{2, 3});
    static_assert(2 * Vec2{1, 2} == Vec2{4, 8} / 2 && Vec2{1, 9} < Vec2{2, 0});
    static_assert(Cell{1, 2} + Cell{3, 4} - Cell{1, 1} == Cell{3, 5});
    static_assert(Box{{1, -8}, {3, 4}}.center() == Vec2{2.5F, -6});
    static_assert(!ItemId{} && !ItemKindId{} && !MagnetId{} && !BodyId{});
    static_assert(BodyId::from_bits(7).bits() == 7 && ItemId::from_bits(1) < ItemId::from_bits(2));
    static_assert(!std::is_convertible_v<ItemId, BodyId> && !std::is_convertible_v<ItemId, bool>);

    Vec2 v{1, 2};
    (((v += {3, 4}) -= {1, 0}) *= 4) /= 3;
    EXPECT_EQ(v, (Vec2{4, 8}));
    EXPECT_EQ(std::hash<Vec2>{}({0.0F, 1}), std::hash<Vec2>{}({-0.0F, 1}));
    EXPECT_NE(std::hash<Box>{}(block), std::hash<Box>{}({block.size, block.position}));
    EXPECT_NE(std::hash<CellRect>{}({{}, 1, 2}), std::hash<CellRect>{}({{}, 2, 1}));
    EXPECT_NE(std::hash<Tile>{}(Tile{}), std::hash<Tile>{}(Tile{}.with_tag(1)));
    EXPECT_NE(std::hash<ItemId>{}({}), std::hash<ItemId>{}(ItemId::from_bits(1)));

    std::unordered_set<std::size_t> hashes;
    for (int i = 0; i < 1024; ++i) {
        hashes.insert(std::hash<Cell>{}({i % 32 - 16, i / 32 - 16}));
    }
    EXPECT_EQ(hashes.size(), 1024U);
}

TEST(Geometry, TouchingIsNotOverlapping) {
    for (const Vec2 corner : {Vec2{10, 0}, {-10, 0}, {0, 10}, {0, -10}, {10, 10}, {-10, -10}}) {
        const Box neighbour{corner, block.size};
        EXPECT_FALSE(overlaps(neighbour, block)) << corner;
        EXPECT_FALSE(intersection(neighbour, block)) << corner;
        EXPECT_EQ(push_out(neighbour, block), Vec2{}) << corner;
        EXPECT_TRUE(overlaps({corner * 0.999F, block.size}, block)) << corner;
    }
}

TEST(Geometry, IntersectionIsTheSharedArea) {
    EXPECT_EQ(intersection(block, {{6, -3}, {10, 5}}), (Box{{6, 0}, {4, 2}}));
    EXPECT_EQ(intersection(block, {{2, 3}, {4, 5}}), (Box{{2, 3}, {4, 5}}));
    EXPECT_EQ(intersection(block, block), block);
}

TEST(Geometry, PushOutTakesTheShortestWayAndBreaksTiesInOrder) {
    Random random(seed(1));
    for (int i = 0; i < 5000; ++i) {
        const Box mover{random.whole(18) - Vec2{6, 6}, random.whole(14) + Vec2{1, 1}};
        const Vec2 end = mover.position + mover.size;
        const std::vector<Vec2> ways{
            {0, -end.y}, {-end.x, 0}, {10 - mover.position.x, 0}, {0, 10 - mover.position.y}};
        const Vec2 shortest = *std::min_element(ways.begin(), ways.end(), [](Vec2 a, Vec2 b) {
            return std::abs(a.x + a.y) < std::abs(b.x + b.y);
        });
        const bool inside = is_inside({{rect_of(block)}}, rect_of(mover), 0);
        ASSERT_EQ(overlaps(mover, block), inside) << mover;
        ASSERT_EQ(push_out(mover, block), inside ? shortest : Vec2{}) << mover;
    }
}

TEST(Geometry, PushOutLeavesNoOverlapInSpiteOfRounding) {
    Random random(seed(3));
    for (int i = 0; i < 5000; ++i) {
        const Box obstacle{random.within(random.among({1.0F, 1e4F})), {12.3F, 7.7F}};
        const Box mover{obstacle.position + random.within(8), random.between({1, 1}, {9, 9})};
        ASSERT_FALSE(overlaps({mover.position + push_out(mover, obstacle), mover.size}, obstacle))
            << mover << obstacle;
    }
}

TEST(Geometry, SweepGivesFractionNormalAndTheMiddleOfTheSharedEdge) {
    EXPECT_EQ(sweep({{-8, 8}, {4, 4}}, {16, 0}, block), (Hit{0.25F, {-1, 0}, {0, 9}}));
    EXPECT_EQ(sweep({{14, 0}, {4, 4}}, {-8, 4}, block), (Hit{0.5F, {1, 0}, {10, 4}}));
    EXPECT_EQ(sweep({{2, -4}, {4, 4}}, {0, 1}, block), (Hit{0, {0, -1}, {4, 0}}));
    EXPECT_EQ(sweep({{-5, 16}, {20, 4}}, {0, -8}, block), (Hit{0.75F, {0, 1}, {5, 10}}));
}

TEST(Geometry, SweepResolvesAnExactCornerVertically) {
    EXPECT_EQ(sweep({{-8, -8}, {4, 4}}, {8, 8}, block), (Hit{0.5F, {0, -1}, {0, 0}}));
    EXPECT_EQ(sweep({{12, 14}, {4, 4}}, {-4, -8}, block), (Hit{0.5F, {0, 1}, {10, 10}}));
}

TEST(Geometry, SweepFromInsideFacesTheWayOut) {
    for (const Vec2 motion : {Vec2{}, {5, 0}, {-5, 0}}) {
        const Hit hit = sweep({{8, 3}, {4, 4}}, motion, block).value();
        EXPECT_EQ(hit.fraction, 0);
        EXPECT_EQ(hit.normal, (Vec2{1, 0}));
    }
}

TEST(Geometry, SweepMatchesBruteForceWithGrazesAndTouches) {
    Random random(seed(2));
    for (int i = 0; i < 20000; ++i) {
        const Box mover{random.whole(29) - Vec2{12, 12}, random.whole(6) + Vec2{1, 1}};
        const Vec2 motion = random.whole(25) - Vec2{12, 12};
        const double expected = first_entry({{rect_of(block)}}, rect_of(mover), motion, 0);
        const std::optional<Hit> hit = sweep(mover, motion, block);
        ASSERT_EQ(hit.has_value(), expected < 1) << mover << " by " << motion;
        ASSERT_NEAR(hit ? hit->fraction : 1, expected, 1e-6) << mover << " by " << motion;
    }
}

TEST(Geometry, SweepFindsAThinWallAtAnySpeed) {
    const Hit hit = sweep({{-1000, 0}, {1, 1}}, {1e30F, 0}, {{0, 0}, {0.001F, 1}}).value();
    EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
    EXPECT_TRUE(is_near(hit.point, {0, 0.5F}));
}

TEST(Geometry, BadBoxesAreRefused) {
    EXPECT_TRUE(throws_naming([] { (void)overlaps({{not_a_number, 0}, {1, 1}}, block); }, {"nan"}));
    EXPECT_TRUE(throws_naming([] { (void)intersection(block, {{}, {1, -3}}); }, {"size", "-3"}));
    EXPECT_TRUE(throws_naming([] { (void)push_out({{}, {0, 1}}, block); }, {"size", "0"}));
    EXPECT_TRUE(throws_naming([] { (void)sweep(block, {forever, 0}, block); }, {"motion", "inf"}));
    EXPECT_TRUE(throws_naming([] { (void)sweep(block, {}, {{}, {forever, 1}}); }, {"size", "inf"}));
}

TEST(Geometry, VectorsHaveLengthsOfAnySize) {
    static_assert(Vec2{1, 2}.dot({3, -4}) == -5);
    for (const float scale : {1.0F, 0x1p120F, 0x1p-120F}) {
        const Vec2 vector = Vec2{3, -4} * scale;
        EXPECT_EQ(vector.length(), 5 * scale);
        EXPECT_EQ(vector.with_length(10), (Vec2{6, -8}));
        EXPECT_EQ(vector.with_length(-5), (Vec2{-3, 4}));
    }
    EXPECT_EQ(Vec2{}.with_length(forever), Vec2{});
}

} // namespace
} // namespace scree::test
