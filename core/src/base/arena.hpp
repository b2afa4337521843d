#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <vector>

namespace scree::detail {

/// For a large array. It does nothing but on Linux.
void ask_for_huge_pages(void* start, std::size_t bytes);

/// The items' memory: a few large slabs, kept until the arena ends. With a million items, address
/// translation costs as much as the cache misses, so on Linux large slabs ask for huge pages.
class Arena {
public:
    /// A hint that about this many bytes are about to be asked for.
    void expect(std::size_t bytes) { expected_ = bytes; }

    template <class T>
    requires std::is_trivially_destructible_v<T> &&(alignof(T) <= 64) [[nodiscard]] T* make() {
        return new (allocate((sizeof(T) + 63) / 64 * 64)) T();
    }

private:
    void* allocate(std::size_t bytes);

    std::vector<std::unique_ptr<std::byte[]>> slabs_;
    void* next_ = nullptr;
    std::size_t left_ = 0;
    std::size_t total_ = 0;
    std::size_t expected_ = 0;
};

} // namespace scree::detail
