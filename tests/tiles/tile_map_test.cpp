#include "support/checks.hpp"

#include <climits>
#include <map>

namespace scree::test {
namespace {

TEST(Tile, ReportsItsShapeHeightsAndTag) {
    static_assert(Tile{}.is_empty() && Tile{}.with_tag(3).is_empty() &&
                  Tile{}.with_tag(3) != Tile{});
    static_assert(Tile::solid().shape() == Tile::Shape::solid && Tile::solid().left_height() == 1);
    static_assert(Tile::one_way().shape() == Tile::Shape::one_way && !Tile::one_way().is_empty());

    const Tile ramp = Tile::floor(0.25F, 0.3F).with_tag(255);
    EXPECT_EQ(ramp.shape(), Tile::Shape::floor);
    EXPECT_EQ(ramp.left_height(), 0.25F);
    EXPECT_EQ(ramp.right_height(), 0.3F);
    EXPECT_EQ(ramp.tag(), 255);
    EXPECT_EQ(Tile::ceiling(1, 0).shape(), Tile::Shape::ceiling);
}

TEST(Tile, FullAndZeroHeightsGiveTheSolidAndTheEmptyTile) {
    for (const auto make : {Tile::floor, Tile::ceiling}) {
        EXPECT_EQ(make(0, 0), Tile{});
        EXPECT_EQ(make(1, 1), Tile::solid());
        EXPECT_TRUE(throws_naming([&] { make(-0.5F, 1); }, {"left", "-0.5"}));
        EXPECT_TRUE(throws_naming([&] { make(0, 1.5F); }, {"right", "1.5"}));
        EXPECT_TRUE(throws_naming([&] { make(not_a_number, 1); }, {"nan"}));
    }
}

TEST(TileMap, ReadsText) {
    const TileMap map = TileMap::from_text("\n  .#=\r\n\t/\\. ", {16, 8});
    EXPECT_EQ(map.bounds(), (CellRect{{0, 0}, 3, 2}));
    EXPECT_EQ(map.tile_size(), (Vec2{16, 8}));
    EXPECT_EQ(map.get({0, 0}), Tile{});
    EXPECT_EQ(map.get({1, 0}), Tile::solid());
    EXPECT_EQ(map.get({2, 0}), Tile::one_way());
    EXPECT_EQ(map.get({0, 1}), Tile::floor(0, 1));
    EXPECT_EQ(map.get({1, 1}), Tile::floor(1, 0));

    EXPECT_TRUE(throws_naming([] { (void)TileMap::from_text("... ..", {16, 16}); }, {"row"}));
    EXPECT_TRUE(throws_naming(
        [] {
            (void)TileMap::from_text(std::string(16385, '.'), {1, 1});
        },
        {"16384"}));
    EXPECT_TRUE(throws_naming([] { (void)TileMap::from_text(".Q.", {16, 16}); }, {"Q"}));
    EXPECT_TRUE(throws_naming([] { (void)TileMap::from_text(" \n", {16, 16}); }, {}));
}

TEST(TileMap, IsEmptyOutsideAndRefusesWritesThere) {
    TileMap map({{-2, -2}, 4, 4}, {16, 16});
    map.fill(map.bounds(), Tile::solid());
    const TileMap before = map;
    for (const Cell cell :
         {Cell{-3, 0}, {2, 0}, {0, -3}, {0, 2}, {INT_MIN, 0}, {INT_MAX, INT_MAX}}) {
        EXPECT_EQ(map.get(cell), Tile{}) << cell;
        EXPECT_TRUE(throws_naming([&] { map.set(cell, {}); }, {std::to_string(cell.column)}));
    }
    EXPECT_TRUE(throws_naming([&] { map.fill({{-2, -2}, 5, 1}, {}); }, {"5"}));
    EXPECT_TRUE(throws_naming([&] { map.fill({{1, 1}, INT_MAX, 1}, {}); }, {"2147483647"}));
    EXPECT_TRUE(throws_naming([&] { map.fill({{1, 1}, 1, -7}, {}); }, {"-7"}));
    EXPECT_TRUE(map == before);
}

TEST(TileMap, RandomEditsMatchAPlainMap) {
    Random random(seed(1));
    const CellRect bounds{{-19, -5}, 37, 11};
    TileMap map(bounds, {24, 24});
    std::map<Cell, Tile> expected;
    for (int edit = 0; edit < 500; ++edit) {
        const Cell offset{random.below(bounds.width), random.below(bounds.height)};
        const CellRect cells{bounds.first + offset, 1 + random.below(bounds.width - offset.column),
                             1 + random.below(bounds.height - offset.row)};
        const Tile tile = random.one_in(3) ? Tile{}.with_tag(9) : random_tile(random);
        const int count = random.one_in(4) ? cells.width * cells.height : 1;
        if (count == 1) {
            map.set(cells.first, tile);
        } else {
            map.fill(cells, tile);
        }
        for (int i = 0; i < count; ++i) {
            expected[cells.first + Cell{i % cells.width, i / cells.width}] = tile;
        }
        for (const auto& [cell, value] : expected) {
            ASSERT_TRUE(map.get(cell) == value) << cell << " after edit " << edit;
        }
    }
}

TEST(TileMap, Holds65536DifferentTilesAtATime) {
    const auto numbered = [](int i) { return Tile::floor(static_cast<float>(i) * 0x1p-18F, 1); };
    TileMap map({{0, 0}, 256, 257}, {16, 16});
    for (int i = 0; i < 65535; ++i) { // The empty tile is one more.
        map.set({i % 256, i / 256}, numbered(i));
    }
    EXPECT_TRUE(throws_naming([&] { map.set({0, 256}, Tile::one_way()); }, {"65"}));
    EXPECT_EQ(map.get({0, 256}), Tile{});

    map.fill({{0, 0}, 256, 1}, Tile{});
    map.set({0, 256}, Tile::one_way());
    EXPECT_EQ(map.get({0, 256}), Tile::one_way());
    for (int i = 256; i < 65535; ++i) {
        ASSERT_TRUE(map.get({i % 256, i / 256}) == numbered(i)) << i;
    }
}

TEST(TileMap, FindsCellsOnBothSidesOfZero) {
    const TileMap map = TileMap::from_text("#.", {16, 8});
    EXPECT_EQ(map.cell_at({-0.5F, -0.5F}), (Cell{-1, -1}));
    EXPECT_EQ(map.cell_at({16, 7.99F}), (Cell{1, 0}));
    EXPECT_EQ(map.cell_at({-16, 800}), (Cell{-1, 100}));
    EXPECT_EQ(map.box_of({-1, 100}), (Box{{-16, 800}, {16, 8}}));
    EXPECT_EQ(map.cells_in({{0, 0}, {16, 8}}), (CellRect{{0, 0}, 1, 1}));
    EXPECT_EQ(map.cells_in({{-0.5F, 8}, {17, 8.5F}}), (CellRect{{-1, 1}, 3, 2}));
    EXPECT_TRUE(throws_naming([&] { (void)map.cell_at({not_a_number, 0}); }, {"nan"}));
    EXPECT_TRUE(throws_naming([&] { (void)map.cells_in({{}, {-2, 1}}); }, {"size", "-2"}));
}

TEST(TileMap, GridLinesOfOddTilesBelongToTheCellAfterThem) {
    for (const Vec2 size : {Vec2{0.1F, 0.3F}, {12.3F, 24}, {101, 81}}) {
        const TileMap map({{-500, -500}, 1000, 1000}, size);
        for (int i = -500; i < 500; ++i) {
            const Vec2 corner = size * static_cast<float>(i);
            ASSERT_EQ(map.cell_at(corner), (Cell{i, i})) << size;
            ASSERT_EQ(map.cells_in({corner, size}), (CellRect{{i, i}, 1, 1})) << size << i;
        }
    }
}

TEST(TileMap, AcceptsItsLimitsAndNothingPastThem) {
    const auto refuses = [](CellRect bounds, Vec2 size, std::string_view value) {
        return throws_naming([&] { const TileMap map(bounds, size); }, {value});
    };
    constexpr int far = 1 << 20;
    EXPECT_EQ(TileMap({{-far, far - 1}, 16384, 1}, {0x1p-10F, 0x1p12F}).bounds().width, 16384);
    EXPECT_TRUE(refuses({{}, 16385, 1}, {1, 1}, "16385"));
    EXPECT_TRUE(refuses({{}, 1, 0}, {1, 1}, "1 x 0"));
    EXPECT_TRUE(refuses({{-far - 1, 0}, 1, 1}, {1, 1}, "1048577"));
    EXPECT_TRUE(refuses({{0, far - 1}, 1, 10}, {1, 1}, "10485"));
    EXPECT_TRUE(refuses({{INT_MAX, 0}, 2, 1}, {1, 1}, "2147483647"));
    EXPECT_TRUE(refuses({{}, 1, 1}, {4097, 1}, "4097"));
    EXPECT_TRUE(refuses({{}, 1, 1}, {1, 0.0005F}, "size"));
    EXPECT_TRUE(refuses({{}, 1, 1}, {not_a_number, 1}, "nan"));
}

TEST(TileMap, CopiesAreIndependentAndMovedFromMapsThrow) {
    std::vector<TileMap> maps(2, TileMap::from_text("#.", {16, 16}));
    EXPECT_TRUE(maps[0] == maps[1]);
    EXPECT_FALSE(maps[0] == TileMap::from_text("#.", {16, 8}));
    maps[1].set({1, 0}, Tile{}.with_tag(1));
    EXPECT_FALSE(maps[0] == maps[1]);

    const TileMap taken = std::move(maps[0]);
    EXPECT_TRUE(throws_naming([&] { (void)maps[0].get({0, 0}); }, {"moved"}));
    maps[0] = taken;
    EXPECT_EQ(maps[0].get({0, 0}), Tile::solid());
}

TEST(TileMap, AFullPaletteReusesTheEntryOfATileThatIsGone) {
    const auto tile = [](int number) {
        return Tile::floor(static_cast<float>(number + 1) / 0x1p20F, 1);
    };
    TileMap map({{0, 0}, 256, 257}, {16, 16});
    for (int number = 0; number < 65534; ++number) {
        map.set({number % 256, number / 256}, tile(number));
    }
    for (int number = 65534; number < 70000; ++number) {
        map.set({number % 256, 0}, tile(number));
    }
    World restored = field();
    restored.restore(saved(World(map)));
    restored.set_tile({0, 256}, tile(70000));
    EXPECT_TRUE(throws_naming([&] { restored.set_tile({1, 256}, tile(70001)); }, {"65536"}));
    for (int number = 256; number < 65534; ++number) {
        ASSERT_EQ(restored.tiles().get({number % 256, number / 256}), tile(number));
    }
    EXPECT_EQ(restored.tiles().get({69999 % 256, 0}), tile(69999));
}

} // namespace
} // namespace scree::test
