#include "agents/forces.hpp"

#include "base/hints.hpp"
#include "collision/support.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace scree::detail {
namespace {

/// The share of its speed that an agent gains or loses in a second, where a material resists it.
/// The default kind has just this, and no kind more, so none is too nimble for water or ice.
constexpr float greatest_agility = 10;

} // namespace

MaterialForces::MaterialForces(const CollisionWorld& world, const AgentKinds& kinds, Vec2 gravity,
                               float seconds)
    : world_(&world), kinds_(&kinds), gravity_(gravity), seconds_(seconds),
      media_(
          static_cast<Layers>(world.tiles().materials().medium_layers() & world.agents().layers())),
      surfaces_(static_cast<Layers>(world.tiles().materials().contact_layers() &
                                    world.agents().layers())) {
    const Materials& materials = world.tiles().materials();
    for (MaterialIndex tag = 0; media_ != 0 && tag < no_material; ++tag) {
        if (materials.role(static_cast<std::uint8_t>(tag)).is_medium) {
            decays_[tag] = decay_by(to_double(materials[tag].drag) * to_double(seconds));
        }
    }
}

MaterialIndex MaterialForces::medium_at(Point center, const AgentKindDef& kind) const {
    const TileLayer& tiles = world_->tiles();
    const Point cell = tiles.lattice().cell_at(center);
    // The bitmap is in the cache far more often than the tile.
    const bool is_marked = tiles.lattice().map_cells.contains(Rect::at(cell, {1, 1})) &&
                           tiles.effects().media().test(cell);
    return tiles.materials().medium_of(is_marked ? tiles.tile_at(cell) : Tile{}, kind.layers);
}

MaterialIndex MaterialForces::surface_under(std::size_t index, const AgentKind& kind) const {
    const TileLayer& tiles = world_->tiles();
    const Rect box = world_->agents().grid().rect_of(index);
    const Direction down = floor_side(kind.def.footing);
    const Point cell =
        tiles.lattice().cell_at({box.center().x, down == Direction::down ? box.y1 : box.y0 - 1});
    if (!tiles.lattice().map_cells.grown(1, 1).contains(Rect::at(cell, {1, 1})) ||
        !tiles.effects().contacts().test(cell)) {
        return no_material;
    }
    Tile floor = tiles.tile_at(cell);
    if (floor.shape() != Tile::Shape::solid || !tiles.materials().stops(floor, kind.def.layers)) {
        const std::optional<Obstacle> support =
            find_support(CollisionView(*world_, kind.body.filter()), box, down);
        if (!support || support->body != 0) {
            return no_material;
        }
        floor = tiles.tile_at({support->column, support->row});
    }
    return tiles.materials().surface_of(floor, kind.def.layers);
}

SCREE_FLATTEN void MaterialForces::find(std::size_t first, std::size_t count,
                                        Forces& forces) const {
    forces = {};
    std::ranges::fill(forces.decay, 1.0F);
    std::ranges::fill(forces.weight, 1.0F);
    std::ranges::fill(forces.grip, largest_float);
    const AgentStore& agents = world_->agents();
    const Materials& materials = world_->tiles().materials();
    for (std::size_t lane = 0; lane < count; ++lane) {
        const std::size_t index = first + lane;
        const AgentKind& kind = (*kinds_)[agents.grid().shape_index(index)];
        const AgentKindDef& def = kind.def;
        if (const MaterialIndex tag = (media_ & def.layers) != 0
                                          ? medium_at(agents.grid().rect_of(index).center(), def)
                                          : no_material;
            tag != no_material) {
            const MaterialDef& medium = materials[tag];
            const float speed =
                std::max({def.speed, std::abs(medium.flow.x), std::abs(medium.flow.y)});
            const float agility = def.acceleration < greatest_agility * speed
                                      ? def.acceleration / speed
                                      : greatest_agility;
            forces.drift[lane] = medium.drag > 0 ? medium.drag / (medium.drag + agility) : 0;
            forces.flow_x[lane] = medium.flow.x;
            forces.flow_y[lane] = medium.flow.y;
            forces.decay[lane] = static_cast<float>(decays_[tag].at_end);
            forces.weight[lane] = std::max(1 - medium.density / def.density, -1e6F) *
                                  static_cast<float>(decays_[tag].mean);
        }
        if ((surfaces_ & def.layers) == 0 || (agents.status_of(index) & floor_status) == 0 ||
            def.footing == Footing::none || def.ghost) {
            continue;
        }
        if (const MaterialIndex tag = surface_under(index, kind); tag != no_material) {
            const float friction = materials[tag].friction.value_or(1);
            const float speed =
                std::max(def.speed, std::abs(agents.vector(AgentStore::velocity_x, index).x));
            forces.grip[lane] =
                friction < 1 ? friction * std::min(def.acceleration, greatest_agility * speed)
                             : largest_float;
            forces.belt[lane] = materials[tag].surface_speed;
        }
    }
}

void MaterialForces::catch_floaters(std::size_t first, std::size_t count, const Forces& forces,
                                    const AgentColumns& agents, ActorLanes& actors) const {
    const BoxGrid& grid = world_->agents().grid();
    const Axis& axis = world_->lattice().y;
    for (std::size_t lane = 0; media_ != 0 && lane < count; ++lane) {
        if (forces.weight[lane] >= 0 || (actors.flags[lane] & top_down_flag) != 0) [[likely]] {
            continue;
        }
        const AgentKindDef& def = (*kinds_)[grid.shape_index(first + lane)].def;
        const float pull = gravity_.y * def.gravity_scale;
        const bool rises_upwards = pull > 0 && def.footing == Footing::down;
        const Point center = grid.rect_of(first + lane).center();
        const auto dy = static_cast<std::int32_t>(actors.dy[lane]);
        const std::int32_t row = axis.cell_of(center.y);
        const std::int32_t to_surface =
            (rises_upwards ? row * axis.tile() : (row + 1) * axis.tile() - 1) - center.y;
        if (pull == 0 || (rises_upwards ? dy >= to_surface : dy <= to_surface)) {
            continue;
        }
        const MaterialIndex beyond =
            medium_at({center.x, center.y + to_surface + (rises_upwards ? -1 : 1)}, def);
        if (beyond != no_material && world_->tiles().materials()[beyond].density > def.density) {
            continue;
        }
        // What one substep on each side of the surface can add is no leap.
        const auto velocity = std::bit_cast<float>(agents.velocity_y[lane]);
        const float slowest = 2.5F * std::abs(pull) * (1 - forces.weight[lane]) * seconds_;
        if (std::abs(velocity) <= slowest) {
            agents.velocity_y[lane] = 0;
            actors.dy[lane] = static_cast<float>(to_surface);
            actors.flags[lane] |= afloat_flag;
        } else if (to_surface != 0) {
            // From the surface itself, it is a jump.
            agents.velocity_y[lane] = std::bit_cast<std::int32_t>(velocity / 2);
        }
    }
}

} // namespace scree::detail
