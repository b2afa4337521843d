#include "collision/platform_moves.hpp"

#include "base/checks.hpp"
#include "base/reserve.hpp"
#include "base/slot_map.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace scree::detail {

Status PlatformMoves::check_room(std::size_t count) const {
    return count <= limit - list_.size()
               ? Status{}
               : Status::failure("that would pass the limit of " + std::to_string(limit) +
                                 " changes to platforms between two steps: call step first, with a "
                                 "dt of 0 if need be");
}

void PlatformMoves::reserve(std::uint64_t platform) {
    grow_to_hold(path_by_slot_, slot_of(platform));
    reserve_one_more(paths_);
    reserve_one_more(list_);
}

void PlatformMoves::add(const PlatformMove& move) {

    std::uint32_t& number = path_by_slot_[slot_of(move.start.body)];
    if (path_of(move.start.body) == nullptr) {
        number = static_cast<std::uint32_t>(paths_.size());
        paths_.push_back({.start = move.start, .first = size()});
    }
    PlatformPath& path = paths_[number];
    list_.push_back(
        {move.start, move.motion, move.gravity, move.layers, std::exchange(path.last, size())});
    const Offset total{path.total.x + move.motion.x, path.total.y + move.motion.y};
    path.bounds = path.bounds.joined(move.bounds());
    path.total = total;
    path.least = {std::min(path.least.x, total.x), std::min(path.least.y, total.y)};
    path.greatest = {std::max(path.greatest.x, total.x), std::max(path.greatest.y, total.y)};
    ++path.count;
    (move.motion.is_zero() ? path.was_edited : path.has_moved) = true;
    is_indexed_ = false;
}

void PlatformMoves::clear() {
    list_.clear();
    paths_.clear();
    index_.clear();
}

void PlatformMoves::build_index() {
    if (is_indexed_) {
        return;
    }
    index_.clear();
    reserve_for(nodes_, list_.size());
    nodes_.assign(list_.size(), {nowhere, no_index});
    std::uint32_t offset = 0;
    for (std::size_t number = 0; number < paths_.size(); ++number) {
        PlatformPath& path = paths_[number];
        path.offset = std::exchange(offset, offset + path.count);
        const std::span<Node> nodes(&nodes_[path.offset], path.count);
        std::uint32_t move = path.last;
        for (std::size_t at = nodes.size(); at-- > 0; move = list_[move].earlier) {
            nodes[at] = {nodes[at].bounds.joined(list_[move].bounds()), move};
            Rect& parent = nodes[at & (at - 1)].bounds;
            parent = parent.joined(nodes[at].bounds);
        }
        if (!path.bounds.is_empty()) {
            index_.insert(number, path.bounds, 0);
        }
    }
    is_indexed_ = true;
}

std::size_t PlatformMoves::count_before(const PlatformPath& path, std::uint32_t index) const {
    const std::span<const Node> nodes = nodes_of(path);
    return static_cast<std::size_t>(std::ranges::lower_bound(nodes, index, {}, &Node::move) -
                                    nodes.begin());
}

std::uint32_t PlatformMoves::next_in(const PlatformPath& path, std::uint32_t from) const {
    return from <= path.last ? nodes_of(path)[count_before(path, from)].move : no_index;
}

std::uint32_t PlatformMoves::next_near(const PlatformPath& path, const Rect& area,
                                       std::uint32_t from) const {
    const std::span<const Node> nodes = nodes_of(path);
    for (std::size_t at = count_before(path, from); at < nodes.size();) {
        const bool may_be_near = nodes[at].bounds.overlaps(area);
        if (may_be_near && list_[nodes[at].move].bounds().overlaps(area)) {
            return nodes[at].move;
        }
        at += may_be_near || at == 0 ? 1 : at & (0 - at);
    }
    return no_index;
}

std::uint32_t PlatformMoves::next_near(const Rect& area, std::uint32_t from) const {
    std::uint32_t next = no_index;
    visit(area, [&](const PlatformPath& path) {
        next = std::min(next, next_near(path, area, from));
        return true;
    });
    return next;
}

Offset PlatformMoves::motion_in_round(std::uint64_t platform, std::uint32_t index) const {
    const PlatformPath* const path = path_of(platform);
    const std::size_t count = path != nullptr ? count_before(*path, index) : 0;
    const std::uint32_t last = count > 0 ? nodes_of(*path)[count - 1].move : no_index;
    return last + 1 > list_[index].earlier + 1 ? list_[last].motion
                                               : Offset{}; // `no_index` wraps around to before all.
}

bool PlatformMoves::have_same_motions(const PlatformPath& a, const PlatformPath& b) const {
    return std::ranges::equal(nodes_of(a), nodes_of(b), [&](const Node& one, const Node& other) {
        return list_[one.move].motion == list_[other.move].motion;
    });
}

void PlatformMoves::save(ByteWriter& out) const {
    out.count(list_.size());
    for (const PlatformMove& move : list_) {
        out(move.start.body, move.start.rect, move.start.rect.moved(move.motion).corner(),
            move.gravity);
        out.flag(move.start.shape == ObstacleShape::one_way);
        out(move.layers);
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
        if (in.version() >= 5) {
            in(move.layers);
        }
        move.start = Obstacle::of_body(start, move.start.body,
                                       is_one_way ? ObstacleShape::one_way : ObstacleShape::box);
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
    const auto shift = [&](Rect& rect) { rect = rect.is_empty() ? rect : rect.moved(by); };
    for (PlatformMove& move : list_) {
        shift(move.start.rect);
    }
    for (PlatformPath& path : paths_) {
        shift(path.start.rect);
        shift(path.bounds);
    }
    is_indexed_ = false;
}

void PlatformMoves::transfer(SnapshotStream& stream) {
    stream(list_, paths_, path_by_slot_);
    is_indexed_ = is_indexed_ && !stream.is_reading();
}

} // namespace scree::detail
