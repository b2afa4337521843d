#pragma once

// What every function of the C API does around its work: no null pointer gets in, and no exception
// gets out. Bad input is found by the core's checks, which never throw.

#include "base/float_mode.hpp"
#include "base/status.hpp"

#include <scree/scree.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <string_view>

namespace scree::c {

/// Sets this thread's last error without allocating, and returns `status`. scree::levels calls it.
SCREE_API scree_status fail(scree_status status, std::string_view message) noexcept;

/// `names` is a list with commas.
SCREE_API scree_status fail_as_null(std::string_view names, std::size_t index) noexcept;

/// What the work of a call returns: a status, or a failed check by way of SCREE_TRY.
struct Outcome {
    Outcome(scree_status code) : status(code) {}
    Outcome(const detail::Status& failed) : status(fail(SCREE_BAD_INPUT, failed.message())) {}

    scree_status status;
};

inline scree_status ok_or_none(bool found) {
    return found ? SCREE_OK : SCREE_NONE;
}

template <std::size_t Count> struct Pointers {
    std::string_view names;
    std::array<const void*, Count> values;
};

template <class... Pointees> auto name_pointers(std::string_view names, Pointees*... values) {
    return Pointers<sizeof...(Pointees)>{names, {values...}};
}

/// The pointers that a call needs, with their names for the message.
#define SCREE_NEEDS(...) ::scree::c::name_pointers(#__VA_ARGS__, __VA_ARGS__)

template <std::size_t Count, std::invocable Work>
scree_status call(const Pointers<Count>& needed, Work work) noexcept {
    for (std::size_t index = 0; index < Count; ++index) {
        if (needed.values[index] == nullptr) [[unlikely]] {
            return fail_as_null(needed.names, index);
        }
    }
    const detail::DefaultFloatMode mode;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return Outcome(work()).status;
    } catch (...) { // Only allocating, or starting a thread, can throw.
        return fail(SCREE_OUT_OF_MEMORY, "there is not enough memory");
    }
#else
    return Outcome(work()).status;
#endif
}

} // namespace scree::c
