// Which way items go, and that each way agrees with the oracle. World has no counts, so a
// Simulation plays the same game beside it.

#include "simulation.hpp"
#include "support/checks.hpp"
#include "support/oracle.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace scree::test {
namespace {

constexpr Vec2 gravity{0, 980};
constexpr ItemKindDef loot{.size = {6, 4}, .bounce = 0.5F, .friction = 0.5F};

double energy_of(const ItemState& item) {
    return std::pow(std::hypot(item.velocity.x, item.velocity.y), 2) / 2 -
           double{gravity.y} * item.center.y;
}

/// One step of an item among tiles that do not move it.
void expect_flight_as_oracle(const TileMap& map, const ItemState& from, const ItemState& to) {
    const double margin = margin_for(map);
    const Vec2 fall = from.velocity * frame + gravity * (frame * frame / 2);
    const Rect start = rect_around(from.center, loot.size);
    const Rect end = rect_around(to.center, loot.size);
    const Obstacles on_the_way = tiles_near(map, start, fall);
    ASSERT_FALSE(is_inside(tiles_near(map, end), end, -margin)) << from.center;
    // A rebound keeps to the distance fallen, so only the rest of the step can add a little.
    ASSERT_LE(energy_of(to), energy_of(from) + gravity.y * gravity.y * frame * frame)
        << from.center;
    if (first_entry(on_the_way, start, fall, margin) == 1) {
        ASSERT_TRUE(is_near(to.center, from.center + fall, 0.01F)) << from.center;
        ASSERT_TRUE(is_near(to.velocity, from.velocity + gravity * frame, 0.01F)) << from.center;
    } else if (first_entry(on_the_way, start, fall, -margin) < 0.9) {
        ASSERT_FALSE(is_near(to.velocity, from.velocity + gravity * frame, 0.01F)) << from.center;
    }
    ASSERT_TRUE(!to.asleep || is_touching(tiles_near(map, end), end, {0, 1}, 4 * margin))
        << from.center;
}

/// The same items in a World and in a Simulation.
class CountedGame {
public:
    CountedGame(const TileMap& map, Isa isa, const ItemKindDef& kind = loot, float speed = 200)
        : world_(map, {.gravity = gravity, .isa = isa}), twin_(map, isa, 1, gravity) {
        Random random(seed(1));
        const ItemKindId id = world_.add_item_kind(kind);
        twin_.items().add_kind(kind);
        std::vector<ItemDef> defs;
        while (defs.size() < ids_.size()) {
            const Vec2 center = random.between({32, 32}, {1500, 720});
            if (world_.is_free({center - kind.size, kind.size * 2})) {
                defs.push_back({center, random.within(speed), id});
            }
        }
        world_.add_items(defs, ids_);
        twin_.items().add(defs, {});
    }

    void set_material(std::uint8_t tag, const MaterialDef& def) {
        world_.set_material(tag, def);
        EXPECT_TRUE(twin_.set_material(tag, def).ok());
    }
    void add_lift(Box box) {
        lift_ = world_.add_body({box, BodyType::solid});
        twin_.add_body({box, BodyType::solid});
    }
    void add_magnet(const MagnetDef& def) {
        world_.add_magnet(def);
        twin_.items().add_magnet(def);
    }

    /// Calls `check(before, after)` for each step of an awake item.
    template <class Check> detail::PathCounts play(int frames, Check check) {
        for (; frames > 0 && !testing::Test::HasFailure(); --frames) {
            std::vector<std::optional<ItemState>> before;
            for (const ItemId id : ids_) {
                before.push_back(world_.item(id));
            }
            if (lift_) {
                world_.move_body(lift_, {0.5F, 0});
                twin_.move_body(lift_, {0.5F, 0}, {});
            }
            world_.step(frame);
            twin_.step(frame);
            for (std::size_t at = 0; at < ids_.size(); ++at) {
                const std::optional<ItemState> now = world_.item(ids_[at]);
                EXPECT_TRUE(now == twin_.items().state_of(ids_[at]));
                if (now && before[at] && !before[at]->asleep) {
                    check(*before[at], *now);
                }
            }
        }
        return twin_.items().path_counts();
    }
    detail::PathCounts play(int frames) {
        return play(frames, [&](const ItemState& from, const ItemState& to) {
            expect_flight_as_oracle(world_.tiles(), from, to);
        });
    }

private:
    World world_;
    detail::Simulation twin_;
    std::vector<ItemId> ids_ = std::vector<ItemId>(300);
    BodyId lift_;
};

constexpr scenes::CaveDef small_cave{.width = 96, .height = 48};

TEST(PathCounts, TheFiltersAndTheBriefSweepTakeMostLootAmongTilesOfAnyShape) {
    const std::array maps{
        scenes::cave(small_cave), scenes::hills(small_cave),
        scenes::cave({.width = 96, .height = 48, .uneven = true, .one_way = true})};
    for (const Isa isa : supported_isas()) {
        std::size_t glided = 0; // The hills have no level floor.
        for (const TileMap& map : maps) {
            const detail::PathCounts counts = CountedGame(map, isa).play(120);
            EXPECT_LT(counts.swept_briefly, counts.flown * 9 / 10);
            EXPECT_GT(counts.swept_briefly, counts.flown / 25);
            EXPECT_GT(counts.swept, 0U);
            EXPECT_LT(counts.swept, counts.swept_briefly / 5);
            EXPECT_LT(counts.watched, counts.flown / 500);
            glided += counts.glided;
        }
        EXPECT_GT(glided, 0U);
    }
}

TEST(PathCounts, TheFiltersTakeLootThatSlidesOnAnyLevelFloor) {
    for (const Tile floor : {Tile::solid(), Tile::one_way(), Tile::floor(0.3F, 0.3F)}) {
        TileMap map({{0, 0}, 96, 48}, {16, 16});
        map.fill({{0, 46}, 96, 1}, floor);
        for (const Isa isa : supported_isas()) {
            const detail::PathCounts counts =
                CountedGame(map, isa, {.size = loot.size, .friction = 0}, 20).play(240);
            EXPECT_GT(counts.glided, counts.flown / 2);
            EXPECT_LT(counts.swept_briefly, counts.flown / 20);
        }
    }
}

TEST(PathCounts, ShotsFarFromAnyTargetSeldomTakeTheFullSweep) {
    ItemKindDef shot = loot;
    shot.hits = 2;
    for (const Isa isa : supported_isas()) {
        const detail::PathCounts counts =
            CountedGame(scenes::hills(small_cave), isa, shot).play(90);
        EXPECT_LT(counts.swept, counts.swept_briefly / 5);
    }
}

TEST(PathCounts, LootThatReportsItsImpactsTakesTheFullSweepOnlyForThose) {
    ItemKindDef noisy = loot;
    noisy.on_terrain = Impact::report;
    for (const Isa isa : supported_isas()) {
        const detail::PathCounts counts =
            CountedGame(scenes::hills(small_cave), isa, noisy).play(240);
        EXPECT_GT(counts.swept, 0U);
        EXPECT_LT(counts.swept, counts.swept_briefly / 4);
    }
}

TEST(PathCounts, OnlyALegTooLongForAListIsSweptAlone) {
    ItemKindDef unbounded = loot;
    unbounded.max_fall_speed = forever;
    for (const Isa isa : supported_isas()) {
        EXPECT_GT(
            CountedGame(scenes::cave(small_cave), isa, unbounded, 40000).play(4).unlisted_legs,
            300U);
    }
}

TEST(PathCounts, LootOnBeltsAndLiftsNeedsNoFullSweep) {
    TileMap map({{0, 0}, 96, 48}, {16, 16});
    map.fill({{0, 46}, 96, 1}, Tile::solid().with_tag(1));
    for (const Isa isa : supported_isas()) {
        CountedGame game(map, isa, {.size = loot.size}, 1);
        game.set_material(1, {.surface_speed = -6});
        game.add_lift({{200, 500}, {600, 8}});
        std::size_t carried = 0;
        const detail::PathCounts counts =
            game.play(120, [&](const ItemState& from, const ItemState& to) {
                if (from.center.y == 46 * 16 - 2) {
                    ++carried;
                    EXPECT_TRUE(is_near(to.center, from.center + Vec2{-0.1F, 0}, 0.001F));
                }
            });
        EXPECT_GT(carried, 10000U);
        EXPECT_GT(counts.glided, carried / 2);
        EXPECT_GT(counts.swept_briefly, 0U);
        EXPECT_LT(counts.swept, carried / 20);
    }
}

TEST(PathCounts, OnlyTheItemsAroundAMagnetAreWatched) {
    for (const Isa isa : supported_isas()) {
        CountedGame game(scenes::cave(small_cave), isa);
        game.add_magnet({.center = {800, 400}, .pull_range = 0, .pickup_range = 0});
        const detail::PathCounts counts = game.play(90);
        EXPECT_GT(counts.watched, 0U);
        EXPECT_LT(counts.watched, counts.flown / 20);
    }
}

} // namespace
} // namespace scree::test
