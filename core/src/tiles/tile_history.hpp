#pragma once

#include "base/counted_pool.hpp"
#include "base/mutex.hpp"
#include "tiles/tile_grid.hpp"

#include <scree/callback.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// Earlier states of one TileGrid, at a cost that follows the chunks of 32 x 32 cells that changed.
///
/// A *version* is a persistent tree whose leaves are copies of chunks. Versions share every subtree
/// that is the same in both, so comparing two visits only what differs. A missing leaf means the
/// chunk as it was when the history began, which is copied just before it is first written.
///
/// The grid's layer and its snapshots own it together. A snapshot may end on any thread.
class TileHistory {
public:
    using Version = std::uint32_t;

    static constexpr int chunk_side = 32;

    /// A chunk of some version: its cells, and their palette indexes in rows of `chunk_side`.
    struct ChunkView {
        CellRect cells;
        const std::uint16_t* indexes;
    };

    explicit TileHistory(const TileGrid& grid);

    [[nodiscard]] CellRect bounds() const { return bounds_; }
    [[nodiscard]] Vec2 tile_size() const { return tile_size_; }

    /// Comes before those cells are written. Before the grid is given up, it comes for all of them.
    void note_write(const TileGrid& grid, CellRect cells);

    /// The grid as it is now. It lasts until it is released.
    [[nodiscard]] Version capture(const TileGrid& grid);
    void release(Version version);

    /// Visits each chunk in which the grid may differ from `version`.
    void for_each_difference(Version version, Callback<const ChunkView&> visit) const;
    /// Comes after the grid has been made like `version`.
    void adopt(Version version);

private:
    static constexpr unsigned bits_a_level = 4;

    using Chunk = std::array<std::uint16_t, std::size_t{chunk_side} * chunk_side>;
    using Node = std::array<std::uint32_t, 1U << bits_a_level>; ///< Its children, or zeros.

    struct ChunkState {
        std::uint32_t original = 0; ///< Zero until it is first written.
        bool is_dirty = false;      ///< It has been written since `current_`.
    };

    [[nodiscard]] static std::size_t branch_to(std::uint32_t chunk, unsigned height) {
        return chunk >> (bits_a_level * (height - 1)) & ((1U << bits_a_level) - 1);
    }
    [[nodiscard]] CellRect cells_of(std::uint32_t chunk) const;
    [[nodiscard]] std::uint32_t copy_of(const TileGrid& grid, std::uint32_t chunk);
    [[nodiscard]] ChunkView view_of(Version version, std::uint32_t chunk) const;
    [[nodiscard]] std::uint32_t& own_leaf(std::uint32_t chunk);
    void compare(std::uint32_t a, std::uint32_t b, unsigned height, std::uint32_t first,
                 Callback<std::uint32_t> visit) const;
    void release(std::uint32_t tree, unsigned height);
    void forget_writes();

    CellRect bounds_;
    Vec2 tile_size_;
    int columns_;
    unsigned height_ = 1; ///< Of a version's root. A leaf's is 0.
    std::vector<ChunkState> states_;
    std::vector<std::uint32_t> dirty_;
    CountedPool<Chunk> chunks_;
    CountedPool<Node> nodes_;
    Version current_ = 0; ///< The grid, but for the dirty chunks.
    mutable Mutex mutex_;
};

} // namespace scree::detail
