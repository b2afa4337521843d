// Sensors that keep pace with an actor or an agent: swords, hitboxes, and spikes on a lift.

#include "support/stage.hpp"

#include <array>
#include <span>
#include <tuple>
#include <utility>

namespace scree::test {
namespace {

using Events = std::vector<BodyEvent>;

/// The parameters: whether the one that is sensed is an agent, and whether `bring` teleports.
class AttachedSensor : public testing::TestWithParam<std::tuple<bool, bool>> {
protected:
    void place(const Box& sensed, const Box& sensing) {
        world = field();
        lift = world.add_body({{{100, 400}, {300, 8}}, BodyType::solid});
        const AgentKindId kind =
            world.add_agent_kind({.size = sensed.size, .footing = Footing::down});
        actor = std::get<0>(GetParam()) ? world.add_agent({.center = sensed.center(), .kind = kind})
                                        : world.add_body({sensed});
        sensor = world.add_body({sensing, BodyType::sensor});
        world.step(0);
    }

    [[nodiscard]] Vec2 position(BodyId id) const { return world.body(id).value().box.position; }

    void move(BodyId id, Vec2 motion) {
        world.move_body(id, motion);
        world.restore(saved(world));
    }

    void bring(Vec2 to) {
        if (std::get<1>(GetParam())) {
            world.set_body(sensor, {{to, world.body(sensor).value().box.size}, BodyType::sensor});
        } else {
            move(sensor, to - position(sensor));
        }
    }

    bool have_met() {
        world.step(0); // No time passes, so an agent does not fall.
        const Events events(world.body_events().begin(), world.body_events().end());
        EXPECT_TRUE(events.empty() || events == (Events{{BodyEvent::Type::entered, actor, sensor},
                                                        {BodyEvent::Type::exited, actor, sensor}}));
        return !events.empty();
    }

    /// The two start 4 apart, and both go `pace` along `aim`. The sword makes those legs first.
    bool sword_meets(Vec2 aim, float pace, std::span<const float> legs, bool is_enemy_first) {
        const Box enemy{{200, 200}, {4, 4}};
        const Vec2 hand = enemy.position - aim * 8;
        place(enemy, {hand, enemy.size});
        move(actor, is_enemy_first ? aim * pace : Vec2{});
        for (const float leg : legs) {
            move(sensor, aim * leg);
        }
        bring(hand + aim * pace);
        move(actor, is_enemy_first ? Vec2{} : aim * pace);
        return have_met();
    }

    static constexpr std::array<Vec2, 4> aims{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    static constexpr Box rider{{250, 384}, {12, 16}};

    World world = field();
    BodyId lift;
    BodyId actor;
    BodyId sensor;
};
INSTANTIATE_TEST_SUITE_P(Each, AttachedSensor, testing::Combine(testing::Bool(), testing::Bool()));

TEST_P(AttachedSensor, HitsIfItStabsAcrossTheGapAndComesOutAgain) {
    for (const Vec2 aim : aims) {
        for (const float depth : {0.0F, 4.0F, 5.0F, 30.0F}) {
            SCOPED_TRACE(testing::Message() << aim << depth);
            const std::array stab_first{depth / 2, depth / 2, -depth};
            const std::array retreat_first{-6.0F, depth, -depth / 8};
            EXPECT_EQ(sword_meets(aim, 6, stab_first, false), depth > 4);
            EXPECT_EQ(sword_meets(aim, -6, retreat_first, true), depth > 4);
        }
    }
}

TEST_P(AttachedSensor, HitsInEitherOrderIfItReachesBothOfTheEnemysPlaces) {
    for (const Vec2 aim : aims) {
        for (const bool is_enemy_first : {false, true}) {
            SCOPED_TRACE(testing::Message() << aim << is_enemy_first);
            EXPECT_TRUE(sword_meets(aim, 6, std::array{10.5F}, is_enemy_first));
            EXPECT_FALSE(sword_meets(aim, 6, std::array{10.0F}, is_enemy_first));
            EXPECT_TRUE(sword_meets(aim, -6, std::array{4.5F}, is_enemy_first));
            EXPECT_FALSE(sword_meets(aim, -6, std::array{4.0F}, is_enemy_first));
        }
    }
}

TEST_P(AttachedSensor, HitsWithASlashThatEntersByAnotherSide) {
    for (const float gap : {2.0F, 40.0F}) {
        for (const bool is_enemy_first : {false, true}) {
            const Vec2 hand{292 - gap, 204};
            place({{300, 200}, {12, 16}}, {hand, {8, 8}});
            move(actor, {is_enemy_first ? 3.0F : 0, 0});
            bring({304, 164});
            move(sensor, {0, 80});
            bring(hand + Vec2{3, 0});
            move(actor, {is_enemy_first ? 0 : 3.0F, 0});
            EXPECT_TRUE(have_met()) << gap << is_enemy_first;
        }
    }
}

TEST_P(AttachedSensor, DoesNotHitByWobblingOrSwingingAway) {
    EXPECT_FALSE(sword_meets({1, 0}, 6, std::array{-16.0F, 16.0F}, false));
    for (const float pace : {6.0F, -6.0F}) {
        EXPECT_FALSE(
            sword_meets({1, 0}, pace, std::array{1.5F, -1.5F, 1.5F, -1.5F, 1.5F, -1.5F}, pace < 0));
    }
}

TEST_P(AttachedSensor, IsNotCrossedByItsOwnerWhoWalksAgainstALift) {
    for (const Vec2 offset : {Vec2{12, 4}, {13, 4}, {-8, 4}, {-9, 4}}) {
        for (const auto& [carried, walked] :
             {std::pair{2.0F, -1.5F}, {-1.0F, 2.0F}, {3.0F, -2.0F}}) {
            for (const bool is_brought_twice : {false, true}) {
                place(rider, {rider.position + offset, {8, 4}});
                move(lift, {carried, 0});
                if (is_brought_twice) {
                    bring(position(actor) + offset);
                }
                move(actor, {walked, 1});
                bring(position(actor) + offset);
                EXPECT_EQ(position(actor).x, rider.position.x + carried + walked);
                EXPECT_FALSE(have_met()) << offset << carried << is_brought_twice;
            }
        }
    }
}

TEST(SpikesOnALift, AreNotCrossedByARiderWhoCrouches) {
    World world = field();
    const BodyId lift = world.add_body({{{100, 400}, {300, 8}}, BodyType::solid});
    const BodyId rider = world.add_body({{{250, 384}, {12, 16}}});
    const BodyId spikes = world.add_body({{{263, 392}, {8, 8}}, BodyType::sensor});
    world.move_body(lift, {3, 0});
    world.move_body(spikes, {3, 0});
    world.set_body(rider, {{{253, 390}, {12, 10}}});
    world.restore(saved(world));
    EXPECT_EQ(step_bodies(world), Events{});
}

} // namespace
} // namespace scree::test
