#include "collision/platform_moves.hpp"

#include "base/checks.hpp"
#include "base/reserve.hpp"
#include "base/slot_map.hpp"

#include <algorithm>

namespace scree::detail {

std::uint32_t PlatformMoves::last_of(std::uint64_t platform) const {
    const std::uint32_t slot = slot_of(platform);
    return slot < lasts_.size() && lasts_[slot] < list_.size() &&
                   list_[lasts_[slot]].start.body == platform
               ? lasts_[slot]
               : no_index;
}

std::uint32_t PlatformMoves::first_of(std::uint64_t platform, std::uint32_t from) const {
    std::uint32_t first = no_index;
    for (std::uint32_t at = last_of(platform); at != no_index && at >= from;
         at = list_[at].earlier) {
        first = at;
    }
    return first;
}

void PlatformMoves::reserve(std::uint64_t platform) {
    grow_to_hold(lasts_, slot_of(platform));
    reserve_for(list_, std::min(list_.size() + 1, limit));
}

void PlatformMoves::add(const PlatformMove& move) {
    if (list_.size() == limit) {
        return;
    }
    const std::uint32_t earlier = last_of(move.start.body);
    if (earlier != no_index) {
        list_[earlier].later = size();
    }
    lasts_[slot_of(move.start.body)] = size();
    list_.push_back({move.start, move.motion, move.gravity, earlier, no_index});
}

void PlatformMoves::clear() {
    list_.clear();
    index_.clear();
}

void PlatformMoves::build_index() {
    for (std::size_t index = index_.size(); index < list_.size(); ++index) {
        index_.insert(index, list_[index].bounds(), 0);
    }
}

std::uint32_t PlatformMoves::next_near(const Rect& area, std::uint32_t from) const {
    std::uint32_t next = no_index;
    visit(area, [&](std::uint32_t index) {
        next = index >= from ? std::min(next, index) : next;
        return true;
    });
    return next;
}

void PlatformMoves::save(ByteWriter& out) const {
    out.count(list_.size());
    for (const PlatformMove& move : list_) {
        out(move.start.body, move.start.rect, move.start.rect.moved(move.motion).corner(),
            move.gravity);
        out.flag(move.start.shape == ObstacleShape::one_way);
    }
}

Status PlatformMoves::load(ByteReader& in, const Rect& world, std::size_t slots) {
    constexpr std::size_t saved_size = 41;
    for (std::uint32_t left = in.count(saved_size, limit); left > 0; --left) {
        PlatformMove move{};
        Rect& start = move.start.rect;
        Point end{};
        bool is_one_way = false;
        in(move.start.body, start, end, move.gravity);
        in.flag(is_one_way);
        move.start.shape = is_one_way ? ObstacleShape::one_way : ObstacleShape::box;
        move.motion = {std::int64_t{end.x} - start.x0, std::int64_t{end.y} - start.y0};
        const bool is_added = start == Rect{} && move.motion.is_zero();
        SCREE_TRY(in.expect(move.start.body != 0 && slot_of(move.start.body) < slots &&
                                (is_added || (!start.is_empty() && start.clipped(world) == start &&
                                              world.contains(start.moved_far(move.motion)))),
                            "a body has made an impossible move"));
        SCREE_TRY(check_finite("a saved move's gravity", move.gravity));
        reserve(move.start.body);
        add(move);
    }
    return in.status();
}

bool PlatformMoves::can_scroll(Offset by, const Rect& world) const {
    return std::ranges::all_of(list_, [&](const PlatformMove& move) {
        return move.start.rect.is_empty() ||
               world.contains(move.start.rect.swept(move.motion).moved_far(by));
    });
}

void PlatformMoves::scroll(Offset by) {
    for (PlatformMove& move : list_) {
        move.start.rect = move.start.rect.is_empty() ? Rect{} : move.start.rect.moved(by);
    }
    index_.clear();
}

void PlatformMoves::transfer(Image& image) {
    image(list_, lasts_);
    if (image.is_reading()) {
        index_.clear();
    }
}

} // namespace scree::detail
