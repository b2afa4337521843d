// Among plain tiles, moves and items take short cuts. Near a body they cannot. So each case is
// played twice: once as it is, and once inside a one-way body whose top nothing reaches.

#include "support/checks.hpp"

#include <cmath>
#include <optional>

namespace scree::test {
namespace {

constexpr CellRect bounds{{-21, 7}, 70, 60};

class Twins {
public:
    explicit Twins(Random& random)
        : tile(random.among<Vec2>({{16, 16}, {24, 24}, {0.1F, 0.1F}, {101, 81}})),
          plain(make_map(random), def(random.among(isas()))), general(plain.tiles(), def({})) {
        const Box map = box_of(plain.tiles(), bounds);
        const BodyDef veil{{map.position - map.size * 100, map.size * 200}, BodyType::one_way};
        plain.remove(plain.add_body(veil));
        general.add_body(veil);
    }

    /// In tiles. Often in quarters, with which edges meet and times tie.
    Vec2 length(Random& random, Vec2 low, Vec2 high) const {
        Vec2 tiles = random.between(low, high);
        if (random.one_in(2)) {
            tiles = {std::round(tiles.x * 4) / 4, std::round(tiles.y * 4) / 4};
        }
        return {tiles.x * tile.x, tiles.y * tile.y};
    }

    /// In the map, or just outside it.
    Vec2 place(Random& random) const {
        return box_of(plain.tiles(), bounds).position + length(random, {-2, -2}, {72, 62});
    }

    Vec2 tile;
    World plain;
    World general;

private:
    static std::vector<Isa> isas() { return {supported_isas().begin(), supported_isas().end()}; }

    [[nodiscard]] WorldDef def(std::optional<Isa> isa) const {
        return {.gravity = {0, 60 * tile.y}, .isa = isa};
    }

    TileMap make_map(Random& random) const {
        TileMap map = random.one_in(3) ? rubble(random, bounds, tile, 150) : TileMap(bounds, tile);
        for (int slabs = random.among({10, 60, 200}); slabs > 0; --slabs) {
            const Cell first = bounds.first + Cell{random.below(65), random.below(58)};
            map.fill({first, 1 + random.below(6), 1 + random.below(3)}, Tile::solid());
        }
        return map;
    }
};

Vec2 any_motion(const Twins& twins, Random& random) {
    const auto reach = random.among({0.3F, 1.5F, 12.0F, 33.0F});
    Vec2 motion = twins.length(random, {-reach, -reach}, {reach, reach});
    // Along an axis, or as nearly as the lattice allows.
    motion.x = random.one_in(5) ? twins.tile.x * random.among({0.0F, 2e-5F, -2e-5F}) : motion.x;
    motion.y = random.one_in(5) ? twins.tile.y * random.among({0.0F, 2e-5F, -2e-5F}) : motion.y;
    return motion;
}

TEST(ShortCuts, GiveTheMovesOfTheGeneralPath) {
    int hits = 0;
    for (int number = 0; number < 40; ++number) {
        Random random(seed(number));
        Twins twins(random);
        for (int actor = 0; actor < 40; ++actor) {
            const Vec2 largest = random.one_in(6) ? Vec2{9, 9} : Vec2{2, 2};
            const BodyDef def{{twins.place(random), twins.length(random, {0.25F, 0.25F}, largest)}};
            const BodyId id = twins.plain.add_body(def);
            const BodyId twin = twins.general.add_body(def);
            const MoveOptions options{.floor_snap = random.among({0.0F, twins.tile.y / 2}),
                                      .step_up = random.among({0.0F, 0.0F, twins.tile.y})};
            for (int move = 0; move < 20; ++move) {
                const Box from = twins.plain.body(id).value().box;
                const Vec2 motion = any_motion(twins, random);
                const MoveResult moved = twins.plain.move_body(id, motion, options);
                ASSERT_TRUE(moved == twins.general.move_body(twin, motion, options))
                    << "case " << number << ": " << from << " by " << motion;
                hits += moved.contacts.empty() ? 0 : 1;
            }
            twins.plain.remove(id);
            twins.general.remove(twin);
        }
    }
    EXPECT_GT(hits, 3000);
}

TEST(ShortCuts, GiveTheFlightsOfTheGeneralPath) {
    std::size_t asleep = 0;
    for (int number = 0; number < 24; ++number) {
        Random random(seed(number));
        Twins twins(random);
        const ItemKindDef def{.size = twins.length(random, {0.25F, 0.25F}, {1.5F, 1.5F}),
                              .max_fall_speed = 75 * twins.tile.y,
                              .bounce = random.among({0.0F, 0.0F, 0.5F})};
        const ItemKindId kind = twins.plain.add_item_kind(def);
        ASSERT_EQ(kind, twins.general.add_item_kind(def));
        std::vector<ItemId> ids;
        while (ids.size() < 150) {
            const ItemDef item{twins.place(random), any_motion(twins, random) * 10, kind};
            ids.push_back(twins.plain.add_item(item));
            ASSERT_EQ(ids.back(), twins.general.add_item(item));
        }
        for (int step = 0; step < 30; ++step) {
            twins.plain.step(frame);
            twins.general.step(frame);
            for (const ItemId id : ids) {
                // The veil widens the world, so an item that leaves the map ends later there.
                if (const std::optional<ItemState> item = twins.plain.item(id)) {
                    ASSERT_TRUE(item == twins.general.item(id))
                        << "case " << number << ", step " << step << ": " << item->center;
                }
            }
        }
        asleep += twins.plain.item_count() - twins.plain.awake_item_count();
    }
    EXPECT_GT(asleep, 300U);
}

TEST(ShortCuts, NameTheTagOfAFloorThroughEditsAndRestores) {
    World world = field();
    const BodyId actor = world.add_body({.box = {{34, field_floor - 28}, {12, 28}}});
    const auto floor = [&] { return world.move_body(actor, {0, 1}).floor.tile; };
    const std::vector<std::byte> untagged = saved(world);
    EXPECT_EQ(floor(), Tile::solid());

    world.set_tile({2, 31}, Tile::solid().with_tag(4));
    world.set_tile({9, 31}, Tile::solid().with_tag(5));
    world.set_tile({9, 31}, Tile{});
    const std::vector<std::byte> tagged = saved(world);
    EXPECT_EQ(floor().tag(), 4);

    world.restore(untagged);
    EXPECT_EQ(floor(), Tile::solid());
    world.restore(tagged);
    EXPECT_EQ(floor().tag(), 4);
}

} // namespace
} // namespace scree::test
