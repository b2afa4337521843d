#include "bodies/move/general_move.hpp"

#include "bodies/move/contact_log.hpp"
#include "bodies/move/discrete_moves.hpp"
#include "bodies/move/push.hpp"
#include "bodies/move/slide.hpp"
#include "bodies/move/stuck.hpp"
#include "collision/overlap.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace scree::detail {
namespace {

/// Where a move of one segment will look, unless it steps, nudges or meets a slope of over 45
/// degrees. Elsewhere, and for a longer move, the indexes are asked.
Rect likely_area(const CollisionWorld& world, const Rect& box, Offset motion,
                 const SlideRules& rules) {
    const Lattice& lattice = world.lattice();
    const std::int64_t down = std::abs(motion.y) + rules.floor_snap;
    if (std::abs(motion.x) > segment_tiles * lattice.x.tile() ||
        down > segment_tiles * lattice.y.tile()) {
        return box.grown(1, 1);
    }
    const auto climb =
        static_cast<std::int32_t>(world.tiles().has_shaped_tiles() ? std::abs(motion.x) : 0);
    const auto snap = static_cast<std::int32_t>(rules.floor_snap);
    const Rect path = box.joined(box.moved(motion));
    const bool snaps_up = rules.footing == Footing::up;
    return {path.x0 - 1, path.y0 - std::max(climb, snaps_up ? snap : 0) - 1, path.x1 + 1,
            path.y1 + std::max(climb, snaps_up ? 0 : snap) + 1};
}

/// Where a move that starts inside something may look: its way out, and then all of a short move.
Rect area_from_inside(const Lattice& lattice, const Rect& box, Offset motion,
                      const SlideRules& rules) {
    const std::int64_t reach_y = std::max({rules.floor_snap, rules.step_up, rules.corner_nudge.y});
    const Rect area = box.swept(motion).grown(rules.corner_nudge.x + 2, reach_y + 2);
    const bool is_short = area.width() - box.width() <= segment_tiles * lattice.x.tile() &&
                          area.height() - box.height() <= segment_tiles * lattice.y.tile();
    return (is_short ? area : box.grown(1, 1)).grown(box.width(), box.height());
}

class GeneralMove {
public:
    GeneralMove(BodyStore& store, const Body& actor, Offset motion, const MoveOptions& options,
                MoveScratch& scratch)
        : store_(&store), actor_(&actor), options_(&options), scratch_(&scratch), motion_(motion),
          rules_(SlideRules::of(store.lattice(), actor.footing(), options)),
          view_(store.world(), store.filter_for(actor)),
          crossings_(store.crossings().listener_for(actor)), box_(actor.rect) {}

    /// For an agent's move within a step, which has no sensors or carrier to tell.
    void skip_frame_notes() {
        crossings_ = nullptr;
        tracks_carrier_ = false;
    }
    [[nodiscard]] const Rect& box() const { return box_; }
    void pass_through(Layers actors) { view_.filter().unseen_actors = actors; }

    /// Only a move that pushes changes the world, in which it moves the others as it goes.
    void solve(ContactLog& log) {
        ++scratch_->counts.general;
        if (crossings_ != nullptr) [[unlikely]] {
            crossings_->reserve(1);
        }
        CollisionFilter& filter = view_.filter();
        filter.one_way = !options_->ignore_one_way;
        filter.yielding = options_->method == Method::sweep ? options_->pushes : 0;
        if (!gather_nearby() || is_inside(view_, box_)) [[unlikely]] {
            start_from_inside();
        }
        const Rect start = box_;
        carrier_ = tracks_carrier_ ? carrier_before() : Carrier{};
        if (options_->drop_through) [[unlikely]] {
            filter.pass_one_way(box_, Direction::down);
            filter.pass_one_way(box_, floor_side(rules_.footing));
        }

        if (filter.yielding != 0) [[unlikely]] {
            slide_and_push(log);
        } else if (options_->method == Method::sweep) {
            box_ = slide(view_, *actor_, box_, motion_, rules_, {&log, crossings_});
        } else {
            box_ = (options_->method == Method::cancel ? move_or_cancel : move_and_push_out)(
                view_, box_, motion_, log);
            note_crossings(start);
        }

        // A side that ends against a one-way surface which it has come through is only passing it.
        for (const Direction way : {horizontal(motion_), vertical(motion_)}) {
            if (along(motion_, way) > 0 && along(start.offset_to(box_), way) > 0) {
                filter.pass_one_way(box_, opposite(way));
            }
        }
        const Touching touched =
            touching(view_, box_, floor_side(actor_->footing()), rules_.steepest);
        log.finish(touched, box_);
        if (filter.yielding != 0) [[unlikely]] {
            log.soften(yielding_sides(touched));
        }
        if (carrier_.id != 0 && !keeps_carrier(touched.support)) {
            carrier_ = {};
        }
        if ((actor_->is_dropping || options_->drop_through) && !actor_->is_agent) [[unlikely]] {
            passed_ = passed_after(start, touched);
        }
    }

    void commit_carrier() const {
        store_->set_carrier(*actor_, carrier_);
        if (is_off_carrier_) [[unlikely]] {
            store_->mark_off_carrier(*actor_);
        }
    }

    void commit() const {
        store_->move_actor(*actor_, box_);
        commit_carrier();
        store_->set_ignores_one_way(*actor_, options_->ignore_one_way);
        if (passed_) [[unlikely]] {
            store_->set_passed(*actor_, *passed_);
        }
    }

private:
    /// Has the view remember the bodies near the move, and the tiles if that is a small area.
    /// Returns false instead if the box is inside a body.
    bool gather_nearby() {
        const Rect area = likely_area(store_->world(), box_, motion_, rules_);
        std::vector<Obstacle>& nearby = scratch_->nearby;
        nearby.clear();
        if (view_.may_see_bodies() && !view_.visit_bodies(area, [&](const Obstacle& body) {
                list(body);
                return !body.is_penetrated_by(box_);
            })) {
            return false;
        }
        remember(area, true);
        return true;
    }

    void list(const Obstacle& body) {
        if (scratch_->nearby.size() < MoveScratch::most_listed_bodies) {
            scratch_->nearby.push_back(body);
        }
        is_level_with_body_ =
            is_level_with_body_ || (box_.gap_to(body.rect, floor_side(rules_.footing)) == 0 &&
                                    box_.swept(motion_).shares_columns(body.rect));
    }

    void remember(const Rect& area, bool with_tiles) {
        std::vector<Obstacle>& nearby = scratch_->nearby;
        if (nearby.size() < MoveScratch::most_listed_bodies) {
            const bool has_tiles = with_tiles && !actor_->is_ghost &&
                                   store_->world().append_tiles(area, actor_->layers, nearby);
            view_.remember(area, nearby, has_tiles);
        }
    }

    /// The bodies that it is inside are left out of the list.
    SCREE_NOINLINE void start_from_inside() {
        CollisionFilter& filter = view_.filter();
        if (const Layers piled = piled_layers(store_->world().actors(), box_,
                                              actor_->collides_with & ~filter.unseen_actors)) {
            filter.unseen_actors |= piled;
            is_level_with_body_ = false;
        }
        const Rect area = area_from_inside(store_->lattice(), box_, motion_, rules_);
        Overlap overlap(*store_, *actor_, view_);
        view_.forget();
        scratch_->nearby.clear();
        view_.visit_bodies(area, [&](const Obstacle& body) {
            body.is_penetrated_by(box_) ? overlap.add(body) : list(body);
            return true;
        });
        remember(area, false);
        const bool is_crushed = store_->crusher_of(*actor_) != 0;
        box_ = is_crushed ? box_ : overlap.way_out();
        if (box_ != actor_->rect) {
            view_.forget();
            gather_nearby();
        } else if (confines_.find(store_->world(), *actor_, is_crushed)) {
            filter.added = confines_.list();
            view_.forget();
        }
    }

    SCREE_NOINLINE void slide_and_push(ContactLog& log) {
        view_.forget(); // The others will move.
        Push push(*store_, scratch_->plans, *actor_, *options_, view_.filter());
        box_ = slide(view_, *actor_, box_, motion_, rules_, {&log, crossings_, &push});
    }

    /// Those that touch only actors which give way. If one would not, the move has a contact.
    [[nodiscard]] SCREE_NOINLINE unsigned yielding_sides(const Touching& touched) const {
        CollisionView unyielding = view_;
        unyielding.filter().sees_yielding = false;
        const Touching firm = touching(unyielding, box_, Direction::down);
        return touched.flat & ~firm.flat &
               ~(rules_.footing != Footing::none
                     ? firm.sloped & (side_bit(Direction::up) | side_bit(Direction::down))
                     : 0);
    }

    void note_crossings(const Rect& from) const {
        if (crossings_ != nullptr) {
            crossings_->note_actor(*actor_, from, from.offset_to(box_));
        }
    }

    /// Its support before the frame's moves. Until a body has moved, that is the present one.
    [[nodiscard]] Carrier carrier_before() const {
        const Carrier known = store_->carrier_of(*actor_);
        if ((known.is_body() || (known.id != 0 && is_level_with_body_)) &&
            known.since != store_->move_count()) {
            return known;
        }
        const std::optional<Direction> down = down_of(rules_.footing);
        return down && is_level_with_body_
                   ? Carrier::of(find_support(view_, box_, *down), store_->move_count())
                   : Carrier{};
    }

    /// Whether it has not jumped or walked off that.
    [[nodiscard]] bool keeps_carrier(const Support& support) {
        if (!carrier_.is_body()) {
            return support.has_tiles();
        }
        const Body* const body = store_->find(carrier_.id);
        const Direction down = floor_side(rules_.footing);
        if (body == nullptr || !body->rect.shares_columns(box_) ||
            lies_on(body->obstacle(), box_, down)) {
            return body != nullptr && body->rect.shares_columns(box_);
        }
        // It may have stepped onto the other half of a lift, which has moved first.
        const Body* const floor =
            support.surface() != nullptr ? store_->find(support.surface()->obstacle.body) : nullptr;
        is_off_carrier_ =
            along(motion_, down) >= 0 &&
            (actor_->is_off_carrier ||
             (floor != nullptr && store_->last_move_of(*floor) > store_->last_move_of(*body)));
        if (is_off_carrier_ && !actor_->is_off_carrier) {
            store_->reserve_off_carrier();
        }
        return is_off_carrier_;
    }

    /// A drop through a one-way body lasts until the actor is clear of it, jumps, or lands and
    /// stops asking.
    [[nodiscard]] SCREE_NOINLINE PassedBodies passed_after(const Rect& start,
                                                           const Touching& touched) const {
        PassedBodies passed{};
        const bool asks = options_->drop_through;
        if (motion_.y < 0 ||
            (!asks && ((touched.flat | touched.sloped) & side_bit(Direction::down)) != 0)) {
            return passed;
        }
        // It keeps the youngest, in order.
        const auto add = [&](std::uint64_t id, const Rect& rect) {
            if (rect.shares_columns(box_) && box_.y0 < rect.y0 && id > passed.front() &&
                std::ranges::count(passed, id) == 0) {
                passed.front() = id;
                std::ranges::sort(passed);
            }
        };
        for (const std::uint64_t id : store_->details(*actor_).passed) {
            if (const Body* const body = store_->find(id);
                body != nullptr && body->type() == BodyType::one_way) {
                add(id, body->rect);
            }
        }
        if (asks && box_.y1 > start.y1) {
            store_->world().one_ways().visit(start.grown(0, 1), actor_->collides_with,
                                             [&](const IndexedBox& body) {
                                                 if (body.rect.y0 == start.y1) {
                                                     add(body.id, body.rect);
                                                 }
                                                 return true;
                                             });
        }
        return passed;
    }

    BodyStore* store_;
    const Body* actor_;
    const MoveOptions* options_;
    MoveScratch* scratch_;
    Offset motion_;
    SlideRules rules_;
    CollisionView view_;
    Crossings* crossings_;
    Confines confines_;
    bool tracks_carrier_ = true;
    bool is_level_with_body_ = false; ///< Its feet are, with one along its way.

    // What the commit stores.
    Rect box_;
    Carrier carrier_;
    bool is_off_carrier_ = false;
    std::optional<PassedBodies> passed_;
};

} // namespace

SCREE_NOINLINE SCREE_FLATTEN void make_general_move(BodyStore& store, const Body& actor,
                                                    const RoundedMotion& motion,
                                                    const MoveOptions& options,
                                                    MoveScratch& scratch, MoveReport report,
                                                    MoveResult& result) {
    // A faster way may have begun to write it. With parentheses, its unused contacts would be
    // cleared too.
    new (&result) MoveResult;
    ContactLog log(store.world().tiles(), actor.footing(), result);
    log.scale_fractions(motion.share);
    if (report == MoveReport::place) {
        log.skip_contacts();
    }
    GeneralMove move(store, actor, motion.offset, options, scratch);
    move.solve(log);
    move.commit();
}

SCREE_NOINLINE Rect solve_agent_move(BodyStore& store, const Body& agent,
                                     const RoundedMotion& motion, const MoveOptions& options,
                                     MoveScratch& scratch, MoveReport report, MoveResult& result) {
    ContactLog log(store.world().tiles(), agent.footing(), result);
    log.scale_fractions(motion.share);
    GeneralMove move(store, agent, motion.offset, options, scratch);
    if (report == MoveReport::place) {
        log.skip_contacts();
        move.skip_frame_notes();
    }
    move.solve(log);
    if (report != MoveReport::place) {
        move.commit_carrier();
    }
    return move.box();
}

SCREE_NOINLINE BodyPlace make_crowd_move(BodyStore& store, const Body& actor,
                                         const RoundedMotion& motion, Layers crowd,
                                         MoveScratch& scratch) {
    const MoveOptions options{.ignore_one_way = actor.ignores_one_way};
    MoveResult result;
    ContactLog log(store.world().tiles(), actor.footing(), result);
    log.skip_contacts();
    GeneralMove move(store, actor, motion.offset, options, scratch);
    move.pass_through(crowd);
    move.solve(log);
    move.commit();
    return {{}, result.on_floor, result.on_ceiling, result.on_left_wall, result.on_right_wall};
}

} // namespace scree::detail
