#include "agents/agent_batch.hpp"

#include "base/hints.hpp"
#include "bodies/move/move_lanes.hpp"
#include "bodies/move/slide_rules.hpp"
#include "collision/overlap.hpp"
#include "collision/sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace scree::detail {
namespace {

/// `motion`, or as much more as takes an agent out of the actors that have walked into it.
Offset give_way(const CollisionWorld& world, const Body& agent, Offset motion) {
    Offset least{};
    Offset most{};
    world.actors().visit(agent.rect, agent.collides_with, [&](const IndexedBox& actor) {
        const auto shorter = [](std::int64_t back, std::int64_t on) {
            return -back < on ? back : on;
        };
        const Rect& box = agent.rect;
        Offset out{shorter(actor.rect.x0 - box.x1, actor.rect.x1 - box.x0),
                   shorter(actor.rect.y0 - box.y1, actor.rect.y1 - box.y0)};
        const bool is_sideways =
            agent.footing() != Footing::none ||
            static_cast<double>(std::abs(out.x)) * world.lattice().x.subpixel() <=
                static_cast<double>(std::abs(out.y)) * world.lattice().y.subpixel();
        (is_sideways ? out.y : out.x) = 0;
        least = {std::min(least.x, out.x), std::min(least.y, out.y)};
        most = {std::max(most.x, out.x), std::max(most.y, out.y)};
        return true;
    });
    const auto with = [](std::int64_t own, std::int64_t out) {
        return out > 0 ? std::max(own, out) : out < 0 ? std::min(own, out) : own;
    };
    return {with(motion.x, least.x + most.x), with(motion.y, least.y + most.y)};
}

/// True only if full tiles fill the cells of an area.
bool are_full(const TileLayer& tiles, const Rect& area) {
    const Lattice& lattice = tiles.lattice();
    if (!lattice.map.contains(area)) {
        return false;
    }
    const Rect cells = lattice.cells_of(area);
    const TileLayer::Window window = tiles.window_of(cells);
    return window.only_full && std::popcount(window.bits) == cells.width() * cells.height();
}

bool is_one_way_top(const TileLayer& tiles, Point point, Layers layers) {
    const Point cell = tiles.lattice().cell_at(point);
    const Tile tile = tiles.tile_at(cell);
    return tile.shape() == Tile::Shape::one_way && cell.y * tiles.lattice().y.tile() == point.y &&
           tiles.materials().stops(tile, layers);
}

class AgentBatch {
public:
    AgentBatch(const AgentSubstep& substep, std::size_t first, std::size_t count,
               MoveScratch& scratch)
        : substep_(&substep), world_(&substep.bodies->world()), scratch_(&scratch), first_(first),
          count_(count) {
        BoxGrid& grid = substep.agents->grid();
        const auto at = [&](std::size_t column) { return grid.column(column) + first; };
        columns_ = {at(BoxGrid::x),
                    at(BoxGrid::y),
                    at(BoxGrid::shape),
                    at(AgentStore::status),
                    at(AgentStore::velocity_x),
                    at(AgentStore::velocity_y),
                    at(AgentStore::heading_x),
                    at(AgentStore::heading_y),
                    at(substep.next),
                    at(substep.next + std::size_t{1})};
    }

    float move() {
        steer();
        moves_.take_agents(count_, substep_->collides_with);
        moves_.sweep_tiles(*substep_->bodies, substep_->sweep);
        moves_.sweep_bodies(*substep_->bodies, substep_->sweep, 0, [&](std::size_t lane) {
            return substep_->kinds->stand_in(first_ + lane);
        });
        ActorLanes& actors = moves_.lanes();
        std::int32_t outcomes = 0;
        for (const std::int32_t outcome : std::span(actors.outcomes, count_)) {
            outcomes |= outcome;
        }
        for (std::size_t lane = 0; outcomes == unsolved_outcome && lane < count_; ++lane) {
            if (actors.outcomes[lane] == unsolved_outcome) {
                solve_alone(lane, 0);
            }
        }
        for (std::size_t lane = 0; (substep_->flags & steps_flag) != 0 && lane < count_; ++lane) {
            if ((actors.outcomes[lane] & (on_left_wall_bit | on_right_wall_bit)) != 0 &&
                may_step_up(lane)) {
                solve_alone(lane, kind_at(lane).def.step_up);
            }
        }
        for (std::size_t lane = count_; lane % widest_lanes != 0; ++lane) {
            actors.made_x[lane] = actors.made_y[lane] = actors.outcomes[lane] = 0;
        }
        return world_->kernels().settle_agents(substep_->job, columns_, count_, lanes_, actors);
    }

private:
    [[nodiscard]] const AgentKind& kind_at(std::size_t lane) const {
        return (*substep_->kinds)[static_cast<std::size_t>(columns_.kind[lane] & shape_bits)];
    }
    [[nodiscard]] Rect box_at(std::size_t lane) const {
        return Rect::at({columns_.x[lane], columns_.y[lane]}, kind_at(lane).size);
    }

    void steer() {
        const AgentJob& job = substep_->job;
        ActorLanes& actors = moves_.lanes();
        if (job.has_crowd) {
            substep_->crowd->sum_pushes(first_, count_, lanes_.sums);
        }
        if (substep_->paths->has_goals()) {
            substep_->paths->find_ways(first_, count_, job.crowd.courses, lanes_.ways);
        }
        if (job.has_forces) {
            substep_->forces->find(first_, count_, lanes_.forces);
        }
        world_->kernels().steer_agents(job, columns_, count_, lanes_, actors);
        if (job.has_forces) {
            substep_->forces->catch_floaters(first_, count_, lanes_.forces, columns_, actors);
        }
        for (std::size_t lane = 0; (substep_->flags & turns_at_ledges_flag) != 0 && lane < count_;
             ++lane) {
            if ((actors.flags[lane] & turns_at_ledges_flag) != 0 &&
                (columns_.status[lane] & floor_status) != 0) {
                keep_from_ledge(lane);
            }
        }
    }

    void keep_from_ledge(std::size_t lane) {
        ActorLanes& actors = moves_.lanes();
        const AgentKind& kind = kind_at(lane);
        const auto dx = static_cast<std::int32_t>(actors.dx[lane]);
        const auto velocity = std::bit_cast<float>(columns_.velocity_x[lane]);
        const float fall = kind.def.footing == Footing::up ? -actors.dy[lane] : actors.dy[lane];
        // A jump or a knock-back takes it over.
        if (dx == 0 || fall < 0 || std::abs(velocity) > 1.01F * kind.def.speed ||
            has_floor_ahead(kind, box_at(lane), dx)) {
            return;
        }
        actors.dx[lane] = 0;
        if (velocity * static_cast<float>(dx) > 0) {
            columns_.velocity_x[lane] = 0;
        }
        const auto heading = std::bit_cast<float>(columns_.heading_x[lane]);
        if (columns_.status[lane] >> route_shift == 0 && heading * static_cast<float>(dx) > 0) {
            columns_.heading_x[lane] = std::bit_cast<std::int32_t>(-heading);
        }
    }

    /// Whether it could stand with its back where its front is going. So it walks over a gap that
    /// is narrower than itself, and down a step that it could climb.
    [[nodiscard]] bool has_floor_ahead(const AgentKind& kind, const Rect& box,
                                       std::int32_t dx) const {
        const Direction down = floor_side(kind.def.footing);
        const std::int32_t run = dx + (dx < 0 ? 1 - box.width() : box.width() - 1);
        const Rect back = box.moved({run, 0}).rim(dx < 0 ? Direction::right : Direction::left);
        const TileLayer& tiles = world_->tiles();
        const Rect under = back.rim(down).moved(towards(down, 1));
        if (!kind.def.ghost &&
            (are_full(tiles, under) ||
             (down == Direction::down && is_one_way_top(tiles, under.corner(), kind.def.layers))))
            [[likely]] {
            return true;
        }
        CollisionFilter filter = kind.body.filter();
        filter.actors = false;
        const CollisionView terrain(*world_, filter);
        const FloorWalk walk = walk_floor(terrain, box, run, down, no_place);
        const Rect past = walk.end.moved(towards(dx < 0 ? Direction::left : Direction::right, 1));
        return walk.end.x0 == box.x0 + run || is_inside(terrain, past) ||
               drop_to_floor(terrain, past, down,
                             assist_reach(world_->lattice().y, kind.def.step_up)) > 0;
    }

    /// False only if no step would take it over the wall that it touches.
    [[nodiscard]] bool may_step_up(std::size_t lane) {
        const ActorLanes& actors = moves_.lanes();
        const auto dx = static_cast<std::int32_t>(actors.dx[lane]);
        if ((actors.flags[lane] & steps_flag) == 0 || actors.made_x[lane] == dx ||
            ((actors.outcomes[lane] & on_floor_bit) == 0 &&
             (columns_.status[lane] & floor_status) == 0)) {
            return false;
        }
        const AgentKind& kind = kind_at(lane);
        const Direction down = floor_side(kind.def.footing);
        const Direction side = dx < 0 ? Direction::left : Direction::right;
        const Rect toe =
            box_at(lane).moved(moves_.made(lane)).rim(side).rim(down).moved(towards(side, 1));
        return kind.def.ghost ||
               !are_full(world_->tiles(),
                         toe.swept(towards(opposite(down),
                                           assist_reach(world_->lattice().y, kind.def.step_up))));
    }

    SCREE_NOINLINE void solve_alone(std::size_t lane, float step_up) {
        ActorLanes& actors = moves_.lanes();
        const Body agent = substep_->stand_ins->body_for(static_cast<std::uint32_t>(first_ + lane));
        // It looks no further than its own size for a way out, so deep in rock it stays.
        if (!agent.is_ghost &&
            are_full(world_->tiles(),
                     agent.rect.grown(agent.rect.width() - 1, agent.rect.height() - 1))) {
            actors.made_x[lane] = actors.made_y[lane] = actors.outcomes[lane] = 0;
            return;
        }
        const Offset motion =
            give_way(*world_, agent, {std::llrint(actors.dx[lane]), std::llrint(actors.dy[lane])});
        MoveResult moved;
        const Rect end =
            solve_agent_move(*substep_->bodies, agent, {motion, 1}, {.step_up = step_up}, *scratch_,
                             MoveReport::place, moved);
        actors.dx[lane] = static_cast<float>(motion.x);
        actors.dy[lane] = static_cast<float>(motion.y);
        actors.made_x[lane] = end.x0 - agent.rect.x0;
        actors.made_y[lane] = end.y0 - agent.rect.y0;
        actors.outcomes[lane] = (moved.on_floor ? on_floor_bit : 0) |
                                (moved.on_ceiling ? on_ceiling_bit : 0) |
                                (moved.on_left_wall ? on_left_wall_bit : 0) |
                                (moved.on_right_wall ? on_right_wall_bit : 0);
    }

    AgentLanes lanes_;
    MoveLanes moves_;
    const AgentSubstep* substep_;
    const CollisionWorld* world_;
    MoveScratch* scratch_;
    AgentColumns columns_;
    std::size_t first_;
    std::size_t count_;
};

} // namespace

float move_agents(const AgentSubstep& substep, std::size_t first, std::size_t count,
                  MoveScratch& scratch) {
    return AgentBatch(substep, first, count, scratch).move();
}

} // namespace scree::detail
