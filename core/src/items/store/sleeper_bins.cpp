#include "items/store/sleeper_bins.hpp"

namespace scree::detail {

SleeperBins::SleeperBins(const Lattice& lattice, Arena& arena)
    : lattice_(lattice), columns_((lattice.map_cells.width() + 3) / 4),
      rows_((lattice.map_cells.height() + 3) / 4), origin_(lattice.map_cells.corner()),
      tops_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_), no_index),
      chunks_(arena) {}

std::uint32_t SleeperBins::add(const Sleeper& sleeper, std::uint32_t bin) {
    std::uint32_t& top = tops_[bin];
    // `no_index` counts as the last place in a chunk, so an empty bin starts a new one too.
    if (top % chunk_size == chunk_size - 1) {
        const std::uint32_t fresh = free_ != no_index ? free_ : chunk_count_++;
        Chunk& chunk = chunks_[fresh];
        free_ = fresh == free_ ? chunk.below : no_index;
        chunk = {.below = top, .bin = bin & 0xFFFFFFU};
        top = fresh * chunk_size;
    } else {
        ++top;
    }
    chunks_[top / chunk_size].set(top % chunk_size, sleeper, step_);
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
        hole.set(location % chunk_size, chunk.get(last % chunk_size, step_), step_);
    }
    if (!caches_.empty()) {
        // The sleeper that moves merely has to find out again.
        reset_cache(location);
        reset_cache(last);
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

void SleeperBins::reset_cache(std::uint32_t location) {
    if (RestCache* const cache = cache_at(location)) {
        *cache = {};
    }
}

void SleeperBins::reset_caches(const Rect& area) {
    if (!caches_.empty()) {
        for_each_location(area, [&](const Sleeper& sleeper, std::uint32_t location) {
            if (area.contains(Rect::at(sleeper.center, {1, 1}))) {
                reset_cache(location);
            }
        });
    }
}

void SleeperBins::scroll(Point cells) {
    caches_.clear();
    const Point first = lattice_.map_cells.corner();
    origin_ = {first.x - wrapped(first.x - origin_.x - cells.x, 4 * columns_),
               first.y - wrapped(first.y - origin_.y - cells.y, 4 * rows_)};
    const Offset by = lattice_.offset_of(cells);
    for (std::uint32_t index = 0; index < chunk_count_; ++index) {
        // The unused places may hold anything.
        for (Point& center : chunks_[index].centers) {
            center = {static_cast<std::int32_t>(center.x + by.x),
                      static_cast<std::int32_t>(center.y + by.y)};
        }
    }
}

// The bins are as many as the map is large, so only those that some chunk names are touched.
void SleeperBins::transfer(SnapshotStream& stream) {
    for (std::uint32_t index = 0; stream.is_reading() && index < chunk_count_; ++index) {
        tops_[chunks_[index].bin] = no_index;
    }
    const std::uint32_t count = stream.kept(chunk_count_);
    chunks_.transfer(stream, count);
    for (std::uint32_t index = 0; index < count; ++index) {
        stream(tops_[chunks_[index].bin]);
    }
    stream(caches_, origin_, chunk_count_, free_, size_, step_);
}

} // namespace scree::detail
