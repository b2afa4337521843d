#include "bodies/stabs.hpp"

#include "base/reserve.hpp"

#include <algorithm>
#include <tuple>

namespace scree::detail {
namespace {

constexpr auto key_of = [](const Stab& stab) {
    return std::tuple(stab.pair.actor, stab.pair.sensor, stab.side);
};

} // namespace

void Stabs::note(SensedPair pair, const Rect& actor, Point start, const Rect& from,
                 const Rect& to) {
    if (from.contains(actor) && to.contains(actor)) {
        return; // No side is crossed, and an aura may hold thousands.
    }
    const bool runs_in = !from.overlaps(actor);
    for (const Direction side : directions) {
        const bool was_clear = actor.gap_to(from, side) >= 0;
        const bool is_clear = actor.gap_to(to, side) >= 0;
        const std::int32_t before = saturate(along(offset_between(from.corner(), start), side));
        const std::int32_t after = saturate(along(offset_between(to.corner(), start), side));
        // Backing out of an actor that has walked into it is no reach.
        const std::int32_t reach = runs_in || after > before ? std::max(before, after) : 0;
        const std::uint16_t flags =
            was_clear == is_clear ? 0 : (is_clear ? Stab::came_out : Stab::went_in);
        if (flags != 0 || reach > 0) {
            stabs_.push_back({pair, static_cast<std::uint16_t>(side), flags, reach});
        }
    }
}

void Stabs::make_room() {
    if (2 * stabs_.size() >= stabs_.capacity()) {
        merge();
        reserve_for(stabs_, 4 * stabs_.size() + 1);
    }
}

void Stabs::merge() {
    std::ranges::sort(stabs_, {}, key_of);
    std::size_t count = 0;
    for (const Stab stab : stabs_) {
        if (count == 0 || key_of(stabs_[count - 1]) != key_of(stab)) {
            stabs_[count++] = {stab.pair, stab.side};
        }
        Stab& merged = stabs_[count - 1];
        merged.flags |= stab.flags;
        merged.reach = std::max(merged.reach, stab.reach);
    }
    stabs_.resize(count);
}

Stab Stabs::find(SensedPair pair, Direction side) const {
    const Stab none{pair, static_cast<std::uint16_t>(side)};
    const auto found = std::ranges::lower_bound(stabs_, key_of(none), {}, key_of);
    return found != stabs_.end() && key_of(*found) == key_of(none) ? *found : none;
}

void Stabs::save(ByteWriter& out) const {
    Stabs copy = *this;
    copy.merge();
    save_pairs(out, copy.stabs_);
}

Status Stabs::load(ByteReader& in) {
    SCREE_TRY(load_pairs(in, stabs_));
    const auto is_possible = [](const Stab& stab) {
        return stab.side < directions.size() && stab.flags <= Stab::in_and_out && stab.reach >= 0;
    };
    return in.expect(std::ranges::all_of(stabs_, is_possible),
                     "a sensor has made an impossible move");
}

} // namespace scree::detail
