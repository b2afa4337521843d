#include "bodies/body_events.hpp"

#include <algorithm>
#include <tuple>

namespace scree::detail {

void BodyEvents::sample(const BodyStore& store) {
    events_.clear();
    sampled_.clear();
    const auto meet = [&](const IndexedBox& actor, const IndexedBox& sensor) {
        if ((store.registry[sensor.id].collides_with & actor.layers) != 0) {
            sampled_.push_back({actor.id, sensor.id});
        }
        return true;
    };
    // Whichever are fewer look for the others.
    if (store.sensors().size() <= store.actors().size()) {
        store.sensors().for_each([&](const IndexedBox& sensor) {
            store.actors().visit(sensor.rect, every_box,
                                 [&](const IndexedBox& actor) { return meet(actor, sensor); });
        });
    } else {
        store.actors().for_each([&](const IndexedBox& actor) {
            store.sensors().visit(actor.rect, every_box,
                                  [&](const IndexedBox& sensor) { return meet(actor, sensor); });
        });
    }
    std::sort(sampled_.begin(), sampled_.end());
    reserve_for(events_, sampled_.size() + sensed.size() + store.crushed.size());
    reserve_for(sensed, sampled_.size());
}

void BodyEvents::publish(BodyStore& store) {
    const auto raise = [&](BodyEvent::Type type, std::uint64_t body, std::uint64_t other) {
        events_.push_back({type, BodyId::from_bits(body), BodyId::from_bits(other)});
    };
    const auto raise_missing = [&](BodyEvent::Type type, const std::vector<SensedPair>& pairs,
                                   const std::vector<SensedPair>& others) {
        for (const SensedPair& pair : pairs) {
            if (!std::binary_search(others.begin(), others.end(), pair)) {
                raise(type, pair.actor, pair.sensor);
            }
        }
    };
    raise_missing(BodyEvent::Type::entered, sampled_, sensed);
    raise_missing(BodyEvent::Type::exited, sensed, sampled_);
    sensed.assign(sampled_.begin(), sampled_.end());

    std::erase_if(store.crushed, [&](std::uint64_t id) {
        if (!store.registry.contains(id)) {
            return true;
        }
        Body& actor = store.registry[id];
        const bool still = actor.type() == BodyType::actor && store.is_crushed(actor);
        if (still || actor.just_crushed) {
            raise(BodyEvent::Type::crushed, id, actor.crusher);
        }
        actor.just_crushed = false;
        actor.crusher = still ? actor.crusher : 0;
        return !still;
    });
    std::sort(events_.begin(), events_.end(), [](const BodyEvent& a, const BodyEvent& b) {
        return std::tie(a.body, a.other, a.type) < std::tie(b.body, b.other, b.type);
    });
    ++store.frame;
}

} // namespace scree::detail
