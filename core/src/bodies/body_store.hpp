#pragma once

#include "base/byte_reader.hpp"
#include "base/slot_map.hpp"
#include "base/snapshot_stream.hpp"
#include "bodies/body.hpp"
#include "bodies/crossings.hpp"
#include "collision/collision_world.hpp"
#include "collision/support.hpp"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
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
    [[nodiscard]] bool contains(BodyId id) const {
        return id && slot_of(id.bits()) < live_ids_.size() &&
               live_ids_[slot_of(id.bits())] == id.bits();
    }
    [[nodiscard]] bool contains_all(std::span<const BodyId> ids) const {
        return std::ranges::all_of(ids, [this](BodyId id) { return contains(id); });
    }
    [[nodiscard]] std::uint64_t user_data(const Body& body) const {
        return user_data_[slot_of(body.id)];
    }
    /// For any id. It has no branch to guess.
    [[nodiscard]] std::uint64_t user_data_or_zero(BodyId id) const {
        if (live_ids_.empty()) {
            return 0;
        }
        const std::size_t slot = std::min<std::size_t>(slot_of(id.bits()), live_ids_.size() - 1);
        return user_data_[slot] *
               (unsigned{live_ids_[slot] == id.bits()} & unsigned{id.bits() != 0});
    }
    [[nodiscard]] std::span<const Body> slots() const { return bodies_.slots(); }
    [[nodiscard]] const BodyDetails& details(const Body& body) const {
        return details_[slot_of(body.id)];
    }
    /// What stops an actor.
    [[nodiscard]] CollisionFilter filter_for(const Body& actor) const {
        CollisionFilter filter = actor.filter();
        filter.one_way = !actor.ignores_one_way;
        if (actor.is_dropping) {
            filter.passed = details(actor).passed;
        }
        return filter;
    }
    [[nodiscard]] Crossings& crossings() { return crossings_; }
    [[nodiscard]] const Crossings& crossings() const { return crossings_; }
    [[nodiscard]] std::uint64_t next_id() const { return bodies_.next_id(); }

    /// As SlotMap has them, for the agents' ids.
    [[nodiscard]] std::uint64_t last_serial() const { return bodies_.last_serial(); }
    [[nodiscard]] bool has_serials(std::size_t count) const { return bodies_.has_serials(count); }
    std::uint64_t take_serial() { return bodies_.take_serial(); }
    Status check_room() const { return bodies_.check_room(); }

    // These two change nothing if they throw.
    std::uint64_t add(const Body& fresh, std::uint64_t user_data);
    void replace(const Body& changed, std::uint64_t user_data);

    void erase(std::uint64_t id);

    void move(const Body& body, const Rect& to) {
        if (body.is_agent) {
            own(body).rect = to;
            return;
        }
        if (body.is_swept_sensor()) {
            crossings_.starts().note(body.id, body.rect.corner());
        }
        if (!body.is_platform()) {
            world_->paths().note_move(body.id, body.layers, body.rect.corner(), to.corner());
        }
        bodies_[body.id].rect = to;
        world_->boxes(body.type()).move(body.id, to);
        if (body.is_swept_sensor()) {
            crossings_.sensors().move(body.id, to);
        }
    }
    void set_user_data(const Body& body, std::uint64_t user_data) {
        user_data_[slot_of(body.id)] = user_data;
    }
    void set_remainder(const Body& body, Vec2 remainder) {
        details_[slot_of(body.id)].remainder = remainder;
    }
    void set_ignores_one_way(const Body& actor, bool ignores) {
        bodies_[actor.id].ignores_one_way = ignores;
    }
    void set_passed(const Body& actor, const PassedBodies& passed) {
        details_[slot_of(actor.id)].passed = passed;
        bodies_[actor.id].is_dropping = passed != PassedBodies{};
    }

    /// An actor's own move, which leaves it with no carrier.
    void move_actor(const Body& actor, const Rect& to) {
        world_->paths().note_move(actor.id, actor.layers, actor.rect.corner(), {to.x0, to.y0});
        world_->boxes(BodyType::actor).move(actor.id, to);
        move_unindexed(actor, to);
    }

    /// The same in two halves: threads may do the first side by side, while searches still find the
    /// actors where they were. The second is for a list, or for all the actors on some layers.
    void move_unindexed(const Body& actor, const Rect& to) {
        Body& stored = own(actor);
        // Edge by edge: one wide copy would wait for the narrow stores that have just made `to`.
        stored.rect = {to.x0, to.y0, to.x1, to.y1};
        stored.carrier = 0;
    }
    template <class Actors> SCREE_NOINLINE SCREE_FLATTEN void index_moves(Actors actors) {
        BoxIndex& index = world_->boxes(BodyType::actor);
        BodyPaths& paths = world_->paths();
        Layers layers = 0;
        std::int32_t longest = 0;
        index.move_each(actors, [&, bodies = slots().data()](std::uint64_t id) -> const Rect& {
            const Body& body = bodies[slot_of(id)];
            layers |= body.layers;
            longest =
                std::max(longest, paths.note_start(id, index.corner_of(id), body.rect.corner()));
            return body.rect;
        });
        paths.note_length(layers, longest);
    }

    // Carrying, by the rule in collision/support.hpp.

    [[nodiscard]] MoveNumber move_count() const { return clock_ - frame_start_; }
    [[nodiscard]] MoveNumber last_move_of(const Body& body) const {
        return in_this_frame(details(body).last_move).value_or(0);
    }
    void count_move(const Body& body) { details_[slot_of(body.id)].last_move = ++clock_; }

    void set_last_dy(const Body& platform, std::int32_t dy) {
        details_[slot_of(platform.id)].last_dy = dy;
    }
    [[nodiscard]] Carrier carrier_of(const Body& actor) const {
        const std::optional<MoveNumber> since = in_this_frame(actor.carrier_since);
        return since && actor.carrier != 0 ? Carrier{actor.carrier, *since} : Carrier{};
    }
    void set_carrier(const Body& actor, Carrier carrier) const {
        own(actor).carrier = carrier.id;
        own(actor).carrier_since = frame_start_ + carrier.since;
    }

    /// The actors that are `is_off_carrier`, which their carrier could not find by place. Some ids
    /// may be stale.
    [[nodiscard]] std::span<const std::uint64_t> off_carrier() const { return off_carrier_; }
    /// After this, marking every actor cannot fail.
    void reserve_off_carrier();
    void mark_off_carrier(const Body& actor);

    // Crushing.

    /// The solid that still traps an actor, or 0.
    [[nodiscard]] std::uint64_t crusher_of(const Body& actor) const {
        return actor.crusher != 0 ? find_crusher(actor) : 0;
    }
    /// `through` is the actor between it and the solid, or 0.
    void crush(const Body& actor, std::uint64_t solid, std::uint64_t through = 0);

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
            const std::uint64_t crusher = crusher_of(actor);
            actor.crusher = crusher != 0 ? crusher : actor.crusher;
            if (crusher != 0 || actor.just_crushed) {
                visit(actor);
            }
            actor.just_crushed = false;
            actor.crusher = crusher;
            return crusher == 0;
        });
        forget_moves();
    }

    void save(ByteWriter& out) const;

    /// Into an empty store.
    Status load(ByteReader& in, Vec2 gravity);

    /// The second comes after the CollisionWorld has moved the boxes, and cannot fail.
    Status check_scroll(Offset by) const;
    void scroll(Offset by);
    void transfer(SnapshotStream& stream);

private:
    /// Callers get its bodies, and the agents' stand-ins, only to read.
    [[nodiscard]] static Body& own(const Body& body) { return const_cast<Body&>(body); }
    /// After this, `insert` cannot fail, and neither can crushing or snapping any body.
    void reserve(const Body& body);
    void insert(const Body& body, const BodyDetails& kept, std::uint64_t user_data);
    void erase_boxes(const Body& body);
    void snap_actors_to(const Body& platform);
    [[nodiscard]] std::uint64_t find_crusher(const Body& actor) const;
    void forget_moves();
    [[nodiscard]] std::optional<MoveNumber> in_this_frame(std::uint32_t time) const {
        return time - frame_start_ <= move_count() ? std::optional(time - frame_start_)
                                                   : std::nullopt;
    }

    void save_body(ByteWriter& out, const Body& body) const;
    Status load_body(ByteReader& in, std::uint64_t id, std::vector<PlatformMove>& old_moves);
    Status load_paths(ByteReader& in);
    Status load_motion_state(ByteReader& in, Body& body, BodyDetails& kept) const;

    CollisionWorld* world_;
    SlotMap<Body> bodies_{"bodies", std::size_t{1} << id_slot_bits};
    std::vector<BodyDetails> details_; ///< By slot, like the next.
    std::vector<std::uint64_t> user_data_;
    /// By slot, or zero. A long list of ids is checked without a cache line for each body.
    std::vector<std::uint64_t> live_ids_;
    std::vector<std::uint64_t> crushed_; ///< The ids of the bodies with a crusher, and stale ones.
    std::vector<std::uint64_t> to_snap_; ///< Scratch for `snap_actors_to`.
    std::vector<std::uint64_t> off_carrier_;
    Crossings crossings_;
    /// It ticks for each move that can carry, and for each step. So a step need not visit the
    /// bodies.
    std::uint32_t clock_ = 1;
    std::uint32_t frame_start_ = 1;
};

} // namespace scree::detail
