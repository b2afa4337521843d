#include "support/checks.hpp"
#include "support/oracle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace scree::test {
namespace {

constexpr Layers foes = 2;

BodyId add_foe(World& world, Vec2 position, BodyType type = BodyType::actor) {
    return world.add_body({.box = {position, {12, 12}}, .type = type, .layers = foes});
}

ItemKindId add_bullet(World& world, int pierce, Impact on_terrain = Impact::end) {
    return world.add_item_kind(
        {.gravity_scale = 0, .hits = foes, .pierce = pierce, .on_terrain = on_terrain});
}

std::vector<ItemHit> hits_in(World& world, int steps, float dt = frame) {
    std::vector<ItemHit> hits;
    for (int i = 0; i < steps; ++i) {
        world.step(dt);
        hits.insert(hits.end(), world.item_hits().begin(), world.item_hits().end());
    }
    return hits;
}

std::vector<BodyId> bodies_of(const std::vector<ItemHit>& hits) {
    std::vector<BodyId> bodies(hits.size());
    std::ranges::transform(hits, bodies.begin(), &ItemHit::body);
    return bodies;
}

TEST(Shots, HitInOrderPierceSoManyAndEndAtTheNext) {
    World world = field();
    const BodyId third = add_foe(world, {400, 94});
    const BodyId around = add_foe(world, {94, 94});
    const BodyId sensor = add_foe(world, {200, 94}, BodyType::sensor);
    add_foe(world, {500, 94});
    world.add_body({{{300, 94}, {12, 12}}}); // On another layer.
    const ItemKindId kind = add_bullet(world, 2);
    const ItemId shot = world.add_item({{100, 100}, {60'000, 0}, kind, 7});
    EXPECT_EQ(hits_in(world, 1),
              (std::vector<ItemHit>{{shot, kind, 7, {100, 100}, {60'000, 0}, {0, 0}, around},
                                    {shot, kind, 7, {198, 100}, {60'000, 0}, {-1, 0}, sensor},
                                    {shot, kind, 7, {398, 100}, {60'000, 0}, {-1, 0}, third}}));
    ASSERT_EQ(world.item_events().size(), 1U);
    EXPECT_EQ(world.item_events()[0], (ItemEvent{ItemEvent::Type::hit, shot, kind, 7, {398, 100}}));
    EXPECT_EQ(world.item_count(), 0U);
    EXPECT_TRUE(hits_in(world, 1).empty());
}

TEST(Shots, HitWhatAPlatformCarriesThemThrough) {
    World world = field();
    const BodyId deck = world.add_body({.box = {{50, 300}, {100, 8}}, .type = BodyType::solid});
    const BodyId foe = add_foe(world, {138, 287});
    const ItemKindId kind = world.add_item_kind({.friction = 0, .hits = foes});
    world.add_item({{100, 298}, {30, 0}, kind});
    world.move_body(deck, {90, 0});
    const std::vector<ItemHit> hits = hits_in(world, 1);
    ASSERT_EQ(bodies_of(hits), std::vector{foe});
    EXPECT_EQ(hits[0].center, (Vec2{136, 298}));
}

TEST(Shots, ReportOnceAPlatformThatRunsIntoThem) {
    for (const Impact impact : {Impact::report, Impact::end}) {
        World world = field();
        const BodyId door = world.add_body({.box = {{80, 80}, {16, 200}}, .type = BodyType::solid});
        world.add_item({{111, 100}, {0, 100}, add_bullet(world, 0, impact)});
        std::vector<ItemHit> hits;
        for (int step = 0; step < 30; ++step) {
            world.move_body(door, {2, 0});
            std::ranges::copy(hits_in(world, 1), std::back_inserter(hits));
        }
        ASSERT_EQ(bodies_of(hits), std::vector{door});
        EXPECT_EQ(hits[0].normal, (Vec2{1, 0}));
        EXPECT_EQ(world.item_count(), impact == Impact::end ? 0U : 1U);
    }
}

TEST(Shots, NeverHitTheSameBodyTwiceInOneFlight) {
    World world = field();
    world.fill_tiles({{4, 6}, 1, 1}, Tile::solid());
    world.fill_tiles({{12, 6}, 1, 1}, Tile::solid());
    const BodyId foe = add_foe(world, {130, 94});
    const ItemKindDef def{.gravity_scale = 0, .bounce = 1, .hits = foes, .pierce = 1};
    const ItemKindId kind = world.add_item_kind(def);
    const ItemId shot = world.add_item({{100, 100}, {30'000, 0}, kind});
    EXPECT_EQ(bodies_of(hits_in(world, 3)), std::vector{foe});

    world.restore(saved(world));
    const auto place = [&] { return world.item(shot).value().center; };
    world.set_item(shot, {place(), {900, 0}, kind});
    EXPECT_TRUE(hits_in(world, 100).empty());
    world.set_item(shot, {{100, 100}, {90, 0}, kind});
    EXPECT_EQ(bodies_of(hits_in(world, 100)), std::vector{foe})
        << "a new place starts a new flight";
    world.set_item(shot, {place(), {900, 0}, world.add_item_kind(def)});
    EXPECT_EQ(bodies_of(hits_in(world, 100)), std::vector{foe});

    world.remove(shot);
    world.add_item({{100, 100}, {900, 0}, kind}); // In the same slot.
    EXPECT_EQ(bodies_of(hits_in(world, 9)), std::vector{foe});
}

TEST(Shots, Pierce255AndTiesGoToTheOldest) {
    World world = field();
    std::vector<BodyId> ids(300);
    std::ranges::generate(ids, [&] { return add_foe(world, {200, 94}); });
    world.add_item({{100, 100}, {600, 0}, add_bullet(world, 255)});
    ids.resize(256);
    EXPECT_EQ(bodies_of(hits_in(world, 30)), ids);
    EXPECT_EQ(world.item_count(), 0U);
}

TEST(Shots, EndOnTilesAndPlatformsAndHitNothingBehindThem) {
    World world = field();
    world.set_tile({10, 6}, Tile::solid());
    const BodyId solid = world.add_body({{{160, 190}, {1, 20}}, BodyType::solid});
    add_foe(world, {160, 94}); // Flush with the wall's face.
    add_foe(world, {161, 194});
    const ItemKindId kind = add_bullet(world, 9);
    const ItemId first = world.add_item({{100, 100}, {1e7F, 0}, kind});
    const ItemId second = world.add_item({{100, 200}, {1e7F, 0}, kind});
    const ItemId buried = world.add_item({{170, 109}, {600, 0}, kind});
    EXPECT_EQ(hits_in(world, 1),
              (std::vector<ItemHit>{{first, kind, 0, {158, 100}, {1e7F, 0}, {-1, 0}, {}, {10, 6}},
                                    {second, kind, 0, {158, 200}, {1e7F, 0}, {-1, 0}, solid},
                                    {buried, kind, 0, {170, 109}, {600, 0}, {0, 0}, {}, {10, 6}}}));
    EXPECT_EQ(std::ranges::count(world.item_events(), ItemEvent::Type::hit, &ItemEvent::type), 3);

    world.add_item({{100, 300}, {1e20F, 0}, kind});
    EXPECT_EQ(run(world, 2).at(0).type, ItemEvent::Type::left_map) << "the world's edge is no wall";
}

TEST(Shots, ReportEachImpactButNotSlidingOrResting) {
    for (const float dt : {frame, 0.001F, 0.05F}) {
        World world = field();
        const ItemKindDef def{.bounce = 0.5F, .friction = 0.2F, .on_terrain = Impact::report};
        const ItemId ball =
            world.add_item({{100, field_floor - 66}, {60, 0}, world.add_item_kind(def)});
        const std::vector<ItemHit> hits = hits_in(world, static_cast<int>(2 / dt), dt);
        // It falls 64, 16, 4 and 1, and a long step cuts the last hops off.
        EXPECT_TRUE(hits.size() == 4 || (dt > frame && hits.size() == 3)) << hits.size();
        for (const ItemHit& hit : hits) {
            EXPECT_TRUE(hit.normal == (Vec2{0, -1}) && hit.cell.row == 31 && hit.velocity.y > 0);
        }
        EXPECT_GT(world.item(ball).value().velocity.x, 10);
        EXPECT_TRUE(hits_in(world, 200, dt).empty());
    }
    for (const float drag : {0.0F, 0.1F}) {
        TileMap map({{0, 0}, 40, 41}, {16, 16});
        for (int column = 0; column < 40; ++column) {
            map.set({column, column}, Tile::floor(1, 0));
            map.set({column, column + 1}, Tile::solid());
        }
        World world(map);
        const ItemKindDef def{.friction = 0.1F, .drag = drag, .on_terrain = Impact::report};
        const ItemId ball = world.add_item({{20, 5}, {}, world.add_item_kind(def)});
        EXPECT_EQ(hits_in(world, 70).size(), 1U) << "on a slope, with drag " << drag;
        EXPECT_GT(world.item(ball).value().center.x, 200);
    }
}

TEST(Shots, AreLeftAloneByAMagnetThatDoesNotNameTheirLayer) {
    World world = field();
    MagnetDef def{.center = {100, 100}, .speed = 0};
    const MagnetId magnet = world.add_magnet(def);
    const ItemKindId reporting = world.add_item_kind({.on_terrain = Impact::report});
    const std::array kinds{add_bullet(world, 0, Impact::ignore),
                           world.add_item_kind({.gravity_scale = 0, .on_terrain = Impact::end})};
    world.add_item({{100, 100}, {600, 0}, reporting});
    for (const ItemKindId kind : kinds) {
        world.add_item({{100, 100}, {600, 0}, kind});
        world.add_item({{100, 130}, {}, kind});
    }
    const std::vector<ItemEvent> events = run(world, 30);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].kind, reporting);
    EXPECT_EQ(world.awake_item_count(), 2U);

    for (const Layers attracts : {1U, all_layers}) {
        def.attracts = attracts;
        world.set_magnet(magnet, def);
        run(world, 2);
        EXPECT_EQ(world.awake_item_count(), attracts == 1 ? 4U : 2U);
    }
}

TEST(Shots, AreStoppedByTheTerrainWhileTheyChase) {
    for (const Impact impact : {Impact::end, Impact::report, Impact::ignore}) {
        for (const float start : {100.0F, 165.0F}) {
            World world = field();
            world.fill_tiles({{10, 0}, 1, 31}, Tile::solid());
            add_foe(world, {194, 144});
            world.add_magnet(
                {.center = {200, 150}, .pickup_range = 0, .speed = 3000, .attracts = 1});
            const ItemId id = world.add_item({{start, 100}, {1, 0}, add_bullet(world, 0, impact)});
            const std::vector<ItemHit> hits = hits_in(world, 60);
            const bool reports = impact == Impact::end || (impact == Impact::report && start < 160);
            ASSERT_EQ(hits.size(), reports ? 1U : 0U);
            EXPECT_TRUE(hits.empty() || (!hits[0].body && hits[0].cell.column == 10));
            ASSERT_EQ(world.item(id).has_value(), impact != Impact::end);
            EXPECT_TRUE(impact == Impact::end ||
                        is_near(world.item(id).value().center, {158, 150}));
        }
    }
}

TEST(Shots, HitWhileTheySlideOrChaseButNotInTheirSleep) {
    World world = field();
    const BodyId low = add_foe(world, {300, field_floor - 12});
    const ItemKindId puck = world.add_item_kind({.friction = 0.1F, .layers = 0, .hits = foes});
    world.add_item({{100, field_floor - 2}, {300, 0}, puck});
    world.add_item({{600, field_floor - 2}, {}, puck});
    EXPECT_EQ(bodies_of(hits_in(world, 60)), std::vector{low});
    add_foe(world, {594, field_floor - 12});
    EXPECT_TRUE(hits_in(world, 9).empty());

    const BodyId near = add_foe(world, {200, 94});
    const BodyId far = add_foe(world, {300, 94});
    world.add_magnet({.center = {306, 100}, .pull_range = 300, .pickup_range = 1, .attracts = 1});
    world.add_item({{100, 100}, {}, add_bullet(world, 1)});
    const std::vector<ItemHit> hits = hits_in(world, 30);
    ASSERT_EQ(bodies_of(hits), (std::vector{near, far}));
    EXPECT_TRUE(is_near(hits[1].center, {298, 100}) && is_near(hits[1].velocity, {600, 0}));
    EXPECT_EQ(world.item_count(), 1U);
}

TEST(Shots, RefuseBadKinds) {
    World world = field();
    for (const int pierce : {-1, 256}) {
        EXPECT_TRUE(throws_naming([&] { add_bullet(world, pierce); }, {"pierce", "255"}));
    }
    EXPECT_TRUE(
        throws_naming([&] { add_bullet(world, 0, static_cast<Impact>(4)); }, {"on_terrain"}));
    const auto refuses = [&](const ItemKindDef& def, std::string_view field) {
        return throws_naming([&] { world.add_item_kind(def); }, {field});
    };
    for (const float bad : {not_a_number, forever, -forever}) {
        EXPECT_TRUE(refuses({.acceleration = bad}, "acceleration"));
        EXPECT_TRUE(refuses({.turn_rate = bad}, "turn_rate"));
    }
    for (const float bad : {not_a_number, -1.0F}) {
        EXPECT_TRUE(refuses({.max_speed = bad}, "max_speed"));
        EXPECT_TRUE(refuses({.hits = foes, .homing_range = bad}, "homing_range"));
        EXPECT_TRUE(refuses({.rehit_after = bad}, "rehit_after"));
    }
    EXPECT_TRUE(refuses({.hits = foes, .turn_rate = not_a_number, .homing_range = 9}, "turn_rate"));
    EXPECT_TRUE(
        throws_naming([&] { world.add_item_kind({.homing_range = 9}); }, {"homing_range", "hits"}));
}

/// Follows straight shots by brute force. Where rounding could decide, either answer passes.
class ShotOracle {
public:
    struct Flight {
        ItemDef def;
        Vec2 size;
        std::size_t pierce;
        std::set<BodyId> pierced{};
    };

    ShotOracle(const World& world, const std::vector<BodyId>& targets) : world_(&world) {
        for (const BodyId id : targets) {
            bodies_.emplace_back(id, Obstacles{obstacle_of(world.body(id).value())});
        }
    }

    void check(Flight& shot, const std::vector<ItemHit>& hits, bool has_ended) const {
        const Rect start = rect_around(shot.def.center, shot.size);
        const Vec2 motion = shot.def.velocity * frame;
        const auto entry = [&](const Obstacles& obstacles, double grown) {
            return is_inside(obstacles, start, grown)
                       ? -1
                       : first_entry(obstacles, start, motion, grown);
        };
        const Obstacles tiles = tiles_near(world_->tiles(), start, motion);
        double reached = -1; // It has surely come so far.
        for (const ItemHit& hit : hits) {
            const auto body = std::ranges::find(bodies_, hit.body, &Target::first);
            ASSERT_TRUE(hit.body ? body != bodies_.end() : &hit == &hits.back() && has_ended);
            const Obstacles& met = hit.body ? body->second : tiles;
            ASSERT_LT(entry(met, margin), 1) << "it never met that";
            ASSERT_LE(entry(met, margin), entry(tiles, -margin)) << "behind a wall";
            ASSERT_LE(reached, entry(met, -margin)) << "out of order";
            ASSERT_TRUE(!hit.body || shot.pierced.insert(hit.body).second) << "doubled";
            const Rect there = rect_around(hit.center, shot.size);
            ASSERT_TRUE(!hit.body || is_inside(met, there, 10 * margin)) << "not at the hit";
            reached = std::max(reached, entry(met, margin));
        }
        ASSERT_LE(shot.pierced.size(), shot.pierce + 1);
        ASSERT_EQ(has_ended,
                  shot.pierced.size() > shot.pierce || (!hits.empty() && !hits.back().body));
        ASSERT_TRUE(has_ended || entry(tiles, -margin) == 1) << "it passed a wall";
        for (const auto& [id, body] : bodies_) {
            ASSERT_TRUE(shot.pierced.contains(id) ||
                        entry(body, -margin) >= (has_ended ? reached : 1))
                << "missed";
        }
    }

private:
    using Target = std::pair<BodyId, Obstacles>;
    static constexpr double margin = 0.005;

    const World* world_;
    std::vector<Target> bodies_;
};

TEST(Shots, AgreeWithBruteForceAtAnySpeed) {
    std::size_t body_hits = 0;
    for (int round = 0; round < 40 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        TileMap map =
            rubble(random, {{0, 0}, 40, 40}, random.among<Vec2>({{16, 16}, {24, 17}}), 70);
        wall_in(map, map.bounds());
        const std::span<const Isa> isas = supported_isas();
        World world(map, {.isa = isas[static_cast<std::size_t>(round) % isas.size()]});
        std::vector<BodyId> targets(random.among<std::size_t>({5, 60, 200}));
        std::ranges::generate(targets, [&] {
            const Vec2 size =
                random.between({1, 1}, Vec2{14, 14} * random.among({1.0F, 1.0F, 6.0F}));
            return world.add_body({.box = {random.between({0, 0}, {640, 640}), size},
                                   .type = random.one_in(5) ? BodyType::sensor : BodyType::actor,
                                   .layers = random.among({foes, foes | 1U}),
                                   .collides_with = 0});
        });
        std::map<ItemId, ShotOracle::Flight> shots;
        for (const int pierce : {0, 2, 255}) {
            const Vec2 size = random.between({0.5F, 0.5F}, {9, 9});
            const ItemKindId kind = world.add_item_kind({.size = size,
                                                         .gravity_scale = 0,
                                                         .hits = foes,
                                                         .pierce = pierce,
                                                         .on_terrain = Impact::end});
            for (int left = random.among({1, 40}); left > 0; --left) {
                const ItemDef def{random.between({30, 30}, {600, 600}),
                                  random.within(random.among({60.0F, 900.0F, 5000.0F, 60'000.0F})),
                                  kind};
                shots.emplace(world.add_item(def),
                              ShotOracle::Flight{def, size, static_cast<std::size_t>(pierce)});
            }
        }
        for (int step = 0; step < 6; ++step) {
            const BodyId moved = random.among(targets);
            BodyDef there = world.body(moved).value();
            there.box.position += random.within(30);
            world.set_body(moved, there);
            world.step(frame);
            ASSERT_TRUE(std::ranges::is_sorted(world.item_hits(), {}, &ItemHit::item));
            const ShotOracle oracle(world, targets);
            for (auto& [id, shot] : shots) {
                std::vector<ItemHit> hits;
                std::ranges::copy_if(
                    world.item_hits(), std::back_inserter(hits),
                    [wanted = id](const ItemHit& hit) { return hit.item == wanted; });
                const std::optional<ItemState> now = world.item(id);
                ASSERT_NO_FATAL_FAILURE(oracle.check(shot, hits, !now))
                    << shot.def.center << " at " << shot.def.velocity;
                shot.def.center = now.value_or(ItemState{}).center;
                body_hits += hits.size() - (!hits.empty() && !hits.back().body ? 1 : 0);
            }
            std::erase_if(shots, [&](const auto& shot) { return !world.item(shot.first); });
        }
    }
    EXPECT_GT(body_hits, 500U);
}

TEST(Shots, FlyLikeAnyOtherItemAndGiveTheSameHitsOnAnyThreads) {
    const auto play = [](int threads, Layers hits) {
        Random random(seed(1));
        World world(rubble(random, {{0, 0}, 100, 100}, {16, 16}, 60), {.threads = threads});
        for (int count = 0; count < 500; ++count) {
            add_foe(world, random.whole(1600));
        }
        const ItemKindId kind =
            world.add_item_kind({.bounce = 0.5F,
                                 .friction = 0.5F,
                                 .hits = hits,
                                 .pierce = 255,
                                 .on_terrain = hits != 0 ? Impact::report : Impact::ignore});
        std::vector<ItemDef> defs(30'000);
        std::ranges::generate(defs, [&] {
            return ItemDef{random.whole(1600), random.within(500), kind};
        });
        std::vector<ItemId> ids(defs.size());
        world.add_items(defs, ids);
        std::pair<std::vector<ItemHit>, std::vector<std::optional<ItemState>>> end{
            hits_in(world, 2, 0.1F), {}};
        std::ranges::transform(ids, std::back_inserter(end.second),
                               [&](ItemId id) { return world.item(id); });
        return end;
    };
    const auto alone = play(1, foes);
    EXPECT_GT(alone.first.size(), 10'000U);
    EXPECT_TRUE(alone == play(3, foes));
    EXPECT_TRUE(alone.second == play(1, 0).second);
}

TEST(Shots, ReportTheFootOfASlopeWhateverElseIsNear) {
    const auto impacts = [](bool has_bystander) {
        World world = field();
        world.set_tile({7, 30}, Tile::floor(1, 0));
        if (has_bystander) {
            world.add_body({{{130, 480}, {10, 5}}, BodyType::solid});
        }
        const ItemKindId kind =
            world.add_item_kind({.bounce = 0.3F, .friction = 0.7F, .on_terrain = Impact::report});
        world.add_item({{128.6809F, 492.6809F}, {36.264F, 36.264F}, kind});
        std::size_t count = 0;
        for (int number = 0; number < 6; ++number) {
            world.step(frame);
            count += world.item_hits().size();
        }
        return count;
    };
    EXPECT_EQ(impacts(false), 1U);
    EXPECT_EQ(impacts(true), 1U);
}

} // namespace
} // namespace scree::test
