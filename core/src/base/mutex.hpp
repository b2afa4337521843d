#pragma once

#include <mutex>

namespace scree::detail {

#if defined(__wasi__)
/// WebAssembly has one thread, and its standard library no mutex.
struct Mutex {
    void lock() {}
    void unlock() {}
};
#else
using Mutex = std::mutex;
#endif

} // namespace scree::detail
