#pragma once

#include "base/byte_reader.hpp"
#include "base/slot_map.hpp"
#include "bodies/body.hpp"
#include "collision/collision_world.hpp"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Holds the bodies, and keeps their boxes in the CollisionWorld up to date.
class BodyStore {
public:
    explicit BodyStore(CollisionWorld& world) : world_(&world) {}

    [[nodiscard]] const CollisionWorld& world() const { return *world_; }
    [[nodiscard]] const Lattice& lattice() const { return world_->lattice(); }

    /// Null for a stale id.
    [[nodiscard]] const Body* find(std::uint64_t id) const { return bodies_.find(id); }
    [[nodiscard]] const Body& operator[](std::uint64_t id) const { return bodies_[id]; }
    [[nodiscard]] bool contains_all(std::span<const BodyId> ids) const {
        const std::span<const std::uint64_t> live = live_ids_;
        return std::ranges::all_of(ids, [live](BodyId id) {
            return id && slot_of(id.bits()) < live.size() && live[slot_of(id.bits())] == id.bits();
        });
    }
    [[nodiscard]] std::span<const Body> slots() const { return bodies_.slots(); }
    [[nodiscard]] std::uint64_t user_data(const Body& body) const {
        return user_data_[slot_of(body.id)];
    }

    Status check_room() const { return bodies_.check_room(); }

    // These three change nothing if they throw.
    std::uint64_t add(const Body& fresh, std::uint64_t user_data);
    void replace(const Body& changed, std::uint64_t user_data);
    void move_platform(const Body& platform, Offset motion);

    void erase(std::uint64_t id);

    /// Moves an actor or a sensor.
    void move(const Body& body, const Rect& to) {
        bodies_[body.id].rect = to;
        world_->boxes(body.type()).move(body.id, to);
    }

    /// An actor's own move, after which any platform may carry it again.
    void move_actor(const Body& actor, const Rect& to) {
        const std::uint64_t id = actor.id;
        BoxIndex& actors = world_->boxes(BodyType::actor);
        Body& stored = bodies_[id];
        // Edge by edge: one wide copy would wait for the narrow stores that have just made `to`.
        stored.rect = {to.x0, to.y0, to.x1, to.y1};
        stored.carrier = 0;
        // Where actors block each other, the very next move searches for them.
        if ((actor.collides_with & actors.layers()) != 0) {
            actors.move(id, to);
        } else {
            actors.move_later(id, to);
        }
    }

    /// The same if the index has yet to hear of its last move, and otherwise false.
    [[nodiscard]] bool move_actor_again(std::uint64_t id, const Rect& to) {
        Body& stored = bodies_[id];
        if (!world_->boxes(BodyType::actor).amend_move(id, to)) {
            return false;
        }
        stored.rect = to;
        stored.carrier = 0;
        return true;
    }

    /// The platform that has carried an actor sideways since its own last move in this frame, or 0.
    [[nodiscard]] std::uint64_t carrier_of(const Body& actor) const {
        return actor.carried_frame == frame_ ? actor.carrier : 0;
    }
    void set_carrier(const Body& actor, std::uint64_t platform) {
        bodies_[actor.id].carrier = platform;
        bodies_[actor.id].carried_frame = frame_;
    }

    [[nodiscard]] bool is_crushed(const Body& actor) const {
        const Body* const crusher = find(actor.crusher);
        return crusher != nullptr && crusher->type() == BodyType::solid &&
               crusher->rect.overlaps(actor.rect);
    }
    void crush(const Body& actor, std::uint64_t crusher);

    /// No more actors than this are visited by `end_frame`.
    [[nodiscard]] std::size_t crushed_count() const { return crushed_.size(); }

    /// Calls `visit` for each actor that was crushed in this frame or still is, and forgets the
    /// rest.
    template <std::invocable<const Body&> Visit> void end_frame(Visit visit) {
        std::erase_if(crushed_, [&](std::uint64_t id) {
            if (!bodies_.contains(id)) {
                return true;
            }
            Body& actor = bodies_[id];
            const bool still = actor.type() == BodyType::actor && is_crushed(actor);
            if (still || actor.just_crushed) {
                visit(actor);
            }
            actor.just_crushed = false;
            actor.crusher = still ? actor.crusher : 0;
            return !still;
        });
        ++frame_;
    }

    void save(ByteWriter& out) const;

    /// Into an empty store.
    Status load(ByteReader& in);

private:
    /// After this, `insert` cannot fail, and neither can crushing or snapping any body.
    void reserve(const Body& body);
    void insert(const Body& body, std::uint64_t user_data);
    void snap_actors_to(const Body& platform);
    Status load_body(ByteReader& in, std::uint64_t id);

    CollisionWorld* world_;
    SlotMap<Body> bodies_{"bodies", std::size_t{1} << id_slot_bits};
    std::vector<std::uint64_t> user_data_; ///< By slot.
    /// By slot, or zero. A long list of ids is checked without a cache line for each body.
    std::vector<std::uint64_t> live_ids_;
    std::vector<std::uint64_t> crushed_; ///< The ids of the bodies with a crusher, and stale ones.
    std::vector<std::uint64_t> to_snap_; ///< Scratch for `snap_actors_to`.
    std::uint32_t frame_ = 0;
};

} // namespace scree::detail
