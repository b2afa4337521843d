#include "items/step/medium_sort.hpp"

#include "items/materials/media.hpp"

namespace scree::detail {

void sort_by_medium(ItemStore& store, const TileLayer& tiles, SlotList& scratch) {
    scratch.clear();
    for (const std::uint32_t index : store.flying().kinds()) {
        const auto kind_index = static_cast<KindIndex>(index);
        const Kind& kind = store.kinds()[kind_index];
        const bool has_media = (tiles.materials().medium_layers() & kind.def.layers) != 0;
        if (!has_media && !store.flying().has_immersed(kind_index)) {
            continue;
        }
        const Media media(tiles, kind);
        const Point to_center = kind.center_of({0, 0});
        const TileJob job = tiles.job();
        store.for_each_flight_page(kind_index, [&](FlightPage& page, std::uint32_t count, bool) {
            // In a cell of this tag an item is surely in its place, unless it may be at a surface.
            const MaterialIndex medium = page.immersion.medium;
            const auto tag = static_cast<std::uint8_t>(medium == no_material ? 0 : medium);
            const bool is_sure =
                tiles.materials().medium_of(Tile{}.with_tag(tag), kind.def.layers) == medium &&
                !page.immersion.is_afloat && !media.floats_in(medium);
            LaneBits doubtful;
            store.kernels().find_other_tags(job, page.lanes, count, to_center.x, to_center.y,
                                            is_sure ? tag : -1, doubtful);
            LaneList list;
            for (const std::uint8_t lane : lanes_in(doubtful, count, list)) {
                if (media.immersion_at(kind.center_of(page.corner(lane)), page.velocity(lane)) !=
                    page.immersion) {
                    scratch.add(page.slot(lane), kind_index);
                }
            }
        });
    }
    store.change_each(scratch.slots, [&](std::uint32_t slot) {
        const ItemView item = store.view(slot);
        store.immerse(slot,
                      Media(tiles, store.kind_of(slot)).immersion_at(item.center, item.velocity));
    });
}

} // namespace scree::detail
