#pragma once

// What the medium around an item's center does to it. The medium at the start of a substep holds
// for all of it.
//
// An item that is lighter than a medium is a *floater* there. It would bob for ever at the surface,
// where its weight turns round, so the surface catches it. It is then *afloat*: its center is on
// the medium's last subpixel, and it has no speed across the surface.

#include "collision/collision_view.hpp"
#include "items/rules/kind.hpp"

#include <optional>

namespace scree::detail {

/// The media as one kind meets them.
class Media {
public:
    /// `kind` is as the game made it.
    Media(const TileLayer& tiles, const Kind& kind) : tiles_(&tiles), kind_(&kind) {}

    [[nodiscard]] MaterialIndex at(Point center) const { return in_cell(cell_of(center)); }

    /// One that is leaving the surface counts as being in what lies beyond.
    [[nodiscard]] Immersion immersion_at(Point center, Vec2 velocity) const;

    /// Whether the kind rises in that medium, and so must be caught at its surface.
    [[nodiscard]] bool floats_in(MaterialIndex medium) const { return rise_in(medium).has_value(); }

    /// False only if nowhere do two media pull it towards each other, but at a surface that catches
    /// it.
    [[nodiscard]] bool may_oppose() const;

    [[nodiscard]] Kind kind_in(Immersion immersion) const {
        return immersion.medium == no_material
                   ? *kind_
                   : kind_->in_medium(tiles_->materials()[immersion.medium], immersion.is_afloat);
    }

    /// Ends a substep of so many seconds, which began with the center at `start`. A floater that
    /// has risen out of its medium is put back at the surface, with half its speed out of it, or
    /// none if that is little.
    void catch_at_surface(const CollisionView& view, Point start, double seconds, Rect& box,
                          Vec2& velocity) const;

    [[nodiscard]] Point cell_of(Point center) const;
    [[nodiscard]] MaterialIndex in_cell(Point cell) const {
        return tiles_->materials().medium_of(tiles_->tile_at(cell), kind_->def.layers);
    }

private:
    /// The way that it rises in that medium, if it is a floater there.
    [[nodiscard]] std::optional<Direction> rise_in(MaterialIndex medium) const;
    /// Its acceleration that way, in that medium.
    [[nodiscard]] double pull_in(MaterialIndex medium, Direction way) const;

    const TileLayer* tiles_;
    const Kind* kind_;
};

} // namespace scree::detail
