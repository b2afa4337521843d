#include "item_checks.hpp"

#include <algorithm>

namespace bench {

std::size_t time_frames(Run& run, scenes::Scene& scene, int frames) {
    const std::size_t before = scene.world().item_count();
    std::size_t added = 0;
    std::size_t ended = 0;
    run.time(frames, [&] {
        scene.advance();
        added += scene.spawned().size();
        ended += scene.world().item_events().size();
    });
    expect(before + added == scene.world().item_count() + ended, "every item is accounted for");
    return ended;
}

std::vector<scree::ItemState> items_of(const scree::World& world) {
    std::vector<scree::ItemId> ids;
    world.for_each_item_batch(scenes::map_box(world.tiles()), [&](const scree::ItemBatch& batch) {
        for (std::size_t i = 0; i < batch.ids.size(); ++i) {
            const auto index = static_cast<std::size_t>(batch.user_data[i]);
            ids.resize(std::max(ids.size(), index + 1));
            ids[index] = batch.ids[i];
        }
    });
    std::vector<scree::ItemState> items;
    items.reserve(world.item_count());
    for (const scree::ItemId id : ids) {
        if (id) {
            items.push_back(world.item(id).value());
        }
    }
    expect(items.size() == world.item_count(), "every item is in the cave");
    return items;
}

} // namespace bench
