// What a call leaves behind when an allocation fails.

#include "memory_fixture.hpp"
#include "support/random_game.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <new>

namespace scree::test {
namespace {

/// Runs a call with only `allowed` allocations, and checks what a failure leaves behind.
/// Returns whether it succeeded.
bool survives(World& world, const std::function<void()>& call, bool is_step, std::size_t allowed,
              bool compare) {
    const std::uint64_t before = compare ? world.state_hash() : 0;
    try {
        const heap::Shortage shortage(allowed);
        call();
        return true;
    } catch (const Error& error) {
        EXPECT_TRUE(!compare || world.state_hash() == before) << error.what();
    } catch (const std::bad_alloc&) {
        if (is_step) {
            EXPECT_TRUE(!compare || world.state_hash() == before ||
                        (world.item_events().empty() && world.body_events().empty()));
        } else {
            EXPECT_TRUE(!compare || world.state_hash() == before)
                << "after " << allowed << " allocations";
        }
    }
    return false;
}

TEST_F(Memory, ACallThatRunsOutAtAnyAllocationLeavesNoMark) {
    int failures = 0;
    for (int round = 0; round < 8 && !HasFailure(); ++round) {
        RandomGame game(seed(round), 100);
        RandomGame undisturbed = game;
        World world = game.make_world();
        World reference = undisturbed.make_world();
        game.set_caller([&](const std::function<void()>& call, bool is_step) {
            for (std::size_t allowed = is_step ? 1U << 30U : 0;
                 !survives(world, call, is_step, allowed, true); ++allowed) {
                ++failures;
            }
            return true;
        });
        for (int call = 0; call < 500; ++call) {
            game.act(world);
            undisturbed.act(reference);
        }
        EXPECT_EQ(world.state_hash(), reference.state_hash()) << round;
    }
    EXPECT_GT(failures, 50);
}

TEST_F(Memory, StepsThatRunOutLoseNoItemAndNoEvent) {
    int failures = 0;
    for (int round = 0; round < 30 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        const bool pooled = round == 0; // The pool takes only big worlds.
        RandomGame game(seed(round), 1500);
        World world = game.make_world({}, pooled ? 2 : 1);
        game.add_items(world, pooled ? 40000 : 0);
        game.set_caller([&](const std::function<void()>& call, bool is_step) {
            try {
                const heap::Shortage shortage(
                    is_step ? random.among<std::size_t>({0, 1, 2, 3, 5, 9, 999}) : 1U << 30U);
                call();
                return true;
            } catch (const std::bad_alloc&) {
                EXPECT_TRUE(world.item_events().empty() && world.body_events().empty());
                if (++failures % 4 == 0) {
                    world.restore(saved(world));
                } // The unpublished events are saved too.
                return false;
            }
        });
        for (int call = 0; call < (pooled ? 100 : 400); ++call) {
            game.act(world);
        }
        game.set_caller({});
        game.step(world, frame);
    }
    EXPECT_GT(failures, 50);
}

TEST_F(Memory, AStepThatRunsOutKeepsAnAgentsCrushForTheNext) {
    for (std::size_t allowed = 0;; ++allowed) {
        World world = field();
        world.add_body({{{100, 100}, {16, 64}}, BodyType::solid});
        const BodyId press = world.add_body({{{40, 100}, {16, 64}}, BodyType::solid});
        const BodyId agent = world.add_agent({.center = {80, 130}});
        world.add_item({{300, 100}});
        world.move_body(press, {42, 0});
        world.move_body(press, {-42, 0});
        const auto step = [&] { world.step(frame); };
        const bool succeeded = survives(world, step, true, allowed, true);
        if (!succeeded) {
            step();
        }
        ASSERT_EQ(world.body_events().size(), 1U) << allowed;
        EXPECT_EQ(world.body_events()[0], (BodyEvent{BodyEvent::Type::crushed, agent, press}));
        step();
        EXPECT_TRUE(world.body_events().empty());
        if (succeeded) {
            break;
        }
    }
}

TEST_F(Memory, ARestoreThatRunsOutLeavesTheWorldAsItWas) {
    RandomGame game(seed(1));
    World source = game.make_world();
    for (int call = 0; call < 500; ++call) {
        game.act(source);
    }
    const std::vector<std::byte> bytes = saved(source);
    World world = field();
    world.add_item({{100, 100}});
    std::size_t allowed = 0;
    while (!survives(
               world, [&] { world.restore(bytes); }, false, allowed, true) &&
           allowed < 9999) {
        ++allowed;
    }
    EXPECT_GT(allowed, 0U);
    EXPECT_EQ(world.state_hash(), source.state_hash());
}

TEST_F(Memory, ASnapshotOrARewindThatRunsOutLosesNothing) {
    RandomGame game(seed(1));
    World world = game.make_world();
    Snapshot snapshot;
    world.take_snapshot(snapshot);
    std::size_t failures = 0;
    for (int turn = 0; turn < 12; ++turn) {
        const std::uint64_t old_hash = world.state_hash();
        for (int call = 0; call < 150; ++call) {
            game.act(world);
        }
        Snapshot now;
        const std::uint64_t hash = world.state_hash();
        for (std::size_t allowed = 0; !survives(
                 world, [&] { world.take_snapshot(now); }, false, allowed, true);
             ++allowed) {
            ++failures;
        }
        if (!survives(
                world, [&] { world.take_snapshot(snapshot); }, false, 0, true)) {
            world.rewind(snapshot);
            EXPECT_EQ(world.state_hash(), old_hash);
        }
        if (turn % 3 == 0) {
            world.restore(saved(field()));
        }
        for (std::size_t allowed = 0; !survives(
                 world, [&] { world.rewind(now); }, false, allowed, true);
             ++allowed) {
            ++failures;
        }
        ASSERT_EQ(world.state_hash(), hash);
        snapshot = std::move(now);
    }
    EXPECT_GT(failures, 20U);
}

// SCREE_SOAK_CALLS sets the length.
TEST_F(Memory, SoakWithBadValuesStaleIdsAndFailingAllocations) {
    constexpr int rounds = 6;
    const std::uint64_t calls = setting("SCREE_SOAK_CALLS", 300000) / rounds;
    for (int round = 0; round < rounds; ++round) {
        Random random(seed(round));
        RandomGame game(seed(round), 60, 150);
        World world = game.make_world();
        World copy = field();
        game.set_caller([&](const std::function<void()>& call, bool is_step) {
            const bool watched = random.one_in(40);
            const int allowed = watched || random.one_in(10) ? random.below(4) : 1 << 30;
            return survives(world, call, is_step, static_cast<std::size_t>(allowed), watched);
        });
        const std::size_t start = heap::bytes_in_use();
        std::array<std::size_t, 2> peaks{start, start};
        for (std::uint64_t call = 0; call < calls; ++call) {
            game.act(world);
            std::size_t& peak = peaks.at(call < calls / 2 ? 0 : 1);
            peak = std::max(peak, heap::bytes_in_use());
            if (call % 1000 == 999) {
                copy.restore(saved(world));
                ASSERT_EQ(copy.state_hash(), world.state_hash());
                ASSERT_FALSE(HasFailure()) << "round " << round << ", before call " << call;
            }
        }
        EXPECT_LE(peaks[1] - start, (peaks[0] - start) * 3 / 2) << "memory should level off";
    }
}

} // namespace
} // namespace scree::test
