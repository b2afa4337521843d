#include "bodies/crossings.hpp"

#include "base/reserve.hpp"
#include "collision/time_of_impact.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

bool passes_over(const Rect& box, Offset motion, const Rect& other) {
    return box.overlaps(other) ||
           time_of_impact(Obstacle::of_body(other, 0, ObstacleShape::box), box, motion).is_hit();
}

void sort_pairs(std::vector<SensedPair>& pairs) {
    std::sort(pairs.begin(), pairs.end());
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

} // namespace

void save_pairs(ByteWriter& out, std::span<const SensedPair> pairs) {
    out.count(pairs.size());
    for (const SensedPair& pair : pairs) {
        out(pair.actor, pair.sensor);
    }
}

Status load_pairs(ByteReader& in, std::vector<SensedPair>& pairs) {
    pairs.resize(in.count(sizeof(SensedPair), no_index));
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        in(pairs[index].actor, pairs[index].sensor);
        SCREE_TRY(in.expect(index == 0 || pairs[index - 1] < pairs[index],
                            "the sensor overlaps are out of order"));
    }
    return in.status();
}

void Crossings::reserve(std::size_t actors) {
    const std::size_t room = sensors_.size() == 0 ? 0 : sensors_.size() + 4 * actors;
    if (pairs_.size() + room > pairs_.capacity()) {
        sort();
        reserve_for(pairs_, 2 * (pairs_.size() + room));
    }
}

SCREE_NOINLINE void Crossings::note_actor(const Body& actor, const Rect& from, Offset motion) {
    sensors_.visit(from.swept(motion), actor.layers, [&](const IndexedBox& sensor) {
        // The earlier pieces of this move are at the end of the list.
        const auto last = std::find_if(pairs_.rbegin(), pairs_.rend(), [&](const SensedPair& pair) {
            return pair.actor != actor.id || pair.sensor == sensor.id;
        });
        if ((last == pairs_.rend() || last->actor != actor.id) &&
            passes_over(from, motion, sensor.rect)) {
            pairs_.push_back({actor.id, sensor.id});
        }
        return true;
    });
}

void Crossings::note_sensor(const Body& sensor, Offset motion, const BoxIndex& actors) {
    reserve(actors.size());
    actors.visit(sensor.rect.swept(motion), sensor.collides_with, [&](const IndexedBox& actor) {
        if (passes_over(sensor.rect, motion, actor.rect)) {
            pairs_.push_back({actor.id, sensor.id});
        }
        return true;
    });
}

std::span<const SensedPair> Crossings::sort() {
    sort_pairs(pairs_);
    return pairs_;
}

void Crossings::save(ByteWriter& out) const {
    std::vector<SensedPair> sorted = pairs_;
    sort_pairs(sorted);
    save_pairs(out, sorted);
}

} // namespace scree::detail
