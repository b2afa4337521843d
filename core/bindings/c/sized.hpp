#pragma once

// Structs that carry their size. A program that was built with an older header has only the first
// fields, so the rest keep their defaults on the way in, and are not written on the way out.

#include "call.hpp"

#include <cstdint>
#include <cstring>
#include <string>

namespace scree::c {

template <class Def> detail::Status check_struct_size(std::string_view name, std::size_t size) {
    constexpr std::size_t least = 16; // Under every released struct, and over a pointer's size.
    if (size >= least && size <= sizeof(Def) && size % alignof(Def) == 0) [[likely]] {
        return {};
    }
    return detail::Status::failure(
        "the size of " + std::string(name) + " is " + std::to_string(size) +
        ", but this library's is " + std::to_string(sizeof(Def)) +
        ": make it with its _init function and sizeof (in C#, by new), or get a newer library");
}

/// `full` holds the defaults.
template <class Def> detail::Status read_sized(std::string_view name, const Def* from, Def& full) {
    if (from != nullptr && from->struct_size == sizeof(Def)) [[likely]] {
        full = *from;
    } else if (from != nullptr) {
        SCREE_TRY(check_struct_size<Def>(name, from->struct_size));
        std::memcpy(&full, from, from->struct_size);
    }
    return {};
}

template <class Def> Outcome write_sized(Def full, Def* to, std::size_t size) {
    SCREE_TRY(check_struct_size<Def>("def", size));
    full.struct_size = static_cast<std::uint32_t>(size);
    std::memcpy(to, &full, size);
    return SCREE_OK;
}

template <class Def> scree_status init(const Def& defaults, Def* def, std::size_t size) {
    return call(SCREE_NEEDS(def), [&] { return write_sized(defaults, def, size); });
}

} // namespace scree::c
