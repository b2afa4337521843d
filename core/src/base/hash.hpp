#pragma once

#include <cstdint>

namespace scree::detail {

/// Scrambles 64 bits one-to-one. Part of save format 1's checksum, so it must never change.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t bits) {
    bits *= 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio.
    return bits ^ (bits >> 29U);
}

} // namespace scree::detail
