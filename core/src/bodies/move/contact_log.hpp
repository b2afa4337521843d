#pragma once

#include "bodies/body.hpp"
#include "collision/overlap.hpp"
#include "collision/sweep.hpp"

#include <scree/bodies.hpp>

#include <new>

namespace scree::detail {

/// Writes what a move met into its MoveResult.
class ContactLog {
public:
    ContactLog(const TileLayer& tiles, Footing footing, MoveResult& result)
        : tiles_(&tiles), result_(&result) {
        set_footing(result, footing);
    }

    // What only `clip_velocity` reads.
    static void set_footing(MoveResult& result, Footing footing) {
        result.contacts.footing_ = static_cast<std::uint8_t>(footing);
    }
    [[nodiscard]] static Footing footing_of(const MoveResult& result) {
        return static_cast<Footing>(result.contacts.footing_);
    }
    /// With no footing, the normal of a diagonal wall that it touches. On foot, that of the least
    /// steep floor which it has hit as a wall. Otherwise zero.
    [[nodiscard]] static Vec2 diagonal_of(const MoveResult& result) {
        return result.contacts.diagonal_;
    }
    [[nodiscard]] static std::uint8_t soft_sides_of(const MoveResult& result) {
        return result.contacts.soft_sides_;
    }
    static void set_diagonal(MoveResult& result, Vec2 normal, std::uint8_t soft_sides) {
        result.contacts.diagonal_ = normal;
        result.contacts.soft_sides_ = soft_sides;
    }
    /// Whether a side that is in touch touches more than that wall, or actors that give way.
    [[nodiscard]] static bool is_firm(const MoveResult& result, Direction side) {
        return (result.contacts.soft_sides_ & side_bit(side)) == 0;
    }
    void soften(unsigned sides) {
        result_->contacts.soft_sides_ |= static_cast<std::uint8_t>(sides);
    }

    /// The share of the motion asked for that the fractions refer to.
    void scale_fractions(double share) { share_ = share; }
    /// For a caller that reads only the flags.
    void skip_contacts() { lists_contacts_ = false; }

    void add(double fraction, const Obstacle& obstacle, Face face, const Rect& box) {
        if (!lists_contacts_) {
            return;
        }
        const Contact contact = describe(fraction * share_, obstacle, face, box);
        const Contacts& contacts = result_->contacts;
        // A slope that spans several tiles is one surface.
        const bool is_new = contacts.empty() || contacts.back().normal != contact.normal ||
                            contacts.back().body != contact.body ||
                            contacts.back().tile != contact.tile;
        if (is_new && contacts.size() < contacts.storage_.list.size()) {
            append(result_->contacts) = contact;
        }
    }

    void note_steep(const Obstacle& slope) {
        const Vec2 normal = normal_of(tiles_->lattice(), slope, Face::slope).to_vec2();
        Vec2& least = result_->contacts.diagonal_;
        least = std::abs(normal.y) > std::abs(least.y) ? normal : least;
    }

    /// For a list that has room.
    static Contact& append(Contacts& contacts) {
        return *new (contacts.storage_.list.data() + contacts.size_++) Contact;
    }

    /// A floor and a ceiling that close in stop an actor as a wall does.
    void wedge(const Rect& box, bool rightwards) {
        wedged_ = box;
        wedged_rightwards_ = rightwards;
    }

    void finish(const Touching& touching, const Rect& box) {
        const Footing footing = footing_of(*result_);
        unsigned sides = touching.flat | touching.sloped;
        if (footing != Footing::none) {
            sides = touching.flat |
                    (touching.sloped & (side_bit(Direction::up) | side_bit(Direction::down))) |
                    (box != wedged_
                         ? 0
                         : side_bit(wedged_rightwards_ ? Direction::right : Direction::left));
        } else if ((touching.sloped | touching.at_foot) != 0) {
            sides |= touching.at_foot;
            result_->contacts.diagonal_ =
                normal_of(tiles_->lattice(), touching.slope, Face::slope).to_vec2();
            soften(sides & ~touching.flat);
        }
        result_->on_floor = (sides & side_bit(floor_side(footing))) != 0;
        result_->on_ceiling = (sides & side_bit(opposite(floor_side(footing)))) != 0;
        result_->on_left_wall = (sides & side_bit(Direction::left)) != 0;
        result_->on_right_wall = (sides & side_bit(Direction::right)) != 0;
        if (const Support::Surface* const floor = touching.support.surface()) {
            stand_on(floor->obstacle, floor->face, box);
        }
    }

    void stand_on(const Obstacle& floor, Face face, const Rect& box) {
        result_->on_floor = true;
        if (lists_contacts_) {
            result_->floor = describe(1, floor, face, box);
        }
    }

private:
    [[nodiscard]] Contact describe(double fraction, const Obstacle& obstacle, Face face,
                                   const Rect& box) const {
        const Lattice& lattice = tiles_->lattice();
        Contact contact{static_cast<float>(fraction), normal_of(lattice, obstacle, face).to_vec2(),
                        contact_point(lattice, obstacle, face, box),
                        BodyId::from_bits(obstacle.body)};
        if (obstacle.body == 0) {
            contact.cell = lattice.map_cell({obstacle.column, obstacle.row});
            contact.tile = tiles_->grid().get(contact.cell);
        }
        return contact;
    }

    const TileLayer* tiles_;
    MoveResult* result_;
    double share_ = 1;
    bool lists_contacts_ = true;
    Rect wedged_{};
    bool wedged_rightwards_ = false;
};

} // namespace scree::detail
