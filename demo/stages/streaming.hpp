#pragma once

#include "materials.hpp"
#include "play/crates.hpp"
#include "stages/chunks.hpp"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace demo {

/// Keeps the five chunks around the player in the world, and remembers those that have left it.
/// Copies share those, so that one can be kept with each snapshot.
class Streaming {
public:
    static constexpr int chunks_in_map = 5;
    static constexpr float chunk_width = Chunk::columns * tile_side;

    [[nodiscard]] static scree::TileMap empty_map();

    /// Loads the chunks -2 to 2 into a world with that map.
    Streaming(scree::World& world, Crates& crates, std::uint64_t seed);

    /// Scrolls by a chunk if `x` has left the middle one. Returns how far everything has moved.
    Vec2 follow(scree::World& world, Crates& crates, float x);

    /// Call it after the world's step, which reports the items that a scroll took out of the map.
    void store_leavers(const scree::World& world);

    [[nodiscard]] int scrolled() const { return first_chunk_ * Chunk::columns; }
    [[nodiscard]] std::span<const Vec2> spouts() const { return spouts_; }

private:
    using Store = std::map<int, std::shared_ptr<const Chunk>>;

    /// `slot` counts chunks from the map's left side.
    void load(scree::World& world, Crates& crates, int slot);

    std::uint64_t seed_;
    int first_chunk_ = -chunks_in_map / 2;
    std::vector<Vec2> spouts_;
    std::shared_ptr<const Store> store_ = std::make_shared<Store>();

    /// The chunk that has just left the map, until its items are known, and its slot by then.
    std::optional<Chunk> leaving_;
    int leaving_slot_ = 0;
};

} // namespace demo
