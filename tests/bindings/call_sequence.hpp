#pragma once

#include <cstdint>
#include <map>
#include <span>

namespace scree::test {

/// Turns the bytes into calls of the C API, among them some with bad values, null pointers, short
/// arrays and failing allocations. A C++ World gets the same calls, and is the oracle: both must
/// refuse with the same words, or reach the same hash. It aborts where they differ.
/// Returns how often each status came.
std::map<std::int32_t, int> play_call_sequence(std::span<const std::uint8_t> bytes);

} // namespace scree::test
