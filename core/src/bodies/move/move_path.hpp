#pragma once

#include "bodies/crossings.hpp"
#include "bodies/move/contact_log.hpp"
#include "collision/collision_view.hpp"
#include "collision/sweep.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace scree::detail {

class Push;

/// Who hears of a move as it goes. Each may be null.
struct MoveListeners {
    ContactLog* log = nullptr;
    Crossings* crossings = nullptr;
    Push* push = nullptr; ///< Clears the way, and may refuse it.
};

/// An actor's box on its way, and the motion that it has left.
class MovePath {
public:
    MovePath(const CollisionView& view, const Body& actor, const Rect& box, Offset motion,
             const MoveListeners& listeners)
        : left(motion), view_(&view), actor_(&actor), listeners_(listeners), box_(box) {}

    [[nodiscard]] const CollisionView& view() const { return *view_; }
    [[nodiscard]] const Rect& box() const { return box_; }

    /// Goes along `leg` as far as its first hit, which it writes if there is one.
    bool run(Offset leg, SweepHit& last_hit) {
        std::optional<SweepHit> hit = first_hit(unyielding_view(), box_, leg);
        Offset made = hit ? box_.offset_to(advance_to(unyielding_view(), box_, leg, *hit)) : leg;
        if (listeners_.push != nullptr) [[unlikely]] {
            push_along(leg, made, hit);
        }
        // A leg along a slope may be only a part of what is left.
        const double share =
            leg.x == left.x ? 1 : static_cast<double>(leg.x) / static_cast<double>(left.x);
        done_ += (1 - done_) * share * (hit ? hit->fraction : 1);
        advance(made);
        if (hit) {
            last_hit = *hit;
        }
        return hit.has_value();
    }

    /// Goes a way that is free of all but the actors that it pushes, if those give way.
    bool shift(Offset way) {
        const bool goes = listeners_.push == nullptr || make_way(way);
        advance(goes ? way : Offset{});
        return goes;
    }

    void log(const SweepHit& hit) const {
        if (listeners_.log != nullptr) {
            listeners_.log->add(done_, hit.obstacle, hit.face, box_);
        }
    }
    void log_wedge(bool rightwards) const {
        if (listeners_.log != nullptr) {
            listeners_.log->wedge(box_, rightwards);
        }
    }

    /// The free shift, within `limit`, after which the box could enter where it has just hit.
    [[nodiscard]] std::optional<Offset> detour(const SweepHit& hit, Direction direction,
                                               std::int64_t limit) const;

    /// Takes the shorter of two detours. It then enters by a subpixel, so that it cannot fall out
    /// again before its next move.
    bool go_around(const SweepHit& hit, const std::optional<Offset>& first,
                   const std::optional<Offset>& second = {});

    /// Shifts around a corner to either side, but never against `motion`.
    bool nudge(const SweepHit& hit, Offset limits, Offset motion);

    /// All but the actors that it pushes.
    [[nodiscard]] const CollisionView& unyielding_view() const {
        return listeners_.push == nullptr ? *view_ : pushing_view();
    }

    Offset left; ///< Each part only ever shrinks towards zero as the box goes.

private:
    void advance(Offset by) {
        if (listeners_.crossings != nullptr) [[unlikely]] {
            listeners_.crossings->note_actor(*actor_, box_, by);
        }
        const auto after = [](std::int64_t rest, std::int64_t moved) {
            constexpr std::int64_t none = 0;
            return std::clamp(rest - moved, std::min(rest, none), std::max(rest, none));
        };
        box_ = box_.moved(by);
        left = {after(left.x, by.x), after(left.y, by.y)};
    }

    [[nodiscard]] const CollisionView& pushing_view() const;
    [[nodiscard]] bool make_way(Offset way) const;
    void push_along(Offset leg, Offset& made, std::optional<SweepHit>& hit) const;

    const CollisionView* view_;
    const Body* actor_;
    MoveListeners listeners_;
    Rect box_;
    double done_ = 0; ///< The share of the whole move.
};

} // namespace scree::detail
