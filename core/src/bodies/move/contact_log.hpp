#pragma once

#include "collision/overlap.hpp"
#include "collision/sweep.hpp"

#include <scree/bodies.hpp>

#include <new>

namespace scree::detail {

/// Writes what a move met into its MoveResult.
class ContactLog {
public:
    ContactLog(const TileLayer& tiles, MoveResult& result) : tiles_(&tiles), result_(&result) {}

    /// The share of the motion asked for that the fractions refer to.
    void scale_fractions(double share) { share_ = share; }

    void add(double fraction, const Obstacle& obstacle, Face face, const Rect& box) {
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
        result_->on_floor = touching.floor;
        result_->on_ceiling = touching.ceiling;
        result_->on_left_wall = touching.left_wall || (box == wedged_ && !wedged_rightwards_);
        result_->on_right_wall = touching.right_wall || (box == wedged_ && wedged_rightwards_);
        if (touching.floor) {
            result_->floor = describe(1, touching.floor_obstacle, touching.floor_face, box);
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
    Rect wedged_{};
    bool wedged_rightwards_ = false;
};

} // namespace scree::detail
