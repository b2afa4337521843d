#include "file_format.hpp"

#include <scree/scree.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace scree::test {
namespace {

constexpr std::size_t length_offset = 12;
constexpr std::size_t checksum_offset = 20;
constexpr std::size_t header_size = 28;

std::uint64_t checksum_of_version_1(std::span<const std::byte> payload) {
    const auto mix = [](std::uint64_t x) {
        const std::uint64_t y = x * 0x9E3779B97F4A7C15U;
        return y ^ (y >> 29U);
    };
    std::array<std::uint64_t, 8> lanes{1, 2, 3, 4, 5, 6, 7, 8};
    for (std::size_t word = 0; word < (payload.size() + 63) / 64 * 8; ++word) {
        std::uint64_t& lane = lanes.at(word % 8);
        for (std::size_t i = word * 8; i < std::min(word * 8 + 8, payload.size()); ++i) {
            lane ^= std::to_integer<std::uint64_t>(payload[i]) << (i % 8 * 8);
        }
        lane = mix(lane);
    }
    std::uint64_t sum = payload.size();
    for (const std::uint64_t lane : lanes) {
        sum = mix(sum ^ lane);
    }
    return sum;
}

/// Uses all that the world holds. False if items went missing.
bool play(World& world) {
    const Box all{{-1e30F, -1e30F}, {2e30F, 2e30F}};
    const Vec2 tile = world.tiles().tile_size();
    std::vector<BodyId> bodies;
    world.for_each_body(all, [&](BodyId id) { bodies.push_back(id); },
                        {.one_way = true, .sensors = true});
    world.step(0); // Publishes what a failed step may have left.
    std::size_t expected = world.item_count() + 1;
    const Cell first = world.tiles().bounds().first;
    world.add_item(
        {{static_cast<float>(first.column) * tile.x, static_cast<float>(first.row) * tile.y}});
    for (const float dt : {0.02F, 0.1F, 0.02F}) {
        for (const BodyId id : bodies) {
            world.move_body(id, tile * 0.7F);
        }
        world.step(dt);
        for (const ItemEvent& event : world.item_events()) {
            expected -= event.type == ItemEvent::Type::arrived ? 0 : 1;
        }
    }
    std::vector<ItemId> items;
    world.for_each_item_batch(all, [&](const ItemBatch& batch) {
        items.insert(items.end(), batch.ids.begin(), batch.ids.end());
    });
    World copy(TileMap({{0, 0}, 1, 1}, {1, 1}));
    std::vector<std::byte> bytes;
    world.save(bytes);
    copy.restore(bytes);
    const auto remove = [&](auto id) { return copy.remove(id); };
    return items.size() == expected && copy.state_hash() == world.state_hash() &&
           std::all_of(items.begin(), items.end(), remove) &&
           std::all_of(bodies.begin(), bodies.end(), remove) && copy.item_count() == 0;
}

} // namespace

void reseal(std::vector<std::byte>& file) {
    if (file.size() < header_size) {
        return;
    }
    const std::uint64_t length = file.size() - header_size;
    const std::span payload = std::span(file).subspan(header_size);
    const std::uint64_t sum = file[version_offset] == std::byte{1}
                                  ? checksum_of_version_1(payload)
                                  : XXH3_64bits(payload.data(), payload.size());
    for (std::size_t i = 0; i < 8; ++i) {
        file[length_offset + i] = static_cast<std::byte>(length >> (i * 8));
        file[checksum_offset + i] = static_cast<std::byte>(sum >> (i * 8));
    }
}

Restored restore_and_play(std::span<const std::byte> file) {
    World world(TileMap::from_text("#", {16, 16}));
    world.add_item({});
    const std::uint64_t hash = world.state_hash();
    try {
        world.restore(file);
    } catch (const Error&) {
        return world.state_hash() == hash ? Restored::refused : Restored::faulty;
    }
    return play(world) ? Restored::working : Restored::faulty;
}

} // namespace scree::test
