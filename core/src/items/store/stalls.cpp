#include "items/store/stalls.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace scree::detail {

bool Stalls::sample(std::uint32_t slot, Point center, Point range) {
    Track& track = tracks_[slot];
    const Rect here = Rect::at(center, {1, 1});
    const Rect ground = track.ground.joined(here);
    if (track.round + 1 != round_ || track.ground.is_empty() ||
        std::int64_t{ground.x1} - ground.x0 > range.x ||
        std::int64_t{ground.y1} - ground.y0 > range.y) {
        track = {here, center, round_};
        return false;
    }
    const auto turn = [](std::int8_t& way, std::int32_t motion) {
        const bool is_back = way * motion < 0;
        way = motion != 0 ? static_cast<std::int8_t>(std::clamp(motion, -1, 1)) : way;
        return is_back;
    };
    const bool turns_x = turn(track.way_x, center.x - track.last.x);
    const bool turns_y = turn(track.way_y, center.y - track.last.y);
    const bool turns = turns_x || turns_y || center == track.last;
    const int idleness = ground != track.ground ? 0 : track.idleness + (turns ? 10 : 1);
    track.ground = ground;
    track.last = center;
    track.round = round_;
    track.idleness = static_cast<std::uint8_t>(std::min(idleness, stalled - 1));
    return idleness >= stalled;
}

void Stalls::scroll(Offset by) {
    for (Track& track : tracks_) {
        track.ground = track.ground.moved_far(by);
        track.last = Rect::at(track.last, {0, 0}).moved_far(by).corner();
    }
}

void Stalls::save(ByteWriter& out, const ItemTable& table) const {
    std::vector<std::uint32_t> slots;
    for (std::uint32_t slot = 0; slot < tracks_.size(); ++slot) {
        if (table.is_used(slot) &&
            (table[slot].phase == ItemPhase::asleep
                 ? has_stalled(slot)
                 : table[slot].phase == ItemPhase::flying && tracks_[slot].round == round_)) {
            slots.push_back(slot);
        }
    }
    out.count(slots.size());
    for (const std::uint32_t slot : slots) {
        out(slot);
        if (const Track& track = tracks_[slot]; !has_stalled(slot)) {
            out(track.ground.corner(), Point{track.ground.x1, track.ground.y1}, track.last);
            out(track.way_x, track.way_y, track.idleness);
        }
    }
}

Status Stalls::load(ByteReader& in, const ItemTable& table, const Rect& world) {
    for (std::uint32_t left = in.count(sizeof left, table.slot_count()); left > 0; --left) {
        const auto slot = in.get<std::uint32_t>();
        const ItemPhase phase = table.is_used(slot) ? table[slot].phase : ItemPhase::ended;
        SCREE_TRY(in.expect(phase == ItemPhase::flying || phase == ItemPhase::asleep,
                            "a track belongs to no free item"));
        grow_to_hold(tracks_, slot);
        Track& track = tracks_[slot];
        if (phase == ItemPhase::asleep) {
            stall(slot);
            continue;
        }
        const auto least = in.get<Point>();
        const auto greatest = in.get<Point>();
        track.ground = {least.x, least.y, greatest.x, greatest.y};
        track.round = round_;
        in(track.last, track.way_x, track.way_y, track.idleness);
        SCREE_TRY(in.expect(std::ranges::is_sorted(std::array{world.x0, least.x, track.last.x,
                                                              greatest.x, world.x1}) &&
                                std::ranges::is_sorted(std::array{world.y0, least.y, track.last.y,
                                                                  greatest.y, world.y1}) &&
                                std::abs(track.way_x) <= 1 && std::abs(track.way_y) <= 1 &&
                                track.idleness < stalled,
                            "an item's track is out of range"));
    }
    return in.status();
}

} // namespace scree::detail
