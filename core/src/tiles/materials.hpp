#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/status.hpp"

#include <scree/materials.hpp>
#include <scree/tiles.hpp>

#include <array>
#include <cstdint>

namespace scree::detail {

/// A tag, or `no_material`.
using MaterialIndex = std::uint16_t;
inline constexpr MaterialIndex no_material = 256;

Status check_material(const MaterialDef& def);

/// What a material is, whatever its numbers. The bitmaps depend on this alone.
struct MaterialRole {
    bool is_selective = false; ///< It lets some layers through.
    bool is_medium = false;    ///< It acts on what is in its cell.
    bool is_surface = false;   ///< It acts on what touches it.
    bool destroys = false;

    friend constexpr bool operator==(const MaterialRole&, const MaterialRole&) = default;
};

/// The material of each tag.
class Materials {
public:
    [[nodiscard]] const MaterialDef& operator[](MaterialIndex tag) const { return defs_[tag]; }
    [[nodiscard]] MaterialRole role(std::uint8_t tag) const { return roles_[tag]; }
    void set(std::uint8_t tag, const MaterialDef& def);

    /// MaterialDef::blocks of every tag, for the kernels.
    [[nodiscard]] const Layers* blocks() const { return blocks_.data(); }
    [[nodiscard]] bool has_selective() const { return has_selective_; }

    // The layers of the items on which any material acts: as a surface or by destroying, as a
    // medium, and by destroying.
    [[nodiscard]] Layers contact_layers() const { return contact_layers_; }
    [[nodiscard]] Layers medium_layers() const { return medium_layers_; }
    [[nodiscard]] Layers hazard_layers() const { return hazard_layers_; }

    /// The greatest `surface_speed`, whichever way it runs.
    [[nodiscard]] float fastest_belt() const { return fastest_belt_; }

    /// The layers of the items that some current acts on, and the greatest `density`.
    [[nodiscard]] Layers current_layers() const { return current_layers_; }
    [[nodiscard]] float densest() const { return densest_; }
    [[nodiscard]] bool is_current(MaterialIndex medium) const {
        return medium != no_material && defs_[medium].drag > 0 && defs_[medium].flow != Vec2{};
    }

    /// For a tile that is not empty.
    [[nodiscard]] bool stops(Tile tile, Layers layers) const {
        const Layers blocks = defs_[tile.tag()].blocks;
        return blocks == all_layers || (blocks & layers) != 0;
    }
    [[nodiscard]] MaterialIndex medium_of(Tile tile, Layers layers) const {
        return role(tile.tag()).is_medium && affects(tile, layers) ? tile.tag() : no_material;
    }
    [[nodiscard]] MaterialIndex surface_of(Tile tile, Layers layers) const {
        return role(tile.tag()).is_surface && affects(tile, layers) ? tile.tag() : no_material;
    }
    [[nodiscard]] bool destroys(Tile tile, Layers layers) const {
        return role(tile.tag()).destroys && affects(tile, layers);
    }

    /// False only if nothing but the game can tell two different tiles apart.
    [[nodiscard]] bool act_differently(Tile a, Tile b) const {
        return a.with_tag(0) != b.with_tag(0) || defs_[a.tag()] != defs_[b.tag()] ||
               role(a.tag()).is_medium || role(a.tag()).is_surface;
    }

    void save(ByteWriter& out) const;
    /// Into a new one.
    Status load(ByteReader& in);

private:
    [[nodiscard]] bool affects(Tile tile, Layers layers) const {
        return (defs_[tile.tag()].affects & layers) != 0;
    }
    void assign_roles();

    std::array<MaterialDef, no_material> defs_{};
    std::array<MaterialRole, no_material> roles_{};
    std::array<Layers, no_material> blocks_{}; ///< Only read if some are selective.
    bool has_selective_ = false;
    Layers contact_layers_ = 0;
    Layers medium_layers_ = 0;
    Layers hazard_layers_ = 0;
    Layers current_layers_ = 0;
    float fastest_belt_ = 0;
    float densest_ = 0;
};

} // namespace scree::detail
