#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace bench::reference {

/// The advice that scree gives for its own memory: on Linux, huge pages wherever a whole one fits.
void ask_for_huge_pages(void* start, std::size_t bytes);

template <class T> struct HugePageAllocator {
    using value_type = T;

    HugePageAllocator() = default;
    template <class Other> explicit HugePageAllocator(const HugePageAllocator<Other>&) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        T* const start = std::allocator<T>().allocate(count);
        ask_for_huge_pages(start, count * sizeof(T));
        return start;
    }
    void deallocate(T* start, std::size_t count) { std::allocator<T>().deallocate(start, count); }

    friend bool operator==(const HugePageAllocator&, const HugePageAllocator&) = default;
};

/// For every array that a reference works on, so that scree has no edge in address translation.
template <class T> using Array = std::vector<T, HugePageAllocator<T>>;

} // namespace bench::reference
