// Shots among bodies that move: crossing, hitting again and bouncing.

#include "items/shot_stage.hpp"
#include "support/checks.hpp"
#include "support/oracle.hpp"
#include "support/situations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace scree::test {
namespace {

constexpr ItemKindDef bullet{.gravity_scale = 0, .hits = 1};

class MovingTargets : public ShotStage {
protected:
    void SetUp() override { load_room({}); }
};

INSTANTIATE_TEST_SUITE_P(Paced, MovingTargets, testing::ValuesIn(paced_views()), view_name);

TEST_P(MovingTargets, OneThatDashesThroughAShotIsHitWhereverItStarts) {
    for (int start = 0; start < 20; ++start) {
        for (const BodyType type : {BodyType::actor, BodyType::sensor}) {
            const BodyId dasher = add({{100 + static_cast<float>(start), 94}, {12, 12}}, type);
            add_item({200, 100}, {0, 1}, bullet);
            std::size_t hits = 0;
            for (int step = 0; step < 8; ++step) {
                move(dasher, {20, 0});
                hits += hits_in(step_time());
            }
            ASSERT_EQ(hits, 1U) << start;
            world().remove(dasher);
        }
    }
}

TEST_P(MovingTargets, AnAgentsPathCountsWhoeverMovesIt) {
    const BodyId agent = add_agent({.center = {100, 100}, .velocity = Vec2{40, 0} / step_time()},
                                   {.acceleration = 0});
    add_item({120, 100}, {0, 1}, bullet);
    EXPECT_EQ(hits_in(step_time()), 1U);
    move(agent, {100, 0});
    add_item({190, 100}, {0, 1}, bullet);
    EXPECT_EQ(hits_in(step_time()), 1U);
}

TEST_P(MovingTargets, ATeleportHasNoPathAndNoPathOutlastsItsStep) {
    const BodyId body = add({{100, 94}, {12, 12}});
    add_item({200, 100}, {0, 1}, bullet);
    move(body, {10, 0});
    place(body, {{300, 94}, {12, 12}});
    EXPECT_EQ(hits_in(step_time()), 0U);
    move(body, {100, 0});
    EXPECT_EQ(hits_in(step_time()), 0U);
    add_item({350, 100}, {0, 1}, bullet);
    EXPECT_EQ(hits_in(step_time()), 0U);
}

TEST_P(MovingTargets, OneThatKeepsAheadIsNotHitEvenOnALift) {
    const BodyId runner = add({{104, 94}, {12, 12}});
    add_item({100, 100}, Vec2{30, 0} / step_time(), bullet);
    move(runner, {30, 0});
    EXPECT_EQ(hits_in(step_time()), 0U);

    load_room();
    const BodyId lift = add({{100, 200}, {200, 8}}, BodyType::solid);
    add({{156, 188}, {12, 12}});
    add({{132, 188}, {12, 12}});
    add_item({150, 198}, {1, 0}, {.friction = 0, .hits = 1});
    for (int step = 0; step < 5; ++step) {
        move(lift, {10, 0});
        EXPECT_EQ(hits_in(step_time()), 0U);
    }
}

TEST_P(MovingTargets, AShotThatIsMovedOutOfAWallHitsWhatIsThere) {
    fill({{10, 1}, 2, 12});
    const BodyId target = add({{148, 94}, {12, 12}});
    add_item({166, 100}, {0, 10}, bullet);
    ASSERT_EQ(hits_in(step_time()), 1U);
    EXPECT_EQ(world().item_hits()[0].body, target);
}

TEST_P(MovingTargets, AShotHitsAgainAfterItsTimeAndEachHitCounts) {
    add({{100, 50}, {300, 100}});
    add_item({110, 100}, {10, 0},
             {.gravity_scale = 0, .hits = 1, .pierce = 2, .rehit_after = 0.5F});
    EXPECT_EQ(hits_in(0.5F), 1U);
    EXPECT_EQ(hits_in(step_time()), 1U);
    EXPECT_EQ(world().item_count(), 1U);
    EXPECT_EQ(hits_in(0.5F), 1U);
    EXPECT_EQ(world().item_count(), 0U);
}

TEST_P(MovingTargets, AShotBouncesOffBodiesWithAHitEachTime) {
    add({{88, 50}, {12, 100}});
    add_agent({.center = {210, 100}}, {.size = {12, 100}});
    const ItemId ball = add_item({152, 100}, {400, 0},
                                 {.gravity_scale = 0,
                                  .bounce = 0.5F,
                                  .hits = 1,
                                  .bounces_off_bodies = true,
                                  .rehit_after = 9});
    // The gap is 100: an eighth of a second to the first, then a half and a whole.
    EXPECT_EQ(hits_in(2), 3U);
    EXPECT_TRUE(is_near(item(ball).velocity, {-50, 0}));
    EXPECT_TRUE(is_near(item(ball).center, {183.25F, 100}, 0.1F));
}

TEST_P(MovingTargets, APaddleKeepsABallAheadOfIt) {
    for (const float bounce : {0.0F, 1.0F}) {
        load_room({});
        const BodyId paddle = add({{50, 50}, {12, 100}});
        const ItemId ball =
            add_item({100, 100}, {-10, 0},
                     {.gravity_scale = 0, .bounce = bounce, .hits = 1, .bounces_off_bodies = true});
        std::size_t hits = 0;
        for (int step = 0; step < GetParam().rate; ++step) {
            move(paddle, {200 * step_time(), 0});
            hits += hits_in(step_time());
            ASSERT_GE(item(ball).center.x - 2, position(paddle).x + 12 - tolerance());
        }
        EXPECT_EQ(hits, 1U);
        EXPECT_NEAR(item(ball).velocity.x, 200 * (1 + bounce), 1);
    }
}

TEST_P(MovingTargets, AGrenadeLiesOnAHeadUntilThatGoes) {
    load_room();
    const BodyId enemy = add({{100, 264}, {40, 40}});
    const ItemId grenade =
        add_item({120, 200}, {}, {.bounce = 0.4F, .hits = 1, .bounces_off_bodies = true});
    EXPECT_GE(hits_in(2), 2U);
    EXPECT_EQ(hits_in(1), 0U);
    EXPECT_TRUE(is_at(grenade, {120, 262}));
    world().remove(enemy);
    play(2);
    EXPECT_TRUE(is_at(grenade, {120, 302}));
    EXPECT_TRUE(item(grenade).asleep);
}

TEST(BodyPaths, AreSavedHashedRewoundAndScrolled) {
    for (int way = 0; way < 3; ++way) {
        World world = field();
        const BodyId dasher = world.add_body({.box = {{100, 94}, {12, 12}}, .user_data = 77});
        world.add_item({{200, 100}, {0, 1}, world.add_item_kind(bullet)});
        World teleported = field();
        teleported.restore(saved(world));
        teleported.set_body(dasher, {.box = {{300, 94}, {12, 12}}, .user_data = 77});
        world.move_body(dasher, {200, 0});
        EXPECT_NE(world.state_hash(), teleported.state_hash());

        Snapshot snapshot;
        world.take_snapshot(snapshot);
        const std::vector<std::byte> bytes = saved(world);
        if (way < 2) {
            world.step(frame);
        }
        way == 0 ? world.restore(bytes) : way == 1 ? world.rewind(snapshot) : world.scroll({9, 1});
        world.step(frame);
        ASSERT_EQ(world.item_hits().size(), 1U) << way;
        EXPECT_EQ(world.item_hits()[0].normal, (Vec2{1, 0}));
        EXPECT_EQ(world.item_hits()[0].body_user_data, 77U);
    }
}

/// Plays weightless shots that lose nothing at a bounce, and checks each step by brute force. It
/// cuts a shot's path into legs at the bounces that it reports. Where rounding could decide, either
/// answer passes.
class Melee {
public:
    Melee(int round, Situations& seen)
        : random_(seed(round)), seen_(&seen), dt_(random_.among({frame, frame, 0.1F})),
          world_(
              make_map(),
              {.gravity = {},
               .isa = supported_isas()[static_cast<std::size_t>(round) % supported_isas().size()],
               .threads = 1 + round % 2}) {
        // These take the targets from their indexes, from a copy, and from one with marks.
        const auto [shots, targets] =
            std::array{std::pair{4, 400}, std::pair{150, 100}, std::pair{2300, 40}}.at(
                static_cast<std::size_t>(round % 3));
        add_targets(targets, round % 5);
        add_shots(shots);
    }

    void play_step() {
        for (auto& [id, target] : targets_) {
            target.start = world_.body(id).value().box;
            if (const Vec2 motion = random_.within(random_.among({1.0F, 6.0F, 30.0F, 200.0F}));
                random_.one_in(2)) {
                world_.move_body(id, motion);
            }
        }
        world_.step(dt_);
        for (auto& [id, target] : targets_) {
            target.motion = world_.body(id).value().box.position - target.start.position;
        }
        std::span<const ItemHit> hits = world_.item_hits();
        for (auto& [id, shot] : shots_) {
            const auto count = static_cast<std::size_t>(
                std::ranges::find_if(hits,
                                     [own = id](const ItemHit& hit) { return hit.item != own; }) -
                hits.begin());
            ASSERT_NO_FATAL_FAILURE(check(shot, hits.first(count), world_.item(id)))
                << shot.center << " in step " << step_;
            hits = hits.subspan(count);
        }
        ASSERT_TRUE(hits.empty());
        std::erase_if(shots_, [&](const auto& shot) { return !world_.item(shot.first); });
        ++step_;
    }

private:
    static constexpr double margin = 0.03;

    struct Target {
        Box start;
        Vec2 motion;
        std::uint64_t user_data;
    };
    struct Shot {
        ItemKindDef kind;
        Vec2 center;
        int hits = 0;
        std::map<BodyId, int> last_hit{}; ///< In which step.
    };
    /// Times are shares of the step.
    struct Leg {
        Vec2 center;
        Vec2 velocity;
        double from;
        double to;
        double time_error = 0; ///< The times are worked out from rounded centers.
    };

    TileMap make_map() {
        TileMap map({{0, 0}, 40, 40}, random_.among<Vec2>({{16, 16}, {24, 17}}));
        wall_in(map, map.bounds());
        for (int count = 0; count < 25; ++count) {
            map.set({random_.below(40), random_.below(40)}, Tile::solid());
        }
        return map;
    }

    Box free_box(Vec2 size) {
        for (;;) {
            if (const Box box{random_.between({20, 20}, {600, 600}), size};
                world_.is_free({box.position - Vec2{1, 1}, size + Vec2{2, 2}}, {.layers = 0})) {
                return box;
            }
        }
    }

    /// A sensor is not stopped by walls, and may leave the map.
    void add_targets(int count, int agents_in_five) {
        const std::array kinds{
            world_.add_agent_kind({.speed = 200, .layers = 2, .collides_with = 0}),
            world_.add_agent_kind({.size = {30, 9}, .speed = 900, .layers = 6, .collides_with = 0}),
            world_.add_agent_kind({.layers = 4, .collides_with = 0})};
        for (int number = 0; number < count; ++number) {
            const auto data = static_cast<std::uint64_t>(number) + 1;
            const Vec2 size =
                random_.between({1, 1}, Vec2{14, 14} * random_.among({1.0F, 1.0F, 5.0F}));
            const BodyId id =
                number % 5 < agents_in_five
                    ? world_.add_agent({.center = free_box({30, 12}).center(),
                                        .kind = kinds.at(static_cast<std::size_t>(number % 3)),
                                        .heading = random_.within(1),
                                        .user_data = data})
                    : world_.add_body(
                          {.box = free_box(size),
                           .type = random_.one_in(5) ? BodyType::sensor : BodyType::actor,
                           .layers = random_.among({2U, 3U, 4U}),
                           .collides_with = 0,
                           .user_data = data,
                           .footing = Footing::none});
            if ((world_.body(id).value().layers & 2U) != 0) {
                targets_[id] = {{}, {}, data};
            }
        }
    }

    void add_shots(int count) {
        std::vector<ItemKindId> kinds;
        for (const int pierce : {0, 3, 255, -1}) {
            kinds.push_back(world_.add_item_kind(
                {.size = random_.between({0.5F, 0.5F}, {9, 9}),
                 .bounce = 1,
                 .hits = 2,
                 .pierce = std::max(pierce, 0),
                 .on_terrain = Impact::report,
                 .bounces_off_bodies = pierce < 0,
                 .rehit_after =
                     dt_ == frame ? random_.among({forever, 0.0F, 3 * frame}) : forever}));
        }
        for (int number = 0; number < count; ++number) {
            const ItemKindId kind = kinds[static_cast<std::size_t>(number) % kinds.size()];
            const ItemKindDef def = world_.item_kind(kind).value();
            const Vec2 center = free_box(def.size).center();
            const float travel = random_.among({2.0F, 10.0F, 10.0F, 120.0F});
            shots_[world_.add_item({center, random_.within(1).with_length(travel / dt_), kind})] = {
                def, center};
        }
    }

    /// When a leg enters a target: -1 if it starts inside, and 2 if it never does.
    [[nodiscard]] double entry(const Shot& shot, const Leg& leg, const Target& target,
                               double grown) const {
        const auto from = static_cast<float>(leg.from);
        const Obstacles body{obstacle_of(
            {.box = {target.start.position + target.motion * from, target.start.size}})};
        const Rect box = rect_around(leg.center, shot.kind.size);
        const double share = first_entry(
            body, box, (leg.velocity * dt_ - target.motion) * (static_cast<float>(leg.to) - from),
            grown);
        return is_inside(body, box, grown) ? -1
               : share < 1                 ? leg.from + share * (leg.to - leg.from)
                                           : 2;
    }

    [[nodiscard]] bool may_hit(const Shot& shot, BodyId body) const {
        const auto last = shot.last_hit.find(body);
        return last == shot.last_hit.end() ||
               (last->second < step_ &&
                static_cast<float>(step_ - last->second) * dt_ >= shot.kind.rehit_after);
    }

    /// It has entered no wall, and no body that it should have hit.
    void check_clear(const Shot& shot, const Leg& leg) const {
        const Rect box = rect_around(leg.center, shot.kind.size);
        const Vec2 motion = leg.velocity * (dt_ * static_cast<float>(leg.to - leg.from));
        ASSERT_EQ(first_entry(tiles_near(world_.tiles(), box, motion), box, motion, -margin), 1);
        for (const auto& [id, target] : targets_) {
            const Vec2 apart = target.start.center() - leg.center;
            if (std::max(std::abs(apart.x), std::abs(apart.y)) >
                50 + motion.length() + target.motion.length()) {
                continue;
            }
            if (shot.kind.bounces_off_bodies) {
                const double doubt =
                    margin + leg.time_error * static_cast<double>(target.motion.length());
                ASSERT_TRUE(entry(shot, leg, target, -doubt) == 2 ||
                            entry(shot, leg, target, doubt) == -1)
                    << "it went into a body";
            } else {
                ASSERT_TRUE(!may_hit(shot, id) || entry(shot, leg, target, -margin) == 2)
                    << "it missed " << target.start << ", which went " << target.motion << ", from "
                    << leg.center << " at " << leg.velocity << " between " << leg.from << " and "
                    << leg.to;
            }
        }
    }

    void check_hit(Shot& shot, const ItemHit& hit, double time) {
        ASSERT_TRUE(targets_.contains(hit.body));
        const Target& target = targets_.at(hit.body);
        ASSERT_EQ(hit.body_user_data, target.user_data);
        // The time is worked out from the shot's travel, which is slow beside a dash.
        const double doubt =
            margin *
            (1 + static_cast<double>(target.motion.length() / (hit.velocity.length() * dt_)));
        ASSERT_EQ(entry(shot, {hit.center, {}, time, time}, target, doubt), -1) << "not at the hit";
        seen_->note("a dash", target.motion.length() > 20 && hit.normal != Vec2{});
        seen_->note("a bounce off a body", shot.kind.bounces_off_bodies);
        if (!shot.kind.bounces_off_bodies) {
            ASSERT_TRUE(may_hit(shot, hit.body)) << "doubled";
            seen_->note("a second hit", shot.last_hit.contains(hit.body));
            shot.last_hit[hit.body] = step_;
            ++shot.hits;
        }
    }

    void check(Shot& shot, std::span<const ItemHit> hits, const std::optional<ItemState>& now) {
        Leg leg{shot.center, {}, 0, 0};
        // One that a body has squeezed against a wall loses the rest of its step.
        const bool rattles = shot.kind.bounces_off_bodies && hits.size() >= 24;
        bool has_bounced = false;
        for (const ItemHit& hit : hits) {
            leg.velocity = hit.velocity;
            leg.to = leg.from + static_cast<double>((hit.center - leg.center).length() /
                                                    (hit.velocity.length() * dt_));
            leg.time_error += 0.002 / static_cast<double>(hit.velocity.length() * dt_);
            if (rattles) {
                break;
            }
            ASSERT_LT(leg.to, 1.01);
            if (hit.body) {
                ASSERT_NO_FATAL_FAILURE(check_hit(shot, hit, leg.to));
                seen_->note("a hit after a bounce", has_bounced);
            }
            if (!hit.body || shot.kind.bounces_off_bodies) {
                ASSERT_NO_FATAL_FAILURE(check_clear(shot, leg));
                leg = {hit.center, {}, leg.to, leg.to, leg.time_error};
                has_bounced = true;
            }
        }
        ASSERT_EQ(now.has_value(), shot.hits <= shot.kind.pierce);
        seen_->note("an end after piercing", !now && shot.hits > 1);
        if (now && !rattles) {
            leg = {leg.center, now->velocity, leg.from, 1, leg.time_error};
            ASSERT_TRUE(is_near(
                now->center, leg.center + now->velocity * (dt_ * static_cast<float>(1 - leg.from)),
                0.05F + now->velocity.length() * dt_ / 100));
            ASSERT_NO_FATAL_FAILURE(check_clear(shot, leg));
        } else if (!now && leg.to > 0.002) {
            // At its very start, it may be inside more than it can pierce.
            ASSERT_NO_FATAL_FAILURE(check_clear(shot, leg));
        }
        shot.center = now.value_or(ItemState{}).center;
    }

    Random random_;
    Situations* seen_;
    float dt_;
    World world_;
    std::map<BodyId, Target> targets_;
    std::map<ItemId, Shot> shots_;
    int step_ = 0;
};

TEST(MovingTargetsProperty, HitsAgreeWithBruteForce) {
    Situations seen;
    for (int round = 0; round < 30 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Melee melee(round, seen);
        for (int step = 0; step < 8 && !HasFailure(); ++step) {
            melee.play_step();
        }
    }
    seen.expect(200, {"a dash", "a bounce off a body", "a second hit", "a hit after a bounce",
                      "an end after piercing"});
}

} // namespace
} // namespace scree::test
