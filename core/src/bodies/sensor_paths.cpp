#include "bodies/sensor_paths.hpp"

#include "base/reserve.hpp"

#include <algorithm>

namespace scree::detail {

void SensorPaths::reserve(std::uint64_t id) {
    starts_.reserve(std::size_t{slot_of(id)} + 1);
    grow_to_hold(strokes_, slot_of(id));
}

void SensorPaths::note(std::uint64_t id, Point from, Point to) {
    Strokes& strokes = strokes_[slot_of(id)];
    if (starts_.find(id) == nullptr) {
        starts_.note(id, from);
        strokes = {};
    }
    for (const Direction way : directions) {
        Stroke& stroke = strokes[static_cast<std::size_t>(way)];
        const std::int64_t gain =
            std::max<std::int64_t>(along(offset_between(from, to), way), -stroke.held);
        stroke = {saturate(stroke.held + gain),
                  saturate(stroke.drawn_back - std::min<std::int64_t>(gain, 0))};
    }
}

void SensorPaths::save(ByteWriter& out, const std::vector<std::uint64_t>& sensors) const {
    starts_.save(out, sensors);
    for (const std::uint64_t id : sensors) {
        if (starts_.find(id) != nullptr) {
            out(strokes_[slot_of(id)]);
        }
    }
}

Status SensorPaths::load(ByteReader& in, std::span<const std::uint64_t> sensors, std::size_t slots,
                         PredicateRef<std::uint64_t> is_body) {
    SCREE_TRY(starts_.load(in, slots, is_body));
    const auto is_possible = [](Stroke stroke) {
        return std::min(stroke.held, stroke.drawn_back) >= 0;
    };
    for (const std::uint64_t id : sensors) {
        if (in.version() >= 5 && starts_.find(id) != nullptr) {
            in(strokes_[slot_of(id)]);
            SCREE_TRY(in.expect(std::ranges::all_of(strokes_[slot_of(id)], is_possible),
                                "a body has made an impossible move"));
        }
    }
    return {};
}

} // namespace scree::detail
