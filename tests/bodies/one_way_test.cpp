// One-way tiles on each side of their cell.

#include "support/stage.hpp"

#include <array>

namespace scree::test {
namespace {

using OneWaySides = Stage;
INSTANTIATE_TEST_SUITE_P(Views, OneWaySides, testing::ValuesIn(square_views()), view_name);

struct Face {
    Side side;
    Vec2 inwards;
    const char* flag;
};
constexpr std::array<Face, 4> faces{{{Side::top, {0, 1}, "F"},
                                     {Side::bottom, {0, -1}, "C"},
                                     {Side::left, {1, 0}, "R"},
                                     {Side::right, {-1, 0}, "L"}}};

TEST_P(OneWaySides, StopOnlyWhatWouldEnterThere) {
    constexpr Vec2 middle{40, 40};
    for (const Face& face : faces) {
        for (const Face& from : faces) {
            load("..... ..... ..... ..... .....", {});
            set_tile({2, 2}, Tile::one_way(face.side));
            const bool stops = face.side == from.side;
            const Vec2 start = middle - from.inwards * 24;
            const Box box{start - Vec2{2, 2}, {4, 4}};
            const Vec2 end = stops ? middle - from.inwards * 10 : middle + from.inwards * 24;

            EXPECT_EQ(cast_ray(start, from.inwards * 48, {.one_way = true}).has_value(), stops);
            EXPECT_EQ(cast_box(box, from.inwards * 48, {.one_way = true}).has_value(), stops);
            const BodyId id = add(box);
            EXPECT_EQ(move(id, from.inwards * 48).touches, stops ? face.flag : "");
            EXPECT_TRUE(is_at(id, end - Vec2{2, 2}));
            place(id, box);
            move(id, from.inwards * 48, {.ignore_one_way = true});
            EXPECT_TRUE(is_at(id, box.position + from.inwards * 48));

            const ItemId item = add_item(start, from.inwards * 96);
            run(world(), 8, 1.0F / 16);
            EXPECT_TRUE(is_at(item, end));
        }
    }
}

TEST_P(OneWaySides, AreNotTouchedByWhatHasJustComeThrough) {
    for (const Face& face : faces) {
        load("..... ..... ..... ..... .....");
        set_tile({2, 2}, Tile::one_way(face.side));
        const BodyId id = add({{38, 38}, {4, 4}});
        EXPECT_EQ(move(id, face.inwards * -10).touches, "");
        EXPECT_EQ(move(id, face.inwards).touches, face.flag);
    }
}

TEST_P(OneWaySides, OnlyTheFeetDropThroughAndACeilingsCornerIsNudgedAround) {
    load("... ... ... ...");
    set_tile({1, 1}, Tile::one_way(Side::bottom));
    const BodyId walker = add({{20, 32}, {8, 8}});
    EXPECT_EQ(move(walker, {0, -4}, {.drop_through = true}).touches, "C");
    move(walker, {10, 0});
    move(walker, {0, -4}, {.corner_nudge = 3});
    EXPECT_TRUE(is_at(walker, {32, 28}));

    const BodyId hanger = add({{20, 32}, {8, 8}}, Footing::up);
    EXPECT_EQ(move(hanger, {0, -4}).touches, "F");
    move(hanger, {0, -4}, {.drop_through = true});
    EXPECT_TRUE(is_at(hanger, {20, 28}));
}

TEST(OneWayTiles, AreSavedAndHashed) {
    EXPECT_EQ(Tile::one_way(Side::top), Tile::one_way());
    EXPECT_TRUE(throws_naming([] { (void)Tile::one_way(static_cast<Side>(4)); }, {"side"}));
    World world = field();
    World restored = field();
    for (const Face& face : faces) {
        const Tile tile = Tile::one_way(face.side).with_tag(3);
        world.set_tile({1, 1}, tile);
        EXPECT_NE(world.state_hash(), restored.state_hash());
        restored.restore(saved(world));
        EXPECT_EQ(restored.tiles().get({1, 1}), tile);
        EXPECT_EQ(world.state_hash(), restored.state_hash());
    }
}

} // namespace
} // namespace scree::test
