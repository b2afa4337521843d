#include "saving/frozen_save.hpp"
#include "support/checks.hpp"

namespace scree::test {
namespace {

/// A save in the fourth format, which every later version must open. Never rewrite the file.
///
/// It was made in the middle of a frame, after one step. One agent seeks a goal behind a wall, one
/// walks on the floor, and a lift has just carried a third by 6.
class Version4 : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(restore_frozen_save(world, 4));
        bodies = bodies_in(world, world.extent(), {});
        ASSERT_EQ(bodies.size(), 4U);
    }

    [[nodiscard]] AgentState agent(std::size_t which) const {
        return world.agent(bodies[which]).value();
    }

    enum : std::size_t { lift, seeker, walker, rider };

    World world = field();
    std::vector<BodyId> bodies;
};

TEST_F(Version4, HoldsItsKindAndItsAgents) {
    const AgentKindId kind = agent(walker).kind;
    EXPECT_TRUE(world.agent_kind(kind) == (AgentKindDef{{10, 20},
                                                        Footing::down,
                                                        30,
                                                        forever,
                                                        2,
                                                        5,
                                                        6,
                                                        false,
                                                        7,
                                                        8,
                                                        0.5F,
                                                        300,
                                                        3,
                                                        4,
                                                        90,
                                                        true}));
    EXPECT_TRUE(agent(walker) == (AgentState{{100.5F, 230}, {30, 0}, kind, {}, {1, 0}, 12, true}));
    EXPECT_TRUE(agent(rider) == (AgentState{{326, 190}, {}, kind, {}, {}, 13, true}));
    EXPECT_EQ(agent(seeker).heading, (Vec2{0, 1}));
    EXPECT_EQ(agent(seeker).user_data, 11U);
}

TEST_F(Version4, KnowsWhereTheRiderBeganItsFrame) {
    world.step(1.0F / 60);
    std::vector<Vec2> centers(1);
    world.read_bodies({{320, 185}, {8, 8}}, {.centers = centers}, 0.5F);
    EXPECT_EQ(centers[0], (Vec2{323, 190}));
}

TEST_F(Version4, LeadsItsSeekerRoundTheWall) {
    world.step(5);
    EXPECT_LT((agent(seeker).center - Vec2{200, 24}).length(), 0.1F);
    EXPECT_TRUE(world.remove(agent(seeker).goal));
}

} // namespace
} // namespace scree::test
