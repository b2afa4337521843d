// read_bodies, find_bodies and the other searches, among agents.

#include "support/checks.hpp"
#include "support/oracle.hpp"
#include "support/situations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <thread>
#include <tuple>
#include <utility>

namespace scree::test {
namespace {

std::vector<BodyId> found_by(const World& world, Reach reach, std::size_t room,
                             const Filter& filter = {}) {
    std::vector<BodyId> ids(room);
    ids.resize(world.find_bodies(reach, {.ids = ids}, filter));
    return ids;
}

TEST(ReadBodies, FillsEachColumnAsFarAsTheShortestAndCountsAll) {
    World world = field();
    world.set_tile({6, 6}, Tile{}.with_tag(7));
    const AgentKindId kind = world.add_agent_kind({});
    const BodyId agent =
        world.add_agent({.center = {100, 100}, .velocity = {1, 2}, .kind = kind, .user_data = 3});
    const BodyId actor = world.add_body({.box = {{200, 90}, {10, 20}}, .user_data = 4});
    std::array<Vec2, 2> centers{};
    std::array<Vec2, 2> velocities{{{9, 9}, {9, 9}}};
    std::array<BodyId, 2> ids{};
    std::array<AgentKindId, 2> kinds{kind, kind};
    std::array<std::uint64_t, 2> user_data{};
    std::array<std::uint8_t, 2> tags{9, 9};
    BodyColumns columns{centers, velocities, ids, kinds, user_data, tags};
    const auto expect_both = [&](std::size_t of_agent) {
        const auto row = [&](std::size_t i) {
            return std::tuple(centers.at(i), velocities.at(i), ids.at(i), kinds.at(i),
                              user_data.at(i), tags.at(i));
        };
        EXPECT_TRUE(row(of_agent) == std::tuple(Vec2{100, 100}, Vec2{1, 2}, agent, kind, 3U, 7U));
        EXPECT_TRUE(row(1 - of_agent) ==
                    std::tuple(Vec2{205, 100}, Vec2{}, actor, AgentKindId{}, 4U, 0U));
    };
    EXPECT_EQ(world.read_bodies(world.extent(), columns), 2U);
    expect_both(ids[0] == agent ? 0 : 1);
    EXPECT_EQ(world.find_bodies({{300, 100}, forever}, columns), 2U);
    expect_both(1);

    ids = {};
    columns.tags = columns.tags.first(1);
    EXPECT_EQ(world.read_bodies(world.extent(), columns), 2U);
    EXPECT_EQ(world.find_bodies({{0, 0}, forever}, columns), 1U);
    EXPECT_EQ(ids, (std::array{agent, BodyId{}}));
    EXPECT_EQ(world.read_bodies(world.extent(), {}), 2U);
    EXPECT_EQ(world.find_bodies({{0, 0}, forever}, {}), 0U);
}

TEST(ReadBodies, GivesOnlyAgentsPartOfTheWayThroughTheLastStep) {
    World world = field();
    const AgentKindId kind = world.add_agent_kind({.acceleration = 0});
    const BodyId id = world.add_agent({{100, 100}, {64, 0}, kind});
    const BodyId actor = world.add_body({.box = {{300, 300}, {8, 8}}, .layers = 2});
    const auto center_at = [&](float alpha, Layers layers = 1) {
        std::array<Vec2, 1> centers{};
        world.read_bodies(world.extent(), {.centers = centers}, alpha, {.layers = layers});
        return centers[0];
    };
    EXPECT_EQ(center_at(0), (Vec2{100, 100}));
    world.move_body(actor, {10, 0});
    world.step(0.25F); // In several substeps.
    EXPECT_TRUE(is_near(center_at(0), {100, 100}, 0.01F));
    EXPECT_TRUE(is_near(center_at(0.25F), {104, 100}, 0.01F));
    EXPECT_EQ(center_at(1), world.agent(id).value().center);
    EXPECT_EQ(center_at(0, 2), (Vec2{314, 304}));
    world.scroll({1, 0});
    EXPECT_TRUE(is_near(center_at(0.25F), {120, 100}, 0.01F));
    world.set_agent(id, {{500, 200}, {64, 0}, kind});
    EXPECT_EQ(center_at(0.5F), (Vec2{500, 200}));
}

TEST(FindBodies, InSightLeavesOutThoseWhoseCenterATileOrASolidHides) {
    Situations seen;
    for (int round = 0; round < 10; ++round) {
        Random random(seed(round));
        World world(rubble(random, {{0, 0}, 30, 30}, {16, 16}, 25));
        Obstacles terrain = tiles_near(world.tiles(), {0, 0, 480, 480});
        for (int count = 0; count < 12; ++count) {
            const BodyDef def{{random.whole(480), Vec2{2, 2} + random.whole(40)},
                              static_cast<BodyType>(count % 4),
                              2};
            world.add_body(def);
            if (def.type == BodyType::solid) {
                terrain.push_back(obstacle_of(def));
            }
        }
        std::erase_if(terrain, [](const Obstacle& obstacle) { return obstacle.one_way; });
        for (int count = 0; count < 150; ++count) {
            world.add_agent({random.between({0, 0}, {480, 480})});
        }
        world.step(frame);
        for (int search = 0; search < 10; ++search) {
            const Vec2 eye = random.between({0, 0}, {480, 480});
            const Filter agents{.layers = 1};
            const std::vector<BodyId> in_sight = found_by(world, {eye, 200, true}, 150, agents);
            std::vector<BodyId> expected = found_by(world, {eye, 200}, 150, agents);
            std::erase_if(expected, [&](BodyId id) {
                const Vec2 line = world.agent(id).value().center - eye;
                const auto is_hidden = [&](double margin) {
                    return first_entry(terrain, rect_around(eye, {}), line, margin) < 1;
                };
                seen.note(is_hidden(0.01) ? "hidden" : "seen");
                return is_hidden(std::ranges::count(in_sight, id) == 0 ? 0.01 : -0.01);
            });
            ASSERT_EQ(in_sight, expected) << "round " << round << ", from " << eye;
            expected.resize(std::min<std::size_t>(expected.size(), 3));
            ASSERT_EQ(found_by(world, {eye, 200, true}, 3, agents), expected);
        }
    }
    seen.expect(500, {"hidden", "seen"});
}

/// Bodies that come, move and go, and a search of them all.
class Populace {
public:
    /// In an exact one all lengths stay whole, so that ties are common and nothing is rounded.
    /// So its agents give way to nobody.
    Populace(int round, bool is_exact, std::size_t count)
        : random_(seed(round)), is_exact_(is_exact), spread_(random_.among({100, 1000, 3000})),
          world_(
              TileMap({{0, 0}, 64, 64}, {16, 16}),
              {.isa =
                   supported_isas()[static_cast<std::size_t>(round) % supported_isas().size()]}) {
        for (int left = random_.among({0, 0, 1, 4}); left > 0; --left) {
            clusters_.push_back(random_.whole(200'000) - Vec2{100'000, 100'000});
        }
        for (int left = random_.among({1, 3, 8}); left > 0; --left) {
            const Vec2 tiny = is_exact ? Vec2{2, 2} : Vec2{0.01F, 0.3F};
            kinds_.push_back(world_.add_agent_kind(
                {.size = random_.among(
                     {tiny, {12, 12}, {12, 12}, {128, 128}, Vec2{2, 2} + random_.whole(63) * 2}),
                 .footing = is_exact ? Footing::none : static_cast<Footing>(random_.below(3)),
                 .acceleration = 0,
                 .layers = static_cast<Layers>(random_.below(8)),
                 .collides_with = is_exact ? 0 : all_layers,
                 .crowds_with = is_exact ? 0 : all_layers}));
        }
        for (int left = 0; left < 10; ++left) {
            const BodyType type = is_exact ? random_.among({BodyType::actor, BodyType::sensor})
                                           : static_cast<BodyType>(left % 4);
            plain_.push_back(world_.add_body(
                {{any_point(), Vec2{1, 1} + random_.whole(200)}, type, is_exact ? 8U : 9U}));
        }
        ids_ = plain_;
        add(count);
    }

    void change() {
        const BodyId id = random_.among(ids_);
        switch (random_.below(8)) {
        case 0:
            add(random_.among<std::size_t>({1, 1, 40}));
            break;
        case 1:
            for (std::size_t left = random_.among<std::size_t>({1, ids_.size() / 3}); left > 0;
                 --left) {
                world_.remove(random_.among(ids_));
            }
            break;
        case 2:
            for (int left = random_.among({1, 50}); left > 0; --left) {
                if (const BodyId other = random_.among(ids_); world_.agent(other)) {
                    world_.set_agent(other, any_agent());
                }
            }
            break;
        case 3:
            move(id);
            break;
        case 4:
            std::ranges::for_each(plain_, [&](BodyId each) { move(each); });
            break;
        default:
            world_.step(1.0F / 64);
        }
        bodies_.clear();
        for (const BodyId each : ids_) {
            if (const std::optional<BodyDef> def = world_.body(each)) {
                bodies_.push_back({each, *def, rect_of(def->box)});
            }
        }
    }

    void check_searches(Random& random) const {
        const Vec2 near = random.among(bodies_).def.box.position;
        const Vec2 from =
            Vec2{std::round(near.x), std::round(near.y)} +
            random.whole(random.among({9, 300, 20'000})) * random.among({1.0F, -1.0F});
        const Filter filter{random.among({all_layers, static_cast<Layers>(random.below(16))}),
                            random.among(ids_), true, random.one_in(2), random.one_in(2)};
        check_area({from, Vec2{1, 1} + random.whole(random.among({9, 500, 90'000}))}, filter);
        check_reach({from, random.among({0.0F, 5.0F, 65.0F, 900.0F, forever})},
                    random.among<std::size_t>({1, 2, 9, 70, 5000}), filter);
    }

private:
    struct Known {
        BodyId id;
        BodyDef def;
        Rect rect;
    };

    Vec2 any_point() { return random_.among(clusters_) + random_.whole(spread_); }

    AgentDef any_agent() {
        const Vec2 step =
            random_.whole(random_.among({3, 3, 3, 400})) * random_.among({1.0F, -1.0F});
        return {any_point(), step * 64, random_.among(kinds_)};
    }

    void add(std::size_t count) {
        std::vector<AgentDef> defs(count);
        std::ranges::generate(defs, [&] { return any_agent(); });
        ids_.resize(ids_.size() + count);
        world_.add_agents(defs, std::span(ids_).last(count));
    }

    void move(BodyId id) {
        if (world_.body(id)) {
            world_.move_body(id, random_.whole(400) - Vec2{200, 200});
        }
    }

    /// Floats are this coarse in the far clusters.
    [[nodiscard]] double margin() const { return is_exact_ ? 0 : 0.04; }

    static bool is_seen(const Known& body, const Filter& filter) {
        return body.id != filter.ignore && (body.def.layers & filter.layers) != 0 &&
               (body.def.type != BodyType::one_way || filter.one_way) &&
               (body.def.type != BodyType::sensor || filter.sensors);
    }

    void check_area(Box area, const Filter& filter) const {
        const std::vector<BodyId> visited = bodies_in(world_, area, filter);
        const Rect rect = rect_of(area);
        auto next = visited.begin();
        for (const Known& body : bodies_) {
            const double depth =
                std::min({body.rect.right - rect.left, rect.right - body.rect.left,
                          body.rect.bottom - rect.top, rect.bottom - body.rect.top});
            const bool is_listed = next != visited.end() && *next == body.id;
            next += is_listed ? 1 : 0;
            if (is_listed !=
                (is_seen(body, filter) && depth > (is_listed ? -margin() : margin()))) {
                FAIL() << body.def.box << (is_listed ? " is not in " : " is in ") << area;
            }
        }
        ASSERT_TRUE(next == visited.end()) << "dead, twice or out of order in " << area;

        std::vector<BodyId> read(visited.size());
        ASSERT_EQ(world_.read_bodies(area, {.ids = read}, 1, filter), visited.size()) << area;
        std::ranges::sort(read);
        ASSERT_EQ(read, visited) << area;
    }

    void check_reach(Reach reach, std::size_t room, const Filter& filter) const {
        using Rank = std::pair<double, BodyId>;
        const auto rank_of = [&](const Known& body) {
            const double dx = std::clamp<double>(reach.center.x, body.rect.left, body.rect.right) -
                              reach.center.x;
            const double dy = std::clamp<double>(reach.center.y, body.rect.top, body.rect.bottom) -
                              reach.center.y;
            return Rank{std::sqrt(dx * dx + dy * dy), body.id};
        };
        const auto may_precede = [&](const Rank& a, const Rank& b) {
            return is_exact_ ? a < b : a.first <= b.first + margin();
        };
        const std::vector<BodyId> found = found_by(world_, reach, room, filter);
        ASSERT_EQ(world_.nearest_body(reach.center, reach.range, filter).value_or(BodyId{}),
                  found.empty() ? BodyId{} : found.front());
        std::vector<bool> is_found(bodies_.size());
        Rank last{-1, {}};
        for (const BodyId id : found) {
            const auto body = std::ranges::lower_bound(bodies_, id, {}, &Known::id);
            ASSERT_TRUE(body != bodies_.end() && body->id == id && is_seen(*body, filter));
            const auto index = static_cast<std::size_t>(body - bodies_.begin());
            const Rank rank = rank_of(*body);
            ASSERT_TRUE(!is_found[index] && may_precede(last, rank) &&
                        rank.first <= reach.range + margin())
                << body->def.box << " from " << reach.center;
            is_found[index] = true;
            last = rank;
        }
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            const Rank rank = rank_of(bodies_[index]);
            if (!is_found[index] && is_seen(bodies_[index], filter) &&
                rank.first <= reach.range - margin() &&
                (found.size() < room || !may_precede(last, rank))) {
                FAIL() << "it missed " << bodies_[index].def.box << " from " << reach.center;
            }
        }
    }

    Random random_;
    bool is_exact_;
    int spread_;
    World world_;
    std::vector<Vec2> clusters_{Vec2{}};
    std::vector<AgentKindId> kinds_;
    std::vector<BodyId> plain_;
    std::vector<BodyId> ids_;   ///< Oldest first, and stale ones too.
    std::vector<Known> bodies_; ///< The live ones, as the last change left them.
};

TEST(SearchingAgents, AgreesWithASearchOfAllWhileTheyComeMoveAndGo) {
    constexpr std::array<std::size_t, 5> counts{3, 40, 40, 400, 3000};
    for (int round = 0; round < 30 && !HasFailure(); ++round) {
        Random random(seed(round));
        Populace populace(round, round % 2 == 0,
                          counts.at(static_cast<std::size_t>(round) % counts.size()));
        for (int turn = 0; turn < 25 && !HasFailure(); ++turn) {
            SCOPED_TRACE(testing::Message() << "round " << round << ", turn " << turn);
            populace.change();
            for (int left = random.among({0, 1, 12}); left > 0 && !HasFailure(); --left) {
                populace.check_searches(random);
            }
        }
    }
}

TEST(SearchingAgents, RunsOnSeveralThreadsAtOnce) {
    Populace populace(1, true, 1500);
    for (int turn = 0; turn < 12; ++turn) {
        populace.change();
        const auto search = [&](int number) {
            Random own(seed(number));
            for (int left = 5; left > 0; --left) {
                populace.check_searches(own);
            }
        };
        std::thread other(search, 2 * turn);
        search(2 * turn + 1);
        other.join();
    }
}

} // namespace
} // namespace scree::test
