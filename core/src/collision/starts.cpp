#include "collision/starts.hpp"

#include "base/reserve.hpp"

#include <iterator>

namespace scree::detail {

void Starts::look_up(std::span<const std::int32_t> ids, std::int32_t* xs, std::int32_t* ys) const {
    const std::uint32_t* const places = places_.data();
    const std::span list(list_.data(), count_);
    for (std::size_t at = 0; at < ids.size(); ++at) {
        const std::uint32_t slot = slot_of(static_cast<std::uint32_t>(ids[at]));
        if (const std::uint32_t place = places[slot];
            place < list.size() && slot_of(list[place].id) == slot) {
            xs[at] = list[place].corner.x;
            ys[at] = list[place].corner.y;
        }
    }
}

void Starts::reserve(std::size_t slots) {
    if (slots > places_.size()) {
        grow_to_hold(list_, slots - 1);
        grow_to_hold(places_, slots - 1);
    }
}

void Starts::forget(std::uint64_t id) {
    if (find(id) != nullptr) {
        const std::uint32_t place = places_[slot_of(id)];
        list_[place] = list_[--count_];
        places_[slot_of(list_[place].id)] = place;
    }
}

void Starts::scroll(Offset by) {
    for (Start& start : std::span(list_).first(count_)) {
        start.corner = Rect::at(start.corner, {0, 0}).moved_far(by).corner();
    }
}

void Starts::save(ByteWriter& out, PredicateRef<Start> is_saved) const {
    std::vector<Start> sorted;
    std::copy_if(list_.data(), list_.data() + count_, std::back_inserter(sorted), is_saved);
    std::ranges::sort(sorted, {}, &Start::id);
    out.count(sorted.size());
    for (const Start& start : sorted) {
        out(start.id, start.corner);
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

void Starts::transfer(SnapshotStream& stream) {
    reserve(stream.kept(places_.size()));
    stream.array(list_.data(), stream.kept(count_));
    stream(count_);
    for (std::size_t place = 0; stream.is_reading() && place < count_; ++place) {
        places_[slot_of(list_[place].id)] = static_cast<std::uint32_t>(place);
    }
}

} // namespace scree::detail
