#include "heap.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace scree::test::heap {
namespace {

std::atomic<std::size_t> count{0};
std::atomic<std::size_t> bytes{0};
std::atomic<std::size_t> limit{SIZE_MAX};

/// Stored just before each allocation.
struct alignas(std::max_align_t) Header {
    void* block;
    std::size_t size;
};

void* allocate(std::size_t size,
               std::align_val_t alignment = std::align_val_t{alignof(Header)}) noexcept {
    const auto step = static_cast<std::size_t>(alignment);
    std::size_t room = size + (step > alignof(Header) ? step : 0);
    void* block = count++ < limit ? std::malloc(sizeof(Header) + room) : nullptr;
    if (block == nullptr) {
        return nullptr;
    }
    void* start = static_cast<Header*>(block) + 1;
    std::align(step, size, start, room);
    *(static_cast<Header*>(start) - 1) = {block, size};
    bytes += size;
    return start;
}

void* or_throw(void* start) {
    return start != nullptr ? start : throw std::bad_alloc();
}

void release(void* start) noexcept {
    if (start != nullptr) {
        const Header header = *(static_cast<Header*>(start) - 1);
        bytes -= header.size;
        std::free(header.block);
    }
}

} // namespace

std::size_t allocation_count() {
    return count;
}

std::size_t bytes_in_use() {
    return bytes;
}

Shortage::Shortage(std::size_t allowed) {
    limit = count + allowed;
}

Shortage::~Shortage() {
    limit = SIZE_MAX;
}

} // namespace scree::test::heap

// Every form is replaced, because a sanitizer's own would not forward to the plain ones.
using scree::test::heap::allocate;
using scree::test::heap::or_throw;
using scree::test::heap::release;
using std::align_val_t;
using std::nothrow_t;
using std::size_t;

// clang-format off
void* operator new(size_t size) { return or_throw(allocate(size)); }
void* operator new[](size_t size) { return or_throw(allocate(size)); }
void* operator new(size_t size, align_val_t to) { return or_throw(allocate(size, to)); }
void* operator new[](size_t size, align_val_t to) { return or_throw(allocate(size, to)); }
void* operator new(size_t size, const nothrow_t&) noexcept { return allocate(size); }
void* operator new[](size_t size, const nothrow_t&) noexcept { return allocate(size); }
void operator delete(void* start) noexcept { release(start); }
void operator delete[](void* start) noexcept { release(start); }
void operator delete(void* start, size_t) noexcept { release(start); }
void operator delete[](void* start, size_t) noexcept { release(start); }
void operator delete(void* start, align_val_t) noexcept { release(start); }
void operator delete[](void* start, align_val_t) noexcept { release(start); }
void operator delete(void* start, size_t, align_val_t) noexcept { release(start); }
void operator delete[](void* start, size_t, align_val_t) noexcept { release(start); }
void operator delete(void* start, const nothrow_t&) noexcept { release(start); }
void operator delete[](void* start, const nothrow_t&) noexcept { release(start); }
// clang-format on
