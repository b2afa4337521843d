#include "items/step/medium_sort.hpp"

#include "items/rules/media.hpp"
#include "items/rules/resting.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

/// Flags at least the items of a page that belong in another.
void find_doubtful(const Kernels& kernels, const TileLayer& tiles, const TileJob& job,
                   const Kind& kind, const FlightPage& page, std::uint32_t count,
                   LaneBits& flagged) {
    // In a cell of this tag an item is surely in its place, unless it may be at a surface.
    const MaterialIndex medium = page.immersion.medium;
    const auto tag = static_cast<std::uint8_t>(medium == no_material ? 0 : medium);
    const bool is_sure =
        tiles.materials().medium_of(Tile{}.with_tag(tag), kind.def.layers) == medium &&
        !page.immersion.is_afloat && !Media(tiles, kind).floats_in(medium);
    const Point center = kind.center_of({0, 0});
    if (const OccupancyBitmap& others = tiles.effects().media();
        is_sure && tag == 0 && others.is_allocated()) {
        kernels.find_marked(job, page.lanes, count, center.x, center.y, others.origin(), flagged);
    } else {
        kernels.find_other_tags(job, page.lanes, count, center.x, center.y, is_sure ? tag : -1,
                                flagged);
    }
}

} // namespace

template <std::predicate<KindIndex> Accept>
void MediumSort::find_changes(const ItemStore& store, const TileLayer& tiles, Accept accept) {
    const FlyingItems& flying = store.flying();
    const TileJob job = tiles.job();
    changes_.clear();
    for (const std::uint32_t member : flying.kinds()) {
        const auto index = static_cast<KindIndex>(member);
        const Kind& kind = store.kinds()[index];
        if (!accept(index)) {
            continue;
        }
        const Media media(tiles, kind);
        flying.for_each_page(index, [&](std::uint32_t first, std::uint32_t count, bool) {
            const FlightPage& page = flying.page_at(first);
            flying.prefetch_below(first, false);
            LaneBits doubtful{};
            find_doubtful(store.kernels(), tiles, job, kind, page, count, doubtful);
            LaneList list;
            const std::span<const std::uint8_t> lanes = lanes_in(doubtful, count, list);
            for (std::size_t left = lanes.size(); left-- > 0;) {
                const std::uint32_t lane = lanes[left];
                if (const Immersion immersion =
                        media.immersion_at(kind.center_of(page.corner(lane)), page.velocity(lane));
                    immersion != page.immersion) {
                    changes_.push_back({first + lane, immersion});
                }
            }
        });
    }
}

void MediumSort::damp_crossings(ItemStore& store, const CollisionWorld& world, double seconds,
                                SlotList& slept) {
    slept.clear();
    const TileLayer& tiles = world.tiles();
    find_changes(store, tiles, [&](KindIndex kind) {
        return seconds > 0 && Media(tiles, store.kinds()[kind]).may_oppose() && tiles.has_tags();
    });
    for (const auto& [location, immersion] : changes_) {
        const FlightPage& page = store.flying().page_at(location);
        const Kind& kind = store.kinds()[page.kind];
        const Vec2 velocity = page.velocity(location % flight_lanes);
        const double speed = to_double(velocity.length());
        if (speed == 0 || immersion.medium == page.immersion.medium) {
            continue;
        }
        const Media media(tiles, kind);
        const Normal way{to_double(velocity.x) / speed, to_double(velocity.y) / speed};
        const double before = media.kind_in(page.immersion).pull().dot(way);
        const double after = media.kind_in(immersion).pull().dot(way);
        if (before <= 0 || after >= 0) {
            continue;
        }
        const double gained = (before - after) * seconds;
        const Rect box = Rect::at(page.corner(location % flight_lanes), kind.size);
        const std::optional<Rect> place =
            speed <= 2 * gained
                ? find_rest(world, kind, box,
                            rest_search_reach(world.lattice(), speed + gained, seconds))
                : std::nullopt;
        if (place) {
            slept.add(page.slot(location % flight_lanes), page.kind);
            store.put_to_sleep(slept.slots.back(), kind.center_of(place->corner()));
        } else {
            store.set_motion(location, box.corner(),
                             velocity * static_cast<float>(std::max(1 - gained / speed, 0.0)));
        }
    }
}

void MediumSort::run(ItemStore& store, const TileLayer& tiles) {
    const FlyingItems& flying = store.flying();
    find_changes(store, tiles, [&](KindIndex kind) {
        return (tiles.materials().medium_layers() & store.kinds()[kind].def.layers) != 0 ||
               flying.has_immersed(kind);
    });
    const auto location_in = [&](std::size_t at) {
        return changes_[std::min(at, changes_.size() - 1)].location;
    };
    for (std::size_t at = 0; at < changes_.size(); ++at) {
        flying.prefetch_item(location_in(at + 8));
        const std::uint32_t soon = location_in(at + 4);
        store.prefetch_record(flying.page_at(soon).slot(soon % flight_lanes));
        store.immerse(changes_[at].location, changes_[at].immersion);
    }
}

} // namespace scree::detail
