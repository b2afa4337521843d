#pragma once

#include "base/numbers.hpp"

#include <cstdint>
#include <limits>

namespace scree::detail {

/// Game time in nanoseconds, so that deadlines do not drift as a game runs.
using Ticks = std::int64_t;
inline constexpr double ticks_per_second = 1e9;

/// Later than any clock, and still safe to add to one.
inline constexpr Ticks never = std::numeric_limits<Ticks>::max() / 2;

/// A delay as ticks, a millionth short: ten steps of 0.1F last as long as 1.0F. One of 10^9 seconds
/// or more never ends.
[[nodiscard]] inline Ticks delay_ticks(float seconds) {
    return seconds < 1e9F ? static_cast<Ticks>(to_double(seconds) * (ticks_per_second - 1e3))
                          : never;
}

} // namespace scree::detail
