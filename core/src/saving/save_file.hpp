#pragma once

// The header of a save and the order of its parts. Each store writes and reads its own part, and
// docs/save-format.md gives the whole layout. A released version's layout and codes never change: a
// change takes a new version, and the old one is still read.

#include "agents/agents.hpp"
#include "base/byte_reader.hpp"
#include "base/status.hpp"
#include "bodies/bodies.hpp"
#include "items/items.hpp"
#include "tiles/tile_layer.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

[[nodiscard]] std::uint64_t hash_state(const TileLayer& tiles, const Bodies& bodies,
                                       const Items& items, const Agents& agents);

void write_save(const TileLayer& tiles, const Bodies& bodies, const Items& items,
                const Agents& agents, std::vector<std::byte>& bytes);

/// Reads a save in two halves, since bodies and items need the tiles' layout before they can load.
/// It borrows the bytes.
class SaveReader {
public:
    /// Checks the header and the checksum, and reads as far as the materials.
    Status open(std::span<const std::byte> bytes);

    [[nodiscard]] const SavedTiles& tiles() const { return tiles_; }
    [[nodiscard]] Vec2 gravity() const { return gravity_; }
    [[nodiscard]] const Materials& materials() const { return materials_; }

    /// Into new ones, made for those tiles and that gravity.
    Status load(Bodies& bodies, Items& items, Agents& agents);

private:
    ByteReader in_{{}};
    SavedTiles tiles_;
    Vec2 gravity_;
    Materials materials_;
};

} // namespace scree::detail
