#include "bodies/body_events.hpp"

#include <algorithm>
#include <tuple>

namespace scree::detail {

void BodyEvents::sample(BodyStore& store, std::size_t agent_events) {
    sampled_.clear();
    const auto meet = [&](const IndexedBox& actor, const IndexedBox& sensor) {
        if ((store[sensor.id].collides_with & actor.layers) != 0) {
            sampled_.push_back({actor.id, sensor.id});
        }
        return true;
    };
    const BoxIndex& actors = store.world().actors();
    const BoxIndex& sensors = store.world().sensors();
    // Whichever are fewer look for the others.
    if (sensors.size() <= actors.size()) {
        sensors.for_each([&](const IndexedBox& sensor) {
            actors.visit(sensor.rect, store[sensor.id].collides_with,
                         [&](const IndexedBox& actor) { return meet(actor, sensor); });
        });
    } else {
        actors.for_each([&](const IndexedBox& actor) {
            sensors.visit(actor.rect, every_box,
                          [&](const IndexedBox& sensor) { return meet(actor, sensor); });
        });
    }
    const BoxGrid& agents = store.world().agents().grid();
    store.world().agents().for_each_near(
        sensors, 0,
        [&](std::uint32_t index, const IndexedBox& sensor) {
            if ((store[sensor.id].collides_with & agents.shape_of(index).layers) != 0) {
                sampled_.push_back({agents.id_of(index), sensor.id});
            }
        },
        [&](const IndexedBox& sensor) { return store[sensor.id].collides_with; });
    std::sort(sampled_.begin(), sampled_.end());
    store.crossings().list(store.slots(), store.world(), crossed_);
    reserve_for(events_, agent_events + sampled_.size() + sensed_.size() + store.crushed_count() +
                             2 * crossed_.size());
    reserve_for(sensed_, sampled_.size());
}

void BodyEvents::publish(BodyStore& store, std::span<const BodyEvent> of_agents) {
    events_.assign(of_agents.begin(), of_agents.end());
    const auto raise = [&](BodyEvent::Type type, std::uint64_t body, std::uint64_t other) {
        events_.push_back({type, BodyId::from_bits(body), BodyId::from_bits(other)});
    };
    const auto raise_missing = [&](BodyEvent::Type type, const std::vector<SensedPair>& pairs,
                                   const std::vector<SensedPair>& others) {
        auto other = others.begin();
        for (const SensedPair& pair : pairs) {
            other = std::find_if(other, others.end(),
                                 [&](const SensedPair& next) { return next >= pair; });
            if (other == others.end() || *other != pair) {
                raise(type, pair.actor, pair.sensor);
            }
        }
    };
    raise_missing(BodyEvent::Type::entered, sampled_, sensed_);
    raise_missing(BodyEvent::Type::exited, sensed_, sampled_);
    for (const SensedPair& pair : crossed_) {
        if (!std::ranges::binary_search(sensed_, pair) &&
            !std::ranges::binary_search(sampled_, pair)) {
            raise(BodyEvent::Type::entered, pair.actor, pair.sensor);
            raise(BodyEvent::Type::exited, pair.actor, pair.sensor);
        }
    }
    sensed_.assign(sampled_.begin(), sampled_.end());

    store.end_frame(
        [&](const Body& actor) { raise(BodyEvent::Type::crushed, actor.id, actor.crusher); });
    std::sort(events_.begin(), events_.end(), [](const BodyEvent& a, const BodyEvent& b) {
        return std::tie(a.body, a.other, a.type) < std::tie(b.body, b.other, b.type);
    });
}

} // namespace scree::detail
