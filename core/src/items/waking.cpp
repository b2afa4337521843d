#include "items/waking.hpp"

#include "base/hints.hpp"
#include "collision/support.hpp"
#include "items/rules/creep.hpp"
#include "items/rules/resting.hpp"

#include <array>
#include <utility>

namespace scree::detail {
namespace {

/// In a RestCache: the item reaches into cells of another tag, whose current may take it along.
constexpr MaterialIndex several_tags = no_material + 2;

bool has_one_tag(const TileLayer& tiles, const Rect& area, std::uint8_t tag) {
    bool is_so = true;
    tiles.grid().for_each_run(tiles.lattice().map_cells_of(tiles.lattice().cells_of(area)),
                              [&](CellRect, Tile tile) { is_so = is_so && tile.tag() == tag; });
    return is_so;
}

/// The tag around a sleeper. It is `no_material` where more than the direction of a pull may decide
/// whether it rests: with its center at the very edge of a tag, and near a belt.
SCREE_NOINLINE MaterialIndex tag_at(const TileLayer& tiles, const Kind& kind, Point center) {
    const Lattice& lattice = tiles.lattice();
    const std::uint8_t tag = tiles.tile_at(lattice.cell_at(center)).tag();
    const Rect box = kind.box_at(center);
    bool is_near_belt = false;
    if (tiles.materials().fastest_belt() > 0) {
        tiles.grid().for_each_run(
            lattice.map_cells_of(lattice.cells_of(box.grown(rest_reach, rest_reach))),
            [&](CellRect, Tile tile) {
                is_near_belt = is_near_belt || tiles.materials()[tile.tag()].surface_speed != 0;
            });
    }
    if (is_near_belt ||
        !has_one_tag(tiles, Rect::at(center, {1, 1}).grown(rest_reach, rest_reach), tag)) {
        return no_material;
    }
    return has_one_tag(tiles, box, tag) ? tag : several_tags;
}

/// What a new gravity or new media do to the pull on each kind, in the cells of each tag.
class PullChange {
public:
    PullChange(const Kinds& kinds, const Materials& before, const Materials& after, Vec2 gravity)
        : kinds_(&kinds), before_(&before), after_(&after), gravity_(gravity) {}

    /// The sectors in which a sleeper must rest to be sure to sleep on. None if its pull keeps its
    /// direction, or ends.
    [[nodiscard]] Sectors needed(KindIndex kind, MaterialIndex tag) {
        const std::uint32_t key = kind * (several_tags + 1U) + tag;
        Entry& entry = memo_[key % memo_.size()];
        if (entry.key != key) [[unlikely]] {
            entry = {key, work_out(kind, tag)};
        }
        return entry.sectors;
    }

private:
    [[nodiscard]] SCREE_NOINLINE Sectors work_out(KindIndex index, MaterialIndex tag) const {
        if (tag == no_material) {
            return ~Sectors{0};
        }
        if (tag == several_tags) {
            Sectors sectors = 0;
            bool has_plain = false; // The tags that are no medium are all alike.
            for (MaterialIndex each = 0; each < no_material; ++each) {
                const auto number = static_cast<std::uint8_t>(each);
                if (before_->role(number).is_medium || after_->role(number).is_medium ||
                    !std::exchange(has_plain, true)) {
                    sectors |= sector_in(index, each, after_->is_current(each));
                }
            }
            return sectors;
        }
        return sector_in(index, tag, false);
    }

    /// Of the new pull, if that has turned or is `always` wanted.
    [[nodiscard]] Sectors sector_in(KindIndex index, MaterialIndex tag, bool always) const {
        const auto pull = [&](const Materials& materials, Vec2 gravity) {
            Kind kind = (*kinds_)[index];
            kind.set_gravity(gravity);
            const Tile tile = Tile{}.with_tag(static_cast<std::uint8_t>(tag));
            return materials.medium_of(tile, kind.def.layers) == no_material
                       ? kind.down
                       : kind.in_medium(materials[tag]).down;
        };
        const Normal from = pull(*before_, kinds_->gravity());
        const Normal to = pull(*after_, gravity_);
        return (to.x == from.x && to.y == from.y && !always) || (to.x == 0 && to.y == 0)
                   ? 0
                   : sector_of(to);
    }

    struct Entry {
        std::uint32_t key = no_index;
        Sectors sectors = 0;
    };

    const Kinds* kinds_;
    const Materials* before_;
    const Materials* after_;
    Vec2 gravity_;
    std::array<Entry, 1024> memo_{};
};

/// Lists the sleepers around `area` whose pull turns to where they are not known to rest.
SCREE_FLATTEN void add_turned(ItemStore& store, const TileLayer& tiles, const Rect& area,
                              const Materials& materials, Vec2 gravity, SlotList& found) {
    PullChange change(store.kinds(), tiles.materials(), materials, gravity);
    const auto note = [&](const Sleeper& sleeper, RestCache& cache) {
        if (cache.tag == RestCache::unknown) [[unlikely]] {
            cache.tag = store.stalls().has_stalled(sleeper.slot)
                            ? no_material
                            : tag_at(tiles, store.kinds()[sleeper.kind], sleeper.center);
        }
        if ((change.needed(sleeper.kind, cache.tag) & ~cache.sectors) != 0 &&
            area.contains(Rect::at(sleeper.center, {1, 1}))) {
            found.add(sleeper.slot, sleeper.kind);
        }
    };
    store.sleeper_bins().for_each_with_cache(area, note);
    store.sleeping().riders().for_each_near(
        area, [](const Riders::Group&) { return true; },
        [&](const Sleeper& sleeper) {
            RestCache none;
            note(sleeper, none);
        });
}

/// How far from `area` a change there can matter to a sleeper.
Rect surroundings(const ItemStore& store, const Rect& area, bool has_stalled) {
    const Point range = has_stalled ? stall_range(store.lattice()) : Point{};
    return area.grown(rest_reach + range.x, rest_reach + range.y);
}

/// Lists the sleepers around `area` that are in or against a tile with that tag.
void add_near_tag(ItemStore& store, const TileLayer& tiles, const Rect& area, std::uint8_t tag,
                  SlotList& found) {
    const Lattice& lattice = tiles.lattice();
    store.sleeper_bins().reset_caches(area);
    store.sleeping().for_each_near(area, [&](const Sleeper& sleeper) {
        const Rect near = surroundings(store, store.kinds()[sleeper.kind].box_at(sleeper.center),
                                       store.stalls().has_stalled(sleeper.slot));
        bool is_near = false;
        tiles.grid().for_each_run(
            lattice.map_cells_of(lattice.cells_of(near)),
            [&](CellRect, Tile tile) { is_near = is_near || tile.tag() == tag; });
        if (is_near) {
            found.add(sleeper.slot, sleeper.kind);
        }
    });
}

/// Whether a sleeper can tell two materials apart only by their pull.
bool differ_only_in_pull(MaterialDef a, const MaterialDef& b) {
    a.bounce = b.bounce;
    a.density = b.density;
    a.drag = b.drag;
    a.flow = b.flow;
    return a == b;
}

/// Whether a platform's move pushes a resting item, or may lift it by rule 5 of support.hpp.
bool is_moved_by(const PlatformMove& move, const Kind& kind, const Rect& box) {
    if (move.motion.is_zero() || !move.is_on(kind.platforms())) {
        return false;
    }
    const std::optional<Direction> down = down_of(kind.down.x, kind.down.y);
    const Rect end = move.start.rect.moved(move.motion);
    return !push_by(move.start, move.motion, box, down).is_zero() ||
           (down && move.start.stops(*down) && box.gap_to(move.start.rect, *down) >= 0 &&
            box.gap_to(end, *down) < 0 && box.shared_width(end, *down) > 0);
}

} // namespace

Disturbance find_disturbed(ItemStore& store, const CollisionWorld& world,
                           const TerrainChange& change, SlotList& found) {
    found.clear();
    if (store.sleeping().size() == 0) {
        return {change, {}};
    }
    PlatformMove first{}; // Of a moving platform, since the last step.
    if (!change.move.motion.is_zero()) {
        const PlatformPath* const path = world.platform_moves().path_of(change.move.start.body);
        first = path != nullptr ? world.platform_moves().list()[path->first] : change.move;
    }
    const Rect& start = first.start.rect;
    for (const Rect& area : {change.vacated, change.entered}) {
        if (area.is_empty()) {
            continue;
        }
        const Rect centers =
            store.kinds().centers_near(surroundings(store, area, store.stalls().is_in_use()));
        store.sleeper_bins().reset_caches(centers);
        store.sleeping().for_each_near(
            centers,
            [&](const Riders::Group& group) { return !are_level(group.box, start, group.sides); },
            [&](const Sleeper& sleeper) {
                const Kind& kind = store.kinds()[sleeper.kind];
                if (const Rect box = kind.box_at(sleeper.center);
                    box.overlaps(
                        surroundings(store, area, store.stalls().has_stalled(sleeper.slot))) &&
                    !level_side(first, kind, box)) {
                    found.add(sleeper.slot, sleeper.kind);
                }
            });
    }
    store.reserve_drops(found.slots.size(), found.kinds);
    return {change, found.slots};
}

Disturbance find_disturbed_by_material(ItemStore& store, const CollisionWorld& world,
                                       std::uint8_t tag, const Materials& materials,
                                       SlotList& found) {
    const TileLayer& tiles = world.tiles();
    const bool turns_pulls = differ_only_in_pull(tiles.materials()[tag], materials[tag]);
    found.clear();
    if (const Rect cells = tiles.cells_tagged(tag); !cells.is_empty()) {
        // What lies outside the map has tag 0 too.
        const Rect area =
            tag == 0 ? everywhere
                     : store.kinds().centers_near(world.lattice().area_of(cells.grown(1, 1)));
        turns_pulls ? add_turned(store, tiles, area, materials, store.kinds().gravity(), found)
                    : add_near_tag(store, tiles, area, tag, found);
    }
    store.reserve_drops(found.slots.size(), found.kinds);
    return {.change = {}, .sleepers = found.slots, .turns_pulls = turns_pulls};
}

Disturbance find_disturbed_by_gravity(ItemStore& store, const CollisionWorld& world, Vec2 gravity,
                                      SlotList& found) {
    found.clear();
    // The step carries sleepers under its own gravity, and awake items under that of each move.
    for (const PlatformPath& path : world.platform_moves().paths()) {
        if (!path.has_moved) {
            continue;
        }
        store.sleeping().for_each_near(
            store.kinds().centers_near(path.bounds), [&](const Sleeper& sleeper) {
                const Kind& kind = store.kinds()[sleeper.kind];
                if (kind.box_at(sleeper.center).overlaps(path.bounds)) {
                    Kind turned = kind;
                    turned.set_gravity(gravity);
                    if (turned.down.x != kind.down.x || turned.down.y != kind.down.y) {
                        found.add(sleeper.slot, sleeper.kind);
                    }
                }
            });
    }
    const std::size_t certain = found.slots.size();
    add_turned(store, world.tiles(), everywhere, world.tiles().materials(), gravity, found);
    store.reserve_drops(found.slots.size(), found.kinds);
    return {.change = {}, .sleepers = found.slots, .certain = certain, .turns_pulls = true};
}

void wake_disturbed(ItemStore& store, const CollisionWorld& world, const Disturbance& disturbance) {
    if (disturbance.sleepers.empty()) {
        return;
    }
    const PlatformMove& move = disturbance.change.move;
    std::size_t seen = 0;
    store.change_each(disturbance.sleepers, [&](std::uint32_t slot) {
        const bool is_certain = seen++ < disturbance.certain;
        // One may be listed twice.
        if (store.table()[slot].phase != ItemPhase::asleep) {
            return;
        }
        const Rect box = store.kind_of(slot).box_at(store.view(slot).center);
        const Kind kind = Creep(world, store.kind_of(slot)).kind_at(box);
        if (is_certain || is_moved_by(move, kind, box) || !rests(world, store.kind_of(slot), box)) {
            store.drop(slot);
        } else if (RestCache* const cache =
                       store.sleeper_bins().cache_at(store.table()[slot].location);
                   disturbance.turns_pulls && cache != nullptr && !cache->has_sectors) {
            cache->sectors = resting_sectors(world, kind, box);
            cache->has_sectors = true;
        }
    });
}

} // namespace scree::detail
