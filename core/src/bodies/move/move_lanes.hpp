#pragma once

#include "base/hints.hpp"
#include "bodies/body_store.hpp"
#include "kernels/sweep_kernels.hpp"

#include <scree/bodies.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <span>

namespace scree::detail {

[[nodiscard]] ActorJob actor_job(const BodyStore& store, const MoveOptions& options);

/// Some actors' moves, on their way through the `sweep_actors` kernel. It only reads the world.
class MoveLanes {
public:
    /// Starts anew with up to `actor_lanes` ids, as far as they are actors. Each passes one-way
    /// surfaces if `ignores_one_way(actor)`.
    template <std::predicate<const Body&> Ignores>
    void gather(const BodyStore& store, std::span<const BodyId> ids, Ignores ignores_one_way) {
        const Body* const slots = store.slots().data();
        Layers layers = 0;
        Layers collides_with = 0;
        std::size_t count = 0;
        for (const BodyId id : ids) {
            prefetch(&slots[slot_of(ids[std::min(count + 16, ids.size() - 1)].bits())]);
            const Body& body = slots[slot_of(id.bits())];
            if (body.type() != BodyType::actor) {
                break;
            }
            layers |= body.layers;
            collides_with |= body.collides_with;
            lanes_.flags[count] =
                body.footing_bits | (ignores_one_way(body) ? ignores_one_way_flag : 0);
            lanes_.layers[count] = static_cast<std::int32_t>(body.layers);
            std::memcpy(lanes_.boxes[count++], &body.rect, sizeof(Rect));
        }
        ids_ = ids.first(count);
        size_ = count;
        layers_ = layers;
        collides_with_ = collides_with;
    }

    /// Starts anew with agents, which no sensor sees here. The caller writes their moves into
    /// `lanes`. `collides_with` is that of any of them.
    void take_agents(std::size_t count, Layers collides_with) {
        size_ = count;
        layers_ = 0;
        collides_with_ = collides_with;
    }
    [[nodiscard]] ActorLanes& lanes() { return lanes_; }

    /// There is one for each that was gathered.
    void set_motions(const Vec2* motions);
    /// Solves the moves as if there were no bodies.
    void sweep_tiles(const BodyStore& store, const ActorJob& job, Layers pushed = 0);

    /// Then solves those anew that have bodies near, or leaves them unsolved. It does not see the
    /// actors on `unseen`, and no other may move until these moves are made.
    void sweep_bodies(const BodyStore& store, const ActorJob& job, Layers unseen);
    /// The same where `actor_at(lane)` gives each one's Body.
    template <std::invocable<std::size_t> ActorAt>
    void sweep_bodies(const BodyStore& store, const ActorJob& job, Layers unseen,
                      ActorAt actor_at) {
        if (!may_meet_bodies_) {
            return;
        }
        const LaneWords marked = marked_lanes(store, unseen);
        BodiesNearActors near;
        near.count = 0;
        for (std::size_t first = 0; first < size_; first += 64) {
            for (std::uint64_t left = marked[first / 64]; left != 0; left &= left - 1) {
                const std::size_t lane = first + static_cast<std::size_t>(std::countr_zero(left));
                list_bodies(store, job, unseen, lane, actor_at(lane), near);
            }
        }
        if (near.count > 0) {
            store.world().kernels().sweep_actors(job, lanes_, size_, &near);
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Whether one of the actors may stop another.
    [[nodiscard]] bool block_each_other() const { return (layers_ & collides_with_) != 0; }

    /// One that is listed twice may have moved since it was gathered.
    [[nodiscard]] bool is_solved(std::size_t lane, const Body& actor) const {
        return lanes_.outcomes[lane] != unsolved_outcome &&
               std::memcmp(&actor.rect, lanes_.boxes[lane], sizeof(Point)) == 0;
    }
    // The rest are for a solved move.
    [[nodiscard]] Offset made(std::size_t lane) const {
        return {lanes_.made_x[lane], lanes_.made_y[lane]};
    }
    /// Without the position.
    [[nodiscard]] BodyPlace flags(std::size_t lane) const {
        const auto has = [outcome = lanes_.outcomes[lane]](std::int32_t bit) {
            return (outcome & bit) != 0;
        };
        return {{},
                has(on_floor_bit),
                has(on_ceiling_bit),
                has(on_left_wall_bit),
                has(on_right_wall_bit)};
    }
    /// Where bodies have a say in it, if it may meet any.
    [[nodiscard]] Rect area(std::size_t lane) const {
        return {lanes_.min_x[lane], lanes_.min_y[lane], lanes_.max_x[lane], lanes_.max_y[lane]};
    }
    void write_places(BodyPlace* places) const;

private:
    using LaneWords = std::array<std::uint64_t, actor_lanes / 64>;

    /// A bit of each group's marks rules out most lanes without a search.
    [[nodiscard]] LaneWords marked_lanes(const BodyStore& store, Layers unseen) const;
    /// Adds the lane to `near` if it has any, or else leaves it unsolved.
    void list_bodies(const BodyStore& store, const ActorJob& job, Layers unseen, std::size_t lane,
                     const Body& actor, BodiesNearActors& near);

    ActorLanes lanes_;
    std::span<const BodyId> ids_;
    std::size_t size_ = 0;
    Layers layers_ = 0; ///< Of any of the actors, like the next.
    Layers collides_with_ = 0;
    bool may_meet_bodies_ = false;
};

} // namespace scree::detail
