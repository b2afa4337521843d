#include "items/step/medium_sort.hpp"

#include "items/materials/media.hpp"

namespace scree::detail {

void sort_by_medium(ItemStore& store, const TileLayer& tiles, const StaleRuns& changed,
                    SlotList& scratch) {
    scratch.clear();
    for (const std::uint32_t index : store.flying().kinds()) {
        const auto kind_index = static_cast<KindIndex>(index);
        const Kind& kind = store.kinds()[kind_index];
        const bool has_media = (tiles.materials().medium_layers() & kind.def.layers) != 0;
        if (!changed.any() && !(has_media && store.flying().has_newcomers(kind_index))) {
            continue;
        }
        const Media media(tiles, kind);
        store.for_each_flight_page(kind_index, [&](FlightPage& page, std::uint32_t count) {
            if (!has_media && page.gait.medium == no_material) {
                return;
            }
            changed.mark(page, count);
            // A newcomer has this bit set too.
            page.recheck.for_each(count, [&](std::uint32_t lane) {
                if (media.at(kind.center_of(page.corner(lane))) != page.gait.medium) {
                    scratch.add(page.slot(lane), kind_index);
                }
            });
        });
    }
    store.change_each(scratch.slots, [&](std::uint32_t slot) {
        store.change_gait(
            slot, {.medium = Media(tiles, store.kind_of(slot)).at(store.view(slot).center)});
    });
    store.forget_newcomers();
}

} // namespace scree::detail
