// The last step's events as batches of packed columns, so that no script loops over them.

#include "native.hpp"

#include <map>
#include <unordered_set>

namespace scree::godot {
namespace {

/// Gives `describe(key, rows)` for each key, in the order of the keys.
template <class Event>
std::vector<Dictionary> batches_of(std::span<const Event> events, auto key_of, auto describe) {
    std::map<decltype(key_of(events[0])), std::vector<const Event*>> groups;
    for (const Event& event : events) {
        groups[key_of(event)].push_back(&event);
    }
    std::vector<Dictionary> batches(groups.size());
    auto batch = batches.begin();
    for (const auto& [key, rows] : groups) {
        describe(*batch++, key, rows);
    }
    return batches;
}

template <class Event, class Value>
void put_column(const Dictionary& batch, const Name& name, const std::vector<const Event*>& rows,
                Value Event::*field) {
    Variant column = Variant::empty(array_type<Value>());
    std::ranges::transform(rows, resized<Value>(column, rows.size()).begin(),
                           [&](const Event* event) { return event->*field; });
    batch.set(Variant(name), std::move(column));
}

std::vector<Dictionary> item_events(World& world) {
    const auto key_of = [](const ItemEvent& event) {
        return std::tuple(event.kind, event.type, event.magnet);
    };
    const auto describe = [](const Dictionary& batch, const auto& key, const auto& rows) {
        put(batch, SCREE_NAME("kind"), std::get<0>(key));
        put(batch, SCREE_NAME("type"), std::get<1>(key));
        put(batch, SCREE_NAME("types"),
            std::vector(rows.size(), static_cast<int>(std::get<1>(key))));
        put(batch, SCREE_NAME("magnet"), std::get<2>(key));
        put_column(batch, SCREE_NAME("ids"), rows, &ItemEvent::item);
        put_column(batch, SCREE_NAME("user_data"), rows, &ItemEvent::user_data);
        put_column(batch, SCREE_NAME("centers"), rows, &ItemEvent::center);
    };
    return batches_of(world.item_events(), key_of, describe);
}

std::vector<Dictionary> item_hits(World& world) {
    const auto describe = [](const Dictionary& batch, ItemKindId kind, const auto& rows) {
        put(batch, SCREE_NAME("kind"), kind);
        put_column(batch, SCREE_NAME("ids"), rows, &ItemHit::item);
        put_column(batch, SCREE_NAME("user_data"), rows, &ItemHit::user_data);
        put_column(batch, SCREE_NAME("centers"), rows, &ItemHit::center);
        put_column(batch, SCREE_NAME("velocities"), rows, &ItemHit::velocity);
        put_column(batch, SCREE_NAME("normals"), rows, &ItemHit::normal);
        put_column(batch, SCREE_NAME("bodies"), rows, &ItemHit::body);
        put_column(batch, SCREE_NAME("body_user_data"), rows, &ItemHit::body_user_data);
        std::vector<std::int32_t> cells;
        for (const ItemHit* hit : rows) {
            cells.insert(cells.end(), {hit->cell.column, hit->cell.row});
        }
        put(batch, SCREE_NAME("cells"), cells);
    };
    const auto key_of = [](const ItemHit& hit) { return hit.kind; };
    return batches_of(world.item_hits(), key_of, describe);
}

/// `kind` is 0 for plain actors and for bodies that are gone. A sensor's entries precede its exits.
std::vector<Dictionary> body_events(World& world) {
    const auto key_of = [&](const BodyEvent& event) {
        return std::tuple(event.type == BodyEvent::Type::crushed ? BodyId{} : event.other,
                          event.type, world.agent(event.body).value_or(AgentState{}).kind);
    };
    const auto describe = [](const Dictionary& batch, const auto& key, const auto& rows) {
        put(batch, SCREE_NAME("sensor"), std::get<0>(key));
        put(batch, SCREE_NAME("type"), std::get<1>(key));
        put(batch, SCREE_NAME("kind"), std::get<2>(key));
        put_column(batch, SCREE_NAME("ids"), rows, &BodyEvent::body);
    };
    return batches_of(world.body_events(), key_of, describe);
}

/// Keeps an area's list of the agents inside.
std::vector<BodyId> without(Native&, std::span<const BodyId> ids, std::span<const BodyId> gone) {
    const std::unordered_set<BodyId> is_gone(gone.begin(), gone.end());
    std::vector<BodyId> rest(ids.begin(), ids.end());
    std::erase_if(rest, [&](BodyId id) { return is_gone.contains(id); });
    return rest;
}

} // namespace

void add_events(Methods& methods) {
    methods.add("item_events", item_events);
    methods.add("item_hits", item_hits);
    methods.add("body_events", body_events);
    methods.add("without", without);
}

} // namespace scree::godot
