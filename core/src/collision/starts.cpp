#include "collision/starts.hpp"

#include "base/reserve.hpp"

namespace scree::detail {

void Starts::look_up(std::span<const std::int32_t> ids, std::int32_t* xs, std::int32_t* ys) const {
    const Start* const starts = starts_.data();
    const std::uint32_t frame = frame_;
    for (std::size_t at = 0; at < ids.size(); ++at) {
        if (const Start& start = starts[slot_of(static_cast<std::uint32_t>(ids[at]))];
            start.frame == frame) {
            xs[at] = start.corner.x;
            ys[at] = start.corner.y;
        }
    }
}

void Starts::reserve(std::size_t slots) {
    if (slots > starts_.size()) {
        grow_to_hold(starts_, slots - 1);
    }
}

void Starts::forget(std::uint64_t id) {
    if (find(id) != nullptr) {
        starts_[slot_of(id)] = {};
    }
}

void Starts::clear() {
    if (++frame_ == 0) {
        std::ranges::fill(starts_, Start{});
        frame_ = 1;
    }
}

void Starts::scroll(Offset by) {
    for (Start& start : starts_) {
        start.corner = Rect::at(start.corner, {0, 0}).moved_far(by).corner();
    }
}

void Starts::save(ByteWriter& out, std::vector<std::uint64_t> ids) const {
    std::erase_if(ids, [this](std::uint64_t id) { return id == 0 || find(id) == nullptr; });
    std::ranges::sort(ids);
    out.count(ids.size());
    for (const std::uint64_t id : ids) {
        out(id, *find(id));
    }
}

Status Starts::load(ByteReader& in, std::size_t slots, PredicateRef<std::uint64_t> is_body) {
    constexpr std::size_t saved_size = 16;
    for (std::uint32_t left = in.count(saved_size, slots); left > 0; --left) {
        const auto id = in.get<std::uint64_t>();
        const auto corner = in.get<Point>();
        SCREE_TRY(in.expect(is_body(id) && corner == Point{saturate(corner.x), saturate(corner.y)},
                            "a body has made an impossible move"));
        reserve(slots);
        note(id, corner);
    }
    return in.status();
}

} // namespace scree::detail
