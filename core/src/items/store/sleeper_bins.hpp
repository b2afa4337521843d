#pragma once

#include "base/hints.hpp"
#include "base/paged_array.hpp"
#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"
#include "space/lattice.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

struct Sleeper {
    Point center;
    std::uint32_t slot;
    std::uint16_t kind;
    Point carried{};        ///< How far a platform took it in the last step.
    bool may_be_new = true; ///< It may have fallen asleep in the last step.
};

/// What has been found out about a sleeper's surroundings, so that a change of gravity or wind need
/// not search them again. No result depends on it.
struct RestCache {
    static constexpr std::uint16_t unknown = 0xFFFF;

    std::uint32_t sectors = 0;   ///< Its `resting_sectors`, or none.
    std::uint16_t tag = unknown; ///< Of the cell that holds its center.
    bool has_sectors = false;
};

struct alignas(64) SleeperChunk {
    static constexpr std::uint32_t size = 4;

    std::array<Point, size> centers{};
    std::array<std::uint32_t, size> slots{no_index, no_index, no_index, no_index};
    std::array<std::uint16_t, size> kinds{};
    std::uint32_t below = no_index; ///< The bin's last location under it, or the next free chunk.
    std::uint32_t bin : 24 = 0;
    std::uint32_t step : 8 = 0; ///< The low byte of the latest in which it got a sleeper.

    [[nodiscard]] Sleeper get(std::uint32_t at, std::uint8_t now) const {
        return {centers[at], slots[at], kinds[at], {}, step == now};
    }
    void set(std::uint32_t at, const Sleeper& sleeper, std::uint8_t now) {
        if (sleeper.may_be_new) {
            step = now;
        }
        centers[at] = sleeper.center;
        slots[at] = sleeper.slot;
        kinds[at] = sleeper.kind;
    }
};

/// Resting items, by center, in bins of 4 x 4 cells. The bins wrap around the map's edges, so that
/// they also hold what lies beyond it, and a scroll moves no item to another bin. A bin is a stack
/// of cache-line chunks from one pool.
class SleeperBins {
public:
    SleeperBins(const Lattice& lattice, Arena& arena);

    [[nodiscard]] std::size_t size() const { return size_; }

    /// After this, one `add` cannot fail.
    void reserve_one() {
        if (free_ == no_index) {
            chunks_.reserve(chunk_count_ + std::size_t{1});
        }
    }

    [[nodiscard]] std::uint32_t bin_of(Point center) const { return index_of(bin_at(center)); }

    /// Returns its location.
    std::uint32_t add(const Sleeper& sleeper, std::uint32_t bin);

    /// Returns the slot of the sleeper that takes over the location, or `no_index`.
    std::uint32_t erase(std::uint32_t location);

    [[nodiscard]] Sleeper operator[](std::uint32_t location) const {
        return chunks_[location / chunk_size].get(location % chunk_size, step_);
    }

    // Hints that hide the cache misses of adding and erasing, when given some time ahead.
    void prefetch_bin(std::uint32_t bin) const { prefetch(&tops_[bin]); }
    void prefetch_top(std::uint32_t bin) const {
        const std::uint32_t top = tops_[bin];
        if (top != no_index) {
            prefetch_location(top);
        }
    }
    void prefetch_location(std::uint32_t location) const {
        prefetch(&chunks_[location / chunk_size]);
    }

    /// Visits at least those with their center in `area`, which is not empty. The latest come
    /// first, so that erasing them in that order moves few others.
    template <std::invocable<const Sleeper&> Visit>
    void for_each_near(const Rect& area, Visit visit) const {
        for_each_location(area, [&](const Sleeper& sleeper, std::uint32_t) { visit(sleeper); });
    }

    /// The same with the cache of each. Sleepers have none until this is first called.
    template <std::invocable<const Sleeper&, RestCache&> Visit>
    void for_each_with_cache(const Rect& area, Visit visit) {
        grow_to_hold(caches_, std::size_t{chunk_count_} * chunk_size);
        for_each_location(area, [&](const Sleeper& sleeper, std::uint32_t location) {
            visit(sleeper, caches_[location]);
        });
    }
    /// Null if it has none.
    [[nodiscard]] RestCache* cache_at(std::uint32_t location) {
        return location < caches_.size() ? &caches_[location] : nullptr;
    }
    /// Must come with any change to the terrain or the tags near the centers in `area`.
    void reset_caches(const Rect& area);

    void begin_step() { ++step_; }
    void scroll(Point cells);
    void transfer(SnapshotStream& stream);

private:
    using Chunk = SleeperChunk;
    static constexpr std::uint32_t chunk_size = Chunk::size;

    template <std::invocable<const Sleeper&, std::uint32_t> Visit>
    void for_each_location(const Rect& area, Visit visit) const {
        if (size_ == 0) {
            return;
        }
        const Point first = bin_at({area.x0, area.y0});
        const Point far = bin_at({area.x1 - 1, area.y1 - 1});
        const Point last{std::min(far.x, first.x + columns_ - 1),
                         std::min(far.y, first.y + rows_ - 1)};
        // For much of the map, or more bins than chunks, reading the pool beats following links.
        const std::int64_t bins = std::int64_t{last.x - first.x + 1} * (last.y - first.y + 1);
        if (bins > chunk_count_ || (bins * 4 > std::ssize(tops_) && size_ > 1024)) {
            for (std::uint32_t index = chunk_count_; index-- > 0;) {
                const Chunk& chunk = chunks_[index];
                for (std::uint32_t at = chunk_size; at-- > 0;) {
                    if (chunk.slots[at] != no_index) {
                        visit(chunk.get(at, step_), index * chunk_size + at);
                    }
                }
            }
            return;
        }
        for (std::int32_t row = first.y; row <= last.y; ++row) {
            for (std::int32_t column = first.x; column <= last.x; ++column) {
                for (std::uint32_t top = tops_[index_of({column, row})]; top != no_index;) {
                    const Chunk& chunk = chunks_[top / chunk_size];
                    for (std::uint32_t at = top % chunk_size + 1; at-- > 0;) {
                        visit(chunk.get(at, step_), top / chunk_size * chunk_size + at);
                    }
                    top = chunk.below;
                }
            }
        }
    }

    void reset_cache(std::uint32_t location);

    /// Not yet wrapped around.
    [[nodiscard]] Point bin_at(Point point) const {
        const Rect& world = lattice_.world;
        return {(lattice_.x.cell_of(std::clamp(point.x, world.x0, world.x1)) - origin_.x) >> 2,
                (lattice_.y.cell_of(std::clamp(point.y, world.y0, world.y1)) - origin_.y) >> 2};
    }
    [[nodiscard]] static std::int32_t wrapped(std::int32_t index, std::int32_t count) {
        index -= index >= count ? count : 0; // Enough for any place on the map.
        return index >= 0 && index < count ? index : (index % count + count) % count;
    }
    [[nodiscard]] std::uint32_t index_of(Point bin) const {
        return static_cast<std::uint32_t>(wrapped(bin.y, rows_) * columns_ +
                                          wrapped(bin.x, columns_));
    }

    Lattice lattice_;
    std::int32_t columns_;
    std::int32_t rows_;
    Point origin_; ///< The cell at which the first bin starts: at or before the map's first.
    std::vector<std::uint32_t> tops_; ///< Each bin's last location.
    PagedArray<Chunk, 512> chunks_;
    std::vector<RestCache> caches_; ///< By location. That of an unused one is reset.
    std::uint32_t chunk_count_ = 0;
    std::uint32_t free_ = no_index;
    std::size_t size_ = 0;
    std::uint8_t step_ = 0;
};

} // namespace scree::detail
