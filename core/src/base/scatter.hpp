#pragma once

#include "base/hints.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

namespace scree::detail {

/// Calls `write(index, key)` for each key, which tells it where to store. They are read a few
/// ahead, since on some systems no load passes a store whose address is not yet known.
template <std::invocable<std::uint32_t, std::uint32_t> Write>
SCREE_INLINE void scatter(std::span<const std::int32_t> keys, Write write) {
    const auto count = static_cast<std::uint32_t>(keys.size());
    const auto key_at = [keys](std::uint32_t index) {
        return static_cast<std::uint32_t>(keys[index]);
    };
    std::uint32_t index = 0;
    for (; index + 4 <= count; index += 4) {
        const std::array ahead{key_at(index), key_at(index + 1), key_at(index + 2),
                               key_at(index + 3)};
        write(index, ahead[0]);
        write(index + 1, ahead[1]);
        write(index + 2, ahead[2]);
        write(index + 3, ahead[3]);
    }
    for (; index < count; ++index) {
        write(index, key_at(index));
    }
}

} // namespace scree::detail
