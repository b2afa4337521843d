#pragma once

#include "sweep/surroundings.hpp"
#include "terrain/registry.hpp"
#include "terrain/terrain.hpp"

#include <scree/bodies.hpp>

#include <cstdint>
#include <vector>

namespace scree::detail {

struct alignas(64) Body {
    Rect rect{};
    std::uint64_t id = 0;
    Vec2 size{}; ///< As the game gave it.
    Layers layers = 0;
    Layers collides_with = 0;
    std::uint8_t type_bits = 0;
    bool exact_size = true;    ///< `size` is a whole number of steps.
    bool just_crushed = false; ///< Since the last step.
    std::uint32_t carried_frame = 0;
    std::uint64_t carrier = 0; ///< The solid that carried it sideways in `carried_frame`.
    std::uint64_t crusher = 0; ///< Set until a step finds it free again.

    [[nodiscard]] BodyType type() const { return static_cast<BodyType>(type_bits); }
    [[nodiscard]] bool is_terrain() const {
        return type() == BodyType::solid || type() == BodyType::one_way;
    }
    [[nodiscard]] Obstacle obstacle() const {
        return Obstacle::of_body(rect, id, type() == BodyType::one_way ? Form::one_way : Form::box);
    }
};

/// The bodies, their indexes, and the way between their floats and the lattice.
class BodyStore {
public:
    BodyStore(Terrain& terrain, const Kernels& kernels) : terrain_(&terrain), kernels_(&kernels) {}

    /// Checks `def`, and puts it on the lattice. With `old`, edges that it repeats stay exact.
    [[nodiscard]] Body shape(const BodyDef& def, const Body* old) const;

    /// After this, `add` or `replace` with that body cannot fail. Zero is a new body's id.
    std::uint64_t reserve(std::uint64_t id, const Body& shaped);
    std::uint64_t add(const Body& shaped, std::uint64_t user_data);
    void replace(std::uint64_t id, const Body& shaped, std::uint64_t user_data);
    void erase(std::uint64_t id);

    /// Fills a slot that the registry has left for a saved body.
    void revive(const Body& body, std::uint64_t user_data);

    void move(Body& body, const Rect& to) {
        body.rect = to;
        index_of(body).move(body.id, to);
    }

    void move_actor(Body& actor, const Rect& to) {
        actor.rect = to;
        actors_.move(actor.id, to);
    }

    /// Games mostly move their actors in the order they made them, so this fetches ahead.
    void prefetch_after(const Body& actor) const {
        const std::span<const Body> slots = registry.slots();
        if (const std::size_t next = slot_of(actor.id) + 2; next < slots.size()) {
            terrain_->prefetch_around(slots[next].rect.corner());
        }
    }

    /// The same for their neighbours, as a crowd outgrows one level of the cache and the next.
    void prefetch_neighbours_after(const Body& actor) const {
        const std::span<const Body> slots = registry.slots();
        const std::size_t slot = slot_of(actor.id);
        if (actors_.size() > 4096 && slot + 5 < slots.size()) {
            actors_.prefetch_boxes(actor.id, slots[slot + 2].rect);
            if (actors_.size() > 16384) {
                actors_.prefetch_buckets(actor.id, slots[slot + 5].rect);
            }
        }
    }

    /// Whether the world has any body that could stop the actor.
    [[nodiscard]] bool may_meet_bodies(const Body& actor) const {
        return surroundings(sight_of(actor)).may_see_bodies();
    }

    [[nodiscard]] BodyDef def_of(const Body& body) const;
    [[nodiscard]] Box box_of(const Body& body) const {
        return {body.exact_size ? lattice().to_world(body.rect.corner()) : inexact_position(body),
                body.size};
    }

    /// An actor's box, or a cast's, before it is put on surfaces. Throws outside the world.
    [[nodiscard]] Rect actor_rect(Box box) const;
    [[nodiscard]] Point rounding_of(Box box) const;

    [[nodiscard]] Surroundings surroundings(const Sight& sight) const {
        return {*terrain_, *kernels_, sight};
    }
    [[nodiscard]] Sight sight_of(const Body& actor) const {
        return {.layers = actor.collides_with, .ignore = actor.id, .actors = &actors_};
    }

    [[nodiscard]] bool is_crushed(const Body& actor) const {
        return actor.crusher != 0 && registry.contains(actor.crusher) &&
               registry[actor.crusher].type() == BodyType::solid &&
               registry[actor.crusher].rect.overlaps(actor.rect);
    }
    void crush(Body& actor, std::uint64_t crusher);

    [[nodiscard]] const Terrain& terrain() const { return *terrain_; }
    [[nodiscard]] const Kernels& kernels() const { return *kernels_; }
    [[nodiscard]] const Lattice& lattice() const { return terrain_->lattice(); }
    [[nodiscard]] const BoxIndex& actors() const { return actors_; }
    [[nodiscard]] const BoxIndex& sensors() const { return sensors_; }
    [[nodiscard]] std::uint64_t user_data(const Body& body) const {
        return user_data_[slot_of(body.id)];
    }

    Registry<Body> registry{"bodies", std::size_t{1} << id_slot_bits};

    /// The ids of the bodies with a crusher, and stale ones. It has room for every body.
    std::vector<std::uint64_t> crushed;

    /// Counts steps, to tell which `carrier` fields are of this frame.
    std::uint32_t frame = 0;

private:
    [[nodiscard]] BoxIndex& index_of(const Body& body) {
        switch (body.type()) {
        case BodyType::actor:
            return actors_;
        case BodyType::solid:
            return terrain_->solids;
        case BodyType::one_way:
            return terrain_->one_ways;
        default:
            return sensors_;
        }
    }
    [[nodiscard]] Vec2 inexact_position(const Body& body) const;
    [[nodiscard]] Rect edge_rect(Box box) const;
    [[nodiscard]] Rect within_world(Box box, std::int64_t x, std::int64_t y, Offset size) const;
    [[nodiscard]] Rect seat(const Body& actor, Point rounding) const;
    void enter(const Body& body, std::uint64_t user_data);
    void seat_actors_on(const Body& solid);

    Terrain* terrain_;
    const Kernels* kernels_;
    BoxIndex actors_;
    BoxIndex sensors_;
    std::vector<std::uint64_t> user_data_;
    std::vector<std::uint64_t> unseated_;
};

} // namespace scree::detail
