#include "agents/agent_kinds.hpp"

#include "base/checks.hpp"
#include "base/reserve.hpp"
#include "bodies/placement.hpp"

#include <algorithm>
#include <span>

namespace scree::detail {
namespace {

constexpr std::size_t most_agent_kinds = 0xFFFF;
constexpr std::int32_t widest_agent = 8; // In tiles.
constexpr std::size_t saved_agent_kind_size = 63;

/// Passes the saved fields that are plain bytes, in order, to a ByteWriter or a ByteReader.
template <class Stream, class Def> void transfer_agent_kind(Stream& stream, Def& def) {
    stream(def.size, def.footing, def.speed, def.acceleration, def.layers, def.collides_with,
           def.crowds_with, def.stop_range, def.gravity_scale, def.max_fall_speed, def.density,
           def.step_up, def.jump_speed);
    stream.flag(def.ghost);
    stream.flag(def.turns_at_ledges);
}

Status check_positive(std::string_view name, float value) {
    return value > 0 ? Status{} : reject(name, value, "positive");
}

} // namespace

AgentKinds::AgentKinds(CollisionWorld& world) : world_(&world) {
    // On a map of very small tiles, the default size would be past the limit.
    const auto within_limit = [](float size, const Axis& axis) {
        return std::min(size, static_cast<float>(widest_agent * axis.tile_length()));
    };
    AgentKindDef def;
    def.size = {within_limit(def.size.x, world.lattice().x),
                within_limit(def.size.y, world.lattice().y)};
    add(def);
}

Status AgentKinds::check_add(const AgentKindDef& def) const {
    const Lattice& lattice = world_->lattice();
    SCREE_TRY(check_size("the agent kind's size", def.size));
    if (lattice.x.size_of(def.size.x) > std::int64_t{widest_agent} * lattice.x.tile() ||
        lattice.y.size_of(def.size.y) > std::int64_t{widest_agent} * lattice.y.tile()) {
        return reject("the agent kind's size", def.size, "at most 8 tiles a side");
    }
    SCREE_TRY(check_enum("the agent kind's footing", def.footing, Footing::none, "Footing"));
    SCREE_TRY(check_range("the agent kind's speed", def.speed, 0, top_agent_speed));
    SCREE_TRY(check_range("the agent kind's acceleration", def.acceleration, 0, forever));
    SCREE_TRY(check_positive("the agent kind's mass", def.mass.value_or(1)));
    SCREE_TRY(check_range("the agent kind's stop_range", def.stop_range, 0, largest_float));
    SCREE_TRY(check_range("the agent kind's gravity_scale", def.gravity_scale, -1e6F, 1e6F));
    SCREE_TRY(check_positive("the agent kind's max_fall_speed", def.max_fall_speed));
    SCREE_TRY(check_positive("the agent kind's density", def.density));
    SCREE_TRY(check_range("the agent kind's step_up", def.step_up, 0, largest_float));
    SCREE_TRY(check_range("the agent kind's jump_speed", def.jump_speed, 0, top_agent_speed));
    return size() <= most_agent_kinds
               ? Status{}
               : Status::failure("the world has reached its limit of 65535 agent kinds");
}

std::size_t AgentKinds::add(const AgentKindDef& def) {
    std::vector<GridShape>& shapes = world_->agents().grid().shapes();
    reserve_one_more(kinds_);
    reserve_one_more(traits_);
    reserve_one_more(shapes);

    const Lattice& lattice = world_->lattice();
    const Point size{saturate(lattice.x.size_of(def.size.x)),
                     saturate(lattice.y.size_of(def.size.y))};
    Body body;
    body.rect = Rect::at({0, 0}, size);
    body.size = def.size;
    body.layers = def.layers;
    body.collides_with = def.collides_with;
    body.footing_bits = static_cast<std::uint8_t>(def.footing);
    body.exact_size = has_exact_size(lattice, body);
    body.is_agent = true;
    body.is_ghost = def.ghost;
    kinds_.push_back(
        {def, size, {lattice.x.cell_of(size.x - 1) + 1, lattice.y.cell_of(size.y - 1) + 1}, body});

    // These limits keep every product in the kernels finite.
    const bool has_footing = def.footing != Footing::none;
    traits_.push_back({static_cast<float>(size.x), static_cast<float>(size.y), def.speed,
                       std::min(def.acceleration, 1e18F), std::min(def.stop_range, 1e12F),
                       def.gravity_scale, std::min(def.max_fall_speed, top_agent_speed),
                       def.jump_speed,
                       body.footing_bits | (def.ghost ? ghost_flag : 0) |
                           (has_footing && def.step_up > 0 ? steps_flag : 0) |
                           (has_footing && def.turns_at_ledges ? turns_at_ledges_flag : 0),
                       static_cast<std::int32_t>(def.layers)});
    const float mass = def.mass.value_or(def.size.x * def.size.y);
    shapes.push_back({size.x, size.y, mass == forever ? 0 : 1 / std::clamp(mass, 1e-30F, 1e30F),
                      def.layers, def.crowds_with, has_footing ? 1 : 0, 0, 0});
    return kinds_.size() - 1;
}

void AgentKinds::save(ByteWriter& out) const {
    out.count(kinds_.size() - 1);
    for (const AgentKind& kind : std::span(kinds_).subspan(1)) {
        transfer_agent_kind(out, kind.def);
        out.flag(kind.def.mass.has_value());
        out(kind.def.mass.value_or(0));
    }
}

Status AgentKinds::load(ByteReader& in) {
    for (std::uint32_t left = in.count(saved_agent_kind_size, most_agent_kinds); left > 0; --left) {
        AgentKindDef def;
        transfer_agent_kind(in, def);
        bool has_mass = false;
        in.flag(has_mass);
        if (const auto mass = in.get<float>(); has_mass) {
            def.mass = mass;
        }
        SCREE_TRY(in.status());
        SCREE_TRY(check_add(def));
        add(def);
    }
    return in.status();
}

} // namespace scree::detail
