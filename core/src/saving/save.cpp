#include "saving/checksum.hpp"
#include "saving/format.hpp"
#include "saving/saving.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace scree::detail {
namespace {

/// Passes fields through a small buffer into a checksum and, if it has one, a vector.
class Writer {
public:
    explicit Writer(std::vector<std::byte>* out) : out_(out) {}

    template <SavedField... Fields> void operator()(const Fields&... fields) {
        std::size_t used = used_;
        ((std::memcpy(buffer_.data() + used, &fields, sizeof fields), used += sizeof fields), ...);
        used_ = used;
        if (used >= batch) [[unlikely]] {
            flush(batch);
        }
    }
    void flag(bool value) { (*this)(std::uint8_t{value}); }
    void count(std::size_t value) { (*this)(static_cast<std::uint32_t>(value)); }

    void bytes(std::span<const std::uint8_t> data) {
        while (!data.empty()) {
            const std::size_t part = std::min(data.size(), batch - used_);
            std::memcpy(buffer_.data() + used_, data.data(), part);
            used_ += part;
            data = data.subspan(part);
            if (used_ == batch) {
                flush(batch);
            }
        }
    }

    std::uint64_t finish() {
        flush(used_);
        return checksum_.value();
    }

private:
    static constexpr std::size_t batch = 128 * Checksum::block_size;

    void flush(std::size_t size) {
        checksum_.add({buffer_.data(), size});
        if (out_ != nullptr) {
            out_->insert(out_->end(), buffer_.data(), buffer_.data() + size);
        }
        used_ -= size;
        std::memmove(buffer_.data(), buffer_.data() + size, used_);
    }

    std::vector<std::byte>* out_;
    Checksum checksum_;
    std::size_t used_ = 0;
    std::array<std::byte, batch + 128> buffer_{}; ///< With room for the most that one call writes.
};

void write_tiles(Writer& write, const TileGrid& grid) {
    write.count(grid.palette().size());
    for (const Tile& tile : grid.palette()) {
        write(static_cast<std::uint8_t>(tile.shape()), tile.tag(), tile.left_height(),
              tile.right_height());
    }
    write.bytes(grid.low_bytes());
    write.bytes(grid.high_bytes());
}

template <Identified T, std::invocable<const T&> WriteOne>
void write_registry(Writer& write, const Registry<T>& registry, WriteOne write_one) {
    write(registry.last_serial());
    write.count(registry.slots().size());
    for (const T& entry : registry.slots()) {
        write(entry.id);
        if (entry.id != 0) {
            write_one(entry);
        }
    }
    for (const std::uint32_t slot : registry.free_slots()) {
        write(slot);
    }
}

void write_bodies(Writer& write, const Bodies& bodies, const Journeys& journeys) {
    const BodyStore& store = bodies.store;
    write_registry(write, store.registry, [&](const Body& body) {
        write(body.type_bits, body.rect, body.size, body.layers, body.collides_with,
              store.user_data(body),
              body.carried_frame == store.frame ? body.carrier : std::uint64_t{0}, body.crusher);
        write.flag(body.just_crushed);
        write(journeys.has(body.id) ? journeys[body.id].start.rect.corner() : body.rect.corner());
    });
    write.count(bodies.events.sensed.size());
    for (const SensedPair& pair : bodies.events.sensed) {
        write(pair.actor, pair.sensor);
    }
}

void write_item(Writer& write, const ItemStore& store, std::uint32_t slot) {
    const ItemRecord& record = store.table[slot];
    const auto phase = static_cast<std::uint8_t>(record.phase);
    if (record.phase == ItemPhase::unused) {
        write(record.generation, phase, record.generation != 0 ? record.location : nowhere);
        return;
    }
    const ItemView item = store.view(slot);
    write(record.generation, phase, record.kind, record.user_data, item.center);
    if (record.phase == ItemPhase::flying) {
        write(item.velocity);
    } else if (record.phase == ItemPhase::chasing) {
        write(item.magnet);
        // An arrival that a failed step has not published is raised again.
        write.flag(item.announced && !store.eventful.contains(slot));
    } else if (record.phase == ItemPhase::ended) {
        const Ending& ending = store.endings[record.location];
        write(static_cast<std::uint8_t>(ending.type), ending.magnet);
    }
}

void write_items(Writer& write, const ItemStore& store) {
    write(store.now);
    write.count(store.kinds.size() - 1);
    for (const Kind& kind : std::span(store.kinds).subspan(1)) {
        transfer(write, kind.def);
    }
    write_registry(write, store.magnets.registry,
                   [&](const Magnet& magnet) { transfer(write, magnet.def); });

    write(store.table.slot_count(), store.table.first_free());
    for (std::uint32_t slot = 0; slot < store.table.slot_count(); ++slot) {
        write_item(write, store, slot);
    }
    for (const Kind& kind : store.kinds) {
        for (std::uint32_t slot = kind.oldest; slot != nowhere;
             slot = store.table.age(slot).younger) {
            write(slot, store.table.age(slot).born);
        }
    }
    write.count(store.shuns.ends().size());
    for (const auto& [pair, until] : store.shuns.ends()) {
        write(pair.first, pair.second, until);
    }
}

/// Without `out`, the tiles' running hash stands in for the tiles.
std::uint64_t write_world(const WorldState& world, std::vector<std::byte>* out) {
    const Population& population = *world.population;
    const TileGrid& grid = world.terrain.grid();
    Writer write(out);
    write(grid.bounds(), grid.tile_size());
    if (out != nullptr) {
        write_tiles(write, grid);
    } else {
        write(world.terrain.tile_hash());
    }
    write(population.items.store.gravity);
    write_bodies(write, population.bodies, population.items.journeys);
    write_items(write, population.items.store);
    return write.finish();
}

} // namespace

std::uint64_t state_hash(const WorldState& world) {
    return write_world(world, nullptr);
}

void save(const WorldState& world, std::vector<std::byte>& bytes) {
    bytes.assign(save_header_size, std::byte{});
    const std::uint64_t checksum = write_world(world, &bytes);
    const std::uint64_t length = bytes.size() - save_header_size;
    std::memcpy(bytes.data(), &save_magic, 8);
    std::memcpy(bytes.data() + 8, &save_version, 4);
    std::memcpy(bytes.data() + 12, &length, 8);
    std::memcpy(bytes.data() + 20, &checksum, 8);
}

} // namespace scree::detail
