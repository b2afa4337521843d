// Agents in random mazes and rooms, against a breadth-first search over the cells.

#include "support/checks.hpp"
#include "support/oracle.hpp"
#include "support/situations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <queue>
#include <sstream>

namespace scree::test {
namespace {

constexpr std::array<Cell, 4> four_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

class Maze {
public:
    /// Agents that crowd leave when they arrive, or they would keep the rest from the goal.
    Maze(int round, bool crowds)
        : random_(seed(round)), crowds_(crowds), tile_(random_.among({16.0F, 24.0F, 10.0F, 0.32F})),
          dt_(1 / random_.among({30.0F, 60.0F, 60.0F, 240.0F})),
          world_(TileMap(bounds, {tile_, tile_})) {
        world_.fill_tiles(bounds, Tile::solid());
        round % 2 == 0 ? dig_corridors(1 + round / 2 % 3) : dig_rooms();
        goal_cell_ = any_free_block({1, 1});
        goal_ = world_.add_goal({center_of(goal_cell_), 100 * tile_});
        for (int count = 0; count < 6; ++count) {
            add_agents_of_a_kind();
        }
    }

    /// So that no flaw in a field goes unvisited.
    void add_one_in_every_free_cell() {
        const AgentKindId kind = world_.add_agent_kind({.size = Vec2{tile_, tile_} / 2,
                                                        .speed = speed * tile_,
                                                        .acceleration = forever,
                                                        .crowds_with = 0});
        for (int index = 0; index < bounds.width * bounds.height; ++index) {
            if (const Cell cell = bounds.first + Cell{index % bounds.width, index / bounds.width};
                is_free(cell, {1, 1})) {
                seekers_.push_back({world_.add_agent({center_of(cell), {}, kind, goal_}), {1, 1}});
            }
        }
    }

    /// A second of digging, building, doors and a goal that moves.
    void stir() {
        for (int change = 0; change < 30 && !testing::Test::HasFailure(); ++change) {
            const Cell cell = any_inner_cell();
            const int choice = random_.below(5);
            if (choice < 2) {
                world_.set_tile(cell, Tile{});
            } else if (choice == 2 && !doors_.empty()) {
                world_.remove(doors_.begin()->second);
                doors_.erase(doors_.begin());
            } else if (choice == 3) {
                goal_cell_ = any_free_block({1, 1});
                world_.set_goal_center(goal_, center_of(goal_cell_));
            }
            block(any_free_block({1, 1}));
            for (float time = 0; time < 0.03F; time += dt_) {
                step();
            }
        }
    }

    void expect_all_with_a_way_to_arrive(Situations& seen) {
        std::map<Cell, std::map<Cell, int>> ways_by_block;
        std::vector<Seeker> awaited;
        int longest = 0;
        for (const Seeker& seeker : seekers_) {
            std::map<Cell, int>& ways = ways_by_block[seeker.block];
            ways = ways.empty() ? ways_for(seeker.block) : ways;
            const Vec2 corner = world_.body(seeker.id).value().box.position;
            const auto way = ways.find(world_.tiles().cell_at(corner + Vec2{tile_, tile_} / 1000));
            seen.note("no way", way == ways.end());
            if (way != ways.end()) {
                awaited.push_back(seeker);
                longest = std::max(longest, way->second);
                seen.note("a long way", way->second > 30);
                seen.note("a large one", seeker.block.column > 1);
            }
        }
        const float limit = (crowds_ ? 10 : 1) + 2 * static_cast<float>(longest) / speed;
        for (float time = 0; time < limit && !awaited.empty() && !testing::Test::HasFailure();
             time += dt_) {
            step();
            std::erase_if(awaited, [&](const Seeker& seeker) {
                return overlaps(world_.body(seeker.id).value().box,
                                world_.tiles().box_of(goal_cell_)) &&
                       world_.remove(seeker.id);
            });
        }
        for (const Seeker& seeker : awaited) {
            const Box box = world_.body(seeker.id).value().box;
            std::ostringstream track;
            for (int count = 0; count < 12; ++count) {
                world_.step(dt_);
                track << ' ' << world_.agent(seeker.id).value().center / tile_;
            }
            FAIL() << awaited.size() << " did not arrive, at " << 1 / dt_
                   << " Hz. One goes on, in tiles, by" << track.str() << describe(world_, box)
                   << picture(box);
        }
    }

private:
    static constexpr CellRect bounds{{-7, 3}, 37, 25};
    static constexpr float speed = 12; ///< Tiles a second.

    struct Seeker {
        BodyId id;
        Cell block; ///< The columns and rows that it needs.
    };

    Cell any_inner_cell() {
        return bounds.first +
               Cell{1 + random_.below(bounds.width - 2), 1 + random_.below(bounds.height - 2)};
    }

    static bool is_inner(Cell cell) {
        const Cell at = cell - bounds.first;
        return at.column > 0 && at.row > 0 && at.column < bounds.width - 1 &&
               at.row < bounds.height - 1;
    }

    [[nodiscard]] Vec2 center_of(Cell cell) const { return world_.tiles().box_of(cell).center(); }

    void dig(Cell first, Cell size) {
        for (int index = 0; index < size.column * size.row; ++index) {
            if (const Cell cell = first + Cell{index % size.column, index / size.column};
                is_inner(cell)) {
                world_.set_tile(cell, Tile{});
            }
        }
    }

    /// A depth-first maze with walls one tile thick.
    void dig_corridors(int width) {
        std::vector<Cell> trail{bounds.first + Cell{1, 1}};
        while (!trail.empty()) {
            const Cell here = trail.back();
            std::vector<Cell> fresh;
            for (const Cell way : four_ways) {
                const Cell next = here + Cell{way.column * (width + 1), way.row * (width + 1)};
                if (is_inner(next) && !world_.tiles().get(next).is_empty()) {
                    fresh.push_back(next);
                }
            }
            if (fresh.empty()) {
                trail.pop_back();
                continue;
            }
            const Cell next = trail.emplace_back(random_.among(fresh));
            dig({std::min(here.column, next.column), std::min(here.row, next.row)},
                {std::abs(next.column - here.column) + width,
                 std::abs(next.row - here.row) + width});
        }
    }

    /// Rooms of 5 x 5, with gaps of 0 to 3 tiles in their walls.
    void dig_rooms() {
        for (int room = 0; room < 24; ++room) {
            const Cell first = bounds.first + Cell{1 + room % 6 * 6, 1 + room / 6 * 6};
            dig(first, {5, 5});
            const std::array dice{random_.below(3), random_.below(4), random_.below(3),
                                  random_.below(4)};
            dig(first + Cell{5, dice[0]}, {1, dice[1]});
            dig(first + Cell{dice[2], 5}, {dice[3], 1});
        }
    }

    [[nodiscard]] bool is_free(Cell first, Cell block) const {
        for (int index = 0; index < block.column * block.row; ++index) {
            const Cell cell = first + Cell{index % block.column, index / block.column};
            if (!is_inner(cell) || !world_.tiles().get(cell).is_empty() || doors_.contains(cell)) {
                return false;
            }
        }
        return true;
    }

    /// One that is not free, if it finds none.
    Cell any_free_block(Cell block) {
        Cell first = any_inner_cell();
        for (int tries = 0; tries < 200 && !is_free(first, block); ++tries) {
            first = any_inner_cell();
        }
        return first;
    }

    void add_agents_of_a_kind() {
        const auto any_side = [&] {
            return random_.among({0.3F, 0.75F, 0.95F, 1.0F, 1.0F, 1.2F, 2.0F, 2.0F, 2.6F});
        };
        const float width = any_side();
        const Vec2 size{width, random_.one_in(4) ? any_side() : width};
        const Cell block{static_cast<int>(std::ceil(size.x)), static_cast<int>(std::ceil(size.y))};
        const AgentKindId kind = world_.add_agent_kind(
            {.size = size * tile_,
             .speed = speed * tile_,
             .acceleration = random_.among({10.0F, 10.0F, 40.0F, forever}) * speed * tile_,
             .crowds_with = crowds_ ? all_layers : 0});
        for (int count = 0; count < 5; ++count) {
            if (const Cell first = any_free_block(block); is_free(first, block)) {
                const Box room = box_of(world_.tiles(), {first, block.column, block.row});
                const Vec2 play = (room.size - size * tile_) / 2;
                const Vec2 center = room.center() + random_.between(-play, play);
                seekers_.push_back({world_.add_agent({center, {}, kind, goal_}), block});
            }
        }
    }

    /// With a wall or a door, unless somebody is there.
    void block(Cell cell) {
        const Box box = world_.tiles().box_of(cell);
        if (cell == goal_cell_ || !world_.is_free(box) || !random_.one_in(3)) {
            return;
        }
        if (random_.one_in(3)) {
            world_.set_tile(cell, Tile::solid());
        } else {
            doors_[cell] = world_.add_body({box, BodyType::solid});
        }
    }

    /// The length of the way from each place of a block's first cell that has one.
    [[nodiscard]] std::map<Cell, int> ways_for(Cell block) const {
        std::map<Cell, int> ways;
        std::queue<Cell> queue;
        const auto reach = [&](Cell first, int length) {
            if (is_free(first, block) && ways.emplace(first, length).second) {
                queue.push(first);
            }
        };
        for (int index = 0; index < block.column * block.row; ++index) {
            reach(goal_cell_ - Cell{index % block.column, index / block.column}, 0);
        }
        for (; !queue.empty(); queue.pop()) {
            for (const Cell way : four_ways) {
                reach(queue.front() + way, ways.at(queue.front()) + 1);
            }
        }
        return ways;
    }

    void step() {
        world_.step(dt_);
        const double margin = margin_for(world_.tiles());
        const auto index = [&](double position) {
            return static_cast<int>(std::floor(position / tile_));
        };
        for (const Seeker& seeker : seekers_) {
            if (const std::optional<BodyDef> body = world_.body(seeker.id)) {
                const Rect rect = rect_of(body->box);
                const Cell first{index(rect.left + margin), index(rect.top + margin)};
                const Cell last{index(rect.right - margin), index(rect.bottom - margin)};
                ASSERT_TRUE(is_free(first, last - first + Cell{1, 1}))
                    << "in a wall" << describe(world_, body->box);
            }
        }
    }

    /// `D` is a door, `G` the goal, and `@` the cell at the center of `box`.
    [[nodiscard]] std::string picture(Box box) const {
        std::string text;
        for (int index = 0; index < bounds.width * bounds.height; ++index) {
            const Cell cell = bounds.first + Cell{index % bounds.width, index / bounds.width};
            const char terrain = doors_.contains(cell) ? 'D' : is_free(cell, {1, 1}) ? '.' : '#';
            text += index % bounds.width == 0 ? "\n" : "";
            text += cell == world_.tiles().cell_at(box.center()) ? '@'
                    : cell == goal_cell_                         ? 'G'
                                                                 : terrain;
        }
        return text;
    }

    Random random_;
    bool crowds_;
    float tile_;
    float dt_;
    World world_;
    GoalId goal_;
    Cell goal_cell_;
    std::map<Cell, BodyId> doors_;
    std::vector<Seeker> seekers_;
};

void play_mazes(int rounds, bool crowds) {
    Situations seen;
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE(testing::Message() << "round " << round);
        Maze maze(round, crowds);
        maze.stir();
        maze.expect_all_with_a_way_to_arrive(seen);
    }
    seen.expect(rounds / 2, {"no way", "a long way", "a large one"});
}

TEST(AgentsInMazes, NeverEnterAWallAndArriveIfTheyHaveAWay) {
    play_mazes(36, false);
}

TEST(AgentsInMazes, ArriveFromEveryCellOfRoomsWithManyEqualWays) {
    Situations seen;
    for (int round = 1; round < 20 && !HasFailure(); round += 2) {
        SCOPED_TRACE(testing::Message() << "round " << round);
        Maze maze(round, false);
        maze.add_one_in_every_free_cell();
        maze.expect_all_with_a_way_to_arrive(seen);
    }
    seen.expect(300, {"a long way"});
}

TEST(AgentsInMazes, ArriveAlsoWhenTheyCrowdEachOther) {
    play_mazes(24, true);
}

} // namespace
} // namespace scree::test
