#include "tiles/materials.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

constexpr std::size_t saved_material_size = 40;

void save_optional(ByteWriter& out, std::optional<float> value) {
    out.flag(value.has_value());
    out(value.value_or(0));
}

std::optional<float> load_optional(ByteReader& in) {
    bool is_set = false;
    in.flag(is_set);
    const auto value = in.get<float>();
    return is_set ? std::optional(value) : std::nullopt;
}

} // namespace

Status check_material(const MaterialDef& def) {
    // With these limits, no force is stronger than the strongest gravity on the heaviest kind.
    constexpr float largest = 1e12F;
    SCREE_TRY(check_range("the material's friction", def.friction.value_or(0), 0, 1));
    SCREE_TRY(check_range("the material's bounce", def.bounce.value_or(0), 0, 1));
    SCREE_TRY(check_range("the material's surface_speed", def.surface_speed, -largest, largest));
    SCREE_TRY(check_range("the material's density", def.density, 0, largest));
    SCREE_TRY(check_range("the material's drag", def.drag, 0, 1e6F));
    SCREE_TRY(check_range("the material's flow x", def.flow.x, -largest, largest));
    return check_range("the material's flow y", def.flow.y, -largest, largest);
}

void Materials::set(std::uint8_t tag, const MaterialDef& def) {
    defs_[tag] = def;
    assign_roles();
}

void Materials::assign_roles() {
    has_selective_ = false;
    contact_layers_ = medium_layers_ = hazard_layers_ = current_layers_ = 0;
    fastest_belt_ = densest_ = 0;
    for (std::size_t tag = 0; tag < defs_.size(); ++tag) {
        const MaterialDef& def = defs_[tag];
        MaterialRole role;
        if (def.affects != 0) {
            role.is_medium = def.density > 0 || def.drag > 0;
            role.is_surface = def.friction || def.bounce || def.surface_speed != 0;
            role.destroys = def.destroys;
        }
        role.is_selective = def.blocks != all_layers;
        has_selective_ = has_selective_ || role.is_selective;
        roles_[tag] = role;
        blocks_[tag] = def.blocks;
        fastest_belt_ = std::max({fastest_belt_, def.surface_speed, -def.surface_speed});
        contact_layers_ |= role.is_surface || role.destroys ? def.affects : 0;
        medium_layers_ |= role.is_medium ? def.affects : 0;
        hazard_layers_ |= role.destroys ? def.affects : 0;
        current_layers_ |= is_current(static_cast<MaterialIndex>(tag)) ? def.affects : 0;
        densest_ = std::max(densest_, def.density);
    }
}

void Materials::save(ByteWriter& out) const {
    out.count(defs_.size() - static_cast<std::size_t>(std::ranges::count(defs_, MaterialDef{})));
    for (std::size_t tag = 0; tag < defs_.size(); ++tag) {
        if (const MaterialDef& def = defs_[tag]; def != MaterialDef{}) {
            out(static_cast<std::uint8_t>(tag), def.blocks, def.affects);
            save_optional(out, def.friction);
            save_optional(out, def.bounce);
            out(def.surface_speed, def.density, def.drag, def.flow);
            out.flag(def.destroys);
        }
    }
}

Status Materials::load(ByteReader& in) {
    for (std::uint32_t left = in.count(saved_material_size, defs_.size()); left > 0; --left) {
        MaterialDef& def = defs_[in.get<std::uint8_t>()];
        in(def.blocks, def.affects);
        def.friction = load_optional(in);
        def.bounce = load_optional(in);
        in(def.surface_speed, def.density, def.drag, def.flow);
        in.flag(def.destroys);
        SCREE_TRY(check_material(def));
    }
    assign_roles();
    return in.status();
}

} // namespace scree::detail
