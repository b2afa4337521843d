// As much of C++'s exceptions as running out of memory needs, since WASI's libraries have none. A
// failed allocation unwinds to the C API's `catch (...)`, which asks nothing about what was thrown.

#include <cstddef>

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
