// How crowds of agents flow, with the default kind unless a test says otherwise.

#include "support/checks.hpp"

#include <scenes/random.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

namespace scree::test {
namespace {

/// A room seen from above, with its crowd. Lengths are given for tiles of 16, and then scaled.
struct CrowdedRoom {
    CrowdedRoom(int width, int height, float tile = 16, int steps_a_second = 60)
        : world(TileMap({{0, 0}, width, height}, {tile, tile}), {.gravity = {}}), scale(tile / 16),
          rate(steps_a_second) {
        world.fill_tiles({{0, 0}, width, height}, Tile::solid());
        world.fill_tiles({{1, 1}, width - 2, height - 2}, {});
    }

    AgentKindId kind(float side) {
        return world.add_agent_kind(
            {.size = Vec2{side, side} * scale, .speed = 60 * scale, .acceleration = 600 * scale});
    }

    void scatter(int count, Box area, AgentKindId of_kind, Vec2 target) {
        const GoalId goal = world.add_goal({target * scale, 2048 * scale});
        scenes::Random random(1);
        for (int i = 0; i < count; ++i) {
            const Vec2 offset{random.uniform(0, area.size.x), random.uniform(0, area.size.y)};
            crowd.push_back(world.add_agent(
                {.center = (area.position + offset) * scale, .kind = of_kind, .goal = goal}));
        }
    }

    void play(int seconds) {
        for (int step = 0; step < seconds * rate; ++step) {
            world.step(1 / static_cast<float>(rate));
        }
    }

    [[nodiscard]] std::vector<Vec2> centers() const {
        std::vector<Vec2> list(crowd.size());
        std::ranges::transform(crowd, list.begin(),
                               [&](BodyId id) { return world.agent(id).value().center / scale; });
        return list;
    }

    [[nodiscard]] float leftmost() const { return std::ranges::min(centers(), {}, &Vec2::x).x; }

    World world;
    float scale;
    int rate;
    std::vector<BodyId> crowd;
};

/// `center` is one of `centers`.
bool has_another_within(float reach, const Vec2& center, const std::vector<Vec2>& centers) {
    return std::ranges::any_of(centers, [&](const Vec2& other) {
        return &other != &center && std::abs(other.x - center.x) < reach &&
               std::abs(other.y - center.y) < reach;
    });
}

TEST(AgentCrowds, FortyGetThroughADoorOneTileWide) {
    for (const auto& [tile, rate] : {std::pair(16.0F, 60), std::pair(24.0F, 30),
                                     std::pair(10.0F, 120), std::pair(0.32F, 60)}) {
        for (const float side : {12.0F, 14.0F, 15.0F, 16.0F}) {
            CrowdedRoom room(40, 21, tile, rate);
            room.world.fill_tiles({{20, 0}, 1, 21}, Tile::solid());
            room.world.set_tile({20, 10}, {});
            room.scatter(40, {{30, 30}, {270, 270}}, room.kind(side), {500, 140});
            room.play(30);
            EXPECT_GT(room.leftmost(), 336) << "tiles of " << tile << ", side " << side;
        }
    }
}

TEST(AgentCrowds, ThoseWhoPressOnAShutDoorKeepTheirRoom) {
    CrowdedRoom room(80, 70);
    room.world.fill_tiles({{70, 0}, 1, 70}, Tile::solid());
    room.world.set_tile({70, 35}, {});
    room.world.add_body({.box = {{1120, 560}, {16, 16}}, .type = BodyType::solid});
    room.scatter(3000, {{30, 30}, {1070, 1060}}, {}, {1200, 568});
    room.play(40);
    std::set<Cell> covered;
    for (const Vec2 center : room.centers()) {
        covered.insert(room.world.tiles().cell_at(center));
        EXPECT_LT(center.x, 1120);
    }
    EXPECT_GE(covered.size(), 1000U);
    EXPECT_GT(room.leftmost(), 400) << "they do press on it";
}

TEST(AgentCrowds, ThoseAroundAStillPlayerComeToRestWithoutShaking) {
    for (const int rate : {30, 60, 240}) {
        CrowdedRoom room(60, 60, 16, rate);
        room.world.add_body({.box = {{473, 473}, {14, 14}}, .footing = Footing::none});
        room.scatter(300, {{200, 200}, {560, 560}}, {}, {480, 480});
        room.play(10);
        int undone = 0;
        float travel = 0;
        std::vector<Vec2> last(room.crowd.size());
        for (int step = 0; step < rate; ++step) {
            const std::vector<Vec2> before = room.centers();
            room.world.step(1 / static_cast<float>(rate));
            const std::vector<Vec2> after = room.centers();
            for (std::size_t i = 0; i < last.size(); ++i) {
                const Vec2 move = after[i] - before[i];
                undone += last[i].length() >= 0.5F && move.dot(last[i].with_length(1)) < -0.25F;
                travel += move.length();
                last[i] = move;
            }
        }
        EXPECT_LE(undone, 3) << "at " << rate;
        EXPECT_LT(travel / 300, 2) << "units in a second, at " << rate;
    }
}

TEST(AgentCrowds, RatsStreamPastABossOfEndlessMass) {
    CrowdedRoom room(80, 30);
    const BodyId boss = room.world.add_agent(
        {.center = {500, 240},
         .kind = room.world.add_agent_kind({.size = {48, 48}, .mass = forever})});
    room.scatter(200, {{100, 200}, {220, 80}}, room.kind(8), {1100, 240});
    room.play(30);
    EXPECT_EQ(room.world.agent(boss).value().center, (Vec2{500, 240}));
    EXPECT_GT(room.leftmost(), 530);
}

TEST(AgentCrowds, OneGoesRoundAnotherThatIsExactlyInItsWay) {
    CrowdedRoom room(40, 20);
    room.world.add_agent(
        {.center = {300, 160}, .kind = room.world.add_agent_kind({.mass = forever})});
    room.scatter(1, {{200, 160}, {0, 0}}, {}, {500, 160});
    room.play(10);
    EXPECT_NEAR(room.leftmost(), 500, 0.1);
}

TEST(AgentCrowds, TwoStreamsPassEachOtherInACorridor) {
    for (const int width : {1, 2, 3}) {
        for (const int count : {1, 150}) {
            CrowdedRoom room(70, 25);
            room.world.fill_tiles({{25, 0}, 20, 25}, Tile::solid());
            room.world.fill_tiles({{25, 12}, 20, width}, {});
            room.scatter(count, {{30, 30}, {340, 340}}, {}, {960, 200});
            room.scatter(count, {{750, 30}, {340, 340}}, {}, {160, 200});
            room.play(70);
            const std::vector<Vec2> centers = room.centers();
            for (std::size_t i = 0; i < centers.size(); ++i) {
                ASSERT_TRUE(2 * i < centers.size() ? centers[i].x > 720 : centers[i].x < 400)
                    << count << " each way, in a width of " << width << ": " << centers[i];
            }
        }
    }
}

TEST(AgentCrowds, ThoseTooBigForADoorDoNotKeepTheOthersFromIt) {
    for (const int ogres : {1, 30}) {
        CrowdedRoom room(40, 21);
        room.world.fill_tiles({{20, 0}, 1, 21}, Tile::solid());
        room.world.set_tile({20, 10}, {});
        room.scatter(ogres, {{200, 60}, {90, 210}}, room.kind(28), {500, 168});
        room.play(5);
        room.crowd.clear();
        room.scatter(40, {{30, 30}, {60, 270}}, {}, {500, 168});
        room.play(30);
        EXPECT_GT(room.leftmost(), 336) << ogres << " ogres";
    }
}

TEST(AgentCrowds, AQueueStopsAtTheDoorOfARoomThatIsFull) {
    for (const float side : {12.0F, 24.0F}) {
        CrowdedRoom room(45, 31);
        room.world.fill_tiles({{30, 0}, 15, 31}, Tile::solid());
        room.world.fill_tiles({{35, 12}, 7, 7}, {});
        room.world.fill_tiles({{30, 14}, 5, 2}, {});
        const float fitting = 112 * 112 / (side * side);
        room.scatter(static_cast<int>(4 * fitting), {{30, 30}, {430, 430}}, room.kind(side),
                     {616, 248});
        room.play(120);
        const auto inside = static_cast<float>(
            std::ranges::count_if(room.centers(), [](Vec2 center) { return center.x > 560; }));
        EXPECT_GT(inside, 0.7F * fitting) << side;
        EXPECT_LT(inside, 1.5F * fitting) << side;
    }
}

TEST(AgentCrowds, ThoseWithGoalsSideBySideKeepTheirRoom) {
    CrowdedRoom room(60, 60);
    room.scatter(200, {{200, 200}, {560, 560}}, {}, {450, 480});
    room.scatter(200, {{150, 250}, {600, 500}}, {}, {510, 480});
    room.play(30);
    const std::vector<Vec2> centers = room.centers();
    const auto is_buried = [&](const Vec2& center) {
        return has_another_within(6, center, centers);
    };
    EXPECT_LE(std::ranges::count_if(centers, is_buried), 8);
}

TEST(AgentCrowds, OneThatIsTooBigForItsGoalsNicheComesAsNearAsItCan) {
    CrowdedRoom room(50, 20);
    room.world.fill_tiles({{20, 0}, 1, 15}, Tile::solid());
    room.world.fill_tiles({{40, 0}, 10, 20}, Tile::solid());
    room.world.fill_tiles({{40, 5}, 5, 1}, {});
    room.scatter(1, {{100, 88}, {0, 0}}, room.kind(28), {700, 88});
    room.play(20);
    EXPECT_EQ(room.leftmost(), 626);
}

TEST(AgentCrowds, TheyFindAGoalThatIsInsideABuilding) {
    CrowdedRoom room(50, 20);
    room.world.fill_tiles({{20, 0}, 1, 15}, Tile::solid());
    room.world.add_body({.box = {{600, 48}, {80, 80}}, .type = BodyType::solid});
    room.scatter(10, {{100, 60}, {60, 60}}, {}, {640, 88});
    room.play(20);
    EXPECT_GT(room.leftmost(), 560);
}

TEST(AgentCrowds, ACrowdInACornerDoesNotStayFlatOnTheWalls) {
    CrowdedRoom room(40, 40);
    room.crowd.resize(300);
    room.world.add_agents(std::vector<AgentDef>(300, {.center = {22, 22}}), room.crowd);
    room.play(20);
    const std::vector<Vec2> centers = room.centers();
    for (const Vec2& center : centers) {
        EXPECT_FALSE(has_another_within(2, center, centers)) << center.x << ", " << center.y;
    }
}

} // namespace
} // namespace scree::test
