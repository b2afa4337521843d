#include "saving/checksum.hpp"
#include "saving/reader.hpp"
#include "saving/saving.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

namespace scree::detail {
namespace {

std::span<const std::byte> checked_payload(std::span<const std::byte> bytes) {
    if (!bytes.empty() &&
        std::memcmp(bytes.data(), &save_magic, std::min(bytes.size(), sizeof save_magic)) != 0) {
        fail("this is not a scree save: it does not start with SCREESAV");
    }
    if (bytes.size() < save_header_size) {
        fail("the save is truncated: it has " + std::to_string(bytes.size()) +
             " bytes, less than its header");
    }
    Reader header(bytes.subspan(sizeof save_magic));
    const auto version = header.get<std::uint32_t>();
    if (version > save_version) {
        fail("the save is of format version " + std::to_string(version) + ", newer than the " +
             std::to_string(save_version) + " that this scree reads");
    }
    expect(version != 0, "its format version is 0");
    const auto length = header.get<std::uint64_t>();
    const std::span<const std::byte> payload = bytes.subspan(save_header_size);
    if (length != payload.size()) {
        fail(std::string("the save is ") + (length > payload.size() ? "truncated" : "oversized") +
             ": its header gives a length of " + std::to_string(length) + " bytes, but " +
             std::to_string(payload.size()) + " follow");
    }
    Checksum checksum;
    checksum.add(payload);
    expect(checksum.value() == header.get<std::uint64_t>(), "its checksum does not match");
    return payload;
}

Tile read_tile(Reader& read) {
    std::uint8_t shape = 0;
    std::uint8_t tag = 0;
    Vec2 heights;
    read(shape, tag, heights);
    const std::array tiles{Tile{}, Tile::solid(), Tile::one_way(),
                           Tile::floor(heights.x, heights.y), Tile::ceiling(heights.x, heights.y)};
    expect(shape < tiles.size(), "a tile has an unknown shape");
    return tiles[shape].with_tag(tag);
}

SavedTiles read_tiles(Reader& read) {
    SavedTiles saved;
    read(saved.bounds, saved.tile_size);
    TileGrid::check_layout(saved.bounds, saved.tile_size);
    saved.palette.resize(read.count(10, TileGrid::max_palette));
    std::generate(saved.palette.begin(), saved.palette.end(), [&] { return read_tile(read); });
    const std::size_t cells = static_cast<std::size_t>(saved.bounds.width) *
                              static_cast<std::size_t>(saved.bounds.height);
    saved.low = read.bytes(cells);
    saved.high = read.bytes(saved.palette.size() > TileGrid::narrow_palette ? cells : 0);

    std::uint8_t largest_low = 0;
    for (const std::uint8_t index : saved.low) {
        largest_low = std::max(largest_low, index);
    }
    std::size_t largest = largest_low;
    for (std::size_t cell = 0; cell < saved.high.size(); ++cell) {
        largest = std::max(largest, TileGrid::index_at(saved.low, saved.high, cell));
    }
    expect(largest < saved.palette.size(), "a cell is not in the tile palette");
    return saved;
}

template <Identified T, std::invocable<std::uint64_t> ReadOne>
void read_registry(Reader& read, Registry<T>& registry, ReadOne read_one) {
    const auto last_serial = read.get<std::uint64_t>();
    expect(last_serial <= Registry<T>::max_serial, "an id counter is past its limit");
    const std::uint32_t slots = read.count(12, registry.limit());
    registry.assign_slots(slots, last_serial);
    std::vector<bool> unlisted(slots);
    std::size_t free_count = 0;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        if (const auto id = read.get<std::uint64_t>(); id != 0) {
            const std::uint64_t serial = id >> id_slot_bits;
            expect(slot_of(id) == slot && serial > 0 && serial <= last_serial,
                   "an id does not fit its slot");
            read_one(id);
        } else {
            unlisted[slot] = true;
            ++free_count;
        }
    }
    for (; free_count > 0; --free_count) {
        const auto slot = read.get<std::uint32_t>();
        expect(slot < slots && unlisted[slot], "a free slot is in use or listed twice");
        unlisted[slot] = false;
        registry.list_free(slot);
    }
}

void read_body(Reader& read, std::uint64_t id, Population& population) {
    BodyStore& store = population.bodies.store;
    const Rect& world = store.lattice().world;
    Body body;
    body.id = id;
    std::uint64_t user_data = 0;
    read(body.type_bits, body.rect, body.size, body.layers, body.collides_with, user_data,
         body.carrier, body.crusher);
    read.flag(body.just_crushed);
    const auto start = read.get<Point>();
    expect(body.type() <= BodyType::sensor, "a body has an unknown type");
    expect(!body.rect.is_empty() && body.rect.clipped(world) == body.rect,
           "a body is outside the world");
    expect(body.crusher != 0 || !body.just_crushed, "a body is crushed by nothing");
    check_size("a saved body's size", body.size);
    store.revive(body, user_data);

    if (start != body.rect.corner()) {
        const Offset back{std::int64_t{start.x} - body.rect.x0,
                          std::int64_t{start.y} - body.rect.y0};
        expect(body.is_terrain() && world.contains(body.rect.moved_far(back)),
               "a body has made an impossible move");
        Obstacle platform = body.obstacle();
        platform.rect = body.rect.moved(back);
        population.items.journeys.reserve(id);
        population.items.journeys.note(platform, {-back.x, -back.y});
    }
}

void read_bodies(Reader& read, Population& population) {
    Bodies& bodies = population.bodies;
    read_registry(read, bodies.store.registry,
                  [&](std::uint64_t id) { read_body(read, id, population); });
    bodies.reserve_moves();
    std::vector<SensedPair>& sensed = bodies.events.sensed;
    sensed.resize(read.count(16, nowhere));
    for (std::size_t index = 0; index < sensed.size(); ++index) {
        read(sensed[index].actor, sensed[index].sensor);
        expect(index == 0 || sensed[index - 1] < sensed[index],
               "the sensor overlaps are out of order");
    }
}

void read_live_item(Reader& read, ItemStore& store, std::uint32_t slot, ItemPhase phase) {
    ItemRecord& record = store.table[slot];
    Point center{};
    read(record.kind, record.user_data, center);
    const Rect world = store.lattice.world.grown(256, 256); // A long chase is rounded.
    expect(record.generation != 0 && record.kind < store.kinds.size(),
           "an item has a bad id or kind");
    expect(center.x >= world.x0 && center.x <= world.x1 && center.y >= world.y0 &&
               center.y <= world.y1,
           "an item is outside the world");
    record.previous = center;
    if (phase == ItemPhase::flying) {
        const auto velocity = read.get<Vec2>();
        expect(static_cast<double>(std::abs(velocity.x) + std::abs(velocity.y)) <= 4 * top_speed,
               "an item's velocity is out of range");
        store.flying.reserve(1, 1);
        store.put_flying(slot, center, velocity);
    } else if (phase == ItemPhase::asleep) {
        store.sleepers.reserve_one();
        store.put_asleep(slot, center);
    } else if (phase == ItemPhase::chasing) {
        const auto magnet = read.get<std::uint64_t>();
        bool announced = false;
        read.flag(announced);
        expect(store.magnets.registry.contains(magnet),
               "an item chases a magnet that is not there");
        store.chasing.reserve(1, 1);
        store.put_chasing(slot, center, store.magnets.registry[magnet]);
        if (announced) {
            store.announce(slot);
            store.eventful.erase(slot);
        }
    } else {
        const auto type = static_cast<ItemEvent::Type>(read.get<std::uint8_t>());
        expect(phase == ItemPhase::ended && type <= ItemEvent::Type::left_map &&
                   type != ItemEvent::Type::arrived,
               "an item is in an unknown state");
        store.put_ended(slot, {read.get<std::uint64_t>(), center, type});
    }
}

/// Returns how many of the items are of a timed kind.
std::size_t read_item_slots(Reader& read, ItemStore& store) {
    const std::uint32_t slots = read.count(9, ItemTable::max_items);
    const auto first_free = read.get<std::uint32_t>();
    store.reserve_slots(slots);
    std::size_t live = 0;
    std::size_t timed = 0;
    std::size_t free = 0;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        ItemRecord& record = store.table[slot];
        std::uint8_t phase = 0;
        read(record.generation, phase);
        if (static_cast<ItemPhase>(phase) == ItemPhase::unused) {
            read(record.location);
            free += record.generation != 0 ? 1U : 0U;
        } else {
            read_live_item(read, store, slot, static_cast<ItemPhase>(phase));
            ++live;
            timed += store.kinds[record.kind].is_timed() ? 1U : 0U;
        }
    }
    // A chain of the right length that ends has no loop, so it holds each free slot once.
    std::uint32_t slot = first_free;
    for (std::size_t left = free; left > 0; --left, slot = store.table[slot].location) {
        expect(slot < slots && store.table[slot].phase == ItemPhase::unused &&
                   store.table[slot].generation != 0,
               "the free item slots are miscounted");
    }
    expect(slot == nowhere, "the free item slots are miscounted");
    store.table.assign(slots, live, first_free, free);
    return timed;
}

std::uint32_t read_live_slot(Reader& read, const ItemStore& store) {
    const auto slot = read.get<std::uint32_t>();
    expect(slot < store.table.slot_count() && store.table[slot].phase != ItemPhase::unused,
           "a deadline is for an item that is not there");
    return slot;
}

void read_items(Reader& read, ItemStore& store) {
    read(store.now);
    expect(store.now >= 0 && store.now < never - never / 8, "its clock is out of range");
    for (std::uint32_t left = read.count(40, 0xFFFF); left > 0; --left) {
        ItemKindDef def;
        transfer(read, def);
        store.add_kind(def);
    }
    read_registry(read, store.magnets.registry, [&](std::uint64_t id) {
        MagnetDef def;
        transfer(read, def);
        store.magnets.revive(id, store.magnets.shape(def));
    });

    const std::size_t timed = read_item_slots(read, store);
    std::vector<bool> aged(timed > 0 ? store.table.slot_count() : 0);
    for (std::size_t left = timed; left > 0; --left) {
        const std::uint32_t slot = read_live_slot(read, store);
        const auto born = read.get<Ticks>();
        Kind& kind = store.kind_of(slot);
        const Ticks earliest = kind.youngest != nowhere ? store.table.age(kind.youngest).born : 0;
        expect(kind.is_timed() && !aged[slot] && born >= earliest && born <= store.now,
               "the items' ages are out of order");
        aged[slot] = true;
        store.table.start_aging(slot, kind, born);
    }
    for (std::uint32_t left = read.count(20, nowhere); left > 0; --left) {
        const std::uint32_t slot = read_live_slot(read, store);
        const auto magnet = read.get<std::uint64_t>();
        store.shuns.add({slot, magnet}, read.get<Ticks>());
        store.table[slot].shuns = true;
    }
}

/// Gives the world's terrain the saved layout and no bodies, and puts it back unless committed.
/// The object itself stays, because World::tiles() refers into it.
class TerrainTrial {
public:
    TerrainTrial(Terrain& terrain, const SavedTiles& saved) : terrain_(&terrain) {
        if (!terrain.can_revert_to(saved)) {
            other_.emplace(saved);
        }
        exchange();
    }
    ~TerrainTrial() {
        if (!committed_) {
            exchange();
        }
    }
    TerrainTrial(const TerrainTrial&) = delete;
    TerrainTrial& operator=(const TerrainTrial&) = delete;

    void commit(const SavedTiles& saved) {
        if (!other_) {
            terrain_->revert_to(saved);
        }
        committed_ = true;
    }

private:
    void exchange() noexcept {
        if (other_) {
            std::swap(*terrain_, *other_);
        } else {
            std::swap(terrain_->solids, solids_);
            std::swap(terrain_->one_ways, one_ways_);
        }
    }

    Terrain* terrain_;
    std::optional<Terrain> other_;
    BoxIndex solids_;
    BoxIndex one_ways_;
    bool committed_ = false;
};

} // namespace

void restore(WorldState& world, std::span<const std::byte> bytes) {
    Reader read(checked_payload(bytes));
    const SavedTiles tiles = read_tiles(read);
    TerrainTrial trial(world.terrain, tiles);
    auto population = std::make_unique<Population>(world.terrain, *world.kernels, read.get<Vec2>());
    read_bodies(read, *population);
    read_items(read, population->items.store);
    expect(read.at_end(), "bytes are left over after its contents");
    trial.commit(tiles);
    world.population = std::move(population);
}

} // namespace scree::detail
