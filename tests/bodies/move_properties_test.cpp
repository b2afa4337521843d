// Seeded properties of moves that no single move can show: hanging, symmetry and order.

#include "support/checks.hpp"
#include "support/oracle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace scree::test {
namespace {

constexpr CellRect room{{-6, -6}, 12, 12};

Box free_box(Random& random, const World& world, Vec2 size) {
    const Vec2 reach = world.tiles().tile_size() * 5;
    for (;;) {
        if (const Box box{random.between(-reach, reach - size), size}; world.is_free(box)) {
            return box;
        }
    }
}

TEST(MoveProperty, APlayerWhoPressesAgainstAnythingStandsOrFalls) {
    for (int round = 0; round < 400; ++round) {
        Random random(seed(round));
        const auto tile = random.among({16.0F, 16.0F, 10.0F, 0.32F});
        const float scale = tile / 16;
        TileMap map = rubble(random, room, {tile, tile}, 3);
        wall_in(map, room);
        map.fill({{-1, -1}, 2, 2}, Tile{});
        World world(map);
        const Vec2 size =
            random.among<Vec2>({{12, 28}, {16, 16}, {8, 8}, {12, 12}, {8, 24}}) * scale;
        const BodyId id = world.add_body({{{-tile, -tile}, size}});
        const float assist = random.among({0.0F, 4.0F, 8.0F}) * scale;

        Vec2 velocity;
        int hanging = 0;
        for (int i = 0; i < 400; ++i) {
            if (i % 40 == 0) {
                velocity =
                    Vec2{random.among({-120.0F, 120.0F, 30.0F, -400.0F}), -random.between(0, 400)} *
                    scale;
            }
            velocity.y = std::min(velocity.y + 980 * scale * frame, 600 * scale);
            const Box from = world.body(id).value().box;
            const MoveResult moved =
                world.move_body(id, velocity * frame,
                                {.floor_snap = assist, .step_up = assist, .corner_nudge = assist});
            const bool hangs =
                velocity.y > 0 && !moved.on_floor && moved.box.position.y <= from.position.y;
            hanging = hangs ? hanging + 1
                      : moved.on_floor || moved.box.position.x != from.position.x ||
                              velocity.y > 60 * scale || velocity.y < 0
                          ? 0
                          : hanging;
            ASSERT_LT(hanging, 4) << "round " << round << " going " << velocity << " with "
                                  << assist << describe(world, moved.box);
            velocity.y = clip_velocity(velocity, moved).y;
        }
    }
}

/// A way to lay a scene over itself.
struct Symmetry {
    std::function<Vec2(Vec2)> point;
    std::function<Tile(Tile)> tile;

    [[nodiscard]] Box box(Box box) const {
        const Vec2 a = point(box.position);
        const Vec2 b = point(box.position + box.size);
        const Vec2 size = point(box.size);
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::abs(size.x), std::abs(size.y)}};
    }

    [[nodiscard]] TileMap map(const TileMap& from) const {
        TileMap to(room, from.tile_size());
        for (int i = 0; i < room.width * room.height; ++i) {
            const Cell cell = room.first + Cell{i % room.width, i / room.width};
            to.set(to.cell_at(point(from.box_of(cell).center())), tile(from.get(cell)));
        }
        return to;
    }
};

/// Actors, crates and solids in a room, and the image of all that.
class Mirrored {
public:
    Mirrored(Random& random, const TileMap& map, const Symmetry& symmetry, Footing footing,
             Footing image_footing)
        : world(map), image(symmetry.map(map)), symmetry_(symmetry) {
        for (int i = 0; i < 8; ++i) {
            // On the lattice, so that the image is exact.
            const Box any = free_box(random, world, random.whole(160) / 16 + Vec2{4, 4});
            BodyDef def{.box = {{std::round(any.position.x * 256) / 256,
                                 std::round(any.position.y * 256) / 256},
                                any.size},
                        .type = i < 2 ? BodyType::solid : BodyType::actor,
                        .footing = footing};
            ids.push_back(world.add_body(def));
            def.box = symmetry.box(world.body(ids.back()).value().box);
            def.footing = image_footing;
            image.add_body(def);
        }
    }

    std::pair<MoveResult, MoveResult> move(BodyId id, Vec2 motion, const MoveOptions& options) {
        return {world.move_body(id, motion, options),
                image.move_body(id, symmetry_.point(motion), options)};
    }

    /// Whether all have ended alike. The image is then made exact again.
    testing::AssertionResult compare() {
        testing::AssertionResult alike = testing::AssertionSuccess();
        for (const BodyId id : ids) {
            BodyDef def = image.body(id).value();
            const Box box = world.body(id).value().box;
            if (!is_near(def.box.position, symmetry_.box(box).position, 0.01F)) {
                alike = testing::AssertionFailure() << describe(world, box);
            }
            def.box = symmetry_.box(box);
            image.set_body(id, def);
        }
        return alike;
    }

    World world;
    World image;
    std::vector<BodyId> ids;

private:
    Symmetry symmetry_;
};

/// Whether a corner of some body meets the corner of something else. Which way it then goes is a
/// tie.
bool has_corner_tie(const World& world, const std::vector<BodyId>& ids) {
    return std::ranges::any_of(ids, [&](BodyId id) {
        const Box box = world.body(id).value().box;
        const auto is_free_at = [&](Vec2 by) {
            return world.is_free({box.position + by / 64, box.size}, {.ignore = id});
        };
        return std::ranges::any_of(
            std::array{Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}, [&](Vec2 by) {
                return !is_free_at(by) && is_free_at({by.x, 0}) && is_free_at({0, by.y});
            });
    });
}

TEST(MoveProperty, WithNoFootingATurnedSceneGivesTheTurnedResult) {
    // Clockwise, each of these turns into the next.
    static const std::array triangles{Tile::floor(0, 1), Tile::floor(1, 0), Tile::ceiling(1, 0),
                                      Tile::ceiling(0, 1)};
    const Symmetry turn{[](Vec2 v) {
                            return Vec2{-v.y, v.x};
                        },
                        [](Tile tile) {
                            const auto at = static_cast<std::size_t>(
                                std::ranges::find(triangles, tile) - triangles.begin());
                            return at < 4 ? triangles.at((at + 1) % 4) : tile;
                        }};
    int ties = 0;
    int unseen_ties = 0;
    for (int round = 0; round < 60 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        TileMap map(room, {16, 16});
        for (int i = 0; i < 35; ++i) {
            map.set(room.first + Cell{random.below(12), random.below(12)},
                    random.one_in(3) ? Tile::solid() : triangles.at(random.below(4)));
        }
        wall_in(map, room);
        Mirrored scene(random, map, turn, Footing::none, Footing::none);
        for (int i = 0; i < 300 && !HasFailure(); ++i) {
            const BodyId id = scene.ids.at(2 + random.below(6));
            const Vec2 motion = random.within(random.among({4.0F, 30.0F}));
            // A slanted push often meets two things at one instant, which is a tie too.
            const Layers pushes = random.among({0U, 0U, 1U});
            const Vec2 asked =
                pushes == 0 ? motion : random.among<Vec2>({{motion.x, 0}, {0, motion.y}});
            const bool starts_tied = has_corner_tie(scene.world, scene.ids);
            const auto [moved, turned] = scene.move(id, asked,
                                                    {.floor_snap = 4,
                                                     .step_up = 4,
                                                     .corner_nudge = random.among({0.0F, 3.9F}),
                                                     .pushes = pushes});
            const bool is_tie = starts_tied || has_corner_tie(scene.world, scene.ids) ||
                                has_corner_tie(scene.image, scene.ids);
            ties += int{is_tie};
            const testing::AssertionResult alike = scene.compare();
            const bool flags_turned = std::array{moved.on_floor, moved.on_left_wall,
                                                 moved.on_ceiling, moved.on_right_wall} ==
                                      std::array{turned.on_left_wall, turned.on_ceiling,
                                                 turned.on_right_wall, turned.on_floor};
            // A tie in the middle of a move cannot be seen from here. About one in 500,000 has one.
            ASSERT_TRUE(is_tie || (alike && flags_turned) || ++unseen_ties < 2)
                << asked << ", pushes " << pushes << describe(scene.world, moved.box);
        }
    }
    EXPECT_LT(ties, 60 * 300 / 3) << "too few moves were compared";
}

TEST(MoveProperty, UpsideDownAMirroredSceneGivesTheMirroredResult) {
    const Symmetry flip{[](Vec2 v) {
                            return Vec2{v.x, -v.y};
                        },
                        [](Tile tile) {
                            const bool is_floor = tile.shape() == Tile::Shape::floor;
                            return (is_floor ? Tile::ceiling : Tile::floor)(tile.left_height(),
                                                                            tile.right_height());
                        }};
    for (int round = 0; round < 60 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        TileMap map(room, {16, 16});
        for (int i = 0; i < 30; ++i) {
            const Tile tile = random_tile(random);
            map.set(room.first + Cell{random.below(12), random.below(12)},
                    round % 3 == 0 || way_stopped_by(tile) != Vec2{} ? Tile::solid() : tile);
        }
        wall_in(map, room);
        Mirrored scene(random, map, flip, Footing::down, Footing::up);
        for (int i = 0; i < 300 && !HasFailure(); ++i) {
            const Vec2 motion = random.within(random.among({4.0F, 30.0F})) + Vec2{0, 2};
            const auto distance = [&] { return random.among({0.0F, 4.0F, 17.0F}); };
            const auto [moved, flipped] = scene.move(random.among(scene.ids), motion,
                                                     {.floor_snap = distance(),
                                                      .step_up = distance(),
                                                      .corner_nudge = distance(),
                                                      .pushes = random.among({0U, 0U, 1U})});
            ASSERT_TRUE(scene.compare()) << "by " << motion;
            ASSERT_EQ((std::array{moved.on_floor, moved.on_ceiling, moved.on_left_wall,
                                  moved.on_right_wall, moved.crushed}),
                      (std::array{flipped.on_floor, flipped.on_ceiling, flipped.on_left_wall,
                                  flipped.on_right_wall, flipped.crushed}));
            ASSERT_EQ(flip.point(moved.floor.point), flipped.floor.point);
            ASSERT_EQ(flip.point(clip_velocity(motion, moved)),
                      clip_velocity(flip.point(motion), flipped));
            if (i % 4 == 0) {
                ASSERT_EQ(step_bodies(scene.world), step_bodies(scene.image));
            }
        }
    }
}

TEST(MoveProperty, PushingLeavesNobodyInsideAnythingAndCrushesNobody) {
    for (int round = 0; round < 40; ++round) {
        Random random(seed(round));
        TileMap map = rubble(random, room, {16, 16}, 8);
        wall_in(map, room);
        World world(map);
        std::vector<BodyId> ids(25);
        for (BodyId& id : ids) {
            id = world.add_body({.box = free_box(random, world, random.whole(12) + Vec2{5, 5}),
                                 .layers = random.among({1U, 1U, 1U, 2U}),
                                 .footing = round % 4 == 3 ? static_cast<Footing>(random.below(3))
                                                           : static_cast<Footing>(round % 4)});
        }
        for (int i = 0; i < 400; ++i) {
            const Vec2 motion = random.within(random.among({4.0F, 60.0F})) + Vec2{0, 3};
            world.move_body(random.among(ids), motion,
                            {.floor_snap = 4, .step_up = 4, .corner_nudge = 4, .pushes = 1});
            ASSERT_TRUE(i % 8 != 0 || step_bodies(world).empty());
            Obstacles others;
            for (const BodyId id : ids) {
                const BodyDef def = world.body(id).value();
                const Rect rect = rect_of(def.box);
                ASSERT_FALSE(is_inside(others, rect, -margin_for(map)) ||
                             is_inside(tiles_near(map, rect), rect, -margin_for(map)))
                    << "round " << round << ", move " << i << describe(world, def.box);
                others.push_back(obstacle_of(def));
            }
        }
    }
}

TEST(MoveProperty, ARiderThatLosesOrGainsALiftEndsOnTheHighestInAnyOrder) {
    for (int round = 0; round < 600; ++round) {
        Random random(seed(round));
        World start = field();
        const auto any_motion = [&] { return random.whole(7) - Vec2{3, 3}; };
        const float x = round == 0 ? 90 : random.whole(7).x + 86;
        const std::array motions{round == 0 ? Vec2{0, 1} : any_motion(),
                                 round == 0 ? Vec2{2, 0} : any_motion()};
        const float lower = round == 0 ? 0 : random.among({0.0F, 0.0F, 1.0F});
        const std::array lifts{
            start.add_body({{{52, 200}, {48, 8}}, BodyType::solid}),
            start.add_body({{{100, 200 + lower}, {48, 8}},
                            random.among({BodyType::solid, BodyType::one_way})})};
        const BodyId actor = start.add_body({{{x, 188}, {12, 12}}});
        const ItemId item =
            start.add_item({{x + 6, 194}, {}, start.add_item_kind({.size = {12, 12}})});
        run(start, random.among({0, 3}));

        const bool ends_over_second = x + 12 + motions[0].x > 100 + motions[1].x;
        const Vec2 end{
            x + motions[0].x,
            188 + std::min(motions[0].y, ends_over_second ? lower + motions[1].y : forever)};
        for (const std::size_t first : {0U, 1U}) {
            World world = field();
            world.restore(saved(start));
            world.move_body(lifts[first], motions[first]);
            world.restore(saved(world));
            world.move_body(lifts[1 - first], motions[1 - first]);
            world.step(0);
            ASSERT_EQ(world.body(actor).value().box.position, end) << round << ", " << first;
            ASSERT_EQ(world.item(item).value().center, (end + Vec2{6, 6}))
                << round << ", " << first;
        }
    }
}

TEST(MoveProperty, ARiderEndsInOnePlaceInAnyOrderOfTheFramesMoves) {
    for (int round = 0; round < 300; ++round) {
        Random random(seed(round));
        World start = field();
        start.fill_tiles({{10, 20}, random.below(2) * 3, 1}, Tile::solid());
        std::vector<std::pair<BodyId, Vec2>> moves;
        for (const float x : {144.0F, random.between(204, 210)}) {
            const BodyId lift =
                start.add_body({{{x + random.between(-2, 2), 320}, {64, 8}},
                                random.among({BodyType::solid, BodyType::one_way})});
            const Vec2 motion = random.within(1);
            moves.emplace_back(lift, random.among({motion, {motion.x, 0}, {}}));
        }
        // The riders keep a hold on both lifts, and the actor walks only while those stay level.
        const float middle = random.between(205, 210);
        const BodyId actor = start.add_body({{{middle - 14, 292}, {28, 28}}});
        const ItemId item =
            start.add_item({{middle, 318}, {}, start.add_item_kind({.size = {28, 4}})});
        const bool walks = moves[0].second.y == 0 && moves[1].second.y == 0;
        moves.emplace_back(actor, Vec2{walks ? random.between(-2, 2) : 0, 0.25F});
        run(start, random.among({0, 3}));

        std::optional<std::pair<Vec2, Vec2>> first;
        do {
            World world = field();
            world.restore(saved(start));
            for (const auto& [id, motion] : moves) {
                world.move_body(id, motion);
                world.restore(saved(world));
            }
            world.step(0);
            const std::pair ends{world.body(actor).value().box.position,
                                 world.item(item).value().center};
            ASSERT_EQ(ends, first.value_or(ends)) << "round " << round;
            first = ends;
        } while (std::next_permutation(moves.begin(), moves.end()));
    }
}

} // namespace
} // namespace scree::test
