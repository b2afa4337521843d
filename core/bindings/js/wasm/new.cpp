// WASI's own allocation functions trap when memory runs out, which loses every world. These throw.

#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

void* or_throw(void* block) {
    return block != nullptr ? block : throw std::bad_alloc();
}

} // namespace

// The library's own forms for arrays call these, and its `delete` calls `free`.
void* operator new(std::size_t size) {
    return or_throw(std::malloc(size));
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(std::aligned_alloc(static_cast<std::size_t>(alignment), size));
}
