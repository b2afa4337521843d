// World::move_bodies must give the very results of World::move_body on each in order.

#include "support/twins.hpp"

#include <array>
#include <limits>
#include <thread>
#include <vector>

namespace scree::test {
namespace {

BodyPlace place_of(const MoveResult& moved) {
    return {moved.box.position, moved.on_floor, moved.on_ceiling, moved.on_left_wall,
            moved.on_right_wall};
}

MoveOptions random_options(Random& random, Vec2 tile) {
    return {.method = random.one_in(12) ? random.among({Method::push_out, Method::cancel})
                                        : Method::sweep,
            .response = random.one_in(4) ? Response::stop : Response::slide,
            .floor_snap = tile.y * random.among({0.0F, 0.0F, 0.25F, 1.0F, 2.5F}),
            .step_up = tile.y * random.among({0.0F, 0.0F, 0.0F, 0.25F, 1.0F}),
            .corner_nudge = tile.y * random.among({0.0F, 0.0F, 0.0F, 0.25F}),
            .drop_through = random.one_in(8),
            .ignore_one_way = random.one_in(8),
            .pushes = random.one_in(6) ? 1U : 0U,
            .max_slope = random.among({forever, forever, 0.0F, 0.3F, 0.6F})};
}

/// Mostly short enough for the kernel, and often in quarters of a tile, with which times tie.
Vec2 random_motion(Random& random, const Twins& twins) {
    return random.one_in(8)   ? twins.motion(random)
           : random.one_in(2) ? twins.length(random, {-0.5F, 0}, {0.5F, 0.5F})
                              : twins.length(random, {-1.5F, -1}, {1.5F, 1.5F});
}

/// Moves a list at once in one world, and one by one in another. Returns the places.
std::vector<BodyPlace> move_both_ways(World& at_once, World& one_by_one,
                                      const std::vector<BodyId>& ids,
                                      const std::vector<Vec2>& motions,
                                      const MoveOptions& options) {
    std::vector<BodyPlace> places(ids.size());
    at_once.move_bodies(ids, motions, places, options);
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const Box from = one_by_one.body(ids[index]).value().box;
        if (places[index] != place_of(one_by_one.move_body(ids[index], motions[index], options))) {
            ADD_FAILURE() << isa_name(at_once.isa()) << ": " << from << " by " << motions[index];
            break;
        }
    }
    return places;
}

TEST(MoveBodies, GivesTheMovesOfTheGeneralPathOnEveryInstructionSet) {
    std::array<int, 4> flags_seen{};
    for (int number = 0; number < 24 && !HasFailure(); ++number) {
        for (const Isa isa : supported_isas()) {
            Random random(seed(number));
            Twins twins(random, static_cast<Twins::Land>(number % 3));
            twins.plain = World(twins.general.tiles(), {.isa = isa});
            std::vector<BodyId> ids(300); // More than one batch, and no multiple of a vector.
            for (BodyId& id : ids) {
                const Vec2 largest = random.one_in(10) ? Vec2{6, 6} : Vec2{2, 2};
                const BodyDef def{
                    .box = {twins.place(random), twins.length(random, {0.25F, 0.25F}, largest)},
                    .layers = 2,
                    .collides_with = 1,
                    .footing = static_cast<Footing>(random.below(3))};
                id = twins.both([&](World& world) { return world.add_body(def); });
            }
            twins.veil_everything();
            std::vector<Vec2> motions(ids.size());
            for (int round = 0; round < 12; ++round) {
                for (Vec2& motion : motions) {
                    motion = random_motion(random, twins);
                }
                for (const BodyPlace& place :
                     move_both_ways(twins.plain, twins.general, ids, motions,
                                    random_options(random, twins.tile))) {
                    flags_seen[0] += int{place.on_floor};
                    flags_seen[1] += int{place.on_ceiling};
                    flags_seen[2] += int{place.on_left_wall};
                    flags_seen[3] += int{place.on_right_wall};
                }
            }
        }
    }
    for (const int count : flags_seen) {
        EXPECT_GT(count, 500);
    }
}

TEST(MoveBodies, KeepsTheOrderOfRepeatedIdsCrowdsPlatformsAndSensors) {
    for (int number = 0; number < 24 && !HasFailure(); ++number) {
        // In that game, an actor that pushes is the carrier of another which is no longer near it.
        Random random(number == 7 ? 77'007 : seed(number));
        Twins twins(random, static_cast<Twins::Land>(number % 3));
        std::vector<BodyId> bodies(200);
        for (BodyId& id : bodies) {
            const BodyDef def{
                {twins.place(random, 20), twins.length(random, {0.25F, 0.25F}, {2, 2})},
                random.one_in(20)
                    ? random.among({BodyType::solid, BodyType::one_way, BodyType::sensor})
                    : BodyType::actor,
                random.among<Layers>({1, 2}),
                random.among<Layers>({0, 1, all_layers}),
                0,
                static_cast<Footing>(random.below(3)),
                random.one_in(2)};
            id = twins.both([&](World& world) { return world.add_body(def); });
        }
        for (int round = 0; round < 12; ++round) {
            std::vector<BodyId> ids(random.among<std::size_t>({0, 1, 5, 17, 256, 600}));
            std::vector<Vec2> motions;
            for (BodyId& id : ids) {
                id = random.among(bodies);
                motions.push_back(random_motion(random, twins));
            }
            move_both_ways(twins.plain, twins.general, ids, motions,
                           random_options(random, twins.tile));
            twins.both([](World& world) { return world.state_hash(); });
            twins.both(step_bodies);
            twins.both([](World& world) { return world.state_hash(); });
        }
    }
}

/// A row of actors that pass through each other, above the floor of `field`.
std::vector<BodyId> add_row(World& world, int count) {
    std::vector<BodyId> ids;
    ids.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) {
        ids.push_back(world.add_body(
            {.box = {{100 + 20 * static_cast<float>(index), 400}, {12, 28}}, .collides_with = 0}));
    }
    return ids;
}

TEST(MoveBodies, TakesAnyFiniteMotion) {
    constexpr float most = std::numeric_limits<float>::max();
    const std::vector<Vec2> motions{{most, most}, {-most, 1},     {1, most}, {1e-42F, -1e-42F},
                                    {256, 0},     {-0.0F, -0.0F}, {0, -1e9F}};
    for (const Isa isa : supported_isas()) {
        World at_once = field({.isa = isa});
        World one_by_one = field();
        add_row(one_by_one, 7);
        move_both_ways(at_once, one_by_one, add_row(at_once, 7), motions, {});
    }
}

TEST(MoveBodies, NamesTheFaultAndMovesNothing) {
    World world = field();
    std::vector<BodyId> ids = add_row(world, 9);
    std::vector<Vec2> motions(9, {1, 1});
    std::vector<BodyPlace> places(8);
    const BodyId removed = world.add_body({.box = {{0, 0}, {1, 1}}});
    world.remove(removed);
    const std::uint64_t before = world.state_hash();
    const auto move = [&] { world.move_bodies(ids, motions); };

    EXPECT_TRUE(throws_naming([&] { world.move_bodies(ids, motions, places); }, {"8 places"}));
    EXPECT_TRUE(throws_naming([&] { world.move_bodies(ids, {}); }, {"9 ids", "0 motions"}));
    EXPECT_TRUE(
        throws_naming([&] { world.move_bodies(ids, motions, {}, {.step_up = -1}); }, {"step_up"}));
    motions[8].y = not_a_number;
    EXPECT_TRUE(throws_naming(move, {"index 8", "motion", "finite"}));
    for (const BodyId stale : {removed, BodyId{}, BodyId::from_bits(0xFFFFFFFF)}) {
        ids[6] = stale;
        EXPECT_TRUE(throws_naming(move, {"index 6", "stale"}));
    }
    EXPECT_EQ(world.state_hash(), before);
}

// The index of boxes hears of these moves only when it is next searched.
TEST(MoveBodies, QueriesFindTheActorsWhereTheyEnded) {
    World world = field();
    std::vector<BodyId> ids = add_row(world, 40);
    for (int round = 0; round < 10; ++round) {
        world.move_bodies(ids, std::vector<Vec2>(ids.size(), {0, -15}));
    }
    world.remove(ids[3]);
    world.remove(ids[4]);
    ids.erase(ids.begin() + 3, ids.begin() + 5);
    ids.push_back(world.add_body({.box = {{0, 250}, {40, 8}}}));

    std::array<std::vector<BodyId>, 2> found;
    const auto search = [&](std::size_t at) {
        found.at(at) = bodies_in(world, {{0, 250}, {999, 1}});
    };
    std::thread other(search, 1U);
    search(0);
    other.join();
    EXPECT_EQ(found[0], ids);
    EXPECT_EQ(found[1], ids);
    EXPECT_TRUE(bodies_in(world, {{0, 300}, {999, 150}}).empty());
}

} // namespace
} // namespace scree::test
