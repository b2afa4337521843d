// As much of C++'s exceptions as running out of memory needs. WASI's libraries have none, and would
// trap, which loses every world. Here a failed allocation unwinds to the C API's `catch (...)`,
// which asks nothing about what was thrown.

#include <cstddef>
#include <cstdlib>
#include <new>

// The names are the C++ ABI's.
extern "C" {

void* __cxa_allocate_exception(std::size_t /*size*/) noexcept {
    alignas(std::max_align_t) static std::byte storage[64]; // Fits any standard exception.
    return storage;
}
void __cxa_free_exception(void* /*thrown*/) noexcept {}

[[noreturn]] void __cxa_throw(void* thrown, void* /*type*/, void* (* /*destroy*/)(void*)) {
    __builtin_wasm_throw(0, thrown);
    __builtin_unreachable();
}
void* __cxa_begin_catch(void* thrown) noexcept {
    return thrown;
}
void __cxa_end_catch() {}

} // extern "C"

namespace {

void* or_unwind(void* block) {
    if (block == nullptr) {
        __cxa_throw(nullptr, nullptr, nullptr);
    }
    return block;
}

} // namespace

// The library's own forms for arrays call these, and its `delete` calls `free`.
void* operator new(std::size_t size) {
    return or_unwind(std::malloc(size));
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_unwind(std::aligned_alloc(static_cast<std::size_t>(alignment), size));
}
