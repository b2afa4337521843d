#pragma once

#include "base/arena.hpp"
#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <vector>

namespace scree::detail {

/// An array that grows by blocks, so that growing copies nothing and wastes little.
template <std::default_initializable T, std::size_t BlockSize> class PagedArray {
public:
    explicit PagedArray(Arena& arena) : arena_(&arena) {}
    [[nodiscard]] std::size_t capacity() const { return blocks_.size() * BlockSize; }

    [[nodiscard]] T& operator[](std::size_t index) {
        return (*blocks_[index / BlockSize])[index % BlockSize];
    }
    [[nodiscard]] const T& operator[](std::size_t index) const {
        return (*blocks_[index / BlockSize])[index % BlockSize];
    }

    void reserve(std::size_t count) {
        while (capacity() < count) {
            arena_->expect((count - capacity()) * sizeof(T));
            reserve_one_more(blocks_);
            blocks_.push_back(arena_->make<std::array<T, BlockSize>>());
        }
    }

    /// The first `count` elements, by the snapshot's count.
    void transfer(SnapshotStream& stream, std::size_t count) {
        count = stream.kept(count);
        reserve(count);
        for (std::size_t first = 0; first < count; first += BlockSize) {
            stream.array(&(*this)[first], std::min(BlockSize, count - first));
        }
    }

private:
    Arena* arena_;
    std::vector<std::array<T, BlockSize>*> blocks_;
};

} // namespace scree::detail
