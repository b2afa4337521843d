#include "items/store/sleeper_bins.hpp"

namespace scree::detail {

SleeperBins::SleeperBins(const Lattice& lattice, Arena& arena)
    : lattice_(lattice), columns_((lattice.map_cells.width() + 3) / 4),
      tops_(index_of({0, (lattice.map_cells.height() + 3) / 4}), no_index), chunks_(arena) {}

std::uint32_t SleeperBins::add(const Sleeper& sleeper, std::uint32_t bin) {
    std::uint32_t& top = tops_[bin];
    // `no_index` counts as the last place in a chunk, so an empty bin starts a new one too.
    if (top % chunk_size == chunk_size - 1) {
        const std::uint32_t fresh = free_ != no_index ? free_ : chunk_count_++;
        Chunk& chunk = chunks_[fresh];
        free_ = fresh == free_ ? chunk.below : no_index;
        chunk.below = top;
        chunk.bin = bin;
        top = fresh * chunk_size;
    } else {
        ++top;
    }
    chunks_[top / chunk_size].set(top % chunk_size, sleeper);
    ++size_;
    return top;
}

std::uint32_t SleeperBins::erase(std::uint32_t location) {
    Chunk& hole = chunks_[location / chunk_size];
    std::uint32_t& top = tops_[hole.bin];
    const std::uint32_t last = top;
    Chunk& chunk = chunks_[last / chunk_size];
    std::uint32_t moved = no_index;
    if (last != location) {
        moved = chunk.slots[last % chunk_size];
        hole.set(location % chunk_size, chunk.get(last % chunk_size));
    }
    chunk.slots[last % chunk_size] = no_index;
    if (last % chunk_size == 0) {
        top = chunk.below;
        chunk.below = free_;
        free_ = last / chunk_size;
    } else {
        --top;
    }
    --size_;
    return moved;
}

} // namespace scree::detail
