// A platformer's controller, and a run over a slope, a pit and a one-way ledge.

#include <scree/scree.hpp>

#include <algorithm>
#include <cstdio>

namespace {

struct Input {
    float run = 0; // From -1 to 1.
    bool jump = false;
    bool down = false;
};

struct Player {
    scree::BodyId body{};
    scree::Vec2 velocity{};
    float coyote_time = 0; // A jump still works this long after leaving a floor.
};

scree::MoveResult control(scree::World& world, Player& player, Input input, float dt) {
    player.velocity.x = input.run * 120;
    player.velocity.y = std::min(player.velocity.y + 980 * dt, 600.0F);
    if (input.jump && player.coyote_time > 0) {
        player.velocity.y = -300;
        player.coyote_time = 0;
    }

    const scree::MoveResult moved = world.move_body(
        player.body, player.velocity * dt,
        {.floor_snap = 4, .step_up = 4, .corner_nudge = 4, .drop_through = input.down});

    player.velocity = scree::clip_velocity(player.velocity, moved);
    player.coyote_time = moved.on_floor ? 0.1F : player.coyote_time - dt;
    return moved;
}

constexpr const char* level = R"(
    #..................#
    #..................#
    #..................#
    #...............===#
    #.../#\............#
    ##########..########
)";

} // namespace

int main() {
    scree::World world(scree::TileMap::from_text(level, {16, 16}));
    Player player{.body = world.add_body({.box = {{20, 52}, {12, 28}}})};
    scree::MoveResult last;
    const auto hold = [&](Input input, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            last = control(world, player, input, 1.0F / 60);
            world.step(1.0F / 60);
        }
        return last.on_floor ? last.box.position.y + last.box.size.y : scree::forever;
    };

    const bool crossed_hill = hold({.run = 1}, 65) == 80 && last.box.position.x > 149;
    hold({.run = 1, .jump = true}, 1);
    const bool crossed_pit = hold({.run = 1}, 90) == 80 && last.on_right_wall;
    hold({.jump = true}, 1);
    const bool reached_ledge = hold({}, 60) == 48;
    const bool dropped = hold({.down = true}, 60) == 80;

    const bool finished = crossed_hill && crossed_pit && reached_ledge && dropped;
    std::puts(finished ? "finished the course" : "did not finish the course");
    return finished ? 0 : 1;
}
